#include "emu/timing/rare_rules.h"

#include "emu/timing/constraints.h"
#include "emu/timing/packed.h"

Rare *rare_create(const Settings *settings, bool is_packed) {
    ChainPairs pairs = chain_pairs_of(settings->chain_pairs);
    bool limits_chains = settings->masked_elements == MASKED_SKIPPED || is_packed;
    for (size_t producer = 0; producer < COUNT_OF(pairs.consumers); producer++)
        limits_chains |= pairs.consumers[producer] != UINT16_MAX;
    if (!limits_chains && settings->chaining == CHAINING_FLEXIBLE &&
        !settings->register_conflicts && settings->overlap != OVERLAP_NONE &&
        settings->order != ORDER_SUMMED && !settings->units_arith)
        return NULL;
    Rare *rare = allocate(1, sizeof *rare);
    rare->limits_chains = limits_chains;
    rare->chain_pairs = pairs;
    return rare;
}

static bool comes_from_convoy(const Timing *timing, Register id) {
    return timing->rare->registers[id].writer_convoy == timing->convoy &&
           written_by_vector(timing, id);
}

static ConvoyBreak conflict_with_convoy(const Timing *timing, const TimedInstruction *instruction,
                                        Register *shared) {
    Reached reached = reached_by(timing, instruction);
    for (size_t i = 0; i < reached.write_count; i++) {
        Register id = reached.writes[i];
        if (register_is_v(id) && (comes_from_convoy(timing, id) ||
                                  timing->rare->registers[id].reader_convoy == timing->convoy)) {
            *shared = id;
            return CONVOY_RESULT_REGISTER;
        }
    }
    for (size_t i = 0; i < reached.read_count; i++)
        if (timing->rare->registers[reached.reads[i]].reader_convoy == timing->convoy) {
            *shared = reached.reads[i];
            return CONVOY_SOURCE_REGISTER;
        }
    return CONVOY_CONTINUES;
}

static bool needs_whole_mask(const TimedInstruction *instruction, Register id) {
    return id == instruction->mask && instruction->skips;
}

// Whether the machine, or its need of the whole operand, keeps the instruction from chaining to
// `id`.
static bool is_barred(const Timing *timing, const TimedInstruction *instruction, Register id) {
    return timing->settings->chaining == CHAINING_NONE || needs_whole_mask(instruction, id) ||
           is_read_anywhere(timing, id) ||
           !pair_chains(&timing->rare->chain_pairs, timing->rare->registers[id].writer_class,
                        instruction->unit_class);
}

ConvoyBreak rare_convoy_break(const Timing *timing, const TimedInstruction *instruction,
                              Register *shared) {
    const Settings *settings = timing->settings;
    for (size_t i = 0; settings->chaining == CHAINING_NONE && i < COUNT_OF(instruction->sources);
         i++)
        if (comes_from_convoy(timing, instruction->sources[i] % REGISTER_COUNT)) {
            *shared = instruction->sources[i] % REGISTER_COUNT;
            return CONVOY_DEPENDENCE;
        }
    if (settings->chaining == CHAINING_NONE && comes_from_convoy(timing, instruction->length)) {
        *shared = instruction->length;
        return CONVOY_DEPENDENCE;
    }
    Reached reached = reached_by(timing, instruction);
    for (size_t i = 0; timing->rare->limits_chains && i < reached.read_count; i++) {
        Register id = reached.reads[i];
        if (comes_from_convoy(timing, id) && is_barred(timing, instruction, id)) {
            *shared = id;
            return CONVOY_DEPENDENCE;
        }
    }
    ConvoyBreak reason = settings->register_conflicts
                             ? conflict_with_convoy(timing, instruction, shared)
                             : CONVOY_CONTINUES;
    return !reason && settings->overlap == OVERLAP_NONE ? CONVOY_NO_OVERLAP : reason;
}

static void wait_for(Moment *start, Moment time, Wait wait, Register id, Register *blamed) {
    if (plain(time) > plain(*start)) {
        *start = plain(time) + delay(0, wait);
        *blamed = id;
    }
}

static void wait_for_whole_operands(const Timing *timing, const TimedInstruction *instruction,
                                    Moment *start, Register *blamed) {
    Reached reached = reached_by(timing, instruction);
    for (size_t i = 0; i < reached.read_count; i++) {
        Register id = reached.reads[i];
        if (is_barred(timing, instruction, id))
            wait_for(start, timing->ready[id],
                     needs_whole_mask(instruction, id) ? WAIT_MASK : WAIT_DEPENDENCE, id, blamed);
    }
}

// Only V registers record their readers, so VM never conflicts.
static void wait_for_shared_registers(const Timing *timing, const TimedInstruction *instruction,
                                      Moment *start, Register *blamed) {
    Reached reached = reached_by(timing, instruction);
    for (size_t i = 0; i < reached.write_count; i++) {
        Register id = reached.writes[i];
        if (register_is_v(id))
            wait_for(start, later(timing->ready[id], timing->rare->registers[id].readers_done),
                     WAIT_REGISTER, id, blamed);
    }
    for (size_t i = 0; i < reached.read_count; i++) {
        Register id = reached.reads[i];
        wait_for(start, timing->rare->registers[id].readers_done, WAIT_REGISTER, id, blamed);
    }
}

