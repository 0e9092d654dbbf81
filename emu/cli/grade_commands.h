#pragma once

#include "emu/cli/cli.h"

// Ends in NULL.
extern const Command *const grade_commands[];
