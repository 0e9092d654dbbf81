// Set-up and summary. The rules themselves are in scalar.h, vector.h and banks.c.
#include "emu/timing/timing.h"

#include "emu/timing/banks.h"
#include "emu/timing/itemised.h"
#include "emu/timing/packed.h"
#include "emu/timing/rare_rules.h"

int64_t latency_of_class(const Settings *settings, UnitClass unit_class) {
    const int64_t latencies[VECTOR_CLASS_COUNT] = {
        settings->latency_load,  settings->latency_store, settings->latency_add,
        settings->latency_mul,   settings->latency_div,   settings->latency_recip,
        settings->latency_shift, settings->latency_logic, settings->latency_compare};
    return unit_class < VECTOR_CLASS_COUNT ? latencies[unit_class] : 1;
}

static int64_t scalar_latency(const Settings *s, UnitClass unit_class) {
    const int64_t latencies[] = {[CLASS_LOAD] = s->scalar_load,    [CLASS_STORE] = s->scalar_store,
                                 [CLASS_ADD] = s->scalar_add,      [CLASS_MUL] = s->scalar_mul,
                                 [CLASS_DIV] = s->scalar_div,      [CLASS_ALU] = s->scalar_alu,
                                 [CLASS_BRANCH] = s->scalar_branch};
    int64_t latency =
        latencies[unit_class] == AUTO ? latency_of_class(s, unit_class) : latencies[unit_class];
    return latency > 1 ? latency : 1;
}

static unsigned pipelines_of(const Settings *s, unsigned unit) {
    const int64_t counts[UNIT_COUNT] = {s->units_load,
                                        s->units_store,
                                        s->units_add,
                                        s->units_mul,
                                        s->units_div,
                                        s->units_recip,
                                        s->units_shift,
                                        s->units_logic,
                                        s->units_compare,
                                        s->units_mem,
                                        s->units_arith,
                                        1,
                                        1,
                                        1};
    if ((unit == CLASS_ADD || unit == CLASS_MUL) && s->units_arith)
        return 0;
    if (unit == UNIT_MEM && s->units_load > 0 && s->units_store > 0)
        return 0;
    return counts[unit] > 0 ? (unsigned)counts[unit] : 0;
}

static int64_t queue_depth_of(const Settings *s, unsigned unit) {
    bool is_memory = unit <= CLASS_STORE || unit == UNIT_MEM;
    return is_memory && s->memory_queue_depth != AUTO ? s->memory_queue_depth : s->queue_depth;
}

static int64_t scalar_gap(const Settings *settings) {
    return settings->issue_cycles > 1 ? settings->issue_cycles : 1;
}

static void set_source(TimedInstruction *timed, size_t place, Register id) {
    bool is_vector = register_has_elements(id);
    timed->sources[place] = (uint8_t)(id + (is_vector ? FOR_VECTORS : 0));
    if (is_vector)
        timed->vectors[timed->vector_count++] = id;
}

// One that counts the mask must look at every bit. So must one that replaces its own.
static bool obeys_mask(const Description *instruction) {
    return instruction->is_masked && instruction->a != REGISTER_VM && !instruction->service &&
           !(register_is_v(instruction->written) &&
             instruction_writes(instruction, instruction->reads[READ_MASK].first));
}

bool timing_skips_elements(const Description *instruction, const Settings *settings) {
    return settings->masked_elements == MASKED_SKIPPED && obeys_mask(instruction);
}

// packed.c has the rules for the V registers.
static void decode_packed_operands(TimedInstruction *timed, const Description *instruction) {
    const Register sources[] = {instruction->a, instruction->b, instruction->c};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        timed->sources[i] = register_is_v(sources[i]) ? REGISTER_R0 : sources[i];
    timed->written = register_is_v(instruction->written) ? REGISTER_SINK : instruction->written;
    timed->length = instruction->reads[READ_LENGTH].first;
    timed->mask = instruction->reads[READ_MASK].first;
    timed->reduces = instruction->reduction;
}

