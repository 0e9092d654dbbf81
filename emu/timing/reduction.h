// A reduction of VL elements is VL - 1 operations, each of which needs two values: elements that
// have arrived, or results of earlier operations. Its pipeline is taken until the last has entered,
// and a single element takes one latency.
#pragma once

#include "emu/timing/timing.h"

// When the last operation enters the pipeline. Call before the reduction's result is noted.
Moment reduction_last_issue(Timing *timing, const TimedInstruction *instruction,
                            const Effect *effect, Moment start);

typedef struct {
    int64_t latency;
    size_t width; // operations a cycle
    bool is_serial;
} Adder;

// When the last operation on `count` values goes, if they arrive in this order. `issues` is scratch
// of the same size.
int64_t reduction_last_operation(Adder adder, const int64_t *arrivals, size_t count,
                                 int64_t *issues);
