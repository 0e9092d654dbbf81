// Scalar timing. One that reads a vector or the mask waits for all of it, but one that replaces the
// mask does not wait for its older users. One that is not `timed` takes no slot and no time, though
// its value is never ready before its sources.
#pragma once

#include "emu/timing/constraints.h"
#include "emu/timing/multifunction.h"

static inline void hold_slot_for_branch(Timing *timing, Moment resolved) {
    account_for_wait(timing, timing->slot, resolved + delay(0, WAIT_BRANCH));
    timing->slot = resolved;
}

// Call after each instruction has been timed. `goes_back` is for a taken branch to itself or an
// earlier instruction, but no call or return. A delayed branch does not hold up the instruction
// after it, but the one after that, and only then ends the strip.
ALWAYS_INLINE void timing_follow_flow(Timing *timing, const TimedInstruction *instruction,
                                      bool goes_back) {
    if (UNLIKELY(instruction->is_delayed)) {
        timing->delay_slot.is_open = true;
        timing->delay_slot.goes_back = goes_back;
        timing->delay_slot.resolves =
            instruction->kind == SCHEDULED_SCALAR ? plain(timing->ready[instruction->written]) : 0;
        return;
    }
    if (UNLIKELY(timing->delay_slot.is_open)) {
        timing->delay_slot.is_open = false;
        goes_back = timing->delay_slot.goes_back;
        if (timing->delay_slot.resolves > timing->slot)
            hold_slot_for_branch(timing, timing->delay_slot.resolves);
    }
    if (goes_back)
        timing_branched_back(timing);
}

// `schedule` is NULL unless it is wanted.
ALWAYS_INLINE void timing_scalar(Timing *timing, const TimedInstruction *instruction, Access access,
                                 const Effect *effect, bool timed, Schedule *schedule) {
    Moment slot = timed ? timing->slot : moment(0, WAIT_ISSUE);
    Moment start =
        later(timing->ready[instruction->sources[0]], timing->ready[instruction->sources[1]]);
    if (!access)
        start = seldom_later(start, timing->ready[instruction->sources[2]]);
    else
        start = wait_for_memory_order(timing, access, effect, later(start, slot));
    if (UNLIKELY(instruction->unit == UNIT_ARITH))
        start = wait_for_function(timing, instruction, effect, start);
    if (timed)
        start = seldom_later(start, timing->next_scalar);
    if (schedule) {
        Moment binding = later(start, slot);
        int64_t done = cycle_of(plain(binding) + instruction->latency);
        *schedule = (Schedule){.kind = instruction->kind,
                               .wait = (uint8_t)reason_of(binding),
                               .wait_register = source_waited_for(timing, instruction, binding),
                               .unit = instruction->unit,
                               .slot = cycle_of(timing->slot),
                               .start = cycle_of(binding),
                               .last_issue = cycle_of(binding),
                               .first_result = done,
                               .last_result = done,
                               .done = done};
    }
    if (!timed) {
        start = plain(start);
    } else if (UNLIKELY(start > slot)) {
        account_for_wait(timing, slot, start);
        start = plain(start);
    } else {
        start = slot;
    }

    Moment done = start + instruction->latency;
    timing->ready[instruction->written] = timing->ready[instruction->also_ready] = done;
    if (UNLIKELY(instruction->unit == UNIT_ARITH)) {
        timing->free_at[0][UNIT_ARITH] = start + delay(1, WAIT_UNIT);
        timing->busy_cycles[UNIT_ARITH]++;
        record_function(timing, instruction, done);
    }
    if (timed) {
        timing->scalars_done = later(timing->scalars_done, done);
        if (UNLIKELY(!timing->settings->scalar_pipelined))
            timing->next_scalar = plain(done) + delay(0, WAIT_UNPIPELINED);
        timing->slot = start + timing->scalar_gap;
        if (UNLIKELY(instruction->holds_slot))
            hold_slot_for_branch(timing, plain(done));
    }
    record_access(timing, access, effect, start, plain(done));
}
