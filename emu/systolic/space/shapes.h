// A network's distinct loop nests. Deep networks repeat a few, so searches look at each only once.
#pragma once

#include "emu/systolic/space/nest.h"
#include "emu/systolic/space/network.h"

typedef struct {
    Nest nest;
    int64_t layers;
} Shape;

typedef ARRAY(Shape) Shapes;

// With the settings' unrolling and loop orders, and one tile.
Nest untiled_nest(const Layer *layer, const Settings *settings);
// Pooling layers have none.
Shapes shapes_of(const LayerList *list, const Settings *settings);
