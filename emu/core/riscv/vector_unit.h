// What the vector instructions keep beside the registers.
#pragma once

#include "emu/core/riscv/vector.h"

// Loops may run this far past their last element, so there is as much room after v31.
enum { VECTOR_BLOCK_BYTES = 32 };

// Each is room for a word for each element of the longest vector. Nothing in it outlasts the next
// instruction.
typedef enum { SCRATCH_WORK, SCRATCH_ADDRESSES, SCRATCH_READ, SCRATCH_COUNT } RvScratch;

struct RvVectorUnit {
    uint64_t *scratch[SCRATCH_COUNT]; // NULL until it is needed
    struct RvAgnostic *agnostic;      // the same
};

static inline size_t riscv_file_bytes(const Core *core) {
    return (size_t)REGISTERS_PER_FILE * core->riscv.vlenb + VECTOR_BLOCK_BYTES;
}

uint64_t *riscv_scratch(const Core *core, RvScratch which);
void riscv_hold_agnostic(Core *core, Holder *holder);

static inline uint32_t at_most(uint64_t value, uint32_t most) {
    return value < most ? (uint32_t)value : most;
}

// The bits of a mask's word, whose first element is `first`, that are active.
static inline uint64_t riscv_active_bits(const RvOperands *operands, uint32_t first) {
    uint64_t bits = mask_first(operands->length - first);
    if (operands->start > first)
        bits &= ~mask_first(operands->start - first);
    return operands->mask ? bits & operands->mask[first / MASK_WORD_BITS] : bits;
}
