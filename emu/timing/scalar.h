// Scalar timing. It is inline so that it compiles into the machine's loop.
#pragma once

#include "emu/timing/constraints.h"

ALWAYS_INLINE void write_scalar(Timing *timing, Register id, int64_t done) {
    RegisterTimes *times = &timing->registers[id];
    times->done = times->first_result = done;
    times->writer_convoy = 0;
}

ALWAYS_INLINE void hold_slot_for_branch(Timing *timing, int64_t delay) {
    int64_t resolved = timing->slot + delay;
    int64_t lost = resolved - later_cycle(timing->latest_start, timing->slot);
    timing->waited[WAIT_BRANCH] += later_cycle(lost, 0);
    timing->latest_start = later_cycle(timing->latest_start, resolved);
    timing->slot = resolved;
}

// `access` is NULL unless the instruction loads or stores.
ALWAYS_INLINE Schedule timing_scalar(Timing *timing, const TimedInstruction *instruction,
                                     const Effect *access) {
    bool timed = instruction->kind == SCHEDULED_SCALAR;
    Schedule schedule = {.kind = instruction->kind,
                         .wait_register = REGISTER_SINK,
                         .slot = timing->slot,
                         .start = timed ? timing->slot : 0};
    wait_for_scalars(timing, instruction, &schedule);
    if (access)
        wait_for_memory_order(timing, instruction, access, &schedule);
    schedule.last_issue = schedule.start;
    schedule.done = schedule.start + instruction->latency;
    schedule.first_result = schedule.last_result = schedule.done;

    write_scalar(timing, instruction->written, schedule.done);
    if (UNLIKELY(instruction->also_sets_length))
        write_scalar(timing, REGISTER_VLR, schedule.done);
    if (timed) {
        account_for_wait(timing, &schedule);
        timing->latest_done = later_cycle(timing->latest_done, schedule.done);
        timing->slot = schedule.start + timing->scalar_gap;
        if (UNLIKELY(instruction->branch_delay))
            hold_slot_for_branch(timing, instruction->branch_delay);
    }
    if (access)
        record_access(timing, instruction, access, &schedule);
    return schedule;
}
