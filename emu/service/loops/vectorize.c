#include "emu/service/service.h"

#include "emu/analysis/retime.h"
#include "emu/render/loops/report.h"
#include "emu/service/output_files.h"

#include <strings.h>

static OPTION(NOTATION, "notation", 0, "NAME", "vmips (the default), dlxv, cray or rvv");
static OPTION(SCALAR, "scalar", 0, NULL, "Write the scalar code instead");
static OPTION(SCHEDULE, "schedule", 0, NULL,
              "Order the instructions for the fewest cycles on the machine");

// The length and the defines are already part of the text.
static int64_t time_assembly(void *context, const char *assembly) {
    const Invocation *call = context;
    Experiment experiment = {call->operand, assembly, .run = call->experiment.run};
    Sample sample;
    FREED_BY(diagnostics_free) Diagnostics ignored = {0};
    TrialOutcome outcome =
        experiment_run(&experiment, &call->settings, OWN_LENGTH, &sample, &ignored);
    return outcome == TRIAL_DONE ? sample.cycles : NO_CYCLES;
}

static ExitStatus read_options(Invocation *call, VectorizeOptions *wanted) {
    *wanted = (VectorizeOptions){option_value(call, OPTION_NOTATION), .lists_dependences = true,
                                 .context = call};
    size_t index = 0;
    while (wanted->notation && loop_notation_at(index) &&
           strcasecmp(loop_notation_at(index), wanted->notation) != 0)
        index++;
    if (!loop_notation_at(index))
        return usage_error(call, "--notation is vmips, dlxv, cray or rvv, not '%s'",
                           wanted->notation);
    call->experiment.loops.is_scalar = option_value(call, OPTION_SCALAR);
    if (option_value(call, OPTION_SCHEDULE) && call->experiment.loops.is_scalar)
        return usage_error(call,
                           "--schedule orders vector instructions, so it cannot go with --scalar");
    wanted->stopwatch = option_value(call, OPTION_SCHEDULE) ? time_assembly : NULL;
    return EXIT_DONE;
}

static ExitStatus deliver(Invocation *call, const Vectorization *result) {
    LoopOutcome outcome = {&call->subject, result, call->experiment.loops.is_scalar,
                           option_value(call, OPTION_OUTPUT)};
    // An earlier output may have been worked on since, so it takes --force to replace even that.
    if (outcome.output) {
        TRY(check_unused(call, outcome.output));
        TRY(write_output_file(call, OUTPUT_ASSEMBLY, outcome.output, &result->assembly));
    }
    TRY(DRAW(call, OPTION_SVG, draw_dependences, &outcome));
    if (option_value(call, OPTION_SCHEDULE) && result->cycles < 0)
        diagnose_warning(
            &call->diagnostics, (Place){.file = call->operand},
            "the code is not scheduled, because it does not run to its end; `chime run` says why");
    if (wants_data(call))
        give_data(call, vectorization_as_json(&call->report, &outcome));
    if (wants_text(call))
        vectorization_as_text(&call->report, &outcome);
    return EXIT_DONE;
}

static ExitStatus run(Invocation *call) {
    VectorizeOptions wanted;
    TRY(load_source(call));
    TRY(read_options(call, &wanted));
    call->experiment.run.interrupt = host_interrupt(&call->host);
    AsmOptions options = experiment_options(&call->experiment, &call->settings, call->length);
    FREED_BY(vectorization_free) Vectorization result = {0};
    return vectorize(call->operand, call->experiment.text, &options, &wanted, &result,
                     &call->diagnostics)
               ? deliver(call, &result)
               : EXIT_INPUT;
}

static const Command vectorize_command = {
    .name = "vectorize",
    .operand = "FILE",
    .summary = "Turn a formula or a C or Fortran loop into assembly, with its dependences",
    .example = "chime vectorize programs/loops/complex.loop --notation dlxv",
    .options = OPTIONS(SOURCE_OPTIONS, OPTION_NOTATION, OPTION_SCALAR, OPTION_SCHEDULE,
                       OPTION_OUTPUT, OPTION_FORCE, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
    OWN_HELP({OPTION_OUTPUT, "Write the assembly to FILE"}, {OPTION_FORCE, "Let -o replace a file"},
             {OPTION_SVG, "Draw the dependence graph"},
             {OPTION_LENGTH, "The length of the arrays, or the loop's trip count"}),
};

const Command *const loop_commands[] = {&vectorize_command, NULL};
