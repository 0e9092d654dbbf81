// Nothing here is summarised or solved for. Each element group tries one cycle after another, and
// each rule is a yes-or-no question put to the full list of older instructions.
#include "tests/property/timing/naive_timing.h"
#include "isa/dlxv/table.h"
#include "tests/property/timing/naive_model.h"

#include <stdio.h>

// Empty and free instructions do no work, so neither a barrier nor the run's end waits for them.
static int64_t work_done(const Timed *timed) {
    return is_vector(timed) || timed->times.kind == SCHEDULED_SCALAR ? timed->times.done : 0;
}

static bool reads(const Timed *timed, Register id) {
    return timed->is_read[id];
}

static bool writes(const Timed *timed, Register id) {
    return timed->is_written[id];
}

const Timed *producer_of(const Model *model, Register id) {
    for (const Timed *older = model->now; older-- > model->first;)
        if (writes(older, id))
            return older;
    return NULL;
}

static const Timed *previous_vector(const Model *model) {
    for (const Timed *older = model->now; older-- > model->first;)
        if (is_vector(older))
            return older;
    return NULL;
}

// ---- The machine

static int64_t vector_latency(const Settings *s, UnitClass unit_class) {
    const int64_t latencies[] = {s->latency_load,  s->latency_store, s->latency_add,
                                 s->latency_mul,   s->latency_div,   s->latency_recip,
                                 s->latency_shift, s->latency_logic, s->latency_compare};
    return latencies[unit_class] + s->transfer;
}

static int64_t scalar_latency(const Settings *s, UnitClass unit_class) {
    switch (unit_class) {
    case CLASS_LOAD: return or_else(s->scalar_load, s->latency_load);
    case CLASS_STORE: return or_else(s->scalar_store, s->latency_store);
    case CLASS_ADD: return or_else(s->scalar_add, s->latency_add);
    case CLASS_MUL: return or_else(s->scalar_mul, s->latency_mul);
    case CLASS_DIV: return or_else(s->scalar_div, s->latency_div);
    case CLASS_BRANCH: return s->scalar_branch;
    default: return s->scalar_alu;
    }
}

static int64_t pipelines_of(const Settings *s, int unit) {
    const int64_t pipelines[] = {s->units_load,    s->units_store, s->units_add,   s->units_mul,
                                 s->units_div,     s->units_recip, s->units_shift, s->units_logic,
                                 s->units_compare, s->units_mem,   s->units_arith};
    return pipelines[unit];
}

// ---- Issue

static bool slot_is_open(const Model *model, int64_t cycle) {
    const Settings *settings = model->settings;
    int64_t queued = 0;
    for (const Timed *older = model->first; older < model->now; older++) {
        const Schedule *times = &older->times;
        if (times->kind == SCHEDULED_FREE)
            continue;
        bool scalar = times->kind == SCHEDULED_SCALAR;
        int64_t left = scalar || settings->order == ORDER_IN_ORDER ? times->start : times->slot;
        if (cycle < left + later(settings->issue_cycles, scalar))
            return false;
        bool fills_its_slot = older->executed->instruction.delayed && older + 1 == model->now;
        if (older->unit_class == CLASS_BRANCH && !fills_its_slot && cycle < times->done)
            return false;
        queued += is_vector(older) && older->unit == model->now->unit && times->start > cycle;
    }
    int64_t depth = model->now->unit_class <= CLASS_STORE
                        ? or_else(settings->memory_queue_depth, settings->queue_depth)
                        : settings->queue_depth;
    return !is_vector(model->now) || !depth || queued < depth;
}

// Whether the multifunction pipeline has room, and has drained and switched if it must.
static bool function_is_ready(const Model *model, int64_t cycle) {
    for (const Timed *older = model->first; model->now->unit == UNIT_ARITH && older < model->now;
         older++) {
        if (older->unit != UNIT_ARITH)
            continue;
        if (older->unit_class != model->now->unit_class &&
            cycle < older->times.done + model->settings->switch_time)
            return false;
        if (!is_vector(older) && cycle <= older->times.start)
            return false;
    }
    return true;
}

