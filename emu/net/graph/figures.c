#include "emu/net/graph/figures.h"

#include "emu/net/graph/distances.h"
#include "emu/net/graph/layout.h"

static void count_links(const Topology *topology, TopologyFigures *figures) {
    uint32_t *degrees = allocate(topology->vertex_count, sizeof *degrees);
    for (uint32_t link = 0; link < topology->link_count; link++)
        if (topology_link_counts(topology, link)) {
            figures->links++;
            degrees[topology->link_source[link]]++;
            degrees[topology->link_target[link]]++;
        }
    figures->one_way_links = 2 * figures->links - topology->link_count;
    figures->degree_min = UINT32_MAX;
    for (uint32_t node = 0; node < topology->node_count; node++) {
        if (degrees[node] < figures->degree_min)
            figures->degree_min = degrees[node];
        if (degrees[node] > figures->degree_max)
            figures->degree_max = degrees[node];
    }
    free(degrees);
}

// Getting on a bus and off it again counts as one link.
static uint32_t links_crossed(const Topology *topology, uint32_t steps) {
    if (!topology_has_buses(topology) || !steps)
        return steps;
    return topology->kind == TOPOLOGY_BUS_TREE ? steps - 1 : steps / 2;
}

static void measure_distances(const Topology *topology, TopologyFigures *figures) {
    uint32_t count = topology->node_count;
    uint32_t sources = figures->symmetry == SYMMETRY_YES ? 1 : count;
    uint32_t *steps = allocate(topology->vertex_count, sizeof *steps);
    uint64_t total = 0;
    for (uint32_t source = 0; source < sources; source++) {
        distances_from(topology, source, steps);
        for (uint32_t node = 0; node < count; node++) {
            uint32_t distance = links_crossed(topology, steps[node]);
            total += distance;
            figures->diameter = distance > figures->diameter ? distance : figures->diameter;
        }
    }
    figures->mean_distance = count > 1 ? (double)total / ((double)sources * (count - 1)) : 0;
    free(steps);
}

TopologyFigures topology_figures(const Topology *topology) {
    TopologyFigures figures = {.bisection = topology_bisection(topology),
                               .symmetry = topology_symmetry(topology)};
    *(topology_has_buses(topology) ? &figures.buses : &figures.switches) =
        topology->vertex_count - topology->node_count;
    count_links(topology, &figures);
    measure_distances(topology, &figures);
    Layout layout = layout_of(topology);
    figures.longest_wire = layout_longest_wire(&layout);
    layout_free(&layout);
    return figures;
}
