// Random values, instructions, programs and machines. The same seed gives the same one everywhere.
#pragma once

#include "emu/config/settings.h"
#include "isa/dlxv/table.h"
#include "isa/instruction.h"
#include "isa/support/random.h"

// Random programs keep their data in the first DATA_END bytes, for any MVL up to MOST_MVL.
enum { MOST_MVL = 24, DATA_END = 0x2000 };

#define PICK(random, array) ((array)[random_between(random, 0, (int64_t)COUNT_OF(array) - 1)])

static inline bool one_in(Random *random, int64_t odds) {
    return random_between(random, 1, odds) == 1;
}

// As a register holds it. Often an edge: a zero, denormal, infinity, NaN or extreme integer.
uint64_t random_element(Random *random, ElementType type);
// A valid instruction whose register numbers are below `registers`. A target is 0 or 1.
Instruction random_instruction(Random *random, Opcode opcode, int registers);
// Every setting that affects timing is random.
Settings random_machine(Random *random, int64_t mvl);
// A source with data, loops, calls and sometimes delay slots. It always stops, now and then with a
// fault.
void random_program(Random *random, int64_t mvl, Buffer *source);
// A few lines of textbook vector code with no data section.
void random_fragment(Random *random, Buffer *source);
