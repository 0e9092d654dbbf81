// Chooses quick legs for a cruise (../recall/cruise.h), in which the length never changes, and the
// mask and the packing of the registers are known at each instruction.
//
// A block need not even be copied. A load can leave its register pointing into memory, and a result
// that is stored at once can be made there, as long as nothing that matters is then stored over it
// and the next instruction to write the register points it elsewhere.
#include "emu/core/dlxv/execute.h"
#include "emu/machine/dlxv/legs.h"
#include "emu/machine/dlxv/quick_legs.h"
#include "emu/timing/banks.h"

typedef uint32_t Vectors; // a bit for each V register

ALWAYS_INLINE Vectors bit_of(Register id) {
    return register_is_v(id) ? 1U << (id - REGISTER_V0) : 0;
}

ALWAYS_INLINE Vectors vectors_of(const Operation *operation) {
    return bit_of(operation->a) | bit_of(operation->b) | bit_of(operation->d);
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
    each_work (stage, cruise)
        if (stage->leg->execute)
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

// Whether an instruction's banks and mask will be as recorded on every trip.
static bool keeps_pattern(const Cruise *cruise, const Stage *stage, bool is_unmasked) {
    const Effect *pattern = stage->leg->fact->pattern;
    const Operation *operation = &stage->leg->operation;
    const Banks *banks = cruise->node->timing.banks;
    if (!pattern)
        return true;
    if (pattern->mask &&
        (!is_unmasked || mask_count(pattern->mask, pattern->length) < pattern->length))
        return false;
    if (!banks || !stage->access)
        return true;
    bool has_stride = operation->opcode != OP_LV && operation->opcode != OP_SV;
    bool lists_addresses = has_stride || operation->item_size == 4;
    if ((pattern->addresses != NULL) != lists_addresses || (!is_unmasked && !lists_addresses))
        return false;
    uint64_t first = stage->operands[0].first + operation->constant;
    int64_t round = (int64_t)(banks->count * banks->word_bytes);
    return (int64_t)(first - (lists_addresses ? pattern->addresses[0] : pattern->low)) % round ==
               0 &&
           (int64_t)stage->measures[0].step % round == 0 &&
           (!has_stride || pattern->length == 1 ||
            pattern->addresses[1] - pattern->addresses[0] == stage->operands[1].first);
}

static bool is_aligned(const Stage *stage) {
    return !((stage->measures[0].first | stage->measures[0].step | stage->operands[1].first) &
             (stage->leg->operation.item_size - 1U));
}

// For a vector instruction on steady registers.
static LegRun *quick_leg(const Cruise *cruise, const Stage *stage, bool is_unmasked) {
    const Operation *operation = &stage->leg->operation;
    if ((stage->access && (!stage->is_regular || !is_aligned(stage))) ||
        stage->leg->detail != dlxv_length(&cruise->node->core) ||
        !keeps_pattern(cruise, stage, is_unmasked))
        return NULL;
    switch (operation->opcode) {
    case OP_LV: return is_unmasked ? quick_load : quick_load_masked;
    case OP_SV: return is_unmasked ? quick_store : quick_store_masked;
    case OP_LVWS: return is_unmasked ? quick_load_spaced : NULL;
    case OP_SVWS: return is_unmasked ? quick_store_spaced : NULL;
    default:
        if (!operation->kernel || !operation->is_plain || !register_is_v(operation->d))
            return NULL;
        return is_unmasked ? quick_map : quick_map_masked;
    }
}

static void choose_quick_legs(Cruise *cruise) {
    Core *core = &cruise->node->core;
    Vectors steady = find_steady(cruise);
    bool is_unmasked = true;
    each_work (stage, cruise)
        is_unmasked = is_unmasked_after(stage->leg, is_unmasked);
    is_unmasked &= dlxv_is_unmasked(core);
    each_work (stage, cruise) {
        const Leg *leg = stage->leg;
        Vectors used = leg->fact ? vectors_of(&leg->operation) : 0;
        uint64_t bytes =
            stage->access ? stage->measures[1].first - stage->measures[0].first + 1 : 0;
        if (used && !(used & ~steady) && bytes <= PAGE_BYTES &&
            (stage->run = quick_leg(cruise, stage, is_unmasked))) {
            stage->place = dlxv_home(core, leg->operation.d);
            stage->bytes = (uint32_t)bytes;
        }
        is_unmasked = is_unmasked_after(leg, is_unmasked);
    }
}

// Whether a leg can neither fault nor branch, if there is memory for the pages that it touches.
static bool is_sure(const Stage *stage) {
    const Leg *leg = stage->leg;
    const Operation *operation = &leg->operation;
    if (!leg->execute)
        return leg->run == leg_shade;
    if (stage->access)
        return stage->is_regular && is_aligned(stage);
    if (leg->outcome == OUTCOME_VECTOR)
        return operation->opcode != OP_DIVV || type_is_real(operation->type);
    return operation->counts_flops || operation->opcode == OP_CVM;
}

// Whether the program will run every planned trip to its end, even if it leaves the cruise.
static bool is_unstoppable(const Cruise *cruise) {
    const Memory *memory = &cruise->node->core.memory;
    uint64_t committed = memory->committed;
    each_work (stage, cruise) {
        if (!is_sure(stage))
            return false;
        committed += stage->access ? stage->hull.high - stage->hull.low + 2ULL * PAGE_BYTES : 0;
    }
    return committed <= memory->commit_limit;
}

static bool is_map(const Stage *stage) {
    return stage->run == quick_map || stage->run == quick_map_into;
}

// The store that could be made by a map itself, or NULL.
static Stage *store_after(const Stage *map) {
    Stage *next = is_map(map) ? map->next_work : NULL;
    return next && next->run == quick_store && next->leg->operation.d == map->leg->operation.d
               ? next
               : NULL;
}

static bool is_same_block(const Stage *one, const Stage *other) {
    return one->bytes == other->bytes && one->measures[0].first == other->measures[0].first &&
           one->measures[0].step == other->measures[0].step;
}

typedef enum { MUST_COPY, MAY_POINT, MAY_POINT_IF_UNSEEN } Pointing;

// Looks on from a load or store, round the loop, to the next instruction that writes its register.
static Pointing pointing_from(const Cruise *cruise, const Stage *origin) {
    Register id = origin->leg->operation.d;
    bool is_spoilt = false;
    for (const Stage *stage = origin;;) {
        stage = stage->next_work ? stage->next_work : cruise->first_work;
        const Operation *operation = &stage->leg->operation;
        bool stores = stage->access == ACCESS_STORE;
        // An irregular store is found to have left its hull only afterwards.
        is_spoilt |= stores && (!stage->is_regular || ranges_meet(stage->hull, origin->hull));
        if (operation->a == id || operation->b == id || (stores && operation->d == id)) {
            const Stage *store = store_after(stage);
            if (is_spoilt || (store && ranges_meet(store->hull, origin->hull) &&
                              (stage < origin || !is_same_block(store, origin))))
                return MUST_COPY;
        }
        if (stores || !stage->leg->execute || operation->d != id)
            continue;
        if (!stage->run || stage->run == quick_map_masked || stage->run == quick_load_masked)
            return MUST_COPY;
        return is_spoilt ? MAY_POINT_IF_UNSEEN : MAY_POINT;
    }
}

// A register that is spoilt after its last use goes unseen if the cruise stops a trip short, since
// that trip is sure to write it again.
void dlxv_streamline(Cruise *cruise) {
    choose_quick_legs(cruise);
    bool goes_on = is_unstoppable(cruise);
    bool spoils = false;
    each_work (stage, cruise) {
        const Stage *origin = stage->run == quick_load ? stage : store_after(stage);
        Pointing pointing = origin ? pointing_from(cruise, origin) : MUST_COPY;
        if (pointing == MUST_COPY || (pointing == MAY_POINT_IF_UNSEEN && !goes_on))
            continue;
        stage->run = origin == stage ? quick_point : quick_map_into;
        spoils |= pointing == MAY_POINT_IF_UNSEEN;
    }
    cruise->trips -= spoils;
}

void dlxv_settle(const Cruise *cruise) {
    each_work (stage, cruise)
        if (stage->run == quick_point || stage->run == quick_map_into)
            dlxv_bring_home(&cruise->node->core, stage->leg->operation.d);
}
