// Timing of network instructions. Each send or receive inside one passes its words through the
// network unit as a vector instruction would, and the unit takes them strictly in order. A send has
// no latency of its own, and its message leaves when it is done. A receive starts once all has
// arrived.
#pragma once

#include "emu/timing/timing.h"

typedef struct {
    int64_t not_before; // when its message arrived
    bool writes;        // it delivers the instruction's result
    bool adds;
    bool has_received; // an earlier step did, and this one works on that value
} TransferStep;

// timing_vector, on any machine and not inlined.
Schedule timing_any_vector(Timing *timing, const TimedInstruction *instruction,
                           const Effect *effect);
// An effect with a range is also a store.
Schedule timing_transfer(Timing *timing, const TimedInstruction *instruction, TransferStep step,
                         const Effect *effect);
// Keeps the network unit waiting until then.
void timing_await_network(Timing *timing, Moment until);
// No later transfer can start before this cycle.
int64_t timing_next_transfer(const Timing *timing);
// Issues nothing before this cycle.
void timing_resume_at(Timing *timing, int64_t cycle);
