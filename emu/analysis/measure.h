// Tstart, R-infinity and the rest. Each is worked out from runs at different vector lengths, and
// then checked against further runs. One that fails its check is absent.
#pragma once

#include "emu/analysis/measure/probe.h"

// Why a figure does not exist. Each has the message of the same name.
#define ABSENCES(X)                                                                                \
    X(NO_SCALAR)                                                                                   \
    X(NO_VECTORS)                                                                                  \
    X(SHARED_LENGTH)                                                                               \
    X(ONE_GROUP)                                                                                   \
    X(NO_FLOPS)                                                                                    \
    X(NO_TIME)                                                                                     \
    X(SUPERLINEAR)                                                                                 \
    X(NEVER_HALF)                                                                                  \
    X(NEVER_FASTER)                                                                                \
    X(RUN_FAILED)                                                                                  \
    X(WHOLE_STRIPS)                                                                                \
    X(NO_COMMON_PATH)                                                                              \
    X(OTHER_LENGTH)                                                                                \
    X(UNEVEN_SLOPE)                                                                                \
    X(SHORT_STRIP)                                                                                 \
    X(FIXED_VECTORS)                                                                               \
    X(UNLIKE_LATER_STRIPS)                                                                         \
    X(NEGATIVE_START)                                                                              \
    X(UNSETTLED)                                                                                   \
    X(UNSTEADY_FLOPS)                                                                              \
    X(SCALARS_ONLY)                                                                                \
    X(FREE_REMAINDER)                                                                              \
    X(CROSSES_BACK)

typedef enum {
    FIGURE_PRESENT,
#define X(name) FIGURE_##name,
    ABSENCES(X)
#undef X
} Absence;

typedef struct {
    Absence absence;
    double value;
    // What the reason for an absence quotes.
    int64_t evidence[3];
    const char *failure;
} Figure;

// What nv compares against: a scalar program, a cost for each element, or neither.
typedef struct {
    const Experiment *program;
    double cycles_per_element;
} ScalarRival;

typedef struct {
    Figure chimes, t_start, strip_cycles, r_inf_mflops, n_half, n_v;
    int64_t strip;        // the grain's, unless the program's loop uses shorter strips
    int64_t packed_group; // the elements in a group, if the set packs them; else 0
    // The runs behind the figures.
    Point one_strip;
    Point slope_top, one_group_fewer;
    int64_t groups_at_top;
    bool slope_has_one_lane;      // since the machine's own lanes hide it
    bool starts_from_later_strip; // Tstart comes from `strip_cycles`, and not `slope_top`
    // If the slope comes from registers of twice the length: the strip's cycles there, and here.
    int64_t doubled_cycles, own_cycles;
    Point steady_from, steady_to;
    double flops_per_strip;
    Point at_n_half, at_n_v;
    double flops_at_n_half; // without those that a reduction's tail, say, adds whatever n is
    double scalar_cycles_at_n_v;
    ARRAY(Point) points; // by rising n, over the first few strips
    Figure left_out;     // absent if a run failed and so has no point: the first such
    RunStatus status;    // of the run that failed, after TRIAL_STOPPED
    Arena strings;
} Measurement;

TrialOutcome measure(const Experiment *experiment, const Settings *settings, ScalarRival rival,
                     Measurement *measurement, Diagnostics *diagnostics);
void measurement_free(Measurement *measurement);
