// A program's time as a formula in n, fitted to a few runs and checked against many more.
#pragma once

#include "emu/analysis/experiment.h"

// T(n) = per_strip * ceil(n/mvl) + per_group * ceil(n/lanes) + per_element * n + constant
typedef struct {
    bool exists;
    int64_t mvl, lanes; // the elements of a strip and of a group
    int64_t per_strip, per_group, per_element, constant;
    // It holds from `lowest` to `highest` when the shortest strip has at least `shortest` elements.
    int64_t lowest, highest, shortest;
    size_t checks; // runs in that range that agreed, besides those it was fitted to
} Formula;

typedef struct {
    Formula general;
    Formula one_strip; // for n up to MVL, only where it adds to the general one
} Formulas;

// The program must use its length. `own_length` is checked too, if it is positive.
Formulas find_formulas(const Experiment *experiment, const Settings *settings, int64_t own_length);
bool formula_covers(const Formula *formula, int64_t n);
int64_t formula_cycles(const Formula *formula, int64_t n);
