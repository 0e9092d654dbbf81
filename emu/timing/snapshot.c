#include "emu/timing/snapshot.h"

#include "emu/timing/itemised.h"
#include "emu/timing/packed.h"
#include "emu/timing/rare_rules.h"

enum { LASTING = INT32_MAX, MOST_SPANS_IN_SNAPSHOT = 32, MOST_STRETCHES_IN_SNAPSHOT = 1 << 14 };

bool timing_has_snapshots(const Timing *timing) {
    return !timing->banks || !timing->banks->open_rows;
}

static void add_moment(TimingLayout *layout, Moment *place, int64_t lifetime) {
    array_push(&layout->times, (TimeField){.unit = 1, .lifetime = (int32_t)lifetime});
    array_last(&layout->times)->place = place;
}

static void add_cycles(TimingLayout *layout, int64_t *places, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_moment(layout, &places[i], 0);
        array_last(&layout->times)->unit = ONE_CYCLE;
    }
}

#define ADD_PLAIN(layout, field) array_push(&(layout)->plain, (PlainField){&(field), sizeof(field)})

static void add_groups(TimingLayout *layout, size_t vector) {
    Banks *banks = layout->timing->banks;
    Itemised *itemised = layout->timing->itemised;
    if (banks && !layout->timing->packed) {
        add_cycles(layout, banks->written + vector * banks->groups, banks->groups);
        add_cycles(layout, banks->touched + vector * banks->groups, banks->groups);
        add_cycles(layout, &banks->written_pace[vector], 1);
        add_cycles(layout, &banks->touched_pace[vector], 1);
    }
    if (!itemised)
        return;
    ADD_PLAIN(layout, itemised->groups_written[vector]);
    for (size_t i = vector * itemised->groups; i < (vector + 1) * itemised->groups; i++) {
        add_cycles(layout, &itemised->registers[i].written, 1);
        add_cycles(layout, &itemised->registers[i].touched, 1);
    }
}

static void add_rare_register(TimingLayout *layout, Register id) {
    const Settings *settings = layout->timing->settings;
    RareRegister *own = &layout->timing->rare->registers[id];
    if (settings->units_arith)
        add_moment(layout, &own->function_result, 0);
    array_push(&layout->convoys, &own->writer_convoy);
    if (!register_has_elements(id))
        return;
    add_moment(layout, &own->first_result, settings->mvl);
    add_moment(layout, &own->readers_done, 0);
    array_push(&layout->convoys, &own->reader_convoy);
    ADD_PLAIN(layout, own->writer_class);
}

static void add_register(TimingLayout *layout, Register id) {
    Timing *timing = layout->timing;
    add_moment(layout, &timing->ready[id], 0);
    if (timing->rare)
        add_rare_register(layout, id);
    if (!register_has_elements(id))
        return;
    // A reduction works out each group's cycle from the first's.
    add_moment(layout, &timing->ready[FOR_VECTORS + id], timing->settings->mvl);
    add_moment(layout, &timing->touched[id], 0);
    add_groups(layout, id - REGISTER_V0);
}

static void add_unit(TimingLayout *layout, size_t unit) {
    Timing *timing = layout->timing;
    // The pipeline that has been free for longest is taken next.
    for (size_t i = 0; i < timing->pipelines[unit]; i++)
        add_moment(layout, &timing->free_at[i][unit], timing->pipelines[unit] > 1 ? LASTING : 0);
    for (size_t i = 0; timing->queues[unit] && i < timing->queue_depths[unit]; i++)
        add_moment(layout, &timing->queues[unit][i], 0);
    ADD_PLAIN(layout, timing->used_in_convoy[unit]);
    array_push(&layout->totals, &timing->busy_cycles[unit]);
}

static void add_shared_times(TimingLayout *layout) {
    Timing *timing = layout->timing;
    const Settings *settings = timing->settings;
    add_moment(layout, &timing->slot, 0);
    add_moment(layout, &timing->latest_start, 0);
    add_moment(layout, &timing->vectors_done, LASTING);
    add_moment(layout, &timing->scalars_done, LASTING);
    add_moment(layout, &timing->earliest_result, LASTING);
    add_moment(layout, &timing->barrier, settings->tloop ? LASTING : 0);
    add_moment(layout, &timing->next_scalar, 0);
    if (timing->rare) {
        add_moment(layout, &timing->rare->previous_first_result, 0);
        add_moment(layout, &timing->rare->function_drained, settings->switch_time);
        ADD_PLAIN(layout, timing->rare->function);
    }
    Banks *banks = timing->banks;
    if (banks && banks->free_at)
        add_cycles(layout, banks->free_at, banks->count);
    if (banks)
        add_cycles(layout, &banks->all_free_at, 1);
}

