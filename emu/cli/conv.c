#include "emu/cli/conv_commands.h"

const Command *const conv_commands[] = {NULL};
