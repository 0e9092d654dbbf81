#include "emu/timing/multifunction.h"

#include "emu/timing/constraints.h"
#include "emu/timing/packed.h"
#include "emu/timing/rare_rules.h"

static bool is_unfinished(const Timing *timing, Register id) {
    return timing->ready[id] == timing->rare->registers[id].function_result &&
           timing->ready[id] > timing->slot;
}

// A scalar instruction has no footprint.
static Reached registers_of(const Timing *timing, const TimedInstruction *instruction) {
    return instruction->kind == SCHEDULED_VECTOR
               ? reached_by(timing, instruction)
               : (Reached){.writes = &instruction->written, .write_count = 1};
}

// Whether an operand is still inside this same pipeline when the instruction's slot comes.
static bool needs_unfinished_result(Timing *timing, const TimedInstruction *instruction,
                                    const Effect *effect) {
    if (instruction->access == ACCESS_STREAM)
        return wait_for_stream_sources(timing, effect, timing->slot) > timing->slot;
    for (size_t i = 0; i < COUNT_OF(instruction->sources); i++)
        if (is_unfinished(timing, instruction->sources[i] % REGISTER_COUNT))
            return true;
    Reached reached = registers_of(timing, instruction);
    for (size_t i = 0; i < reached.read_count; i++)
        if (is_unfinished(timing, reached.reads[i]))
            return true;
    return false;
}

Moment wait_for_function(Timing *timing, const TimedInstruction *instruction, const Effect *effect,
                         Moment start) {
    timing->dependence_stalls += needs_unfinished_result(timing, instruction, effect);
    start = later(start, timing->free_at[0][UNIT_ARITH]);
    if (!timing->rare->function || timing->rare->function == instruction->unit_class)
        return start;
    timing->function_switches++;
    return later(start, timing->rare->function_drained +
                            delay(timing->settings->switch_time, WAIT_SWITCH));
}

void record_function(Timing *timing, const TimedInstruction *instruction, Moment done) {
    timing->rare->function = instruction->unit_class;
    timing->rare->function_drained = later(timing->rare->function_drained, plain(done));
    Reached reached = registers_of(timing, instruction);
    for (size_t i = 0; i < reached.write_count; i++)
        timing->rare->registers[reached.writes[i]].function_result =
            timing->ready[reached.writes[i]];
}
