// The same program on machines a little different from the given one.
#pragma once

#include "emu/analysis/explain/conventions.h"

typedef enum { MODEL_CHIMES, MODEL_TEXTBOOK, MODEL_PIPELINE, MODEL_COUNT } Model;

// The given hardware, counted by one course's conventions.
Settings model_settings(const Settings *given, Model model);

typedef struct {
    Change change;
    int64_t cycles;
} Trial;

typedef ARRAY(Trial) Trials;

// More pipelines, chaining and more lanes, the best first. `summary` shows which units are used.
void try_upgrades(Retimer *retimer, const Settings *given, const TimingSummary *summary,
                  Trials *trials);
// The unit whose pipelines a setting counts, or UNIT_COUNT.
unsigned unit_counted_by(const Setting *setting);
// Every nearby value of a setting that changes the cycles. False if the run was too long to try
// all.
bool try_each_setting(Retimer *retimer, const Settings *given, int64_t cycles, Trials *trials);
