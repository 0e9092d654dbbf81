// How a program's n is cut up on a machine.
#pragma once

#include "emu/analysis/experiment.h"

// The elements of a full strip, and those that go in a cycle.
typedef struct {
    int64_t strip, group;
    bool is_packed;
} Grain;

// MVL and the lanes, unless the set packs its elements. Then the program chooses, and runs show
// what: the length that does most of its work, and how many of its narrowest elements fill the
// datapath.
Grain find_grain(const Experiment *experiment, const Settings *settings);
