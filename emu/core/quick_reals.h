// The host's own arithmetic, to nearest even, with a proof that it raised no flag that matters.
//
// Each operation adds to a word of *doubt*. While that shows none, every result was finite, nothing
// underflowed and, if asked for, nothing was rounded. Otherwise the results mean nothing. There
// are no branches on values, so loops over these become SIMD code.
#pragma once

#include "isa/element.h"

#include <float.h>

_Static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16, "each step is rounded to its type");

typedef enum {
    REAL_ADD,         // a + c
    REAL_MULTIPLY,    // a * b
    REAL_DIVIDE,      // a / b
    REAL_DIVIDE_INTO, // b / a
    REAL_ROOT,        // of b
    REAL_FUSE,        // a * b + c, rounded once
    REAL_OPERATION_COUNT
} RealOperation;

#if defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(__FP_FAST_FMA)
#define HOST_FUSES true
#else
#define HOST_FUSES false
#endif

#define Real float
#define Bits uint32_t
#define NAMED(name) name##_float
#define BUILTIN(name) __builtin_##name##f
#define SPLITTER (0x1p12F + 1)
#define LEAST_PRODUCT 0x1p-100F
#include "emu/core/quick_reals.inc"

#define Real double
#define Bits uint64_t
#define NAMED(name) name##_double
#define BUILTIN(name) __builtin_##name
#define SPLITTER (0x1p27 + 1)
#define LEAST_PRODUCT 0x1p-967
#include "emu/core/quick_reals.inc"

// One operation on reals of 32 or 64 bits. False if there is doubt.
ALWAYS_INLINE bool quick_real(RealOperation operation, unsigned width, uint64_t a, uint64_t b,
                              uint64_t c, bool must_be_exact, uint64_t *result) {
    if (width == 32) {
        uint32_t doubt = 0;
        *result =
            quick_float(operation, (uint32_t)a, (uint32_t)b, (uint32_t)c, must_be_exact, &doubt);
        return is_sure_float(doubt);
    }
    uint64_t doubt = 0;
    *result = quick_double(operation, a, b, c, must_be_exact, &doubt);
    return is_sure_double(doubt);
}
