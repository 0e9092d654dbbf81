// The rules that scalar and vector instructions share.
#pragma once

#include "emu/timing/timing.h"

// On a simple machine starts never decrease, so nothing can start before an older instruction: no
// store can overtake, no result can land before an older read, and the slot is the latest start.

static inline Moment wait_for_stream_sources(const Timing *timing, const Effect *effect,
                                             Moment start) {
    for (size_t i = 0; i < COUNT_OF(effect->sources); i++)
        start = range_times_latest(&timing->stores_done, effect->sources[i],
                                   effect->sources[i] + (effect->high - effect->low), start);
    return start;
}

ALWAYS_INLINE Moment wait_for_memory_order(const Timing *timing, Access access,
                                           const Effect *effect, Moment start, bool simple) {
    if (access == ACCESS_LOAD)
        return range_times_latest(&timing->stores_done, effect->low, effect->high, start);
    if (access == ACCESS_STREAM)
        start = wait_for_stream_sources(timing, effect, start);
    if (access && !simple)
        return range_times_latest(&timing->accesses_started, effect->low, effect->high, start);
    return start;
}

// Call after the slot has moved on. Nothing later starts before the slot; nor, when scalars are
// free, does anything that takes time start before the barrier.
ALWAYS_INLINE void record_access(Timing *timing, Access access, const Effect *effect, Moment start,
                                 Moment done, bool simple) {
    Moment floor =
        !simple && timing->scalars_folded ? later(timing->slot, timing->barrier) : timing->slot;
    int64_t reason = delay(0, WAIT_MEMORY_ORDER);
    if (access && !simple)
        range_times_record(&timing->accesses_started, effect->low, effect->high, start + reason,
                           floor);
    for (size_t i = 0; access == ACCESS_STREAM && !simple && i < COUNT_OF(effect->sources); i++)
        range_times_record(&timing->accesses_started, effect->sources[i],
                           effect->sources[i] + (effect->high - effect->low), start + reason,
                           floor);
    if (access >= ACCESS_STORE)
        range_times_record(&timing->stores_done, effect->low, effect->high, done + reason, floor);
}

// Charges the cycles by which this start is later than every other, and than its own slot.
ALWAYS_INLINE void account_for_wait(Timing *timing, Moment slot, Moment start, bool simple) {
    if (simple) {
        timing->waited[reason_of(start)] += plain(start) - slot;
        return;
    }
    int64_t lost = plain(start) - later(timing->latest_start, slot);
    if (lost <= 0)
        return;
    timing->latest_start = plain(start);
    timing->waited[reason_of(start)] += lost;
    if (UNLIKELY(reason_of(start) == WAIT_STRIP)) {
        int64_t tloop = timing->settings.tloop * ONE_CYCLE;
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
