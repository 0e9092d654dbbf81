#pragma once

#include "isa/image.h"
#include "tests/property/generate/generate.h"

// The most that its programs' mvl may be.
enum { MOST_PACKED_MVL = 4 };

// Loops of any vector instructions on a few registers, whose lengths, masks, addresses and modes
// change from trip to trip.
Image random_riscv_loops(Random *random, int64_t most_trips);
// Strip-mined loops whose counters and addresses move evenly, as cruises need. The caller frees it.
Buffer random_counted_riscv(Random *random);
