#include "emu/service/systolic/commands.h"

#include "emu/render/systolic/line_report.h"
#include "emu/service/output_files.h"
#include "isa/support/suggest.h"

#include <strings.h>

static OPTION(INPUTS, "inputs", 0, "N", "The number of inputs x (default: 8)");
static OPTION(WEIGHTS, "weights", 0, "K", "The number of weights w, and so of cells (default: 3)");
static OPTION(INPUT_VALUES, "x", 0, "A,B,...", "Your own inputs");
static OPTION(WEIGHT_VALUES, "w", 0, "A,B,...", "Your own weights");

// A report grows with inputs times weights.
enum { MOST_VALUES = 1024, MOST_DRAWN_INPUTS = 64, MOST_DRAWN_WEIGHTS = 16 };
enum { DEFAULT_INPUTS = 8, DEFAULT_WEIGHTS = 3, ALL_DESIGNS = DESIGN_COUNT };

// The inputs or the weights: one flag gives their count, another their values.
typedef struct {
    Option count_option, values_option;
    const char *count_flag, *values_flag;
    uint32_t count;
    double values[MOST_VALUES];
} Sequence;

static ExitStatus read_design(Invocation *call, int *design) {
    Suggestion nearest = suggestion_for(call->operand);
    const char *names = "";
    for (*design = 0; *design <= ALL_DESIGNS; ++*design) {
        const char *name = *design == ALL_DESIGNS ? "all" : line_design(*design)->name;
        if (strcasecmp(call->operand, name) == 0)
            return EXIT_DONE;
        suggestion_offer(&nearest, name);
        const char *joint = !*design ? "" : *design < ALL_DESIGNS ? ", " : " or ";
        names = formatted(&call->report, "%s%s%s", names, joint, name);
    }
    usage_error(call, "the design is %s, not '%s'", names, call->operand);
    if (suggestion_likely(&nearest))
        diagnose_hint(&call->diagnostics, "did you mean %s?", nearest.best);
    return EXIT_USAGE;
}

static ExitStatus read_values(Invocation *call, Sequence *sequence, const char *typed) {
    sequence->count = 0;
    for (const char *rest = plain_text(call, typed); rest; sequence->count++) {
        if (sequence->count == MOST_VALUES)
            return usage_error(call, "%s takes at most %d numbers", sequence->values_flag,
                               MOST_VALUES);
        const char *item = NULL;
        split_at(call, rest, ',', &item, &rest);
        TRY(read_listed_number(call, sequence->values_flag, sequence->count + 1, item,
                               &sequence->values[sequence->count]));
    }
    return EXIT_DONE;
}

// Without values of its own, a sequence counts 1, 2, 3, ...
static ExitStatus read_sequence(Invocation *call, Sequence *sequence) {
    int64_t count = sequence->count;
    TRY(option_integer(call, sequence->count_option, 1, MOST_VALUES, &count));
    const char *typed = option_value(call, sequence->values_option);
    if (!typed) {
        for (sequence->count = 0; sequence->count < count; sequence->count++)
            sequence->values[sequence->count] = sequence->count + 1;
        return EXIT_DONE;
    }
    TRY(read_values(call, sequence, typed));
    if (option_value(call, sequence->count_option) && count != sequence->count)
        return usage_error(call, "%s is %d, but %s lists %u", sequence->count_flag, (int)count,
                           sequence->values_flag, sequence->count);
    return EXIT_DONE;
}

static ExitStatus check_size(Invocation *call, const LineProblem *problem) {
    const char *size = line_size_phrase(&call->report, problem);
    if (problem->weights > problem->inputs) {
        usage_error(call, "%s give no result", size);
        diagnose_hint(&call->diagnostics, "give at least as many --inputs as --weights");
        return EXIT_USAGE;
    }
    if (option_value(call, OPTION_SVG) &&
        (problem->inputs > MOST_DRAWN_INPUTS || problem->weights > MOST_DRAWN_WEIGHTS))
        return usage_error(call, "--svg draws at most %d inputs and %d weights, not %s",
                           MOST_DRAWN_INPUTS, MOST_DRAWN_WEIGHTS, size);
    return EXIT_DONE;
}

static ExitStatus show(Invocation *call, bool all, const LineTrace *traces) {
    TRY(DRAW(call, OPTION_SVG, (all ? draw_line_comparison : draw_line), traces));
    if (wants_data(call))
        give_data(call, all ? line_comparison_as_json(traces) : line_as_json(traces));
    if (wants_text(call))
        (all ? line_comparison_as_text : line_as_text)(&call->report, traces);
    return EXIT_DONE;
}

static ExitStatus run(Invocation *call) {
    Sequence x = {OPTION_INPUTS, OPTION_INPUT_VALUES, "--inputs", "--x", DEFAULT_INPUTS};
    Sequence w = {OPTION_WEIGHTS, OPTION_WEIGHT_VALUES, "--weights", "--w", DEFAULT_WEIGHTS};
    int design = 0;
    TRY(read_design(call, &design));
    TRY(read_sequence(call, &x));
    TRY(read_sequence(call, &w));
    LineProblem problem = {x.values, w.values, x.count, w.count};
    TRY(check_size(call, &problem));

    bool all = design == ALL_DESIGNS;
    int count = all ? DESIGN_COUNT : 1;
    LineTrace traces[DESIGN_COUNT];
    for (int i = 0; i < count; i++)
        traces[i] = line_trace(all ? i : design, problem);
    ExitStatus status = show(call, all, traces);
    for (int i = 0; i < count; i++)
        line_trace_free(&traces[i]);
    return status;
}

const Command systolic_command = {
    .name = "systolic",
    .operand = "DESIGN",
    .summary = "Follow a convolution through a 1-D array: b1, b2, f, r1, r2, w1, w2 or all",
    .example = "chime systolic w2 --inputs 8 --weights 3",
    .options = OPTIONS(OPTION_INPUTS, OPTION_WEIGHTS, OPTION_INPUT_VALUES, OPTION_WEIGHT_VALUES,
                       OPTION_SVG, OPTION_CSV, OPTION_LANGUAGE),
    .run = run,
    .tables = {"designs", "products"},
};
