// What a run executed, in order, with every element's address: the naive timing model's input.
#pragma once

#include "tests/property/generate/runs.h"

enum { MOST_ITEMS = 256 };

typedef struct {
    Instruction instruction;
    uint32_t index, length;
    uint8_t mode;
    bool after_backward_branch;
    uint64_t low, high;             // the bytes that memory order sees; low > high for none
    uint64_t addresses[MOST_ITEMS]; // in a segment access, of each field
    bool active[MOST_ITEMS];
    Schedule engine; // to compare with; the model never reads it
} Executed;

typedef ARRAY(Executed) History;

Finished run_with_history(const Image *image, const Settings *settings, History *history);
