// The simulator's inner loop. It is compiled twice, so that a run with no listener pays nothing
// for events.
#include "emu/machine/node.h"

#include "emu/core/execute.h"
#include "emu/timing/scalar.h"

static void announce(Node *node, uint32_t index, const Schedule *schedule) {
    const TimedInstruction *timed = &node->steps[index].timed;
    const Effect *effect = &node->core.effect;
    bool accesses = timed->loads || timed->stores;
    Event event = {.node = node->id,
                   .instruction = index,
                   .length = timed->kind == SCHEDULED_VECTOR ? effect->length : 0,
                   .low = accesses ? effect->low : 1,
                   .high = accesses ? effect->high : 0,
                   .schedule = *schedule};
    if (node->listener && !node->listener(node->listener_context, &event))
        node->listener = NULL;
}

ALWAYS_INLINE void time_scalar(Node *node, const Step *step, uint32_t index, const Effect *access,
                               bool traced) {
    Schedule schedule = timing_scalar(&node->timing, &step->timed, access);
    if (step->timed.kind != SCHEDULED_SCALAR)
        node->generated += step->generated;
    if (traced)
        announce(node, index, &schedule);
}

ALWAYS_INLINE void time_vector(Node *node, const Step *step, uint32_t index, bool traced) {
    const Effect *effect = &node->core.effect;
    node->vector_instructions++;
    node->elements += effect->length;
    if ((step->timed.loads || step->timed.stores) && node->core.first_inactive >= effect->length)
        overrun_check(node->overruns, index, effect);
    if (traced) {
        Schedule schedule;
        timing_vector_traced(&node->timing, &step->timed, effect, &schedule);
        announce(node, index, &schedule);
    } else {
        timing_vector(&node->timing, &step->timed, effect);
    }
}

ALWAYS_INLINE Outcome run_steps(Node *node, uint64_t budget, bool traced) {
    Core *core = &node->core;
    const Step *steps = node->steps;
    uint32_t index = node->next;
    uint64_t left = budget;
    Outcome outcome = OUTCOME_NEXT;
    for (; left && outcome != OUTCOME_HALTED; left--) {
        const Step *step = &steps[index];
        outcome = core_execute(core, &step->operation);
        if (outcome == OUTCOME_NEXT) {
            time_scalar(node, step, index++, NULL, traced);
        } else if (outcome == OUTCOME_VECTOR) {
            time_vector(node, step, index++, traced);
        } else if (outcome == OUTCOME_ACCESSED) {
            overrun_check(node->overruns, index, &core->effect);
            time_scalar(node, step, index++, &core->effect, traced);
        } else if (outcome == OUTCOME_ENDED || outcome == OUTCOME_FAULTED) {
            break;
        } else {
            time_scalar(node, step, index, NULL, traced);
            if (outcome == OUTCOME_BRANCHED && core->target <= index)
                timing_branched_back(&node->timing);
            index = outcome == OUTCOME_HALTED ? index : core->target;
        }
    }
    node->next = index;
    node->executed += budget - left;
    if (outcome == OUTCOME_HALTED || outcome == OUTCOME_FAULTED)
        return outcome;
    return steps[index].operation.opcode == OP_END ? OUTCOME_ENDED : OUTCOME_NEXT;
}

Outcome node_run(Node *node, uint64_t budget) {
    return node->listener ? run_steps(node, budget, true) : run_steps(node, budget, false);
}