// Waiting out one missed slot can miss another operand's, so this repeats until all agree.
static void wait_for_chain_slots(const Timing *timing, const TimedInstruction *instruction,
                                 Moment *start, Register *blamed) {
    Reached reached = reached_by(timing, instruction);
    for (Moment before = -1; *start != before;) {
        before = *start;
        for (size_t i = 0; i < reached.read_count; i++) {
            Register id = reached.reads[i];
            // The slot of a later register in a group may be still to come.
            wait_for(start, timing->ready[FOR_VECTORS + id], WAIT_CHAIN, id, blamed);
            if (cycle_of(*start) != cycle_of(timing->ready[FOR_VECTORS + id]))
                wait_for(start, timing->ready[id], WAIT_MISSED_SLOT, id, blamed);
        }
    }
}

Moment wait_for_rare_rules(const Timing *timing, const TimedInstruction *instruction,
                           ConvoyBreak convoy_break, Moment start, Register *blamed) {
    const Settings *settings = timing->settings;
    if (timing->packed)
        start = packed_wait_for_first_group(timing, instruction, start, blamed);
    if (timing->rare->limits_chains)
        wait_for_whole_operands(timing, instruction, &start, blamed);
    if (settings->order == ORDER_SUMMED && settings->chaining != CHAINING_NONE && !convoy_break)
        wait_for(&start, timing->rare->previous_first_result, WAIT_SUMMED, REGISTER_SINK, blamed);
    if (settings->register_conflicts)
        wait_for_shared_registers(timing, instruction, &start, blamed);
    if (settings->chaining == CHAINING_SLOT)
        wait_for_chain_slots(timing, instruction, &start, blamed);
    return start;
}

void record_for_rare_rules(Timing *timing, const TimedInstruction *instruction, Moment first_result,
                           Moment done) {
    if (timing->packed)
        packed_record_results(timing, done);
    Reached reached = reached_by(timing, instruction);
    Rare *rare = timing->rare;
    rare->previous_first_result = first_result;
    for (size_t i = 0; i < reached.write_count; i++) {
        RareRegister *result = &rare->registers[reached.writes[i]];
        result->first_result = first_result;
        result->writer_class = instruction->unit_class;
        result->writer_convoy = timing->convoy;
    }
    for (size_t i = 0; timing->settings->register_conflicts && i < reached.read_count; i++) {
        Register id = reached.reads[i];
        // V1 = V1 + V2 counts only as V1's writer.
        if (register_is_v(id) && !memchr(reached.writes, id, reached.write_count)) {
            rare->registers[id].readers_done = later(rare->registers[id].readers_done, done);
            rare->registers[id].reader_convoy = timing->convoy;
        }
    }
}

// It takes its issue slot, but joins no convoy and adds nothing to the run's cycles. Only the mask
// can say that no element is active. An empty reduction or POP still writes its
// scalar, which is then ready at once.
void timing_empty_vector(Timing *timing, const TimedInstruction *instruction, uint32_t length,
                         Schedule *schedule) {
    Moment slot = timing->slot;
    Moment binding = slot;
    Register blamed = REGISTER_SINK;
    if (length) {
        wait_for(&binding, timing->ready[instruction->mask], WAIT_MASK, instruction->mask, &blamed);
        account_for_wait(timing, slot, binding);
    }
    int64_t start = cycle_of(binding);
    timing->slot =
        (timing->settings->order == ORDER_IN_ORDER ? plain(binding) : slot) + timing->vector_gap;
    if (instruction->overwritten != instruction->written)
        timing->ready[instruction->written] = moment(start, WAIT_SCALAR);
    if (schedule)
        *schedule = (Schedule){.kind = SCHEDULED_EMPTY,
                               .wait = (uint8_t)reason_of(binding),
                               .wait_register = blamed,
                               .slot = cycle_of(slot),
                               .start = start,
                               .last_issue = start,
                               .first_result = start,
                               .last_result = start,
                               .done = start};
}

void name_the_wait(const Timing *timing, const TimedInstruction *instruction, Moment binding,
                   Register blamed, Schedule *schedule) {
    Wait wait = reason_of(binding);
    Register id = source_waited_for(timing, instruction, binding);
    if (blamed != REGISTER_SINK && wait != WAIT_BANK && wait != WAIT_ELEMENT)
        id = blamed;
    else if (wait == WAIT_OVERWRITE)
        id = instruction->overwritten;
    else if ((wait == WAIT_SCALAR || wait == WAIT_DEPENDENCE) && id == REGISTER_SINK)
        id = REGISTER_VLR;
    else if (wait == WAIT_ISSUE && plain(binding) > timing->slot)
        wait = WAIT_QUEUE;
    schedule->wait = (uint8_t)wait;
    schedule->wait_register = id;
}
