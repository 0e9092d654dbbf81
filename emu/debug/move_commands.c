// The commands that move through the run, and what they say on stopping.
#include "emu/debug/commands.h"

#include "isa/support/text.h"

#include <inttypes.h>

#define MOST_COUNT 1000000000000LL

static void show_output(Session *session, uint32_t node, bool names_node) {
    const Buffer *output = &machine_storage(session->debugger.history.now.machine, node)->output;
    Buffer *out = &session->report.text;
    size_t shown = session->output_shown[node];
    if (shown < output->length) {
        json_t *fact = add_fact(session, "output");
        put_integer(fact, "node", node);
        put(fact, "text", bytes_value(output->data + shown, output->length - shown));
    }
    for (size_t at = shown; at < output->length;) {
        const char *end = memchr(output->data + at, '\n', output->length - at);
        size_t length = end ? (size_t)(end - output->data) - at : output->length - at;
        if (names_node)
            buffer_printf(out, "[node %u] ", node);
        text_add_visible(out, output->data + at, length);
        buffer_add_char(out, '\n');
        at += length + 1;
    }
    session->output_shown[node] = output->length;
}

// After going back there is no news, and what was undone will be news again.
void show_news(Session *session) {
    const Machine *machine = session->debugger.history.now.machine;
    for (uint32_t node = 0; node < machine_node_count(machine); node++)
        show_output(session, node, machine_node_count(machine) > 1);
    const Diagnostics *all = machine_diagnostics(machine);
    if (all->list.count > session->diagnostics_shown) {
        Diagnostics fresh = {.list = {all->list.items + session->diagnostics_shown,
                                      all->list.count - session->diagnostics_shown}};
        diagnostics_adopt(&session->diagnostics, &fresh);
    }
    session->diagnostics_shown = all->list.count;
}

// With --json, the first of each kind has a key of its own.
static void show_alarms(Session *session, bool went_back) {
    Points *points = &session->debugger.points;
    json_t *numbers = put_array(session->facts, "points");
    array_each (alarm, &points->alarms) {
        Point *point = points_find(points, alarm->number);
        const char *key = point->kind == POINT_BREAK ? "breakpoint" : "watchpoint";
        if (point->kind == POINT_BREAK)
            answer(session, "Breakpoint %d%s", point->number,
                   point->is_temporary ? ", now deleted" : "");
        else
            show_alarm(session, *alarm, went_back);
        if (!json_object_get(session->facts, key))
            put_integer(session->facts, key, point->number);
        json_array_append_new(numbers, json_integer(point->number));
        if (point->is_temporary)
            points_remove(points, point);
    }
}

static void show_present(Session *session, bool with_units) {
    show_position(session);
    if (with_units)
        show_units(session);
    show_displays(session);
    session_put_state(session, session->facts);
    session->next_listed = 0;
}

static void show_stop(Session *session, Stop stop, bool went_back, bool with_units) {
    Debugger *debugger = &session->debugger;
    show_news(session);
    if (stop == STOP_POINT)
        show_alarms(session, went_back);
    if (stop == STOP_POINT && debugger->points.problem.length)
        answer(session, "Its condition has no value: %s.", debugger->points.problem.data);
    if (stop == STOP_START)
        answer(session, "This is the start of the run.");
    if (stop == STOP_INTERRUPTED)
        answer(session, "Interrupted%s.", went_back ? ", and still where it was" : "");
    show_present(session, with_units && stop == STOP_ARRIVED);
}

static void show_unless_paused(Session *session, Stop stop) {
    if (stop != STOP_PAUSED)
        show_stop(session, stop, false, session->awaits_units);
}

static void set_off(Session *session, Motion motion) {
    motion.slice = session->slice;
    session->awaits_units = motion.kind == GO_CYCLE;
    show_unless_paused(session, debugger_forward(&session->debugger, motion));
}

void session_go_on(Session *session) {
    show_unless_paused(session, debugger_go_on(&session->debugger, session->slice));
}

static bool read_count(Session *session, const char *arguments, Motion *motion) {
    int64_t count = 1;
    bool read = !*arguments || read_integer(session, arguments, "the count", 1, MOST_COUNT, &count);
    motion->count = (uint64_t)count;
    return read;
}

