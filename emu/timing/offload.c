#include "emu/timing/offload.h"

#include "emu/timing/transfer.h"

static void keep_busy(Timing *timing, size_t unit, int64_t until) {
    timing->free_at[0][unit] = later(timing->free_at[0][unit], moment(until, WAIT_COPROCESSOR));
}

Schedule timing_line_array(Timing *timing, const TimedInstruction *instruction,
                           const Effect *effect, int64_t cycles) {
    int64_t groups = (effect->length + timing->settings->lanes - 1) / timing->settings->lanes;
    TimedInstruction timed = *instruction;
    timed.latency += (int32_t)delay(cycles - groups, WAIT_ISSUE);
    Schedule schedule = timing_any_vector(timing, &timed, effect);
    keep_busy(timing, UNIT_LINE, schedule.start + cycles);
    timing->busy_cycles[UNIT_LINE] += cycles - groups;
    return schedule;
}

Schedule timing_layer_array(Timing *timing, const TimedInstruction *instruction, int64_t cycles) {
    // A layer is taken as a load of all memory.
    TimedInstruction timed = *instruction;
    timed.access = cycles ? ACCESS_LOAD : ACCESS_NONE;
    Effect everything = {.length = 1, .high = LIMIT_MEMORY_BYTES - 1};
    Schedule schedule = timing_any_vector(timing, &timed, &everything);
    timing_resume_at(timing, schedule.start + timing->settings->issue_cycles);
    keep_busy(timing, UNIT_ARRAY, schedule.start + cycles);
    if (cycles) {
        timing->layers_done = schedule.start + cycles;
        // Only the instruction is done at once; the timeline shows the layer.
        schedule.last_result = later(schedule.last_result, timing->layers_done - 1);
    }
    return schedule;
}
