// What pipelining gains, as Chinese courses define it on the space-time diagram. A pipeline has a
// stage for each cycle of its latency.
#pragma once

#include "emu/machine/trace.h"

typedef struct {
    uint64_t results;     // elements through all vector pipelines; 0 if the figures do not apply
    uint64_t unpipelined; // cycles if each took its latency alone: the diagram's busy area
    uint64_t stages;      // of the pipelines that were used, in all their lanes
    double throughput, speedup, efficiency;
} Pipelining;

// `trace` is the whole of one node's run.
Pipelining find_pipelining(const Image *image, const Settings *settings, const Trace *trace,
                           int64_t cycles);
