// Learning trips, and paying for it. memo.h tells the story.
#include "emu/machine/recall/memo.h"

#include "emu/machine/recall/memo_store.h"
#include "emu/timing/banks.h"

// A snapshot costs as much as timing many instructions, so a node must earn each one. Then a run
// that never repeats itself loses little. Prices are in instructions timed.
enum {
    PRICE_OF_SNAPSHOT = 200,
    PRICE_OF_WORD = 3,
    SNAPSHOTS_SAVED_UP = 8, // enough to go round a short cycle of states
    WORTH_OF_RECALLING = 4,
    WORTH_OF_VECTOR = 2,
    WORTH_OF_BANKED_VECTOR = 16,
    MOST_ALTERNATIVES = 80,
    FARTHEST = ONE_CYCLE << 20,
};

static int64_t effort_of(const Node *node) {
    bool by_element = node->timing.banks || node->timing.itemised || node->timing.packed;
    return (int64_t)(node->executed + node->vector_instructions *
                                          (by_element ? WORTH_OF_BANKED_VECTOR : WORTH_OF_VECTOR));
}

static void earn(Node *node, int64_t worth) {
    MemoStore *store = node->memo->store;
    store->credit += (effort_of(node) - store->effort) * worth;
    store->effort = effort_of(node);
}

static int64_t price_of_snapshot(const Node *node) {
    return node->options->remembers_at_once
               ? 0
               : PRICE_OF_SNAPSHOT + PRICE_OF_WORD * (int64_t)node->memo->store->layout.times.count;
}

static void stop(Node *node) {
    int64_t lacking = SNAPSHOTS_SAVED_UP * price_of_snapshot(node) - node->memo->store->credit;
    node->timed_by = BY_RULES;
    node->memo->last = NULL;
    node->memo_due = node->executed + (uint64_t)later(lacking / WORTH_OF_BANKED_VECTOR, 0);
}

static void note_totals(MemoStore *store) {
    for (size_t i = 0; i < store->layout.totals.count; i++)
        store->totals[i] = *store->layout.totals.items[i];
}

static void add_taken_trips(Memo *memo) {
    for (; memo->taken; memo->taken = memo->taken->next_taken) {
        for (const Growth *growth = memo->taken->growths; growth->total; growth++)
            *growth->total += growth->amount * (int64_t)memo->taken->taken;
        memo->trips_recalled += memo->taken->taken;
        memo->taken->taken = 0;
    }
}

static void enter(Node *node, Fact *root, const Clocks *clocks) {
    node->memo->clocks = *clocks;
    node->memo->last = root;
    node->timed_by = has_sequel(root) ? BY_RECALLING : BY_LEARNING;
    node->memo->store->reach = 0;
    note_totals(node->memo->store);
}

// The root for the state that the Timing is in, or NULL.
static Fact *find_root(Node *node, uint32_t index, Clocks *clocks) {
    MemoStore *store = node->memo->store;
    store->credit -= price_of_snapshot(node);
    return snapshot_take(&store->layout, store->far, &store->snapshot, clocks)
               ? store_root(store, index, clocks)
               : NULL;
}

void memo_begin(Node *node, const Step *step) {
    if (!timing_has_snapshots(&node->timing) || node->core.image->has_delay_slots) {
        node->memo_due = UINT64_MAX;
        return;
    }
    if (!node->memo) {
        node->memo = allocate(1, sizeof *node->memo);
        node->memo->store = store_create(node);
    }
    MemoStore *store = node->memo->store;
    node->memo->beginnings++;
    earn(node, 1);
    if (store->wants_farther || store_is_full(store)) {
        store->far *= store->wants_farther ? 2 : 1;
        store->wants_farther = false;
        store_forget(store);
    }
    Clocks clocks = {0};
    Fact *root = store->credit >= SNAPSHOTS_SAVED_UP * price_of_snapshot(node)
                     ? find_root(node, step_index(step), &clocks)
                     : NULL;
    if (root)
        enter(node, root, &clocks);
    else
        stop(node);
}

// Several clocks stay out of each other's way only while no time strays further than this.
static int64_t leeway_of(const Memo *memo) {
    return memo->clocks.count > 2 ? memo->store->far / 4 : INT64_MAX / 4;
}