static void add_totals(TimingLayout *layout) {
    Timing *timing = layout->timing;
    uint64_t *counts[] = {&timing->strip, &timing->convoy, &timing->function_switches,
                          &timing->dependence_stalls};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        array_push(&layout->totals, (int64_t *)counts[i]);
    array_push(&layout->totals, &timing->bank_slip);
    for (size_t wait = 0; wait < WAIT_COUNT; wait++)
        array_push(&layout->totals, &timing->waited[wait]);
}

TimingLayout timing_layout(Timing *timing, const bool named[REGISTER_COUNT]) {
    TimingLayout layout = {.timing = timing};
    add_shared_times(&layout);
    add_totals(&layout);
    ADD_PLAIN(&layout, timing->strip_pending);
    ADD_PLAIN(&layout, timing->full_units);
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        add_unit(&layout, unit);
    for (size_t id = 0; id < REGISTER_COUNT; id++)
        // Which V registers a packed instruction reaches depends on its mode.
        if (named[id] || (timing->packed && register_is_v((Register)id)))
            add_register(&layout, (Register)id);
    return layout;
}

void timing_layout_free(TimingLayout *layout) {
    array_free(&layout->times);
    array_free(&layout->plain);
    array_free(&layout->convoys);
    array_free(&layout->totals);
}

size_t clock_near(const Clocks *clocks, Moment time, int64_t reach) {
    for (size_t i = 1; i < clocks->count; i++)
        if (time >= clocks->at[i] - reach && time <= clocks->at[i] + clocks->spread[i] + reach)
            return i;
    return 0;
}

static void widen_clock(Clocks *clocks, size_t clock, Moment low, Moment high) {
    high = later(high, clocks->at[clock] + clocks->spread[clock]);
    clocks->at[clock] = low < clocks->at[clock] ? low : clocks->at[clock];
    clocks->spread[clock] = high - clocks->at[clock];
}

// Moves the clocks from `first` on, so that it becomes `to`.
static void renumber_clocks(Clocks *clocks, size_t first, size_t to) {
    size_t moved = clocks->count - first;
    memmove(&clocks->at[to], &clocks->at[first], moved * sizeof(Moment));
    memmove(&clocks->spread[to], &clocks->spread[first], moved * sizeof(Moment));
    clocks->count = to + moved;
}

static bool give_clock(Clocks *clocks, Moment time, int64_t far) {
    time &= ~(Moment)REASON_MASK;
    size_t clock = clock_near(clocks, time, far);
    if (clock) {
        widen_clock(clocks, clock, time, time);
        if (clock + 1 < clocks->count && gap_above(clocks, clock) <= far) {
            widen_clock(clocks, clock, time, clocks->at[clock + 1] + clocks->spread[clock + 1]);
            renumber_clocks(clocks, clock + 2, clock + 1);
        }
        return true;
    }
    if (clocks->count == MOST_CLOCKS)
        return false;
    for (clock = 1; clock < clocks->count && clocks->at[clock] < time;)
        clock++;
    renumber_clocks(clocks, clock, clock + 1);
    clocks->at[clock] = time;
    clocks->spread[clock] = 0;
    return true;
}

// Zero is a time that was never set.
static bool matters(const TimeField *field, int64_t slot) {
    return *field->place && (field->lifetime == LASTING ||
                             cycle_of(*field->place * field->unit) + field->lifetime >= slot);
}

static size_t listed_banks(const Banks *banks) {
    return banks && (!banks->free_at || banks->is_itemised) ? banks->ports * banks->count : 0;
}

// These come and go, so they are listed only for one snapshot.
static void add_spans(TimingLayout *layout, Bank *bank) {
    array_each (span, bank) {
        add_cycles(layout, &span->begin, 1);
        add_cycles(layout, &span->end, 1);
    }
}

static bool take_span_counts(TimingLayout *layout, Snapshot *snapshot) {
    Banks *banks = layout->timing->banks;
    if (listed_banks(banks))
        banks_forget_past(layout->timing);
    for (size_t i = 0; i < listed_banks(banks); i++) {
        if (banks->banks[i].count > MOST_SPANS_IN_SNAPSHOT)
            return false;
        array_push(snapshot, (int64_t)banks->banks[i].count);
        add_spans(layout, &banks->banks[i]);
    }
    return true;
}

