// The loops (../loop.h) around DLXV's instructions.
#include "emu/machine/loop.h"

#include "emu/core/dlxv/execute.h"
#include "emu/machine/dlxv/legs.h"

ALWAYS_INLINE uint64_t read_scalar(const Core *core, Register id) {
    return core->dlxv.scalars[id];
}

// The threaded loop follows each behaviour's usual outcome in place, and all else in one spot.
#define RARE OUTCOME_FAULTED
#define USUAL_COMPUTE OUTCOME_NEXT
#define USUAL_FLOP OUTCOME_NEXT
#define USUAL_LOGICAL OUTCOME_NEXT
#define USUAL_DIVIDE32 OUTCOME_NEXT
#define USUAL_DIVIDE64 OUTCOME_NEXT
#define USUAL_LIMITING OUTCOME_NEXT
#define USUAL_LOAD1 OUTCOME_ACCESSED
#define USUAL_LOAD2 OUTCOME_ACCESSED
#define USUAL_LOAD4 OUTCOME_ACCESSED
#define USUAL_LOAD8 OUTCOME_ACCESSED
#define USUAL_STORE1 OUTCOME_ACCESSED
#define USUAL_STORE2 OUTCOME_ACCESSED
#define USUAL_STORE4 OUTCOME_ACCESSED
#define USUAL_STORE8 OUTCOME_ACCESSED
#define USUAL_BRANCH OUTCOME_BRANCHED
#define USUAL_LOADING OUTCOME_VECTOR_LOADED
#define USUAL_STORING OUTCOME_VECTOR_STORED
#define USUAL_COMMUTING OUTCOME_VECTOR
#define USUAL_ORDERED OUTCOME_VECTOR
#define USUAL_CUSTOM RARE
#define USUAL_ELEMENT OUTCOME_ACCESSED
#define USUAL_ELEMENTS RARE
#define USUAL_MASKING RARE
#define USUAL_VECTOR OUTCOME_VECTOR
#define USUAL_SHUFFLING OUTCOME_VECTOR
#define USUAL_STREAM RARE
#define USUAL_SIGNAL RARE
#define USUAL_TRANSFER RARE
#define USUAL_INVERTING OUTCOME_VECTOR
#define USUAL_SELECTING OUTCOME_VECTOR
#define USUAL_BITWISE OUTCOME_VECTOR
#define USUAL_SHIFTING OUTCOME_VECTOR
#define USUAL_EQUALITY OUTCOME_VECTOR
#define USUAL_RANKING OUTCOME_VECTOR
#define USUAL_SUMMING OUTCOME_VECTOR
#define USUAL_REDUCING OUTCOME_VECTOR

Outcome dlxv_run(Node *node, uint64_t budget) {
    return run_steps(node, budget, dlxv_execute, read_scalar);
}

// Threaded: each opcode ends in a jump of its own to the next, which the host
// predicts far better than one shared jump.
__attribute__((noinline)) static Outcome recall_threaded(Node *node, uint64_t budget) {
    __extension__ static const void *const handlers[HANDLER_COUNT] = {
#define OP(name, opcode, ...) [HANDLER_OF(opcode)] = &&run_##name,
#include "isa/dlxv/instructions.def"
#undef OP
        [HANDLER_CHECK_TAGS] = &&check_tags, [HANDLER_CHECK_OFFSET] = &&check_offset,
        [HANDLER_CHECK_ALL] = &&check_all,   [HANDLER_BORROWED] = &&borrowed,
        [HANDLER_YIELD] = &&yield,           [HANDLER_END] = &&end};
    Core *core = &node->core;
    Recall at = {&node->steps[node->next], node->memo->last};
    const Operation *operation = NULL;
    Outcome outcome = OUTCOME_NEXT;
    uint64_t left = budget + 1;

#define READ_SCALAR read_scalar
    GO_ON()
#define OP(name, opcode, spellings, operands, unit, behaviour, function, values, meaning)          \
    run_##name : outcome = RUN_##behaviour(function);                                              \
    if (USUAL_##behaviour != RARE && !UNLIKELY(outcome != USUAL_##behaviour)) {                    \
        FOLLOW(USUAL_##behaviour, usual_access(at.step, USUAL_##behaviour, CLASS_##unit))          \
    }                                                                                              \
    if (outcome == OUTCOME_NEXT) {                                                                 \
        FOLLOW(OUTCOME_NEXT, ACCESS_NONE)                                                          \
    }                                                                                              \
    goto unusual;
#include "isa/dlxv/instructions.def"
#undef OP
check_tags:
    if (UNLIKELY(!sanitize_matching_tags(&node->shadow, step_index(at.step))))
        goto check_all;
    __extension__({ goto *handlers[operation->handler]; });
check_offset:
    if (UNLIKELY(!sanitize_offset(&node->shadow, step_index(at.step))))
        goto check_all;
    __extension__({ goto *handlers[operation->handler]; });
check_all:
    if (UNLIKELY(!sanitize_all(&node->shadow, core, step_index(at.step))))
        return leave_recall(node, at, budget - left, OUTCOME_FAULTED);
    __extension__({ goto *handlers[operation->handler]; });
borrowed:
    outcome = core->dlxv.borrower->rows[operation->opcode](core, operation);
    WAYS_OUT()
}

Outcome dlxv_recall(Node *node, uint64_t budget) {
    Outcome outcome = OUTCOME_NEXT;
    return takes_trails(node, budget, &dlxv_trails, &outcome) ? outcome
                                                              : recall_threaded(node, budget);
}
