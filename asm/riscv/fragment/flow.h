// The paths through a function: its blocks, its loops, and the registers that it reads unset.
#pragma once

#include "isa/riscv/table.h"

enum { NO_BLOCK = -1, MOST_BLOCKS = 4096 };

typedef struct {
    uint32_t first, end; // instructions
    int32_t next[2];     // the target and the block below, or NO_BLOCK
    uint32_t depth;      // of the loops around it
    bool leaves_loop;    // its branch decides whether a loop goes on
} FlowBlock;

typedef struct {
    const Image *image;
    Arena *arena;            // for the blocks, and for the work on them
    Description *described;  // the caller frees it
    ARRAY(FlowBlock) blocks; // those that the entry reaches, in reverse postorder
    bool returns;            // to whoever called the entry
    // The operand that reads a register before anything can have written it, or an empty span.
    RegisterSpan unset[REGISTER_VM];
} Flow;

Flow riscv_find_flow(const Image *image, Arena *arena);
// Fills in the rest. It takes time and memory by the square of the blocks' count at worst.
void riscv_find_loops(Flow *flow);