static int64_t pipeline_frees(const Model *model, int pipeline) {
    const Settings *settings = model->settings;
    int64_t frees = 0;
    for (const Timed *older = model->first; older < model->now; older++)
        if (is_vector(older) && older->unit == model->now->unit && older->pipeline == pipeline)
            frees = settings->dead_time + (settings->unit_held_until == HELD_UNTIL_DONE
                                               ? older->times.done
                                               : older->times.last_issue + 1);
    return frees;
}

// ---- Dependences

static bool pair_is_listed(const Model *model, const Timed *producer) {
    char pair[32];
    snprintf(pair, sizeof pair, "%s:%s", class_name(producer->unit_class),
             class_name(model->now->unit_class));
    const char *pairs = model->settings->chain_pairs;
    return strcmp(pairs, "all") == 0 || strstr(pairs, pair);
}

static bool can_chain(const Model *model, const Timed *producer, Register id) {
    return register_has_elements(id) && is_vector(model->now) && is_vector(producer) &&
           model->settings->chaining != CHAINING_NONE && pair_is_listed(model, producer) &&
           !(id == model->now->mask && model->now->skips) && !model->now->needs_whole[id];
}

static bool operands_allow_start(const Model *model, int64_t cycle) {
    for (size_t i = 0; model->now->reads[i]; i++) {
        Register id = model->now->reads[i];
        const Timed *producer = producer_of(model, id);
        if (!producer || cycle >= producer->times.done)
            continue;
        int64_t first = producer->first_readable;
        if (!can_chain(model, producer, id) ||
            (model->settings->chaining == CHAINING_SLOT ? cycle != first
                                                        : cycle < first && !model->items))
            return false;
    }
    return true;
}

bool element_exists(const Model *model, uint32_t place, int64_t cycle) {
    if (model->items)
        return bits_exist(model, place, cycle);
    // A scalar instruction replaces the whole mask, so no reader waits for a compare before it.
    const Timed *mask_replaced = model->first;
    for (const Timed *older = model->first; older < model->now; older++)
        if (!is_vector(older) && writes(older, REGISTER_VM))
            mask_replaced = older;
    for (const Timed *older = model->first; older < model->now; older++) {
        Register id = older->writes[0];
        bool still_there = register_is_v(id) || (id == REGISTER_VM && older >= mask_replaced);
        if (still_there && reads(model->now, id) &&
            cycle < older->written_at[group_holding(model, place)])
            return false;
    }
    return true;
}

static bool overtakes_a_first_group(const Model *model, int64_t result) {
    Register target = model->now->writes[0];
    for (const Timed *older = model->first; older < model->now; older++)
        if (register_has_elements(target) && is_vector(older) &&
            ((writes(older, target) && result < older->times.first_result) ||
             (reads(older, target) && result < older->times.start)))
            return true;
    return false;
}

// Whether a result for the elements at places `from` up to `to` comes before an older use.
static bool overtakes(const Model *model, uint32_t from, uint32_t to, int64_t result) {
    for (uint32_t i = from; model->items && i < to; i++)
        if (bits_are_in_use(model, i, result))
            return true;
    if (model->items)
        return false;
    Register target = model->now->writes[0];
    for (const Timed *older = model->first; older < model->now; older++)
        for (uint32_t i = from; register_has_elements(target) && i < to; i++)
            if ((writes(older, target) && result < older->written_at[group_holding(model, i)]) ||
                (reads(older, target) && result < older->read_at[group_holding(model, i)]))
                return true;
    return overtakes_a_first_group(model, result);
}

static bool group_is_safe(const Model *model, uint32_t from, uint32_t to, int64_t cycle) {
    for (uint32_t i = from; i < to; i++)
        if (!element_exists(model, i, cycle))
            return false;
    return !overtakes(model, from, to, cycle + model->now->latency);
}

static bool registers_conflict(const Model *model, const Timed *older) {
    const Timed *now = model->now;
    if (!model->settings->register_conflicts || !is_vector(older))
        return false;
    for (size_t i = 0; now->writes[i]; i++)
        if (register_is_v(now->writes[i]) &&
            (reads(older, now->writes[i]) || writes(older, now->writes[i])))
            return true;
    for (size_t i = 0; now->reads[i]; i++)
        if (register_is_v(now->reads[i]) && reads(older, now->reads[i]) &&
            !writes(older, now->reads[i]))
            return true;
    return false;
}

