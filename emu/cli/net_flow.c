#include "emu/cli/cli.h"

const Command *const net_flow_commands[] = {NULL};
