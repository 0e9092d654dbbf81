// A tag for every address, kept as stretches that have the same one.
#pragma once

#include "emu/sanitizer/tag.h"
#include "isa/support/array.h"

typedef struct {
    uint64_t low, high; // first and last byte
} ByteRange;

typedef struct {
    uint64_t start; // it ends where the next starts
    Tag tag;
} Stretch;

// A map that would need too many stretches to stay quick forgets them all, and stays untyped.
typedef struct {
    ARRAY(Stretch) stretches;
    bool has_given_up;
} TypeMap;

TypeMap type_map_of(Tag everywhere);
// The tag at an address. `same`, unless it is NULL, is narrowed to the stretch there.
Tag type_map_at(const TypeMap *map, uint64_t address, ByteRange *same);
void type_map_set(TypeMap *map, ByteRange range, Tag tag);
void type_map_free(TypeMap *map);

static inline ByteRange range_of(uint64_t address, uint64_t size) {
    return (ByteRange){address, address + size - 1};
}

static inline bool range_holds(ByteRange outer, ByteRange inner) {
    return outer.low <= inner.low && inner.high <= outer.high;
}

static inline ByteRange range_overlap(ByteRange a, ByteRange b) {
    return (ByteRange){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

static inline ByteRange range_hull(ByteRange a, ByteRange b) {
    return (ByteRange){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static inline bool ranges_meet(ByteRange one, ByteRange other) {
    return one.low <= other.high && other.low <= one.high;
}

static inline bool range_is_empty(ByteRange range) {
    return range.low > range.high;
}

#define EVERYWHERE ((ByteRange){0, UINT64_MAX - 1})
#define NOWHERE ((ByteRange){UINT64_MAX, 0})
