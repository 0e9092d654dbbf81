// V's floating-point instructions. Each is defined by a rule for one element. The commonest first
// try the whole vector on the host's own arithmetic.
#include "emu/core/riscv/float_operations.h"
#include "emu/core/riscv/vector.h"

// A reserved frm stops even an instruction that does not round.
static Outcome each_element(Core *core, const Operation *operation, RvElementRule *rule) {
    if (core->riscv.frm > ROUND_TO_AWAY)
        return riscv_refuse_rounding(core, DYNAMIC_ROUNDING);
    return riscv_each_element(core, operation, rule);
}

static Outcome reduce(Core *core, const Operation *operation, RvElementRule *rule) {
    if (core->riscv.frm > ROUND_TO_AWAY)
        return riscv_refuse_rounding(core, DYNAMIC_ROUNDING);
    return riscv_reduce(core, operation, rule);
}

// The arithmetic instructions as a RealOperation, whose `a` is vs1 or the scalar. Its `b` and `c`
// are vs2, but for one that may be vd.
typedef enum { PLAIN = 0, MINUS_A = 1, MINUS_C = 2, B_IS_VD = 4, C_IS_VD = 8 } Form;

// With no doubt about any element, there is no flag to raise.
ALWAYS_INLINE bool is_quick(Core *core, const RvOperands *operands, RealOperation real, Form form) {
    RiscvRegisters *own = &core->riscv;
    RealTask task = {.out = operands->vd,
                     .saved = own->replaced,
                     .a = operands->vs1,
                     .b = form & B_IS_VD ? operands->vd : operands->vs2,
                     .c = form & C_IS_VD ? operands->vd : operands->vs2,
                     .scalar = operands->scalar,
                     .a_sign = form & MINUS_A ? float_sign(operands->sew) : 0,
                     .c_sign = form & MINUS_C ? float_sign(operands->sew) : 0,
                     .count = operands->length,
                     .must_be_exact = !(own->fflags & FLAG_INEXACT)};
    return own->reals->loops[operands->sew == 64][real](&task);
}

static Outcome redo_each_element(Core *core, const Operation *operation, RvElementRule *rule) {
    RvOperands operands = riscv_begin(core, operation);
    memcpy(operands.vd, core->riscv.replaced, (size_t)operands.length * (operands.sew / 8));
    return riscv_each_element(core, operation, rule);
}

ALWAYS_INLINE void restore_inactive(const RvOperands *operands, unsigned width,
                                    const uint8_t *replaced) {
    for (uint32_t first = 0; first < operands->length; first += MASK_WORD_BITS) {
        uint64_t idle = ~operands->mask[first / MASK_WORD_BITS];
        for (idle &= mask_first(operands->length - first); idle; idle &= idle - 1) {
            uint32_t i = first + (uint32_t)__builtin_ctzll(idle);
            riscv_put(operands->vd, width, i, riscv_get(replaced, width, i));
        }
    }
}

// Under a mask it still works on every element, and then puts some back.
static Outcome unusual_vector(Core *core, const Operation *operation, RvElementRule *rule,
                              RealOperation real, Form form) {
    RvOperands operands = riscv_begin(core, operation);
    if (core->riscv.frm != ROUND_TO_EVEN || operands.start || !operands.mask)
        return each_element(core, operation, rule);
    if (!is_quick(core, &operands, real, form))
        return redo_each_element(core, operation, rule);
    if (operands.sew == 64)
        restore_inactive(&operands, 64, core->riscv.replaced);
    else
        restore_inactive(&operands, 32, core->riscv.replaced);
    return riscv_end(core, operation, mask_count(operands.mask, operands.length));
}

// Unmasked, from element 0, and rounding to even, which is mode 0. Two tests would become one wide
// load, and that must wait for the latest store to vstart.
ALWAYS_INLINE bool is_usual(const Core *core, const Operation *operation) {
    return operation->constant & FIELD_UNMASKED && !(core->riscv.vstart | core->riscv.frm);
}

ALWAYS_INLINE Outcome whole_vector(Core *core, const Operation *operation, RvElementRule *rule,
                                   RealOperation real, Form form) {
    if (UNLIKELY(!is_usual(core, operation)))
        return unusual_vector(core, operation, rule, real, form);
    RvOperands operands = riscv_begin(core, operation);
    if (UNLIKELY(!is_quick(core, &operands, real, form)))
        return redo_each_element(core, operation, rule);
    return riscv_end(core, operation, (uint32_t)core->riscv.scalars[REGISTER_VLR]);
}

