// What the pipelines hold at the present cycle. A copy of the machine is run with a listener, so
// these are the very Schedules that the other views show.
#include "emu/debug/debugger.h"

// How far past the present a copy runs, in machine_effort and in the focus's ticks.
enum { MOST_EFFORT_AHEAD = 1 << 27, MOST_TICKS_AHEAD = 1 << 16 };

typedef struct {
    Events *events;
    int64_t cycle;
    bool has_enough;
    Event *first;
} Lookout;

static Event without_effect(Event event) {
    event.effect = NULL;
    return event;
}

static bool keep_first(void *context, const Event *event) {
    Lookout *lookout = context;
    if (!lookout->has_enough)
        *lookout->first = without_effect(*event);
    lookout->has_enough = true;
    return true;
}

static bool keep_unfinished(void *context, const Event *event) {
    Lookout *lookout = context;
    const Schedule *schedule = &event->schedule;
    if (schedule->slot > lookout->cycle)
        lookout->has_enough = true;
    else if (flight_end(schedule) > lookout->cycle &&
             (schedule->kind == SCHEDULED_VECTOR || schedule->kind == SCHEDULED_SCALAR))
        array_push(lookout->events, without_effect(*event));
    return true;
}

static void listen_from(Debugger *debugger, uint64_t position, Listener listener,
                        Lookout *lookout) {
    History *history = &debugger->history;
    Thread focus = debugger->focus;
    uint64_t present = history->now.position;
    uint64_t most_effort = machine_effort(history->now.machine) + MOST_EFFORT_AHEAD;
    Hearing hearing = {.events = listener, .context = lookout};
    Cursor cursor = history_cursor(history, position);
    for (uint64_t ticks = 0; ticks < MOST_TICKS_AHEAD && !lookout->has_enough;) {
        Machine *machine = cursor.machine;
        bool is_ahead = cursor.position >= present;
        bool is_focus = !machine_result(machine) && same_thread(machine_running(machine), focus);
        bool is_over = focus.is_handler
                           ? !is_focus
                           : machine_node_state(machine, focus.node, NULL) == NODE_HALTED;
        if (machine_result(machine) || (is_ahead && is_over) || history_is_interrupted(history) ||
            machine_effort(machine) > most_effort)
            break;
        ticks += is_ahead && is_focus;
        history_advance(history, &cursor,
                        !is_ahead  ? present
                        : is_focus ? cursor.position + 1
                                   : END_OF_RUN,
                        is_focus ? &hearing : NULL);
    }
    machine_destroy(cursor.machine);
}

bool debugger_next_event(Debugger *debugger, Event *event) {
    Lookout lookout = {.first = event};
    listen_from(debugger, debugger->history.now.position, keep_first, &lookout);
    return lookout.has_enough;
}

static bool is_all_done(const Node *node, int64_t cycle) {
    return !node || finishing_cycle(node) <= cycle;
}

void debugger_in_flight(Debugger *debugger, Events *events) {
    const History *history = &debugger->history;
    uint64_t from = 0;
    array_each (checkpoint, &history->checkpoints)
        if (checkpoint->at.position <= history->now.position &&
            is_all_done(machine_thread(checkpoint->at.machine, debugger->focus), debugger->cycle))
            from = checkpoint->at.position;
    listen_from(debugger, from, keep_unfinished, &(Lookout){events, debugger->cycle});
}
