// The order in which a dataflow adds up one output, as a program for a stack of partial sums.
//
// The stack starts as a single zero and ends as the output's sum. Every output of a layer has the
// same program, which is what lets the fast path work on many at once.
//
// `os` adds tap by tap, in the weights' order. `ws` and `is` add a column's R taps, and then those
// sums. `unrolled` adds a cycle's products in a tree of pairs, and then the cycles in turn. Every
// step rounds, so dataflows can differ in the last bits. Padding is multiplied like any pixel.
#pragma once

#include "emu/systolic/array/walk.h"

typedef struct {
    Tap tap;
    bool opens; // push a zero first; the tap's product is then added to the top
    int merges; // afterwards, this many times, add the top into the sum below it
} Addend;

typedef struct {
    const Layer *layer;
    int64_t dataflow, rows;
    int depth;     // the stack never holds more
    int64_t left;  // addends still to come
    int64_t place; // in the filter, or in the unrolled design's cycle
    Walk walk;
} SumOrder;

SumOrder sum_order_begin(const Layer *layer, const Settings *settings);
// Only while some are left.
Addend sum_order_next(SumOrder *order);
