// The lesser or greater of two counts, and the next multiple of a size.
#pragma once

#include <stdint.h>

static inline int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline uint64_t rounded_up(uint64_t number, uint64_t step) {
    return (number + step - 1) / step * step;
}
