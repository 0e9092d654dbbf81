// Everything that `chime explain` says about one run.
#pragma once

#include "emu/analysis/convoys.h"
#include "emu/analysis/critical_path.h"
#include "emu/analysis/formula.h"
#include "emu/analysis/reorder.h"
#include "emu/analysis/what_if.h"

enum { NO_ANSWER = -1 };

typedef struct {
    const Image *image;
    RunStatus status; // nothing below is set unless it halted
    int64_t length;   // n, or 0 if that is not known
    TimingSummary timing;
    bool scalars_folded;
    Trace first_strip;
    Links links;
    bool has_path; // the run was short enough to follow
    CriticalPath path;
    bool varies_length;
    Formulas formulas;
    int64_t model_cycles[MODEL_COUNT];
    Trials upgrades;
    Reordering reordering;
    Trials sensitivities;
    bool tried_every_setting;
    KeySearch key; // its answer is NO_ANSWER if none was given
} Explanation;

// `image` is the experiment assembled for `length`. The run's warnings go to `diagnostics`.
void explain(const Experiment *experiment, const Settings *settings, int64_t length,
             const Image *image, int64_t answer, Explanation *explanation,
             Diagnostics *diagnostics);
void explanation_free(Explanation *explanation);
