// Vector timing. Read schedule_vector first: it applies the rules of docs/timing.md in turn.
//
// Without banks every instruction handles one group a cycle, so whatever holds between two
// instructions' first groups holds for all their groups, and only first groups are tracked.
#include "emu/timing/banks.h"
#include "emu/timing/constraints.h"

static bool holds_vector(Register id) {
    return register_is_v(id) || id == REGISTER_VM;
}

static ConvoyBreak dependence_on_convoy(const Timing *timing, const TimedInstruction *instruction,
                                        Register *id) {
    for (size_t i = 0; i < instruction->vector_count + COUNT_OF(instruction->scalars); i++) {
        *id = i < instruction->vector_count ? instruction->vectors[i]
                                            : instruction->scalars[i - instruction->vector_count];
        if (timing->registers[*id].writer_convoy == timing->convoy)
            return CONVOY_DEPENDENCE;
    }
    *id = REGISTER_SINK;
    return CONVOY_CONTINUES;
}

static ConvoyBreak conflict_with_convoy(const Timing *timing, const TimedInstruction *instruction,
                                        Register *id) {
    *id = instruction->written;
    const RegisterTimes *result = &timing->registers[*id];
    if (register_is_v(*id) &&
        (result->writer_convoy == timing->convoy || result->reader_convoy == timing->convoy))
        return CONVOY_RESULT_REGISTER;
    for (size_t i = 0; i < instruction->vector_count; i++) {
        *id = instruction->vectors[i];
        if (timing->registers[*id].reader_convoy == timing->convoy)
            return CONVOY_SOURCE_REGISTER;
    }
    *id = REGISTER_SINK;
    return CONVOY_CONTINUES;
}

ALWAYS_INLINE ConvoyBreak convoy_break(const Timing *timing, const TimedInstruction *instruction,
                                       Register *id) {
    const Unit *unit = &timing->units[instruction->unit];
    if (timing->strip_pending)
        return CONVOY_NEW_STRIP;
    if (unit->convoy == timing->convoy && unit->used_in_convoy == unit->pipelines)
        return CONVOY_UNIT;
    ConvoyBreak reason = CONVOY_CONTINUES;
    if (timing->settings.chaining == CHAINING_NONE)
        reason = dependence_on_convoy(timing, instruction, id);
    if (!reason && timing->settings.register_conflicts)
        reason = conflict_with_convoy(timing, instruction, id);
    return !reason && timing->settings.overlap == OVERLAP_NONE ? CONVOY_NO_OVERLAP : reason;
}

ALWAYS_INLINE void open_convoy(Timing *timing) {
    bool free = timing->settings.overlap == OVERLAP_FREE;
    timing->convoy++;
    if (timing->strip_pending) {
        timing->strip_pending = false;
        timing->strip++;
        timing->barrier = (free ? timing->barrier : timing->latest_done) + timing->settings.tloop;
        timing->barrier_wait = free ? WAIT_TLOOP : WAIT_STRIP;
    } else if (!free) {
        timing->barrier = timing->latest_done;
        timing->barrier_wait = WAIT_CONVOY;
    }
}

ALWAYS_INLINE void join_convoy(Timing *timing, const TimedInstruction *instruction,
                               Schedule *schedule) {
    Register shared = REGISTER_SINK;
    schedule->convoy_break = (uint8_t)convoy_break(timing, instruction, &shared);
    schedule->break_register = shared;
    if (schedule->convoy_break)
        open_convoy(timing);
    Unit *unit = &timing->units[instruction->unit];
    unit->used_in_convoy = unit->convoy == timing->convoy ? unit->used_in_convoy + 1 : 1;
    unit->convoy = schedule->convoy = timing->convoy;
    schedule->strip = timing->strip;
}

ALWAYS_INLINE int64_t *earliest_of(int64_t *cycles, size_t count) {
    int64_t *earliest = cycles;
    for (size_t i = 1; i < count; i++)
        earliest = cycles[i] < *earliest ? &cycles[i] : earliest;
    return earliest;
}

