// Going backwards: a search of the past for the place to stop, then a seek.
#include "emu/debug/debugger.h"

// A hit's kind: these bits, above which lies 1 more than its call_depth_change.
enum { HIT_FOCUS = 1, HIT_WATCH = 2, HIT_BREAK = 4, DEPTH_SHIFT = 3 };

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
    Points *points = &debugger->points;
    points_check_breaks(points, &debugger->history, cursor);
    size_t breaks = points->alarms.count;
    if (kind != GO_CONTINUE && kind != GO_FINISH &&
        same_thread(machine_running(cursor->machine), debugger->focus))
        until = cursor->position + 1;
    points_advance(points, &debugger->history, cursor, until);
    hit->kind |= breaks ? HIT_BREAK : 0;
    // Any other hit is at a trap or is stepped over, so it comes with no tick but its own.
    if (points->alarms.count > breaks) {
        hit->kind |= HIT_WATCH;
        hit->position = cursor->position - 1;
    }
    points_silence(points);
    return is_hit || hit->kind;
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
    if (hit.kind & (HIT_BREAK | HIT_WATCH))
        return retreat->motion.kind != GO_CONTINUE || !--retreat->motion.count;
    return counts(retreat, hit) && !--retreat->motion.count;
}

// What the points say at a position that the search found.
static void raise_alarms(Debugger *debugger, Hit hit) {
    History *history = &debugger->history;
    Points *points = &debugger->points;
    if (hit.kind & HIT_WATCH) {
        Cursor ahead = history_cursor(history, hit.position);
        points_read_values(points, ahead.machine);
        points_advance(points, history, &ahead, hit.position + 1);
        machine_destroy(ahead.machine);
    }
    points_check_breaks(points, history, &history->now);
    if (points->alarms.count)
        debugger->focus = points->alarms.items[0].thread;
}

Stop debugger_backward(Debugger *debugger, Motion motion) {
    History *history = &debugger->history;
    Retreat retreat = {debugger, motion, later(debugger->cycle - (int64_t)motion.count, 0)};
    if (motion.kind == GO_CYCLE) {
        retreat.motion.count = 1;
        if (debugger->cycle && timing_now(&debugger_node(debugger)->timing) <= retreat.cycle &&
            !went_wrong(history->now.machine)) {
            points_silence(&debugger->points);
            debugger_focus(debugger, debugger->focus);
            debugger->cycle = retreat.cycle;
            return STOP_ARRIVED;
        }
        retreat.cycle -= !debugger->cycle;
    }
    uint64_t origin = history->now.position;
    if (motion.kind == GO_CONTINUE)
        history_seek(history, debugger->home.position);
    FREED_BY(instructions_free)
    Instructions traps = points_prepare(&debugger->points, debugger->image);
    if (motion.kind == GO_FINISH)
        list_calls_and_returns(debugger->image, &traps);
    Hit hit = {0};
    SearchOutcome outcome = history_search(
        history, &(Search){&traps, &retreat, read_watched_values, probe, accept}, &hit);
    if (outcome == SEARCH_INTERRUPTED) {
        history_seek(history, origin);
        return STOP_INTERRUPTED;
    }

    bool found = outcome == SEARCH_FOUND && hit.position >= debugger->start;
    history_seek(history, found ? hit.position : debugger->start);
    Stop stop = found ? STOP_ARRIVED : STOP_START;
    if (found && (hit.kind & (HIT_BREAK | HIT_WATCH))) {
        raise_alarms(debugger, hit);
        stop = STOP_POINT;
    }
    debugger->may_break_here = false;
    debugger_focus(debugger, debugger->focus);
    if (motion.kind == GO_CYCLE && stop == STOP_ARRIVED)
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
    FREED_BY(instructions_free) Instructions traps = {0};
    list_calls_and_returns(debugger->image, &traps);
    Search search = {&traps, &retreat, NULL, probe_calls, accept_call};
    return !traps.count ||
           history_search(&debugger->history, &search, &(Hit){0}) != SEARCH_INTERRUPTED;
}
