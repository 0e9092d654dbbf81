#include "emu/service/service.h"

#include "emu/render/explain_report.h"

static OPTION(ANSWER, "answer", 0, "CYCLES",
              "Find the conventions under which an answer key's figure is right");

static ExitStatus run(Invocation *call) {
    int64_t answer = NO_ANSWER;
    TRY(option_integer(call, OPTION_ANSWER, 0, INT64_MAX, &answer));
    TRY(load_source(call));
    if (!experiment_assemble(&call->experiment, &call->settings, call->length, &call->image,
                             &call->diagnostics))
        return trial_status(call, TRIAL_INVALID);
    call->experiment.run.interrupt = host_interrupt(&call->host);
    call->experiment.run.shows_progress = true;

    Key key = {answer, machine_name(call)};
    Explanation explanation;
    explain(&call->experiment, &call->settings, call->length, &call->image, key, &explanation,
            &call->diagnostics);
    Board board = {&call->report, &call->subject, key.machine,
                   &explanation,  &call->image,   &call->settings};
    bool halted = explanation.status == STATUS_HALTED;
    if (!halted)
        give_stop(call, explanation.status);
    if (halted && wants_data(call))
        give_data(call, explanation_as_json(&board));
    if (halted && wants_text(call))
        explanation_as_text(&board);
    explanation_free(&explanation);
    return halted ? EXIT_DONE : EXIT_STOPPED;
}

const Command explain_command = {
    .name = "explain",
    .operand = "FILE...",
    .summary = "Show the working behind a cycle count, and reconcile it with an answer key",
    .example = "chime explain programs/cray/chain.s -m cray1 --answer 143",
    .options = OPTIONS(SOURCE_OPTIONS, OPTION_MAX_INSTRUCTIONS, OPTION_FUNCTION, OPTION_ANSWER,
                       OPTION_IODIR, TEST_OPTIONS, OPTION_LANGUAGE),
    .run = run,
};
