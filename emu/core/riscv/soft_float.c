#include "emu/core/riscv/soft_float.h"

#include "isa/support/allocate.h"

#include <math.h>

__extension__ typedef unsigned __int128 Wide;

// The magnitude is significand * 2^exponent. Where bits were lost from the significand, its lowest
// bit is set, and lies well below any that is kept.
typedef struct {
    Wide significand;
    int exponent;
    bool is_negative;
} Number;

static bool is_zero(unsigned width, uint64_t a) {
    return !float_magnitude(width, a);
}

static bool is_infinite(unsigned width, uint64_t a) {
    return float_magnitude(width, a) == float_infinity(width);
}

static uint64_t invalid(FloatState *state, unsigned width) {
    state->flags |= FLAG_INVALID;
    return canonical_nan(width);
}

static uint64_t from_nans(FloatState *state, unsigned width, uint64_t a, uint64_t b, uint64_t c) {
    bool signals = float_signals(width, a) || float_signals(width, b) || float_signals(width, c);
    return signals ? invalid(state, width) : canonical_nan(width);
}

static uint64_t divided_by_zero(FloatState *state, unsigned width, uint64_t sign) {
    state->flags |= FLAG_DIVIDE_BY_ZERO;
    return sign | float_infinity(width);
}

// The real must be finite.
ALWAYS_INLINE Number unpack(unsigned width, uint64_t a) {
    int fraction = fraction_bits(width);
    uint64_t magnitude = float_magnitude(width, a);
    uint64_t field = magnitude >> fraction;
    uint64_t binades = field ? field - 1 : 0; // above that of the subnormals
    return (Number){magnitude - (binades << fraction),
                    (int)binades + 1 - exponent_bias(width) - fraction, a != magnitude};
}

ALWAYS_INLINE Wide shift_right_sticky(Wide bits, int count) {
    return count < 128 ? bits >> count | (bits >> count << count != bits) : bits != 0;
}

// The same number, which must not be zero, with its leading one at bit `top`.
ALWAYS_INLINE Number aligned(Number x, int top) {
    uint64_t high = (uint64_t)(x.significand >> 64);
    int leading =
        high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)x.significand);
    x.significand = leading > top ? shift_right_sticky(x.significand, leading - top)
                                  : x.significand << (top - leading);
    x.exponent += leading - top;
    return x;
}

typedef struct {
    uint64_t integer;
    bool is_inexact;
} Rounded;

// Drops the lowest `count` bits of a magnitude, at least one.
ALWAYS_INLINE Rounded drop_bits(Rounding rounding, bool is_negative, uint64_t bits, int count) {
    const uint64_t half = (uint64_t)1 << 63;
    Wide shifted = shift_right_sticky((Wide)bits << 64, count);
    uint64_t kept = (uint64_t)(shifted >> 64);
    uint64_t rest = (uint64_t)shifted;
    switch (rounding) {
    case ROUND_TO_EVEN: kept += rest > half - (kept & 1); break;
    case ROUND_TO_ZERO: break;
    case ROUND_DOWN: kept += rest && is_negative; break;
    case ROUND_UP: kept += rest && !is_negative; break;
    case ROUND_TO_AWAY: kept += rest >= half; break;
    case ROUND_TO_ODD: kept |= rest != 0; break;
    }
    return (Rounded){kept, rest != 0};
}

static uint64_t overflowed(FloatState *state, unsigned width, bool is_negative) {
    state->flags |= FLAG_OVERFLOW | FLAG_INEXACT;
    bool is_unbounded = state->rounding == ROUND_TO_EVEN || state->rounding == ROUND_TO_AWAY ||
                        state->rounding == (is_negative ? ROUND_DOWN : ROUND_UP);
    return float_infinity(width) - !is_unbounded;
}

