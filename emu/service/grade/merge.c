#include "emu/service/grade/commands.h"

#include "emu/render/sweep_shard.h"
#include "emu/service/analysis/commands.h"

static ExitStatus merge_grades(Invocation *call, const Merge *merge) {
    if (option_value(call, OPTION_SVG))
        return usage_error(call, "--svg is for the shards of a sweep");
    FREED_BY(results_free) Results results = {0};
    FREED_BY(delivery_free) Delivery delivery = {0};
    if (!results_from_shards(merge, &results, &call->diagnostics))
        return EXIT_INPUT;
    TRY(settle_before_grading(call, NULL));
    TRY(plan_delivery(call, results.assignment, &delivery));
    return deliver_results(call, &delivery, &results);
}

static ExitStatus merge_sweep(Invocation *call, const Merge *merge) {
    const char *stray = first_given(call, OPTIONS(OPTION_SETTLE, GRADE_RESULT_OPTIONS));
    if (stray)
        return usage_error(call, "%s is for the shards of a grading", stray);
    if (option_value(call, OPTION_CSV) && option_value(call, OPTION_JSON))
        return usage_error(call, "give --csv or --json, not both");
    FREED_BY(sweep_free) Sweep sweep = {0};
    if (!sweep_from_shards(merge, &call->subject, &call->settings, &sweep, &call->diagnostics))
        return EXIT_INPUT;
    if (sweep_tally(&sweep).invalid == sweep.row_count)
        return input_error(call, call->operand, "no point could be run: %s", sweep.rows[0].error);
    return deliver_sweep(call, &sweep);
}

static ExitStatus run(Invocation *call) {
    FREED_BY(merge_free) Merge merge = {0};
    array_each (path, &call->operands) {
        FREED_BY(buffer_free) Buffer bytes = {0};
        TRY(check_read(call, *path, host_read(&call->host, *path, &bytes)));
        if (!merge_add(&merge, *path, &bytes, &call->diagnostics))
            return EXIT_INPUT;
    }
    if (!merge_complete(&merge, &call->diagnostics))
        return EXIT_INPUT;
    return strcmp(merge.command, "sweep") == 0 ? merge_sweep(call, &merge)
                                               : merge_grades(call, &merge);
}

const Command merge_command = {
    .name = "merge",
    .operand = "SHARD...",
    .summary = "Join the shards of a grade or sweep into the result of one whole run",
    .example = "chime merge part1.json part2.json --csv",
    .options = OPTIONS(OPTION_OUTPUT, OPTION_SETTLE, GRADE_RESULT_OPTIONS, OPTION_SVG,
                       OPTION_LANGUAGE, OPTION_CSV),
    .run = run,
};
