// Elements of 4 or 8 bytes that lie side by side, and what the loops over them share.
#pragma once

#include "emu/core/movers.h"
#include "isa/element.h"
#include "isa/mask.h"

#define PRAGMA(text) _Pragma(#text)
#define UNROLL(times) PRAGMA(GCC unroll times)

// Blocks of a fixed size compile to straight-line SIMD code. Most vectors are one or two.
enum { KERNEL_BLOCK = 32 };

// The same bytes are used at both widths.
typedef uint32_t __attribute__((may_alias)) Packed4;
typedef uint64_t __attribute__((may_alias)) Packed8;

// Its bits as element.h describes them.
ALWAYS_INLINE uint64_t packed_get(const void *elements, size_t i, unsigned size) {
    return size == 8 ? ((const Packed8 *)elements)[i] : widen32(((const Packed4 *)elements)[i]);
}

ALWAYS_INLINE void packed_put(void *elements, size_t i, unsigned size, uint64_t bits) {
    if (size == 8)
        ((Packed8 *)elements)[i] = bits;
    else
        ((Packed4 *)elements)[i] = (uint32_t)bits;
}

// Runs the statement with `i` each element below `count` that the mask has, in order. A branch on
// each bit would be hard to predict.
#define FOR_EACH_ACTIVE(i, mask, count, ...)                                                       \
    for (size_t first_ = 0; first_ < (count); first_ += MASK_WORD_BITS)                            \
        for (uint64_t left_ = (mask)[first_ / MASK_WORD_BITS] & mask_first((count)-first_); left_; \
             left_ &= left_ - 1) {                                                                 \
            size_t i = first_ + (size_t)__builtin_ctzll(left_);                                    \
            __VA_ARGS__                                                                            \
        }

// Each element's bit in a block's mask, at both widths. Few hosts can shift each lane differently.
#define EIGHT_BITS(n)                                                                              \
    1U << (n), 2U << (n), 4U << (n), 8U << (n), 16U << (n), 32U << (n), 64U << (n), 128U << (n)
#define BLOCK_BITS                                                                                 \
    { EIGHT_BITS(0), EIGHT_BITS(8), EIGHT_BITS(16), EIGHT_BITS(24) }
static const uint32_t block_bits4[KERNEL_BLOCK] = BLOCK_BITS;
static const uint64_t block_bits8[KERNEL_BLOCK] = BLOCK_BITS;
