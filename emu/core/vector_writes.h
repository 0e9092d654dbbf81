// The latest instruction to write each group of packed V registers, which says how to show them.
#pragma once

#include "isa/registers.h"

enum { MOST_IN_GROUP = 8 };

typedef struct {
    uint64_t order; // among all such writes, from 1; 0 if there has been none
    uint32_t instruction, length;
    uint8_t mode;
} VectorWrite;

typedef struct {
    VectorWrite groups[REGISTERS_PER_FILE]; // by their first registers
    uint64_t count;
} VectorWrites;

static inline void note_vector_write(VectorWrites *writes, Register id, uint32_t instruction,
                                     uint32_t length, uint8_t mode) {
    if (register_is_v(id) && length)
        writes->groups[id - REGISTER_V0] =
            (VectorWrite){++writes->count, instruction, length, mode};
}
