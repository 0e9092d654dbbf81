// What RISC-V keeps in a Core.
#pragma once

#include "isa/registers.h"

enum { REMEMBERED_TARGETS = 64 };

typedef struct {
    uint64_t scalars[REGISTER_COUNT]; // by Register; that of REGISTER_VLR is vl
    // A scalar access within this needs no more checks, unless it is a store into `guarded`, which
    // covers the code and `tohost`.
    struct {
        uint64_t first, size;
    } usable, guarded;

    uint8_t *vectors; // the 32 registers' bytes, one after another
    uint32_t vlenb, vlmax;
    uint64_t vtype;
    uint32_t vstart;
    uint8_t frm, fflags, vxrm;
    bool vxsat;
    uint32_t agnostic; // a bit for each register that may hold agnostic elements
    struct RvVectorUnit *unit;
    const struct RealLoops *reals;
    uint8_t *replaced; // what a group held before one of those loops ran
    struct RvSystem *system;

    uint64_t reservation;    // the address of the latest lr, or 0
    uint64_t reserved_value; // what it read; an sc fails if that has changed
    // Of indirect jumps, by address.
    struct {
        uint64_t address;
        uint32_t index;
    } targets[REMEMBERED_TARGETS];
} RiscvRegisters;
