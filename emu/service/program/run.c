#include "emu/machine/stepping.h"
#include "emu/render/svg/svg.h"
#include "emu/service/course.h"
#include "emu/service/output_files.h"
#include "emu/service/program/arrays.h"
#include "emu/service/program/views.h"

static OPTION(DUMP, "dump", 0, "LABEL[:COUNT[:TYPE]]",
              "Show memory after the run; TYPE is double, float, int16, int32 or int64");
static OPTION(TIMELINE, "timeline", 0, "[all]",
              "Show the convoys and a chart of the first strip, or of the run");

typedef struct {
    DumpPlan *plans;
    Trace trace;
    Views views;
    RunView view;
    Machine *machine;
} Run;

static ExitStatus plan_dumps(Invocation *call, Run *run) {
    const Names *asked = option_values(call, OPTION_DUMP);
    DumpPlan *plans = run->plans =
        arena_allocate(&call->report.arena, asked->count * sizeof *plans);
    run->view.dump_count = asked->count;
    for (size_t i = 0; i < asked->count; i++) {
        TRY(plan_dump(call, asked->items[i], &plans[i]));
        for (size_t earlier = 0; earlier < i && wants_data(call); earlier++)
            if (strcmp(plans[earlier].label, plans[i].label) == 0)
                return usage_error(call, "JSON can hold only one --dump of '%s'", plans[i].label);
    }
    return EXIT_DONE;
}

static ExitStatus prepare(Invocation *call, Run *run) {
    const char *timeline = option_value(call, OPTION_TIMELINE);
    if (timeline && *timeline && strcmp(timeline, "all") != 0)
        return usage_error(call, "--timeline takes no value, or =all");
    TRY(load_program(call));
    run->view = (RunView){call->subject, &call->image, .timeline = timeline ? &run->trace : NULL};
    TRY(plan_dumps(call, run));
    RunOptions options = call->experiment.run;
    options.interrupt = host_interrupt(&call->host);
    options.predicts_deadlock = options.shows_progress = true;
    run->trace.scope = timeline && *timeline ? TRACE_VECTORS : TRACE_FIRST_STRIP;
    if (timeline || option_value(call, OPTION_SVG))
        trace_listen(&run->trace, &options);
    TRY(views_plan(call, &run->views, &options));
    run->machine = machine_create(&call->image, &call->settings, &options);
    TRY(load_arrays(call, run->machine));
    return views_begin(call, &run->views, run->machine);
}

static ExitStatus finish(Invocation *call, Run *run, const RunResult *result) {
    RunView *view = &run->view;
    view->result = result;
    diagnostics_adopt(&call->diagnostics, &result->diagnostics);
    if (result->refused && result->function)
        return EXIT_USAGE;
    Dump *dumps = arena_allocate(&call->report.arena, view->dump_count * sizeof *dumps);
    view->dumps = dumps;
    for (size_t i = 0; i < view->dump_count; i++)
        TRY(take_dump(call, run->machine, &run->plans[i], &dumps[i]));
    TRY(save_course_files(call, run->machine, result));
    if (wants_data(call))
        give_data(call, run_as_json(&call->report, view));
    if (wants_text(call))
        run_as_text(&call->report, view);
    // A run that stopped early still has its views up to that point, and stopping is its status.
    ExitStatus drawn =
        DRAW(call, OPTION_SVG, draw_timeline, &call->subject, &call->image, &run->trace);
    ExitStatus saved = views_save(call, &run->views, view);
    if (result->status != STATUS_HALTED)
        return EXIT_STOPPED;
    return drawn ? drawn : saved;
}

static ExitStatus resume(Invocation *call) {
    Run *run = call->state;
    uint64_t left = call->turn.slice ? call->turn.slice : INT64_MAX;
    while (left && !machine_result(run->machine))
        left -= machine_advance(run->machine, left, NULL);
    const RunResult *result = machine_result(run->machine);
    return result ? finish(call, run, result) : STILL_RUNNING;
}

static ExitStatus start(Invocation *call) {
    Run *run = call->state = allocate(1, sizeof *run);
    TRY(prepare(call, run));
    if (!call->turn.slice)
        return finish(call, run, machine_run(run->machine));
    machine_start(run->machine);
    return resume(call);
}

static void release(Invocation *call) {
    Run *run = call->state;
    views_free(&run->views);
    if (run->machine)
        machine_destroy(run->machine);
    trace_free(&run->trace);
    free(run);
}

const Command run_command = {
    .name = "run",
    .operand = "FILE...|IMAGE",
    .summary = "Run a program and report its cycles",
    .example = "chime run programs/daxpy/fragment.s -m textbook --n 66 --timeline",
    .options = OPTIONS(SOURCE_OPTIONS, OPTION_DUMP, OPTION_LOAD, OPTION_TIMELINE,
                       OPTION_MAX_INSTRUCTIONS, OPTION_FUNCTION, OPTION_IODIR, TEST_OPTIONS,
                       OPTION_HTML, OPTION_TRACE, OPTION_WINDOW, OPTION_SVG, OPTION_LANGUAGE),
    .run = start,
    .resume = resume,
    .release = release,
    OWN_HELP({OPTION_DUMP,
              "Show an array, register or address after the run, such as Y:4, V1 or 0x1000:8:int8",
              "WHAT[:COUNT][:TYPE]"}),
};