static void decode_vector(TimedInstruction *timed, const Description *instruction,
                          const Settings *settings, bool is_packed) {
    UnitClass unit_class = instruction->unit_class;
    timed->kind = SCHEDULED_VECTOR;
    if (timed->unit != UNIT_ARITH)
        timed->unit = pipelines_of(settings, unit_class) ? (uint8_t)unit_class : UNIT_MEM;
    timed->latency =
        (int32_t)delay(latency_of_class(settings, unit_class) + settings->transfer, WAIT_ISSUE);
    if (timed->access == ACCESS_STREAM) {
        timed->latency +=
            (int32_t)delay(settings->latency_load + settings->latency_store, WAIT_ISSUE);
        memcpy(timed->sources,
               (Register[]){instruction->stored, instruction->a, instruction->b, instruction->c},
               sizeof timed->sources);
        return;
    }
    timed->obeys_mask = obeys_mask(instruction);
    timed->skips = timing_skips_elements(instruction, settings);
    if (is_packed) {
        decode_packed_operands(timed, instruction);
        return;
    }
    timed->length = REGISTER_VLR;
    timed->mask = REGISTER_VM;
    if (register_has_elements(instruction->written))
        timed->overwritten = instruction->written;
    // Counting the mask names it, and it is then a source like any other instruction's.
    Register mask = instruction->is_masked ? REGISTER_VM : REGISTER_R0;
    timed->reduces = unit_class == CLASS_ADD && !register_has_elements(instruction->written);
    bool stores = timed->access == ACCESS_STORE;
    Register a = instruction->a == mask ? REGISTER_R0 : instruction->a;
    const Register sources[] = {stores ? instruction->stored : a, instruction->b, mask,
                                stores ? a : instruction->c};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        set_source(timed, i, sources[i]);
}

static void decode_service(TimedInstruction *timed, const Description *instruction,
                           const Settings *settings) {
    timed->kind = SCHEDULED_VECTOR;
    timed->unit = instruction->unit_class == CLASS_NET       ? UNIT_NET
                  : instruction->service == SERVICE_CONVOLVE ? UNIT_LINE
                                                             : UNIT_ARRAY;
    timed->latency = (int32_t)delay(settings->transfer, WAIT_ISSUE);
    timed->length = REGISTER_VLR;
    timed->overwritten = register_is_v(instruction->written) ? instruction->written : REGISTER_R0;
    const Register sources[] = {instruction->a, instruction->b,
                                instruction->stored ? instruction->stored : instruction->c,
                                instruction->is_masked ? REGISTER_VM : REGISTER_R0};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        set_source(timed, i, sources[i]);
}

static void decode_scalar(TimedInstruction *timed, const Description *instruction,
                          const Settings *settings) {
    timed->sources[0] = instruction->a;
    timed->sources[1] = timed->access == ACCESS_STORE ? instruction->stored : instruction->b;
    timed->sources[2] = instruction->reads[READ_LENGTH].count ? REGISTER_VLR : instruction->c;
    bool also_sets_length =
        instruction->written != REGISTER_VLR && instruction_writes(instruction, REGISTER_VLR);
    timed->also_ready =
        also_sets_length ? REGISTER_VLR : (uint8_t)(FOR_VECTORS + instruction->written);
    int64_t latency =
        timed->kind == SCHEDULED_SCALAR ? scalar_latency(settings, instruction->unit_class) : 0;
    timed->latency = (int32_t)delay(latency, WAIT_SCALAR);
    timed->holds_slot = instruction->unit_class == CLASS_BRANCH && latency > scalar_gap(settings) &&
                        !timed->is_delayed;
}

TimedInstruction timing_decode(const Image *image, uint32_t index, const Description *instruction,
                               const Settings *settings, bool scalars_folded) {
    const Instruction *flags = &image->code.items[index];
    UnitClass unit_class = instruction->unit_class;
    TimedInstruction timed = {.kind = scalars_folded || flags->untimed ? SCHEDULED_FREE
                                                                       : SCHEDULED_SCALAR,
                              .written = instruction->written,
                              .access = instruction->access,
                              .unit_class = (uint8_t)unit_class,
                              .is_delayed = flags->delayed,
                              .index = index};
    bool takes_time = timed.kind == SCHEDULED_SCALAR && instruction->counts_flops;
    if (settings->units_arith && (unit_class == CLASS_ADD || unit_class == CLASS_MUL) &&
        (takes_time || instruction->is_vector))
        timed.unit = UNIT_ARITH;
    if (instruction->service)
        decode_service(&timed, instruction, settings);
    else if (instruction->is_vector)
        decode_vector(&timed, instruction, settings, isa_packs_elements(image_isa(image)));
    else
        decode_scalar(&timed, instruction, settings);
    return timed;
}

bool timing_folds_scalars(const Image *image, const Settings *settings) {
    for (size_t i = 0; settings->scalar_cost == SCALARS_FOLDED && i < image->code.count; i++)
        if (image_describe(image, i).is_vector)
            return true;
    return false;
}

