// What the steps of a measurement share. Each step needs the figures of those before it.
#pragma once

#include "emu/analysis/measure.h"

enum { PLOTTED_STRIPS = 4, LONGEST_RUN = 1 << 22 };

typedef struct {
    const Settings *settings;
    Prober program, rival;
    double rival_cycles_per_element; // when the rival has no experiment
    bool has_vectors;
    bool whole_strips_only;  // the program rounds n, or runs only at multiples of its strip
    bool has_free_remainder; // folded scalars do the rest, so only whole strips are timed in full
    Measurement *result;
} Bench;

static inline Figure failed_run(Probe probe) {
    return (Figure){FIGURE_RUN_FAILED, .evidence = {probe.point.n}, .failure = probe.failure};
}

// Cycles a strip and R-infinity.
void measure_steady_state(Bench *bench);
// Chimes and Tstart.
void measure_one_strip(Bench *bench);
// The same, for a loop that fills its registers and leaves the rest to scalars, as a compiler's
// does.
void measure_on_longer_registers(Bench *bench);
// n-half and nv.
void measure_crossings(Bench *bench);
