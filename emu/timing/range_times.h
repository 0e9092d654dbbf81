// The latest cycle recorded for any address range that overlaps a given one.
//
// A few recent ranges are searched directly. Older ones that can still delay something move to a
// tree over the address bits, whose size follows the memory touched, not the length of the run.
// They wait in a list until searching that has cost as much as moving them would, since a loop
// replaces most before then.
#pragma once

#include "isa/support/holder.h"

#include <stdint.h>

enum { RECENT_RANGES = 16, ASKED_RANGES = 4 };

typedef struct {
    uint64_t low, high;
    int64_t cycle;
    int64_t latest_so_far; // of this range and every older one
} TimedRange;

// A range and those before it, each `step` bytes below the next and `shift` cycles earlier.
typedef struct {
    uint64_t low, high;
    int64_t cycle;
    int64_t step, shift; // `shift` is not negative
    uint64_t count;
} RangeSeries;

typedef struct {
    uint32_t halves[2]; // 0 for none
    int64_t whole;      // recorded for this node's entire span
    int64_t latest;     // anywhere in it
} RangeNode;

// Zeroed, it is empty.
typedef struct {
    int64_t latest;
    size_t recorded;
    TimedRange recent[RECENT_RANGES]; // a ring
    ARRAY(RangeSeries) waiting;
    ARRAY(uint32_t) places; // a hash table of indices into `waiting`, each plus 1
    ARRAY(RangeNode) tree;
    int64_t latest_archived, floor;
    uint64_t lowest, highest;          // of the archived ranges that can still delay something
    uint64_t waiting_ranges, searched; // in all the waiting series; series looked at since planting
    // A ring of searches, since a loop makes the same ones. Nothing archived there is later.
    TimedRange asked[ASKED_RANGES];
    size_t asked_count;
} RangeTimes;

void range_times_hold(RangeTimes *times, Holder *holder);
void range_times_archive(RangeTimes *times, const TimedRange *range, int64_t floor);
// Afterwards, add a range that is no earlier than these.
void range_times_archive_series(RangeTimes *times, const RangeSeries *series, int64_t floor);
int64_t range_times_search_archive(RangeTimes *times, uint64_t low, uint64_t high,
                                   int64_t at_least);

// `floor` is a cycle that no later query will ask below.
ALWAYS_INLINE void range_times_add(RangeTimes *times, uint64_t low, uint64_t high, int64_t cycle,
                                   int64_t floor) {
    if (UNLIKELY(low > high))
        return;
    TimedRange *oldest = &times->recent[times->recorded++ % RECENT_RANGES];
    if (UNLIKELY(oldest->cycle > floor))
        range_times_archive(times, oldest, floor);
    times->latest = cycle > times->latest ? cycle : times->latest;
    *oldest = (TimedRange){low, high, cycle, times->latest};
}

ALWAYS_INLINE void range_times_record(RangeTimes *times, uint64_t low, uint64_t high, int64_t cycle,
                                      int64_t floor) {
    if (cycle > floor)
        range_times_add(times, low, high, cycle, floor);
}

// The later of `at_least`, which is not negative, and every overlapping range's cycle.
ALWAYS_INLINE int64_t range_times_latest(RangeTimes *times, uint64_t low, uint64_t high,
                                         int64_t at_least) {
    if (times->latest <= at_least || low > high)
        return at_least;
    for (size_t age = 1; age <= RECENT_RANGES; age++) {
        const TimedRange *range = &times->recent[(times->recorded - age) % RECENT_RANGES];
        if (range->latest_so_far <= at_least)
            return at_least;
        if (range->low <= high && low <= range->high && range->cycle > at_least)
            at_least = range->cycle;
    }
    return range_times_search_archive(times, low, high, at_least);
}
