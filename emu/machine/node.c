// Tells a node's listeners what it does, and goes between its instruction set's loops.
#include "emu/machine/node.h"

#include "emu/machine/focus.h"
#include "emu/machine/loop.h"

#include <math.h>

void node_report_store(Node *node, uint32_t instruction, ByteRange range) {
    if (range_is_empty(range) || !ranges_meet(range, node->watched))
        return;
    node->is_stopping = node->stops_at_stores;
    node->options->store_listener(node->options->store_context, node->id, instruction, range.low,
                                  range.high - range.low + 1);
}

void node_report_effect(Node *node, const Step *step) {
    const Effect *effect = &node->core.effect;
    // A scalar access leaves the previous vector's addresses in the effect.
    if (step->timed.kind != SCHEDULED_VECTOR || !effect->addresses) {
        node_report_store(node, step_index(step), range_of_effect(effect));
        return;
    }
    Description store = image_describe_in(node->core.image, step_index(step), effect->mode);
    uint64_t size = (uint64_t)store.item_size * (store.fields ? store.fields : 1);
    for (uint32_t i = 0; i < effect->length; i++)
        if (!effect->active || mask_has(effect->active, i))
            node_report_store(node, step_index(step), range_of(effect->addresses[i], size));
}

static bool touches(const Node *node, const Event *event, const PendingOutput *output) {
    bool streams = node->steps[event->instruction].timed.access == ACCESS_STREAM;
    const uint64_t *sources = event->effect->sources;
    const uint64_t starts[] = {event->low, sources[0], sources[1]};
    for (size_t i = 0; event->low <= event->high && i < (streams ? COUNT_OF(starts) : 1); i++)
        if (starts[i] <= output->high && output->low <= starts[i] + (event->high - event->low))
            return true;
    return false;
}

// Each layer is reported once.
static void check_pending_outputs(Node *node, const Event *event) {
    for (size_t i = 0; i < node->pending.count; i++) {
        PendingOutput *output = &node->pending.outputs[i];
        if (!touches(node, event, output))
            continue;
        const Image *image = node->core.image;
        diagnose_warning(node->shadow.sanitizer->diagnostics,
                         image_place(image, event->instruction),
                         "this touches the output of the CONV2D on line %u before CONVWAIT",
                         image_place(image, output->instruction).line);
        diagnose_hint(
            node->shadow.sanitizer->diagnostics,
            "real hardware may not have written it yet, and the cycles leave out the wait");
        *output = node->pending.outputs[--node->pending.count];
        return;
    }
}

void node_announce(Node *node, Event event) {
    event.length =
        node->steps[event.instruction].timed.kind == SCHEDULED_VECTOR ? event.effect->length : 0;
    event.low = event.accesses ? event.effect->low : 1;
    event.high = event.accesses ? event.effect->high : 0;
    check_pending_outputs(node, &event);
    if (node->options->executed)
        node->options->executed[event.instruction] = true;

    if (node->is_left_out)
        return;
    event.begins_call = node->begins_call;
    node->begins_call = false;
    event.node = node->id;
    event.number = node->events++;
    if (node->listener && !node->listener(node->listener_context, &event))
        node->listener = NULL;
}

void node_time(Node *node, const Step *step, Outcome outcome, uint32_t target, const Effect *effect,
               Schedule *schedule) {
    time_step(node, step, outcome, target, effect, schedule);
}

void node_time_aloud(Node *node, const Step *step, Outcome outcome) {
    Core *core = &node->core;
    if (step->timed.kind == SCHEDULED_VECTOR)
        core->effect.mask = step->timed.obeys_mask ? core_mask(core) : NULL;
    Schedule schedule;
    node_time(node, step, outcome, core->target, &core->effect, &schedule);
    node_announce(node, (Event){.instruction = step_index(step),
                                .accesses = step->timed.access,
                                .goes_back = goes_back(step, outcome, core->target),
                                .schedule = schedule,
                                .effect = &core->effect,
                                .sender_event = NO_EVENT});
}

// The cycle is that at which the run would end if this instruction and all after it were left out.
static Outcome give_clock(Node *node) {
    memo_end(node, &node->steps[node->next]);
    const Timing *timing = &node->timing;
    int64_t cycles = cycle_of(timing_work_done(timing));
    if (node->focus)
        cycles += cycle_of(timing_work_done(&node->focus->other_timing));
    node->core.clock = (ClockReading){
        .is_given = true,
        .cycles = (uint64_t)cycles,
        .nanoseconds = (uint64_t)fmin((double)cycles * 1000 / timing->settings->clock_mhz, 1e19),
        .instructions = node->executed - node->generated};
    return OUTCOME_NEXT;
}

// After the instruction that read the clock.
static void take_clock_back(Node *node, uint32_t reader) {
    Core *core = &node->core;
    if (core->call_wrote.size)
        node_report_store(node, reader, range_of(core->call_wrote.address, core->call_wrote.size));
    core->call_wrote.size = 0;
    core->clock.is_given = false;
}

Outcome node_run(Node *node, uint64_t budget) {
    static Loop *const loops[ISA_COUNT][2] = {
#define SET(NAME, name, loop) {loop##_run, loop##_recall},
#include "isa/sets.def"
#undef SET
    };
    Loop *const *own = loops[node->core.image->set];
    node->core.may_omit_addresses =
        !node->timing.banks && !node_has_listeners(node) && range_is_empty(node->watched);
    node->core.diagnostics = node->shadow.sanitizer->diagnostics;
    node->ends_turn = node->is_stopping = false;
    uint64_t end = node->executed + budget;
    Outcome outcome = OUTCOME_NEXT;
    uint32_t reader = 0;
    while (outcome == OUTCOME_NEXT && node->executed != end && !node->is_stopping) {
        outcome = own[node->timed_by == BY_RECALLING](node, end - node->executed);
        if (outcome == OUTCOME_TRANSFER && node->core.clock.is_wanted) {
            outcome = give_clock(node);
            node->ends_turn = true;
            reader = node->next;
            end = node->executed + 1;
        }
    }
    if (node->ends_turn)
        take_clock_back(node, reader);
    const Step *step = &node->steps[node->next];
    memo_end(node, step);
    if (outcome == OUTCOME_HALTED) {
        node_time_aloud(node, step, OUTCOME_NEXT);
        node->executed++;
    }
    return step->operation.handler == HANDLER_END ? OUTCOME_ENDED : outcome;
}
