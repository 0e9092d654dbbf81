// Timing with memory banks. A busy bank delays single groups, and chained instructions slip with
// them, so here every group's cycle is tracked.
#pragma once

#include "emu/timing/timing.h"

typedef struct Banks Banks;

typedef struct {
    int64_t first, last;
} GroupIssues;

// `pipelines` counts those that reach memory.
Banks *banks_create(const Settings *settings, unsigned pipelines);
void banks_free(Banks *banks);
// Issues all groups of an instruction that the other rules allow to start at `earliest`.
GroupIssues banks_issue_groups(Timing *timing, const TimedInstruction *instruction,
                               const Effect *effect, int64_t earliest);
