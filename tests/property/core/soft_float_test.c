// The soft-float against the host's arithmetic and flags, and the quick ways against the
// soft-float.
#include "emu/core/riscv/float_operations.h"
#include "tests/property/generate/generate.h"
#include "tests/support/test.h"

#include <fenv.h>
#include <inttypes.h>
#include <math.h>

enum { CASES = 10000, LONGEST = 37 };

// Few bits set or clear, so that results are often exact or near a tie.
static uint64_t random_bits(Random *random) {
    uint64_t bits = one_in(random, 3) ? random_next(random) : 0;
    for (int64_t left = random_between(random, 0, 3); left > 0; left--)
        bits ^= UINT64_MAX >> random_between(random, 0, 63);
    return one_in(random, 3) ? bits << random_between(random, 0, 63) : bits;
}

// Exponents gather where a result may overflow, underflow or cancel.
static uint64_t random_real(Random *random, unsigned width) {
    if (one_in(random, 8))
        return random_element(random, width == 32 ? TYPE_FLOAT : TYPE_DOUBLE) &
               UINT64_MAX >> (64 - width);
    int bias = exponent_bias(width);
    int centres[] = {0, bias / 2, bias, bias, bias, 3 * bias / 2, 2 * bias};
    int spread = one_in(random, 2) ? 2 : 70;
    int64_t field = PICK(random, centres) + random_between(random, -spread, spread);
    field = field < 0 ? 0 : field > 2 * bias ? 2 * bias : field;
    return (one_in(random, 2) ? float_sign(width) : 0) | (uint64_t)field << fraction_bits(width) |
           (random_bits(random) & mask_first((size_t)fraction_bits(width)));
}

typedef struct {
    uint64_t a, b, c;
} Sources;

static Sources random_sources(Random *random, unsigned width) {
    Sources in = {0};
    in.a = random_real(random, width);
    in.b = random_real(random, width);
    in.c = random_real(random, width);
    if (one_in(random, 4)) {
        uint64_t product = soft_multiply(&(FloatState){0}, width, in.a, in.b);
        in.c = product ^ float_sign(width) ^ (uint64_t)random_between(random, 0, 3);
    }
    return in;
}

static uint64_t soft_result(FloatState *state, RealOperation operation, unsigned width,
                            Sources in) {
    switch (operation) {
    case REAL_ADD: return soft_add(state, width, in.a, in.c);
    case REAL_MULTIPLY: return soft_multiply(state, width, in.a, in.b);
    case REAL_DIVIDE: return soft_divide(state, width, in.a, in.b);
    case REAL_DIVIDE_INTO: return soft_divide(state, width, in.b, in.a);
    case REAL_ROOT: return soft_root(state, width, in.b);
    default: return soft_fuse(state, width, in.a, in.b, in.c);
    }
}

// Volatile values keep the arithmetic between the calls that set the mode and read the flags.
#define DEFINE_HOST_RESULT(Real, root, fuse)                                                       \
    static uint64_t host_##Real(RealOperation operation, Sources in) {                             \
        volatile Real a = as_##Real(in.a), b = as_##Real(in.b), c = as_##Real(in.c), result = 0;   \
        switch (operation) {                                                                       \
        case REAL_ADD: result = a + c; break;                                                      \
        case REAL_MULTIPLY: result = a * b; break;                                                 \
        case REAL_DIVIDE: result = a / b; break;                                                   \
        case REAL_DIVIDE_INTO: result = b / a; break;                                              \
        case REAL_ROOT: result = root(b); break;                                                   \
        default: result = fuse(a, b, c);                                                           \
        }                                                                                          \
        return bits_of_##Real(result);                                                             \
    }
DEFINE_HOST_RESULT(float, sqrtf, fmaf)
DEFINE_HOST_RESULT(double, sqrt, fma)

static FloatState begin_on_host(Random *random) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    Rounding rounding = (Rounding)random_between(random, ROUND_TO_EVEN, ROUND_UP);
    fesetround(modes[rounding]);
    feclearexcept(FE_ALL_EXCEPT);
    return (FloatState){rounding, 0};
}

static unsigned end_on_host(void) {
    int raised = fetestexcept(FE_ALL_EXCEPT);
    fesetround(FE_TONEAREST);
    return (raised & FE_INEXACT ? FLAG_INEXACT : 0) | (raised & FE_UNDERFLOW ? FLAG_UNDERFLOW : 0) |
           (raised & FE_OVERFLOW ? FLAG_OVERFLOW : 0) | (raised & FE_INVALID ? FLAG_INVALID : 0) |
           (raised & FE_DIVBYZERO ? FLAG_DIVIDE_BY_ZERO : 0);
}