enum { BIT_TIMES = 2 * REGISTERS_PER_FILE };

static BitTimes *bit_times_at(Packed *packed, size_t place) {
    return place < REGISTERS_PER_FILE ? &packed->written[place]
                                      : &packed->touched[place - REGISTERS_PER_FILE];
}

// These too come and go.
static bool take_stretches(TimingLayout *layout, Snapshot *snapshot) {
    Packed *packed = layout->timing->packed;
    if (!packed)
        return true;
    packed_forget_past(layout->timing);
    size_t total = 0;
    for (size_t i = 0; i < BIT_TIMES; i++) {
        BitTimes *times = bit_times_at(packed, i);
        total += times->count;
        if (total > MOST_STRETCHES_IN_SNAPSHOT)
            return false;
        array_push(snapshot, (int64_t)times->count);
        array_each (stretch, times) {
            array_push(snapshot, stretch->end);
            add_cycles(layout, &stretch->cycle, 1);
        }
    }
    return true;
}

// Returns the words that follow.
static const int64_t *restore_stretches(TimingLayout *layout, const int64_t *words) {
    Packed *packed = layout->timing->packed;
    for (size_t i = 0; packed && i < BIT_TIMES; i++) {
        BitTimes *times = bit_times_at(packed, i);
        times->count = 0;
        for (int64_t left = *words++; left; left--)
            array_push(times, (TimedBits){.end = *words++});
        array_each (stretch, times)
            add_cycles(layout, &stretch->cycle, 1);
    }
    return words;
}

static bool take_times(const TimingLayout *layout, int64_t far, Snapshot *snapshot,
                       Clocks *clocks) {
    int64_t slot = cycle_of(layout->timing->slot);
    clocks->count = 1;
    array_each (field, &layout->times)
        if (matters(field, slot) && !give_clock(clocks, *field->place * field->unit, far))
            return false;
    // A moment that has passed keeps its reason, which tells what wrote a register.
    array_each (field, &layout->times) {
        Moment time = *field->place * field->unit;
        array_push(snapshot, matters(field, slot)
                                 ? stamp_of(clocks, clock_near(clocks, time, REASON_MASK), time)
                                 : stamp_of(clocks, 0, time & REASON_MASK));
    }
    return true;
}

bool snapshot_take(TimingLayout *layout, int64_t far, Snapshot *snapshot, Clocks *clocks) {
    snapshot->count = 0;
    array_each (field, &layout->plain) {
        int64_t word = 0;
        memcpy(&word, field->place, field->size);
        array_push(snapshot, word);
    }
    for (size_t i = 0; i < layout->convoys.count; i++)
        array_push(snapshot, *layout->convoys.items[i] == layout->timing->convoy);
    size_t fixed = layout->times.count;
    bool is_taken = take_span_counts(layout, snapshot) && take_stretches(layout, snapshot) &&
                    take_times(layout, far, snapshot, clocks);
    layout->times.count = fixed;
    return is_taken;
}

void snapshot_restore(TimingLayout *layout, const int64_t *words, const Clocks *clocks) {
    array_each (field, &layout->plain)
        memcpy(field->place, words++, field->size);
    for (size_t i = 0; i < layout->convoys.count; i++)
        *layout->convoys.items[i] = *words++ ? layout->timing->convoy : 0;
    size_t fixed = layout->times.count;
    Banks *banks = layout->timing->banks;
    for (size_t i = 0; i < listed_banks(banks); i++, words++) {
        for (banks->banks[i].count = 0; (int64_t)banks->banks[i].count < *words;)
            array_push(&banks->banks[i], (Span){0});
        add_spans(layout, &banks->banks[i]);
    }
    words = restore_stretches(layout, words);
    array_each (field, &layout->times) {
        Moment time = stamp_time(clocks, *words++);
        *field->place = field->unit == 1 ? time : cycle_of(time);
    }
    layout->times.count = fixed;
}

int64_t timing_reach(const Timing *timing, const Schedule *schedule) {
    const Settings *settings = timing->settings;
    int64_t cycles = schedule->done - schedule->start + settings->issue_cycles + 1 +
                     (settings->units_arith ? settings->switch_time : 0);
    if (schedule->kind == SCHEDULED_VECTOR)
        cycles += settings->tloop + settings->dead_time + (timing->banks ? timing->banks->busy : 0);
    return cycles * ONE_CYCLE;
}

int64_t timing_lookout(const Timing *timing) {
    const Settings *settings = timing->settings;
    return (settings->mvl + settings->switch_time + settings->tloop + 2) * ONE_CYCLE;
}
