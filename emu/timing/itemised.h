// Timing element by element, for machines on which the groups keep no common pace: those that skip
// masked-off elements, and those whose banks have rows, ports or a word of their own.
//
// A register's group j is its elements from j * lanes on. An instruction's own groups are made of
// the elements that it works on, so when it skips some, one may draw on several of a register's.
#pragma once

#include "emu/timing/banks.h"

typedef struct {
    int64_t written, touched; // when it was last written, and last read or written
} RegisterGroup;

typedef struct {
    uint32_t first, end; // it has the active ones of these elements
    int64_t issue, result;
} PlacedGroup;

typedef struct Itemised {
    size_t lanes, groups;
    RegisterGroup *registers;
    size_t groups_written[TRACKED_VECTORS];
    PlacedGroup *placed; // scratch
} Itemised;

Itemised *itemised_create(const Settings *settings);
void itemised_hold(Itemised *itemised, Holder *holder);
uint32_t count_active(const Effect *effect);
// For an instruction with at least one element, which the other rules let start at `binding`.
GroupTimes itemised_pass_groups(Timing *timing, const TimedInstruction *instruction,
                                const Effect *effect, size_t pipeline, Moment binding);
// The cycle in which a group of a register was last written.
int64_t itemised_written_at(const Itemised *itemised, Register id, size_t group);
// How many groups its latest writer's vector length covered.
size_t itemised_groups_written(const Itemised *itemised, Register id);

static inline bool works_on(const TimedInstruction *instruction, const Effect *effect,
                            uint32_t element) {
    return !instruction->skips || !effect->mask || mask_has(effect->mask, element);
}
