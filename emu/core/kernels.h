// Element loops. kernels.c is compiled for any host, and again for AVX2 and AVX-512, so all
// sets apply the same operations.h to the same elements and give the same bits.
#pragma once

#include "isa/element.h"

typedef enum {
    KERNEL_NONE,
#define KERNEL(name, ...) KERNEL_##name,
#include "emu/core/kernels.def"
#undef KERNEL
    KERNEL_COUNT
} KernelId;

// Which source is a single value.
typedef enum { SHAPE_VECTORS, SHAPE_SCALAR_B, SHAPE_SCALAR_A } Shape;

// Elements are packed and aligned, as in memory. What a kernel does depends on its loop:
// - map: out[i] = a[i] op b[i]. `out` may be `a` or `b`.
// - test: the same, but `out` is a mask (isa/mask.h), whose bits from `count` on are kept.
// - fold, total: the elements of `a` that the mask `b` has, or all if it is NULL, give one value.
//   `out` takes it in 64 bits, as element.h describes.
typedef void (*Kernel)(void *out, const void *a, const void *b, size_t count, Shape shape);

// Returns NULL for a type that the kernel does not take.
typedef Kernel (*KernelSet)(KernelId id, ElementType type);

Kernel portable_kernels(KernelId id, ElementType type);
Kernel avx2_kernels(KernelId id, ElementType type);
Kernel avx512_kernels(KernelId id, ElementType type);
// The fastest set that this host can run.
KernelSet best_kernels(void);
