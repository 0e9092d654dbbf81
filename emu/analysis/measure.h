// Tstart, R-infinity and the rest, each worked out from runs at different vector lengths.
#pragma once

#include "emu/analysis/experiment.h"

// Why a figure does not exist.
typedef enum {
    FIGURE_PRESENT,
    FIGURE_NO_VECTORS,
    FIGURE_SHARED_LENGTH, // the nodes divide n between them
    FIGURE_ONE_GROUP,     // MVL is no more than the lanes, so a strip has no slope
    FIGURE_NO_FLOPS,
    FIGURE_NO_TIME,
    FIGURE_SUPERLINEAR,
    FIGURE_NEVER_HALF,
    FIGURE_NO_SCALAR,
    FIGURE_NEVER_FASTER,
} Absence;

typedef struct {
    Absence absence;
    double value;
} Figure;

typedef struct {
    int64_t n, cycles;
    uint64_t flops;
} Point;

// What nv compares against: a scalar program, a cost for each element, or neither.
typedef struct {
    const Experiment *program;
    double cycles_per_element;
} ScalarRival;

typedef struct {
    Figure chimes, t_start, strip_cycles, r_inf_mflops, n_half, n_v;
    // The runs behind the figures.
    int64_t groups_per_strip;
    Point one_strip, one_group_fewer;
    Point steady_from, steady_to;
    bool settled; // longer runs gave the same cycles per strip
    double flops_per_strip;
    Point at_n_half, at_n_v;
    double scalar_cycles_at_n_v;
    int64_t longest_tried;
    ARRAY(Point) points; // by rising n, over the first few strips
    RunStatus status;    // of the run that failed, after TRIAL_STOPPED
} Measurement;

TrialOutcome measure(const Experiment *experiment, const Settings *settings, ScalarRival rival,
                     Measurement *measurement, Diagnostics *diagnostics);
void measurement_free(Measurement *measurement);
