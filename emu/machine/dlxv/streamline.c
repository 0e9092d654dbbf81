// Quicker legs for a cruise (../cruise.h), in which the length never changes, and the mask and the
// packing of the registers are known at each instruction.
//
// A load need not even copy: its register can point into memory, as long as nothing stores there
// and the next instruction to write the register points it home again.
#include "emu/machine/dlxv/legs.h"

#include "emu/core/dlxv/execute.h"
#include "emu/timing/banks.h"

typedef uint32_t Vectors; // a bit for each V register

static Vectors bit_of(Register id) {
    return register_is_v(id) ? 1U << (id - REGISTER_V0) : 0;
}

static void bring_home(Core *core, Register id) {
    uint64_t *home = dlxv_home(core, id);
    if (core->dlxv.vectors[id] != home)
        core->movers->copy(home, core->dlxv.vectors[id],
                           (size_t)dlxv_length(core) * (core->dlxv.packed_count[id] ? 4 : 8));
    core->dlxv.vectors[id] = home;
}

// The leg's block, or NULL unless it lies in one page that has been touched.
ALWAYS_INLINE uint8_t *next_block(const Core *core, Leg *leg) {
    uint64_t address = leg->line.first;
    leg->line.first += leg->line.step;
    uint64_t offset = address % PAGE_BYTES;
    uint8_t *page = memory_page(&core->memory, address);
    return UNLIKELY(offset + leg->bytes > PAGE_BYTES) || UNLIKELY(!page) ? NULL : page + offset;
}

__attribute__((noinline)) static Leg *move_by_row(Node *node, Leg *leg) {
    leg->operation.a = REGISTER_R0;
    leg->operation.constant = leg->line.first - leg->line.step;
    if (leg->outcome == OUTCOME_VECTOR_LOADED)
        bring_home(&node->core, leg->operation.d);
    return dlxv_row_leg(leg->operation.opcode)(node, leg);
}

static Leg *point(Node *node, Leg *leg) {
    uint8_t *block = next_block(&node->core, leg);
    if (UNLIKELY(!block))
        return move_by_row(node, leg);
    node->core.dlxv.vectors[leg->operation.d] = (uint64_t *)(void *)block;
    return leg_go_on(node, leg);
}

static Leg *load(Node *node, Leg *leg) {
    Core *core = &node->core;
    uint8_t *block = next_block(core, leg);
    if (UNLIKELY(!block))
        return move_by_row(node, leg);
    core->movers->copy(core->dlxv.vectors[leg->operation.d] = leg->place, block, leg->bytes);
    return leg_go_on(node, leg);
}

static Leg *store(Node *node, Leg *leg) {
    Core *core = &node->core;
    uint8_t *block = next_block(core, leg);
    if (UNLIKELY(!block))
        return move_by_row(node, leg);
    core->movers->copy(block, core->dlxv.vectors[leg->operation.d], leg->bytes);
    return leg_go_on(node, leg);
}

static Leg *map(Node *node, Leg *leg) {
    const Operation *operation = &leg->operation;
    uint64_t **vectors = node->core.dlxv.vectors;
    const uint64_t *a = vectors[operation->a];
    const uint64_t *b = vectors[operation->b];
    node->core.flops += (uint64_t)operation->counts_flops * leg->detail;
    operation->kernel(vectors[operation->d] = leg->place, a, b, leg->detail, operation->shape);
    return leg_go_on(node, leg);
}

static Vectors vectors_of(const Operation *operation) {
    return bit_of(operation->a) | bit_of(operation->b) | bit_of(operation->d);
}

static bool is_map(const Leg *leg) {
    return leg->outcome == OUTCOME_VECTOR && leg->operation.kernel &&
           register_is_v(leg->operation.d);
}

// Adds the registers that an instruction may leave packed, and those that it may leave wide.
static void add_sizes(const Leg *leg, Vectors *narrow, Vectors *wide) {
    const Operation *operation = &leg->operation;
    Vectors all = vectors_of(operation);
    if (leg->outcome == OUTCOME_VECTOR_LOADED || leg->outcome == OUTCOME_VECTOR_STORED) {
        *(type_size(operation->type) == 4 ? narrow : wide) |= bit_of(operation->d);
        *wide |= bit_of(operation->b);
    } else if (leg->outcome == OUTCOME_VECTOR && operation->kernel) {
        *(type_size(operation->type) == 4 ? narrow : wide) |= all;
    } else {
        // A copy or a shuffle takes its size from its sources.
        *narrow |= bit_of(operation->b) ? all : 0;
        *wide |= all;
    }
}

