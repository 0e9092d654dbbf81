// A cycle for each bit of a register, which only ever rises. Neighbours with the same cycle are
// kept as one stretch, and cycles that can hold nothing up any more become 0.
#pragma once

#include "isa/support/array.h"

#include <stdint.h>

// It begins where the one before ends. The bits after the last have the cycle 0.
typedef struct {
    int64_t end, cycle;
} TimedBits;

typedef ARRAY(TimedBits) BitTimes;

// The bits from `from` until just before `to`, which one group of an instruction uses.
typedef struct {
    uint32_t from, to, group;
} Piece;

// Neither `from` nor `to` falls from one piece to the next, though neighbours may overlap.
typedef struct {
    const Piece *items;
    size_t count;
} Pieces;

// Raises cycles[group] to the latest time of each piece's bits.
void bit_times_ask(const BitTimes *times, Pieces pieces, int64_t *cycles);
// Raises each piece's bits to cycles[group], which must not fall with the group, and forgets the
// times up to `past`. `spare` is scratch.
void bit_times_raise(BitTimes *times, Pieces pieces, const int64_t *cycles, int64_t past,
                     BitTimes *spare);
