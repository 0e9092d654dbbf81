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

Outlook topology_outlook(const Topology *topology, uint32_t source) {
    uint32_t count = topology->node_count;
    Outlook outlook = {source, allocate(topology->vertex_count, sizeof(uint32_t))};
    distances_from(topology, source, outlook.distances);
    for (uint32_t node = 0; node < count; node++) {
        uint32_t distance = links_crossed(topology, outlook.distances[node]);
        outlook.distances[node] = distance;
        outlook.greatest = distance > outlook.greatest ? distance : outlook.greatest;
        outlook.total += distance;
    }
    outlook.mean = (double)outlook.total / (count > 1 ? count - 1 : 1);
    return outlook;
}

static void measure_distances(const Topology *topology, TopologyFigures *figures) {
    uint32_t count = topology->node_count;
    uint32_t sources = figures->symmetry == SYMMETRY_YES ? 1 : count;
    uint64_t total = 0;
    for (uint32_t source = 0; source < sources; source++) {
        Outlook outlook = topology_outlook(topology, source);
        free(outlook.distances);
        total += outlook.total;
        if (outlook.greatest > figures->diameter)
            figures->diameter = outlook.greatest;
    }
    figures->mean_distance = count > 1 ? (double)total / ((double)sources * (count - 1)) : 0;
    figures->mean_distance_with_self = (double)total / ((double)sources * count);
}

static LargeCount factorial_to_power(uint32_t number, uint32_t power) {
    LargeCount count = {1, 0, 1};
    for (uint32_t i = 0; i < power; i++) {
        for (uint32_t factor = 2; factor <= number; factor++) {
            count.exact = count.exact <= INT64_MAX / factor ? count.exact * factor : 0;
            count.mantissa *= factor;
            for (; count.mantissa >= 10; count.exponent++)
                count.mantissa /= 10;
        }
    }
    return count;
}

// Where paths are unique, each setting of the switches gives a permutation of its own.
static void count_permutations(const Topology *topology, TopologyFigures *figures) {
    bool passes_all = topology->kind == TOPOLOGY_BENES || topology->kind == TOPOLOGY_CROSSBAR;
    figures->permutations = factorial_to_power(topology->node_count, 1);
    figures->one_pass_permutations =
        passes_all ? figures->permutations
                   : factorial_to_power(topology->switch_size, figures->switches);
}

TopologyFigures topology_figures(const Topology *topology) {
    TopologyFigures figures = {.bisection = topology_bisection(topology),
                               .symmetry = topology_symmetry(topology)};
    *(topology_has_buses(topology) ? &figures.buses : &figures.switches) =
        topology->vertex_count - topology->node_count;
    count_links(topology, &figures);
    measure_distances(topology, &figures);
    if (figures.switches)
        count_permutations(topology, &figures);
    // A symmetric graph is no easier to cut than one node is to cut off (Mader).
    if (topology->vertex_count == topology->node_count)
        figures.edge_connectivity = figures.symmetry == SYMMETRY_YES ? topology->first_link[1]
                                                                     : edge_connectivity(topology);
    Layout layout = layout_of(topology);
    figures.longest_wire = layout_longest_wire(&layout);
    layout_free(&layout);
    return figures;
}
