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

static void quicken(const Core *core, Leg *leg) {
    (void)core;
    leg->run = legs[leg->operation.handler];
}

static uint64_t *scalars(Core *core) {
    return core->riscv.scalars;
}

const TrailSet riscv_trails = {execute, quicken, scalars};
