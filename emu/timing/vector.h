// Vector timing. Read timing_vector first: it applies the rules of docs/timing.md in turn.
//
// Without banks every instruction handles one group a cycle, so whatever holds between two
// instructions' first groups holds for all their groups, and only first groups are tracked.
//
// This is inline so that it compiles into the machine's loop, where `simple` (Timing.is_simple) is
// a constant.
#pragma once

#include "emu/timing/banks.h"
#include "emu/timing/constraints.h"
#include "emu/timing/rare_rules.h"

ALWAYS_INLINE void open_convoy(Timing *timing, bool simple) {
    bool free = simple || timing->settings.overlap == OVERLAP_FREE;
    timing->convoy++;
    if (timing->strip_pending) {
        timing->strip_pending = false;
        timing->strip++;
        timing->barrier =
            free ? plain(timing->barrier) + delay(timing->settings.tloop, WAIT_TLOOP)
                 : plain(timing->latest_done) + delay(timing->settings.tloop, WAIT_STRIP);
    } else if (!free) {
        timing->barrier = plain(timing->latest_done) + delay(0, WAIT_CONVOY);
    }
}

// `shared` receives the register behind a break, if there is one.
ALWAYS_INLINE ConvoyBreak join_convoy(Timing *timing, const TimedInstruction *instruction,
                                      size_t unit, bool simple, Register *shared) {
    bool in_use = timing->unit_convoy[unit] == timing->convoy;
    bool full = in_use && (simple || timing->used_in_convoy[unit] == timing->pipelines[unit]);
    ConvoyBreak reason = timing->strip_pending ? CONVOY_NEW_STRIP
                         : full                ? CONVOY_UNIT
                         : simple              ? CONVOY_CONTINUES
                                               : rare_convoy_break(timing, instruction, shared);
    if (reason)
        open_convoy(timing, simple);
    if (!simple)
        timing->used_in_convoy[unit] = in_use && !reason ? timing->used_in_convoy[unit] + 1 : 1;
    timing->unit_convoy[unit] = timing->convoy;
    return reason;
}

// The index of the earliest of `count` times that lie `spacing` apart.
ALWAYS_INLINE size_t earliest_of(const Moment *times, size_t count, size_t spacing) {
    size_t earliest = 0;
    for (size_t i = 1; UNLIKELY(i < count); i++)
        earliest = times[i * spacing] < times[earliest * spacing] ? i : earliest;
    return earliest;
}

// `later`, for a time that is seldom the later one. The empty statement keeps this a branch, which
// costs less than a conditional move when it is predicted.
ALWAYS_INLINE Moment seldom_later(Moment start, Moment time) {
    if (UNLIKELY(time > start)) {
        __asm__ volatile("");
        return time;
    }
    return start;
}

ALWAYS_INLINE Moment wait_for_registers(const Timing *timing, const TimedInstruction *instruction,
                                        Access access, Moment start) {
    const Moment *ready = timing->ready;
    const uint8_t *sources = instruction->sources;
    start = later(start, ready[sources[0]]);
    start = access ? seldom_later(start, ready[sources[1]]) : later(start, ready[sources[1]]);
    start = seldom_later(seldom_later(start, ready[sources[2]]), ready[REGISTER_VLR]);
    if (access == ACCESS_STORE)
        return seldom_later(start, ready[sources[3]]);
    Moment overwrite = timing->touched[instruction->overwritten] - instruction->latency;
    return seldom_later(start, overwrite + delay(0, WAIT_OVERWRITE));
}

