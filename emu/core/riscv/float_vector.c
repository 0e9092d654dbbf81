// V's floating-point instructions. Each is defined by a rule for one element. The commonest first
// try the whole vector on the host's own arithmetic.
#include "emu/core/riscv/float_operations.h"
#include "emu/core/riscv/vector.h"

enum { MOST_GROUPED = 8 };

void riscv_start_reals(Core *core) {
    core->riscv.reals = best_real_loops();
    core->riscv.replaced = allocate_aligned(MOST_GROUPED, core->riscv.vlenb);
}

void riscv_hold_reals(Core *core, Holder *holder) {
    hold_aligned(holder, core->riscv.replaced, (size_t)MOST_GROUPED * core->riscv.vlenb);
}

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

ALWAYS_INLINE bool is_usual(const Core *core, const Operation *operation) {
    return operation->constant & FIELD_UNMASKED && !core->riscv.vstart &&
           core->riscv.frm == ROUND_TO_EVEN;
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

ALWAYS_INLINE bool is_quick_sum(const RvOperands *operands, unsigned width, bool must_be_exact,
                                uint64_t *sum) {
    for (uint32_t i = 0; i < operands->length; i++)
        if (!quick_real(REAL_ADD, width, *sum, 0, riscv_get(operands->vs2, width, i), must_be_exact,
                        sum))
            return false;
    return true;
}

// In element order, which vfredusum allows and vfredosum requires.
static Outcome sum_up(Core *core, const Operation *operation, RvElementRule *rule) {
    RvOperands operands = riscv_begin(core, operation);
    if (!is_usual(core, operation) || !operands.length)
        return reduce(core, operation, rule);
    bool must_be_exact = !(core->riscv.fflags & FLAG_INEXACT);
    uint64_t sum = riscv_get(operands.vs1, operands.sew, 0);
    if (operands.sew == 64 ? !is_quick_sum(&operands, 64, must_be_exact, &sum)
                           : !is_quick_sum(&operands, 32, must_be_exact, &sum))
        return reduce(core, operation, rule);
    riscv_put(operands.vd, operands.sew, 0, sum);
    return riscv_end(core, operation, operands.length);
}

static FloatState *rounding(FloatState *state, Rounding mode) {
    state->rounding = mode;
    return state;
}

// `result` may use `state`, `width`, which is vd's, and the operands below.
#define RULE(name, result)                                                                         \
    static inline uint64_t name(const RvElement *element) {                                        \
        FloatState own = {element->own->frm, element->own->fflags}, *state = &own;                 \
        __attribute__((unused)) unsigned width = element->d_bits;                                  \
        uint64_t value = (result);                                                                 \
        element->own->fflags = (uint8_t)state->flags;                                              \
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

#define INSTRUCTION(name, loop, ...)                                                               \
    Outcome riscv_##name(Core *core, const Operation *operation) {                                 \
        return loop(core, operation, __VA_ARGS__);                                                 \
    }
#define WHOLE(name, result, real, form)                                                            \
    RULE(name, result) INSTRUCTION(name, whole_vector, name, REAL_##real, form)
#define EACH(name, result) RULE(name, result) INSTRUCTION(name, each_element, name)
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

EACH(vfmin,      float_extreme(state, SOURCE, IS_LESS, element->b))
EACH(vfmax,      float_extreme(state, SOURCE, IS_GREATER, element->b))
EACH(vfsgnj,     float_with_sign(SOURCE, element->b))
EACH(vfsgnjn,    float_with_sign(SOURCE, ~element->b))
EACH(vfsgnjx,    float_with_sign(SOURCE, element->a ^ element->b))
EACH(vfclass_v,  float_class(SOURCE))
EACH(vfrec7_v,   soft_estimate_reciprocal(state, SOURCE))
EACH(vfrsqrt7_v, soft_estimate_reciprocal_root(state, SOURCE))

EACH(vmfeq, float_is(state, SOURCE, IS_EQUAL, element->b))
EACH(vmfne, !float_is(state, SOURCE, IS_EQUAL, element->b))
EACH(vmflt, float_is(state, SOURCE, IS_LESS, element->b))
EACH(vmfle, float_is(state, SOURCE, IS_LESS | IS_EQUAL, element->b))
EACH(vmfgt, float_is(state, SOURCE, IS_GREATER, element->b))
EACH(vmfge, float_is(state, SOURCE, IS_GREATER | IS_EQUAL, element->b))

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
