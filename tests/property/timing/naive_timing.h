// The rules of docs/timing.md, applied the slow and obvious way, as a check on emu/timing.
#pragma once

#include "tests/property/timing/history.h"

// Fills in kind, start, first_result, last_result, done, strip and convoy for each instruction of
// the history, and returns the run's cycles.
int64_t naive_timing(const Image *image, const Settings *settings, const History *history,
                     Schedule *schedules);
