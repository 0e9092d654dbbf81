// A mask as bits: element i is bit i % 64 of word i / 64. Each function takes the count of elements
// that matter, and the bits from there on may hold anything.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MASK_WORD_BITS = 64 };

static inline size_t mask_words(size_t count) {
    return (count + MASK_WORD_BITS - 1) / MASK_WORD_BITS;
}

static inline bool mask_has(const uint64_t *mask, size_t element) {
    return mask[element / MASK_WORD_BITS] >> element % MASK_WORD_BITS & 1;
}

// The bits of a word that stand for its first `count` elements, which may be more than it has.
static inline uint64_t mask_first(size_t count) {
    return count < MASK_WORD_BITS ? (1ULL << count) - 1 : UINT64_MAX;
}

// Gives the `chosen` bits of a word the values that they have in `bits`.
static inline void mask_merge(uint64_t *word, uint64_t bits, uint64_t chosen) {
    *word ^= (*word ^ bits) & chosen;
}

static inline void mask_put(uint64_t *mask, size_t element, bool is_set) {
    mask_merge(&mask[element / MASK_WORD_BITS], -(uint64_t)is_set,
               1ULL << element % MASK_WORD_BITS);
}

static inline uint32_t mask_count(const uint64_t *mask, size_t count) {
    uint32_t total = 0;
    for (size_t i = 0; i < count; i += MASK_WORD_BITS)
        total += (uint32_t)__builtin_popcountll(*mask++ & mask_first(count - i));
    return total;
}

// The first element whose bit is `wanted`, or else `count`.
static inline uint32_t mask_find(const uint64_t *mask, size_t count, bool wanted) {
    for (size_t i = 0; i < count; i += MASK_WORD_BITS, mask++) {
        uint64_t found = (wanted ? *mask : ~*mask) & mask_first(count - i);
        if (found)
            return (uint32_t)i + (uint32_t)__builtin_ctzll(found);
    }
    return (uint32_t)count;
}

static inline bool masks_are_same(const uint64_t *one, const uint64_t *other, size_t count) {
    for (size_t i = 0; i < count; i += MASK_WORD_BITS)
        if ((*one++ ^ *other++) & mask_first(count - i))
            return false;
    return true;
}
