// Each instruction set's registers, as members of a union in the Core.
#pragma once

#include "emu/core/dlxv/registers.h"
#include "emu/core/riscv/registers.h"

#define REGISTER_FILES                                                                             \
    DlxvRegisters dlxv;                                                                            \
    RiscvRegisters riscv;
