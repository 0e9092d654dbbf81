// The output-, weight- and input-stationary arrays.
#pragma once

#include "emu/systolic/space/cost.h"

enum { USUAL_BUFFER_WORDS = 1 << 18 };

static inline int64_t buffer_words(int64_t setting) {
    return setting == AUTO ? USUAL_BUFFER_WORDS : setting;
}

// For an output of `pixels` a map. Leaves the memory waits and the sums of other fields to
// layer_cost.
LayerCost stationary_cost(const Layer *layer, int64_t pixels, const Settings *settings);
