#include "emu/cli/cli.h"

const Command *const net_graph_commands[] = {NULL};
