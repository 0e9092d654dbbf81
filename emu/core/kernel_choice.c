#include "emu/core/kernels.h"
#include "emu/core/movers.h"
#include "emu/core/real_loops.h"

#ifdef HAVE_X86_KERNELS
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
}
#define BEST(what) (has_avx512() ? &avx512_##what : has_avx2() ? &avx2_##what : &portable_##what)
#else
#define BEST(what) (&portable_##what)
#endif

KernelSet best_kernels(void) {
    return BEST(kernels);
}

const Movers *best_movers(void) {
    return BEST(movers);
}

const RealLoops *best_real_loops(void) {
    return BEST(real_loops);
}
