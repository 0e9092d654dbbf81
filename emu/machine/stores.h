// Tells RunOptions.store_listener which bytes an instruction wrote.
#pragma once

#include "emu/machine/node.h"

void report_store(const Node *node, uint32_t instruction, uint64_t address, uint64_t size);
// For the instruction that the node has just run, whatever its kind.
void report_stores(const Node *node, const Event *event);
