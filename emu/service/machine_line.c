#include "emu/service/machine_line.h"

#include "emu/analysis/machine_line.h"

ExitStatus apply_machine_line(Invocation *call) {
    ListedMachine listed;
    if (!machine_line_apply(&call->machine_line, &call->report.arena, &call->settings, &listed,
                            &call->diagnostics))
        return EXIT_INPUT;
    call->listed_preset = listed.preset;
    call->subject.machine = formatted(&call->report, "%s%s", machine_name(call), listed.changes);
    return EXIT_DONE;
}

void suggest_preset(Invocation *call) {
    AsmOptions options = experiment_options(&call->experiment, &call->settings, OWN_LENGTH);
    NotationName notation = notation_of(call->experiment.text, &options);
    if (!notation.preset)
        return;
    diagnose_warning(&call->diagnostics, (Place){.file = call->operand},
                     "no machine was named, and the notation of %s goes with -m %s", notation.title,
                     notation.preset);
    diagnose_hint(&call->diagnostics, "pass that, or begin the listing with `.machine %s`",
                  notation.preset);
}