static bool memory_is_in_order(const Model *model, int64_t cycle) {
    const Executed *access = model->now->executed;
    if (access->low > access->high || model->now->times.kind == SCHEDULED_EMPTY)
        return true;
    for (const Timed *older = model->first; older < model->now; older++) {
        const Executed *other = older->executed;
        if (older->times.kind == SCHEDULED_EMPTY || other->low > other->high ||
            other->high < access->low || access->high < other->low)
            continue;
        if (model->now->unit_class == CLASS_STORE
                ? cycle < older->times.start
                : older->unit_class == CLASS_STORE && cycle < older->times.done)
            return false;
    }
    return true;
}

// ---- Strips and convoys

static bool opens_strip(const Model *model) {
    const Timed *previous = previous_vector(model);
    for (const Timed *since = model->now; previous && since > previous; since--)
        if (since->executed->after_backward_branch)
            return true;
    return !previous;
}

static bool must_finish_first(const Model *model, const Timed *member) {
    for (size_t i = 0; member->writes[i]; i++) {
        Register result = member->writes[i];
        if (reads(model->now, result) && producer_of(model, result) == member &&
            (register_has_elements(result) ? !can_chain(model, member, result)
                                           : model->settings->chaining == CHAINING_NONE))
            return true;
    }
    return false;
}

static bool fits_in_convoy(const Model *model, uint64_t convoy) {
    const Timed *now = model->now;
    int64_t pipelines_used = 0;
    for (const Timed *member = model->first; member < model->now; member++) {
        if (!is_vector(member) || member->times.convoy != convoy)
            continue;
        pipelines_used += member->unit == now->unit;
        if (must_finish_first(model, member) || registers_conflict(model, member))
            return false;
    }
    return pipelines_used < pipelines_of(model->settings, now->unit) &&
           model->settings->overlap != OVERLAP_NONE;
}

// A barrier holds every member of the convoy that it stands before.
static bool barriers_are_down(const Model *model, int64_t cycle) {
    const Settings *settings = model->settings;
    const Schedule *times = &model->now->times;
    if (settings->overlap == OVERLAP_FREE)
        return cycle >= (int64_t)times->strip * settings->tloop;
    int64_t all_done = 0;
    uint64_t strip = 0;
    for (const Timed *older = model->first; older->times.convoy != times->convoy; older++) {
        all_done = later(all_done, work_done(older));
        strip = is_vector(older) ? older->times.strip : strip;
    }
    return cycle >= all_done + (strip == times->strip ? 0 : settings->tloop);
}

static bool start_ups_have_added(const Model *model, int64_t cycle) {
    const Timed *previous = previous_vector(model);
    return model->settings->order != ORDER_SUMMED || model->settings->chaining == CHAINING_NONE ||
           !previous || previous->times.convoy != model->now->times.convoy ||
           cycle >= previous->times.first_result;
}

// ---- Placing one instruction

static bool vector_may_start(const Model *model, int64_t cycle) {
    if (!barriers_are_down(model, cycle) || !function_is_ready(model, cycle) ||
        cycle < pipeline_frees(model, model->now->pipeline) ||
        !operands_allow_start(model, cycle) ||
        (model->items
             ? !group_is_safe(model, 0, (uint32_t)at_most(model->now->width, model->now->count),
                              cycle)
             : overtakes_a_first_group(model, cycle + model->now->latency)) ||
        !memory_is_in_order(model, cycle) || !start_ups_have_added(model, cycle))
        return false;
    for (const Timed *older = model->first; older < model->now; older++)
        if (cycle < older->times.done && registers_conflict(model, older))
            return false;
    return true;
}

