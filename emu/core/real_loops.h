// quick_reals.h over whole vectors. Like the kernels, these are compiled for each kind of host.
#pragma once

#include "emu/core/quick_reals.h"

// The sources are named as in RealOperation. Any of them may be `out` itself.
typedef struct {
    void *out;
    void *saved;           // gets what `out` held
    const void *a, *b, *c; // without `a`, each of its elements is `scalar`
    uint64_t scalar;
    uint64_t a_sign, c_sign; // the sign bit, to negate that source, or 0
    size_t count;
    bool must_be_exact;
} RealTask;

// False if there is doubt about any element.
typedef bool RealLoop(const RealTask *task);
typedef bool RealFuser(uint64_t a, uint64_t b, uint64_t c, bool must_be_exact, uint64_t *result);

// Each is for floats, then for doubles.
typedef struct RealLoops {
    RealLoop *loops[2][REAL_OPERATION_COUNT];
    RealFuser *fuse[2]; // quick_real for REAL_FUSE, which some hosts do much faster than others
} RealLoops;

extern const RealLoops portable_real_loops, avx2_real_loops, avx512_real_loops;
// The fastest that this host can run.
const RealLoops *best_real_loops(void);
