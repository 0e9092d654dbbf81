// Timing of the systolic coprocessor's instructions.
#pragma once

#include "emu/timing/timing.h"

// CONV: the array works for `cycles` from the start, and its last result comes as they end.
Schedule timing_line_array(Timing *timing, const TimedInstruction *instruction,
                           const Effect *effect, int64_t cycles);
// CONV2D, or CONVWAIT with no cycles. Either holds up issue until the array is free; a layer also
// waits for every earlier store, and then runs for `cycles` beside the program.
Schedule timing_layer_array(Timing *timing, const TimedInstruction *instruction, int64_t cycles);
