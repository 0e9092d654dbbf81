#include "emu/core/kernels.h"

KernelSet best_kernels(void) {
#ifdef HAVE_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2"))
        return avx2_kernels;
#endif
    return portable_kernels;
}
