// `info`, `backtrace` and `frame`.
#include "emu/debug/commands.h"

#include "emu/render/table.h"
#include "isa/support/text.h"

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
    Debugger *debugger = &session->debugger;
    uint32_t count = machine_node_count(debugger->history.now.machine);
    Standing *standings = allocate(count, sizeof *standings);
    if (!debugger_survey(debugger, 0, count, standings)) {
        answer(session, "Interrupted.");
        free(standings);
        return;
    }
    Report *report = &session->report;
    Table table = {report, "lrrll"};
    table_row(&table, "", "Node", "Cycle", "At", "");
    for (uint32_t id = 0; id < count; id++) {
        Standing standing = standings[id];
        int64_t cycle = standing.is_adrift ? standing.clock : debugger->cycle;
        standing.is_adrift = false;
        const char *wait = standing_text(session, &standing);
        json_t *fact = place_fact(session, add_fact(session, "nodes"), standing.next);
        put_integer(fact, "cycle", cycle);
        put(fact, "halted", json_boolean(standing.state == NODE_HALTED));
        put(fact, "waiting", wait ? text_value(wait) : json_null());
        if (id < MOST_NODES || id == debugger->focus.node)
            table_row(&table, id == debugger->focus.node ? "*" : "", whole(report, id),
                      whole(report, cycle),
                      standing.state == NODE_HALTED ? "halted"
                                                    : instruction_text(session, standing.next),
                      wait ? wait : "");
    }
    table_finish(&table);
    free(standings);
    if (count > MOST_NODES)
        answer(session, "  There are %u in all; `node N` shows any.", count);
}

static void show_history(Session *session) {
    const History *history = &session->debugger.history;
    answer(session, "%zu checkpoint%s, in %s MiB; the limits are %zu and %zu MiB.",
           history->checkpoints.count, plural(history->checkpoints.count),
           rounded(&session->report, (double)history->bytes / (1 << 20)),
           history->limits.checkpoints, history->limits.bytes >> 20);
    array_each (change, &history->changes) {
        bool is_behind = change->at.thread.node == session->debugger.focus.node
                             ? change->position < history->now.position
                             : change->cycle <= session->debugger.cycle;
        answer(session, "  A `set` of %s lies %s.", location_text(session, change->location),
               is_behind ? "behind" : "ahead");
    }
}

static void list_output(Session *session) {
    const Debugger *debugger = &session->debugger;
    const Buffer *output =
        &machine_storage(debugger->history.now.machine, debugger->focus.node)->output;
    put(session->facts, "value", bytes_value(buffer_text(output), output->length));
    if (!output->length) {
        answer(session, "The program has printed nothing.");
        return;
    }
    text_add_visible(&session->report.text, output->data, output->length);
    buffer_add(&session->report.text, output->data[output->length - 1] == '\n' ? "" : "\n");
}

static const struct {
    const char *name;
    void (*show)(Session *session);
} topics[] = {{"units", show_units},
              {"wait", explain_wait},
              {"registers", show_registers},
              {"breakpoints", show_points},
              {"watchpoints", show_watchpoints},
              {"display", list_displays},
              {"nodes", show_nodes},
              {"output", list_output},
              {"history", show_history}};

const char *info_topic(size_t index) {
    return index < COUNT_OF(topics) ? topics[index].name : NULL;
}

bool do_info(Session *session, const char *arguments) {
    const char *topic = take_word(session, &arguments);
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        if (!starts_in_any_case(topics[i].name, topic))
            continue;
        if (*arguments && topics[i].show == show_registers)
            return show_named_registers(session, arguments);
        if (*arguments)
            return refuse(session, "`info %s` takes no argument", topics[i].name);
        topics[i].show(session);
        return true;
    }
    refuse(session, "there is no topic '%.40s', only", topic);
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        refuse(session, "%s %s", i ? "," : "", topics[i].name);
    return false;
}

static void show_frame(Session *session, size_t number, uint32_t instruction) {
    answer(session, "#%-2zu %s", number, instruction_text(session, instruction));
    put_integer(place_fact(session, add_fact(session, "frames"), instruction), "number",
                (int64_t)number);
}

bool do_backtrace(Session *session, const char *arguments) {
    (void)arguments;
    FREED_BY(instructions_free) Instructions calls = {0};
    bool is_complete = debugger_calls(&session->debugger, MOST_CALLS + 1, &calls);
    show_frame(session, 0, debugger_node(&session->debugger)->next);
    for (size_t i = 0; i < calls.count && i < MOST_CALLS; i++)
        show_frame(session, i + 1, calls.items[i]);
    if (!is_complete || calls.count > MOST_CALLS)
        answer(session, is_complete ? "and more" : "Interrupted.");
    return true;
}

// Calls share the registers, so there is nothing for a frame to select.
bool do_frame(Session *session, const char *arguments) {
    int64_t number = 0;
    if (*arguments && !read_integer(session, arguments, "the frame", 0, INT32_MAX, &number))
        return false;
    if (!number) {
        show_position(session);
        session->next_listed = 0;
        return true;
    }
    FREED_BY(instructions_free) Instructions calls = {0};
    if (!debugger_calls(&session->debugger, (size_t)number, &calls))
        return refuse(session, "interrupted");
    if (calls.count < (size_t)number)
        return refuse(session, "the outermost frame is %zu", calls.count);
    show_frame(session, calls.count, *array_last(&calls));
    return true;
}