// The leading one of `bits` is at the top, and is worth 2^exponent. Returns no sign.
static uint64_t round_to_width(FloatState *state, unsigned width, bool is_negative, uint64_t bits,
                               int exponent) {
    int fraction = fraction_bits(width);
    int binades = exponent + exponent_bias(width) - 1;
    Rounded rounded = drop_bits(state->rounding, is_negative, bits, 63 - fraction);
    if (binades < 0) {
        bool is_tiny = binades < -1 || !(rounded.integer >> (fraction + 1));
        rounded = drop_bits(state->rounding, is_negative, bits, 63 - fraction - binades);
        state->flags |= is_tiny && rounded.is_inexact ? FLAG_UNDERFLOW : 0;
        binades = 0;
    }
    state->flags |= rounded.is_inexact ? FLAG_INEXACT : 0;
    // The leading one, and any carry from rounding, add to the exponent's field.
    uint64_t magnitude = ((uint64_t)binades << fraction) + rounded.integer;
    return magnitude < float_infinity(width) ? magnitude : overflowed(state, width, is_negative);
}

ALWAYS_INLINE uint64_t pack(FloatState *state, unsigned width, Number x) {
    uint64_t sign = x.is_negative ? float_sign(width) : 0;
    if (!x.significand)
        return sign;
    x = aligned(x, 63);
    return sign |
           round_to_width(state, width, x.is_negative, (uint64_t)x.significand, x.exponent + 63);
}

// Neither is zero. Bits are lost only from one so much the smaller that little can cancel.
ALWAYS_INLINE Number sum_of(Number x, Number y) {
    x = aligned(x, 126);
    y = aligned(y, 126);
    bool is_x_larger =
        x.exponent == y.exponent ? x.significand > y.significand : x.exponent > y.exponent;
    Number larger = is_x_larger ? x : y;
    Number smaller = is_x_larger ? y : x;
    Wide part = shift_right_sticky(smaller.significand, larger.exponent - smaller.exponent);
    larger.significand += x.is_negative == y.is_negative ? part : -part;
    return larger;
}

uint64_t soft_fuse(FloatState *state, unsigned width, uint64_t a, uint64_t b, uint64_t c) {
    if ((is_infinite(width, a) && is_zero(width, b)) ||
        (is_zero(width, a) && is_infinite(width, b)))
        return invalid(state, width);
    if (float_is_nan(width, a) || float_is_nan(width, b) || float_is_nan(width, c))
        return from_nans(state, width, a, b, c);
    if (is_infinite(width, a) || is_infinite(width, b)) {
        uint64_t product = ((a ^ b) & float_sign(width)) | float_infinity(width);
        return c == (product ^ float_sign(width)) ? invalid(state, width) : product;
    }
    if (is_infinite(width, c))
        return c;

    Number x = unpack(width, a);
    Number y = unpack(width, b);
    Number addend = unpack(width, c);
    Number product = {x.significand * y.significand, x.exponent + y.exponent,
                      x.is_negative != y.is_negative};
    Number sum = !addend.significand    ? product
                 : !product.significand ? addend
                                        : sum_of(product, addend);
    if (!sum.significand && product.is_negative != addend.is_negative)
        sum.is_negative = state->rounding == ROUND_DOWN;
    return pack(state, width, sum);
}

uint64_t soft_add(FloatState *state, unsigned width, uint64_t a, uint64_t b) {
    uint64_t one = (uint64_t)exponent_bias(width) << fraction_bits(width);
    return soft_fuse(state, width, a, one, b);
}

// Adding a zero of its own sign changes no product.
uint64_t soft_multiply(FloatState *state, unsigned width, uint64_t a, uint64_t b) {
    return soft_fuse(state, width, a, b, (a ^ b) & float_sign(width));
}

uint64_t soft_divide(FloatState *state, unsigned width, uint64_t a, uint64_t b) {
    uint64_t sign = (a ^ b) & float_sign(width);
    if (float_is_nan(width, a) || float_is_nan(width, b))
        return from_nans(state, width, a, b, 0);
    if (is_infinite(width, a))
        return is_infinite(width, b) ? invalid(state, width) : sign | float_infinity(width);
    if (is_zero(width, b))
        return is_zero(width, a) ? invalid(state, width) : divided_by_zero(state, width, sign);
    if (is_zero(width, a) || is_infinite(width, b))
        return sign;

    Number x = aligned(unpack(width, a), 126);
    Number y = aligned(unpack(width, b), 63);
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): bit 63 is set
    Wide quotient = x.significand / y.significand;
    quotient |= quotient * y.significand != x.significand;
    return pack(state, width, (Number){quotient, x.exponent - y.exponent, sign != 0});
}