static void place_groups(const Model *model, int64_t cycle, int64_t *issues, int64_t *results) {
    Timed *now = model->now;
    uint32_t lanes = now->width;
    int64_t result = NEVER;
    for (uint32_t from = 0; from < now->count; from += lanes, cycle++) {
        uint32_t to = (uint32_t)at_most(from + lanes, now->count);
        while (!group_is_safe(model, from, to, cycle))
            cycle++;
        int64_t latency =
            uses_banks(model, now) ? take_banks(model, from, to, &cycle) : now->latency;
        result = later(result + 1, cycle + latency);
        while (overtakes(model, from, to, result))
            result++;
        for (uint32_t i = from; i < to; i++) {
            issues[i] = cycle;
            results[i] = result;
        }
        for (uint32_t i = from; !model->items && i < to; i++) {
            now->read_at[group_holding(model, i)] = cycle;
            now->written_at[group_holding(model, i)] = result;
        }
        if (!from) {
            now->times.start = cycle;
            now->times.first_result = result;
        }
        now->times.last_issue = cycle;
        now->times.last_result = result;
    }
}

static void place_vector(const Model *model) {
    Timed *now = model->now;
    Schedule *times = &now->times;
    const Timed *previous = previous_vector(model);
    Schedule before = previous ? previous->times : (Schedule){0};
    times->strip = before.strip + opens_strip(model);
    times->convoy = before.convoy + (opens_strip(model) || !fits_in_convoy(model, before.convoy));
    for (int pipeline = 0; pipeline < pipelines_of(model->settings, now->unit); pipeline++)
        if (pipeline_frees(model, pipeline) < pipeline_frees(model, now->pipeline))
            now->pipeline = pipeline;

    int64_t cycle = times->slot;
    while (!vector_may_start(model, cycle))
        cycle++;
    int64_t issues[MOST_ITEMS];
    int64_t results[MOST_ITEMS];
    place_groups(model, cycle, issues, results);
    if (now->reduces)
        place_operations(model);
    now->first_readable = now->comes_at_end ? times->last_result : times->first_result;
    if (model->items)
        note_bits(model, issues, results);
    times->done = times->last_result + model->settings->writeback;
}

static bool scalar_unit_is_free(const Model *model, int64_t cycle) {
    for (const Timed *older = model->first; older < model->now; older++)
        if (older->times.kind == SCHEDULED_SCALAR && cycle < older->times.done)
            return model->settings->scalar_pipelined || model->now->times.kind != SCHEDULED_SCALAR;
    return true;
}

static void place_scalar(const Model *model) {
    Schedule *times = &model->now->times;
    times->start = times->slot;
    while (!operands_allow_start(model, times->start) || !memory_is_in_order(model, times->start) ||
           !function_is_ready(model, times->start) || !scalar_unit_is_free(model, times->start) ||
           (model->now->unit == UNIT_ARITH && times->start < pipeline_frees(model, 0)))
        times->start++;
    times->first_result = times->last_result = times->done = times->start + model->now->latency;
}

static bool is_masked(const Instruction *instruction) {
    return instruction_is_vector(instruction) &&
           !(instruction_info(instruction)->traits & TRAIT_UNMASKED);
}

static void list_elements(Timed *timed, const Settings *settings) {
    const Executed *executed = timed->executed;
    timed->skips = settings->masked_elements == MASKED_SKIPPED && executed->length &&
                   is_masked(&executed->instruction) && executed->instruction.opcode != OP_POP;
    for (uint32_t i = 0; i < executed->length; i++)
        if (!timed->skips || executed->active[i])
            timed->places->elements[timed->count++] = i;
    for (size_t i = 0; i < MOST_MVL; i++)
        timed->read_at[i] = timed->written_at[i] = NEVER;
}

static void describe_operands(Timed *timed, const Settings *settings) {
    const Instruction *instruction = &timed->executed->instruction;
    RegisterUse use = instruction_registers(instruction);
    Opcode opcode = instruction->opcode;
    bool is_vector = instruction_is_vector(instruction);
    const Register sources[] = {use.a, use.b, use.stored, is_vector ? REGISTER_VLR : REGISTER_R0,
                                is_masked(instruction) ? REGISTER_VM : REGISTER_R0};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        name_register(timed->reads, sources[i]);
    timed->writes[0] = use.written;
    timed->writes[1] = use.also_sets_length ? REGISTER_VLR : REGISTER_R0;
    timed->unit_class = instruction_info(instruction)->unit_class;
    timed->mask = REGISTER_VM;
    timed->reduces = opcode == OP_SUMV || opcode == OP_MAXR || opcode == OP_MINR;
    timed->counts_flops = instruction_counts_flops(instruction);
    timed->width = (uint32_t)settings->lanes;
    list_elements(timed, settings);
}

