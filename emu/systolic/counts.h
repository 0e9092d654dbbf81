// Arithmetic on counts, which are never negative and stop at LARGEST_COST.
#pragma once

#include "isa/support/bounds.h"

// A count that would pass this stops at it, so that a few of them can still be added.
#define LARGEST_COST (1LL << 60)

static inline int64_t count_plus(int64_t a, int64_t b) {
    return lesser(a + b, LARGEST_COST);
}

static inline int64_t count_times(int64_t a, int64_t b) {
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? LARGEST_COST : lesser(product, LARGEST_COST);
}

// How many pieces of `size` it takes to cover `total`.
static inline int64_t count_pieces(int64_t total, int64_t size) {
    return (total + size - 1) / size;
}

// The least size above `size` that covers `total` in fewer pieces, or total + 1. The sizes between
// cost more and save nothing, which leaves a search about 2·√total to try.
static inline int64_t next_useful_size(int64_t total, int64_t size) {
    return size >= total ? total + 1
                         : count_pieces(total, count_pieces(total, greater(size, 1)) - 1);
}