static bool check_inside_call(Session *session) {
    FREED_BY(instructions_free) Instructions calls = {0};
    bool searched = debugger_calls(&session->debugger, 1, &calls);
    return calls.count || session->debugger.focus.is_handler ||
           refuse(session, searched ? "this is not inside a call" : "interrupted");
}

static bool can_go_on(Session *session, MotionKind kind) {
    const Debugger *debugger = &session->debugger;
    const RunResult *result = machine_result(debugger->history.now.machine);
    if (debugger_is_over(debugger))
        return refuse(session, "the run is over; `reverse-step` goes back, and `run` starts again");
    if (!result && kind != GO_CONTINUE && kind != GO_CYCLE && debugger_focus_has_halted(debugger))
        return refuse(session, "node %u has halted; choose another with `node N`, or `continue`",
                      debugger->focus.node);
    return kind != GO_FINISH || check_inside_call(session);
}

static bool go_forward(Session *session, const char *arguments, MotionKind kind) {
    Motion motion = {kind};
    if (!read_count(session, arguments, &motion) || !can_go_on(session, kind))
        return false;
    set_off(session, motion);
    return true;
}

static bool go_back(Session *session, const char *arguments, MotionKind kind) {
    Motion motion = {kind};
    if (!read_count(session, arguments, &motion) ||
        (kind == GO_FINISH && !check_inside_call(session)))
        return false;
    show_stop(session, debugger_backward(&session->debugger, motion), true, kind == GO_CYCLE);
    return true;
}

#define MOTION(name, go, kind)                                                                     \
    bool do_##name(Session *session, const char *arguments) {                                      \
        return go(session, arguments, kind);                                                       \
    }

MOTION(step, go_forward, GO_STEP)
MOTION(next, go_forward, GO_NEXT)
MOTION(cycle, go_forward, GO_CYCLE)
MOTION(finish, go_forward, GO_FINISH)
MOTION(go_on, go_forward, GO_CONTINUE)
MOTION(reverse_step, go_back, GO_STEP)
MOTION(reverse_next, go_back, GO_NEXT)
MOTION(reverse_cycle, go_back, GO_CYCLE)
MOTION(reverse_finish, go_back, GO_FINISH)
MOTION(reverse_continue, go_back, GO_CONTINUE)

static bool go_to_place(Session *session, const char *place, MotionKind kind) {
    FREED_BY(instructions_free) Instructions goals = {0};
    if (!find_place(session, place, &goals) || !can_go_on(session, kind))
        return false;
    set_off(session, (Motion){kind, 1, goals});
    return true;
}

bool do_until(Session *session, const char *arguments) {
    return go_to_place(session, arguments, GO_UNTIL);
}

bool do_advance(Session *session, const char *arguments) {
    return go_to_place(session, arguments, GO_ADVANCE);
}

bool do_start(Session *session, const char *arguments) {
    (void)arguments;
    debugger_restart(&session->debugger);
    show_stop(session, STOP_ARRIVED, false, false);
    return true;
}

bool do_run(Session *session, const char *arguments) {
    (void)arguments;
    Debugger *debugger = &session->debugger;
    debugger_restart(debugger);
    show_news(session);
    debugger->may_break_here = true;
    set_off(session, (Motion){GO_CONTINUE, 1});
    return true;
}

bool do_choose_node(Session *session, const char *arguments) {
    Debugger *debugger = &session->debugger;
    int64_t last = (int64_t)machine_node_count(debugger->history.now.machine) - 1;
    int64_t node = debugger->focus.node;
    if (*arguments && !read_integer(session, arguments, "the node", 0, last, &node))
        return last ? false : refuse(session, "; for more, start with --set net.topology=ring:4");
    Standing standing = {0};
    if (node != debugger->focus.node && !debugger_choose_node(debugger, (uint32_t)node, &standing))
        return refuse(session, "interrupted");
    show_present(session, false);
    if (standing.is_adrift)
        answer(session, "  %s", standing_text(session, &standing));
    return true;
}
