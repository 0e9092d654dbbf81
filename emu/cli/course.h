// The NYU course's folder of input and output files.
#pragma once

#include "emu/cli/cli.h"

// Writes the output files after a run, if --iodir was given.
ExitStatus save_course_files(Invocation *call, Machine *machine, const RunResult *result);
