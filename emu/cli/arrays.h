// --load and --dump: a program's arrays, by name.
#pragma once

#include "emu/cli/cli.h"
#include "emu/report/run_report.h"

ExitStatus load_array(Invocation *call, Machine *machine, const char *request);
// Checks the request before the run; take_dump reads the values after it.
ExitStatus plan_dump(Invocation *call, const char *request, Dump *dump);
ExitStatus take_dump(Invocation *call, Machine *machine, Dump *dump);
