// How an Interconnection is packed: a kind and a K for each step, with the first applied lowest.
#pragma once

#include "isa/interconnection.h"

// Stored in images, so the numbers never change. Those from CUBE on take a K.
typedef enum {
    IDENTITY = 1,
    SHUFFLE,
    UNSHUFFLE,
    BUTTERFLY,
    REVERSE,
    CUBE,
    SUBSHUFFLE,
    SUPERSHUFFLE,
    PLUS,
    MINUS,
    SUBBUTTERFLY,
    SUPERBUTTERFLY,
    SUBREVERSE,
    SUPERREVERSE,
    FLIP, // its K is kept as a logarithm
    KIND_END
} Kind;

enum { KIND_BITS = 4, STEP_BITS = 9, MOST_STEPS = 7, HIGHEST_K = 31 };

static inline Kind kind_of(Interconnection step) {
    return (Kind)(step % (1U << KIND_BITS));
}

static inline unsigned k_of(Interconnection step) {
    return step % (1U << STEP_BITS) >> KIND_BITS;
}

static inline size_t step_count(Interconnection function) {
    size_t count = 0;
    for (; function; function >>= STEP_BITS)
        count++;
    return count;
}
