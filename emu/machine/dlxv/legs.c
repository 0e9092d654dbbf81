#include "emu/machine/dlxv/legs.h"

#include "emu/core/dlxv/execute.h"
#include "isa/support/text.h"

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
    const char *function;
} rows[OPCODE_LIMIT] = {
#define OP(name, opcode, spellings, operands, unit, behaviour, function, ...)                      \
    [opcode] = {execute_##name, leg_##name, #function},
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

// These go by a row's function, so that a new row has the role of those that do the same. Any other
// is ROLE_WORK, which is always safe.
static const struct {
    Role role;
    const char *functions;
} roles[] = {{ROLE_NONE, "trap"},
             {ROLE_ACCESS, "load_consecutive|store_consecutive|load_strided|store_strided"},
             {ROLE_FUNCTION, "and_int64|or_int64|xor_int64|nor_int64|load_high"},
             {ROLE_FUNCTION, "srl_int32|srl_int64|sra_int32|sra_int64"},
             {ROLE_SHIFT, "sll_int32|sll_int64"},
             {ROLE_PRODUCT, "mul_int32|mul_int64"},
             {ROLE_SUM, "add_int32|add_int64|sub_int32|sub_int64|first|second"},
             {ROLE_COMPARISON, "eq_int64|ne_int64|lt_int64|gt_int64|le_int64|ge_int64"},
             {ROLE_COMPARISON, "ltu_int64|gtu_int64|leu_int64|geu_int64"},
             {ROLE_LENGTH, "set_length|limit_length"}};

static Role role_of(const Leg *leg) {
    const Operation *operation = &leg->operation;
    const char *function = rows[operation->opcode].function;
    // A scalar access's function only extends its value, unless its address counts elements.
    if (leg->outcome == OUTCOME_ACCESSED)
        return text_is_one_of(function, "load_element|store_element") ? ROLE_WORK : ROLE_ACCESS;
    for (size_t i = 0; i < COUNT_OF(roles) && !register_is_f(operation->d); i++)
        if (text_is_one_of(function, roles[i].functions))
            return roles[i].role;
    return ROLE_WORK;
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
