// Remembered timing. A trip runs from one backward branch to the next, or in recursion until a call
// or return is made again. Trips that begin in the same state (emu/timing/snapshot.h) and do the
// same things end in the same state, so the rules need to time only the first of them.
//
// What a trip does is a list of facts: the jumps that it takes, each vector's length, banks and
// mask, and how long each access waits for older ones. Every state has a tree of the lists that
// have followed it. While a node *recalls*, its Timing is out of date, and it only checks each fact
// against the tree and moves the clocks at the trip's end. At the first fact that is new the Timing
// is rebuilt, and the node *learns* the rest of the trip from the rules.
#pragma once

#include "emu/machine/node.h"
#include "emu/timing/snapshot.h"

typedef struct Fact Fact;

// What a trip adds to one of the TimingLayout's totals.
typedef struct {
    int64_t *total, amount;
} Growth;

// How a trip ends.
typedef struct Trip {
    Fact *arrival;  // the root of the next state's tree
    uint64_t taken; // times that it has not yet been added to the totals
    struct Trip *next_taken;
    // If so, each clock only moves on, and none gains on the one above.
    bool is_steady;
    Stamp *clocks;         // the next state's, by this one's
    const Growth *growths; // until one with no total
    int64_t shifts[];      // of each clock, if it is steady
} Trip;

struct Fact {
    uint64_t key;       // see fact_key; of a root, the instruction that its trips begin with
    Fact *next, *other; // what followed it last, and what else has stood in its place
    Stamp asked, answer, floor, started, done; // as in OrderNotes
    bool notes_start, notes_end;
    uint8_t outcome;
    uint32_t wait; // of a root: trips to recall from here before its trails (trail.h) are tried
    const Effect *pattern; // if its banks or mask matter
    Trip *trip;            // of a backward jump
    Fact *previous;
    Fact **link;         // the `next` or `other` that points here
    struct State *state; // of a root
};

// A state's trails (trail.h), and how well they pay.
typedef struct {
    struct Trail *trails;
    int64_t credit;
    uint32_t misses; // trips in a row that no trail has finished
    uint32_t recordings, rests;
} Junction;

typedef struct Memo {
    Clocks clocks; // of the state in which this trip began
    Fact *last;    // NULL unless the node recalls or learns
    Trip *taken;
    uint64_t trips_recalled, trips_cruised, beginnings;
    Outcome stopped_by; // see leg_stop
    struct MemoStore *store;
} Memo;

void memo_destroy(Memo *memo);

// After the rules have timed a backward jump to `step`, without learning it. Begins to recall or to
// learn if the run has earned it.
void memo_begin(Node *node, const Step *step);
// Times an instruction while the node learns.
void memo_learn(Node *node, const Step *step, Outcome outcome);
// Times an instruction that is not what the node recalled.
void memo_depart(Node *node, Fact *last, const Step *step, Outcome outcome);
// Brings the Timing up to date, with `step` the next to be timed, and neither recalls nor learns.
void memo_end(Node *node, const Step *step);

// The slow parts of what follows.
Fact *memo_find(Node *node, Fact *last, uint64_t key, Access access);
bool memo_has_pattern(Node *node, const Fact *fact);
bool memo_change_clocks(Node *node, const Trip *trip);

enum { DETAIL_LENGTH_BITS = 24 };

ALWAYS_INLINE uint32_t vector_detail(const Effect *effect) {
    return (uint32_t)effect->mode << DETAIL_LENGTH_BITS | effect->length;
}

// `detail` is a vector_detail or a jump's target.
ALWAYS_INLINE uint64_t fact_key(const Step *step, uint32_t detail) {
    return (uint64_t)detail << 32 | step_index(step);
}

static inline uint32_t fact_detail(const Fact *fact) {
    return (uint32_t)(fact->key >> 32);
}

// What this kind of access waits for.
ALWAYS_INLINE RangeTimes *older_than(Node *node, Access access) {
    return access == ACCESS_LOAD ? &node->timing.stores_done : &node->timing.accesses_started;
}

// Whether an access of this range waits for older ones as long as the fact's did.
ALWAYS_INLINE bool order_holds(Node *node, const Fact *fact, Access access, ByteRange range) {
    RangeTimes *older = older_than(node, access);
    Moment asked = stamp_time(&node->memo->clocks, fact->asked);
    if (older->latest <= asked)
        return fact->answer == fact->asked;
    return range_times_latest(older, range.low, range.high, asked) ==
           stamp_time(&node->memo->clocks, fact->answer);
}

ALWAYS_INLINE void note_order(Node *node, const Fact *fact, Access access, ByteRange range) {
    const Clocks *clocks = &node->memo->clocks;
    if (fact->notes_start)
        range_times_add(&node->timing.accesses_started, range.low, range.high,
                        stamp_time(clocks, fact->started), stamp_time(clocks, fact->floor));
    if (access == ACCESS_STORE && fact->notes_end)
        range_times_add(&node->timing.stores_done, range.low, range.high,
                        stamp_time(clocks, fact->done), stamp_time(clocks, fact->floor));
}

ALWAYS_INLINE bool fact_holds(Node *node, const Fact *fact, uint64_t key, Access access,
                              bool is_vector) {
    if (UNLIKELY(fact->key != key) || (is_vector && fact->pattern && !memo_has_pattern(node, fact)))
        return false;
    return !access || order_holds(node, fact, access, range_of_effect(&node->core.effect));
}

// The fact after `last` that the instruction just executed bears out, or NULL.
ALWAYS_INLINE Fact *memo_recall(Node *node, Fact *last, uint64_t key, Access access,
                                bool is_vector) {
    Fact *fact = last->next;
    if (UNLIKELY(!fact_holds(node, fact, key, access, is_vector))) {
        fact = memo_find(node, last, key, access);
        if (!fact)
            return NULL;
    }
    if (access)
        note_order(node, fact, access, range_of_effect(&node->core.effect));
    return fact;
}

ALWAYS_INLINE void count_trips(Memo *memo, Trip *trip, uint64_t times) {
    if (UNLIKELY(!trip->taken)) {
        trip->next_taken = memo->taken;
        memo->taken = trip;
    }
    trip->taken += times;
}

// Finishes a steady trip at least once.
ALWAYS_INLINE void memo_repeat_trip(Memo *memo, Trip *trip, uint64_t times) {
    count_trips(memo, trip, times);
    memo->clocks.at[1] += trip->shifts[1] * (int64_t)times;
    for (size_t i = 2; i < memo->clocks.count; i++)
        memo->clocks.at[i] += trip->shifts[i] * (int64_t)times;
}

// Returns the next root. NULL means that the node recalls no more, and its Timing is up to date.
ALWAYS_INLINE Fact *memo_finish_trip(Node *node, Trip *trip) {
    if (UNLIKELY(!trip->is_steady)) {
        count_trips(node->memo, trip, 1);
        return memo_change_clocks(node, trip) ? trip->arrival : NULL;
    }
    memo_repeat_trip(node->memo, trip, 1);
    return trip->arrival;
}
