#include "emu/timing/banks.h"

enum { WORD_BYTES = 8, TRACKED_VECTORS = REGISTER_VM - REGISTER_V0 + 1, MOST_SPANS = 1024 };

// The bank is busy from `begin` until just before `end`.
typedef struct {
    int64_t begin, end;
} Span;

// In rising order, with room for an access between any two. An older instruction has first claim
// on a bank, and one on another pipeline may use the gaps that it leaves.
typedef ARRAY(Span) Bank;

struct Banks {
    Bank *banks;
    size_t count, groups;
    int64_t busy;
    // For each register and group: when it was last written, and last read or written.
    int64_t *written, *touched;
};

Banks *banks_create(const Settings *settings) {
    Banks *banks = allocate(1, sizeof *banks);
    banks->count = (size_t)settings->banks;
    banks->busy = settings->bank_busy;
    banks->groups = (size_t)((settings->mvl + settings->lanes - 1) / settings->lanes);
    banks->banks = allocate(banks->count, sizeof(Bank));
    banks->written = allocate(TRACKED_VECTORS * banks->groups, sizeof(int64_t));
    banks->touched = allocate(TRACKED_VECTORS * banks->groups, sizeof(int64_t));
    return banks;
}

void banks_free(Banks *banks) {
    if (!banks)
        return;
    for (size_t i = 0; i < banks->count; i++)
        array_free(&banks->banks[i]);
    free(banks->banks);
    free(banks->written);
    free(banks->touched);
    free(banks);
}

static size_t first_span_ending_after(const Bank *bank, int64_t cycle) {
    if (!bank->count || array_last(bank)->end <= cycle)
        return bank->count;
    size_t low = 0;
    for (size_t high = bank->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (bank->items[middle].end <= cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void remove_spans(Bank *bank, size_t first, size_t count) {
    bank->count -= count;
    memmove(&bank->items[first], &bank->items[first + count], (bank->count - first) * sizeof(Span));
}

// Forgets what ended by `floor`. If a pipeline lags so far behind that too much remains, the
// oldest gaps are closed, which keeps memory bounded and can only make that pipeline later.
static void forget_old_spans(Bank *bank, int64_t floor) {
    remove_spans(bank, 0, first_span_ending_after(bank, floor));
    if (bank->count >= MOST_SPANS) {
        bank->items[0].end = bank->items[MOST_SPANS / 2].end;
        remove_spans(bank, 1, MOST_SPANS / 2);
    }
}

// Takes the bank at the first cycle from `earliest` at which it stays free for long enough.
static int64_t reserve(Bank *bank, int64_t earliest, int64_t busy, int64_t floor) {
    if (bank->count && bank->count == bank->capacity)
        forget_old_spans(bank, floor);
    size_t at = first_span_ending_after(bank, earliest);
    if (at < bank->count && bank->items[at].begin < earliest + busy)
        earliest = bank->items[at++].end;
    if (at && earliest - bank->items[at - 1].end < busy) {
        bank->items[--at].end = earliest + busy;
    } else {
        array_push(bank, (Span){0});
        memmove(&bank->items[at + 1], &bank->items[at], (bank->count - 1 - at) * sizeof(Span));
        bank->items[at] = (Span){earliest, earliest + busy};
    }
    if (at + 1 < bank->count && bank->items[at + 1].begin - bank->items[at].end < busy) {
        bank->items[at].end = bank->items[at + 1].end;
        remove_spans(bank, at + 1, 1);
    }
    return earliest;
}

// No later access can be earlier than this.
static int64_t memory_floor(const Timing *timing) {
    static const unsigned memory_units[] = {CLASS_LOAD, CLASS_STORE, UNIT_MEM};
    int64_t floor = INT64_MAX;
    for (size_t i = 0; i < COUNT_OF(memory_units); i++) {
        unsigned unit = memory_units[i];
        for (size_t pipeline = 0; pipeline < timing->pipelines[unit]; pipeline++)
            if (timing->free_at[pipeline][unit] < floor)
                floor = timing->free_at[pipeline][unit];
    }
    return cycle_of(later(floor, later(timing->slot, timing->barrier)));
}

static int64_t access_group(Timing *timing, const Effect *effect, size_t group, int64_t cycle,
                            int64_t floor) {
    Banks *banks = timing->banks;
    size_t lanes = (size_t)timing->settings.lanes;
    int64_t earliest = cycle;
    for (size_t i = group * lanes; i < (group + 1) * lanes && i < effect->length; i++) {
        uint64_t address = effect->addresses ? effect->addresses[i] : effect->low + i * WORD_BYTES;
        cycle =
            reserve(&banks->banks[address / WORD_BYTES % banks->count], cycle, banks->busy, floor);
    }
    timing->bank_slip += cycle - earliest;
    return cycle;
}

static int64_t *groups_of(const Banks *banks, int64_t *table, Register id) {
    return table + (size_t)(id - REGISTER_V0) * banks->groups;
}

GroupIssues banks_issue_groups(Timing *timing, const TimedInstruction *instruction,
                               const Effect *effect, int64_t earliest) {
    Banks *banks = timing->banks;
    Register written = instruction->written;
    bool writes = instruction->overwritten == written;
    // A scalar that sets the mask replaces all of it at once.
    if (written == REGISTER_VM && !written_by_vector(timing, written))
        memset(groups_of(banks, banks->written, written), 0, banks->groups * sizeof(int64_t));

    int64_t latency = instruction->latency / ONE_CYCLE;
    int64_t floor = memory_floor(timing);
    size_t lanes = (size_t)timing->settings.lanes;
    GroupIssues issues = {.last = earliest - 1};
    for (size_t group = 0; group * lanes < effect->length; group++) {
        int64_t cycle = issues.last + 1;
        for (size_t i = 0; i < instruction->vector_count; i++) {
            Register id = instruction->vectors[i];
            if (written_by_vector(timing, id))
                cycle = later(cycle, groups_of(banks, banks->written, id)[group]);
        }
        if (writes)
            cycle = later(cycle, groups_of(banks, banks->touched, written)[group] - latency);
        if (instruction->access && instruction->unit < UNIT_NET)
            cycle = access_group(timing, effect, group, cycle, floor);

        for (size_t i = 0; i < instruction->vector_count; i++) {
            int64_t *touched = &groups_of(banks, banks->touched, instruction->vectors[i])[group];
            *touched = later(*touched, cycle);
        }
        if (writes)
            groups_of(banks, banks->written, written)[group] =
                groups_of(banks, banks->touched, written)[group] = cycle + latency;
        issues.first = group ? issues.first : cycle;
        issues.last = cycle;
    }
    return issues;
}
