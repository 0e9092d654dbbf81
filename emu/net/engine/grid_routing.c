// Dimension order on lines, rings, meshes, tori and cubes. A ring's dateline lies just before the
// link that wraps round. A line counts as part of a ring so long that no route wraps.
#include "emu/net/engine/routing.h"

enum { UP, DOWN };

// What remains of a route in one dimension.
typedef struct {
    uint32_t from, to; // digits
    uint32_t up, down; // hops in each direction; one that does not exist is UINT32_MAX
} Leg;

static uint32_t *links_at(const Router *router, uint32_t node, uint32_t dimension) {
    return router->links[node * router->topology->dimensions + dimension];
}

void grid_prepare(Router *router) {
    const Topology *topology = router->topology;
    size_t nodes = topology->node_count;
    router->links =
        arena_allocate(&router->arena, nodes * topology->dimensions * sizeof *router->links);
    router->digits = arena_allocate(&router->arena, nodes * sizeof *router->digits);
    for (uint32_t d = 0, weight = 1, bit = 0; d < topology->dimensions;
         weight *= topology->radix[d++]) {
        uint32_t radix = topology->radix[d];
        GridAxis *axis = &router->axes[d];
        *axis = (GridAxis){bit, 0, radix - 1, topology->wraps && radix > 2 ? radix : 2 * radix};
        for (; axis->mask < axis->last; axis->mask = 2 * axis->mask + 1)
            router->dimension_of_bit[bit++] = (uint8_t)d;
        for (uint32_t node = 0; node < nodes; node++) {
            uint32_t digit = node / weight % radix, base = node - digit * weight;
            uint32_t *links = links_at(router, node, d);
            links[UP] = link_between(topology, node, base + (digit + 1) % radix * weight);
            links[DOWN] = link_between(topology, node, base + (digit + radix - 1) % radix * weight);
            router->digits[node] |= digit << axis->shift;
        }
        // A ring matters only if some route takes two of its links in a row.
        router->has_rings |=
            topology->wraps && radix >= (topology->kind == TOPOLOGY_UNIRING ? 3 : 4);
    }
}

// Random routes would mispredict any branch on the digits, here or in grid_step.
static inline Leg leg_of(const Router *router, uint32_t at, uint32_t destination,
                         uint32_t dimension) {
    const GridAxis *axis = &router->axes[dimension];
    uint32_t from = router->digits[at] >> axis->shift & axis->mask;
    uint32_t to = router->digits[destination] >> axis->shift & axis->mask;
    uint32_t up = to - from + (to < from) * axis->girth;
    return (Leg){from, to, up,
                 router->topology->kind == TOPOLOGY_UNIRING ? UINT32_MAX : axis->girth - up};
}

Step grid_step(const Router *router, uint32_t at, uint32_t destination) {
    uint32_t d =
        router->dimension_of_bit[__builtin_ctz(router->digits[at] ^ router->digits[destination])];
    Leg leg = leg_of(router, at, destination, d);
    bool goes_down = leg.down < leg.up, wraps = goes_down != (leg.to < leg.from);
    return (Step){links_at(router, at, d)[goes_down],
                  wraps && leg.from != (goes_down ? 0 : router->axes[d].last)};
}

size_t grid_nearer_links(const Router *router, uint32_t at, uint32_t destination, Way *ways) {
    size_t count = 0;
    for (uint32_t d = 0; d < router->topology->dimensions; d++) {
        Leg leg = leg_of(router, at, destination, d);
        if (leg.up && leg.up <= leg.down)
            ways[count++] = (Way){links_at(router, at, d)[UP]};
        if (leg.down <= leg.up)
            ways[count++] = (Way){links_at(router, at, d)[DOWN]};
    }
    return count;
}

uint32_t grid_distance(const Router *router, uint32_t from, uint32_t to) {
    uint32_t distance = 0;
    for (uint32_t d = 0; d < router->topology->dimensions; d++) {
        Leg leg = leg_of(router, from, to, d);
        distance += leg.up < leg.down ? leg.up : leg.down;
    }
    return distance;
}
