#include "emu/machine/riscv/legs.h"

#include "emu/core/riscv/execute.h"
#include "emu/machine/recall/cruise.h"

#define LEG(name, outcome)                                                                         \
    static Leg *leg_##name(Node *node, Leg *leg) {                                                 \
        Core *core = &node->core;                                                                  \
        const Operation *operation = &leg->operation;                                              \
        return leg_finish(node, leg, outcome);                                                     \
    }

#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    IF_INLINE(kind, LEG(name, RV_RUN_##kind(function, match)))
#include "isa/riscv/scalar.def"
#undef OP
LEG(call, operation->run(core, operation))
LEG(vector, riscv_vector(core, operation))

// A *block* is an access that fills its registers from consecutive bytes. In the recorded mode it
// moves as many as it did then, so only its address is new. NULL if this one needs the usual way.
ALWAYS_INLINE uint8_t *block_bytes(const Core *core, const Leg *leg, ByteRange range,
                                   Access access) {
    const RiscvRegisters *own = &core->riscv;
    bool is_guarded = access == ACCESS_STORE &&
                      range.low < own->guarded.first + own->guarded.size &&
                      own->guarded.first <= range.high;
    if (riscv_needs_care(core, &leg->operation) ||
        UNLIKELY(own->vstart || (range.low ^ range.high) >= PAGE_BYTES ||
                 range.low < own->usable.first || is_guarded))
        return NULL;
    uint8_t *page = memory_page(&core->memory, range.low);
    return UNLIKELY(!page) ? NULL : page + range.low % PAGE_BYTES;
}

ALWAYS_INLINE Leg *move_block(Node *node, Leg *leg, uint8_t *bytes, Access access) {
    Core *core = &node->core;
    const Operation *operation = &leg->operation;
    uint8_t *elements =
        core->riscv.vectors + (size_t)(operation->d - REGISTER_V0) * core->riscv.vlenb;
    if (access == ACCESS_LOAD)
        note_vector_write(&core->vector_writes, operation->d, riscv_index_of(operation),
                          leg->detail % (1U << DETAIL_LENGTH_BITS), operation->mode);
    memcpy(access == ACCESS_LOAD ? elements : bytes, access == ACCESS_LOAD ? bytes : elements,
           leg->bytes);
    return leg_go_on(node, leg);
}

ALWAYS_INLINE Leg *check_block(Node *node, Leg *leg, Access access) {
    ByteRange range = range_of(node->core.riscv.scalars[leg->operation.a], leg->bytes);
    uint8_t *bytes =
        range_holds(leg->window, range) ? block_bytes(&node->core, leg, range, access) : NULL;
    if (UNLIKELY(!bytes || !order_holds(node, leg->fact, access, range)))
        return leg_vector(node, leg);
    note_order(node, leg->fact, access, range);
    return move_block(node, leg, bytes, access);
}

// A cruise has shown that it is safe, and waits as recorded.
ALWAYS_INLINE Leg *cruise_block(Node *node, Leg *leg, Access access) {
    ByteRange range = range_of(leg->line.first, leg->bytes);
    leg->line.first += leg->line.step;
    uint8_t *bytes = block_bytes(&node->core, leg, range, access);
    if (!UNLIKELY(!bytes))
        return move_block(node, leg, bytes, access);
    node->core.riscv.scalars[leg->operation.a] = range.low;
    return leg_vector(node, leg);
}

#define BLOCK_LEG(way, name, access)                                                               \
    static Leg *way##_##name(Node *node, Leg *leg) {                                               \
        return way##_block(node, leg, access);                                                     \
    }
BLOCK_LEG(check, load, ACCESS_LOAD)
BLOCK_LEG(check, store, ACCESS_STORE)
BLOCK_LEG(cruise, load, ACCESS_LOAD)
BLOCK_LEG(cruise, store, ACCESS_STORE)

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

// Whether the instruction that has just run was a block.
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

