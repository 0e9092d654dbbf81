// A faster order for a program's busiest straight run of instructions.
#pragma once

#include "emu/analysis/retime.h"
#include "emu/machine/trace.h"

typedef struct {
    int64_t cycles;
    ARRAY(uint32_t) order; // the run's instructions in their new order; empty if none was faster
} Reordering;

// `trace` holds every event of the run. An order keeps every dependence through registers, and
// through memory as this run used it. Each one tried is simulated, up to `most_runs`.
Reordering find_reordering(const Image *image, const Settings *settings, const RunOptions *options,
                           const Trace *trace, int64_t cycles, size_t most_runs);