static void expect_as_on_host(unsigned width, Sources in, uint64_t host, unsigned host_flags,
                              uint64_t soft, const FloatState *state) {
    unsigned differences = host_flags ^ state->flags;
    // IEEE 754 lets hosts differ on when a result is tiny, and on 0 * infinity + a quiet NaN.
#ifndef __x86_64__
    if (float_magnitude(width, soft) == (uint64_t)1 << fraction_bits(width))
        differences &= ~(unsigned)FLAG_UNDERFLOW;
#endif
    if (float_is_nan(width, in.c))
        differences &= ~(state->flags & FLAG_INVALID);
    if (differences || soft != (float_is_nan(width, host) ? canonical_nan(width) : host))
        ck_abort_msg("%" PRIx64 " %" PRIx64 " %" PRIx64 " in mode %d: %" PRIx64 " with flags %x, "
                     "not %" PRIx64 " with %x",
                     in.a, in.b, in.c, state->rounding, soft, state->flags, host, host_flags);
}

TEST_EACH(arithmetic_is_as_on_the_host, 2 * REAL_OPERATION_COUNT) {
    Random random = {(uint64_t)_i};
    unsigned width = _i % 2 ? 64 : 32;
    RealOperation operation = (RealOperation)(_i / 2);
    for (int i = 0; i < CASES; i++) {
        Sources in = random_sources(&random, width);
        FloatState state = begin_on_host(&random);
        uint64_t host = width == 32 ? host_float(operation, in) : host_double(operation, in);
        unsigned flags = end_on_host();
        uint64_t soft = soft_result(&state, operation, width, in);
        expect_as_on_host(width, in, host, flags, soft, &state);
    }
}

TEST(narrowing_is_as_on_the_host) {
    Random random = {0};
    for (int i = 0; i < CASES; i++) {
        uint64_t near = float_widen(&(FloatState){0}, random_real(&random, 32));
        volatile uint64_t a = near ^ random_bits(&random) >> random_between(&random, 8, 40);
        FloatState state = begin_on_host(&random);
        volatile float host = (float)as_double(a);
        unsigned flags = end_on_host();
        uint64_t soft = soft_resize(&state, 32, a);
        expect_as_on_host(32, (Sources){a}, bits_of_float(host), flags, soft, &state);
    }
}

TEST_EACH(integers_convert_as_on_the_host, 2) {
    Random random = {(uint64_t)_i};
    unsigned width = _i ? 64 : 32;
    for (int i = 0; i < CASES; i++) {
        volatile int64_t a = (int64_t)random_bits(&random);
        FloatState state = begin_on_host(&random);
        volatile uint64_t host = _i ? bits_of_double((double)a) : bits_of_float((float)a);
        unsigned flags = end_on_host();
        uint64_t soft = soft_from_integer(&state, width, (uint64_t)a, true);
        expect_as_on_host(width, (Sources){(uint64_t)a}, host, flags, soft, &state);
    }
}

TEST_EACH(reals_round_to_integers_as_on_the_host, 2) {
    Random random = {(uint64_t)_i};
    unsigned width = _i ? 64 : 32;
    for (int i = 0; i < CASES; i++) {
        volatile uint64_t a = random_real(&random, width);
        FloatState state = begin_on_host(&random);
        volatile int64_t host = _i ? llrint(as_double(a)) : llrintf(as_float(a));
        unsigned flags = end_on_host();
        int64_t soft = (int64_t)soft_to_integer(&state, width, a, 64, true);
        if (state.flags != flags || (flags != FLAG_INVALID && soft != host))
            ck_abort_msg("%" PRIx64 " in mode %d gives %" PRId64, a, state.rounding, soft);
    }
}

typedef union {
    uint32_t floats[LONGEST];
    uint64_t doubles[LONGEST];
} Vector;

static uint64_t element_of(const Vector *vector, unsigned width, size_t index) {
    return width == 32 ? vector->floats[index] : vector->doubles[index];
}

// Ones, on which every operation is exact, but for one element.
static Vector ones_but(unsigned width, size_t index, uint64_t bits) {
    Vector vector = {0};
    for (size_t i = 0; i < LONGEST; i++)
        if (width == 32)
            vector.floats[i] = i == index ? (uint32_t)bits : bits_of_float(1);
        else
            vector.doubles[i] = i == index ? bits : bits_of_double(1);
    return vector;
}

