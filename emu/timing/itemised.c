#include "emu/timing/itemised.h"

// The instruction that is being timed.
typedef struct {
    Timing *timing;
    const TimedInstruction *instruction;
    const Effect *effect;
    size_t pipeline;
} Pass;

Itemised *itemised_create(const Settings *settings) {
    Itemised *itemised = allocate(1, sizeof *itemised);
    itemised->lanes = (size_t)settings->lanes;
    itemised->groups = (size_t)((settings->mvl + settings->lanes - 1) / settings->lanes);
    itemised->registers = allocate(TRACKED_VECTORS * itemised->groups, sizeof(RegisterGroup));
    itemised->placed = allocate(itemised->groups, sizeof(PlacedGroup));
    return itemised;
}

void itemised_hold(Itemised *itemised, Holder *holder) {
    hold_items(holder, itemised->registers, TRACKED_VECTORS * itemised->groups);
    hold_items(holder, itemised->placed, itemised->groups);
}

uint32_t count_active(const Effect *effect) {
    return effect->mask ? mask_count(effect->mask, effect->length) : effect->length;
}

static RegisterGroup *groups_of(const Itemised *itemised, Register id) {
    return itemised->registers + (size_t)(id - REGISTER_V0) * itemised->groups;
}

int64_t itemised_written_at(const Itemised *itemised, Register id, size_t group) {
    return groups_of(itemised, id)[group].written;
}

size_t itemised_groups_written(const Itemised *itemised, Register id) {
    return itemised->groups_written[id - REGISTER_V0];
}

static RegisterGroup *holder_of(const Pass *pass, Register id, uint32_t element) {
    const Itemised *itemised = pass->timing->itemised;
    return &groups_of(itemised, id)[element / itemised->lanes];
}

static bool writes_vector(const Pass *pass) {
    return pass->instruction->overwritten == pass->instruction->written;
}

// The first element from `from` on that the instruction works on, or its length.
static uint32_t next_element(const Pass *pass, uint32_t from) {
    while (from < pass->effect->length && !works_on(pass->instruction, pass->effect, from))
        from++;
    return from;
}

// The group that begins at element `first`, delayed until its operands exist and its result would
// overtake nothing.
static PlacedGroup gather_group(const Pass *pass, uint32_t first, int64_t issue, int64_t result) {
    const TimedInstruction *instruction = pass->instruction;
    uint32_t element = first;
    for (size_t lane = 0; lane < pass->timing->itemised->lanes && element < pass->effect->length;
         lane++, element = next_element(pass, element + 1)) {
        for (size_t i = 0; i < instruction->vector_count; i++)
            if (written_by_vector(pass->timing, instruction->vectors[i]))
                issue = later(issue, holder_of(pass, instruction->vectors[i], element)->written);
        if (writes_vector(pass)) {
            int64_t touched = holder_of(pass, instruction->written, element)->touched;
            issue = later(issue, touched - cycle_of(instruction->latency));
            result = later(result, touched);
        }
    }
    return (PlacedGroup){first, element, issue, result};
}

static uint64_t address_of(const Effect *effect, uint32_t element) {
    return effect->addresses
               ? effect->addresses[element]
               : effect->low + (effect->high - effect->low + 1) / effect->length * element;
}

// Delays the group until its elements have their banks, and returns its latency.
static int64_t take_banks(const Pass *pass, PlacedGroup *group) {
    Timing *timing = pass->timing;
    if (!timing->banks || !pass->instruction->access || pass->instruction->unit >= UNIT_NET)
        return cycle_of(pass->instruction->latency);
    bool all_hit = true;
    for (uint32_t i = group->first; i < group->end; i = next_element(pass, i + 1)) {
        BankAccess access = banks_access(timing, pass->instruction, pass->pipeline,
                                         address_of(pass->effect, i), group->issue);
        timing->bank_slip += access.cycle - group->issue;
        group->issue = access.cycle;
        all_hit &= access.hits;
    }
    return latency_after_banks(timing, pass->instruction, all_hit);
}

static void record_group(const Pass *pass, const PlacedGroup *group) {
    const TimedInstruction *instruction = pass->instruction;
    for (uint32_t element = group->first; element < group->end;
         element = next_element(pass, element + 1)) {
        for (size_t i = 0; i < instruction->vector_count; i++) {
            RegisterGroup *source = holder_of(pass, instruction->vectors[i], element);
            source->touched = later(source->touched, group->issue);
        }
        if (writes_vector(pass))
            *holder_of(pass, instruction->written, element) =
                (RegisterGroup){group->result, group->result};
    }
}

GroupTimes itemised_pass_groups(Timing *timing, const TimedInstruction *instruction,
                                const Effect *effect, size_t pipeline, Moment binding) {
    Itemised *itemised = timing->itemised;
    const Pass pass = {timing, instruction, effect, pipeline};
    // A scalar that sets the mask replaces all of it at once.
    if (instruction->written == REGISTER_VM && !written_by_vector(timing, REGISTER_VM))
        for (size_t i = 0; i < itemised->groups; i++)
            groups_of(itemised, REGISTER_VM)[i].written = 0;

    PlacedGroup *placed = itemised->placed;
    size_t count = 0;
    PlacedGroup group = {.end = next_element(&pass, 0),
                         .issue = cycle_of(binding) - 1,
                         .result = cycle_of(timing->touched[instruction->overwritten]) - 1};
    while (group.end < effect->length) {
        group = gather_group(&pass, group.end, group.issue + 1, group.result + 1);
        if (!count && group.issue > cycle_of(binding))
            binding = moment(group.issue, WAIT_ELEMENT);
        int64_t latency = take_banks(&pass, &group);
        group.result = later(group.result, group.issue + latency);
        placed[count++] = group;
    }
    for (size_t i = 0; i < count; i++)
        record_group(&pass, &placed[i]);
    if (writes_vector(&pass))
        itemised->groups_written[instruction->written - REGISTER_V0] =
            (effect->length + itemised->lanes - 1) / itemised->lanes;
    return (GroupTimes){later(binding, moment(placed->issue, WAIT_BANK)),
                        moment(group.issue, WAIT_ISSUE), moment(placed->result, WAIT_ISSUE),
                        moment(group.result, WAIT_ISSUE)};
}
