#include "emu/timing/packed.h"

#include "emu/timing/banks.h"
#include "emu/timing/reduction.h"

// For each group: when its operands exist, when its result's place is clear, and then when it goes
// in and comes out. A reduction's values follow.
typedef struct {
    int64_t *exists, *clear, *issues, *results, *values;
} Columns;

enum { COLUMNS = 4 };

Packed *packed_create(const Image *image) {
    Packed *packed = allocate(1, sizeof *packed);
    packed->image = image;
    return packed;
}

void packed_hold(Packed *packed, Holder *holder) {
    for (size_t i = 0; i < REGISTERS_PER_FILE; i++) {
        hold_array(holder, &packed->written[i]);
        hold_array(holder, &packed->touched[i]);
    }
    hold_array(holder, &packed->spare);
    footprint_hold(&packed->footprint, holder);
    packed->room = 0;
    hold_items(holder, packed->cycles, packed->room);
}

// No vector instruction starts before this.
static int64_t present_of(const Timing *timing) {
    return cycle_of(later(timing->slot, timing->barrier));
}

void packed_forget_past(Timing *timing) {
    Packed *packed = timing->packed;
    for (size_t i = 0; i < REGISTERS_PER_FILE; i++) {
        bit_times_raise(&packed->written[i], (Pieces){0}, NULL, present_of(timing), &packed->spare);
        bit_times_raise(&packed->touched[i], (Pieces){0}, NULL, present_of(timing), &packed->spare);
    }
}

static const Description *current_of(const Packed *packed) {
    return &packed->kept[packed->current].described;
}

void packed_complete_schedule(const Packed *packed, Schedule *schedule) {
    schedule->mode = packed->kept[packed->current].mode;
    schedule->element_bits =
        (uint16_t)(item_bits_of(current_of(packed)) * packed->footprint.fields);
}

static Columns columns_of(const Packed *packed) {
    size_t groups = packed->footprint.groups;
    int64_t *first = packed->cycles;
    return (Columns){first, first + groups, first + 2 * groups, first + 3 * groups,
                     first + COLUMNS * groups};
}

GroupCycles packed_group_cycles(const Packed *packed) {
    Columns columns = columns_of(packed);
    return (GroupCycles){columns.issues, columns.results};
}

// The machine makes a service's effects, and knows no mode.
static void describe(Packed *packed, const TimedInstruction *instruction, const Effect *effect) {
    uint32_t index = instruction->index;
    uint8_t mode =
        instruction->unit >= UNIT_NET ? packed->image->code.items[index].mode : effect->mode;
    packed->current = index % DESCRIPTIONS_KEPT;
    KeptDescription *kept = &packed->kept[packed->current];
    if (kept->index != index + 1 || kept->mode != mode)
        *kept = (KeptDescription){index + 1, mode, image_describe_in(packed->image, index, mode)};
}

uint32_t packed_begin(Timing *timing, const TimedInstruction *instruction, const Effect *effect) {
    Packed *packed = timing->packed;
    Footprint *footprint = &packed->footprint;
    describe(packed, instruction, effect);
    footprint_find(footprint, current_of(packed), instruction, effect, timing->settings);
    size_t needed = COLUMNS * (size_t)footprint->groups +
                    (instruction->reduces ? 2 * ((size_t)effect->length + 1) : 0);
    if (packed->room < needed) {
        packed->room = needed;
        packed->cycles = reallocate(packed->cycles, needed, sizeof(int64_t));
    }
    Columns columns = columns_of(packed);
    memset(columns.exists, 0, 2 * (size_t)footprint->groups * sizeof(int64_t));
    return footprint->groups;
}

// Fills in `exists` and `clear` as it goes.
Moment packed_wait_for_first_group(const Timing *timing, const TimedInstruction *instruction,
                                   Moment start, Register *blamed) {
    const Packed *packed = timing->packed;
    Columns columns = columns_of(packed);
    bool chains = timing->settings->chaining != CHAINING_NONE;
    array_each (track, &packed->footprint.tracks) {
        Pieces pieces = pieces_of(&packed->footprint, track);
        size_t place = track->id - REGISTER_V0;
        Moment time = 0;
        if (track->is_written) {
            bit_times_ask(&packed->touched[place], pieces, columns.clear);
            time = moment(columns.clear[0] - cycle_of(instruction->latency), WAIT_OVERWRITE);
        } else {
            bit_times_ask(&packed->written[place], pieces, columns.exists);
            time = chains && !track->is_anywhere ? moment(columns.exists[0], WAIT_CHAIN)
                                                 : later(moment(columns.exists[0], WAIT_DEPENDENCE),
                                                         timing->ready[track->id]);
        }
        if (cycle_of(time) > cycle_of(start) || (time > start && *blamed == REGISTER_SINK)) {
            start = time;
            *blamed = track->id;
        }
    }
    return start;
}

// One load or store, and how far it has got.
typedef struct {
    Timing *timing;
    const TimedInstruction *instruction;
    const Effect *effect;
    size_t pipeline;
    const Slice *slice;
} Walk;

static uint64_t address_of(const Walk *walk, uint32_t item) {
    const Description *described = current_of(walk->timing->packed);
    uint32_t fields = walk->timing->packed->footprint.fields;
    uint64_t bits = described->access == ACCESS_STORE ? described->reads[READ_STORED].bits
                                                      : described->writes[0].bits;
    const uint64_t *addresses = walk->effect->addresses;
    return addresses ? addresses[item / fields] + item % fields * bits / 8
                     : walk->effect->low + item * bits / 8;
}

