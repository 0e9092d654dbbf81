#include "emu/core/movers.h"

#include "emu/core/packed.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { BLOCK = KERNEL_BLOCK, BLOCK_BYTES = BLOCK * 8 };

// As many bytes as the host moves at once. A plain loop would become a call of memcpy. Nothing else
// in the element loops depends on the width, so a test that sets it runs AVX-512's source on any
// host.
#ifndef LANE_BYTES
#if defined __AVX512F__
#define LANE_BYTES 64
#elif defined __AVX2__
#define LANE_BYTES 32
#else
#define LANE_BYTES 16
#endif
#endif
typedef uint8_t __attribute__((vector_size(LANE_BYTES), aligned(1), may_alias)) Lanes;

ALWAYS_INLINE void copy_block(Lanes *out, const Lanes *values, size_t block) {
    UNROLL(16)
    for (size_t i = 0; i < BLOCK_BYTES / LANE_BYTES; i++)
        out[block * (BLOCK_BYTES / LANE_BYTES) + i] =
            values[block * (BLOCK_BYTES / LANE_BYTES) + i];
}

static void copy(void *out, const void *values, size_t bytes) {
    if (UNLIKELY((bytes - BLOCK_BYTES) & ~(size_t)BLOCK_BYTES)) {
        memcpy(out, values, bytes);
        return;
    }
    copy_block(out, values, 0);
    if (bytes > BLOCK_BYTES)
        copy_block(out, values, 1);
}

// Up to a block, whose mask is `bits`.
ALWAYS_INLINE void merge_some(void *out, const void *values, uint32_t bits, size_t count,
                              unsigned size) {
    INDEPENDENT
    for (size_t i = 0; i < count; i++) {
        uint64_t old = packed_get(out, i, size);
        bool is_active = size == 8 ? bits & block_bits8[i] : bits & block_bits4[i];
        packed_put(out, i, size,
                   old ^ ((old ^ packed_get(values, i, size)) & -(uint64_t)is_active));
    }
}

ALWAYS_INLINE void merge_block(Lanes *out, const Lanes *values, uint32_t bits, unsigned size) {
#if defined __AVX2__ && LANE_BYTES == 32
    UNROLL(8)
    for (unsigned i = 0; i < BLOCK * size / LANE_BYTES; i++) {
        unsigned first = i * LANE_BYTES / size;
        // A blend looks at the sign of each 4 bytes. AVX2's masked store is slow on AMD's cores.
        __m256i elements = size == 8 ? _mm256_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3)
                                     : _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        __m256i signs =
            _mm256_sllv_epi32(_mm256_set1_epi32((int)bits),
                              _mm256_sub_epi32(_mm256_set1_epi32(31 - (int)first), elements));
        out[i] = (Lanes)_mm256_blendv_ps((__m256)out[i], (__m256)values[i], (__m256)signs);
    }
#else
    merge_some(out, values, bits, BLOCK, size);
#endif
}

ALWAYS_INLINE void merge(uint8_t *out, const uint8_t *values, const uint64_t *mask, size_t count,
                         unsigned size) {
    const Packed4 *bits = (const Packed4 *)mask;
    for (; count >= BLOCK;
         count -= BLOCK, out += (size_t)BLOCK * size, values += (size_t)BLOCK * size)
        merge_block((Lanes *)out, (const Lanes *)values, *bits++, size);
    if (UNLIKELY(count))
        merge_some(out, values, *bits, count, size);
}

ALWAYS_INLINE void move_one(uint8_t *element, uint8_t *place, unsigned size, bool loads) {
    packed_put(loads ? element : place, 0, size, packed_get(loads ? place : element, 0, size));
}

ALWAYS_INLINE void move_spaced(uint8_t *elements, uint8_t *first, int64_t stride, size_t count,
                               unsigned size, bool loads) {
    UNROLL(16)
    for (size_t i = 0; i < count; i++)
        move_one(elements + i * size, first + (int64_t)i * stride, size, loads);
}

#define FOR_SIZE(size)                                                                             \
    static void merge##size(void *out, const void *values, const uint64_t *mask, size_t count) {   \
        merge(out, values, mask, count, size);                                                     \
    }                                                                                              \
    static void load##size(void *elements, uint8_t *first, int64_t stride, size_t count) {         \
        move_spaced(elements, first, stride, count, size, true);                                   \
    }                                                                                              \
    static void store##size(void *elements, uint8_t *first, int64_t stride, size_t count) {        \
        move_spaced(elements, first, stride, count, size, false);                                  \
    }
FOR_SIZE(4)
FOR_SIZE(8)

static void pack(uint64_t *mask, const uint64_t *values, size_t count) {
    for (size_t first = 0; first < count; first += MASK_WORD_BITS) {
        size_t some = count - first < MASK_WORD_BITS ? count - first : MASK_WORD_BITS;
        uint64_t word = 0;
        for (uint64_t i = 0; i < some; i++)
            word |= (values[first + i] & 1) << i;
        mask_merge(mask++, word, mask_first(some));
    }
}

static void ramp(uint64_t *out, uint64_t first, uint64_t step, size_t count) {
    UNROLL(4)
    for (size_t i = 0; i < count; i++, first += step)
        out[i] = first;
}

static AddressSpan offset(uint64_t *out, uint64_t base, const uint64_t *offsets, size_t count) {
    AddressSpan span = {.lowest = UINT32_MAX};
    INDEPENDENT
    for (size_t i = 0; i < count; i++)
        span_include(&span, out[i] = base + offsets[i]);
    return span;
}

static void widen(uint64_t *out, const void *values, size_t count) {
    INDEPENDENT
    for (size_t i = 0; i < count; i++)
        out[i] = packed_get(values, i, 4);
}

static bool narrow(void *out, const uint64_t *values, size_t count) {
    uint64_t lost = 0;
    INDEPENDENT
    for (size_t i = 0; i < count; i++) {
        packed_put(out, i, 4, values[i]);
        lost |= values[i] + (1U << 31);
    }
    return lost <= UINT32_MAX;
}

const Movers MOVERS = {
    copy, {merge4, load4, store4}, {merge8, load8, store8}, pack, ramp, offset, widen, narrow};
