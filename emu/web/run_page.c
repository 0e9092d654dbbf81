#include "emu/analysis/cause.h"
#include "emu/analysis/critical_path.h"
#include "emu/web/run_data.h"

enum { LONGEST_SHOWN_TEXT = 20000, LONGEST_TITLE = 2000 };

_Static_assert(SCHEDULED_FREE == 3 && UNIT_NET == 11 && UNIT_ARRAY == 13 && REGISTER_V0 == 64 &&
                   REGISTER_VM == 96 && TERM_SCALAR == 4,
               "scripts/ knows these by number");

json_t *put_rows(json_t *parent, const char *key, const char *columns) {
    json_t *rows = put_array(parent, key);
    json_array_append_new(rows, json_string(columns));
    return rows;
}

json_t *add_integers(json_t *rows, const int64_t *values, size_t count) {
    Buffer numbers = {0};
    for (size_t i = 0; i < count; i++) {
        json_add_integer(&numbers, values[i]);
        buffer_add_char(&numbers, ' ');
    }
    json_t *row = json_array();
    json_array_append_new(row, json_stringn_nocheck(buffer_text(&numbers), numbers.length));
    buffer_free(&numbers);
    json_array_append_new(rows, row);
    return row;
}

void append_text(json_t *row, const char *text) {
    json_array_append_new(row, shown_text(text, strlen(text), 2 * LONGEST_SHOWN_LINE));
}

static int by_node_and_number(const void *left, const void *right) {
    const Event *a = left;
    const Event *b = right;
    return a->node != b->node ? ORDER_OF(a->node, b->node) : ORDER_OF(a->number, b->number);
}

int64_t shown_index(const RunPage *page, uint32_t node, uint32_t number) {
    const Event *events = page->shown.events.items;
    const Event *found = events ? bsearch(&(Event){node, number}, events, page->shown.events.count,
                                          sizeof *events, by_node_and_number)
                                : NULL;
    return found ? found - events : -1;
}

static void put_extent(json_t *parent, const char *key, Extent extent, int64_t whole) {
    json_t *json = put_object(parent, key);
    put_integer(json, "first", extent.first);
    put_integer(json, "last", extent.last);
    put_integer(json, "whole", whole);
}

static void put_shares(const RunPage *page, const char *key, CycleShares shares) {
    json_t *rows = put_array(page->data, key);
    for (const CycleShare *part = shares.items; part < shares.items + shares.count; part++)
        json_array_append_new(
            rows, json_pack("[sIf]", part->what, (json_int_t)part->cycles, part->share));
}

// The figures are those of --json, less the parts that grow with the run.
static void put_summary(const RunPage *page) {
    Report *report = page->report;
    const RunResult *result = page->run->result;
    const Subject *subject = &page->run->subject;
    const char *title = phrase(report, MESSAGE_TITLE, subject->program, subject->machine);
    put(page->data, "title", shown_text(title, strlen(title), LONGEST_TITLE));
    put_text(page->data, "facts",
             machine_facts(report, &(Subject){.settings = page->settings, .image = page->image}));
    json_t *figures = run_as_json(report, &(RunView){*subject, page->image, result});
    json_object_del(figures, "output");
    json_object_del(figures, "nodes");
    put(page->data, "result", figures);
    put_text(page->data, "status", status_phrase(report, result->status));
    put_shares(page, "shares", run_shares(report, &result->timing));
    put_shares(page, "arrayShares",
               coprocessor_shares(report, &result->nodes[result->slowest_node].offloaded));
    put(page->data, "output",
        shown_text(buffer_text(result->output), result->output->length, LONGEST_SHOWN_TEXT));
    Buffer messages = {0};
    diagnostics_render(&result->diagnostics, false, &messages);
    put(page->data, "diagnostics",
        shown_text(buffer_text(&messages), messages.length, LONGEST_SHOWN_TEXT));
    buffer_free(&messages);
    put_integer(page->data, "length", page->image->length);
    put_integer(page->data, "lanes", page->settings->lanes);
    put_extent(page->data, "cycles", page->cycles, result->timing.cycles);
    put_extent(page->data, "nodes", page->window->choice.nodes, result->node_count);
    Extent elements = page->window->choice.elements;
    put_extent(page->data, "elements", elements,
               isa_packs_elements(image_isa(page->image))
                   ? later(page->window->longest_write, elements.last + 1)
                   : page->settings->mvl);
}

// A fragment may call a register Rx.
static const char *name_as_typed(const Image *image, Register id) {
    if (id == REGISTER_SINK)
        return "";
    array_each (input, &image->inputs)
        if (input->target == id)
            return input->name;
    return image_register_name(image, id);
}

