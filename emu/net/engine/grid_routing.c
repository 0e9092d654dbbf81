// Dimension order on lines, rings, meshes, tori and cubes. A ring's dateline lies just before the
// link that wraps round.
#include "emu/net/engine/routing.h"

// Hops to go in each direction of one dimension; a direction that does not exist is UINT32_MAX.
typedef struct {
    uint32_t up, down;
} Hops;

void grid_prepare(Router *router) {
    const Topology *topology = router->topology;
    router->places =
        allocate((size_t)topology->node_count * topology->dimensions + 1, sizeof *router->places);
    uint32_t weight = 1;
    for (uint32_t d = 0; d < topology->dimensions; d++) {
        uint32_t radix = topology->radix[d];
        for (uint32_t node = 0; node < topology->node_count; node++) {
            uint32_t digit = node / weight % radix, base = node - digit * weight;
            router->places[node * topology->dimensions + d] = (GridPlace){
                (uint16_t)digit,
                link_between(topology, node, base + (digit + 1) % radix * weight),
                link_between(topology, node, base + (digit + radix - 1) % radix * weight),
            };
        }
        // A ring matters only if some route takes two of its links in a row.
        uint32_t shortest = topology->kind == TOPOLOGY_UNIRING ? 3 : 4;
        if (topology->wraps && radix >= shortest && radix > router->longest_ring)
            router->longest_ring = radix;
        weight *= radix;
    }
}

static const GridPlace *places_of(const Router *router, uint32_t node) {
    return &router->places[node * router->topology->dimensions];
}

// The digits differ.
static Hops hops_between(const Topology *topology, uint32_t dimension, uint32_t from, uint32_t to) {
    if (!topology->wraps)
        return to > from ? (Hops){to - from, UINT32_MAX} : (Hops){UINT32_MAX, from - to};
    uint32_t radix = topology->radix[dimension], up = to > from ? to - from : to + radix - from;
    return (Hops){up, topology->kind == TOPOLOGY_UNIRING || radix == 2 ? UINT32_MAX : radix - up};
}

Step grid_step(const Router *router, uint32_t at, uint32_t destination) {
    const GridPlace *here = places_of(router, at), *there = places_of(router, destination);
    uint32_t d = 0;
    while (here[d].digit == there[d].digit)
        d++;
    uint32_t from = here[d].digit, to = there[d].digit;
    Hops hops = hops_between(router->topology, d, from, to);
    if (hops.up <= hops.down)
        return (Step){here[d].up, to < from && from + 1 < router->topology->radix[d]};
    return (Step){here[d].down, to > from && from > 0};
}

size_t grid_nearer_links(const Router *router, uint32_t at, uint32_t destination, Way *ways) {
    const GridPlace *here = places_of(router, at), *there = places_of(router, destination);
    size_t count = 0;
    for (uint32_t d = 0; d < router->topology->dimensions; d++) {
        if (here[d].digit == there[d].digit)
            continue;
        Hops hops = hops_between(router->topology, d, here[d].digit, there[d].digit);
        if (hops.up <= hops.down)
            ways[count++] = (Way){here[d].up};
        if (hops.down <= hops.up)
            ways[count++] = (Way){here[d].down};
    }
    return count;
}

uint32_t grid_distance(const Router *router, uint32_t from, uint32_t to) {
    const GridPlace *here = places_of(router, from), *there = places_of(router, to);
    uint32_t distance = 0;
    for (uint32_t d = 0; d < router->topology->dimensions; d++) {
        if (here[d].digit == there[d].digit)
            continue;
        Hops hops = hops_between(router->topology, d, here[d].digit, there[d].digit);
        distance += hops.up < hops.down ? hops.up : hops.down;
    }
    return distance;
}
