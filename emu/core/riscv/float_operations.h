// The operations that scalar and vector floating point share, on reals as in soft_float.h.
#pragma once

#include "emu/core/real_loops.h"
#include "emu/core/riscv/execute.h"
#include "emu/core/riscv/soft_float.h"

enum { DYNAMIC_ROUNDING = 7 }; // in an instruction: as frm says

// The fault for a rounding mode that is reserved, in the instruction's field or in frm.
Outcome riscv_refuse_rounding(Core *core, unsigned field);

// A float that is not NaN-boxed is taken for the canonical NaN.
static inline uint64_t float_unboxed(unsigned width, uint64_t bits) {
    return width == 64 ? bits : bits >= NAN_BOX ? (uint32_t)bits : canonical_nan(32);
}

// Once the inexact flag is set, it no longer matters whether a result is exact.
static inline bool float_must_be_exact(const FloatState *state) {
    return !(state->flags & FLAG_INEXACT);
}

ALWAYS_INLINE bool float_is_quick(const FloatState *state, RealOperation operation, unsigned width,
                                  uint64_t a, uint64_t b, uint64_t c, uint64_t *result) {
    return state->rounding == ROUND_TO_EVEN &&
           quick_real(operation, width, a, b, c, float_must_be_exact(state), result);
}

ALWAYS_INLINE uint64_t float_add(FloatState *state, unsigned width, uint64_t a, uint64_t b) {
    uint64_t sum = 0;
    return float_is_quick(state, REAL_ADD, width, a, 0, b, &sum) ? sum
                                                                 : soft_add(state, width, a, b);
}

ALWAYS_INLINE uint64_t float_multiply(FloatState *state, unsigned width, uint64_t a, uint64_t b) {
    uint64_t product = 0;
    return float_is_quick(state, REAL_MULTIPLY, width, a, b, 0, &product)
               ? product
               : soft_multiply(state, width, a, b);
}

ALWAYS_INLINE uint64_t float_divide(FloatState *state, unsigned width, uint64_t a, uint64_t b) {
    uint64_t quotient = 0;
    return float_is_quick(state, REAL_DIVIDE, width, a, b, 0, &quotient)
               ? quotient
               : soft_divide(state, width, a, b);
}

ALWAYS_INLINE uint64_t float_root(FloatState *state, unsigned width, uint64_t a) {
    uint64_t root = 0;
    return float_is_quick(state, REAL_ROOT, width, 0, a, 0, &root) ? root
                                                                   : soft_root(state, width, a);
}

ALWAYS_INLINE uint64_t float_fuse(FloatState *state, const RealLoops *host, unsigned width,
                                  uint64_t a, uint64_t b, uint64_t c) {
    uint64_t result = 0;
    return state->rounding == ROUND_TO_EVEN &&
                   host->fuse[width == 64](a, b, c, float_must_be_exact(state), &result)
               ? result
               : soft_fuse(state, width, a, b, c);
}

// A float as a double.
static inline uint64_t float_widen(FloatState *state, uint64_t a) {
    return float_is_nan(32, a) ? soft_resize(state, 64, a) : bits_of_double(as_float(a));
}

ALWAYS_INLINE uint64_t float_narrow(FloatState *state, uint64_t a) {
    double size = __builtin_fabs(as_double(a));
    if (state->rounding != ROUND_TO_EVEN || !(size == 0 || (size >= FLT_MIN && size <= FLT_MAX)))
        return soft_resize(state, 32, a);
    float rounded = (float)as_double(a);
    state->flags |= rounded != as_double(a) ? FLAG_INEXACT : 0;
    return bits_of_float(rounded);
}

ALWAYS_INLINE uint64_t float_to_integer(FloatState *state, unsigned width, uint64_t a,
                                        unsigned bits, bool is_signed) {
    const double no_fraction = 0x1.8p52; // a sum with this has no room for one
    double real = width == 32 ? as_float(a) : as_double(a);
    double limit = bits == 64 ? 0x1p50 : bits == 32 ? INT32_MAX : INT16_MAX;
    if (state->rounding > ROUND_TO_ZERO || !(real <= limit && real >= (is_signed ? -limit : 0)))
        return soft_to_integer(state, width, a, bits, is_signed);
    int64_t integer =
        (int64_t)(state->rounding == ROUND_TO_ZERO ? real : real + no_fraction - no_fraction);
    state->flags |= (double)integer != real ? FLAG_INEXACT : 0;
    return (uint64_t)integer;
}

ALWAYS_INLINE uint64_t float_from_integer(FloatState *state, unsigned width, uint64_t integer,
                                          bool is_signed) {
    uint64_t magnitude = is_signed && integer >> 63 ? -integer : integer;
    bool host_may_round =
        state->rounding == ROUND_TO_EVEN && !float_must_be_exact(state) && !(magnitude >> 63);
    if (magnitude >> (fraction_bits(width) + 1) && !host_may_round)
        return soft_from_integer(state, width, integer, is_signed);
    return width == 32 ? bits_of_float((float)(int64_t)integer)
                       : bits_of_double((double)(int64_t)integer);
}

typedef enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4 } FloatOrder;

// Whether a stands to b in one of the orders. Only a test for equality passes a quiet NaN in
// silence.
ALWAYS_INLINE bool float_is(FloatState *state, unsigned width, uint64_t a, unsigned orders,
                            uint64_t b) {
    double x = width == 32 ? as_float(a) : as_double(a);
    double y = width == 32 ? as_float(b) : as_double(b);
    if (UNLIKELY(__builtin_isunordered(x, y)) &&
        (orders != IS_EQUAL || float_signals(width, a) || float_signals(width, b)))
        state->flags |= FLAG_INVALID;
    return orders & ((x < y) * IS_LESS | (x == y) * IS_EQUAL | (x > y) * IS_GREATER);
}

// The lesser or the greater. Any number comes before a NaN, and -0 is less than +0.
ALWAYS_INLINE uint64_t float_extreme(FloatState *state, unsigned width, uint64_t a,
                                     FloatOrder order, uint64_t b) {
    if (UNLIKELY(float_is_nan(width, a) || float_is_nan(width, b))) {
        state->flags |= float_signals(width, a) || float_signals(width, b) ? FLAG_INVALID : 0;
        return !float_is_nan(width, a) ? a : !float_is_nan(width, b) ? b : canonical_nan(width);
    }
    bool is_less = (a | b) & float_sign(width) ? a > b : a < b;
    return is_less == (order == IS_LESS) ? a : b;
}

static inline uint64_t float_with_sign(unsigned width, uint64_t a, uint64_t sign) {
    return float_magnitude(width, a) | (sign & float_sign(width));
}

// Bits 0 to 7 run from -infinity to +infinity. Bit 8 is a signalling NaN and bit 9 a quiet one.
static inline uint64_t float_class(unsigned width, uint64_t a) {
    if (float_is_nan(width, a))
        return float_signals(width, a) ? 1U << 8 : 1U << 9;
    uint64_t magnitude = float_magnitude(width, a);
    unsigned size = (magnitude != 0) + (magnitude >> fraction_bits(width) != 0) +
                    (magnitude == float_infinity(width));
    return a == magnitude ? 16U << size : 8U >> size;
}
