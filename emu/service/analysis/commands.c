#include "emu/service/analysis/commands.h"

#include <strings.h>

const char *option_giving_length(const Invocation *call) {
    if (call->length != OWN_LENGTH)
        return "--n";
    for (size_t i = 0; i < call->experiment.define_count; i++)
        if (strcasecmp(call->experiment.defines[i].name, "N") == 0)
            return "-D N";
    return NULL;
}

extern const Command measure_command, explain_command, sweep_command, solve_command, amdahl_command;
const Command *const analysis_commands[] = {&measure_command, &explain_command, &sweep_command,
                                            &solve_command,   &amdahl_command,  NULL};
