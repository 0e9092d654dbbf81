// The output-, weight- and input-stationary arrays.
#pragma once

#include "emu/systolic/space/cost.h"

// For an output of `pixels` a map. Leaves the memory waits and the sums of other fields to
// layer_cost.
LayerCost stationary_cost(const Layer *layer, int64_t pixels, const Settings *settings);
