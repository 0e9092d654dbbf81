#include "emu/timing/transfer.h"

#include "emu/timing/vector.h"

Schedule timing_any_vector(Timing *timing, const TimedInstruction *instruction,
                           const Effect *effect) {
    Schedule schedule;
    timing_vector(timing, instruction, instruction->access, effect, &schedule);
    return schedule;
}

void timing_await_network(Timing *timing, Moment until) {
    Moment *free_at = &timing->free_at[0][UNIT_NET];
    *free_at = later(*free_at, until);
}

int64_t timing_next_transfer(const Timing *timing) {
    return cycle_of(later(timing->slot, timing->free_at[0][UNIT_NET]));
}

void timing_resume_at(Timing *timing, int64_t cycle) {
    timing->slot = later(timing->slot, moment(cycle, WAIT_ISSUE));
}

Schedule timing_transfer(Timing *timing, const TimedInstruction *instruction, TransferStep step,
                         const Effect *effect) {
    TimedInstruction timed = *instruction;
    if (step.has_received && register_is_v(timed.written))
        timed.sources[0] = FOR_VECTORS + timed.written;
    if (!step.writes) {
        timed.written = REGISTER_SINK;
        timed.overwritten = REGISTER_R0;
    }
    if (step.adds)
        timed.latency += (int32_t)delay(timing->settings->latency_add, WAIT_ISSUE);
    timed.access = effect->low <= effect->high ? ACCESS_STORE : ACCESS_NONE;
    timing_await_network(timing, moment(step.not_before, WAIT_NETWORK));
    return timing_any_vector(timing, &timed, effect);
}
