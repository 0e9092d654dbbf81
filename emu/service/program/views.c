#include "emu/service/program/views.h"

#include "emu/service/output_files.h"
#include "emu/web/html.h"
#include "isa/support/text.h"

#include <inttypes.h>

OPTION(TRACE, "trace", 0, "FILE", "Also write a trace for Perfetto, into FILE");
OPTION(WINDOW, "window", 0, "A[..B]",
       "Show cycles from A on, or A to B; also nodes=A[..B], elements=A[..B]");

// Viewers cannot open more, and an endless loop must not fill the disk.
#define LARGEST_TRACE (1ULL << 30)

static bool parse_extent(Invocation *call, const char *text, Extent *extent) {
    const char *dots = strstr(text, "..");
    const char *first = dots ? arena_copy(&call->report.arena, text, (size_t)(dots - text)) : text;
    *extent = (Extent){0, OPEN_END};
    return ((dots && !*first) || text_to_integer(first, &extent->first)) &&
           (!dots || !dots[2] || text_to_integer(dots + 2, &extent->last)) && extent->first >= 0 &&
           extent->first <= extent->last && extent->first < 1LL << 53;
}

static ExitStatus choose_window(Invocation *call, const char *request, WindowChoice *choice) {
    const char *kind = NULL;
    const char *range = NULL;
    split_at(call, plain_text(call, request), '=', &kind, &range);
    Extent *extent = !range || strcmp(kind, "cycles") == 0 ? &choice->cycles
                     : strcmp(kind, "nodes") == 0          ? &choice->nodes
                     : strcmp(kind, "elements") == 0       ? &choice->elements
                                                           : NULL;
    if (extent == &choice->elements && !option_value(call, OPTION_HTML))
        return usage_error(call, "--window elements needs --html: a trace holds no registers");
    if (extent && parse_extent(call, range ? range : request, extent))
        return EXIT_DONE;
    usage_error(call, "--window takes a rising range of cycles, nodes or elements, not '%s'",
                request);
    diagnose_hint(&call->diagnostics, "as in 5000, 5000..6000, nodes=16..31 or elements=64");
    return EXIT_USAGE;
}

static bool hear(void *context, const Event *event) {
    Views *views = context;
    bool wanted = views->other && views->other(views->other_context, event);
    wanted |= views->page_path && window_hear(&views->window, event);
    wanted |= views->trace_path && !views->draft->problem && trace_file_hear(&views->trace, event);
    return wanted;
}

static ExitStatus check_paths(Invocation *call, const Views *views) {
    const char *paths[] = {views->page_path, views->trace_path, option_value(call, OPTION_SVG)};
    const OutputKind kinds[] = {OUTPUT_PAGE, OUTPUT_TRACE, OUTPUT_PICTURE};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!paths[i])
            continue;
        TRY(check_output_path(call, kinds[i], paths[i]));
        for (size_t j = 0; j < i; j++)
            if (paths[j] && strcmp(paths[i], paths[j]) == 0 &&
                !host_is_special(&call->host, paths[i]))
                return usage_error(call, "two of the outputs are both named %s", paths[i]);
    }
    return EXIT_DONE;
}

ExitStatus views_plan(Invocation *call, Views *views, RunOptions *options) {
    *views = (Views){{{0, OPEN_END}, {0, OPEN_END}, {0, OPEN_END}},
                     option_value(call, OPTION_HTML),
                     option_value(call, OPTION_TRACE),
                     .files = call->host.files,
                     .other = options->listener,
                     .other_context = options->listener_context};
    if (!views->page_path && !views->trace_path)
        return option_value(call, OPTION_WINDOW)
                   ? usage_error(call, "--window needs --html or --trace")
                   : EXIT_DONE;
    options->listener = hear;
    options->listener_context = views;
    TRY(check_paths(call, views));
    array_each (request, option_values(call, OPTION_WINDOW))
        TRY(choose_window(call, *request, &views->choice));
    return EXIT_DONE;
}

static void see_delivery(void *context, const Delivered *delivery) {
    const Views *views = context;
    for (size_t i = 0; i < COUNT_OF(views->observers); i++)
        if (views->observers[i].delivery)
            views->observers[i].delivery(views->observers[i].context, delivery);
}

