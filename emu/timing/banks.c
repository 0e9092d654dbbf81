#include "emu/timing/banks.h"

enum { MOST_SPANS = 1024 };

Banks *banks_create(const Timing *timing, unsigned word_bytes) {
    const Settings *settings = timing->settings;
    size_t pipelines = (size_t)timing->pipelines[CLASS_LOAD] + timing->pipelines[CLASS_STORE] +
                       timing->pipelines[UNIT_MEM];
    const size_t ports[] = {
        [PORTS_SHARED] = 1, [PORTS_READ_WRITE] = 2, [PORTS_PER_PIPELINE] = pipelines};
    Banks *banks = allocate(1, sizeof *banks);
    banks->count = (size_t)settings->banks;
    banks->ports = ports[settings->bank_ports];
    banks->busy = settings->bank_busy == AUTO ? settings->latency_load : settings->bank_busy;
    banks->hit_busy = banks->busy;
    if (settings->bank_row_words && settings->bank_row_hit != AUTO) {
        banks->open_rows = allocate(banks->count, sizeof(uint64_t));
        if (settings->bank_row_hit < banks->busy)
            banks->hit_busy = settings->bank_row_hit;
    }
    banks->groups =
        timing->packed ? 1 : (size_t)((settings->mvl + settings->lanes - 1) / settings->lanes);
    banks->banks = allocate(banks->ports * banks->count, sizeof(Bank));
    banks->is_itemised = timing->itemised || timing->packed;
    banks->word_bytes = word_bytes;
    banks->word_bits = (unsigned)__builtin_ctz(word_bytes);
    if (pipelines == 1)
        banks->free_at = allocate(banks->count, sizeof(int64_t));
    banks->issues = allocate(banks->groups, sizeof(int64_t));
    banks->written = allocate(TRACKED_VECTORS * banks->groups, sizeof(int64_t));
    banks->touched = allocate(TRACKED_VECTORS * banks->groups, sizeof(int64_t));
    return banks;
}

