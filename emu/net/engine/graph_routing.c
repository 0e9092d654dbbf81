// Shortest paths in any static graph, from a breadth-first search for each destination.
//
// Nodes are ranked by their distance to node 0. A route meets a dateline wherever it turns from
// going away from that root to going towards it, so a tree has none and most graphs have few.
#include "emu/net/engine/routing.h"

// Leaves the nodes in `frontier`, nearest first.
static PathEntry *search(Router *router, uint32_t destination) {
    const Topology *topology = router->topology;
    const uint32_t *rank = router->rank;
    PathEntry *paths = arena_allocate(&router->arena, topology->node_count * sizeof *paths);
    uint32_t reached = 0;
    router->frontier[reached++] = destination;
    for (uint32_t next = 0; next < reached && reached < topology->node_count; next++) {
        uint32_t node = router->frontier[next];
        PathEntry onward = paths[node];
        bool rootward =
            node != destination &&
            rank[topology->link_target[topology->first_link[node] + onward.port]] < rank[node];
        for (uint32_t i = topology->first_inward[node]; i < topology->first_inward[node + 1]; i++) {
            uint32_t from = topology->inward_source[i];
            if (paths[from].distance || from == destination)
                continue;
            paths[from] = (PathEntry){
                (uint16_t)(topology->inward_link[i] - topology->first_link[from]),
                (uint16_t)(onward.distance + 1),
                (uint16_t)(onward.datelines + (rootward && rank[from] < rank[node])),
            };
            router->frontier[reached++] = from;
        }
    }
    return paths;
}

void graph_prepare(Router *router) {
    uint32_t nodes = router->topology->node_count;
    if (router->topology->kind == TOPOLOGY_COMPLETE)
        return;
    router->paths = (PathEntry **)arena_allocate(&router->arena, nodes * sizeof(PathEntry *));
    router->rank = arena_allocate(&router->arena, nodes * sizeof *router->rank);
    router->frontier = arena_allocate(&router->arena, nodes * sizeof *router->frontier);
    // Routes to the root have no datelines, whatever the ranks.
    router->paths[0] = search(router, 0);
    for (uint32_t i = 0; i < nodes; i++)
        router->rank[router->frontier[i]] = i;
}

static const PathEntry *paths_to(Router *router, uint32_t destination) {
    if (!router->paths[destination])
        router->paths[destination] = search(router, destination);
    return router->paths[destination];
}

Step graph_step(Router *router, uint32_t at, uint32_t destination) {
    // A neighbour needs no table, which spares stencils and complete graphs the search.
    if (!router->paths || !router->paths[destination]) {
        uint32_t direct = link_between(router->topology, at, destination);
        if (direct != NO_LINK || !router->paths)
            return (Step){direct, 0};
    }
    PathEntry entry = paths_to(router, destination)[at];
    return (Step){router->topology->first_link[at] + entry.port, entry.datelines};
}

size_t graph_nearer_links(Router *router, uint32_t at, uint32_t destination, Way *ways) {
    const Topology *topology = router->topology;
    const PathEntry *paths = paths_to(router, destination);
    size_t count = 0;
    ways[count++] = (Way){topology->first_link[at] + paths[at].port};
    if (paths[at].distance == 1)
        return count;
    for (uint32_t link = topology->first_link[at];
         link < topology->first_link[at + 1] && count < MOST_WAYS - 1; link++)
        if (link != ways[0].link &&
            paths[topology->link_target[link]].distance < paths[at].distance)
            ways[count++] = (Way){link};
    return count;
}

uint32_t graph_distance(Router *router, uint32_t from, uint32_t to) {
    return router->paths ? paths_to(router, to)[from].distance : from != to;
}
