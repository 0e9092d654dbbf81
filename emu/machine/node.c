// The simulator's inner loop. It is compiled several times, so that a run pays nothing for events
// without a listener, or for timing rules that its machine does not have.
#include "emu/machine/node.h"

#include "emu/core/execute.h"
#include "emu/timing/scalar.h"
#include "emu/timing/vector.h"

static void announce(Node *node, uint32_t index, const Schedule *schedule) {
    const TimedInstruction *timed = &node->steps[index].timed;
    const Effect *effect = &node->core.effect;
    bool accesses = timed->access;
    Event event = {.node = node->id,
                   .instruction = index,
                   .length = timed->kind == SCHEDULED_VECTOR ? effect->length : 0,
                   .low = accesses ? effect->low : 1,
                   .high = accesses ? effect->high : 0,
                   .schedule = *schedule};
    if (node->listener && !node->listener(node->listener_context, &event))
        node->listener = NULL;
}

// What a copy of the loop may take for granted.
typedef struct {
    bool traced, simple;
} Mode;

ALWAYS_INLINE void time_scalar(Node *node, const Step *step, Access access, Mode mode) {
    const Effect *effect = &node->core.effect;
    Schedule schedule;
    Schedule *wanted = mode.traced ? &schedule : NULL;
    if (UNLIKELY(step->timed.kind != SCHEDULED_SCALAR)) {
        timing_scalar(&node->timing, &step->timed, access, effect, false, mode.simple, wanted);
        node->generated += step->generated;
    } else {
        timing_scalar(&node->timing, &step->timed, access, effect, true, mode.simple, wanted);
    }
    if (mode.traced)
        announce(node, step->index, &schedule);
}

ALWAYS_INLINE void time_vector(Node *node, const Step *step, Access access, Mode mode) {
    const Effect *effect = &node->core.effect;
    node->vector_instructions++;
    if (access && !overrun_is_ruled_out(&node->overruns, step->index, effect) &&
        node->core.first_inactive >= effect->length)
        overrun_look_up(&node->overruns, step->index, effect);
    Schedule schedule;
    timing_vector(&node->timing, &step->timed, access, effect, mode.simple,
                  mode.traced ? &schedule : NULL);
    if (mode.traced)
        announce(node, step->index, &schedule);
}

// Times an executed instruction and returns the next; or NULL if the outcome stops the node.
ALWAYS_INLINE const Step *complete(Node *node, const Step *step, Outcome outcome, Mode mode) {
    const Core *core = &node->core;
    switch (outcome) {
    case OUTCOME_NEXT: time_scalar(node, step, ACCESS_NONE, mode); return step + 1;
    case OUTCOME_VECTOR: time_vector(node, step, ACCESS_NONE, mode); return step + 1;
    case OUTCOME_VECTOR_LOADED: time_vector(node, step, ACCESS_LOAD, mode); return step + 1;
    case OUTCOME_VECTOR_STORED: time_vector(node, step, ACCESS_STORE, mode); return step + 1;
    case OUTCOME_ACCESSED:
        if (!overrun_is_ruled_out(&node->overruns, step->index, &core->effect))
            overrun_look_up(&node->overruns, step->index, &core->effect);
        time_scalar(node, step, step->timed.access, mode);
        return step + 1;
    case OUTCOME_BRANCHED:
    case OUTCOME_CALLED:
        time_scalar(node, step, ACCESS_NONE, mode);
        if (outcome == OUTCOME_BRANCHED && core->target <= step->index)
            timing_branched_back(&node->timing);
        return &node->steps[core->target];
    default: return NULL;
    }
}

static Outcome finish_turn(Node *node, const Step *step, uint64_t executed, Outcome stop) {
    if (stop == OUTCOME_HALTED) {
        time_scalar(node, step, ACCESS_NONE, (Mode){.traced = true});
        executed++;
    }
    node->next = step->index;
    node->executed += executed;
    return step->operation.opcode == OP_END ? OUTCOME_ENDED : stop;
}

ALWAYS_INLINE Outcome run_steps(Node *node, uint64_t budget, Mode mode) {
    const Step *step = &node->steps[node->next];
    for (uint64_t left = budget; left; left--) {
        Outcome outcome = core_execute(&node->core, &step->operation);
        const Step *next = complete(node, step, outcome, mode);
        if (!next)
            return finish_turn(node, step, budget - left, outcome);
        step = next;
    }
    return finish_turn(node, step, budget, OUTCOME_NEXT);
}

ALWAYS_INLINE Outcome usual_outcome(Opcode opcode, UnitClass unit_class) {
    if (opcode >= OP_LV)
        return unit_class == CLASS_LOAD    ? OUTCOME_VECTOR_LOADED
               : unit_class == CLASS_STORE ? OUTCOME_VECTOR_STORED
                                           : OUTCOME_VECTOR;
    return unit_class <= CLASS_STORE    ? OUTCOME_ACCESSED
           : unit_class == CLASS_BRANCH ? OUTCOME_BRANCHED
                                        : OUTCOME_NEXT;
}

// run_steps for a simple machine, threaded: each opcode ends in a jump of its own to the next,
// which the host predicts far better than one shared jump.
static Outcome run_simple(Node *node, uint64_t budget) {
    __extension__ static const void *const handlers[OPCODE_LIMIT] = {
#define OP(name, opcode, ...) [opcode] = &&run_##name,
#include "isa/instructions.def"
#undef OP
        [OP_END] = &&stop};
    const Mode mode = {.simple = true};
    Core *core = &node->core;
    const Step *step = &node->steps[node->next];
    const Step *next = step;
    const Operation *operation = NULL;
    Outcome outcome = OUTCOME_NEXT;
    uint64_t left = budget + 1;

#define GO_ON()                                                                                    \
    step = next;                                                                                   \
    operation = &step->operation;                                                                  \
    if (UNLIKELY(!--left))                                                                         \
        return finish_turn(node, step, budget, OUTCOME_NEXT);                                      \
    __extension__({ goto *handlers[operation->opcode]; });

    GO_ON()
#define OP(name, opcode, spellings, operands, unit, behaviour, function, meaning)                  \
    run_##name : outcome = RUN_##behaviour(function);                                              \
    if (UNLIKELY(outcome != usual_outcome(opcode, CLASS_##unit)))                                  \
        goto unusual;                                                                              \
    next = complete(node, step, usual_outcome(opcode, CLASS_##unit), mode);                        \
    GO_ON()
#include "isa/instructions.def"
#undef OP
unusual:
    next = complete(node, step, outcome, mode);
    if (next) {
        GO_ON()
    }
stop:
    return finish_turn(node, step, budget - left, outcome);
}

__attribute__((noinline)) static Outcome run_traced(Node *node, uint64_t budget) {
    return run_steps(node, budget, (Mode){.traced = true});
}

Outcome node_run(Node *node, uint64_t budget) {
    if (node->listener)
        return run_traced(node, budget);
    return node->timing.is_simple ? run_simple(node, budget) : run_steps(node, budget, (Mode){0});
}