void banks_hold(Banks *banks, Holder *holder) {
    hold_items(holder, banks->banks, banks->ports * banks->count);
    hold_items(holder, banks->open_rows, banks->count);
    for (size_t i = 0; i < banks->ports * banks->count; i++)
        hold_array(holder, &banks->banks[i]);
    hold_items(holder, banks->free_at, banks->count);
    hold_items(holder, banks->issues, banks->groups);
    hold_items(holder, banks->written, TRACKED_VECTORS * banks->groups);
    hold_items(holder, banks->touched, TRACKED_VECTORS * banks->groups);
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

// Takes the bank at the first cycle from `earliest` at which it stays free for long enough. Gaps
// too short for any access, which needs at least `least`, are closed.
static int64_t reserve(Bank *bank, int64_t earliest, int64_t busy, int64_t least, int64_t floor) {
    if (!busy)
        return earliest;
    if (bank->count && bank->count == bank->capacity)
        forget_old_spans(bank, floor);
    size_t at = first_span_ending_after(bank, earliest);
    while (at < bank->count && bank->items[at].begin < earliest + busy)
        earliest = bank->items[at++].end;
    if (at && earliest - bank->items[at - 1].end < least) {
        bank->items[--at].end = earliest + busy;
    } else {
        array_push(bank, (Span){0});
        memmove(&bank->items[at + 1], &bank->items[at], (bank->count - 1 - at) * sizeof(Span));
        bank->items[at] = (Span){earliest, earliest + busy};
    }
    if (at + 1 < bank->count && bank->items[at + 1].begin - bank->items[at].end < least) {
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

// A division for each element would take most of the time.
ALWAYS_INLINE size_t bank_of(uint64_t word, size_t count) {
    return count & (count - 1) ? word % count : word & (count - 1);
}

// Whether two lists differ only by whole rounds. Most are the same distance apart all along, which
// takes no more divisions.
static bool differ_by_rounds(const uint64_t *a, const uint64_t *b, size_t count, uint64_t round) {
    uint64_t distance = *a - *b;
    uint64_t unevenness = 0;
    for (size_t i = 0; i < count; i++)
        unevenness |= (a[i] - b[i]) ^ distance;
    for (size_t i = 0; unevenness && i < count; i++)
        if (a[i] % round != b[i] % round)
            return false;
    return true;
}

bool banks_are_same(const Banks *banks, const Effect *one, const Effect *other) {
    if (!one->addresses != !other->addresses)
        return false;
    const uint64_t *a = one->addresses ? one->addresses : &one->low;
    const uint64_t *b = one->addresses ? other->addresses : &other->low;
    size_t count = one->addresses ? one->length : 1;
    uint64_t round = banks->count * banks->word_bytes;
    if (round & (round - 1))
        return *a % round == *b % round && differ_by_rounds(a, b, count, round);
    // Most accesses that differ do so at once.
    if ((*a ^ *b) & (round - 1))
        return false;
    uint64_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= a[i] ^ b[i];
    return !(differences & (round - 1));
}

void banks_forget_past(Timing *timing) {
    const Banks *banks = timing->banks;
    int64_t floor = memory_floor(timing);
    for (Bank *bank = banks->banks; bank < banks->banks + banks->ports * banks->count; bank++)
        if (bank->count)
            remove_spans(bank, 0, first_span_ending_after(bank, floor));
}

static size_t port_of(const Timing *timing, const TimedInstruction *instruction, size_t pipeline) {
    if (timing->settings->bank_ports != PORTS_PER_PIPELINE)
        return timing->settings->bank_ports == PORTS_READ_WRITE &&
               instruction->unit_class == CLASS_STORE;
    size_t loads = instruction->unit > CLASS_LOAD ? timing->pipelines[CLASS_LOAD] : 0;
    size_t stores = instruction->unit > CLASS_STORE ? timing->pipelines[CLASS_STORE] : 0;
    return loads + stores + pipeline;
}

// An element belongs to the word of its first byte. A bank's open row is that of its last access in
// program order, for all its ports.
BankAccess banks_access(Timing *timing, const TimedInstruction *instruction, size_t pipeline,
                        uint64_t address, int64_t earliest) {
    Banks *banks = timing->banks;
    uint64_t word = address / banks->word_bytes;
    size_t bank = bank_of(word, banks->count);
    bool hits = false;
    if (banks->open_rows) {
        uint64_t row = word / banks->count / (uint64_t)timing->settings->bank_row_words + 1;
        hits = banks->open_rows[bank] == row;
        banks->open_rows[bank] = row;
    }
    Bank *port = &banks->banks[port_of(timing, instruction, pipeline) * banks->count + bank];
    return (BankAccess){reserve(port, earliest, hits ? banks->hit_busy : banks->busy,
                                banks->hit_busy, memory_floor(timing)),
                        hits};
}

// Each of these delays the groups until the one before has gone and their own elements have their
// banks, and returns the cycles that this lost.

static int64_t take_banks_between_spans(Timing *timing, const Effect *effect) {
    const Banks banks = *timing->banks;
    const Effect access = *effect;
    size_t lanes = (size_t)timing->settings->lanes;
    int64_t floor = memory_floor(timing);
    int64_t cycle = -1;
    int64_t slip = 0;
    for (size_t group = 0, i = 0; i < access.length; group++) {
        int64_t earliest = cycle = later(cycle + 1, banks.issues[group]);
        for (size_t end = i + lanes < access.length ? i + lanes : access.length; i < end; i++) {
            size_t bank = bank_of(access.addresses ? access.addresses[i] >> banks.word_bits
                                                   : (access.low >> banks.word_bits) + i,
                                  banks.count);
            cycle = reserve(&banks.banks[bank], cycle, banks.busy, banks.busy, floor);
        }
        slip += cycle - earliest;
        banks.issues[group] = cycle;
    }
    return slip;
}

ALWAYS_INLINE int64_t take_bank(const Banks *banks, size_t bank, int64_t cycle) {
    cycle = later(cycle, banks->free_at[bank]);
    banks->free_at[bank] = cycle + banks->busy;
    return cycle;
}

ALWAYS_INLINE int64_t take_banks_for_lanes(Banks banks, const Effect *effect, size_t lanes) {
    const uint64_t *address = effect->addresses;
    int64_t *issue = banks.issues;
    int64_t cycle = -1;
    int64_t slip = 0;
    for (size_t left = effect->length; left; issue++) {
        int64_t earliest = cycle = later(cycle + 1, *issue);
        if (UNLIKELY(left < lanes)) {
            for (; left; left--)
                cycle =
                    take_bank(&banks, bank_of(*address++ >> banks.word_bits, banks.count), cycle);
        } else {
            UNROLLED
            for (size_t i = 0; i < lanes; i++)
                cycle =
                    take_bank(&banks, bank_of(*address++ >> banks.word_bits, banks.count), cycle);
            left -= lanes;
        }
        slip += cycle - earliest;
        *issue = cycle;
    }
    return slip;
}

// Any addresses on the only pipeline. The usual machines get a loop compiled for them.
__attribute__((noinline)) static int64_t take_banks_in_order(const Timing *timing,
                                                             const Effect *effect) {
    const Banks banks = *timing->banks;
    size_t lanes = (size_t)timing->settings->lanes;
    if (banks.count & (banks.count - 1))
        return take_banks_for_lanes(banks, effect, lanes);
    switch (lanes) {
    case 1: return take_banks_for_lanes(banks, effect, 1);
    case 4: return take_banks_for_lanes(banks, effect, 4);
    default: return take_banks_for_lanes(banks, effect, lanes);
    }
}

// Consecutive elements on the only pipeline go round the banks. If a round outlasts bank_busy, they
// cannot meet each other, and only the groups near either end can meet another instruction's.
static int64_t take_banks_in_turn(Timing *timing, const Effect *effect, size_t groups) {
    const Banks banks = *timing->banks;
    size_t lanes = (size_t)timing->settings->lanes;
    size_t busy = (size_t)banks.busy;
    size_t clear_groups = busy * lanes <= banks.count && groups > busy ? groups - busy : 0;
    int64_t cycle = -1;
    int64_t slip = 0;
    size_t group = 0;
    size_t bank = bank_of(effect->low >> banks.word_bits, banks.count);
    for (; group < groups; group++) {
        if (group < clear_groups && later(cycle + 1, banks.issues[group]) >= banks.all_free_at) {
            for (; group < clear_groups; group++)
                banks.issues[group] = cycle = later(cycle + 1, banks.issues[group]);
            bank = bank_of((effect->low >> banks.word_bits) + group * lanes, banks.count);
        }
        int64_t earliest = cycle = later(cycle + 1, banks.issues[group]);
        for (size_t left = group + 1 < groups ? lanes : effect->length - group * lanes; left;
             left--) {
            cycle = take_bank(&banks, bank, cycle);
            bank = bank + 1 == banks.count ? 0 : bank + 1;
        }
        slip += cycle - earliest;
        banks.issues[group] = cycle;
    }
    return slip;
}

static void access_memory(Timing *timing, const Effect *effect, size_t groups) {
    Banks *banks = timing->banks;
    timing->bank_slip += !banks->free_at     ? take_banks_between_spans(timing, effect)
                         : effect->addresses ? take_banks_in_order(timing, effect)
                                             : take_banks_in_turn(timing, effect, groups);
    banks->all_free_at = banks->issues[groups - 1] + banks->busy;
}

static int64_t *groups_of(const Banks *banks, int64_t *table, Register id) {
    return table + (size_t)(id - REGISTER_V0) * banks->groups;
}

int64_t banks_written_at(const Banks *banks, Register id, size_t group) {
    return groups_of(banks, banks->written, id)[group];
}

// Each of `times` becomes at least its `bounds` less `lead`.
static void raise_to(int64_t *restrict times, const int64_t *restrict bounds, int64_t lead,
                     size_t count) {
    for (size_t i = 0; i < count; i++)
        times[i] = later(times[i], bounds[i] - lead);
}

static bool is_written_late(const Timing *timing, Register id, int64_t start) {
    return timing->banks->written_pace[id - REGISTER_V0] > start && written_by_vector(timing, id);
}

static bool writes_vector(const TimedInstruction *instruction) {
    return instruction->overwritten == instruction->written;
}

static int64_t latency_of(const TimedInstruction *instruction) {
    return cycle_of(instruction->latency);
}

static bool overwrites_too_soon(const Banks *banks, const TimedInstruction *instruction,
                                int64_t start) {
    return writes_vector(instruction) && banks->touched_pace[instruction->written - REGISTER_V0] >
                                             start + latency_of(instruction);
}

static bool may_wait_for_registers(const Timing *timing, const TimedInstruction *instruction,
                                   int64_t start) {
    for (size_t i = 0; i < instruction->vector_count; i++)
        if (is_written_late(timing, instruction->vectors[i], start))
            return true;
    return overwrites_too_soon(timing->banks, instruction, start);
}

// Sets each group's issue to the earliest that its registers allow.
static void wait_for_groups(Timing *timing, const TimedInstruction *instruction, int64_t start,
                            size_t count) {
    Banks *banks = timing->banks;
    int64_t *issues = banks->issues;
    UNROLLED
    for (size_t group = 0; group < count; group++)
        issues[group] = start;
    for (size_t i = 0; i < instruction->vector_count; i++)
        if (is_written_late(timing, instruction->vectors[i], start))
            raise_to(issues, groups_of(banks, banks->written, instruction->vectors[i]), 0, count);
    if (overwrites_too_soon(banks, instruction, start))
        raise_to(issues, groups_of(banks, banks->touched, instruction->written),
                 latency_of(instruction), count);
}

static void record_groups(Banks *banks, const TimedInstruction *instruction, size_t count) {
    const int64_t *issues = banks->issues;
    int64_t pace = issues[count - 1] - (int64_t)(count - 1);
    Register written = instruction->written;
    for (size_t i = 0; i < instruction->vector_count; i++) {
        Register id = instruction->vectors[i];
        raise_to(groups_of(banks, banks->touched, id), issues, 0, count);
        raise_to(&banks->touched_pace[id - REGISTER_V0], &pace, 0, 1);
    }
    if (!writes_vector(instruction))
        return;
    int64_t latency = latency_of(instruction);
    raise_to(&banks->written_pace[written - REGISTER_V0], &pace, -latency, 1);
    raise_to(&banks->touched_pace[written - REGISTER_V0], &pace, -latency, 1);
    int64_t *results = groups_of(banks, banks->written, written);
    int64_t *touched = groups_of(banks, banks->touched, written);
    for (size_t group = 0; group < count; group++)
        results[group] = touched[group] = issues[group] + latency;
}

GroupIssues banks_issue_groups(Timing *timing, const TimedInstruction *instruction,
                               const Effect *effect, int64_t earliest, size_t count) {
    Banks *banks = timing->banks;
    // A scalar that sets the mask replaces all of it at once.
    if (instruction->written == REGISTER_VM && !written_by_vector(timing, REGISTER_VM))
        memset(groups_of(banks, banks->written, REGISTER_VM), 0, banks->groups * sizeof(int64_t));

    bool uses_banks = banks->busy && instruction->access && instruction->unit < UNIT_NET;
    if (!uses_banks && !may_wait_for_registers(timing, instruction, earliest))
        return (GroupIssues){earliest, earliest + (int64_t)count - 1};

    int64_t *issues = banks->issues;
    wait_for_groups(timing, instruction, earliest, count);
    if (uses_banks)
        access_memory(timing, effect, count);
    else
        for (size_t group = 1; group < count; group++)
            issues[group] = later(issues[group], issues[group - 1] + 1);
    if (issues[count - 1] - issues[0] >= (int64_t)count)
        record_groups(banks, instruction, count);
    return (GroupIssues){issues[0], issues[count - 1]};
}