static bool stamp(const Memo *memo, Moment time, Stamp *stamped) {
    size_t clock = clock_near(&memo->clocks, time, leeway_of(memo));
    *stamped = stamp_of(&memo->clocks, clock, time);
    return clock != 0;
}

// An access with no elements asks nothing, and so can get no other answer.
static bool stamp_order(const Memo *memo, const OrderNotes *notes, Fact *fact) {
    fact->asked = fact->answer = stamp_of(&memo->clocks, 0, INT64_MAX >> STAMP_CLOCK_BITS);
    fact->notes_start = notes->started > notes->floor;
    fact->notes_end = notes->done > notes->floor;
    return !notes->has_asked ||
           (stamp(memo, notes->asked, &fact->asked) && stamp(memo, notes->answer, &fact->answer) &&
            stamp(memo, notes->floor, &fact->floor) &&
            (!fact->notes_start || stamp(memo, notes->started, &fact->started)) &&
            (!fact->notes_end || stamp(memo, notes->done, &fact->done)));
}

static bool uses_banks(const Node *node, const Step *step) {
    return node->timing.banks && step->timed.access;
}

static const uint64_t *keep_elements(MemoStore *store, const uint64_t *items, size_t count) {
    return items ? store_copy(store, items, count * sizeof *items) : NULL;
}

static const Effect *keep_pattern(Node *node, const Step *step) {
    MemoStore *store = node->memo->store;
    Effect pattern = node->core.effect;
    pattern.addresses =
        keep_elements(store, uses_banks(node, step) ? pattern.addresses : NULL, pattern.length);
    pattern.mask =
        keep_elements(store, step->timed.skips ? pattern.mask : NULL, mask_words(pattern.length));
    pattern.active = NULL;
    return store_copy(store, &pattern, sizeof pattern);
}

bool memo_has_pattern(Node *node, const Fact *fact) {
    const Step *step = &node->steps[(uint32_t)fact->key];
    const Effect *pattern = fact->pattern;
    if (pattern->mask && !masks_are_same(pattern->mask, core_mask(&node->core), pattern->length))
        return false;
    return !uses_banks(node, step) ||
           banks_are_same(node->timing.banks, pattern, &node->core.effect);
}

static Fact *put_first(Fact *last, Fact *fact) {
    fact->other = last->next;
    fact->other->link = &fact->other;
    fact->link = &last->next;
    return last->next = fact;
}

static Fact *search_alternatives(Node *node, const Fact *last, uint64_t key, Access access) {
    for (Fact *fact = last->next; is_fact(fact); fact = fact->other)
        if (fact_holds(node, fact, key, access, true))
            return fact;
    return NULL;
}

// A loop whose length keeps changing has an alternative for each, too many to search every time.
Fact *memo_find(Node *node, Fact *last, uint64_t key, Access access) {
    uint64_t hash = ((uintptr_t)last + (key >> 32) * 0x9e3779b1U) * 0x9e3779b97f4a7c15U >> 40;
    Fact **hint = &node->memo->store->hints[hash % HINTS];
    Fact *fact = *hint;
    if (!fact || fact->previous != last || !fact_holds(node, fact, key, access, true))
        fact = search_alternatives(node, last, key, access);
    if (!fact)
        return NULL;
    *fact->link = fact->other;
    fact->other->link = fact->link;
    return *hint = put_first(last, fact);
}

// Where the clocks of the next state are, by those of this one. Two that met have no one answer.
static bool trace_clocks(const Memo *memo, const Clocks *next, Stamp *stamps) {
    for (size_t i = 1; i < next->count; i++)
        if (!stamp(memo, next->at[i], &stamps[i]) ||
            clock_near(&memo->clocks, next->at[i] + next->spread[i], leeway_of(memo)) !=
                (uint8_t)stamps[i])
            return false;
    return true;
}

static bool is_steady(const Clocks *before, const Clocks *after, const Stamp *stamps) {
    if (before->count != after->count)
        return false;
    for (size_t i = 1; i < after->count; i++)
        if ((uint8_t)stamps[i] != i ||
            (i + 1 < after->count && gap_above(after, i) < gap_above(before, i)))
            return false;
    return true;
}

