// Turns an image's instructions into the steps that nodes run.
#pragma once

#include "emu/machine/node.h"

// What a program has, anywhere in it.
typedef struct {
    bool services, transfers, handlers, streams;
    uint32_t vectors; // one more than the highest V register that it names
} Features;

// One for each instruction, and then a HANDLER_END. The caller frees them.
Step *decode_steps(const CheckPlan *plan, const Settings *settings, KernelSet kernels,
                   bool scalars_folded, Features *has);
