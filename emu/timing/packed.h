// The register rules of vector timing, for a set that packs its elements (isa_packs_elements).
//
// Its instructions go at different rates over groups of registers, so no first group can stand for
// the rest. Each bit has its own times instead, and a TimedInstruction lists only scalar operands.
#pragma once

#include "emu/timing/footprint.h"

enum { DESCRIPTIONS_KEPT = 64 };

typedef struct {
    uint32_t index; // plus 1
    uint8_t mode;
    Description described;
} KeptDescription;

typedef struct Packed {
    const Image *image;
    // When each bit was last written, and last read or written.
    BitTimes written[REGISTERS_PER_FILE], touched[REGISTERS_PER_FILE];

    // The rest is scratch, or is about the instruction that is being timed.
    BitTimes spare;
    KeptDescription kept[DESCRIPTIONS_KEPT];
    size_t current; // in `kept`
    Footprint footprint;
    int64_t *cycles; // a few for each group or element
    size_t room;
    Moment first_readable; // of its results
} Packed;

Packed *packed_create(const Image *image);
void packed_hold(Packed *packed, Holder *holder);
// Drops the times that can delay no later instruction.
void packed_forget_past(Timing *timing);

// These four time one instruction that has elements, in turn. The first returns its groups.
uint32_t packed_begin(Timing *timing, const TimedInstruction *instruction, const Effect *effect);
Moment packed_wait_for_first_group(const Timing *timing, const TimedInstruction *instruction,
                                   Moment start, Register *blamed);
GroupTimes packed_pass_groups(Timing *timing, const TimedInstruction *instruction,
                              const Effect *effect, size_t pipeline, Moment binding);
void packed_record_results(Timing *timing, Moment done);

typedef struct {
    const int64_t *issues, *results;
} GroupCycles;

// Of the instruction that was timed last.
GroupCycles packed_group_cycles(const Packed *packed);
// Fills in the mode and the width of the instruction's elements.
void packed_complete_schedule(const Packed *packed, Schedule *schedule);

// The registers with elements that the instruction being timed reads, and all that it writes.
typedef struct {
    const Register *reads, *writes;
    size_t read_count, write_count;
} Reached;

ALWAYS_INLINE Reached reached_by(const Timing *timing, const TimedInstruction *instruction) {
    Reached reached = {instruction->vectors, &instruction->written, instruction->vector_count, 1};
    if (!UNLIKELY(timing->packed))
        return reached;
    const Footprint *footprint = &timing->packed->footprint;
    return footprint->write_count
               ? (Reached){footprint->reads, footprint->writes, footprint->read_count,
                           footprint->write_count}
               : (Reached){footprint->reads, reached.writes, footprint->read_count, 1};
}

static inline bool is_read_anywhere(const Timing *timing, Register id) {
    return timing->packed && timing->packed->footprint.read_anywhere >> (id - REGISTER_V0) & 1;
}
