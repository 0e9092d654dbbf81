#include "emu/render/assumptions.h"
#include "emu/render/inverse/inverse.h"
#include "emu/render/run_report.h"
#include "emu/service/analysis/commands.h"
#include "emu/service/output_files.h"

#include <inttypes.h>
#include <math.h>

static OPTION(FIND, "find", 0, "KEY[=A..B|=A,B,C]",
              "The unknown, n or a setting, and the values to try");
static OPTION(SO_THAT, "so-that", 0, "CONDITION",
              "A figure of `run --json` against a number, as in 'mflops>=125'");
static OPTION(MOST, "most", 0, NULL, "Give the greatest value, and not the least");

static double read_figure(const void *path, const Settings *settings, const Image *image,
                          const RunResult *result) {
    FREED_BY(report_free) Report report = {0};
    json_auto_t *run = run_as_json(&report, &(RunView){{"", "", settings}, image, result});
    const json_t *json = run;
    for (const char *key = path; json && *key;) {
        size_t length = strcspn(key, ".");
        json = json_object_getn(json, key, length);
        key += length + (key[length] == '.');
    }
    return json_is_number(json) ? json_number_value(json) : NAN;
}

static ExitStatus read_question(Invocation *call, Sweep *sweep, Condition *condition) {
    const char *unknown = option_value(call, OPTION_FIND);
    const char *wanted = option_value(call, OPTION_SO_THAT);
    if (option_values(call, OPTION_FIND)->count != 1 ||
        option_values(call, OPTION_SO_THAT)->count != 1)
        return lacks(call, "one --find and one --so-that");
    const char *key = NULL;
    const char *values = NULL;
    split_at(call, unknown, '=', &key, &values);
    return require(call,
                   solve_add_unknown(sweep, key, values, &call->problem) &&
                       condition_parse(wanted, &call->report.arena, condition, &call->problem));
}

// The run that the report dwells on is made once more, for its warnings and assumptions.
static ExitStatus review_run(Invocation *call, const Sweep *sweep, int64_t value) {
    const Setting *setting = sweep->axes.items[0].setting;
    Settings settings = call->settings;
    if (setting)
        setting_put(setting, &settings, value);
    if (!machine_check_settings(&settings, &call->host, &call->diagnostics))
        return EXIT_USAGE;
    if (!experiment_assemble(&call->experiment, &settings, setting ? call->length : value,
                             &call->image, &call->diagnostics))
        return trial_status(call, TRIAL_INVALID);
    Machine *machine = machine_create(&call->image, &settings, &call->experiment.run);
    const RunResult *result = machine_run(machine);
    diagnostics_adopt(&call->diagnostics, &result->diagnostics);
    ExitStatus status = result->status == STATUS_HALTED ? EXIT_DONE : EXIT_STOPPED;
    machine_destroy(machine);
    return status;
}

static void warn_of_failures(Invocation *call, const Solution *solution) {
    array_each (attempt, &solution->attempts)
        if (attempt->error) {
            diagnose_warning(&call->diagnostics, IN_REQUEST,
                             "%zu of the %zu values gave no figure, and are left out",
                             solution->failures, solution->attempts.count);
            diagnose_note(&call->diagnostics, "at %s = %" PRId64 ": %s", solution->key,
                          attempt->value, attempt->error);
            return;
        }
}

static ExitStatus refuse_without_figures(Invocation *call, const Sweep *sweep,
                                         const Solution *solution) {
    const Attempt *first = solution->attempts.items;
    TRY(review_run(call, sweep, first->value));
    if (solution->failures == solution->attempts.count)
        return input_error(call, call->operand, "%s", first->error);
    usage_error(call, "a run has no figure '%s'", solution->condition.figure);
    diagnose_hint(&call->diagnostics, "`chime run --json` shows them: cycles, mflops, strips, "
                                      "bank_slip, waits.chain, units.mem.utilization and others");
    return EXIT_USAGE;
}

static ExitStatus present(Invocation *call, const Sweep *sweep, const Solution *solution) {
    if (!solution->shown.count)
        return refuse_without_figures(call, sweep, solution);
    if (sweep_varies_length(sweep) && !sweep_tally(sweep).uses_length)
        return usage_error(call, "n has no effect: the program does not use N");
    size_t chief = solution->answer == NO_ATTEMPT ? solution->shown.items[0] : solution->answer;
    TRY(review_run(call, sweep, solution->attempts.items[chief].value));
    warn_of_failures(call, solution);
    if (wants_data(call)) {
        json_t *json = solution_as_json(solution);
        put_assumptions(json, &call->image, AT_ONE_LENGTH);
        give_data(call, json);
    }
    if (wants_text(call)) {
        solution_as_text(&call->report, &call->subject, solution);
        assumptions_as_text(&call->report, &call->image, AT_ONE_LENGTH);
    }
    return DRAW(call, OPTION_SVG, draw_solution, &call->subject, solution);
}

static ExitStatus run(Invocation *call) {
    FREED_BY(sweep_free) Sweep sweep = {0};
    Condition condition = {0};
    TRY(read_question(call, &sweep, &condition));
    TRY(load_source(call));
    if (sweep_varies_length(&sweep) && option_giving_length(call))
        return usage_error(call, "n is the unknown, so leave out %s", option_giving_length(call));
    call->experiment.run.interrupt = host_interrupt(&call->host);
    call->experiment.run.shows_progress = true;
    call->experiment.gauge = (Gauge){read_figure, condition.figure};
    sweep_run(&sweep, &call->experiment, &call->settings, call->length, WHOLE_SHARD);
    if (sweep_tally(&sweep).finished < sweep.row_count) {
        diagnose_error(&call->diagnostics, IN_REQUEST, "interrupted");
        give_stop(call, STATUS_INTERRUPTED);
        return EXIT_STOPPED;
    }
    FREED_BY(solution_free)
    Solution solution = solution_of(&sweep, condition, option_value(call, OPTION_MOST));
    return present(call, &sweep, &solution);
}

const Command solve_command = {
    .name = "solve",
    .operand = "FILE...",
    .summary = "Find the length or setting at which a run meets a condition",
    .example = "chime solve programs/daxpy/fragment.s -m textbook --find n --so-that 'mflops>=125'",
    .options =
        OPTIONS(SOURCE_OPTIONS, OPTION_FIND, OPTION_SO_THAT, OPTION_MOST, OPTION_MAX_INSTRUCTIONS,
                OPTION_FUNCTION, OPTION_IODIR, OPTION_SVG, OPTION_LANGUAGE, OPTION_CSV),
    .run = run,
    .tables = {"runs"},
};
