// The F and D instructions that compute.
#include "emu/core/riscv/float_operations.h"

Outcome riscv_refuse_rounding(Core *core, unsigned field) {
    if (field == DYNAMIC_ROUNDING)
        return riscv_refuse(core, "frm holds %u, a reserved rounding mode; the modes are 0 to 4",
                            core->riscv.frm);
    return riscv_refuse(core, "its rounding mode, %u, is reserved", field);
}

// In an instruction that does not round, the field holds 0, 1 or 2, which pass for modes.
ALWAYS_INLINE unsigned rounding_field(const Operation *operation) {
    return operation->constant >> 12 & 7;
}

ALWAYS_INLINE FloatState state_for(const Core *core, const Operation *operation) {
    unsigned field = rounding_field(operation);
    return (FloatState){field == DYNAMIC_ROUNDING ? core->riscv.frm : field, core->riscv.fflags};
}

// An instruction with a third source is two flops.
ALWAYS_INLINE Outcome finish(Core *core, const Operation *operation, unsigned flags,
                             uint64_t result) {
    core->riscv.scalars[operation->d] = result;
    core->riscv.fflags = (uint8_t)flags;
    core->flops += (uint64_t)operation->counts_flops << register_is_f(operation->c);
    return OUTCOME_NEXT;
}

// `result` may use `state`, `width`, and the sources below.
#define INSTRUCTION(name, bits, result)                                                            \
    Outcome riscv_##name(Core *core, const Operation *operation) {                                 \
        enum { width = (bits) };                                                                   \
        FloatState own = state_for(core, operation), *state = &own;                                \
        if (UNLIKELY(state->rounding > ROUND_TO_AWAY))                                             \
            return riscv_refuse_rounding(core, rounding_field(operation));                         \
        uint64_t value = (result);                                                                 \
        return finish(core, operation, state->flags, value);                                       \
    }
#define RS1 core->riscv.scalars[operation->a]
#define FS1 float_unboxed(width, RS1)
#define FS2 float_unboxed(width, core->riscv.scalars[operation->b])
#define FS3 float_unboxed(width, core->riscv.scalars[operation->c])
#define MINUS(real) ((real) ^ float_sign(width))

#define REAL(name, result)                                                                         \
    INSTRUCTION(name##_s, 32, (result) | NAN_BOX) INSTRUCTION(name##_d, 64, result)
#define FUSE(name, a, b, c) REAL(name, float_fuse(state, core->riscv.reals, width, a, b, c))
#define INTEGER(name, result) INSTRUCTION(name##_s, 32, result) INSTRUCTION(name##_d, 64, result)
#define FROM_INTEGER(from, integer, is_signed)                                                     \
    INSTRUCTION(fcvt_s_##from, 32, float_from_integer(state, width, integer, is_signed) | NAN_BOX) \
    INSTRUCTION(fcvt_d_##from, 64, float_from_integer(state, width, integer, is_signed))

// clang-format off
REAL(fadd,   float_add(state, width, FS1, FS2))
REAL(fsub,   float_add(state, width, FS1, MINUS(FS2)))
REAL(fmul,   float_multiply(state, width, FS1, FS2))
REAL(fdiv,   float_divide(state, width, FS1, FS2))
REAL(fsqrt,  float_root(state, width, FS1))
REAL(fmin,   float_extreme(state, width, FS1, IS_LESS, FS2))
REAL(fmax,   float_extreme(state, width, FS1, IS_GREATER, FS2))
REAL(fsgnj,  float_with_sign(width, FS1, FS2))
REAL(fsgnjn, float_with_sign(width, FS1, ~FS2))
REAL(fsgnjx, float_with_sign(width, FS1, FS1 ^ FS2))

FUSE(fmadd,  FS1,        FS2, FS3)
FUSE(fmsub,  FS1,        FS2, MINUS(FS3))
FUSE(fnmsub, MINUS(FS1), FS2, FS3)
FUSE(fnmadd, MINUS(FS1), FS2, MINUS(FS3))

INTEGER(feq,     float_is(state, width, FS1, IS_EQUAL, FS2))
INTEGER(flt,     float_is(state, width, FS1, IS_LESS, FS2))
INTEGER(fle,     float_is(state, width, FS1, IS_LESS | IS_EQUAL, FS2))
INTEGER(fclass,  float_class(width, FS1))
INTEGER(fcvt_w,  float_to_integer(state, width, FS1, 32, true))
INTEGER(fcvt_wu, widen32(float_to_integer(state, width, FS1, 32, false)))
INTEGER(fcvt_l,  float_to_integer(state, width, FS1, 64, true))
INTEGER(fcvt_lu, float_to_integer(state, width, FS1, 64, false))

FROM_INTEGER(w,  widen32(RS1),  true)
FROM_INTEGER(wu, (uint32_t)RS1, false)
FROM_INTEGER(l,  RS1,           true)
FROM_INTEGER(lu, RS1,           false)

INSTRUCTION(fcvt_s_d, 64, float_narrow(state, FS1) | NAN_BOX)
INSTRUCTION(fcvt_d_s, 32, float_widen(state, FS1))
// clang-format on
