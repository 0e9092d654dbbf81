// The fewest links whose removal splits the nodes into halves, of ⌊N/2⌋ and ⌈N/2⌉. A two-way link
// counts once, and so does a bus.
#pragma once

#include "emu/net/graph/topology.h"

enum { MOST_NODES_SEARCHED = 32 };

typedef enum { BISECTION_SEARCHED, BISECTION_PROVEN, BISECTION_UPPER_BOUND } BisectionMethod;

typedef struct {
    uint32_t width;
    BisectionMethod method;
} Bisection;

Bisection topology_bisection(const Topology *topology);

// The parts of that, for graphs without switches or buses.
// Exact, for at most MOST_NODES_SEARCHED nodes.
uint32_t bisection_by_search(const Topology *topology);
// The best split that local improvement finds.
uint32_t bisection_by_descent(const Topology *topology);
