// The net.routing policies, built on the steps and nearer links that each kind of topology gives.
#include "emu/net/engine/routing.h"

static bool suits(const Topology *topology, const Settings *settings, Buffer *problem) {
    if (topology_has_buses(topology) && settings->net_switching == SWITCHING_CIRCUIT &&
        settings->net_slots > 1) {
        buffer_add(problem, "net.slots divides links, not buses; for turns on a bus use "
                            "net.arbiter=time-slice");
        return false;
    }
    if (settings->net_routing != ROUTING_DOUBLE_Y)
        return true;
    if (topology->kind != TOPOLOGY_MESH || topology->dimensions != 2) {
        buffer_printf(problem, "net.routing=double-y needs a two-dimensional mesh, not %s",
                      topology->name);
        return false;
    }
    if (settings->net_vcs < 2) {
        buffer_add(problem, "net.routing=double-y needs net.vcs of 2 or more, for its two virtual "
                            "networks");
        return false;
    }
    return true;
}

Router *router_create(const Topology *topology, const Settings *settings, Buffer *problem) {
    if (!suits(topology, settings, problem))
        return NULL;
    Router *router = allocate(1, sizeof *router);
    router->topology = topology;
    router->routing = settings->net_routing;
    router->channels = (uint32_t)settings->net_vcs;
    if (settings->net_switching == SWITCHING_CIRCUIT)
        router->slots = (uint32_t)settings->net_slots;
    // Either there is only one path worth taking, or the escape channel is the only channel.
    if (has_switches(topology) || topology->kind == TOPOLOGY_COMPLETE ||
        (router->routing == ROUTING_ADAPTIVE && router->channels == 1))
        router->routing = ROUTING_DIMENSION;
    if (topology_is_grid(topology))
        grid_prepare(router);
    else if (!has_switches(topology))
        graph_prepare(router);
    return router;
}

void router_destroy(Router *router) {
    arena_free(&router->arena);
    free(router);
}

static inline Step fixed_step(Router *router, const Position *position) {
    if (topology_is_grid(router->topology))
        return grid_step(router, position->at, position->destination);
    if (has_switches(router->topology))
        return (Step){switched_link(router, position->at, position->destination), 0};
    return graph_step(router, position->at, position->destination);
}

static size_t fixed_way(Router *router, const Position *position, Way *ways) {
    Step step = fixed_step(router, position);
    uint32_t last = router->channels - 1, lowest = last ? step.datelines : 0;
    ways[0] = (Way){step.link, lowest, lowest > last ? lowest : last};
    return 1;
}

static size_t nearer_ways(Router *router, const Position *position, uint32_t channels, Way *ways) {
    size_t count = topology_is_grid(router->topology)
                       ? grid_nearer_links(router, position->at, position->destination, ways)
                       : graph_nearer_links(router, position->at, position->destination, ways);
    for (size_t i = 0; i < count; i++)
        ways[i].highest = channels - 1;
    return count;
}

// The escape channels are numbered after the adaptive ones, one for each count of datelines.
static size_t adaptive_ways(Router *router, const Position *position, Way *ways) {
    uint32_t adaptive = router->channels - 1;
    if (router->has_rings && adaptive > 1)
        adaptive--;
    // Outside a grid, leaving the escape path could bring more datelines into the route.
    bool may_adapt = !position->escaped || topology_is_grid(router->topology);
    size_t count = may_adapt ? nearer_ways(router, position, adaptive, ways) : 0;
    Step step = fixed_step(router, position);
    ways[count] = (Way){step.link, adaptive + step.datelines, adaptive + step.datelines, true};
    return count + 1;
}

// Eastbound and westbound packets share no X link, so only the Y links need dividing.
static size_t double_y_ways(Router *router, const Position *position, Way *ways) {
    uint32_t width = router->topology->radix[0], half = router->channels / 2;
    bool westbound = position->destination % width < position->origin % width;
    size_t count = nearer_ways(router, position, router->channels, ways);
    if (position->at / width != position->destination / width) {
        if (westbound)
            ways[count - 1].lowest = half;
        else
            ways[count - 1].highest = half - 1;
    }
    return count;
}

size_t router_ways(Router *router, const Position *position, Way ways[MOST_WAYS]) {
    size_t count;
    switch (router->routing) {
    case ROUTING_DIMENSION: count = fixed_way(router, position, ways); break;
    case ROUTING_ADAPTIVE: count = adaptive_ways(router, position, ways); break;
    case ROUTING_DOUBLE_Y: count = double_y_ways(router, position, ways); break;
    default: count = nearer_ways(router, position, router->channels, ways); break;
    }
    for (size_t i = 0; router->slots && i < count; i++) {
        ways[i].lowest = 0;
        ways[i].highest = router->slots - 1;
    }
    return count;
}

uint32_t router_distance(Router *router, uint32_t from, uint32_t to) {
    return topology_is_grid(router->topology) ? grid_distance(router, from, to)
                                              : graph_distance(router, from, to);
}

static bool is_a_tree(const Topology *topology) {
    if (topology->link_count != 2 * (topology->node_count - 1))
        return false;
    for (uint32_t link = 0; link < topology->link_count; link++)
        if (topology_link_is_one_way(topology, link))
            return false;
    return true;
}

bool router_is_acyclic(const Router *router) {
    const Topology *topology = router->topology;
    if (has_switches(topology) || topology->kind == TOPOLOGY_COMPLETE || is_a_tree(topology))
        return true;
    return topology_is_grid(topology) && !router->has_rings && router->routing == ROUTING_DIMENSION;
}

bool router_breaks_cycles(const Router *router) {
    return router->channels >= 2 && router->routing != ROUTING_UNRESTRICTED;
}
