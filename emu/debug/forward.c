// Going forwards. The other nodes take their turns as in any run, and their points stop it too.
#include "emu/debug/debugger.h"

typedef struct Journey {
    Debugger *debugger;
    Motion motion;   // its count goes down
    uint64_t origin; // the focus's position, which may lie either side of the latest stop
    int64_t depth;   // of calls, below the one where it set out
    // Where every node stood, if there are new points; else NULL.
    Standing *standings;
    bool goes_over_home, may_break_at_home;
    bool has_moved;
    bool goal_is_elsewhere; // for GO_UNTIL: in another routine
    // For GO_CYCLE: the cycle to reach, and the latest position that is not past it.
    int64_t cycle;
    uint64_t last_in_time;
    Instructions traps;
} Journey;

static bool follows_calls(const Journey *journey) {
    MotionKind kind = journey->motion.kind;
    return kind == GO_NEXT || kind == GO_FINISH || kind == GO_UNTIL;
}

static bool is_inside_call(const Journey *journey) {
    return follows_calls(journey) && !journey->goal_is_elsewhere &&
           journey->depth > (journey->motion.kind == GO_FINISH ? -1 : 0);
}

static bool focus_is_running(const Debugger *debugger) {
    const Machine *machine = debugger->history.now.machine;
    return !machine_result(machine) && same_thread(machine_running(machine), debugger->focus);
}

static void advance(Journey *journey) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    Cursor *now = &history->now;
    MotionKind kind = journey->motion.kind;
    if (now->position < journey->origin) {
        points_advance(&debugger->points, history, now, journey->origin);
        return;
    }
    if (kind == GO_CONTINUE || !focus_is_running(debugger) ||
        history_change_at(history, now->position)) {
        bool others_keep_time = kind == GO_CYCLE && debugger_focus_has_halted(debugger);
        points_advance(&debugger->points, history, now,
                       others_keep_time ? now->position + 1 : END_OF_RUN);
        return;
    }
    const Node *node = debugger_node(debugger);
    const Image *image = debugger->image;
    uint64_t executed = node->executed;
    bool is_trapped = is_inside_call(journey) || journey->motion.goals.count;
    journey->depth += follows_calls(journey) ? call_depth_change(node) : 0;
    bool leaves_handler = debugger->focus.is_handler && node->next < image->code.count &&
                          image_describe(image, node->next).service == SERVICE_END_HANDLER;
    points_advance(&debugger->points, history, now, is_trapped ? END_OF_RUN : now->position + 1);
    journey->has_moved |= node->executed != executed;
    if (leaves_handler) {
        debugger->focus.is_handler = false;
        journey->depth = -1;
        journey->last_in_time = now->position;
    }
}

static bool has_arrived(Journey *journey) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    const Machine *machine = history->now.machine;
    MotionKind kind = journey->motion.kind;
    if (kind == GO_CONTINUE || history->now.position < journey->origin || machine_result(machine))
        return false;
    if (kind == GO_CYCLE && debugger_focus_has_halted(debugger))
        return timing_now(&machine_thread(machine, machine_running(machine))->timing) >
               journey->cycle;
    if (!focus_is_running(debugger) || !at_instruction(history, &history->now))
        return false;
    journey->last_in_time = history->now.position;
    if (kind == GO_CYCLE || !journey->has_moved || is_inside_call(journey))
        return false;
    bool is_goal = !journey->motion.goals.count || journey->depth < 0;
    array_each (goal, &journey->motion.goals)
        is_goal |= *goal == debugger_node(debugger)->next;
    if (!is_goal)
        return false;
    journey->has_moved = false;
    journey->depth = 0;
    return !--journey->motion.count;
}

// A journey may set out early, for the sake of a node that has run ahead of the present cycle. It
// then passes the stops that old points have made, and those that lie in a node's past.
static bool is_stale(const Journey *journey, const Alarm *alarm) {
    const Debugger *debugger = journey->debugger;
    const Home *home = &debugger->home;
    uint64_t position = debugger->history.now.position;
    if (alarm->number > home->last_point)
        return journey->standings && position <= journey->standings[alarm->thread.node].last &&
               (position <= home->position || position <= journey->origin);
    bool is_stepped = alarm->thread.node == debugger->focus.node &&
                      journey->motion.kind != GO_CONTINUE && position > journey->origin;
    bool is_due = position == home->position && journey->may_break_at_home && !alarm->count;
    return journey->goes_over_home && position <= home->position && !is_stepped && !is_due;
}

static void sift_alarms(const Journey *journey, size_t from) {
    Points *points = &journey->debugger->points;
    size_t kept = from;
    for (size_t i = from; i < points->alarms.count; i++) {
        Alarm alarm = points->alarms.items[i];
        Point *point = points_find(points, alarm.number);
        if (is_stale(journey, &alarm))
            continue;
        if (point->ignored)
            point->ignored--;
        else
            points->alarms.items[kept++] = alarm;
    }
    points->alarms.count = kept;
}

