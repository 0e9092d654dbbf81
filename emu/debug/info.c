// `info` and `backtrace`.
#include "emu/debug/commands.h"

#include "emu/report/table.h"

#include <inttypes.h>
#include <strings.h>

enum { MOST_NODES = 64, MOST_CALLS = 64 };

static void explain_wait(Session *session) {
    Debugger *debugger = &session->debugger;
    Event event;
    if (machine_result(debugger->history.now.machine) || debugger_focus_has_halted(debugger)) {
        show_position(session);
        return;
    }
    const char *what = instruction_text(session, debugger_node(debugger)->next);
    const char *blocked = node_wait_text(session, debugger->focus.node);
    const Schedule *schedule = &event.schedule;
    if (!debugger_next_event(debugger, &event)) {
        answer(session, "%s\n  %s", what, blocked ? blocked : "has no cycles of its own to show");
    } else if (schedule->kind == SCHEDULED_FREE || schedule->kind == SCHEDULED_EMPTY) {
        answer(session, "%s\n  %s", what,
               schedule->kind == SCHEDULED_EMPTY ? "does nothing, since VL is 0"
                                                 : "takes no time on this machine");
    } else {
        answer(session, "%s\n  starts at cycle %" PRId64 ", %s%s",
               instruction_text(session, event.instruction), schedule->start,
               schedule->wait == WAIT_ISSUE ? "without waiting" : "after ",
               schedule->wait == WAIT_ISSUE ? "" : schedule_wait_text(session, schedule));
        add_schedule_table(session, &event, 1);
    }
}

static void show_nodes(Session *session) {
    const Debugger *debugger = &session->debugger;
    const Machine *machine = debugger->history.now.machine;
    Report *report = &session->report;
    Table table = {report, "lrrll"};
    table_row(&table, "", "Node", "Cycle", "At", "");
    for (uint32_t id = 0; id < machine_node_count(machine); id++) {
        const Node *node = machine_thread(machine, (Thread){id});
        bool has_halted = machine_node_state(machine, id, NULL) == NODE_HALTED;
        const char *wait = node_wait_text(session, id);
        if (id < MOST_NODES || id == debugger->focus.node)
            table_row(&table, id == debugger->focus.node ? "*" : "", whole(report, id),
                      whole(report, has_halted ? finishing_cycle(node) : timing_now(&node->timing)),
                      has_halted ? "halted" : instruction_text(session, node->next),
                      wait ? wait : "");
    }
    table_finish(&table);
    if (machine_node_count(machine) > MOST_NODES)
        answer(session, "  There are %u in all; `node N` shows any.", machine_node_count(machine));
}

static void show_history(Session *session) {
    const History *history = &session->debugger.history;
    answer(session, "%zu checkpoint%s, in %s MiB; the limits are %zu and %zu MiB.",
           history->checkpoints.count, plural(history->checkpoints.count),
           rounded(&session->report, (double)history->bytes / (1 << 20)),
           history->limits.checkpoints, history->limits.bytes >> 20);
    array_each (change, &history->changes)
        answer(session, "  A `set` of %s lies %s.", location_text(session, change->location),
               change->position < history->now.position ? "behind" : "ahead");
}

static const struct {
    const char *name;
    void (*show)(Session *session);
} topics[] = {{"units", show_units},         {"wait", explain_wait},
              {"registers", show_registers}, {"breakpoints", show_points},
              {"watchpoints", show_points},  {"nodes", show_nodes},
              {"history", show_history}};

const char *info_topic(size_t index) {
    return index < COUNT_OF(topics) ? topics[index].name : NULL;
}

bool do_info(Session *session, const char *arguments) {
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strncasecmp(topics[i].name, arguments, strlen(arguments)) == 0) {
            topics[i].show(session);
            return true;
        }
    refuse(session, "there is no topic '%.40s', only", arguments);
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        refuse(session, "%s %s", i ? "," : "", topics[i].name);
    return false;
}

bool do_backtrace(Session *session, const char *arguments) {
    (void)arguments;
    Instructions calls = {0};
    bool is_complete = debugger_calls(&session->debugger, MOST_CALLS + 1, &calls);
    answer(session, "#0  %s", instruction_text(session, debugger_node(&session->debugger)->next));
    for (size_t i = 0; i < calls.count && i < MOST_CALLS; i++)
        answer(session, "#%-2zu %s", i + 1, instruction_text(session, calls.items[i]));
    if (!is_complete || calls.count > MOST_CALLS)
        answer(session, is_complete ? "and more" : "Interrupted.");
    array_free(&calls);
    return true;
}
