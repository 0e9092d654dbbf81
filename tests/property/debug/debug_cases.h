// Random runs for the debugger, each with a record of a straight run that made no copy.
#pragma once

#include "emu/debug/debugger.h"
#include "tests/property/generate/runs.h"

// The state at one position.
typedef struct {
    uint64_t fingerprint; // of every node's registers, memory, output and clock
    Thread thread;        // that runs next
    uint32_t instruction;
    bool begins;    // one of the source's instructions
    Number watched; // Case.watched
} Sight;

typedef struct {
    Random random;
    Settings settings;
    Image image;
    Location watched; // one element that node 0 is likely to write
    ARRAY(Sight) sights;
    Debugger debugger; // with so few and such close checkpoints that they are always being thinned
} Case;

// By turns a random program, a fragment, and an example with a network or the coprocessor.
Case *case_create(int seed);
// Records the straight run again, with the debugger's changes.
void case_record(Case *test);
Machine *case_machine(const Case *test, RunOptions options);
uint64_t fingerprint(Machine *machine);
void case_free(Case *test);