static void put_names(const RunPage *page) {
    json_t *waits = put_rows(page->data, "waits", "key phrase");
    for (Wait wait = 0; wait < WAIT_COUNT; wait++)
        json_array_append_new(
            waits, json_pack("[sss]", "", wait_key(wait), wait_phrase(page->report, wait)));
    json_t *units = put_array(page->data, "units");
    json_t *unit_keys = put_array(page->data, "unitKeys");
    for (unsigned unit = 0; unit < UNIT_COUNT; unit++) {
        append_text(units, phrase(page->report, (Message)(MESSAGE_UNIT_LOAD + unit)));
        append_text(unit_keys, unit_name(unit));
    }
    json_t *registers = put_array(page->data, "registers");
    for (size_t id = 0; id <= REGISTER_SINK; id++)
        append_text(registers, name_as_typed(page->image, (Register)id));
}

static void put_events(const RunPage *page) {
    json_t *rows =
        put_rows(page->data, "events",
                 "node number instruction kind unit pipeline length slot start lastIssue "
                 "firstResult lastResult done wait waitRegister strip cause");
    const Event *events = page->shown.events.items;
    const Event *oldest = events;
    array_each (event, &page->shown.events) {
        const Schedule *at = &event->schedule;
        oldest = oldest->node == event->node ? oldest : event;
        const Event *cause = at->kind == SCHEDULED_FREE
                                 ? NULL
                                 : find_cause(page->image, page->settings, oldest, event);
        add_row(rows, event->node, event->number, event->instruction, at->kind, at->unit,
                at->pipeline, event->length, at->slot, at->start, at->last_issue, at->first_result,
                at->last_result, at->done, at->wait, at->wait_register, (int64_t)at->strip,
                cause ? cause - events : -1);
    }
}

static void put_later_steps(const RunPage *page) {
    json_t *rows = put_rows(page->data, "laterSteps", "event step");
    array_each (sight, &page->window->sights)
        if (sight->kind == SIGHT_EVENT && sight->step > 1)
            add_row(rows, shown_index(page, sight->event.node, sight->event.number), sight->step);
}

static void put_groups(const RunPage *page) {
    json_t *rows = put_rows(page->data, "groups",
                            "event fields item count width issue result pace rounds span period");
    array_each (sight, &page->window->sights) {
        const KeptGroups *kept = &sight->groups;
        if (sight->kind == SIGHT_GROUPS)
            add_row(rows, shown_index(page, kept->node, kept->event), kept->fields, kept->run.item,
                    kept->run.count, kept->run.width, kept->run.issue, kept->run.result,
                    kept->run.pace, kept->run.rounds, kept->run.span, kept->run.period);
    }
}

static void put_stop(const RunPage *page) {
    const Stop *stop = page->stop;
    if (!stop)
        return;
    json_t *json = put_object(page->data, "stop");
    put_integer(json, "node", stop->node);
    put_integer(json, "instruction", stop->instruction);
    put_integer(json, "cycle", stop->cycle);
    put(json, "cause", shown_text(stop->cause, strlen(stop->cause), LONGEST_TITLE));
}

// The run's last cycle is the one in which everything is done.
static Extent cycles_shown(const Window *window, const RunResult *result) {
    int64_t first = window->choice.cycles.first;
    int64_t last = later(window->end - 1, first);
    return (Extent){first, last < result->timing.cycles ? last : result->timing.cycles};
}

static void write_page(const RunView *run, const char *source, const Window *window,
                       Language language, Buffer *out) {
    Report report = {.language = language};
    Stop stop;
    RunPage page = {&report,
                    run,
                    run->image,
                    run->subject.settings,
                    window,
                    cycles_shown(window, run->result),
                    .stop = find_stop(window->machine, run->image, &stop) ? &stop : NULL,
                    .data = json_object()};
    array_each (sight, &window->sights)
        if (sight->kind == SIGHT_EVENT)
            array_push(&page.shown.events, sight->event);
    if (run->result->node_count > 1)
        trace_sort_by_node(&page.shown);
    put_summary(&page);
    put_names(&page);
    put_events(&page);
    put_later_steps(&page);
    put_groups(&page);
    put_stop(&page);
    put_source(&page, source);
    put_chains_and_convoys(&page);
    put_critical_path(&page);
    put_registers(&page);
    put_dumps(&page);
    put_systolic(&page);
    const char *topology = put_network(&page);
    document_write(&run_assets, language, page.data, topology, out);
    json_decref(page.data);
    trace_free(&page.shown);
    report_free(&report);
}

Extent run_page(const RunView *run, const char *source, Window *window, Language language,
                Buffer *out) {
    if (run->result->node_count > 1)
        trace_sort_by_node(&window->beginning);
    size_t before = out->length;
    // Weights are estimates, and long lines or long numbers can exceed them.
    for (size_t budget = window->budget;; budget /= 2) {
        window_shrink(window, budget);
        write_page(run, source, window, language, out);
        if (out->length - before <= LARGEST_RUN_PAGE || !budget)
            return cycles_shown(window, run->result);
        buffer_truncate(out, before);
    }
}
