#include "emu/machine/dlxv/legs.h"

#include "emu/core/dlxv/execute.h"

// For each row, its instruction alone and as a leg.
#define OP(name, opcode, spellings, operands, unit, behaviour, function, values, meaning)          \
    ALWAYS_INLINE Outcome execute_##name(Core *core, const Operation *operation) {                 \
        (void)core, (void)operation;                                                               \
        return RUN_##behaviour(function);                                                          \
    }                                                                                              \
    static Leg *leg_##name(Node *node, Leg *leg) {                                                 \
        return leg_finish(node, leg, execute_##name(&node->core, &leg->operation));                \
    }
#include "isa/dlxv/instructions.def"
#undef OP

static const struct {
    Executor *execute;
    LegRun *run;
} rows[OPCODE_LIMIT] = {
#define OP(name, opcode, ...) [opcode] = {execute_##name, leg_##name},
#include "isa/dlxv/instructions.def"
#undef OP
};

LegRun *dlxv_row_leg(unsigned opcode) {
    return rows[opcode].run;
}

static Outcome execute(Core *core, const Operation *operation) {
    switch (operation->handler) {
    case HANDLER_BORROWED: return core->dlxv.borrower->rows[operation->opcode](core, operation);
    case HANDLER_YIELD: return OUTCOME_TRANSFER;
    case HANDLER_END: return OUTCOME_ENDED;
    default: return rows[operation->opcode].execute(core, operation);
    }
}

static Role role_of(const Leg *leg) {
    const Operation *operation = &leg->operation;
    // clang-format off
    switch (operation->opcode) {
    case OP_ADD: case OP_SUB: case OP_DADD: case OP_DSUB: case OP_ADDP: case OP_SUBP: case OP_LA:
    case OP_LI: case OP_NOP: case OP_MOVAFTER:
        return ROLE_SUM;
    case OP_MUL: case OP_DMUL:
        return ROLE_PRODUCT;
    case OP_SLL: case OP_DSLL:
        return ROLE_SHIFT;
    case OP_SEQ: case OP_SNE: case OP_SLT: case OP_SGT: case OP_SLE: case OP_SGE: case OP_SLTU:
    case OP_SGTU: case OP_SLEU: case OP_SGEU: case OP_DSLT: case OP_DSLTU:
        return ROLE_COMPARISON;
    case OP_AND: case OP_OR: case OP_XOR: case OP_NOR: case OP_SRL: case OP_SRA: case OP_LHI:
    case OP_DAND: case OP_DOR: case OP_DXOR: case OP_DSRL: case OP_DSRA:
        return ROLE_FUNCTION;
    case OP_MTVL: case OP_SETVL:
        return ROLE_LENGTH;
    case OP_LV: case OP_SV: case OP_LVWS: case OP_SVWS: case OP_LF: case OP_LDF: case OP_SF:
    case OP_SDF: case OP_LB: case OP_LBU: case OP_LH: case OP_LHU: case OP_LW: case OP_LWU:
    case OP_LD: case OP_SB: case OP_SH: case OP_SW: case OP_SD:
        return ROLE_ACCESS;
    case OP_JAL: case OP_JR: case OP_JALR:
        return ROLE_WORK;
    case OP_TRAP:
        return ROLE_NONE;
    default:
        return instruction_table[operation->opcode].unit_class == CLASS_BRANCH ? ROLE_COMPARISON
                                                                               : ROLE_WORK;
    }
    // clang-format on
}

static void quicken(const Core *core, Leg *leg) {
    unsigned opcode = leg->operation.opcode;
    if (leg->operation.handler == HANDLER_BORROWED) {
        leg->execute = core->dlxv.borrower->rows[opcode];
        return;
    }
    leg->execute = rows[opcode].execute;
    leg->run = rows[opcode].run;
    leg->role = role_of(leg);
}

static uint64_t *scalars(Core *core) {
    return core->dlxv.scalars;
}

// An access that is out of the ordinary gets an empty range.
static void measure_access(const Core *core, const Operation *operation, uint64_t range[2]) {
    bool has_stride = operation->opcode == OP_LVWS || operation->opcode == OP_SVWS;
    uint64_t stride = has_stride ? core->dlxv.scalars[operation->b] : operation->item_size;
    uint64_t count = operation->is_vector ? dlxv_length(core) : 1;
    uint64_t first = base_address(core, operation);
    uint64_t last = first + (count - 1) * stride;
    bool is_ordinary = count && stride == widen32(stride) && first % operation->item_size == 0;
    range[0] = !is_ordinary ? 1 : (int64_t)stride < 0 ? last : first;
    range[1] = !is_ordinary ? 0 : ((int64_t)stride < 0 ? first : last) + operation->item_size - 1;
}

static bool measure(const Core *core, const Leg *leg, uint64_t values[2]) {
    const Operation *operation = &leg->operation;
    if (leg->role == ROLE_ACCESS) {
        measure_access(core, operation, values);
        return true;
    }
    if (leg->role == ROLE_LENGTH) {
        values[0] = second_value(core, operation);
        values[1] = core->mvl;
        bool is_limited = operation->opcode == OP_SETVL && (int64_t)values[0] > core->mvl;
        return (is_limited ? core->mvl : values[0]) == dlxv_length(core);
    }
    // A branch's constant is its target.
    bool branches = instruction_table[operation->opcode].unit_class == CLASS_BRANCH;
    bool narrows = core->dlxv.narrows_logic && !branches && operation->opcode < OP_DADD;
    values[0] = core->dlxv.scalars[operation->a];
    values[1] = branches ? core->dlxv.scalars[operation->b] : second_value(core, operation);
    for (size_t i = 0; narrows && i < 2; i++)
        values[i] = widen32(values[i]);
    return true;
}

const TrailSet dlxv_trails = {execute, quicken, scalars, measure, dlxv_streamline, dlxv_settle};
