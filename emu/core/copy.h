// Copying a core, and reading one without changing it.
#pragma once

#include "emu/core/core.h"
#include "isa/support/copier.h"

// Gives a bitwise copy of a core registers, memory and output of its own.
void core_unshare(Core *core, Copier *copier);
// memory_read that commits no page, so that looking cannot bring a run to its memory limit.
bool memory_peek(const Memory *memory, uint64_t address, void *bytes, size_t size);