static void choose_unit(Timed *timed, const Settings *settings, bool is_vector, bool folded) {
    if (!is_vector) {
        bool is_free = folded || timed->executed->instruction.untimed;
        timed->times.kind = is_free ? SCHEDULED_FREE : SCHEDULED_SCALAR;
        timed->latency = is_free ? 0 : later(1, scalar_latency(settings, timed->unit_class));
    } else if (!timed->count) {
        // It waits for the mask at most, and only a reduction or POP still writes something.
        timed->times.kind = SCHEDULED_EMPTY;
        memset(timed->reads, REGISTER_R0, sizeof timed->reads);
        timed->reads[0] = timed->skips ? timed->mask : REGISTER_R0;
        if (register_has_elements(timed->writes[0]) || timed->writes[0] == REGISTER_VLR)
            timed->writes[0] = REGISTER_SINK;
    } else {
        timed->times.kind = SCHEDULED_VECTOR;
        timed->unit =
            pipelines_of(settings, timed->unit_class) > 0 ? (int)timed->unit_class : UNIT_MEM;
        timed->latency = vector_latency(settings, timed->unit_class);
    }
    bool does_arithmetic = timed->times.kind == SCHEDULED_VECTOR ||
                           (timed->times.kind == SCHEDULED_SCALAR && timed->counts_flops);
    if (settings->units_arith && does_arithmetic &&
        (timed->unit_class == CLASS_ADD || timed->unit_class == CLASS_MUL))
        timed->unit = UNIT_ARITH;
}

static void mark_registers(Timed *timed) {
    for (const Register *id = timed->reads; *id; id++)
        timed->is_read[*id] = true;
    for (const Register *id = timed->writes; *id; id++)
        timed->is_written[*id] = *id != REGISTER_SINK;
}

static Model model_for(const Image *image, const Settings *settings, size_t instructions) {
    Model model = {.settings = settings,
                   .first = allocate(instructions + 1, sizeof(Timed)),
                   .word_bytes = settings->bank_bytes};
    for (size_t i = 0; i < image->code.count; i++)
        if (image_describe(image, i).counts_elements)
            model.word_bytes = sizeof(int64_t);
    if (isa_packs_elements(image_isa(image))) {
        size_t bits = (size_t)settings->mvl * 64 * REGISTERS_PER_FILE;
        model.items = allocate(MOST_ITEMS, sizeof(ItemBits));
        model.bit_written = allocate(bits, sizeof(int64_t));
        model.bit_used = allocate(bits, sizeof(int64_t));
    }
    return model;
}

int64_t naive_timing(const Image *image, const Settings *settings, const History *history,
                     Schedule *schedules) {
    bool folded = false;
    for (size_t i = 0; i < image->code.count; i++)
        if (image_describe(image, i).is_vector)
            folded = settings->scalar_cost == SCALARS_FOLDED;
    Model model = model_for(image, settings, history->count);
    Places *places = allocate(history->count + 1, sizeof *places);
    int64_t clock = 0;
    int64_t cycles = 0;
    for (size_t i = 0; i < history->count; i++) {
        Timed *now = model.now = &model.first[i];
        now->executed = &history->items[i];
        now->places = &places[i];
        if (model.items)
            describe_packed(&model, image);
        else
            describe_operands(now, settings);
        choose_unit(now, settings, image_describe(image, now->executed->index).is_vector, folded);
        mark_registers(now);
        if (now->times.kind != SCHEDULED_FREE) {
            while (!slot_is_open(&model, clock))
                clock++;
            now->times.slot = clock;
        }
        if (is_vector(now))
            place_vector(&model);
        else
            place_scalar(&model);
        schedules[i] = now->times;
        cycles = later(cycles, work_done(now));
    }
    free(places);
    free(model.first);
    free(model.items);
    free(model.bit_written);
    free(model.bit_used);
    return cycles;
}
