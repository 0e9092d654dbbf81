// When each group of a vector instruction went in and came out, for views that follow its elements.
#pragma once

#include "emu/timing/timing.h"

// `count` groups, each `width` items and `pace` cycles after the one before. An item is an element,
// or one field of an element of a segment access. Groups have none of the items that are skipped.
typedef struct {
    uint32_t item, count, width;
    int64_t issue, result, pace;
    uint32_t rounds,
        span; // banks make bursts: the run repeats every `span` items and `period` cycles
    int64_t period;
} GroupRun;

typedef ARRAY(GroupRun) GroupRuns;

// Replaces `runs` by those of the instruction that was timed last, since no other's are remembered.
// A reduction has none: its pipeline holds partial results, not elements.
void timing_list_groups(const Timing *timing, const TimedInstruction *instruction,
                        const Schedule *schedule, GroupRuns *runs);