// `continue N` goes past the first N - 1 stops.
static bool stops_at_point(Journey *journey) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    Points *points = &debugger->points;
    sift_alarms(journey, 0);
    size_t watched = points->alarms.count;
    debugger->may_break_here = watched && !same_thread(machine_running(history->now.machine),
                                                       points->alarms.items[0].thread);
    if (!debugger->may_break_here)
        points_check_breaks(points, history, &history->now);
    sift_alarms(journey, watched);
    if (points->alarms.count && (journey->motion.kind != GO_CONTINUE || !--journey->motion.count)) {
        debugger->focus = points->alarms.items[0].thread;
        return true;
    }
    points_silence(points);
    return false;
}

static Stop travel(Journey *journey, uint64_t slice) {
    Debugger *debugger = journey->debugger;
    History *history = &debugger->history;
    Cursor *now = &history->now;
    MotionKind kind = journey->motion.kind;
    for (uint64_t first = now->position; !slice || now->position < first + slice;) {
        if (debugger->may_break_here && stops_at_point(journey))
            return STOP_POINT;
        if (machine_result(now->machine))
            return STOP_ENDED;
        if (kind != GO_CONTINUE && kind != GO_CYCLE && debugger_focus_has_halted(debugger))
            return STOP_HALTED;
        if (history_is_interrupted(history))
            return STOP_INTERRUPTED;
        advance(journey);
        // A stop at the place of a change comes after the change.
        while (history->changes.count && history_change_at(history, now->position))
            points_advance(&debugger->points, history, now, END_OF_RUN);
        if (kind == GO_CYCLE && now->position >= journey->origin &&
            timing_now(&debugger_node(debugger)->timing) > journey->cycle) {
            history_seek(history, journey->last_in_time);
            points_silence(&debugger->points);
            return STOP_ARRIVED;
        }
        if (stops_at_point(journey))
            return STOP_POINT;
        if (has_arrived(journey))
            return STOP_ARRIVED;
    }
    return STOP_PAUSED;
}

// A routine is taken to reach from the target of one call to that of the next.
static bool in_same_routine(const Image *image, uint32_t a, uint32_t b) {
    for (size_t i = 0; i < image->code.count; i++) {
        Description call = image_describe(image, i);
        if (call.flow == FLOW_CALL && call.has_target && (a < call.target) != (b < call.target))
            return false;
    }
    return true;
}

// Goes back to the earliest position after which some point has yet to have its say.
static void set_out(Journey *journey) {
    Debugger *debugger = journey->debugger;
    const Home *home = &debugger->home;
    uint32_t count = machine_node_count(debugger->history.now.machine);
    uint64_t start = home->position < journey->origin ? home->position : journey->origin;
    if (count > 1 && debugger->points.last_number > home->last_point &&
        (home->position > debugger->start || journey->origin > debugger->start)) {
        journey->standings = allocate(count, sizeof *journey->standings);
        debugger_survey(debugger, 0, count, journey->standings);
        for (uint32_t node = 0; node < count; node++)
            start = journey->standings[node].last < start ? journey->standings[node].last : start;
    }
    journey->goes_over_home = start < home->position;
    journey->may_break_at_home = debugger->may_break_here;
    history_seek(&debugger->history, start);
}

Stop debugger_forward(Debugger *debugger, Motion motion) {
    History *history = &debugger->history;
    Journey *journey = debugger->paused = allocate(1, sizeof *journey);
    *journey = (Journey){debugger,
                         {motion.kind, motion.count},
                         history->now.position,
                         .goal_is_elsewhere = motion.goals.count,
                         .cycle = debugger->cycle + (int64_t)motion.count,
                         .last_in_time = history->now.position};
    journey->traps = points_prepare(&debugger->points, debugger->image);
    if (follows_calls(journey))
        list_calls_and_returns(debugger->image, &journey->traps);
    array_each (goal, &motion.goals) {
        array_push(&journey->motion.goals, *goal);
        array_push(&journey->traps, *goal);
        journey->goal_is_elsewhere &=
            !in_same_routine(debugger->image, debugger_node(debugger)->next, *goal);
    }
    set_out(journey);
    points_read_values(&debugger->points, history->now.machine);
    history_set_traps(history, &journey->traps, true);
    return debugger_go_on(debugger, motion.slice);
}

void journey_free(Journey *journey) {
    journey->debugger->paused = NULL;
    array_free(&journey->motion.goals);
    array_free(&journey->traps);
    free(journey->standings);
    free(journey);
}

Stop debugger_go_on(Debugger *debugger, uint64_t slice) {
    History *history = &debugger->history;
    Journey *journey = debugger->paused;
    Stop stop = travel(journey, slice);
    if (stop == STOP_PAUSED)
        return stop;
    history_set_traps(history, &journey->traps, false);
    const Machine *machine = history->now.machine;
    debugger_focus(debugger, went_wrong(machine) || stop == STOP_INTERRUPTED
                                 ? machine_running(machine)
                                 : debugger->focus);
    // The pipelines still drain after the last instruction.
    bool is_draining =
        stop == STOP_ENDED && !went_wrong(machine) && journey->cycle < debugger->cycle;
    if (journey->motion.kind == GO_CYCLE && (stop == STOP_ARRIVED || is_draining)) {
        stop = STOP_ARRIVED;
        debugger->cycle = later(journey->cycle, timing_now(&debugger_node(debugger)->timing));
    }
    journey_free(journey);
    return stop;
}
