// Shortest paths, counted in links.
#pragma once

#include "emu/net/graph/topology.h"

#define UNREACHED UINT32_MAX

typedef enum { OUTWARDS, INWARDS } Direction;
typedef ARRAY(uint32_t) Vertices;

// Fills in the distance of every node, and of the other vertices that the search passes. Returns
// those, nearest first, for the caller to free.
Vertices search_from(const Topology *topology, uint32_t root, Direction direction,
                     uint32_t *distances);

static inline void distances_from(const Topology *topology, uint32_t source, uint32_t *distances) {
    free(search_from(topology, source, OUTWARDS, distances).items);
}