// Whether the loop was sure. If so, it must have been right.
static bool check_loop(Random *random, const RealLoops *host, RealOperation operation,
                       unsigned width, Sources in, bool must_be_exact) {
    size_t count = (size_t)random_between(random, 1, LONGEST);
    size_t at = (size_t)random_between(random, 0, (int64_t)count - 1);
    uint64_t sign = one_in(random, 2) ? float_sign(width) : 0;
    Vector a = ones_but(width, at, in.a ^ sign), b = ones_but(width, at, in.b);
    Vector c = ones_but(width, at, in.c ^ sign), saved = {0};
    RealTask task = {&c, &saved, &a, &b, &c, in.a ^ sign, sign, sign, count, must_be_exact};
    if (!must_be_exact && one_in(random, 2))
        task.a = NULL;
    bool is_sure = host->loops[width == 64][operation](&task);

    FloatState state = {ROUND_TO_EVEN, 0};
    uint64_t expected = soft_result(&state, operation, width, in);
    bool raises = state.flags & ~(must_be_exact ? 0U : FLAG_INEXACT);
    uint64_t fused = 0;
    if (element_of(&saved, width, at) != (in.c ^ sign) ||
        (is_sure && (raises || element_of(&c, width, at) != expected)) ||
        (operation == REAL_FUSE &&
         host->fuse[width == 64](in.a, in.b, in.c, must_be_exact, &fused) &&
         (raises || fused != expected)))
        ck_abort_msg("%" PRIx64 " %" PRIx64 " %" PRIx64 " should give %" PRIx64 " with flags %x",
                     in.a, in.b, in.c, expected, state.flags);
    return is_sure;
}

TEST_EACH(quick_results_are_the_soft_ones, 4 * REAL_OPERATION_COUNT) {
    Random random = {(uint64_t)_i};
    const RealLoops *host = _i & 2 ? best_real_loops() : &portable_real_loops;
    unsigned width = _i & 1 ? 64 : 32;
    int sure = 0;
    for (int i = 0; i < CASES / 2; i++)
        sure += check_loop(&random, host, (RealOperation)(_i / 4), width,
                           random_sources(&random, width), i % 2);
    ck_assert_int_gt(sure, CASES / 20);
}

TEST_EACH(exact_results_and_zeros_are_quick, 4 * REAL_OPERATION_COUNT) {
    static const float rows[][3] = {{4, 16, -64}, {-1, 1, 1}, {2, 4, 0}, {0, 4, 0}, {4, 0, -0.0F}};
    Random random = {(uint64_t)_i};
    const RealLoops *host = _i & 2 ? best_real_loops() : &portable_real_loops;
    unsigned width = _i & 1 ? 64 : 32;
    RealOperation operation = (RealOperation)(_i / 4);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint64_t bits[3];
        for (int k = 0; k < 3; k++)
            bits[k] = width == 32 ? bits_of_float(rows[i][k]) : bits_of_double(rows[i][k]);
        Sources in = {bits[0], bits[1], bits[2]};
        FloatState state = {ROUND_TO_EVEN, 0};
        soft_result(&state, operation, width, in);
        ck_assert_int_eq(check_loop(&random, host, operation, width, in, true), !state.flags);
    }
}

TEST_EACH(quick_conversions_are_the_soft_ones, 2) {
    Random random = {(uint64_t)_i};
    unsigned width = _i ? 64 : 32;
    for (int i = 0; i < CASES; i++) {
        uint64_t real = random_real(&random, width);
        uint64_t wide = float_widen(&(FloatState){0}, random_real(&random, 32));
        wide ^= random_bits(&random) >> 32;
        uint64_t integer = random_bits(&random);
        unsigned bits = 16U << random_between(&random, 0, 2);
        bool is_signed = one_in(&random, 2);
        FloatState quick = {(Rounding)random_between(&random, 0, ROUND_TO_AWAY), (unsigned)i % 2};
        FloatState soft = quick;
        uint64_t difference = i % 3 == 0 ? float_narrow(&quick, wide) ^ soft_resize(&soft, 32, wide)
                              : i % 3 == 1
                                  ? float_to_integer(&quick, width, real, bits, is_signed) ^
                                        soft_to_integer(&soft, width, real, bits, is_signed)
                                  : float_from_integer(&quick, width, integer, is_signed) ^
                                        soft_from_integer(&soft, width, integer, is_signed);
        if (difference || quick.flags != soft.flags)
            ck_abort_msg("case %d differs", i);
    }
}
