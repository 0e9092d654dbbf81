// Taking up a timing in the middle of a run.
#pragma once

#include "emu/timing/timing.h"
#include "isa/support/copier.h"

// Gives a bitwise copy of a timing tables of its own.
void timing_unshare(Timing *timing, Copier *copier);
// Works out what the rules for a simple machine do not keep, so that the general ones can go on.
void timing_prepare_general_rules(Timing *timing);
