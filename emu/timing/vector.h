// Vector timing. Read timing_vector first: it applies the rules of docs/timing.md in turn.
//
// Without banks every instruction handles one group a cycle, so whatever holds between two
// instructions' first groups holds for all their groups, and only first groups are tracked. Packed
// elements keep no such pace, and packed.h has their rules.
#pragma once

#include "emu/timing/banks.h"
#include "emu/timing/constraints.h"
#include "emu/timing/itemised.h"
#include "emu/timing/multifunction.h"
#include "emu/timing/packed.h"
#include "emu/timing/rare_rules.h"
#include "emu/timing/reduction.h"

ALWAYS_INLINE void open_convoy(Timing *timing) {
    timing->convoy++;
    timing->strip += timing->strip_pending;
    int64_t tloop = timing->settings->tloop;
    if (timing->settings->overlap != OVERLAP_FREE)
        timing->barrier =
            plain(timing_work_done(timing)) +
            (timing->strip_pending ? delay(tloop, WAIT_STRIP) : delay(0, WAIT_CONVOY));
    else if (timing->strip_pending)
        timing->barrier = plain(timing->barrier) + delay(tloop, WAIT_TLOOP);
    memset(timing->used_in_convoy, 0, sizeof timing->used_in_convoy);
    timing->strip_pending = false;
}

// `shared` receives the register behind a break, if there is one.
ALWAYS_INLINE ConvoyBreak join_convoy(Timing *timing, const TimedInstruction *instruction,
                                      size_t unit, Register *shared) {
    uint32_t full = timing->full_units;
    ConvoyBreak reason = CONVOY_CONTINUES;
    if (full & 1U << unit)
        reason = timing->strip_pending ? CONVOY_NEW_STRIP : CONVOY_UNIT;
    else if (timing->rare)
        reason = rare_convoy_break(timing, instruction, shared);
    if (reason) {
        open_convoy(timing);
        full = 0;
    }
    if (++timing->used_in_convoy[unit] == timing->pipelines[unit])
        full |= 1U << unit;
    timing->full_units = full;
    return reason;
}

// The index of the earliest of `count` times that lie `spacing` apart.
ALWAYS_INLINE size_t earliest_of(const Moment *times, size_t count, size_t spacing) {
    size_t earliest = 0;
    for (size_t i = 1; UNLIKELY(i < count); i++)
        earliest = times[i * spacing] < times[earliest * spacing] ? i : earliest;
    return earliest;
}

ALWAYS_INLINE Moment wait_for_registers(const Timing *timing, const TimedInstruction *instruction,
                                        Access access, Moment start) {
    const Moment *ready = timing->ready;
    const uint8_t *sources = instruction->sources;
    start = later(start, ready[sources[0]]);
    start = access ? seldom_later(start, ready[sources[1]]) : later(start, ready[sources[1]]);
    start = seldom_later(start, ready[sources[2]]);
    start = seldom_later(start, ready[instruction->length]);
    start = seldom_later(start, ready[sources[3]]);
    if (access >= ACCESS_STORE)
        return start;
    Moment touched = timing->touched[instruction->overwritten];
    return seldom_later(start, touched - instruction->latency + delay(0, WAIT_OVERWRITE));
}

ALWAYS_INLINE void record_registers(Timing *timing, const TimedInstruction *instruction,
                                    Access access, Moment start, Moment first_result, Moment done) {
    bool chains = timing->settings->chaining != CHAINING_NONE;
    for (size_t i = 0; i < instruction->vector_count; i++) {
        Moment *touched = &timing->touched[instruction->vectors[i]];
        *touched = later(*touched, start);
    }
    if (access >= ACCESS_STORE)
        return;
    Moment complete = done + delay(0, WAIT_DEPENDENCE);
    timing->touched[instruction->written] = first_result;
    timing->ready[instruction->written] = complete;
    timing->ready[FOR_VECTORS + instruction->written] =
        chains ? first_result + delay(0, WAIT_CHAIN) : complete;
}

// When the groups of an instruction go, if the rules for first groups let it start at `binding`.
ALWAYS_INLINE GroupTimes pass_groups(Timing *timing, const TimedInstruction *instruction,
                                     Access access, const Effect *effect, size_t pipeline,
                                     Moment binding, int64_t groups) {
    Moment last_issue = plain(binding) + (groups - 1) * ONE_CYCLE;
    if (UNLIKELY(timing->packed))
        return packed_pass_groups(timing, instruction, effect, pipeline, binding);
    if (UNLIKELY(timing->itemised) && access != ACCESS_STREAM)
        return itemised_pass_groups(timing, instruction, effect, pipeline, binding);
    // A chain slot has been caught by now, and a store that banks delay keeps it.
    if (timing->banks && access != ACCESS_STREAM) {
        GroupIssues issues =
            banks_issue_groups(timing, instruction, effect, cycle_of(binding), (size_t)groups);
        binding = later(binding, moment(issues.first, WAIT_BANK));
        last_issue = moment(issues.last, WAIT_ISSUE);
    }
    return (GroupTimes){binding, last_issue, plain(binding) + instruction->latency,
                        last_issue + instruction->latency};
}