// In element order, which vfredusum allows and vfredosum requires.
static Outcome sum_up(Core *core, const Operation *operation, RvElementRule *rule) {
    RvOperands operands = riscv_begin(core, operation);
    if (!is_usual(core, operation) || !operands.length)
        return reduce(core, operation, rule);
    bool must_be_exact = !(core->riscv.fflags & FLAG_INEXACT);
    uint64_t sum = riscv_get(riscv_vector_at(core, operation->b), operands.sew, 0);
    if (operands.sew == 64 ? !quick_sum_double(operands.vs2, operands.length, must_be_exact, &sum)
                           : !quick_sum_float(operands.vs2, operands.length, must_be_exact, &sum))
        return reduce(core, operation, rule);
    riscv_put(operands.vd, operands.sew, 0, sum);
    return riscv_end(core, operation, operands.length);
}

// An element's result, with the flags kept apart from the Core so that they can stay in a register.
typedef uint64_t RealRule(FloatState *state, const RvElement *element);

ALWAYS_INLINE void apply_at_width(const RvOperands *operands, FloatState *state, RealRule *rule,
                                  unsigned width, bool makes_mask) {
    RvElement element = {.b = operands->scalar, .a_bits = width, .b_bits = width, .d_bits = width};
    for (uint32_t first = 0; first < operands->length; first += MASK_WORD_BITS) {
        uint32_t left = operands->length - first;
        uint64_t word = 0;
        for (uint32_t i = 0; i < left && i < MASK_WORD_BITS; i++) {
            element.a = riscv_get(operands->vs2, width, first + i);
            if (operands->vs1)
                element.b = riscv_get(operands->vs1, width, first + i);
            if (makes_mask)
                word |= rule(state, &element) << i;
            else
                riscv_put(operands->vd, width, first + i, rule(state, &element));
        }
        if (makes_mask)
            mask_merge(&riscv_bits_of(operands->vd)[first / MASK_WORD_BITS], word,
                       mask_first(left));
    }
}

// each_element, with the rule compiled into a loop for each width. It may not read vd.
ALWAYS_INLINE Outcome each_inline(Core *core, const Operation *operation, RvElementRule *rule,
                                  RealRule *body, bool makes_mask) {
    if (!is_usual(core, operation))
        return each_element(core, operation, rule);
    RvOperands operands = riscv_begin(core, operation);
    FloatState state = {ROUND_TO_EVEN, core->riscv.fflags};
    if (operands.sew == 64)
        apply_at_width(&operands, &state, body, 64, makes_mask);
    else
        apply_at_width(&operands, &state, body, 32, makes_mask);
    core->riscv.fflags = (uint8_t)state.flags;
    return riscv_end(core, operation, operands.length);
}

static FloatState *rounding(FloatState *state, Rounding mode) {
    state->rounding = mode;
    return state;
}

// `result` may use `state`, `width`, which is vd's, and the operands below.
#define RULE(name, result)                                                                         \
    ALWAYS_INLINE uint64_t name##_body(FloatState *state, const RvElement *element) {              \
        unsigned width = element->d_bits;                                                          \
        (void)state, (void)width;                                                                  \
        return (result);                                                                           \
    }                                                                                              \
    static uint64_t name(const RvElement *element) {                                               \
        FloatState state = {element->own->frm, element->own->fflags};                              \
        uint64_t value = name##_body(&state, element);                                             \
        element->own->fflags = (uint8_t)state.flags;                                               \
        return value;                                                                              \
    }
// The sources at vd's width, so that a widening instruction has the same rule as a plain one.
#define VS2 (element->a_bits < width ? float_widen(state, element->a) : element->a)
#define VS1 (element->b_bits < width ? float_widen(state, element->b) : element->b)
#define VD element->d
// vs2 as it is, after its own width.
#define SOURCE element->a_bits, element->a
#define MINUS(real) ((real) ^ float_sign(width))
#define FUSE(a, b, c) float_fuse(state, element->own->reals, width, a, b, c)

