#include "emu/cli/grade_commands.h"

const Command *const grade_commands[] = {NULL};