ALWAYS_INLINE void wait_for_vectors(const Timing *timing, const TimedInstruction *instruction,
                                    Schedule *schedule) {
    bool chains = timing->settings.chaining != CHAINING_NONE;
    for (size_t i = 0; i < instruction->vector_count; i++) {
        Register id = instruction->vectors[i];
        const RegisterTimes *source = &timing->registers[id];
        if (UNLIKELY((chains ? source->first_result : source->done) > schedule->start))
            wait_until(schedule, chains ? source->first_result : source->done,
                       !source->writer_convoy ? WAIT_SCALAR
                       : chains               ? WAIT_CHAIN
                                              : WAIT_DEPENDENCE,
                       id);
    }
}

// Only V registers record their readers, so VM never conflicts.
ALWAYS_INLINE void wait_for_shared_registers(const Timing *timing,
                                             const TimedInstruction *instruction,
                                             Schedule *schedule) {
    Register written = instruction->written;
    if (register_is_v(written)) {
        const RegisterTimes *result = &timing->registers[written];
        wait_until(schedule, later_cycle(result->done, result->readers_done), WAIT_REGISTER,
                   written);
    }
    for (size_t i = 0; i < instruction->vector_count; i++) {
        Register id = instruction->vectors[i];
        wait_until(schedule, timing->registers[id].readers_done, WAIT_REGISTER, id);
    }
}

// Waiting out one missed slot can miss another operand's, so this repeats until all agree.
ALWAYS_INLINE void wait_for_chain_slots(const Timing *timing, const TimedInstruction *instruction,
                                        Schedule *schedule) {
    int64_t before = 0;
    do {
        before = schedule->start;
        for (size_t i = 0; i < instruction->vector_count; i++) {
            Register id = instruction->vectors[i];
            if (schedule->start != timing->registers[id].first_result)
                wait_until(schedule, timing->registers[id].done, WAIT_MISSED_SLOT, id);
        }
    } while (schedule->start != before);
}

ALWAYS_INLINE void record_registers(Timing *timing, const TimedInstruction *instruction,
                                    const Schedule *schedule) {
    for (size_t i = 0; i < instruction->vector_count; i++) {
        Register id = instruction->vectors[i];
        RegisterTimes *source = &timing->registers[id];
        source->touched = later_cycle(source->touched, schedule->start);
        if (timing->settings.register_conflicts && register_is_v(id) &&
            id != instruction->written) {
            source->readers_done = later_cycle(source->readers_done, schedule->done);
            source->reader_convoy = schedule->convoy;
        }
    }
    RegisterTimes *result = &timing->registers[instruction->written];
    result->done = schedule->done;
    result->first_result = result->touched = schedule->first_result;
    result->writer_convoy = schedule->convoy;
}

ALWAYS_INLINE int64_t groups_of(const Settings *settings, uint32_t length) {
    uint32_t lanes = (uint32_t)settings->lanes;
    return lanes == 1 ? length : (length + lanes - 1) / lanes;
}

ALWAYS_INLINE void find_start(const Timing *timing, const TimedInstruction *instruction,
                              const Effect *effect, int64_t pipeline_free, Schedule *schedule) {
    const Settings *settings = &timing->settings;
    wait_until(schedule, timing->barrier, timing->barrier_wait, REGISTER_SINK);
    wait_for_vectors(timing, instruction, schedule);
    wait_until(schedule, pipeline_free, WAIT_UNIT, REGISTER_SINK);
    wait_for_scalars(timing, instruction, schedule);
    if (settings->order == ORDER_SUMMED && settings->chaining != CHAINING_NONE &&
        !schedule->convoy_break)
        wait_until(schedule, timing->previous_first_result, WAIT_SUMMED, REGISTER_SINK);
    if (settings->register_conflicts)
        wait_for_shared_registers(timing, instruction, schedule);
    if (holds_vector(instruction->written))
        wait_until(schedule, timing->registers[instruction->written].touched - instruction->latency,
                   WAIT_OVERWRITE, instruction->written);
    if (instruction->loads || instruction->stores)
        wait_for_memory_order(timing, instruction, effect, schedule);
    if (settings->chaining == CHAINING_SLOT)
        wait_for_chain_slots(timing, instruction, schedule);
}

