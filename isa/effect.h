// What one executed instruction touched: all that timing may know about values.
#pragma once

#include "isa/mask.h"

// Before a loop over elements whose body is so short that counting would be much of its cost.
#define UNROLLED _Pragma("GCC unroll 4")

typedef struct {
    uint32_t length;    // VL, for a vector instruction
    uint8_t mode;       // the choice of element width that it ran with, as in an Instruction
    uint64_t low, high; // first and last byte of a load or store; low > high when there is none
    // Each element's address, or NULL when the elements lie side by side from `low`.
    const uint64_t *addresses;
    // For a vector access: the mask (mask.h) of the elements that are active, or NULL when all are.
    const uint64_t *active;
    // The same for any masked instruction. The machine sets it, and only when timing or a listener
    // wants it.
    const uint64_t *mask;
    uint64_t sources[2]; // where a stream reads; each range is as long as the one it writes
} Effect;
