// What the commands for questions that take many runs share.
#pragma once

#include "emu/analysis/sweep.h"
#include "emu/service/service.h"

// "--n", "-D N" or NULL, for the commands that choose their own lengths.
const char *option_giving_length(const Invocation *call);
// sweep.c. A merge ends here too.
ExitStatus deliver_sweep(Invocation *call, const Sweep *sweep);
