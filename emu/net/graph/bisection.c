// Closed forms, and the choice between them and the two searches.
#include "emu/net/graph/figures.h"

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// With even sides the best cut goes across the longest one. Otherwise 0.
static uint32_t across_even_grid(const Topology *topology) {
    uint32_t longest = 1;
    for (uint32_t d = 0; d < topology->dimensions; d++) {
        if (topology->radix[d] > 1 && topology->radix[d] % 2)
            return 0;
        longest = topology->radix[d] > longest ? topology->radix[d] : longest;
    }
    if (longest <= 2)
        return topology->node_count / 2;
    return topology->node_count / longest * (topology->wraps ? 2 : 1);
}

// Or 0 if none is known.
static uint32_t closed_form(const Topology *topology) {
    uint32_t count = topology->node_count, size = 1;
    switch (topology->kind) {
    case TOPOLOGY_RING:
    case TOPOLOGY_UNIRING: return 2;
    case TOPOLOGY_COMPLETE: return count / 2 * (count - count / 2);
    case TOPOLOGY_STAR: return count / 2;
    case TOPOLOGY_CCC:
        while (size << size < count)
            size++;
        return 1U << (size - 1);
    default: return topology->dimensions ? across_even_grid(topology) : 0;
    }
}

// How many packets can pass from one half to the other at once.
static Bisection of_switches_or_buses(const Topology *topology) {
    uint32_t half = topology->node_count / 2;
    uint32_t shorter = smaller(topology->radix[0], topology->radix[1]);
    switch (topology->kind) {
    case TOPOLOGY_CROSSBAR: return (Bisection){half, BISECTION_PROVEN};
    case TOPOLOGY_BUS:
        return (Bisection){smaller(half, topology->vertex_count - topology->node_count),
                           BISECTION_PROVEN};
    case TOPOLOGY_BUS_TREE: return (Bisection){smaller(half, 1), BISECTION_PROVEN};
    case TOPOLOGY_BUS_GRID:
        // Across an odd side the cut has a step in it, which severs one more bus.
        return (Bisection){
            smaller(half, shorter + (shorter > 1 && topology->node_count / shorter % 2)),
            BISECTION_UPPER_BOUND};
    default: return (Bisection){half, BISECTION_UPPER_BOUND};
    }
}

Bisection topology_bisection(const Topology *topology) {
    if (topology->vertex_count > topology->node_count)
        return of_switches_or_buses(topology);
    if (topology->node_count <= MOST_NODES_SEARCHED)
        return (Bisection){bisection_by_search(topology), BISECTION_SEARCHED};
    uint32_t width = closed_form(topology);
    if (width)
        return (Bisection){width, BISECTION_PROVEN};
    width = bisection_by_descent(topology);
    // No connected graph does better than 1.
    return (Bisection){width, width == 1 ? BISECTION_PROVEN : BISECTION_UPPER_BOUND};
}
