// The simulator's two inner loops, but for the step that executes an instruction. Each instruction
// set compiles them around its own, in a folder beside this file, and is chosen once for a turn.
//
// run_steps times every instruction by the rules. The other, which a set threads around
// recall_step, only checks that a trip round a loop goes as an earlier one did (memo.h), and hands
// the hottest trips to their trails (trail.h).
#pragma once

#include "emu/machine/recall/trail.h"
#include "emu/timing/scalar.h"
#include "emu/timing/vector.h"

// A set brings this and an Executor. They are constants, so that they are compiled into the loops.
// It is NULL where the sanitizer does not look at scalars (DEPTH_BOUNDS).
typedef uint64_t ReadScalar(const Core *core, Register id);

// With less than this left of a turn, remembering is not worth beginning.
enum { FEWEST_STEPS_TO_RECALL = 16 };

ALWAYS_INLINE Access access_of(const Step *step, Outcome outcome) {
    switch (outcome) {
    case OUTCOME_ACCESSED: return step->timed.access == ACCESS_LOAD ? ACCESS_LOAD : ACCESS_STORE;
    case OUTCOME_VECTOR_LOADED: return ACCESS_LOAD;
    case OUTCOME_VECTOR_STORED: return ACCESS_STORE;
    case OUTCOME_STREAMED: return ACCESS_STREAM;
    default: return ACCESS_NONE;
    }
}

// As access_of, but a constant.
ALWAYS_INLINE Access usual_access(const Step *step, Outcome outcome, UnitClass unit) {
    if (outcome != OUTCOME_ACCESSED)
        return access_of(step, outcome);
    return unit == CLASS_LOAD ? ACCESS_LOAD : ACCESS_STORE;
}

ALWAYS_INLINE bool is_vector_outcome(Outcome outcome) {
    return outcome >= OUTCOME_VECTOR && outcome <= OUTCOME_STREAMED;
}

ALWAYS_INLINE bool goes_back(const Step *step, Outcome outcome, uint32_t target) {
    return outcome == OUTCOME_BRANCHED && target <= step_index(step);
}

ALWAYS_INLINE void sanitize_after(Node *node, const Step *step, Outcome outcome, Access access,
                                  ReadScalar *read) {
    Shadow *shadow = &node->shadow;
    const Core *core = &node->core;
    const Operation *operation = &step->operation;
    if (!read && outcome == OUTCOME_ACCESSED)
        return;
    if (access == ACCESS_STREAM)
        sanitize_stream(shadow, core, operation, step_index(step));
    else if (access)
        sanitize_access(shadow, core, operation, step_index(step), access == ACCESS_LOAD);
    else if (outcome == OUTCOME_CALLED)
        sanitize_call(shadow, core, operation, step_index(step));
    if (outcome == OUTCOME_ACCESSED && register_is_r(operation->d))
        sanitize_moved_address(shadow, operation->d, core->effect.low, read(core, operation->d),
                               access == ACCESS_LOAD);
}

// Returns whether the loop must then be left.
ALWAYS_INLINE bool report_if_watched(Node *node, const Step *step, Access access) {
    if (access < ACCESS_STORE ||
        !UNLIKELY(ranges_meet(node->watched, range_of_effect(&node->core.effect))))
        return false;
    node_report_effect(node, step);
    return node->is_stopping;
}

// As node_time. `schedule` is NULL unless it is wanted.
ALWAYS_INLINE void time_step(Node *node, const Step *step, Outcome outcome, uint32_t target,
                             const Effect *effect, Schedule *schedule) {
    Timing *timing = &node->timing;
    const TimedInstruction *timed = &step->timed;
    Access access = access_of(step, outcome);
    if (is_vector_outcome(outcome)) {
        node->vector_instructions++;
        timing_vector(timing, timed, access, effect, schedule);
    } else if (timed->kind == SCHEDULED_SCALAR) {
        timing_scalar(timing, timed, access, effect, true, schedule);
    } else {
        timing_scalar(timing, timed, access, effect, false, schedule);
        node->generated += step->generated;
    }
    timing_follow_flow(timing, timed, goes_back(step, outcome, target));
}

ALWAYS_INLINE void time_silently(Node *node, const Step *step, Outcome outcome) {
    Core *core = &node->core;
    if (outcome == OUTCOME_NEXT) {
        time_step(node, step, OUTCOME_NEXT, 0, &core->effect, NULL);
        return;
    }
    if (UNLIKELY(step->timed.skips))
        core->effect.mask = core_mask(core);
    time_step(node, step, outcome, core->target, &core->effect, NULL);
}

// A delayed branch leads first to its slot, and that leads where the branch would have.
ALWAYS_INLINE const Step *step_after(Node *node, const Step *step, Outcome outcome) {
    bool jumps = outcome_jumps(outcome);
    if (UNLIKELY(step->timed.is_delayed)) {
        node->delay_slot = (DelaySlot){true, jumps ? node->core.target : step_index(step) + 2};
        return step + 1;
    }
    if (UNLIKELY(node->delay_slot.is_open)) {
        node->delay_slot.is_open = false;
        return &node->steps[node->delay_slot.target];
    }
    return jumps ? &node->steps[node->core.target] : step + 1;
}

