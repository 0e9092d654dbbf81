// Each instruction set's registers, as members of a union in the Core.
#pragma once

#include "emu/core/dlxv/registers.h"
#include "emu/core/riscv/registers.h"
#include "emu/core/vector_writes.h"

// A set that packs elements keeps `vector_writes` too.
#define REGISTER_FILES                                                                             \
    DlxvRegisters dlxv;                                                                            \
    struct {                                                                                       \
        RiscvRegisters riscv;                                                                      \
        VectorWrites vector_writes;                                                                \
    };
