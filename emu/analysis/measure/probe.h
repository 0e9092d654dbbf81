// One program at many lengths n, with enough kept of each run to tell whether two can be compared.
#pragma once

#include "emu/analysis/grain.h"

typedef struct {
    int64_t n, cycles;
    uint64_t flops;
    double mflops;
} Point;

typedef struct {
    Point point;
    const char *failure; // NULL, or why the run says nothing about this n
    bool ran_away;       // it failed by running far longer than its n accounts for
    uint64_t instructions, vector_instructions;
    // The next four are known only for runs of a few strips, which are watched. Runs have one path
    // if they time the same instructions in the same order, whatever their lengths.
    uint64_t path, elements;
    int64_t longest_vector, convoys;
    uint32_t nodes;
} Probe;

typedef struct {
    int64_t length, done;
} VectorStep;

typedef ARRAY(VectorStep) VectorSteps;

// Set the first four fields; the rest start zeroed.
typedef struct {
    const Experiment *experiment;
    const Settings *settings;
    Arena *strings; // keeps the failures
    Diagnostics *diagnostics;
    // Once this is not TRIAL_DONE, `diagnostics` says why and every later probe fails at once.
    TrialOutcome outcome;
    RunStatus status;
    uint64_t instructions_per_strip; // what a reasonable run is judged by
    Grain grain;
    ARRAY(Probe) known;
} Prober;

// Runs one strip and two. A program that cannot do those, or ignores n, ends the probing.
void prober_start(Prober *prober);
// Any other length may simply be one that the program was not written for, so its failure ends
// nothing, unless the user interrupted it or set the limit that it reached.
Probe probe_at(Prober *prober, int64_t n);
// The vector instructions of node 0, in order. The caller frees them.
VectorSteps probe_steps(Prober *prober, int64_t n);
void prober_free(Prober *prober);
// The same program on another machine. Merging frees it, and passes on what ended its probing.
Prober prober_fork(const Prober *parent, const Settings *settings, Grain grain);
void prober_merge(Prober *parent, Prober *fork);

static inline bool same_path(Probe a, Probe b) {
    return !a.failure && !b.failure && a.path == b.path;
}