// Delays the next group until its items have their banks, and returns its latency. Items that are
// bound to be neighbours share the access to a word.
static int64_t take_banks(Walk *walk, int64_t *issue) {
    Timing *timing = walk->timing;
    const Footprint *footprint = &timing->packed->footprint;
    const Description *described = current_of(timing->packed);
    bool is_scattered = described->is_strided || register_is_v(described->b);
    uint64_t taken = UINT64_MAX;
    bool all_hit = true;
    for (uint32_t group = walk->slice->group;
         walk->slice <= array_last(&footprint->slices) && walk->slice->group == group;
         walk->slice++)
        for (uint32_t item = walk->slice->from; item < walk->slice->to; item++) {
            uint64_t address = address_of(walk, item);
            uint64_t word = address / timing->banks->word_bytes;
            if (word == taken && (!is_scattered || item % footprint->fields))
                continue;
            taken = word;
            BankAccess access =
                banks_access(timing, walk->instruction, walk->pipeline, address, *issue);
            timing->bank_slip += access.cycle - *issue;
            *issue = access.cycle;
            all_hit &= access.hits;
        }
    return latency_after_banks(timing, walk->instruction, all_hit);
}

static void place_groups(Walk *walk, int64_t start) {
    const Packed *packed = walk->timing->packed;
    const TimedInstruction *instruction = walk->instruction;
    Columns columns = columns_of(packed);
    bool uses_banks = walk->timing->banks && instruction->access && instruction->unit < UNIT_NET;
    int64_t latency = cycle_of(instruction->latency);
    int64_t issue = start - 1;
    int64_t result = -1;
    for (size_t group = 0; group < packed->footprint.groups; group++) {
        issue = later(issue + 1, later(columns.exists[group], columns.clear[group] - latency));
        int64_t own_latency = uses_banks ? take_banks(walk, &issue) : latency;
        result = later(later(result + 1, columns.clear[group]), issue + own_latency);
        columns.issues[group] = issue;
        columns.results[group] = result;
    }
}

// The cycle of a reduction's last operation. Its first value is the one that it starts from.
static int64_t reduce(const Timing *timing, const TimedInstruction *instruction, int64_t start) {
    const Packed *packed = timing->packed;
    Columns columns = columns_of(packed);
    size_t count = 0;
    int64_t arrival = columns.values[count++] = start;
    array_each (slice, &packed->footprint.slices) {
        arrival = later(arrival, columns.exists[slice->group]);
        for (uint32_t item = slice->from; item < slice->to; item++)
            columns.values[count++] = arrival;
    }
    bool is_serial = timing->settings->reduction == REDUCTION_SERIAL ||
                     current_of(packed)->reduction == REDUCTION_ORDERED;
    Adder adder = {cycle_of(instruction->latency), packed->footprint.items_per_group, is_serial};
    return reduction_last_operation(adder, columns.values, count, columns.values + count);
}

static void record_bits(Timing *timing) {
    Packed *packed = timing->packed;
    Columns columns = columns_of(packed);
    int64_t past = present_of(timing);
    array_each (track, &packed->footprint.tracks) {
        Pieces pieces = pieces_of(&packed->footprint, track);
        size_t place = track->id - REGISTER_V0;
        const int64_t *cycles = track->is_written    ? columns.results
                                : track->is_anywhere ? &columns.issues[packed->footprint.groups - 1]
                                                     : columns.issues;
        bit_times_raise(&packed->touched[place], pieces, cycles, past, &packed->spare);
        if (track->is_written)
            bit_times_raise(&packed->written[place], pieces, cycles, past, &packed->spare);
    }
}

GroupTimes packed_pass_groups(Timing *timing, const TimedInstruction *instruction,
                              const Effect *effect, size_t pipeline, Moment binding) {
    Packed *packed = timing->packed;
    Columns columns = columns_of(packed);
    size_t last = packed->footprint.groups - 1;
    place_groups(&(Walk){timing, instruction, effect, pipeline, packed->footprint.slices.items},
                 cycle_of(binding));
    GroupTimes times = {later(binding, moment(columns.issues[0], WAIT_BANK)),
                        moment(columns.issues[last], WAIT_ISSUE),
                        moment(columns.results[0], WAIT_ISSUE),
                        moment(columns.results[last], WAIT_ISSUE)};
    if (instruction->reduces) {
        times.last_issue = moment(reduce(timing, instruction, columns.issues[0]), WAIT_ISSUE);
        times.last_result = times.last_issue + instruction->latency;
    }
    // Which group gives which element of these results depends on the values.
    bool comes_at_end = instruction->reduces || current_of(packed)->reach == REACH_PACKED;
    for (size_t group = 0; comes_at_end && group <= last; group++)
        columns.results[group] = cycle_of(times.last_result);
    packed->first_readable = moment(columns.results[0], WAIT_ISSUE);
    record_bits(timing);
    return times;
}

void packed_record_results(Timing *timing, Moment done) {
    const Packed *packed = timing->packed;
    Moment complete = done + delay(0, WAIT_DEPENDENCE);
    bool chains = timing->settings->chaining != CHAINING_NONE;
    for (size_t i = 0; i < packed->footprint.write_count; i++) {
        Register id = packed->footprint.writes[i];
        timing->ready[id] = complete;
        timing->ready[FOR_VECTORS + id] =
            chains ? packed->first_readable + delay(0, WAIT_CHAIN) : complete;
    }
}
