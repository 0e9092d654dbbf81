// Colours a graph with as few colours as a bounded search finds, so that no edge joins equals.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t count;
    bool *joined; // count × count, symmetric
} ClashGraph;

typedef struct {
    uint32_t used;
    uint32_t needed; // proven; below `used` if the search gave up
} ColourCount;

// Gives each vertex a colour from 0. `needed` is a lower bound that the caller knows, or 0.
ColourCount colour_graph(const ClashGraph *graph, uint32_t needed, uint32_t *colours);