// Where addresses count elements, an element is one word.
static unsigned bank_word_bytes(const Image *image, const Settings *settings) {
    unsigned own = image_isa(image)->word_bytes;
    // A set whose memory is made of shorter words has no other addresses.
    if (own < sizeof(double) || own == settings->bank_bytes)
        return own;
    for (size_t i = 0; i < image->code.count; i++)
        if (image_describe(image, i).counts_elements)
            return own;
    return (unsigned)settings->bank_bytes;
}

static void start_memory(Timing *timing, const Image *image) {
    const Settings *settings = timing->settings;
    unsigned word_bytes = settings->banks ? bank_word_bytes(image, settings) : 0;
    bool has_plain_banks = !settings->bank_row_words && settings->bank_ports == PORTS_SHARED &&
                           word_bytes == image_isa(image)->word_bytes;
    if (isa_packs_elements(image_isa(image)))
        timing->packed = packed_create(image);
    else if (settings->masked_elements == MASKED_SKIPPED || (settings->banks && !has_plain_banks))
        timing->itemised = itemised_create(settings);
    if (settings->banks)
        timing->banks = banks_create(timing, word_bytes);
}

void timing_start(Timing *timing, const Image *image, const Settings *settings,
                  bool scalars_folded) {
    timing->settings = settings;
    timing->slot = timing->latest_start = moment(0, WAIT_ISSUE);
    timing->scalar_gap = delay(scalar_gap(settings), WAIT_ISSUE);
    timing->vector_gap = delay(settings->issue_cycles, WAIT_ISSUE);
    timing->to_done = delay(settings->writeback, WAIT_ISSUE);
    timing->to_pipeline_free = delay(1 + settings->dead_time, WAIT_UNIT);
    timing->scalars_folded = scalars_folded;
    timing_branched_back(timing);
    timing->rare = rare_create(settings, isa_packs_elements(image_isa(image)));
    for (unsigned unit = 0; unit < UNIT_COUNT; unit++) {
        timing->pipelines[unit] = (uint8_t)pipelines_of(settings, unit);
        timing->queue_depths[unit] = (uint16_t)queue_depth_of(settings, unit);
        if (timing->queue_depths[unit] && settings->order != ORDER_IN_ORDER)
            timing->queues[unit] = allocate(timing->queue_depths[unit], sizeof(Moment));
    }
    start_memory(timing, image);
}

int64_t timing_now(const Timing *timing) {
    return cycle_of(later(timing->slot, timing->latest_start));
}

TimingSummary timing_summary(const Timing *timing) {
    int64_t cycles = cycle_of(timing_work_done(timing));
    TimingSummary summary = {.cycles = cycles,
                             .drain = later(cycles - timing_now(timing), 0),
                             .bank_slip = timing->bank_slip,
                             .strips = timing->strip,
                             .convoys = timing->convoy,
                             .function_switches = timing->function_switches,
                             .dependence_stalls = timing->dependence_stalls};
    if (timing->convoy)
        summary.result_span = cycle_of(timing->vectors_done - timing->to_done) -
                              cycle_of(timing->earliest_result) + 1;
    // Issue is what the named waits leave over, which spares the common case any counting.
    summary.waited[WAIT_ISSUE] = cycles - summary.drain;
    for (size_t wait = WAIT_ISSUE + 1; wait < WAIT_COUNT; wait++) {
        summary.waited[wait] = timing->waited[wait] / ONE_CYCLE;
        summary.waited[WAIT_ISSUE] -= summary.waited[wait];
    }
    for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
        summary.units[unit].pipelines = timing->pipelines[unit];
        summary.units[unit].busy_cycles = timing->busy_cycles[unit];
    }
    return summary;
}

void timing_hold(Timing *timing, Holder *holder) {
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        hold_items(holder, timing->queues[unit], timing->queue_depths[unit]);
    range_times_hold(&timing->stores_done, holder);
    range_times_hold(&timing->accesses_started, holder);
    hold_items(holder, timing->rare, 1);
    hold_items(holder, timing->reduction.times, 2 * (size_t)timing->settings->mvl);
    if (hold_items(holder, timing->itemised, 1))
        itemised_hold(timing->itemised, holder);
    if (hold_items(holder, timing->packed, 1))
        packed_hold(timing->packed, holder);
    if (hold_items(holder, timing->banks, 1))
        banks_hold(timing->banks, holder);
}
