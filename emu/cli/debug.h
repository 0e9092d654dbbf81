#pragma once

#include "emu/cli/cli.h"

extern const Command debug_command;