// An instruction that chooses its registers, or its length, as it runs rules a cruise out.
static Role role_of(const Leg *leg) {
    const Operation *operation = &leg->operation;
    const RvRow *row = &riscv_rows[operation->opcode];
    switch (operation->opcode) {
    case RV_vsetvli:
    case RV_vsetivli: return ROLE_LENGTH;
    case RV_vsetvl:
    case RV_jalr: return ROLE_NONE;
    case RV_slli:
    case RV_slliw: return ROLE_SHIFT;
    case RV_mul:
    case RV_mulw: return ROLE_PRODUCT;
    case RV_slt:
    case RV_slti:
    case RV_sltu:
    case RV_sltiu: return ROLE_COMPARISON;
    default: break;
    }
    if (operation->handler == RV_HANDLER_VECTOR)
        return row->shape == RV_UNIT_STRIDE && operation->constant & FIELD_2 ? ROLE_NONE
                                                                             : ROLE_WORK;
    if (operation->handler == RV_HANDLER_CALL)
        return register_is_f(operation->d) || register_is_f(operation->a) ? ROLE_WORK : ROLE_NONE;
    if (row->unit_class == CLASS_BRANCH)
        return operation->d == REGISTER_SINK ? ROLE_COMPARISON : ROLE_NONE;
    if (row->unit_class <= CLASS_STORE)
        return ROLE_ACCESS;
    if (row->values.result == RESULT_COPY)
        return ROLE_WORK;
    return row->values.result == RESULT_SUM || row->values.result == RESULT_DIFFERENCE
               ? ROLE_SUM
               : ROLE_FUNCTION;
}

static void quicken(const Core *core, Leg *leg) {
    leg->run = legs[leg->operation.handler];
    leg->role = role_of(leg);
    leg->bytes = leg->operation.item_size;
    if (!moved_block(core, leg))
        return;
    leg->run = leg->outcome == OUTCOME_VECTOR_LOADED ? check_load : check_store;
    leg->role = ROLE_ACCESS;
    leg->bytes *= core->effect.length;
}

static uint64_t *scalars(Core *core) {
    return core->riscv.scalars;
}

// A cruise leaves vsetvli out, so it must change nothing but its rd.
static bool measure_length(const Core *core, const Operation *operation, uint64_t values[2]) {
    const RiscvRegisters *own = &core->riscv;
    Instruction instruction =
        riscv_instruction_of(operation->opcode, (uint32_t)operation->constant);
    values[0] =
        operation->opcode == RV_vsetivli ? instruction.a : riscv_wanted_length(core, operation);
    values[1] = own->vlmax;
    return riscv_set_vtype(&instruction) == own->vtype && !own->vstart &&
           (values[0] < own->vlmax ? values[0] : own->vlmax) == own->scalars[REGISTER_VLR];
}

static bool measure(const Core *core, const Leg *leg, uint64_t values[2]) {
    const Operation *operation = &leg->operation;
    if (leg->role == ROLE_LENGTH)
        return measure_length(core, operation, values);
    // The constant of a vector instruction is its word, and that of a branch its target.
    uint64_t constant =
        operation->is_vector || riscv_rows[operation->opcode].unit_class == CLASS_BRANCH
            ? 0
            : operation->constant;
    bool accesses = leg->role == ROLE_ACCESS;
    values[0] = core->riscv.scalars[operation->a] + (accesses ? constant : 0);
    values[1] =
        accesses ? values[0] + leg->bytes - 1 : core->riscv.scalars[operation->b] + constant;
    return true;
}

static void streamline(Cruise *cruise) {
    each_work (stage, cruise) {
        stage->bytes = stage->leg->bytes;
        if (stage->is_regular && stage->leg->operation.is_vector)
            stage->run = stage->access == ACCESS_LOAD ? cruise_load : cruise_store;
    }
}

const TrailSet riscv_trails = {execute, quicken, scalars, measure, streamline};