ALWAYS_INLINE void record_registers(Timing *timing, const TimedInstruction *instruction,
                                    Access access, Moment start, Moment done, bool simple) {
    bool chains = simple || timing->settings.chaining != CHAINING_NONE;
    for (size_t i = 0; !simple && i < instruction->vector_count; i++) {
        Moment *touched = &timing->touched[instruction->vectors[i]];
        *touched = later(*touched, start);
    }
    if (access == ACCESS_STORE)
        return;
    Moment first_result = start + instruction->latency;
    Moment complete = done + delay(0, WAIT_DEPENDENCE);
    timing->touched[instruction->written] = first_result;
    timing->ready[instruction->written] = complete;
    timing->ready[FOR_VECTORS + instruction->written] =
        chains ? first_result + delay(0, WAIT_CHAIN) : complete;
}

// `schedule` is NULL unless it is wanted.
ALWAYS_INLINE void timing_vector(Timing *timing, const TimedInstruction *instruction, Access access,
                                 const Effect *effect, bool simple, Schedule *schedule) {
    if (UNLIKELY(!effect->length)) {
        timing_empty_vector(timing, instruction, schedule);
        return;
    }
    const Settings *settings = &timing->settings;
    size_t unit = instruction->unit;
    Moment *queue_place = simple ? NULL : timing->queues[unit];
    if (queue_place)
        queue_place += earliest_of(queue_place, (size_t)settings->queue_depth, 1);
    Moment slot = queue_place ? later(timing->slot, *queue_place) : timing->slot;
    Register shared = REGISTER_SINK;
    ConvoyBreak convoy_break = join_convoy(timing, instruction, unit, simple, &shared);
    size_t pipeline = simple ? 0
                             : earliest_of((const Moment *)timing->free_at + unit,
                                           timing->pipelines[unit], UNIT_COUNT);

    Moment binding = seldom_later(later(slot, timing->free_at[pipeline][unit]), timing->barrier);
    binding = wait_for_registers(timing, instruction, access, binding);
    binding = wait_for_memory_order(timing, access, effect, binding, simple);
    Register blamed = REGISTER_SINK;
    if (!simple)
        binding = wait_for_rare_rules(timing, instruction, convoy_break, binding, &blamed);

    uint32_t lanes = (uint32_t)settings->lanes;
    int64_t groups = lanes == 1 ? effect->length : (effect->length + lanes - 1) / lanes;
    Moment last_issue = plain(binding) + (groups - 1) * ONE_CYCLE;
    if (!simple && timing->banks) {
        GroupIssues issues = banks_issue_groups(timing, instruction, effect, cycle_of(binding));
        binding = later(binding, moment(issues.first, WAIT_BANK));
        last_issue = moment(issues.last, WAIT_ISSUE);
    }
    Moment start = plain(binding);
    Moment done = last_issue + instruction->latency + timing->to_done;
    if (schedule) {
        *schedule = (Schedule){.kind = SCHEDULED_VECTOR,
                               .convoy_break = (uint8_t)convoy_break,
                               .break_register = shared,
                               .unit = instruction->unit,
                               .pipeline = (uint8_t)pipeline,
                               .slot = cycle_of(slot),
                               .start = cycle_of(start),
                               .last_issue = cycle_of(last_issue),
                               .first_result = cycle_of(start + instruction->latency),
                               .last_result = cycle_of(last_issue + instruction->latency),
                               .done = cycle_of(done),
                               .strip = timing->strip,
                               .convoy = timing->convoy};
        name_the_wait(timing, instruction, binding, blamed, schedule);
    }

    bool held = !simple && settings->unit_held_until == HELD_UNTIL_DONE;
    timing->free_at[pipeline][unit] =
        (held ? done - ONE_CYCLE : last_issue) + timing->to_pipeline_free;
    timing->busy_cycles[unit] += groups;
    if (queue_place)
        *queue_place = start;
    record_registers(timing, instruction, access, start, done, simple);
    if (!simple)
        record_for_rare_rules(timing, instruction, start, done);
    account_for_wait(timing, slot, binding, simple);
    timing->latest_done = later(timing->latest_done, done);
    timing->slot =
        (simple || settings->order == ORDER_IN_ORDER ? start : slot) + timing->vector_gap;
    record_access(timing, access, effect, start, done, simple);
}
