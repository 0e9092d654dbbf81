#include "emu/service/analysis/commands.h"

#include "asm/loops/loops.h"
#include "emu/render/assumptions.h"
#include "emu/render/measure_report.h"
#include "emu/render/svg/svg.h"
#include "emu/service/output_files.h"
#include "emu/web/html.h"

static OPTION(SCALAR, "scalar", 0, "FILE", "The scalar program that nv compares with",
              .names_input = true);
static OPTION(SCALAR_CYCLES, "scalar-cycles", 0, "C", "Or: the scalar cycles for each element");

static ExitStatus choose_rival(Invocation *call, Experiment *scalar, ScalarRival *rival) {
    const char *path = option_value(call, OPTION_SCALAR);
    const char *cycles = option_value(call, OPTION_SCALAR_CYCLES);
    if (path && cycles)
        return usage_error(call, "give --scalar or --scalar-cycles, not both");
    if (path) {
        rival->program = scalar;
        TRY(load_second_source(call, path, scalar));
        scalar->loops.is_scalar = true;
        return EXIT_DONE;
    }
    if (!cycles && is_loop_source(call->experiment.text)) {
        *scalar = call->experiment;
        scalar->loops.is_scalar = true;
        rival->program = scalar;
    }
    char *end = NULL;
    rival->cycles_per_element = cycles ? strtod(cycles, &end) : 0;
    if (cycles && (*end || !(rival->cycles_per_element > 0 && rival->cycles_per_element < 1e12)))
        return usage_error(call, "--scalar-cycles takes a number above 0, not '%s'", cycles);
    return EXIT_DONE;
}

// The many runs report only failures, so one more, with a short strip, shows the warnings once.
static void show_warnings(Invocation *call, const Measurement *measurement) {
    int64_t n = measurement->left_out.absence ? 2 * call->settings.mvl : 2 * measurement->strip - 1;
    if (!experiment_assemble(&call->experiment, &call->settings, n, &call->image,
                             &call->diagnostics))
        return;
    Machine *machine = machine_create(&call->image, &call->settings, &call->experiment.run);
    const RunResult *result = machine_run(machine);
    if (result->status == STATUS_HALTED)
        diagnostics_adopt(&call->diagnostics, &result->diagnostics);
    machine_destroy(machine);
}

// The CSV has only the points, and would not show that they make no figure.
static void warn_of_missing_figures(Invocation *call, const Measurement *measurement) {
    Names reasons = {0};
    measurement_reasons(&call->report, measurement, &reasons);
    array_each (reason, &reasons)
        diagnose_warning(&call->diagnostics, (Place){.file = call->operand}, "%s", *reason);
    array_free(&reasons);
}

static ExitStatus save_page(Invocation *call, const Measurement *measurement) {
    FREED_BY(buffer_free) Buffer page = {0};
    measure_page(&call->subject, &call->image, measurement, call->report.language, &page);
    return write_output_file(call, OUTPUT_PAGE, option_value(call, OPTION_HTML), &page);
}

static ExitStatus deliver(Invocation *call, const Measurement *measurement) {
    show_warnings(call, measurement);
    if (option_value(call, OPTION_CSV))
        warn_of_missing_figures(call, measurement);
    TRY(DRAW(call, OPTION_SVG, draw_measurement, &call->subject, &call->image, measurement));
    if (option_value(call, OPTION_HTML))
        TRY(save_page(call, measurement));
    Report *report = &call->report;
    if (wants_data(call)) {
        json_t *json = measurement_as_json(report, &call->subject, measurement);
        put_assumptions(json, &call->image, AT_MANY_LENGTHS);
        give_data(call, json);
    }
    if (wants_text(call)) {
        measurement_as_text(report, &call->subject, measurement);
        assumptions_as_text(report, &call->image, AT_MANY_LENGTHS);
    }
    return EXIT_DONE;
}

static ExitStatus run(Invocation *call) {
    TRY(load_source(call));
    call->experiment.run.interrupt = host_interrupt(&call->host);
    call->experiment.run.shows_progress = true;
    Experiment scalar = {0};
    ScalarRival rival = {0};
    TRY(choose_rival(call, &scalar, &rival));
    const char *length_option = option_giving_length(call);
    if (length_option)
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "%s has no effect: measure chooses its own lengths", length_option);
    FREED_BY(measurement_free) Measurement measurement = {0};
    ExitStatus status = trial_status(
        call, measure(&call->experiment, &call->settings, rival, &measurement, &call->diagnostics));
    if (status == EXIT_STOPPED)
        give_stop(call, measurement.status);
    TRY(status);
    return deliver(call, &measurement);
}

const Command measure_command = {
    .name = "measure",
    .operand = "FILE...",
    .summary = "Measure Tstart, chimes, R∞, n½ and nv from runs at many lengths",
    .example =
        "chime measure programs/daxpy/fragment.s -m textbook --scalar programs/daxpy/scalar.s",
    .options = OPTIONS(SOURCE_OPTIONS, OPTION_MAX_INSTRUCTIONS, OPTION_FUNCTION, OPTION_SCALAR,
                       OPTION_SCALAR_CYCLES, OPTION_IODIR, OPTION_HTML, OPTION_SVG, OPTION_LANGUAGE,
                       OPTION_CSV),
    .run = run,
    OWN_HELP({OPTION_LENGTH, "Ignored: measure chooses its own lengths"},
             {OPTION_CSV, "Print the points of the curve as CSV"}),
    .tables = {"points"},
};