// `schedule` is NULL unless it is wanted.
ALWAYS_INLINE void timing_vector(Timing *timing, const TimedInstruction *instruction, Access access,
                                 const Effect *effect, Schedule *schedule) {
    uint32_t elements = UNLIKELY(instruction->skips) ? count_active(effect) : effect->length;
    if (UNLIKELY(!elements)) {
        timing_empty_vector(timing, instruction, effect->length, schedule);
        return;
    }
    const Settings *settings = timing->settings;
    int64_t groups = elements;
    if (UNLIKELY(timing->packed))
        groups = packed_begin(timing, instruction, effect);
    else if (settings->lanes != 1)
        groups = (elements + (uint32_t)settings->lanes - 1) / (uint32_t)settings->lanes;
    size_t unit = instruction->unit;
    Moment *queue_place = timing->queues[unit];
    if (queue_place)
        queue_place += earliest_of(queue_place, timing->queue_depths[unit], 1);
    Moment slot = queue_place ? later(timing->slot, *queue_place) : timing->slot;
    Register shared = REGISTER_SINK;
    ConvoyBreak convoy_break = join_convoy(timing, instruction, unit, &shared);
    size_t pipeline =
        earliest_of((const Moment *)timing->free_at + unit, timing->pipelines[unit], UNIT_COUNT);

    Moment binding = later(slot, timing->free_at[pipeline][unit]);
    binding = later(binding, timing->barrier);
    binding = wait_for_registers(timing, instruction, access, binding);
    binding = wait_for_memory_order(timing, access, effect, binding);
    Register blamed = REGISTER_SINK;
    if (unit == UNIT_ARITH)
        binding = wait_for_function(timing, instruction, effect, binding);
    if (timing->rare)
        binding = wait_for_rare_rules(timing, instruction, convoy_break, binding, &blamed);

    GroupTimes times = pass_groups(timing, instruction, access, effect, pipeline, binding, groups);
    binding = times.start;
    Moment start = plain(binding);
    if (UNLIKELY(instruction->reduces) && !timing->packed) {
        times.last_issue = reduction_last_issue(timing, instruction, effect, start);
        times.last_result = times.last_issue + instruction->latency;
    }
    Moment done = times.last_result + timing->to_done;
    if (schedule) {
        *schedule = (Schedule){.kind = SCHEDULED_VECTOR,
                               .convoy_break = (uint8_t)convoy_break,
                               .break_register = shared,
                               .unit = instruction->unit,
                               .pipeline = (uint8_t)pipeline,
                               .reduces = instruction->reduces,
                               .groups = (uint32_t)groups,
                               .element_bits = LANE_BITS,
                               .slot = cycle_of(slot),
                               .start = cycle_of(start),
                               .last_issue = cycle_of(times.last_issue),
                               .first_result = cycle_of(times.first_result),
                               .last_result = cycle_of(times.last_result),
                               .done = cycle_of(done),
                               .strip = timing->strip,
                               .convoy = timing->convoy};
        if (timing->packed)
            packed_complete_schedule(timing->packed, schedule);
        name_the_wait(timing, instruction, binding, blamed, schedule);
    }

    bool held = settings->unit_held_until == HELD_UNTIL_DONE;
    timing->free_at[pipeline][unit] =
        (held ? done - ONE_CYCLE : times.last_issue) + timing->to_pipeline_free;
    timing->busy_cycles[unit] += groups;
    if (queue_place)
        *queue_place = start;
    record_registers(timing, instruction, access, start, times.first_result, done);
    if (timing->rare)
        record_for_rare_rules(timing, instruction, times.first_result, done);
    if (unit == UNIT_ARITH)
        record_function(timing, instruction, done);
    account_for_wait(timing, slot, binding);
    timing->vectors_done = later(timing->vectors_done, done);
    if (UNLIKELY(times.first_result < timing->earliest_result || !timing->earliest_result))
        timing->earliest_result = times.first_result;
    timing->slot = (settings->order == ORDER_IN_ORDER ? start : slot) + timing->vector_gap;
    record_access(timing, access, effect, start, done);
}
