// Whether a graph looks the same from every node.
#pragma once

#include "emu/net/graph/topology.h"

typedef enum { SYMMETRY_NO, SYMMETRY_YES, SYMMETRY_UNDECIDED } Symmetry;

// Searches a graph without switches or buses for automorphisms that take node 0 to each other node.
// The search has a fixed budget of work.
Symmetry symmetry_by_search(const Topology *topology);
// The same answer for any topology, without a search where the construction settles it.
Symmetry topology_symmetry(const Topology *topology);
