// The channel dependency graph of a routing whose channels are all alike, so that a link stands for
// its channels. One link depends on another if some route takes them in a row.
#include "emu/net/engine/routing.h"

#include <string.h>

enum { UNSEEN, ON_PATH, FINISHED };
enum { MOST_NAMED = 12 };

typedef struct {
    uint32_t link, next_port;
} Visit;

typedef struct {
    const Topology *topology;
    uint8_t **onward; // for each link, a bit for each link out of its target; NULL for none
    uint8_t *state;
    ARRAY(Visit) path;
    Arena arena;
} Dependencies;

static uint32_t ports_after(const Topology *topology, uint32_t link) {
    uint32_t vertex = topology->link_target[link];
    return topology->first_link[vertex + 1] - topology->first_link[vertex];
}

static void add_dependency(Dependencies *graph, uint32_t link, uint32_t next) {
    const Topology *topology = graph->topology;
    uint32_t port = next - topology->first_link[topology->link_target[link]];
    if (!graph->onward[link])
        graph->onward[link] = arena_allocate(&graph->arena, ports_after(topology, link) / 8 + 1);
    graph->onward[link][port / 8] |= (uint8_t)(1U << port % 8);
}

static void add_routes_to(Dependencies *graph, Router *router, uint32_t destination) {
    Way ways[MOST_WAYS], next_ways[MOST_WAYS];
    for (uint32_t node = 0; node < graph->topology->node_count; node++) {
        if (node == destination)
            continue;
        size_t count = router_ways(router, &(Position){node, destination, node}, ways);
        for (size_t i = 0; i < count; i++) {
            uint32_t next = graph->topology->link_target[ways[i].link];
            if (next == destination)
                continue;
            size_t onward = router_ways(router, &(Position){next, destination, node}, next_ways);
            for (size_t j = 0; j < onward; j++)
                add_dependency(graph, ways[i].link, next_ways[j].link);
        }
    }
}

static uint32_t next_dependency(const Dependencies *graph, Visit *visit) {
    const Topology *topology = graph->topology;
    const uint8_t *bits = graph->onward[visit->link];
    while (bits && visit->next_port < ports_after(topology, visit->link)) {
        uint32_t port = visit->next_port++;
        if (bits[port / 8] >> port % 8 & 1)
            return topology->first_link[topology->link_target[visit->link]] + port;
    }
    return NO_LINK;
}

// Depth first. Returns the link on `path` at which a cycle closes, or NO_LINK.
static uint32_t find_cycle(Dependencies *graph) {
    memset(graph->state, UNSEEN, graph->topology->link_count);
    for (uint32_t start = 0; start < graph->topology->link_count; start++) {
        if (graph->state[start] != UNSEEN)
            continue;
        graph->state[start] = ON_PATH;
        arena_push(&graph->arena, &graph->path, (Visit){start});
        while (graph->path.count) {
            uint32_t next = next_dependency(graph, array_last(&graph->path));
            if (next == NO_LINK) {
                graph->state[graph->path.items[--graph->path.count].link] = FINISHED;
            } else if (graph->state[next] == ON_PATH) {
                return next;
            } else if (graph->state[next] == UNSEEN) {
                graph->state[next] = ON_PATH;
                arena_push(&graph->arena, &graph->path, (Visit){next});
            }
        }
    }
    return NO_LINK;
}

static void describe_cycle(const Dependencies *graph, uint32_t closing, Buffer *why) {
    const uint32_t *source = graph->topology->link_source;
    buffer_add(why, "packets on the links ");
    size_t length = 0;
    array_each (visit, &graph->path)
        if ((length || visit->link == closing) && ++length <= MOST_NAMED)
            buffer_printf(why, "%u -> ", source[visit->link]);
    buffer_printf(why, "%s%u can wait for each other in a cycle",
                  length > MOST_NAMED ? "... -> " : "", source[closing]);
}

// Counting with the bits reversed spreads the first few destinations over the whole network.
static uint32_t spread(uint32_t index) {
    uint32_t reversed = 0;
    for (uint32_t bit = 1; bit < LIMIT_NODES; bit *= 2)
        reversed = reversed * 2 + ((index & bit) != 0);
    return reversed;
}

bool router_find_cycle(Router *router, Buffer *why) {
    const Topology *topology = router->topology;
    Dependencies graph = {topology};
    graph.onward =
        (uint8_t **)arena_allocate(&graph.arena, topology->link_count * sizeof(uint8_t *));
    graph.state = arena_allocate(&graph.arena, topology->link_count);
    // A few destinations usually close a cycle, so look each time that their number doubles.
    uint32_t closing = NO_LINK, added = 0;
    for (uint32_t i = 0; i < LIMIT_NODES && closing == NO_LINK; i++) {
        if (spread(i) >= topology->node_count)
            continue;
        add_routes_to(&graph, router, spread(i));
        added++;
        if ((added & (added - 1)) == 0 || added == topology->node_count)
            closing = find_cycle(&graph);
    }
    if (closing != NO_LINK && why)
        describe_cycle(&graph, closing, why);
    arena_free(&graph.arena);
    return closing != NO_LINK;
}
