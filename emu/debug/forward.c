// Going forwards. The other nodes take their turns as in any run, and their points stop it too.
#include "emu/debug/debugger.h"

typedef struct {
    Debugger *debugger;
    Motion motion; // its count goes down
    int64_t depth; // of calls, below the one where it set out
    bool has_moved;
    // For GO_CYCLE: the cycle to reach, and the latest position that is not past it.
    int64_t cycle;
    uint64_t last_in_time;
} Journey;

static bool follows_calls(const Journey *journey) {
    return journey->motion.kind == GO_NEXT || journey->motion.kind == GO_FINISH;
}

static bool is_inside_call(const Journey *journey) {
    return follows_calls(journey) && journey->depth > (journey->motion.kind == GO_FINISH ? -1 : 0);
}

static bool focus_is_running(const Debugger *debugger) {
    const Machine *machine = debugger->history.now.machine;
    return !machine_result(machine) && same_thread(machine_running(machine), debugger->focus);
}

static Alarm advance(Journey *journey) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    Cursor *now = &history->now;
    if (journey->motion.kind == GO_CONTINUE || !focus_is_running(debugger) ||
        history_change_at(history, now->position))
        return points_advance(&debugger->points, history, now, END_OF_RUN);
    const Node *node = debugger_node(debugger);
    const Image *image = debugger->image;
    uint64_t executed = node->executed;
    bool is_trapped = is_inside_call(journey) || journey->motion.kind == GO_UNTIL;
    uint64_t until = is_trapped ? END_OF_RUN : now->position + 1;
    journey->depth += follows_calls(journey) ? call_depth_change(node) : 0;
    bool leaves_handler = debugger->focus.is_handler && node->next < image->code.count &&
                          image->code.items[node->next].opcode == OP_RETAM;
    Alarm alarm = points_advance(&debugger->points, history, now, until);
    journey->has_moved |= node->executed != executed;
    if (leaves_handler) {
        debugger->focus.is_handler = false;
        journey->depth = -1;
        journey->last_in_time = now->position;
    }
    return alarm;
}

static bool has_arrived(Journey *journey) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    if (journey->motion.kind == GO_CONTINUE || !focus_is_running(debugger) ||
        !at_instruction(history, &history->now))
        return false;
    journey->last_in_time = history->now.position;
    if (journey->motion.kind == GO_CYCLE || !journey->has_moved || is_inside_call(journey))
        return false;
    bool is_goal = journey->motion.kind != GO_UNTIL;
    array_each (goal, &journey->motion.goals)
        is_goal |= *goal == debugger_node(debugger)->next;
    if (!is_goal)
        return false;
    journey->has_moved = false;
    journey->depth = 0;
    return !--journey->motion.count;
}

// `continue N` goes past the first N - 1 stops.
static bool stops_at_point(Journey *journey, Stop *stop, Alarm alarm) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    Thread running = machine_running(history->now.machine);
    debugger->may_break_here = alarm.number && !same_thread(running, alarm.thread);
    int32_t breakpoint =
        debugger->may_break_here ? 0 : points_breaking(&debugger->points, history, &history->now);
    if ((!alarm.number && !breakpoint) ||
        (journey->motion.kind == GO_CONTINUE && --journey->motion.count))
        return false;
    *stop = (Stop){STOP_POINT, breakpoint, alarm};
    debugger->focus = alarm.number ? alarm.thread : running;
    return true;
}

static Stop travel(Journey *journey) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    MotionKind kind = journey->motion.kind;
    Stop stop = {STOP_ARRIVED};
    for (;;) {
        if (debugger->may_break_here && stops_at_point(journey, &stop, (Alarm){0}))
            return stop;
        if (machine_result(history->now.machine))
            return (Stop){STOP_ENDED};
        if (kind != GO_CONTINUE && debugger_focus_has_halted(debugger))
            return (Stop){STOP_HALTED};
        if (history_is_interrupted(history))
            return (Stop){STOP_INTERRUPTED};
        Alarm alarm = advance(journey);
        if (kind == GO_CYCLE && timing_now(&debugger_node(debugger)->timing) > journey->cycle) {
            history_seek(history, journey->last_in_time);
            return stop;
        }
        if (stops_at_point(journey, &stop, alarm) || has_arrived(journey))
            return stop;
    }
}

Stop debugger_forward(Debugger *debugger, Motion motion) {
    History *history = &debugger->history;
    Journey journey = {debugger, motion, .cycle = debugger->cycle + (int64_t)motion.count,
                       .last_in_time = history->now.position};
    Traps traps = debugger_traps(debugger, follows_calls(&journey));
    array_each (goal, &motion.goals)
        array_push(&traps, *goal);
    points_read_values(&debugger->points, history->now.machine);
    history_set_traps(history, &traps, true);
    Stop stop = travel(&journey);
    history_set_traps(history, &traps, false);
    array_free(&traps);

    const RunResult *result = machine_result(history->now.machine);
    bool went_wrong = result && result->status != STATUS_HALTED;
    debugger_focus(debugger, went_wrong || stop.reason == STOP_INTERRUPTED
                                 ? machine_running(history->now.machine)
                                 : debugger->focus);
    // The pipelines still drain after the last instruction.
    bool is_draining =
        !went_wrong && debugger_focus_has_halted(debugger) && journey.cycle < debugger->cycle;
    if (motion.kind == GO_CYCLE && stop.reason != STOP_POINT &&
        (stop.reason == STOP_ARRIVED || is_draining)) {
        stop.reason = STOP_ARRIVED;
        debugger->cycle = later(journey.cycle, timing_now(&debugger_node(debugger)->timing));
    }
    return stop;
}
