// What each of a fragment's sources is for, as its uses show.
#pragma once

#include "asm/riscv/fragment/uses.h"

typedef struct {
    uint8_t role; // InputRole
    bool is_used, is_pointer, is_real;
    uint8_t size;    // of the elements that it points to; else its own, or 0 if nothing says
    uint8_t unit;    // for a stride, offset or index: what it counts for one element
    int8_t start;    // for an end: the pointer whose array it ends
    int8_t elements; // for a pointer: the source that stands for them, or NO_SOURCE
} Purpose;

void riscv_find_purposes(const Uses *uses, Purpose purposes[MOST_SOURCES]);
