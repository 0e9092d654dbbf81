// What DLXV keeps in a Core.
#pragma once

#include "isa/registers.h"

// One that was stored for printf at an address that is a multiple of only 4.
typedef struct {
    uint64_t address, bits;
} PackedDouble;

typedef struct {
    uint64_t scalars[REGISTER_COUNT]; // by Register; the V and VM entries are unused
    uint32_t first_inactive;          // the lowest clear mask bit, or MVL
    bool narrows_logic;               // see width.c
    // Each register's elements: a scalar's one, or a vector's MVL. The mask's are bits.
    uint64_t *vectors[REGISTER_COUNT];
    uint32_t packed_count[REGISTER_COUNT]; // see elements.h
    uint64_t *results, *addresses, *spare; // scratch vectors
    // The V registers that have room of their own. The program names no others, so those share one
    // vector of zeros.
    uint32_t vector_count;
    PackedDouble packed[32]; // the latest, by address
    // For a set that borrows these rows, and gives some another meaning.
    const struct Borrower *borrower;
    uint64_t excess_length; // what it let VLR be set to beyond its limits
} DlxvRegisters;
