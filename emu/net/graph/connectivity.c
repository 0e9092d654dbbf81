// Every cut has a lowest node that it parts from node 0. So the least cut is the least, over the
// nodes, of the number of link-disjoint paths between one and all the nodes below it.
#include "emu/net/graph/figures.h"

// Arc 2i + 2 follows link i and arc 2i + 3 opposes it, so that 0 ends a list.
typedef struct {
    uint32_t target, next;
    bool is_open;
} Arc;

typedef struct {
    Arc *arcs;
    uint32_t *first_arc, *entered_by, *queue;
    ARRAY(uint32_t) used;
} Residual;

static void reverse_arc(Residual *graph, uint32_t arc) {
    graph->arcs[arc].is_open ^= true;
    graph->arcs[arc ^ 1].is_open ^= true;
}

// Uses up a shortest path from `start` to any lower node, if there is one.
static bool take_path(Residual *graph, uint32_t start) {
    uint32_t reached = 0, end = start;
    graph->queue[reached++] = start;
    for (uint32_t head = 0; head < reached && end >= start; head++) {
        for (uint32_t arc = graph->first_arc[graph->queue[head]]; arc && end >= start;
             arc = graph->arcs[arc].next) {
            uint32_t target = graph->arcs[arc].target;
            if (!graph->arcs[arc].is_open || target == start || graph->entered_by[target])
                continue;
            graph->entered_by[target] = arc;
            end = graph->queue[reached++] = target;
        }
    }
    for (uint32_t at = end < start ? end : start; at != start;) {
        uint32_t arc = graph->entered_by[at];
        reverse_arc(graph, arc);
        array_push(&graph->used, arc);
        at = graph->arcs[arc ^ 1].target;
    }
    for (uint32_t i = 0; i < reached; i++)
        graph->entered_by[graph->queue[i]] = 0;
    return end < start;
}

static uint32_t count_paths(Residual *graph, uint32_t start, uint32_t enough) {
    uint32_t paths = 0;
    while (paths < enough && take_path(graph, start))
        paths++;
    while (graph->used.count)
        reverse_arc(graph, graph->used.items[--graph->used.count]);
    return paths;
}

static void add_arc(Residual *graph, uint32_t arc, uint32_t source, uint32_t target) {
    graph->arcs[arc] = (Arc){target, graph->first_arc[source], arc % 2 == 0};
    graph->first_arc[source] = arc;
}

uint32_t edge_connectivity(const Topology *topology) {
    FREED_BY(arena_free) Arena arena = {0};
    uint32_t nodes = topology->node_count, links = topology->link_count;
    Residual graph = {arena_allocate(&arena, (2 * links + 2) * sizeof(Arc)),
                      arena_allocate(&arena, nodes * sizeof(uint32_t)),
                      arena_allocate(&arena, nodes * sizeof(uint32_t)),
                      arena_allocate(&arena, nodes * sizeof(uint32_t))};
    for (uint32_t link = links; link--;) {
        add_arc(&graph, 2 * link + 2, topology->link_source[link], topology->link_target[link]);
        add_arc(&graph, 2 * link + 3, topology->link_target[link], topology->link_source[link]);
    }
    uint32_t least = topology->first_link[1];
    // Paths towards the lower nodes, and then, with every link turned round, from them.
    for (int direction = 0; direction < 2; direction++) {
        for (uint32_t node = 1; node < nodes; node++)
            least = count_paths(&graph, node, least);
        for (uint32_t link = 0; link < links; link++)
            reverse_arc(&graph, 2 * link + 2);
    }
    array_free(&graph.used);
    return least;
}