// NULL if a total grew by more than the leeway, and so may include the distance between two clocks.
static const Growth *measure_totals(const Memo *memo) {
    MemoStore *store = memo->store;
    store->growths.count = 0;
    for (size_t i = 0; i < store->layout.totals.count; i++) {
        int64_t *total = store->layout.totals.items[i];
        int64_t amount = *total - store->totals[i];
        bool counts_cycles = total == &store->layout.timing->bank_slip;
        if (amount * (counts_cycles ? ONE_CYCLE : 1) > leeway_of(memo))
            return NULL;
        if (amount)
            array_push(&store->growths, (Growth){total, amount});
    }
    array_push(&store->growths, (Growth){0});
    return store_copy(store, store->growths.items, store->growths.count * sizeof(Growth));
}

static Trip *make_trip(Memo *memo, Fact *arrival, const Clocks *next) {
    MemoStore *store = memo->store;
    Stamp stamps[MOST_CLOCKS] = {0};
    const Growth *growths = trace_clocks(memo, next, stamps) ? measure_totals(memo) : NULL;
    if (!growths)
        return NULL;
    Trip *trip = store_allocate(store, sizeof *trip + next->count * sizeof(int64_t));
    trip->arrival = arrival;
    trip->growths = growths;
    trip->is_steady = is_steady(&memo->clocks, next, stamps);
    trip->clocks = store_copy(store, stamps, next->count * sizeof *stamps);
    for (size_t i = 1; trip->is_steady && i < next->count; i++)
        trip->shifts[i] = next->at[i] - memo->clocks.at[i];
    return trip;
}

static bool has_room_after(const Memo *memo, const Fact *last) {
    size_t count = 0;
    for (const Fact *fact = last->next; is_fact(fact); fact = fact->other)
        count++;
    return count < MOST_ALTERNATIVES && !store_is_full(memo->store);
}

static void add_fact(Memo *memo, const Fact *fact) {
    Fact *kept = store_copy(memo->store, fact, sizeof *fact);
    kept->previous = memo->last;
    kept->next = &memo->store->no_fact;
    memo->last = put_first(memo->last, kept);
}

static bool learn_trip(Node *node, Fact *jump) {
    Memo *memo = node->memo;
    Clocks next = {0};
    Fact *arrival = memo->store->credit >= 0 ? find_root(node, node->core.target, &next) : NULL;
    if (!arrival)
        return false;
    jump->trip = make_trip(memo, arrival, &next);
    if (jump->trip)
        add_fact(memo, jump);
    enter(node, arrival, &next);
    return true;
}

// A call or return that is new to the trip is taken into it, so that a loop with calls in it is
// still one trip.
static bool ends_trip(const Memo *memo, const Fact *jump) {
    if (fact_detail(jump) > (uint32_t)jump->key)
        return false;
    for (const Fact *fact = memo->last; fact->previous; fact = fact->previous)
        if (fact->key == jump->key)
            return true;
    return jump->outcome == OUTCOME_BRANCHED;
}

static bool learn_fact(Node *node, const Step *step, Outcome outcome, const OrderNotes *notes) {
    Memo *memo = node->memo;
    Fact fact = {.outcome = (uint8_t)outcome};
    if (outcome == OUTCOME_STREAMED || !has_room_after(memo, memo->last) ||
        !stamp_order(memo, notes, &fact))
        return false;
    if (outcome_jumps(outcome)) {
        fact.key = fact_key(step, node->core.target);
        if (ends_trip(memo, &fact))
            return learn_trip(node, &fact);
    } else if (outcome == OUTCOME_ACCESSED) {
        fact.key = fact_key(step, 0);
    } else {
        fact.key = fact_key(step, vector_detail(&node->core.effect));
        if (node->core.effect.length && (step->timed.skips || uses_banks(node, step)))
            fact.pattern = keep_pattern(node, step);
    }
    add_fact(memo, &fact);
    return true;
}

