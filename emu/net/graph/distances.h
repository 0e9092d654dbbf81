// Shortest paths, counted in links.
#pragma once

#include "emu/net/graph/topology.h"

// Fills in the distance of every node, and of the other vertices that the search passes.
void distances_from(const Topology *topology, uint32_t source, uint32_t *distances);
