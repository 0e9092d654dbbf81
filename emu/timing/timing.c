// Set-up and summary. The rules themselves are in scalar.h, vector.c and banks.c.
#include "emu/timing/timing.h"

#include "emu/timing/banks.h"

static int64_t vector_latency(const Settings *s, UnitClass unit_class) {
    const int64_t latencies[VECTOR_CLASS_COUNT] = {
        s->latency_load,  s->latency_store, s->latency_add,   s->latency_mul,    s->latency_div,
        s->latency_recip, s->latency_shift, s->latency_logic, s->latency_compare};
    return latencies[unit_class];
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
    const int64_t counts[UNIT_COUNT] = {
        s->units_load,  s->units_store, s->units_add,   s->units_mul,     s->units_div,
        s->units_recip, s->units_shift, s->units_logic, s->units_compare, s->units_mem};
    if (unit == UNIT_MEM && s->units_load > 0 && s->units_store > 0)
        return 0;
    return counts[unit] > 0 ? (unsigned)counts[unit] : 0;
}

static int64_t scalar_gap(const Settings *settings) {
    return settings->issue_cycles > 1 ? settings->issue_cycles : 1;
}

static void decode_vector(TimedInstruction *timed, const Register sources[3], UnitClass unit_class,
                          const Settings *settings) {
    timed->kind = SCHEDULED_VECTOR;
    timed->unit = pipelines_of(settings, unit_class) ? (uint8_t)unit_class : UNIT_MEM;
    timed->latency = (int32_t)(vector_latency(settings, unit_class) + settings->transfer);
    size_t scalar_count = 0;
    timed->scalars[scalar_count++] = REGISTER_VLR;
    for (size_t i = 0; i < 3; i++)
        if (register_is_v(sources[i]))
            timed->vectors[timed->vector_count++] = sources[i];
        else if (sources[i] != REGISTER_R0 && sources[i] != REGISTER_VM)
            timed->scalars[scalar_count++] = sources[i];
    if (unit_class != CLASS_COMPARE)
        timed->vectors[timed->vector_count++] = REGISTER_VM;
}

TimedInstruction timing_decode(const Instruction *instruction, const Settings *settings,
                               bool scalars_folded) {
    UnitClass unit_class = instruction_info(instruction)->unit_class;
    RegisterUse use = instruction_registers(instruction);
    const Register sources[3] = {use.stored, use.a, use.b};
    TimedInstruction timed = {.written = use.written,
                              .also_sets_length = use.also_sets_length,
                              .loads = unit_class == CLASS_LOAD,
                              .stores = unit_class == CLASS_STORE};
    if (instruction_is_vector(instruction)) {
        decode_vector(&timed, sources, unit_class, settings);
        return timed;
    }
    memcpy(timed.scalars, sources, sizeof sources);
    timed.kind = scalars_folded || instruction->untimed ? SCHEDULED_FREE : SCHEDULED_SCALAR;
    if (timed.kind == SCHEDULED_SCALAR)
        timed.latency = (int32_t)scalar_latency(settings, unit_class);
    if (unit_class == CLASS_BRANCH && timed.latency > scalar_gap(settings))
        timed.branch_delay = timed.latency - (int32_t)scalar_gap(settings);
    return timed;
}

void timing_start(Timing *timing, const Settings *settings, bool scalars_folded) {
    timing->settings = *settings;
    timing->scalar_gap = scalar_gap(settings);
    timing->scalars_folded = scalars_folded;
    timing->strip_pending = true;
    for (unsigned unit = 0; unit < UNIT_COUNT; unit++) {
        timing->units[unit].pipelines = pipelines_of(settings, unit);
        if (settings->queue_depth && settings->order != ORDER_IN_ORDER)
            timing->units[unit].queue = allocate((size_t)settings->queue_depth, sizeof(int64_t));
    }
    if (settings->banks && settings->bank_busy)
        timing->banks = banks_create(settings);
}

TimingSummary timing_summary(const Timing *timing) {
    TimingSummary summary = {.cycles = timing->latest_done,
                             .drain = timing->latest_done - timing->latest_start,
                             .bank_slip = timing->bank_slip,
                             .strips = timing->strip,
                             .convoys = timing->convoy};
    // Issue is what the named waits leave over, which spares the common case any counting.
    summary.waited[WAIT_ISSUE] = timing->latest_start;
    for (size_t wait = WAIT_ISSUE + 1; wait < WAIT_COUNT; wait++) {
        summary.waited[wait] = timing->waited[wait];
        summary.waited[WAIT_ISSUE] -= timing->waited[wait];
    }
    for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
        summary.units[unit].pipelines = timing->units[unit].pipelines;
        summary.units[unit].busy_cycles = timing->units[unit].busy_cycles;
    }
    return summary;
}

void timing_free(Timing *timing) {
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        free(timing->units[unit].queue);
    range_times_free(&timing->stores_done);
    range_times_free(&timing->accesses_started);
    banks_free(timing->banks);
}
