// A layer's outputs, with the bits that the two-dimensional array gives them.
#pragma once

#include "emu/systolic/layer.h"
#include "emu/systolic/meter.h"

// Doubles, or int16 for a fixed-point layer. `bias` may be NULL.
typedef struct {
    const void *input, *weights, *bias;
    void *output;
} Tensors;

// The layer and the settings must be valid. Working memory is at most a few times the tensors' own.
// The meter, which may be NULL, advances by the millions of multiply-adds.
void layer_compute(const Layer *layer, const Settings *settings, Tensors tensors, Meter *meter);
