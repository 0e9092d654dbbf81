// Set-up and summary. The rules themselves are in scalar.h, vector.h and banks.c.
#include "emu/timing/timing.h"

#include "emu/timing/banks.h"

static int64_t vector_latency(const Settings *s, UnitClass unit_class) {
    const int64_t latencies[VECTOR_CLASS_COUNT] = {
        s->latency_load,  s->latency_store, s->latency_add,   s->latency_mul,    s->latency_div,
        s->latency_recip, s->latency_shift, s->latency_logic, s->latency_compare};
    return unit_class < VECTOR_CLASS_COUNT ? latencies[unit_class] : 1;
}

static int64_t scalar_latency(const Settings *s, UnitClass unit_class) {
    const int64_t latencies[] = {[CLASS_LOAD] = s->scalar_load,    [CLASS_STORE] = s->scalar_store,
                                 [CLASS_ADD] = s->scalar_add,      [CLASS_MUL] = s->scalar_mul,
                                 [CLASS_DIV] = s->scalar_div,      [CLASS_ALU] = s->scalar_alu,
                                 [CLASS_BRANCH] = s->scalar_branch};
    int64_t latency =
        latencies[unit_class] == AUTO ? vector_latency(s, unit_class) : latencies[unit_class];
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
    bool is_vector = register_is_v(id) || id == REGISTER_VM;
    timed->sources[place] = (uint8_t)(id + (is_vector ? FOR_VECTORS : 0));
    if (is_vector)
        timed->vectors[timed->vector_count++] = id;
}

static void decode_vector(TimedInstruction *timed, RegisterUse use, const InstructionInfo *info,
                          const Settings *settings) {
    UnitClass unit_class = info->unit_class;
    timed->kind = SCHEDULED_VECTOR;
    timed->unit = timed->function                      ? UNIT_ARITH
                  : pipelines_of(settings, unit_class) ? (uint8_t)unit_class
                                                       : UNIT_MEM;
    timed->unit_bit = 1U << timed->unit;
    timed->latency =
        (int32_t)delay(vector_latency(settings, unit_class) + settings->transfer, WAIT_ISSUE);
    if (timed->access == ACCESS_STREAM) {
        timed->latency +=
            (int32_t)delay(settings->latency_load + settings->latency_store, WAIT_ISSUE);
        memcpy(timed->sources, (Register[]){use.stored, use.a, use.b, use.c},
               sizeof timed->sources);
        return;
    }
    if (register_is_v(use.written) || use.written == REGISTER_VM)
        timed->overwritten = use.written;
    // POP names the mask, which is then a source like any other instruction's.
    Register mask = (info->traits & TRAIT_UNMASKED) ? REGISTER_R0 : REGISTER_VM;
    bool stores = unit_class == CLASS_STORE;
    Register a = use.a == REGISTER_VM ? REGISTER_R0 : use.a;
    const Register sources[] = {stores ? use.stored : a, use.b, mask, stores ? a : REGISTER_R0};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        set_source(timed, i, sources[i]);
}

// Only CONV has a use for the mask, and takes the last source for it.
static void decode_transfer(TimedInstruction *timed, RegisterUse use, unsigned unit,
                            const Settings *settings) {
    timed->kind = SCHEDULED_VECTOR;
    timed->unit = (uint8_t)unit;
    timed->unit_bit = 1U << unit;
    timed->latency = (int32_t)delay(settings->transfer, WAIT_ISSUE);
    timed->overwritten = register_is_v(use.written) ? use.written : REGISTER_R0;
    const Register sources[] = {use.a, use.b, use.stored ? use.stored : use.c,
                                unit == UNIT_LINE ? REGISTER_VM : REGISTER_R0};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        set_source(timed, i, sources[i]);
}

static void decode_scalar(TimedInstruction *timed, RegisterUse use, UnitClass unit_class,
                          const Settings *settings) {
    timed->sources[0] = use.a;
    timed->sources[1] = timed->access == ACCESS_STORE ? use.stored : use.b;
    timed->also_ready = use.also_sets_length ? REGISTER_VLR : (uint8_t)(FOR_VECTORS + use.written);
    int64_t latency = timed->kind == SCHEDULED_SCALAR ? scalar_latency(settings, unit_class) : 0;
    timed->latency = (int32_t)delay(latency, WAIT_SCALAR);
    if (unit_class == CLASS_BRANCH && latency > scalar_gap(settings))
        timed->branch_delay = (int32_t)delay(latency - scalar_gap(settings), WAIT_ISSUE);
}

