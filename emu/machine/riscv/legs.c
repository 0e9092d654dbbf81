#include "emu/machine/riscv/legs.h"

#include "emu/core/riscv/execute.h"

#define LEG(name, outcome)                                                                         \
    static Leg *leg_##name(Node *node, Leg *leg) {                                                 \
        Core *core = &node->core;                                                                  \
        const Operation *operation = &leg->operation;                                              \
        return leg_finish(node, leg, outcome);                                                     \
    }

#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    IF_INLINE(kind, LEG(name, RV_RUN_##kind(function)))
#include "isa/riscv/scalar.def"
#undef OP
LEG(call, operation->run(core, operation))
LEG(vector, riscv_vector(core, operation))

// An access that fills its registers from consecutive bytes. In the recorded mode it moves as many
// as it did then, so only its address is new.
ALWAYS_INLINE Leg *move_block(Node *node, Leg *leg, Access access) {
    Core *core = &node->core;
    const RiscvRegisters *own = &core->riscv;
    const Operation *operation = &leg->operation;
    ByteRange range = range_of(own->scalars[operation->a], leg->bytes);
    if (riscv_needs_care(core, operation) ||
        UNLIKELY(own->vstart || (range.low ^ range.high) >= PAGE_BYTES ||
                 !range_holds(leg->window, range) || range.low < own->usable.first) ||
        UNLIKELY(access == ACCESS_STORE && range.low < own->guarded.first + own->guarded.size &&
                 own->guarded.first <= range.high))
        return leg_vector(node, leg);
    uint8_t *page = memory_page(&core->memory, range.low);
    if (UNLIKELY(!page || !order_holds(node, leg->fact, access, range)))
        return leg_vector(node, leg);
    note_order(node, leg->fact, access, range);
    uint8_t *bytes = page + range.low % PAGE_BYTES;
    uint8_t *elements = own->vectors + (size_t)(operation->d - REGISTER_V0) * own->vlenb;
    if (access == ACCESS_LOAD)
        note_vector_write(&core->vector_writes, operation->d, riscv_index_of(operation),
                          leg->detail % (1U << DETAIL_LENGTH_BITS), operation->mode);
    memcpy(access == ACCESS_LOAD ? elements : bytes, access == ACCESS_LOAD ? bytes : elements,
           leg->bytes);
    return leg_go_on(node, leg);
}

static Leg *leg_load_block(Node *node, Leg *leg) {
    return move_block(node, leg, ACCESS_LOAD);
}

static Leg *leg_store_block(Node *node, Leg *leg) {
    return move_block(node, leg, ACCESS_STORE);
}

static LegRun *const legs[RV_HANDLER_COUNT] = {
    [RV_HANDLER_CALL] = leg_call,
    [RV_HANDLER_VECTOR] = leg_vector,
#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    [RV_HANDLER_##name] = CALLED_##kind(NULL, leg_##name),
#include "isa/riscv/scalar.def"
#undef OP
};

static Outcome execute(Core *core, const Operation *operation) {
    return riscv_execute(core, operation);
}

// Whether the instruction that has just run was such an access.
static bool moved_block(const Core *core, const Leg *leg) {
    const Operation *operation = &leg->operation;
    RvShape shape = riscv_rows[operation->opcode].shape;
    bool is_plain = shape == RV_UNIT_STRIDE &&
                    (operation->constant & (FIELD_UNMASKED | FIELD_2 | FIELD_3)) == FIELD_UNMASKED;
    const Effect *effect = &core->effect;
    return (is_plain || shape == RV_WHOLE_ACCESS) && !leg->fact->pattern &&
           !riscv_needs_care(core, operation) &&
           effect->high - effect->low + 1 == (uint64_t)effect->length * operation->item_size;
}

static void quicken(const Core *core, Leg *leg) {
    leg->run = legs[leg->operation.handler];
    if (!moved_block(core, leg))
        return;
    leg->bytes = core->effect.length * leg->operation.item_size;
    leg->run = leg->outcome == OUTCOME_VECTOR_LOADED ? leg_load_block : leg_store_block;
}

static uint64_t *scalars(Core *core) {
    return core->riscv.scalars;
}

const TrailSet riscv_trails = {execute, quicken, scalars};
