// The parts of vector timing that most machines, or most instructions, never need.
#pragma once

#include "emu/config/chain_pairs.h"
#include "emu/timing/timing.h"

// What these rules remember of one register.
typedef struct {
    Moment first_result, readers_done;
    uint64_t writer_convoy, reader_convoy;
    Moment function_result; // its Timing.ready, when UNIT_ARITH last wrote it
    uint8_t writer_class;
} RareRegister;

typedef struct Rare {
    bool limits_chains; // some operands do not chain, though the machine has chaining
    ChainPairs chain_pairs;
    Moment previous_first_result;
    uint8_t function; // the class that UNIT_ARITH is set to; 0 at first
    Moment function_drained;
    RareRegister registers[REGISTER_COUNT];
} Rare;

// NULL for a machine that has none of these rules, nor those of multifunction.h.
Rare *rare_create(const Settings *settings, bool is_packed);

// The breaks that do not come from a new strip or a full unit.
ConvoyBreak rare_convoy_break(const Timing *timing, const TimedInstruction *instruction,
                              Register *shared);
// Operands that cannot chain, summed start-ups, register conflicts and chain slots, once every
// other rule has given `start`.
Moment wait_for_rare_rules(const Timing *timing, const TimedInstruction *instruction,
                           ConvoyBreak convoy_break, Moment start, Register *blamed);
void record_for_rare_rules(Timing *timing, const TimedInstruction *instruction, Moment first_result,
                           Moment done);
// A vector instruction with no element to work on, of the `length` that it has. `schedule` may be
// NULL.
void timing_empty_vector(Timing *timing, const TimedInstruction *instruction, uint32_t length,
                         Schedule *schedule);
// Fills in the schedule's wait, before the instruction changes any state.
void name_the_wait(const Timing *timing, const TimedInstruction *instruction, Moment binding,
                   Register blamed, Schedule *schedule);
