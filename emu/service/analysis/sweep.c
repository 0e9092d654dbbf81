#include "emu/service/analysis/commands.h"

#include "emu/render/assumptions.h"
#include "emu/render/svg/svg.h"
#include "emu/render/sweep_report.h"
#include "emu/render/sweep_shard.h"
#include "emu/service/output_files.h"

static OPTION(VARY, "vary", 0, "KEY=A,B,C|A..B[:STEP]",
              "Values for n or a setting; the last --vary changes fastest");

static ExitStatus read_axis(Invocation *call, const char *assignment, Sweep *sweep) {
    const char *key = NULL;
    const char *values = NULL;
    split_at(call, assignment, '=', &key, &values);
    if (!values)
        return usage_error(call, "--vary takes KEY=A,B,C or KEY=A..B[:STEP], not '%s'", assignment);
    return require(call, sweep_add_axis(sweep, key, values, &call->problem));
}

static ExitStatus read_request(Invocation *call, Sweep *sweep) {
    if (option_value(call, OPTION_CSV) && option_value(call, OPTION_JSON))
        return usage_error(call, "give --csv or --json, not both");
    if (!option_value(call, OPTION_VARY))
        return lacks(call, "--vary");
    array_each (assignment, option_values(call, OPTION_VARY))
        TRY(read_axis(call, *assignment, sweep));
    return EXIT_DONE;
}

// One more assembly shows the source's diagnostics, once, and finds the files it includes.
static ExitStatus assemble_point(Invocation *call, const Sweep *sweep, size_t row,
                                 bool drop_length) {
    Settings settings = call->settings;
    int64_t length = call->length;
    sweep_point(sweep, row, &settings, &length);
    if (!machine_check_settings(&settings, &call->host, &call->diagnostics))
        return EXIT_USAGE;
    experiment_assemble(&call->experiment, &settings, drop_length ? OWN_LENGTH : length,
                        &call->image, &call->diagnostics);
    return EXIT_DONE;
}

// From the first point that assembles, so that every shard has the same.
static void note_assumptions(Invocation *call, Sweep *sweep) {
    bool assembles = false;
    for (size_t row = 0; !assembles && row < sweep->row_count; row++) {
        Settings settings = call->settings;
        int64_t length = call->length;
        sweep_point(sweep, row, &settings, &length);
        Image image;
        Diagnostics ignored = {0};
        assembles = experiment_assemble(&call->experiment, &settings, length, &image, &ignored);
        diagnostics_free(&ignored);
        if (!assembles)
            continue;
        json_t *json = json_object();
        put_assumptions(json, &image, sweep_varies_length(sweep) ? AT_MANY_LENGTHS : AT_ONE_LENGTH);
        // Among these, it reaches a merged sweep too.
        if (image.notation.name && !image.notation.is_default)
            put(json_object_get(json, "assumed"), "notation", text_value(image.notation.title));
        sweep_take_assumed(json, sweep);
        json_decref(json);
        image_free(&image);
    }
}

static void show_warnings(Invocation *call, const Sweep *sweep, SweepTally tally) {
    bool varies_length = sweep_varies_length(sweep);
    bool length_is_idle = varies_length && !tally.uses_length && tally.finished > tally.invalid;
    size_t row = 0;
    while (row < sweep->row_count && sweep->rows[row].invalid)
        row++;
    // Given an idle length, the assembler would blame --n.
    assemble_point(call, sweep, row, length_is_idle);
    if (length_is_idle)
        diagnose_warning(&call->diagnostics, (Place){.file = call->operand},
                         "--vary n has no effect: the program does not use N");
    if (varies_length && option_giving_length(call))
        diagnose_warning(&call->diagnostics, IN_REQUEST, "%s has no effect: n is varied",
                         option_giving_length(call));
}

ExitStatus deliver_sweep(Invocation *call, const Sweep *sweep) {
    SweepTally tally = sweep_tally(sweep);
    if (tally.failed)
        diagnose_warning(&call->diagnostics, IN_REQUEST, "%zu of %zu point%s failed", tally.failed,
                         tally.finished, tally.finished == 1 ? "" : "s");
    Report *report = &call->report;
    if (wants_data(call))
        give_data(call, sweep_as_json(sweep));
    if (option_value(call, OPTION_CSV))
        sweep_as_csv(report, sweep);
    else if (wants_text(call))
        sweep_as_text(report, &call->subject, sweep);
    TRY(divert_report(call));
    return DRAW(call, OPTION_SVG, draw_sweep, &call->subject, sweep);
}

static ExitStatus deliver_shard(Invocation *call, const Sweep *sweep, Shard shard) {
    if (is_interrupted(&call->experiment)) {
        diagnose_error(&call->diagnostics, IN_REQUEST, "interrupted, so nothing was written");
        return EXIT_STOPPED;
    }
    return give_shard(
        call, sweep_as_shard(&call->subject, &call->experiment, call->length, sweep, shard));
}

static ExitStatus run_and_report(Invocation *call, Sweep *sweep, Shard shard) {
    call->experiment.run.interrupt = host_interrupt(&call->host);
    sweep_run(sweep, &call->experiment, &call->settings, call->length, shard);
    note_assumptions(call, sweep);
    if (option_value(call, OPTION_SHARD))
        return deliver_shard(call, sweep, shard);

    SweepTally tally = sweep_tally(sweep);
    if (tally.invalid == sweep->row_count) {
        TRY(assemble_point(call, sweep, 0, false));
        return trial_status(call, TRIAL_INVALID);
    }
    show_warnings(call, sweep, tally);
    ExitStatus status = deliver_sweep(call, sweep);
    if (tally.finished == sweep->row_count)
        return status;
    diagnose_error(&call->diagnostics, IN_REQUEST, "interrupted after %zu of %zu points",
                   tally.finished, sweep->row_count);
    TRY(status);
    return EXIT_STOPPED;
}

static ExitStatus run(Invocation *call) {
    FREED_BY(sweep_free) Sweep sweep = {0};
    Shard shard;
    TRY(read_shard(call, OPTIONS(OPTION_SVG, OPTION_CSV), &shard));
    TRY(read_request(call, &sweep));
    TRY(load_source(call));
    return run_and_report(call, &sweep, shard);
}

const Command sweep_command = {
    .name = "sweep",
    .operand = "FILE...",
    .summary = "Run a program at every combination of some lengths and settings",
    .example = "chime sweep programs/daxpy/fragment.s --vary lanes=1,2,4 --vary n=16..128:16",
    .options =
        OPTIONS(SOURCE_OPTIONS, OPTION_OUTPUT, OPTION_MAX_INSTRUCTIONS, OPTION_FUNCTION,
                OPTION_VARY, OPTION_IODIR, OPTION_SHARD, OPTION_SVG, OPTION_LANGUAGE, OPTION_CSV),
    .run = run,
};
