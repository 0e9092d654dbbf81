// Element loops that move values or look at the mask, and compute nothing. Like the kernels, they
// are compiled for each kind of host. A mask is as in isa/mask.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Before a loop in which an element depends on no other, even when the result is also a source.
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

// Blocks of a fixed size compile to straight-line SIMD code. Most vectors are exactly one.
enum { KERNEL_BLOCK = 64 };

typedef struct {
    uint64_t bits;            // that any of the addresses has
    uint32_t lowest, highest; // of their low halves
} AddressSpan;

typedef struct {
    // out[i] = values[i], where the mask is set.
    void (*merge)(uint64_t *out, const uint64_t *values, const uint64_t *mask, size_t count);
    // Sets the first `count` bits of the mask to the lowest bit of each value.
    void (*pack)(uint64_t *mask, const uint64_t *values, size_t count);
    // out[i] = first + i * step.
    void (*ramp)(uint64_t *out, uint64_t first, uint64_t step, size_t count);
    // out[i] = base + offsets[i].
    AddressSpan (*offset)(uint64_t *out, uint64_t base, const uint64_t *offsets, size_t count);
    // The span of the addresses whose mask is set.
    AddressSpan (*span)(const uint64_t *addresses, const uint64_t *mask, size_t count);
    // Between memory's 4-byte elements and a register's.
    void (*widen)(uint64_t *out, const uint8_t *bytes, size_t count);
    void (*narrow)(uint8_t *bytes, const uint64_t *values, size_t count);
} Movers;

extern const Movers portable_movers, avx2_movers, avx512_movers;
// The fastest that this host can run.
const Movers *best_movers(void);