static void see_job(void *context, const CoprocessorJob *job) {
    const Views *views = context;
    for (size_t i = 0; i < COUNT_OF(views->observers); i++)
        if (views->observers[i].job)
            views->observers[i].job(views->observers[i].context, job);
}

static void see_passage(void *context, const Passage *passage) {
    const Observer *page = ((const Views *)context)->observers;
    page->passage(page->context, passage);
}

static void see_transfer_write(void *context, uint32_t node, uint32_t instruction) {
    const Observer *page = ((const Views *)context)->observers;
    page->transfer_wrote(page->context, node, instruction);
}

static void write_trace(void *context, const char *bytes, size_t size) {
    Views *views = context;
    views->trace_bytes += size;
    if (views->trace_bytes > LARGEST_TRACE && !views->draft->problem)
        views->draft->problem = "the trace is above 1 GiB; choose a part of the run with --window";
    views->files->add(views->draft, bytes, size);
}

static ExitStatus check_extent(Invocation *call, const char *kind, Extent extent, int64_t count) {
    return extent.first < count
               ? EXIT_DONE
               : usage_error(call, "--window %s begins at %" PRId64 ", and the last is %" PRId64,
                             kind, extent.first, count - 1);
}

static Extent at_most(Extent extent, int64_t count) {
    return extent.last - extent.first < count ? extent
                                              : (Extent){extent.first, extent.first + count - 1};
}

ExitStatus views_begin(Invocation *call, Views *views, Machine *machine) {
    WindowChoice choice = views->choice;
    TRY(check_extent(call, "nodes", choice.nodes, machine_node_count(machine)));
    TRY(check_extent(call, "elements", choice.elements,
                     image_longest_vector(&call->image, (uint32_t)call->settings.mvl)));
    if (views->trace_path) {
        TRY(begin_output_file(call, OUTPUT_TRACE, views->trace_path, &views->draft));
        views->trace = (TraceFile){&call->image, choice, write_trace, views};
        trace_file_begin(&views->trace, &call->subject, machine_node_count(machine));
        views->observers[1] = trace_file_observer(&views->trace);
    }
    if (views->page_path) {
        choice.nodes = at_most(choice.nodes, choice.nodes.last == OPEN_END ? USUAL_NODES_SHOWN
                                                                           : MOST_NODES_SHOWN);
        choice.elements = at_most(choice.elements, MOST_ELEMENTS_SHOWN);
        window_open(&views->window, machine, &call->image, &call->settings, choice);
        views->observers[0] = window_observer(&views->window);
    }
    machine_observe(machine,
                    (Observer){see_delivery, views->observers[0].passage ? see_passage : NULL,
                               see_job, views->page_path ? see_transfer_write : NULL, views});
    views->machine = machine;
    return EXIT_DONE;
}

static ExitStatus save_page(Invocation *call, Views *views, const RunView *run) {
    FREED_BY(buffer_free) Buffer page = {0};
    Extent shown =
        run_page(run, call->experiment.text, &views->window, call->report.language, &page);
    TRY(write_output_file(call, OUTPUT_PAGE, views->page_path, &page));
    if (views->window.is_full) {
        diagnose_warning(&call->diagnostics, (Place){.file = views->page_path},
                         "the page has room only for cycles %" PRId64 " to %" PRId64 " of %" PRId64,
                         shown.first, shown.last, run->result->timing.cycles);
        diagnose_hint(&call->diagnostics, "--window %" PRId64 " shows the next", shown.last + 1);
    }
    return EXIT_DONE;
}

ExitStatus views_save(Invocation *call, Views *views, const RunView *run) {
    if (!views->machine)
        return EXIT_DONE;
    if (views->choice.cycles.first > run->result->timing.cycles)
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "--window begins after the run, which ends at cycle %" PRId64,
                         run->result->timing.cycles);
    ExitStatus traced = EXIT_DONE;
    if (views->draft) {
        trace_file_mark_stop(&views->trace, views->machine, run->result->status);
        trace_file_finish(&views->trace);
        traced = finish_output_file(call, views->trace_path, &views->draft);
    }
    ExitStatus paged = views->page_path ? save_page(call, views, run) : EXIT_DONE;
    return traced ? traced : paged;
}

void views_free(Views *views) {
    if (views->draft) {
        trace_file_finish(&views->trace);
        views->files->end(views->files, views->draft, false);
    }
    window_free(&views->window);
}
