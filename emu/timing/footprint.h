// Which bits of which registers each group of an instruction uses, where elements are packed.
//
// An instruction works on items: its elements or, in a segment access, each element's fields in
// turn. A group has as many as fill the datapath at the width of the widest operand.
#pragma once

#include "emu/timing/bit_times.h"
#include "emu/timing/timing.h"

// Neighbouring items of one group. A group has several slices only if it skips some items.
typedef struct {
    uint32_t from, to, group;
} Slice;

// One operand's pieces in one register.
typedef struct {
    Register id;
    bool is_written;
    bool is_anywhere; // its one piece is needed by the first group and held until the last
    size_t first, count;
} Track;

typedef struct {
    uint32_t groups, items_per_group, fields;
    ARRAY(Slice) slices;
    ARRAY(Piece) pieces;
    ARRAY(Track) tracks;
    // The registers that the tracks lie in, each once, and the length if it is written.
    Register reads[REGISTERS_PER_FILE], writes[REGISTERS_PER_FILE];
    size_t read_count, write_count;
    uint32_t read_anywhere; // a bit for each V register
} Footprint;

// Replaces what `footprint` held. The instruction must have an element to work on.
void footprint_find(Footprint *footprint, const Description *described,
                    const TimedInstruction *instruction, const Effect *effect,
                    const Settings *settings);
void footprint_hold(Footprint *footprint, Holder *holder);

static inline Pieces pieces_of(const Footprint *footprint, const Track *track) {
    return (Pieces){footprint->pieces.items + track->first, track->count};
}