// The registers that are always used at one size, and have it now.
static Vectors find_steady(const Cruise *cruise) {
    Vectors narrow = 0;
    Vectors wide = 0;
    array_each (stage, &cruise->stages)
        if (stage->leg->execute && vectors_of(&stage->leg->operation))
            add_sizes(stage->leg, &narrow, &wide);
    Vectors steady = 0;
    for (Vectors left = narrow ^ wide; left; left &= left - 1) {
        Register id = (Register)(REGISTER_V0 + __builtin_ctz(left));
        steady |= dlxv_holds(&cruise->node->core, id, narrow & bit_of(id) ? 4 : 8) ? bit_of(id) : 0;
    }
    return steady;
}

// Whether every element is active after a leg.
static bool is_unmasked_after(const Leg *leg, bool before) {
    return leg->execute && leg->step->timed.written == REGISTER_VM ? leg->operation.opcode == OP_CVM
                                                                   : before;
}

// Whether an unmasked instruction's banks and mask will be as recorded on every trip.
static bool keeps_pattern(const Cruise *cruise, const Stage *stage) {
    const Effect *pattern = stage->leg->fact->pattern;
    const Banks *banks = cruise->node->timing.banks;
    if (!pattern)
        return true;
    if (pattern->mask && mask_count(pattern->mask, pattern->length) < pattern->length)
        return false;
    if (!banks || !stage->access)
        return true;
    int64_t round = (int64_t)(banks->count * banks->word_bytes);
    return (pattern->addresses != NULL) == (stage->leg->operation.item_size == 4) &&
           (int64_t)(stage->measures[0].first - pattern->low) % round == 0 &&
           (int64_t)stage->measures[0].step % round == 0;
}

// For an unmasked instruction on steady registers.
static LegRun *quick_leg(const Cruise *cruise, const Stage *stage) {
    const Leg *leg = stage->leg;
    const Operation *operation = &leg->operation;
    if (!leg->fact || leg->detail != dlxv_length(&cruise->node->core) ||
        !keeps_pattern(cruise, stage))
        return NULL;
    if (is_map(leg))
        return operation->is_plain ? map : NULL;
    if (!stage->is_regular ||
        ((stage->measures[0].first | stage->measures[0].step) & (operation->item_size - 1U)))
        return NULL;
    return operation->opcode == OP_LV ? load : operation->opcode == OP_SV ? store : NULL;
}

static void choose_quick_legs(Cruise *cruise) {
    Core *core = &cruise->node->core;
    Vectors steady = find_steady(cruise);
    bool is_unmasked = true;
    array_each (stage, &cruise->stages)
        is_unmasked = is_unmasked_after(stage->leg, is_unmasked);
    is_unmasked &= dlxv_is_unmasked(core);
    array_each (stage, &cruise->stages) {
        const Operation *operation = &stage->leg->operation;
        if (is_unmasked && vectors_of(operation) && !(vectors_of(operation) & ~steady) &&
            (stage->run = quick_leg(cruise, stage))) {
            stage->place = dlxv_home(core, operation->d);
            stage->bytes = dlxv_length(core) * type_size(operation->type);
        }
        is_unmasked = is_unmasked_after(stage->leg, is_unmasked);
    }
}

// Looks on from a load, round the loop, to the next instruction that writes its register.
static bool can_point(const Cruise *cruise, const Stage *loading) {
    const Stage *stages = cruise->stages.items;
    for (const Stage *stage = loading + 1;; stage++) {
        stage = stage == stages + cruise->stages.count ? stages : stage;
        if (stage->access == ACCESS_STORE) {
            // An irregular store is found to have left its hull only afterwards.
            if (!stage->is_regular || ranges_meet(stage->hull, loading->hull))
                return false;
        } else if (stage->leg->execute && stage->leg->operation.d == loading->leg->operation.d) {
            return stage->run != NULL;
        }
    }
}

void dlxv_streamline(Cruise *cruise) {
    choose_quick_legs(cruise);
    array_each (stage, &cruise->stages)
        if (stage->run == load && can_point(cruise, stage))
            stage->run = point;
}

void dlxv_settle(const Cruise *cruise) {
    array_each (stage, &cruise->stages)
        if (stage->run == point)
            bring_home(&cruise->node->core, stage->leg->operation.d);
}
