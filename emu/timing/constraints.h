// The rules that scalar and vector instructions share.
#pragma once

#include "emu/timing/timing.h"

static inline Moment wait_for_stream_sources(Timing *timing, const Effect *effect, Moment start) {
    for (size_t i = 0; i < COUNT_OF(effect->sources); i++)
        start = range_times_latest(&timing->stores_done, effect->sources[i],
                                   effect->sources[i] + (effect->high - effect->low), start);
    return start;
}

// Nothing later starts before the slot; nor, when scalars are free, does anything that takes time
// start before the barrier.
ALWAYS_INLINE Moment order_floor(const Timing *timing) {
    return timing->scalars_folded ? later(timing->slot, timing->barrier) : timing->slot;
}

// An answer that lies in the past is as good as none, and would tell like trips apart.
static inline Moment note_memory_order(Timing *timing, RangeTimes *older, const Effect *effect,
                                       Moment start) {
    OrderNotes *notes = timing->notes;
    Moment present = timing->itemised ? timing->slot : order_floor(timing);
    notes->has_asked = true;
    notes->asked = later(start, plain(present) - ONE_CYCLE);
    if (!notes->is_given)
        notes->answer = range_times_latest(older, effect->low, effect->high, notes->asked);
    return notes->answer > notes->asked ? notes->answer : start;
}

ALWAYS_INLINE Moment wait_for_memory_order(Timing *timing, Access access, const Effect *effect,
                                           Moment start) {
    if (!access)
        return start;
    if (access == ACCESS_STREAM)
        start = wait_for_stream_sources(timing, effect, start);
    RangeTimes *older = access == ACCESS_LOAD ? &timing->stores_done : &timing->accesses_started;
    if (UNLIKELY(timing->notes))
        return note_memory_order(timing, older, effect, start);
    return range_times_latest(older, effect->low, effect->high, start);
}

// Call after the slot has moved on.
ALWAYS_INLINE void record_access(Timing *timing, Access access, const Effect *effect, Moment start,
                                 Moment done) {
    if (!access)
        return;
    Moment floor = order_floor(timing);
    start += delay(0, WAIT_MEMORY_ORDER);
    done = access == ACCESS_LOAD ? 0 : done + delay(0, WAIT_MEMORY_ORDER);
    OrderNotes *notes = timing->notes;
    if (UNLIKELY(notes)) {
        notes->floor = floor;
        notes->started = start;
        notes->done = done;
        if (notes->is_given)
            return;
    }
    range_times_record(&timing->accesses_started, effect->low, effect->high, start, floor);
    for (size_t i = 0; access == ACCESS_STREAM && i < COUNT_OF(effect->sources); i++)
        range_times_record(&timing->accesses_started, effect->sources[i],
                           effect->sources[i] + (effect->high - effect->low), start, floor);
    range_times_record(&timing->stores_done, effect->low, effect->high, done, floor);
}

// Charges the cycles by which this start is later than every other, and than its own slot.
ALWAYS_INLINE void account_for_wait(Timing *timing, Moment slot, Moment start) {
    int64_t lost = plain(start) - later(timing->latest_start, slot);
    if (lost <= 0)
        return;
    timing->latest_start = plain(start);
    timing->waited[reason_of(start)] += lost;
    if (UNLIKELY(reason_of(start) == WAIT_STRIP)) {
        int64_t tloop = timing->settings->tloop * ONE_CYCLE;
        int64_t overhead = lost < tloop ? lost : tloop;
        timing->waited[WAIT_STRIP] -= overhead;
        timing->waited[WAIT_TLOOP] += overhead;
    }
}

// The source that set the start, if one did. Call before the instruction's own results are noted.
static inline Register source_waited_for(const Timing *timing, const TimedInstruction *instruction,
                                         Moment start) {
    for (size_t i = 0; i < COUNT_OF(instruction->sources); i++)
        if (timing->ready[instruction->sources[i]] == start && reason_of(start) != WAIT_ISSUE)
            return instruction->sources[i] % REGISTER_COUNT;
    return REGISTER_SINK;
}
