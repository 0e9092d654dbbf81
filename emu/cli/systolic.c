#include "emu/cli/conv_commands.h"

const Command *const systolic_commands[] = {NULL};
