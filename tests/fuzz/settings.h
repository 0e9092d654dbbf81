// Machines drawn at random.
#pragma once

#include "emu/config/settings.h"

enum { LARGEST_RANDOM_MVL = 300 };

// A preset with some settings changed, small enough for a run to take milliseconds. Each setting
// depends only on the seed and its key, so a new setting leaves saved inputs as they were.
Settings random_settings(uint64_t seed);