ALWAYS_INLINE Schedule schedule_vector(Timing *timing, const TimedInstruction *instruction,
                                       const Effect *effect) {
    const Settings *settings = &timing->settings;
    Schedule schedule = {.kind = SCHEDULED_VECTOR,
                         .wait_register = REGISTER_SINK,
                         .unit = instruction->unit,
                         .slot = timing->slot,
                         .start = timing->slot};
    Unit *unit = &timing->units[instruction->unit];
    int64_t *queue_place = NULL;
    if (UNLIKELY(unit->queue)) {
        queue_place = earliest_of(unit->queue, (size_t)settings->queue_depth);
        wait_until(&schedule, *queue_place, WAIT_QUEUE, REGISTER_SINK);
        schedule.slot = schedule.start;
    }
    join_convoy(timing, instruction, &schedule);
    int64_t *pipeline = earliest_of(unit->free_at, unit->pipelines);
    schedule.pipeline = (uint8_t)(pipeline - unit->free_at);
    find_start(timing, instruction, effect, *pipeline, &schedule);

    int64_t groups = groups_of(settings, effect->length);
    schedule.last_issue = schedule.start + groups - 1;
    if (UNLIKELY(timing->banks)) {
        GroupIssues issues = banks_issue_groups(timing, instruction, effect, schedule.start);
        wait_until(&schedule, issues.first, WAIT_BANK, REGISTER_SINK);
        schedule.last_issue = issues.last;
    }
    schedule.first_result = schedule.start + instruction->latency;
    schedule.last_result = schedule.last_issue + instruction->latency;
    schedule.done = schedule.last_result + settings->writeback;

    *pipeline =
        settings->dead_time +
        (settings->unit_held_until == HELD_UNTIL_DONE ? schedule.done : schedule.last_issue + 1);
    unit->busy_cycles += groups;
    if (queue_place)
        *queue_place = schedule.start;
    record_registers(timing, instruction, &schedule);
    account_for_wait(timing, &schedule);
    timing->latest_done = later_cycle(timing->latest_done, schedule.done);
    timing->previous_first_result = schedule.first_result;
    timing->slot = (settings->order == ORDER_IN_ORDER ? schedule.start : schedule.slot) +
                   settings->issue_cycles;
    if (instruction->loads || instruction->stores)
        record_access(timing, instruction, effect, &schedule);
    return schedule;
}

// An empty reduction or POP still writes its scalar, which is then ready at once.
static Schedule schedule_empty(Timing *timing, const TimedInstruction *instruction) {
    int64_t slot = timing->slot;
    timing->slot += timing->settings.issue_cycles;
    if (!holds_vector(instruction->written))
        timing->registers[instruction->written] = (RegisterTimes){.done = slot};
    return (Schedule){.kind = SCHEDULED_EMPTY,
                      .wait_register = REGISTER_SINK,
                      .slot = slot,
                      .start = slot,
                      .last_issue = slot,
                      .first_result = slot,
                      .last_result = slot,
                      .done = slot};
}

void timing_vector(Timing *timing, const TimedInstruction *instruction, const Effect *effect) {
    if (UNLIKELY(!effect->length))
        schedule_empty(timing, instruction);
    else
        schedule_vector(timing, instruction, effect);
}

void timing_vector_traced(Timing *timing, const TimedInstruction *instruction, const Effect *effect,
                          Schedule *schedule) {
    *schedule = effect->length ? schedule_vector(timing, instruction, effect)
                               : schedule_empty(timing, instruction);
}