#define INSTRUCTION(name, loop, ...) RV_FUNCTION(name, loop(core, operation, __VA_ARGS__))
#define WHOLE(name, result, real, form)                                                            \
    RULE(name, result) INSTRUCTION(name, whole_vector, name, REAL_##real, form)
#define EACH(name, result) RULE(name, result) INSTRUCTION(name, each_element, name)
#define COMMON(name, result)                                                                       \
    RULE(name, result) INSTRUCTION(name, each_inline, name, name##_body, false)
#define COMPARE(name, result)                                                                      \
    RULE(name, result) INSTRUCTION(name, each_inline, name, name##_body, true)
#define LIKE(name, rule) INSTRUCTION(name, each_element, rule)
#define CONVERSION(name, result)                                                                   \
    RULE(to_##name, result)                                                                        \
    LIKE(vfcvt_##name##_v, to_##name)                                                              \
    LIKE(vfwcvt_##name##_v, to_##name) LIKE(vfncvt_##name##_w, to_##name)

// clang-format off
WHOLE(vfadd,    float_add(state, width, VS2, VS1),        ADD,         PLAIN)
WHOLE(vfsub,    float_add(state, width, VS2, MINUS(VS1)), ADD,         MINUS_A)
WHOLE(vfrsub,   float_add(state, width, VS1, MINUS(VS2)), ADD,         MINUS_C)
WHOLE(vfmul,    float_multiply(state, width, VS2, VS1),   MULTIPLY,    PLAIN)
WHOLE(vfdiv,    float_divide(state, width, VS2, VS1),     DIVIDE_INTO, PLAIN)
WHOLE(vfrdiv,   float_divide(state, width, VS1, VS2),     DIVIDE,      PLAIN)
WHOLE(vfsqrt_v, float_root(state, width, VS2),            ROOT,        PLAIN)

WHOLE(vfmacc,  FUSE(VS1, VS2, VD),               FUSE, C_IS_VD)
WHOLE(vfnmacc, FUSE(MINUS(VS1), VS2, MINUS(VD)), FUSE, C_IS_VD | MINUS_A | MINUS_C)
WHOLE(vfmsac,  FUSE(VS1, VS2, MINUS(VD)),        FUSE, C_IS_VD | MINUS_C)
WHOLE(vfnmsac, FUSE(MINUS(VS1), VS2, VD),        FUSE, C_IS_VD | MINUS_A)
WHOLE(vfmadd,  FUSE(VS1, VD, VS2),               FUSE, B_IS_VD)
WHOLE(vfnmadd, FUSE(MINUS(VS1), VD, MINUS(VS2)), FUSE, B_IS_VD | MINUS_A | MINUS_C)
WHOLE(vfmsub,  FUSE(VS1, VD, MINUS(VS2)),        FUSE, B_IS_VD | MINUS_C)
WHOLE(vfnmsub, FUSE(MINUS(VS1), VD, VS2),        FUSE, B_IS_VD | MINUS_A)

LIKE(vfwadd,   vfadd)
LIKE(vfwadd_w, vfadd)
LIKE(vfwsub,   vfsub)
LIKE(vfwsub_w, vfsub)
LIKE(vfwmul,   vfmul)
LIKE(vfwmacc,  vfmacc)
LIKE(vfwnmacc, vfnmacc)
LIKE(vfwmsac,  vfmsac)
LIKE(vfwnmsac, vfnmsac)

COMMON(vfmin,   float_extreme(state, SOURCE, IS_LESS, element->b))
COMMON(vfmax,   float_extreme(state, SOURCE, IS_GREATER, element->b))
COMMON(vfsgnj,  float_with_sign(SOURCE, element->b))
COMMON(vfsgnjn, float_with_sign(SOURCE, ~element->b))
COMMON(vfsgnjx, float_with_sign(SOURCE, element->a ^ element->b))

EACH(vfclass_v,  float_class(SOURCE))
EACH(vfrec7_v,   soft_estimate_reciprocal(state, SOURCE))
EACH(vfrsqrt7_v, soft_estimate_reciprocal_root(state, SOURCE))

COMPARE(vmfeq, float_is(state, SOURCE, IS_EQUAL, element->b))
COMPARE(vmfne, !float_is(state, SOURCE, IS_EQUAL, element->b))
COMPARE(vmflt, float_is(state, SOURCE, IS_LESS, element->b))
COMPARE(vmfle, float_is(state, SOURCE, IS_LESS | IS_EQUAL, element->b))
COMPARE(vmfgt, float_is(state, SOURCE, IS_GREATER, element->b))
COMPARE(vmfge, float_is(state, SOURCE, IS_GREATER | IS_EQUAL, element->b))

INSTRUCTION(vfredusum,  sum_up, vfadd)
INSTRUCTION(vfredosum,  sum_up, vfadd)
INSTRUCTION(vfwredusum, reduce, vfadd)
INSTRUCTION(vfwredosum, reduce, vfadd)
INSTRUCTION(vfredmin,   reduce, vfmin)
INSTRUCTION(vfredmax,   reduce, vfmax)

CONVERSION(x_f,      float_to_integer(state, SOURCE, width, true))
CONVERSION(xu_f,     float_to_integer(state, SOURCE, width, false))
CONVERSION(rtz_x_f,  float_to_integer(rounding(state, ROUND_TO_ZERO), SOURCE, width, true))
CONVERSION(rtz_xu_f, float_to_integer(rounding(state, ROUND_TO_ZERO), SOURCE, width, false))
CONVERSION(f_x,      float_from_integer(state, width, (uint64_t)riscv_signed(element->a, element->a_bits), true))
CONVERSION(f_xu,     float_from_integer(state, width, element->a, false))
EACH(vfwcvt_f_f_v,     VS2)
EACH(vfncvt_f_f_w,     float_narrow(state, element->a))
EACH(vfncvt_rod_f_f_w, soft_resize(rounding(state, ROUND_TO_ODD), width, element->a))
// clang-format on
