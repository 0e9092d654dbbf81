// IEEE 754 arithmetic on integers, with RISC-V's choices: tininess is judged after rounding, and a
// NaN result is the canonical one. This is the definition, which any quicker way must match.
//
// A real is its bits, zero-extended, and its `width` is 32 or 64.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// As frm numbers them, but for the last.
typedef enum {
    ROUND_TO_EVEN,
    ROUND_TO_ZERO,
    ROUND_DOWN,
    ROUND_UP,
    ROUND_TO_AWAY,
    ROUND_TO_ODD,
} Rounding;

// As in fflags.
typedef enum {
    FLAG_INEXACT = 1,
    FLAG_UNDERFLOW = 2,
    FLAG_OVERFLOW = 4,
    FLAG_DIVIDE_BY_ZERO = 8,
    FLAG_INVALID = 16,
} FloatFlag;

typedef struct {
    Rounding rounding;
    unsigned flags; // only ever added to
} FloatState;

static inline int fraction_bits(unsigned width) {
    return width == 32 ? 23 : 52;
}

static inline int exponent_bias(unsigned width) {
    return width == 32 ? 127 : 1023;
}

static inline uint64_t float_sign(unsigned width) {
    return width == 32 ? 0x80000000U : 0x8000000000000000U;
}

static inline uint64_t float_infinity(unsigned width) {
    return width == 32 ? 0x7f800000U : 0x7ff0000000000000U;
}

static inline uint64_t canonical_nan(unsigned width) {
    return width == 32 ? 0x7fc00000U : 0x7ff8000000000000U;
}

static inline uint64_t float_magnitude(unsigned width, uint64_t a) {
    return a & (float_sign(width) - 1);
}

static inline bool float_is_nan(unsigned width, uint64_t a) {
    return float_magnitude(width, a) > float_infinity(width);
}

static inline bool float_signals(unsigned width, uint64_t a) {
    return float_is_nan(width, a) && float_magnitude(width, a) < canonical_nan(width);
}

uint64_t soft_add(FloatState *state, unsigned width, uint64_t a, uint64_t b);
uint64_t soft_multiply(FloatState *state, unsigned width, uint64_t a, uint64_t b);
uint64_t soft_divide(FloatState *state, unsigned width, uint64_t a, uint64_t b);
uint64_t soft_root(FloatState *state, unsigned width, uint64_t a);
// a * b + c, rounded once.
uint64_t soft_fuse(FloatState *state, unsigned width, uint64_t a, uint64_t b, uint64_t c);

// From the other width to this one.
uint64_t soft_resize(FloatState *state, unsigned width, uint64_t a);
uint64_t soft_from_integer(FloatState *state, unsigned width, uint64_t integer, bool is_signed);
// To an integer of so many bits, or the nearest that there is. A NaN gives the greatest.
uint64_t soft_to_integer(FloatState *state, unsigned width, uint64_t a, unsigned bits,
                         bool is_signed);

// vfrec7 and vfrsqrt7.
uint64_t soft_estimate_reciprocal(FloatState *state, unsigned width, uint64_t a);
uint64_t soft_estimate_reciprocal_root(FloatState *state, unsigned width, uint64_t a);
