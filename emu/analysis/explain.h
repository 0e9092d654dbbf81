// Everything that `chime explain` says about one run.
#pragma once

#include "emu/analysis/convoys.h"
#include "emu/analysis/critical_path.h"
#include "emu/analysis/explain/formula.h"
#include "emu/analysis/explain/pipelining.h"
#include "emu/analysis/explain/reorder.h"
#include "emu/analysis/explain/what_if.h"

enum { NO_ANSWER = -1 };

// An answer key's cycles, or NO_ANSWER, and the name of the machine that it was checked against.
typedef struct {
    int64_t answer;
    const char *machine;
} Key;

typedef struct {
    RunStatus status; // the rest is not set unless it halted
    uint32_t node_count;
    bool scalars_folded, varies_length, tried_every_setting;
    bool has_path; // the run was short enough to follow
    const Image *image;
    int64_t length; // n, or 0 if that is not known
    uint64_t flops;
    TimingSummary timing;
    Trace first_strip;
    Links links;
    CriticalPath path;
    Pipelining pipelining;
    Formulas formulas;
    int64_t model_cycles[MODEL_COUNT];
    Trials upgrades;
    Reordering reordering;
    Trials sensitivities;
    KeySearch key; // its answer is NO_ANSWER if none was given
} Explanation;

// `image` is the experiment assembled for `length`. The run's warnings go to `diagnostics`.
void explain(const Experiment *experiment, const Settings *settings, int64_t length,
             const Image *image, Key key, Explanation *explanation, Diagnostics *diagnostics);
void explanation_free(Explanation *explanation);
