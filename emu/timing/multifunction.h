// The static multifunction pipeline of units.arith: it adds or multiplies, for vector and scalar
// instructions alike, and must drain before it is switched from one to the other.
#pragma once

#include "emu/timing/timing.h"

// `start` is what the other rules allow. Call once for each instruction on UNIT_ARITH; it also
// counts the instruction's switch, and a dependence stall if an operand is still in the pipeline.
Moment wait_for_function(Timing *timing, const TimedInstruction *instruction, const Effect *effect,
                         Moment start);
// Call after the instruction's result is in Timing.ready.
void record_function(Timing *timing, const TimedInstruction *instruction, Moment done);
