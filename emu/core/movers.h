// Element loops that move values or look at the mask, and compute nothing. Like the kernels, they
// are compiled for each kind of host. Elements are packed, and a mask is as in isa/mask.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Before a loop in which an element depends on no other, even when the result is also a source.
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

typedef struct {
    uint64_t bits;            // that any of the addresses has
    uint32_t lowest, highest; // of their low halves
} AddressSpan;

// For elements of one size.
typedef struct {
    // out[i] = values[i], where the mask is set. The others may be written back as they were.
    void (*merge)(void *out, const void *values, const uint64_t *mask, size_t count);
    // Between elements[i] and the place `i * stride` bytes from `first`, in order.
    void (*load_spaced)(void *elements, uint8_t *first, int64_t stride, size_t count);
    void (*store_spaced)(void *elements, uint8_t *first, int64_t stride, size_t count);
} SizedMovers;

typedef struct {
    // As memcpy, but quicker for a vector's usual sizes.
    void (*copy)(void *out, const void *values, size_t bytes);
    SizedMovers of4, of8;
    // Sets the first `count` bits of the mask to the lowest bit of each value.
    void (*pack)(uint64_t *mask, const uint64_t *values, size_t count);
    // out[i] = first + i * step.
    void (*ramp)(uint64_t *out, uint64_t first, uint64_t step, size_t count);
    // out[i] = base + offsets[i].
    AddressSpan (*offset)(uint64_t *out, uint64_t base, const uint64_t *offsets, size_t count);
    // Between 4-byte elements and their 64 bits (isa/element.h). `narrow` returns whether `widen`
    // would give the same values back.
    void (*widen)(uint64_t *out, const void *values, size_t count);
    bool (*narrow)(void *out, const uint64_t *values, size_t count);
} Movers;

static inline const SizedMovers *sized_movers(const Movers *movers, unsigned size) {
    return size == 8 ? &movers->of8 : &movers->of4;
}

static inline void span_include(AddressSpan *span, uint64_t address) {
    span->bits |= address;
    span->lowest = (uint32_t)address < span->lowest ? (uint32_t)address : span->lowest;
    span->highest = (uint32_t)address > span->highest ? (uint32_t)address : span->highest;
}

extern const Movers portable_movers, avx2_movers, avx512_movers;
// The fastest that this host can run.
const Movers *best_movers(void);
