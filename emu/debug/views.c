// Where the run stands, why the next instruction waits, and what the units hold.
#include "emu/debug/commands.h"

#include "emu/render/run_report.h"
#include "emu/render/table.h"

#include <inttypes.h>

enum { MOST_IN_FLIGHT = 40 };

const char *code_label(Session *session, uint32_t index) {
    uint64_t address = image_code_address(session->debugger.image, index);
    const ImageSymbol *label = image_symbol_at(session->debugger.image, SYMBOL_CODE, address);
    if (!label)
        return formatted(&session->report, "0x%" PRIx64, address);
    return address == label->address ? label->name
                                     : formatted(&session->report, "%s+0x%" PRIx64, label->name,
                                                 address - label->address);
}

const char *line_text(Session *session, uint32_t index) {
    const Image *image = session->debugger.image;
    if (image->is_linked)
        return code_label(session, index);
    if (index < image->code.count && image->lines.items[index].line)
        return statement_line(&session->report, image, index);
    return whole(&session->report, image_place(image, index).line);
}

const char *place_text(Session *session, uint32_t index) {
    return formatted(&session->report, "%s%s", session->debugger.image->is_linked ? "" : "line ",
                     line_text(session, index));
}

const char *instruction_text(Session *session, uint32_t index) {
    const Image *image = session->debugger.image;
    if (index >= image->code.count)
        return "the end of the program";
    const char *statement = statement_text(&session->report, image, index);
    if (image->code.items[index].untimed)
        return formatted(&session->report, "the generated loop: %s", statement);
    return formatted(&session->report, "%s: %s", place_text(session, index), statement);
}

static void show_end(Session *session, const RunResult *result) {
    static const char *const endings[] = {[STATUS_HALTED] = "ended",
                                          [STATUS_FAULT] = "faulted",
                                          [STATUS_LIMIT] = "reached a limit",
                                          [STATUS_INTERRUPTED] = "was interrupted",
                                          [STATUS_DEADLOCK] = "deadlocked"};
    answer(session, "The run %s after %" PRId64 " cycle%s and %" PRIu64 " instruction%s.%s",
           endings[result->status], result->timing.cycles, plural((uint64_t)result->timing.cycles),
           result->instructions, plural(result->instructions),
           result->status != STATUS_HALTED ? " `reverse-step` goes back."
           : result->exit_code
               ? formatted(&session->report, " Its exit code is %" PRId64 ".", result->exit_code)
               : "");
}

const char *standing_text(Session *session, const Standing *standing) {
    if (standing->is_adrift)
        return formatted(&session->report, "shown as it was left, at cycle %" PRId64,
                         standing->clock);
    if (standing->state == NODE_RECEIVING)
        return formatted(&session->report, "waiting for a message from node %u", standing->awaited);
    return standing->state == NODE_GATED ? "waiting for the others to reach the barrier" : NULL;
}

const char *node_wait_text(Session *session, uint32_t node) {
    Standing standing = {0};
    standing.state =
        machine_node_state(session->debugger.history.now.machine, node, &standing.awaited);
    return standing_text(session, &standing);
}

const char *schedule_wait_text(Session *session, const Schedule *schedule) {
    Report *report = &session->report;
    const char *culprit = strchr(wait_text(report, session->debugger.image, schedule), ' ');
    return formatted(report, "%s%s", wait_phrase(report, schedule->wait), culprit ? culprit : "");
}

static void show_wait(Session *session) {
    Debugger *debugger = &session->debugger;
    const char *blocked =
        debugger->focus.is_handler ? NULL : node_wait_text(session, debugger->focus.node);
    Event event;
    if (blocked)
        answer(session, "  %s", blocked);
    else if (debugger_next_event(debugger, &event) && event.schedule.wait != WAIT_ISSUE &&
             event.schedule.kind != SCHEDULED_FREE && event.schedule.start > debugger->cycle)
        answer(session, "  %s, until cycle %" PRId64, schedule_wait_text(session, &event.schedule),
               event.schedule.start);
}

void show_position(Session *session) {
    Debugger *debugger = &session->debugger;
    const Machine *machine = debugger->history.now.machine;
    const RunResult *result = machine_result(machine);
    const Node *node = debugger_node(debugger);
    const char *when =
        machine_node_count(machine) == 1 && !debugger->focus.is_handler
            ? formatted(&session->report, "Cycle %" PRId64, debugger->cycle)
            : formatted(&session->report, "Node %u%s, cycle %" PRId64, node->id,
                        debugger->focus.is_handler ? "'s handler" : "", debugger->cycle);
    bool has_halted = debugger_focus_has_halted(debugger);
    bool is_draining = has_halted && !debugger_is_over(debugger) &&
                       debugger->cycle < debugger_focus_cycles(debugger);
    if (debugger_is_over(debugger))
        show_end(session, result);
    if (!has_halted)
        answer(session, "%s, %s%s", when, instruction_text(session, node->next),
               node->delay_slot.is_open ? " (in a delay slot)" : "");
    else if (is_draining)
        answer(session, "%s: finishing, after the last start", when);
    else if (machine_node_count(machine) > 1)
        answer(session, "%s: halted", when);
    if (!has_halted && (!result || result->status == STATUS_DEADLOCK))
        show_wait(session);
}

void add_schedule_table(Session *session, const Event *events, size_t count) {
    Report *report = &session->report;
    const Image *image = session->debugger.image;
    int64_t cycle = session->debugger.cycle;
    json_t *rows = put_array(session->facts, "units");
    Table table = {report, "llrlrrrrrl"};
    table_row(&table, "Unit", "Now", "Line", "Instruction", "VL", "Start", "First", "Last", "Done",
              "Waited for");
    for (const Event *event = events; event < events + count; event++) {
        const Schedule *schedule = &event->schedule;
        bool is_vector = schedule->kind == SCHEDULED_VECTOR;
        const char *unit = is_vector ? unit_name(schedule->unit) : "scalar";
        // A layer has no VL and no order of results, and holds the array to its last cycle.
        bool is_layer = is_vector && schedule->unit == UNIT_ARRAY;
        int64_t done = flight_end(schedule);
        const char *state = cycle < schedule->start          ? "waiting"
                            : is_layer                       ? "working"
                            : cycle < schedule->first_result ? "start-up"
                                                             : "results";
        table_row(&table, unit, state, line_text(session, event->instruction),
                  statement_text(report, image, event->instruction),
                  is_vector && !is_layer ? whole(report, event->length) : "",
                  whole(report, schedule->start),
                  is_layer ? "" : whole(report, schedule->first_result),
                  whole(report, schedule->last_result), whole(report, done),
                  wait_text(report, image, schedule));
        json_t *row = push_object(rows);
        put(row, "unit", json_string(unit));
        put(row, "state", json_string(state));
        put_integer(row, "line", image_place(image, event->instruction).line);
        put_integer(row, "start", schedule->start);
        put_integer(row, "first_result", schedule->first_result);
        put_integer(row, "last_result", schedule->last_result);
        put_integer(row, "done", done);
        put(row, "wait", json_string(wait_key(schedule->wait)));
    }
    table_finish(&table);
}

void show_units(Session *session) {
    Events events = {0};
    debugger_in_flight(&session->debugger, &events);
    if (events.count)
        add_schedule_table(session, events.items,
                           events.count < MOST_IN_FLIGHT ? events.count : MOST_IN_FLIGHT);
    else
        answer(session, "  No unit is busy.");
    if (events.count > MOST_IN_FLIGHT)
        answer(session, "  and more");
    array_free(&events);
}
