// The parts of vector timing that simple machines, or most instructions, never need.
#pragma once

#include "emu/timing/timing.h"

// The breaks that do not come from a new strip or a full unit.
ConvoyBreak rare_convoy_break(const Timing *timing, const TimedInstruction *instruction,
                              Register *shared);
// Summed start-ups, register conflicts and chain slots, once every other rule has given `start`.
Moment wait_for_rare_rules(const Timing *timing, const TimedInstruction *instruction,
                           ConvoyBreak convoy_break, Moment start, Register *blamed);
void record_for_rare_rules(Timing *timing, const TimedInstruction *instruction, Moment start,
                           Moment done);
// A vector instruction with VL = 0. `schedule` may be NULL.
void timing_empty_vector(Timing *timing, const TimedInstruction *instruction, Schedule *schedule);
// Fills in the schedule's wait, before the instruction changes any state.
void name_the_wait(const Timing *timing, const TimedInstruction *instruction, Moment binding,
                   Register blamed, Schedule *schedule);
