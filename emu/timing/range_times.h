// The latest cycle recorded for any address range that overlaps a given one.
//
// A few recent ranges are searched directly. Older ones that can still delay something move to a
// tree over the address bits, whose size follows the memory touched, not the length of the run.
#pragma once

#include "isa/support/array.h"

#include <stdint.h>

enum { RECENT_RANGES = 16 };

typedef struct {
    uint64_t low, high;
    int64_t cycle;
    int64_t latest_so_far; // of this range and every older one
} TimedRange;

typedef struct {
    uint32_t halves[2]; // 0 for none
    int64_t whole;      // recorded for this node's entire span
    int64_t latest;     // anywhere in it
} RangeNode;

// Zeroed, it is empty.
typedef struct {
    int64_t latest;
    unsigned oldest, count;
    TimedRange recent[RECENT_RANGES];
    ARRAY(RangeNode) tree;
} RangeTimes;

// `floor` is a cycle that no later query will ask below.
void range_times_record(RangeTimes *times, uint64_t low, uint64_t high, int64_t cycle,
                        int64_t floor);
int64_t range_times_search(const RangeTimes *times, uint64_t low, uint64_t high, int64_t at_least);
void range_times_free(RangeTimes *times);

// The later of `at_least` and every overlapping range's cycle.
static inline int64_t range_times_latest(const RangeTimes *times, uint64_t low, uint64_t high,
                                         int64_t at_least) {
    return times->latest <= at_least ? at_least : range_times_search(times, low, high, at_least);
}
