// What a source says about its machine: a `.machine` line, or a notation that goes with a preset.
#pragma once

#include "emu/service/service.h"

// Sets call->settings and the subject's machine from call->machine_line.
ExitStatus apply_machine_line(Invocation *call);
// Warns if the source is in a course's notation. For use when nothing has named a machine.
void suggest_preset(Invocation *call);
