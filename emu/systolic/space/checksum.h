// Runs a layer on seeded data, so that two machines or two dataflows can be compared by one number.
#pragma once

#include "emu/systolic/layer.h"

// Whether the tensors are at most 2^27 values, and the work at most 2^38 multiply-adds.
bool layer_can_be_summed(const Layer *layer);
// The data are small whole numbers, so sums are exact and every dataflow must agree.
uint64_t layer_checksum(const Layer *layer, const Settings *settings);