static void time_noted(Node *node, const Step *step, Outcome outcome, uint32_t target,
                       const Effect *effect, OrderNotes *notes) {
    Schedule schedule;
    node->timing.notes = notes;
    node_time(node, step, outcome, target, effect, &schedule);
    node->timing.notes = NULL;
    node->memo->store->reach += timing_reach(&node->timing, &schedule);
}

void memo_learn(Node *node, const Step *step, Outcome outcome) {
    MemoStore *store = node->memo->store;
    OrderNotes notes = {0};
    if (step->timed.skips)
        node->core.effect.mask = core_mask(&node->core);
    time_noted(node, step, outcome, node->core.target, &node->core.effect, &notes);
    if (store->reach + timing_lookout(&node->timing) > leeway_of(node->memo)) {
        store->wants_farther = store->far < FARTHEST;
        stop(node);
    } else if (outcome != OUTCOME_NEXT && !learn_fact(node, step, outcome, &notes)) {
        stop(node);
    }
}

// Times the instructions from `from` until just before `until`, of which none is a fact.
static void time_between(Node *node, uint32_t from, uint32_t until) {
    for (uint32_t i = from; i < until; i++)
        time_noted(node, &node->steps[i], OUTCOME_NEXT, 0, &(Effect){0}, NULL);
}

// Returns the index of the instruction that came next.
static uint32_t time_again(Node *node, const Fact *fact) {
    const Step *step = &node->steps[(uint32_t)fact->key];
    uint32_t detail = fact_detail(fact);
    Effect plain_effect = {.length = detail % (1U << DETAIL_LENGTH_BITS),
                           .mode = (uint8_t)(detail >> DETAIL_LENGTH_BITS)};
    OrderNotes notes = {.is_given = true, .answer = stamp_time(&node->memo->clocks, fact->answer)};
    time_noted(node, step, fact->outcome, detail, fact->pattern ? fact->pattern : &plain_effect,
               &notes);
    return outcome_jumps(fact->outcome) ? detail : step_index(step) + 1;
}

static void rebuild_timing(Node *node, Fact *last, uint32_t until) {
    Memo *memo = node->memo;
    MemoStore *store = memo->store;
    add_taken_trips(memo);
    earn(node, WORTH_OF_RECALLING);
    store->credit -= price_of_snapshot(node) / 2;
    note_totals(store);
    const Fact *root = last;
    for (store->path.count = 0; root->previous; root = root->previous)
        array_push(&store->path, root);
    snapshot_restore(&store->layout, root->state->words, &memo->clocks);
    memcpy(memo->clocks.spread, root->state->spreads, memo->clocks.count * sizeof(Moment));
    store->reach = 0;
    uint32_t from = (uint32_t)root->key;
    for (size_t i = store->path.count; i--;) {
        time_between(node, from, (uint32_t)store->path.items[i]->key);
        from = time_again(node, store->path.items[i]);
    }
    time_between(node, from, until);
}

void memo_depart(Node *node, Fact *last, const Step *step, Outcome outcome) {
    rebuild_timing(node, last, step_index(step));
    node->memo->last = last;
    node->timed_by = BY_LEARNING;
    memo_learn(node, step, outcome);
}

void memo_end(Node *node, const Step *step) {
    if (node->timed_by == BY_RECALLING)
        rebuild_timing(node, node->memo->last, step_index(step));
    if (node->timed_by != BY_RULES)
        stop(node);
}

bool memo_change_clocks(Node *node, const Trip *trip) {
    Memo *memo = node->memo;
    const State *state = trip->arrival->state;
    Moment next[MOST_CLOCKS];
    bool are_apart = true;
    for (size_t i = 1; i < state->clock_count; i++) {
        next[i] = stamp_time(&memo->clocks, trip->clocks[i]);
        are_apart &= i == 1 || next[i] - next[i - 1] - state->spreads[i - 1] > memo->store->far;
    }
    memo->clocks.count = state->clock_count;
    for (size_t i = 1; i < state->clock_count; i++)
        memo->clocks.at[i] = next[i];
    if (are_apart)
        return true;
    memo->last = trip->arrival;
    memo_end(node, &node->steps[trip->arrival->key]);
    return false;
}

void memo_destroy(Memo *memo) {
    if (memo)
        store_destroy(memo->store);
    free(memo);
}
