// Going backwards: a search of the past for the place to stop, then a seek.
#include "emu/debug/debugger.h"

// A hit's kind: these bits, above which lies 1 more than its call_depth_change.
enum { HIT_FOCUS = 1, HIT_WATCH = 2, DEPTH_SHIFT = 2 };

typedef struct {
    Debugger *debugger;
    Motion motion; // its count goes down
    int64_t cycle; // to reach, for GO_CYCLE
    int64_t depth; // of the calls being gone back through
    Instructions *calls;
} Retreat;

static void read_watched_values(void *context, const Cursor *cursor) {
    points_read_values(&((Retreat *)context)->debugger->points, cursor->machine);
}

static bool is_focus_hit(const Retreat *retreat, const Cursor *cursor, Hit *hit) {
    const Debugger *debugger = retreat->debugger;
    MotionKind kind = retreat->motion.kind;
    if (kind == GO_CONTINUE || !same_thread(machine_running(cursor->machine), debugger->focus) ||
        !at_instruction(&debugger->history, cursor))
        return false;
    const Node *node = machine_thread(cursor->machine, debugger->focus);
    int change = kind == GO_NEXT || kind == GO_FINISH ? call_depth_change(node) : 0;
    if ((kind == GO_FINISH && !change) ||
        (kind == GO_CYCLE && timing_now(&node->timing) > retreat->cycle))
        return false;
    hit->kind = HIT_FOCUS | (change + 1) << DEPTH_SHIFT;
    return true;
}

static bool probe(void *context, Cursor *cursor, uint64_t until, Hit *hit) {
    Retreat *retreat = context;
    Debugger *debugger = retreat->debugger;
    MotionKind kind = retreat->motion.kind;
    bool is_hit = is_focus_hit(retreat, cursor, hit);
    hit->number = points_breaking(&debugger->points, &debugger->history, cursor);
    if (kind != GO_CONTINUE && kind != GO_FINISH &&
        same_thread(machine_running(cursor->machine), debugger->focus))
        until = cursor->position + 1;
    Alarm alarm = points_advance(&debugger->points, &debugger->history, cursor, until);
    hit->kind |= alarm.number ? HIT_WATCH : 0;
    return is_hit || hit->number || alarm.number;
}

// Whether the hit is outside every call that the search has gone back into.
static bool counts(Retreat *retreat, Hit hit) {
    if (!(hit.kind & HIT_FOCUS))
        return false;
    retreat->depth -= (hit.kind >> DEPTH_SHIFT) - 1;
    if (retreat->depth > (retreat->motion.kind == GO_FINISH ? -1 : 0))
        return false;
    retreat->depth = 0;
    return true;
}

static bool accept(void *context, Hit hit) {
    Retreat *retreat = context;
    if (hit.number || (hit.kind & HIT_WATCH))
        return retreat->motion.kind != GO_CONTINUE || !--retreat->motion.count;
    return counts(retreat, hit) && !--retreat->motion.count;
}

// What the points say at a position that the search found.
static Stop stop_here(Debugger *debugger, Hit hit) {
    History *history = &debugger->history;
    Stop stop = {STOP_POINT};
    if (hit.number) {
        stop.breakpoint = points_breaking(&debugger->points, history, &history->now);
        debugger->focus = machine_running(history->now.machine);
    }
    if (hit.kind & HIT_WATCH) {
        Cursor ahead = history_cursor(history, hit.position);
        points_read_values(&debugger->points, ahead.machine);
        stop.alarm = points_advance(&debugger->points, history, &ahead, hit.position + 1);
        machine_destroy(ahead.machine);
        debugger->focus = stop.alarm.thread;
    }
    return stop;
}

Stop debugger_backward(Debugger *debugger, Motion motion) {
    History *history = &debugger->history;
    Retreat retreat = {debugger, motion, later(debugger->cycle - (int64_t)motion.count, 0)};
    if (motion.kind == GO_CYCLE) {
        retreat.motion.count = 1;
        const RunResult *result = machine_result(history->now.machine);
        if (debugger->cycle && timing_now(&debugger_node(debugger)->timing) <= retreat.cycle &&
            (!result || result->status == STATUS_HALTED)) {
            debugger->cycle = retreat.cycle;
            return (Stop){STOP_ARRIVED};
        }
        retreat.cycle -= !debugger->cycle;
    }
    Traps traps = debugger_traps(debugger, motion.kind == GO_FINISH);
    Hit hit = {0};
    SearchOutcome outcome = history_search(
        history, &(Search){&traps, &retreat, read_watched_values, probe, accept}, &hit);
    array_free(&traps);
    if (outcome == SEARCH_INTERRUPTED)
        return (Stop){STOP_INTERRUPTED};

    bool found = outcome == SEARCH_FOUND && hit.position >= debugger->start;
    history_seek(history, found ? hit.position : debugger->start);
    buffer_truncate(&debugger->points.problem, 0);
    Stop stop = {found ? STOP_ARRIVED : STOP_START};
    if (found && (hit.number || (hit.kind & HIT_WATCH)))
        stop = stop_here(debugger, hit);
    debugger->may_break_here = false;
    debugger_focus(debugger, debugger->focus);
    if (motion.kind == GO_CYCLE && stop.reason == STOP_ARRIVED)
        debugger->cycle = retreat.cycle;
    return stop;
}

static bool probe_calls(void *context, Cursor *cursor, uint64_t until, Hit *hit) {
    Retreat *retreat = context;
    bool is_hit = is_focus_hit(retreat, cursor, hit);
    history_advance(&retreat->debugger->history, cursor, until, NULL);
    return is_hit;
}

static bool accept_call(void *context, Hit hit) {
    Retreat *retreat = context;
    const Image *image = retreat->debugger->image;
    if (counts(retreat, hit))
        array_push(retreat->calls,
                   (uint32_t)(image_flow_after(image, hit.instruction) - image->code.items));
    return retreat->calls->count == retreat->motion.count;
}

bool debugger_calls(Debugger *debugger, size_t most, Instructions *calls) {
    Retreat retreat = {debugger, {GO_FINISH, most}, .calls = calls};
    Traps traps = debugger_traps(debugger, true);
    Hit hit;
    bool has_calls = traps.count > debugger->points.traps.count;
    bool complete =
        !has_calls || history_search(&debugger->history,
                                     &(Search){&traps, &retreat, NULL, probe_calls, accept_call},
                                     &hit) != SEARCH_INTERRUPTED;
    array_free(&traps);
    return complete;
}
