#include "emu/service/service.h"

extern const Command run_command, debug_command;
const Command *const running_commands[] = {&run_command, &debug_command, NULL};

extern const Command asm_command, disasm_command, machine_command;
const Command *const tool_commands[] = {&asm_command, &disasm_command, &machine_command, NULL};