TimedInstruction timing_decode(const Instruction *instruction, const Settings *settings,
                               bool scalars_folded) {
    UnitClass unit_class = instruction_info(instruction)->unit_class;
    RegisterUse use = instruction_registers(instruction);
    TimedInstruction timed = {.kind = scalars_folded || instruction->untimed ? SCHEDULED_FREE
                                                                             : SCHEDULED_SCALAR,
                              .written = use.written,
                              .access = unit_class == CLASS_LOAD    ? ACCESS_LOAD
                                        : unit_class == CLASS_STORE ? ACCESS_STORE
                                                                    : ACCESS_NONE};
    bool takes_time = timed.kind == SCHEDULED_SCALAR && instruction_counts_flops(instruction);
    if (settings->units_arith && (unit_class == CLASS_ADD || unit_class == CLASS_MUL) &&
        (takes_time || instruction_is_vector(instruction))) {
        timed.function = (uint8_t)unit_class;
        timed.unit = UNIT_ARITH;
    }
    if (instruction_is_stream(instruction))
        timed.access = ACCESS_STREAM;
    if (instruction_leaves_core(instruction))
        decode_transfer(&timed, use,
                        unit_class == CLASS_NET          ? UNIT_NET
                        : instruction->opcode == OP_CONV ? UNIT_LINE
                                                         : UNIT_ARRAY,
                        settings);
    else if (instruction_is_vector(instruction))
        decode_vector(&timed, use, instruction_info(instruction), settings);
    else
        decode_scalar(&timed, use, unit_class, settings);
    if (instruction->delayed)
        timed.branch_delay = 0;
    return timed;
}

bool timing_folds_scalars(const Image *image, const Settings *settings) {
    array_each (instruction, &image->code)
        if (instruction_is_vector(instruction))
            return settings->scalar_cost == SCALARS_FOLDED;
    return false;
}

void timing_start(Timing *timing, const Settings *settings, bool scalars_folded) {
    timing->settings = *settings;
    timing->slot = timing->latest_start = moment(0, WAIT_ISSUE);
    timing->scalar_gap = delay(scalar_gap(settings), WAIT_ISSUE);
    timing->vector_gap = delay(settings->issue_cycles, WAIT_ISSUE);
    timing->to_done = delay(settings->writeback, WAIT_ISSUE);
    timing->to_pipeline_free = delay(1 + settings->dead_time, WAIT_UNIT);
    timing->scalars_folded = scalars_folded;
    timing_branched_back(timing);
    timing->is_simple = settings->order == ORDER_IN_ORDER && settings->overlap == OVERLAP_FREE &&
                        settings->chaining == CHAINING_FLEXIBLE && !settings->banks &&
                        settings->unit_held_until == HELD_UNTIL_LAST_ISSUE && !scalars_folded &&
                        !settings->register_conflicts && settings->lanes == 1 &&
                        !settings->units_arith && !settings->tloop && settings->issue_cycles == 1 &&
                        settings->scalar_alu <= 1 && settings->scalar_branch <= 1;
    for (unsigned unit = 0; unit < UNIT_COUNT; unit++) {
        timing->pipelines[unit] = (uint8_t)pipelines_of(settings, unit);
        timing->is_simple &= timing->pipelines[unit] <= 1;
        timing->queue_depths[unit] = (uint16_t)queue_depth_of(settings, unit);
        if (timing->queue_depths[unit] && settings->order != ORDER_IN_ORDER)
            timing->queues[unit] = allocate(timing->queue_depths[unit], sizeof(Moment));
    }
    if (settings->banks && settings->bank_busy)
        timing->banks =
            banks_create(settings, timing->pipelines[CLASS_LOAD] + timing->pipelines[CLASS_STORE] +
                                       timing->pipelines[UNIT_MEM]);
}

int64_t timing_now(const Timing *timing) {
    return cycle_of(later(timing->slot, timing->latest_start));
}

TimingSummary timing_summary(const Timing *timing) {
    int64_t cycles = cycle_of(later(timing->latest_done, timing->quick_done));
    TimingSummary summary = {.cycles = cycles,
                             .drain = later(cycles - timing_now(timing), 0),
                             .bank_slip = timing->bank_slip,
                             .strips = timing->strip,
                             .convoys = timing->convoy,
                             .function_switches = timing->function_switches,
                             .dependence_stalls = timing->dependence_stalls};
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

void timing_free(Timing *timing) {
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        free(timing->queues[unit]);
    range_times_free(&timing->stores_done);
    range_times_free(&timing->accesses_started);
    banks_free(timing->banks);
}