// `step` is the next to run, or the one that stopped the node.
static inline Outcome leave_loop(Node *node, const Step *step, uint64_t executed, Outcome stop) {
    node->next = step_index(step);
    node->executed += executed;
    return stop;
}

ALWAYS_INLINE Outcome run_steps(Node *node, uint64_t budget, Executor *execute, ReadScalar *read) {
    bool is_heard = node_has_listeners(node);
    const Step *step = &node->steps[node->next];
    for (uint64_t done = 0; done < budget;) {
        if (step_is_checked(step) && !sanitize_before(&node->shadow, &node->core, step_index(step)))
            return leave_loop(node, step, done, OUTCOME_FAULTED);
        Outcome outcome = execute(&node->core, &step->operation);
        if (UNLIKELY(outcome >= OUTCOME_HALTED))
            return leave_loop(node, step, done, outcome);
        Access access = access_of(step, outcome);
        sanitize_after(node, step, outcome, access, read);
        if (report_if_watched(node, step, access))
            budget = done + 1;
        if (UNLIKELY(is_heard))
            node_time_aloud(node, step, outcome);
        else if (UNLIKELY(node->timed_by == BY_LEARNING))
            memo_learn(node, step, outcome);
        else
            time_silently(node, step, outcome);
        const Step *from = step;
        step = step_after(node, step, outcome);
        done++;
        if (step > from || is_heard || node->timed_by == BY_LEARNING)
            continue;
        if (node->timed_by == BY_RECALLING)
            return leave_loop(node, step, done, OUTCOME_NEXT);
        if (node->executed + done >= node->memo_due && budget - done >= FEWEST_STEPS_TO_RECALL) {
            leave_loop(node, step, done, OUTCOME_NEXT);
            memo_begin(node, step);
            return OUTCOME_NEXT;
        }
    }
    return leave_loop(node, step, budget, OUTCOME_NEXT);
}

// Where a node that recalls has got to.
typedef struct {
    const Step *step;
    Fact *last;
    const Fact *borne_out; // by the latest instruction that bore one out
} Recall;

// Moves past an executed instruction. Returns false if the loop must be left, and `last` is then
// what the Memo has.
ALWAYS_INLINE bool recall_step(Node *node, Recall *at, Outcome outcome, Access access,
                               ReadScalar *read) {
    const Step *step = at->step;
    const Core *core = &node->core;
    bool jumps = outcome_jumps(outcome);
    bool is_vector = is_vector_outcome(outcome);
    sanitize_after(node, step, outcome, access, read);
    bool is_reported = report_if_watched(node, step, access);
    at->step = jumps ? &node->steps[core->target] : step + 1;
    if (outcome == OUTCOME_NEXT)
        return true;
    uint32_t detail = jumps ? core->target : is_vector ? vector_detail(&core->effect) : 0;
    Fact *fact = memo_recall(node, at->last, fact_key(step, detail), access, is_vector);
    at->borne_out = fact;
    if (UNLIKELY(!fact)) {
        memo_depart(node, at->last, step, outcome);
        at->last = node->memo->last;
        return false;
    }
    at->last = fact;
    if (!jumps || !fact->trip)
        return !is_reported;
    at->last = memo_finish_trip(node, fact->trip);
    if (UNLIKELY(!at->last)) {
        at->last = node->memo->last;
        return false;
    }
    if (UNLIKELY(!at->last->wait))
        return false;
    at->last->wait--;
    return true;
}

static inline Outcome leave_recall(Node *node, Recall at, uint64_t executed, Outcome stop) {
    node->memo->last = at.last;
    return leave_loop(node, at.step, executed, stop);
}

// Follows trails if they are due. Returns whether the loop must then be left, with `outcome`.
ALWAYS_INLINE bool takes_trails(Node *node, uint64_t budget, const TrailSet *set,
                                Outcome *outcome) {
    uint64_t executed = node->executed;
    *outcome = trails_are_due(node) ? trails_follow(node, budget, set) : OUTCOME_NEXT;
    return *outcome != OUTCOME_NEXT || node->executed != executed;
}

// The joints of a threaded loop, which has these variables and labels, and defines READ_SCALAR.
#define GO_ON()                                                                                    \
    operation = &at.step->operation;                                                               \
    if (UNLIKELY(!--left))                                                                         \
        goto spent;                                                                                \
    __extension__({ goto *handlers[at.step->entry]; });
#define FOLLOW(outcome, access)                                                                    \
    if (UNLIKELY(!recall_step(node, &at, outcome, access, READ_SCALAR)))                           \
        goto departed;                                                                             \
    GO_ON()
#define WAYS_OUT()                                                                                 \
    unusual:                                                                                       \
    if (outcome >= OUTCOME_HALTED)                                                                 \
        return leave_recall(node, at, budget - left, outcome);                                     \
    FOLLOW(outcome, access_of(at.step, outcome))                                                   \
    spent:                                                                                         \
    return leave_recall(node, at, budget, OUTCOME_NEXT);                                           \
    departed:                                                                                      \
    return leave_recall(node, at, budget - left + 1, OUTCOME_NEXT);                                \
    yield:                                                                                         \
    return leave_recall(node, at, budget - left, OUTCOME_TRANSFER);                                \
    end:                                                                                           \
    return leave_recall(node, at, budget - left, OUTCOME_ENDED);