// Rounded down. The host's root is only a first guess, and Newton's step never ends too low.
static Wide integer_root(Wide square) {
    Wide root = (uint64_t)sqrt((double)square);
    root = (root + square / root) / 2;
    while (root * root > square)
        root--;
    return root;
}

uint64_t soft_root(FloatState *state, unsigned width, uint64_t a) {
    if (float_is_nan(width, a))
        return from_nans(state, width, a, 0, 0);
    if (is_zero(width, a) || a == float_infinity(width))
        return a;
    if (a & float_sign(width))
        return invalid(state, width);

    Number x = aligned(unpack(width, a), 120);
    if (x.exponent % 2)
        x = aligned(x, 121);
    Wide root = integer_root(x.significand);
    root |= root * root != x.significand;
    return pack(state, width, (Number){root, x.exponent / 2, false});
}

uint64_t soft_resize(FloatState *state, unsigned width, uint64_t a) {
    unsigned from = width == 32 ? 64 : 32;
    if (float_is_nan(from, a))
        return float_signals(from, a) ? invalid(state, width) : canonical_nan(width);
    if (is_infinite(from, a))
        return (a & float_sign(from) ? float_sign(width) : 0) | float_infinity(width);
    return pack(state, width, unpack(from, a));
}

uint64_t soft_from_integer(FloatState *state, unsigned width, uint64_t integer, bool is_signed) {
    bool is_negative = is_signed && integer >> 63;
    return pack(state, width, (Number){is_negative ? -integer : integer, 0, is_negative});
}

uint64_t soft_to_integer(FloatState *state, unsigned width, uint64_t a, unsigned bits,
                         bool is_signed) {
    bool is_negative = a & float_sign(width) && !float_is_nan(width, a);
    uint64_t greatest = UINT64_MAX >> (64 - bits + is_signed);
    uint64_t limit = !is_negative ? greatest : is_signed ? greatest + 1 : 0;

    // Infinities and NaNs unpack as numbers that are too large.
    Number x = unpack(width, a);
    Wide magnitude = 0;
    bool is_inexact = false;
    if (x.exponent >= 0) {
        magnitude = x.significand << (x.exponent < 64 ? x.exponent : 64);
    } else {
        Rounded rounded =
            drop_bits(state->rounding, is_negative, (uint64_t)x.significand, -x.exponent);
        magnitude = rounded.integer;
        is_inexact = rounded.is_inexact;
    }
    state->flags |= magnitude > limit ? FLAG_INVALID : is_inexact ? FLAG_INEXACT : 0;
    uint64_t bounded = magnitude > limit ? limit : (uint64_t)magnitude;
    return is_negative ? -bounded : bounded;
}

// The specification's two tables of estimates are these rules: the true value at the middle of the
// interval that the operand's leading bits give, rounded to the nearest 8-bit significand.

uint64_t soft_estimate_reciprocal(FloatState *state, unsigned width, uint64_t a) {
    uint64_t sign = a & float_sign(width);
    if (float_is_nan(width, a))
        return from_nans(state, width, a, 0, 0);
    if (is_infinite(width, a))
        return sign;
    if (is_zero(width, a))
        return divided_by_zero(state, width, sign);

    Number middle = aligned(unpack(width, a), 8);
    unsigned twice = (1U << 17) / (unsigned)(middle.significand | 1);
    return pack(state, width, (Number){(twice + 1) / 2, -16 - middle.exponent, sign != 0});
}

uint64_t soft_estimate_reciprocal_root(FloatState *state, unsigned width, uint64_t a) {
    if (float_is_nan(width, a))
        return from_nans(state, width, a, 0, 0);
    if (is_zero(width, a))
        return divided_by_zero(state, width, a);
    if (a & float_sign(width))
        return invalid(state, width);
    if (is_infinite(width, a))
        return 0;

    Number middle = aligned(unpack(width, a), 7);
    middle.significand |= 1;
    if (middle.exponent % 2 == 0)
        middle = aligned(middle, 8);
    Wide twice = integer_root((1U << 25) / (unsigned)middle.significand);
    return pack(state, width, (Number){(twice + 1) / 2, (-23 - middle.exponent) / 2, false});
}
