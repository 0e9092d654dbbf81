// For a command that writes a file by itself, and not through write_output_file.
#pragma once

#include "emu/cli/cli.h"

// Refuses a path that names one of the command's input files.
ExitStatus check_output_path(Invocation *call, const char *path);
// Whether both name one regular file. `other` may be NULL.
bool is_same_file(const char *path, const char *other);
