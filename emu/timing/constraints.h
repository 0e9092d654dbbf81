// The rules that scalar and vector instructions share.
#pragma once

#include "emu/timing/timing.h"

ALWAYS_INLINE int64_t later_cycle(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// Of constraints that tie, the one applied first names the wait.
ALWAYS_INLINE void wait_until(Schedule *schedule, int64_t cycle, Wait wait, Register id) {
    if (cycle > schedule->start) {
        schedule->start = cycle;
        schedule->wait = (uint8_t)wait;
        schedule->wait_register = id;
    }
}

ALWAYS_INLINE void wait_for_scalars(const Timing *timing, const TimedInstruction *instruction,
                                    Schedule *schedule) {
    Register first = instruction->scalars[0];
    Register second = instruction->scalars[1];
    Register third = instruction->scalars[2];
    wait_until(schedule, timing->registers[first].done, WAIT_SCALAR, first);
    wait_until(schedule, timing->registers[second].done, WAIT_SCALAR, second);
    wait_until(schedule, timing->registers[third].done, WAIT_SCALAR, third);
}

ALWAYS_INLINE void wait_for_memory_order(const Timing *timing, const TimedInstruction *instruction,
                                         const Effect *effect, Schedule *schedule) {
    const RangeTimes *older = instruction->loads ? &timing->stores_done : &timing->accesses_started;
    wait_until(schedule, range_times_latest(older, effect->low, effect->high, schedule->start),
               WAIT_MEMORY_ORDER, REGISTER_SINK);
}

// Call after the slot has moved on. Nothing later starts before the slot; nor, when scalars are
// free, does anything that takes time start before the barrier.
ALWAYS_INLINE void record_access(Timing *timing, const TimedInstruction *instruction,
                                 const Effect *effect, const Schedule *schedule) {
    int64_t floor =
        timing->scalars_folded ? later_cycle(timing->slot, timing->barrier) : timing->slot;
    if (schedule->start > floor)
        range_times_record(&timing->accesses_started, effect->low, effect->high, schedule->start,
                           floor);
    if (instruction->stores)
        range_times_record(&timing->stores_done, effect->low, effect->high, schedule->done, floor);
}

// Charges the cycles by which this start is later than every other, and than its own slot.
ALWAYS_INLINE void account_for_wait(Timing *timing, const Schedule *schedule) {
    int64_t lost = schedule->start - later_cycle(timing->latest_start, schedule->slot);
    if (lost > 0) {
        int64_t overhead = 0;
        if (schedule->wait == WAIT_STRIP)
            overhead = lost < timing->settings.tloop ? lost : timing->settings.tloop;
        timing->waited[WAIT_TLOOP] += overhead;
        timing->waited[schedule->wait] += lost - overhead;
    }
    timing->latest_start = later_cycle(timing->latest_start, schedule->start);
}
