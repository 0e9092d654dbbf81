// The loops (../loop.h) around RISC-V's instructions.
#include "emu/machine/loop.h"

#include "emu/core/riscv/execute.h"
#include "emu/machine/riscv/legs.h"

// The threaded loop follows each kind's usual outcome in place, and all else in one spot.
#define USUAL_COMPUTE OUTCOME_NEXT
#define USUAL_CONFIGURE OUTCOME_NEXT
#define USUAL_LOAD OUTCOME_ACCESSED
#define USUAL_STORE OUTCOME_ACCESSED
#define USUAL_BRANCH OUTCOME_BRANCHED
#define USUAL_JUMP OUTCOME_CALLED

Outcome riscv_run(Node *node, uint64_t budget) {
    return run_steps(node, budget, riscv_execute, NULL);
}

// The sanitizer has nothing to check before an instruction of this set.
__attribute__((noinline)) static Outcome recall_threaded(Node *node, uint64_t budget) {
    __extension__ static const void *const handlers[RV_HANDLER_COUNT] = {
#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    [RV_HANDLER_##name] = CALLED_##kind(NULL, &&run_##name),
#include "isa/riscv/scalar.def"
#undef OP
        [RV_HANDLER_CALL] = &&call,
        [RV_HANDLER_VECTOR] = &&vector,
        [HANDLER_YIELD] = &&yield,
        [HANDLER_END] = &&end};
    Core *core = &node->core;
    Recall at = {&node->steps[node->next], node->memo->last};
    const Operation *operation = NULL;
    Outcome outcome = OUTCOME_NEXT;
    uint64_t left = budget + 1;

#define READ_SCALAR NULL
#define RUN(name, match, unit, kind, function)                                                     \
    run_##name : outcome = RV_RUN_##kind(function, match);                                         \
    if (outcome == USUAL_##kind) {                                                                 \
        FOLLOW(USUAL_##kind, usual_access(at.step, USUAL_##kind, CLASS_##unit))                    \
    }                                                                                              \
    if (outcome == OUTCOME_NEXT) {                                                                 \
        FOLLOW(OUTCOME_NEXT, ACCESS_NONE)                                                          \
    }                                                                                              \
    goto unusual;
#define NOTHING(...)

    GO_ON()
#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    CALLED_##kind(NOTHING, RUN)(name, match, unit, kind, function)
#include "isa/riscv/scalar.def"
#undef OP
vector:
    outcome = riscv_vector(core, operation);
    goto unusual;
call:
    outcome = operation->run(core, operation);
    WAYS_OUT()
}

Outcome riscv_recall(Node *node, uint64_t budget) {
    Outcome outcome = OUTCOME_NEXT;
    return takes_trails(node, budget, &riscv_trails, &outcome) ? outcome
                                                               : recall_threaded(node, budget);
}
