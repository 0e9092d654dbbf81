#pragma once

#include "tests/property/generate/generate.h"

// A program of loops, each of at most `most_trips`, whose lengths, masks, addresses and paths
// change from trip to trip.
void random_loops(Random *random, int64_t most_trips, Buffer *source);
// A program of loops that mostly count and walk through arrays by fixed steps. It may fault.
// One of them is the function `kernel`.
void random_counted_loops(Random *random, int64_t mvl, int64_t most_trips, Buffer *source);
