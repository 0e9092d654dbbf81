#include "emu/core/movers.h"

#include "isa/effect.h"
#include "isa/element.h"

// Compiles the statement twice, once for the usual count.
#define FOR_EACH_ELEMENT(...)                                                                      \
    if (count == KERNEL_BLOCK) {                                                                   \
        INDEPENDENT for (size_t i = 0; i < KERNEL_BLOCK; i++) __VA_ARGS__                          \
    } else {                                                                                       \
        INDEPENDENT for (size_t i = 0; i < count; i++) __VA_ARGS__                                 \
    }

static void merge(uint64_t *out, const uint64_t *values, const uint64_t *mask, size_t length) {
    for (; length; out += KERNEL_BLOCK, values += KERNEL_BLOCK) {
        uint64_t word = *mask++;
        size_t count = length < KERNEL_BLOCK ? length : KERNEL_BLOCK;
        FOR_EACH_ELEMENT({ out[i] ^= (out[i] ^ values[i]) & -(word >> i & 1); })
        if (!(length -= count))
            return;
    }
}

static void pack(uint64_t *mask, const uint64_t *values, size_t length) {
    for (size_t first = 0; first < length; first += KERNEL_BLOCK) {
        uint64_t word = 0;
        size_t count = length - first < KERNEL_BLOCK ? length - first : KERNEL_BLOCK;
        FOR_EACH_ELEMENT({ word |= (values[first + i] & 1) << i; })
        mask_merge(mask++, word, mask_first(count));
    }
}

static void ramp(uint64_t *out, uint64_t first, uint64_t step, size_t count){FOR_EACH_ELEMENT({
    out[i] = first;
    first += step;
})}

// `unwanted` is all ones for an address to leave out.
ALWAYS_INLINE void include(AddressSpan *span, uint64_t address, uint64_t unwanted) {
    uint32_t low = (uint32_t)(address | unwanted);
    uint32_t high = (uint32_t)(address & ~unwanted);
    span->bits |= address & ~unwanted;
    span->lowest = low < span->lowest ? low : span->lowest;
    span->highest = high > span->highest ? high : span->highest;
}

static AddressSpan offset(uint64_t *out, uint64_t base, const uint64_t *offsets, size_t count) {
    AddressSpan span = {.lowest = UINT32_MAX};
    FOR_EACH_ELEMENT({ include(&span, out[i] = base + offsets[i], 0); })
    return span;
}

static AddressSpan span_of(const uint64_t *addresses, const uint64_t *mask, size_t count) {
    AddressSpan span = {.lowest = UINT32_MAX};
    FOR_EACH_ELEMENT({ include(&span, addresses[i], mask_has(mask, i) - 1ULL); })
    return span;
}

static void widen(uint64_t *out, const uint8_t *bytes, size_t count) {
    FOR_EACH_ELEMENT({
        int32_t word = 0;
        memcpy(&word, bytes + i * sizeof word, sizeof word);
        out[i] = (uint64_t)(int64_t)word;
    })
}

static void narrow(uint8_t *bytes, const uint64_t *values, size_t count) {
    FOR_EACH_ELEMENT({
        uint32_t word = (uint32_t)values[i];
        memcpy(bytes + i * sizeof word, &word, sizeof word);
    })
}

const Movers MOVERS = {merge, pack, ramp, offset, span_of, widen, narrow};
