// A function for each family of topologies, and at the end the table that names them.
#include "emu/net/graph/wiring.h"

#include "emu/config/net_settings.h"
#include "emu/net/graph/multistage.h"

enum { MOST_BUSES = 64 };

void wire_one_way(Wiring *wiring, uint32_t source, uint32_t target) {
    if (source != target)
        array_push(&wiring->links, (Link){source, target});
}

void wire_both_ways(Wiring *wiring, uint32_t a, uint32_t b) {
    wire_one_way(wiring, a, b);
    wire_one_way(wiring, b, a);
}

bool wiring_error(Wiring *wiring, const char *format, ...) {
    Buffer problem = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&problem, format, arguments);
    va_end(arguments);
    diagnose_error(wiring->diagnostics, IN_REQUEST, "topology '%s' %s", wiring->topology->name,
                   buffer_text(&problem));
    buffer_free(&problem);
    return false;
}

static bool set_nodes(Wiring *wiring, uint64_t count) {
    if (count == 0)
        return wiring_error(wiring, "needs at least 1 node");
    if (count > LIMIT_NODES)
        return wiring_error(wiring, "has too many nodes: the limit is %d", LIMIT_NODES);
    wiring->topology->node_count = wiring->topology->vertex_count = (uint32_t)count;
    return true;
}

static bool set_power_of_two_nodes(Wiring *wiring) {
    uint32_t count = wiring->parameters[0];
    if (count <= LIMIT_NODES && (count < 2 || (count & (count - 1))))
        return wiring_error(wiring, "needs a power of two of nodes, from 2 to %d", LIMIT_NODES);
    return set_nodes(wiring, count);
}

static bool set_sides(Wiring *wiring, const uint32_t *sides, uint32_t dimensions) {
    uint64_t count = 1;
    for (uint32_t d = 0; d < dimensions; d++) {
        wiring->topology->radix[d] = sides[d];
        count = count > LIMIT_NODES ? count : count * sides[d];
    }
    wiring->topology->dimensions = dimensions;
    return set_nodes(wiring, count);
}

static bool wire_sides(Wiring *wiring, const uint32_t *sides, uint32_t dimensions) {
    Topology *topology = wiring->topology;
    TopologyKind kind = topology->kind;
    if (!set_sides(wiring, sides, dimensions))
        return false;
    topology->wraps =
        kind != TOPOLOGY_LINEAR && kind != TOPOLOGY_MESH && kind != TOPOLOGY_HYPERCUBE;
    for (uint32_t d = 0, weight = 1; d < dimensions; weight *= sides[d++])
        for (uint32_t node = 0; node < topology->node_count; node++) {
            uint32_t digit = node / weight % sides[d];
            bool is_last = digit + 1 == sides[d];
            if (is_last && !topology->wraps)
                continue;
            uint32_t next = is_last ? node - digit * weight : node + weight;
            wire_one_way(wiring, node, next);
            if (kind != TOPOLOGY_UNIRING)
                wire_one_way(wiring, next, node);
        }
    return true;
}

static bool wire_grid(Wiring *wiring) {
    return wire_sides(wiring, wiring->parameters, wiring->parameter_count);
}

static bool wire_equal_sides(Wiring *wiring, uint32_t side, uint32_t dimensions) {
    if (side < 2)
        return wiring_error(wiring, "needs a K of at least 2");
    if (dimensions > MOST_DIMENSIONS)
        return set_nodes(wiring, UINT64_MAX);
    uint32_t sides[MOST_DIMENSIONS];
    for (uint32_t d = 0; d < MOST_DIMENSIONS; d++)
        sides[d] = side;
    return wire_sides(wiring, sides, dimensions);
}

static bool wire_hypercube(Wiring *wiring) {
    return wire_equal_sides(wiring, 2, wiring->parameters[0]);
}

static bool wire_kary(Wiring *wiring) {
    return wire_equal_sides(wiring, wiring->parameters[0], wiring->parameters[1]);
}

// Joins every `stride`-th node to the one `step` further round the ring.
static void wire_chords(Wiring *wiring, uint32_t step, uint32_t stride) {
    uint32_t count = wiring->topology->node_count;
    for (uint32_t node = 0; node < count; node += stride)
        wire_both_ways(wiring, node, (node + step) % count);
}

static bool wire_complete(Wiring *wiring) {
    uint32_t count = wiring->parameters[0];
    if (!set_nodes(wiring, count))
        return false;
    if (count * (count - 1) / 2 > LIMIT_LINKS)
        return wiring_error(wiring, "has too many links: the limit is %d", LIMIT_LINKS);
    for (uint32_t source = 0; source < count; source++)
        for (uint32_t target = 0; target < count; target++)
            wire_one_way(wiring, source, target);
    return true;
}

static bool wire_to_parents(Wiring *wiring) {
    if (!set_nodes(wiring, wiring->parameters[0]))
        return false;
    for (uint32_t node = 1; node < wiring->topology->node_count; node++)
        wire_both_ways(wiring, node, wiring->topology->kind == TOPOLOGY_TREE ? (node - 1) / 2 : 0);
    return true;
}

static bool wire_steps(Wiring *wiring, uint32_t stride) {
    uint32_t count = wiring->parameters[0];
    if (!set_nodes(wiring, count))
        return false;
    for (uint32_t i = 1; i < wiring->parameter_count; i++) {
        if (wiring->parameters[i] == 0 || wiring->parameters[i] >= count)
            return wiring_error(wiring, "needs steps above 0 and below its %u nodes", count);
        wire_chords(wiring, wiring->parameters[i], stride);
    }
    return true;
}

static bool wire_chordal(Wiring *wiring) {
    if (!wire_steps(wiring, 2))
        return false;
    wire_chords(wiring, 1, 1);
    return true;
}

static bool wire_circulant(Wiring *wiring) {
    return wire_steps(wiring, 1);
}

static bool wire_illiac(Wiring *wiring) {
    if (wiring->parameters[0] != wiring->parameters[1])
        return wiring_error(wiring, "must be square, as in illiac:8x8");
    if (!set_sides(wiring, wiring->parameters, 2))
        return false;
    wiring->topology->wraps = true;
    wire_chords(wiring, 1, 1);
    wire_chords(wiring, wiring->parameters[0], 1);
    return true;
}

static bool wire_ccc(Wiring *wiring) {
    uint32_t size = wiring->parameters[0];
    if (!set_nodes(wiring, size > MOST_DIMENSIONS ? UINT64_MAX : (uint64_t)size << size))
        return false;
    for (uint32_t corner = 0; corner < 1U << size; corner++)
        for (uint32_t i = 0; i < size; i++) {
            wire_both_ways(wiring, corner * size + i, corner * size + (i + 1) % size);
            wire_one_way(wiring, corner * size + i, (corner ^ 1U << i) * size + i);
        }
    return true;
}

static bool wire_barrel(Wiring *wiring) {
    if (!set_power_of_two_nodes(wiring))
        return false;
    for (uint32_t step = 1; step < wiring->topology->node_count; step *= 2)
        wire_chords(wiring, step, 1);
    return true;
}

static bool wire_shuffle_exchange(Wiring *wiring) {
    if (!set_power_of_two_nodes(wiring))
        return false;
    uint32_t count = wiring->topology->node_count;
    for (uint32_t node = 0; node < count; node++) {
        wire_one_way(wiring, node, 2 * node % count + 2 * node / count);
        wire_one_way(wiring, node, node ^ 1);
    }
    return true;
}

// The number of digits in a node's number, to the base of the switches' size; 0 after a fault.
static uint32_t set_switched_nodes(Wiring *wiring) {
    uint32_t size = wiring->parameter_count > 1 ? wiring->parameters[1] : 2, digits = 0;
    if (size < 2)
        return wiring_error(wiring, "needs switches of at least 2×2");
    if (!(size == 2 ? set_power_of_two_nodes(wiring) : set_nodes(wiring, wiring->parameters[0])))
        return 0;
    uint64_t reached = 1;
    for (; reached < wiring->topology->node_count; reached *= size)
        digits++;
    if (!digits || reached != wiring->topology->node_count)
        return wiring_error(wiring, "needs a power of %u of nodes, for its %u×%u switches", size,
                            size, size);
    wiring->topology->switch_size = size;
    return digits;
}

static bool wire_multistage(Wiring *wiring) {
    uint32_t digits = set_switched_nodes(wiring);
    if (!digits)
        return false;
    Topology *topology = wiring->topology;
    uint32_t stages = topology->kind == TOPOLOGY_BENES ? 2 * digits - 1 : digits;
    topology->stages = stages;
    topology->vertex_count += stages * multistage_rows(topology);
    for (uint32_t gap = 0; gap <= stages; gap++)
        for (uint32_t line = 0; line < topology->node_count; line++) {
            uint32_t next = multistage_across_gap(topology, gap, line);
            wire_one_way(wiring, gap ? multistage_vertex(topology, gap - 1, line) : line,
                         gap < stages ? multistage_vertex(topology, gap, next) : next);
        }
    return true;
}

// Adds a bus or switch, and attaches `count` vertices that lie `stride` apart.
static void wire_hub(Wiring *wiring, uint32_t first, uint32_t count, uint32_t stride) {
    uint32_t hub = wiring->topology->vertex_count++;
    for (uint32_t i = 0; i < count; i++)
        wire_both_ways(wiring, first + i * stride, hub);
}

static bool wire_shared_hubs(Wiring *wiring) {
    uint32_t hubs = wiring->parameter_count > 1 ? wiring->parameters[1] : 1;
    if (hubs == 0 || hubs > MOST_BUSES)
        return wiring_error(wiring, "needs from 1 to %d buses", MOST_BUSES);
    if (!set_nodes(wiring, wiring->parameters[0]))
        return false;
    for (uint32_t hub = 0; hub < hubs; hub++)
        wire_hub(wiring, 0, wiring->topology->node_count, 1);
    return true;
}

static bool wire_bus_tree(Wiring *wiring) {
    uint32_t clusters = wiring->parameters[0], size = wiring->parameters[1];
    if (!set_nodes(wiring, (uint64_t)clusters * size))
        return false;
    for (uint32_t cluster = 0; cluster < clusters; cluster++)
        wire_hub(wiring, cluster * size, size, 1);
    wire_hub(wiring, wiring->topology->node_count, clusters, 1);
    return true;
}

static bool wire_bus_grid(Wiring *wiring) {
    uint32_t width = wiring->parameters[0], height = wiring->parameters[1];
    if (!set_sides(wiring, wiring->parameters, 2))
        return false;
    for (uint32_t row = 0; row < height; row++)
        wire_hub(wiring, row * width, width, 1);
    for (uint32_t column = 0; column < width; column++)
        wire_hub(wiring, column, height, width);
    return true;
}

const TopologyRow topology_rows[TOPOLOGY_KIND_COUNT] = {
    [TOPOLOGY_LINEAR] = {"linear:N", "8", 1, 1, wire_grid},
    [TOPOLOGY_RING] = {"ring:N", "8", 1, 1, wire_grid},
    [TOPOLOGY_UNIRING] = {"uniring:N", "8", 1, 1, wire_grid},
    [TOPOLOGY_MESH] = {"mesh:WxH", "4x4", 2, MOST_DIMENSIONS, wire_grid},
    [TOPOLOGY_TORUS] = {"torus:WxH", "4x4", 2, MOST_DIMENSIONS, wire_grid},
    [TOPOLOGY_HYPERCUBE] = {"hypercube:D", "3", 1, 1, wire_hypercube},
    [TOPOLOGY_KARY] = {"kary:K:D", "4:3", 2, 2, wire_kary},
    [TOPOLOGY_COMPLETE] = {"complete:N", "8", 1, 1, wire_complete},
    [TOPOLOGY_STAR] = {"star:N", "8", 1, 1, wire_to_parents},
    [TOPOLOGY_TREE] = {"tree:N", "15", 1, 1, wire_to_parents},
    [TOPOLOGY_CHORDAL] = {"chordal:N:W", "12:3", 2, 2, wire_chordal},
    [TOPOLOGY_CIRCULANT] = {"circulant:N:S,S...", "12:1,3", 2, MOST_PARAMETERS, wire_circulant},
    [TOPOLOGY_ILLIAC] = {"illiac:RxR", "8x8", 2, 2, wire_illiac},
    [TOPOLOGY_CCC] = {"ccc:D", "3", 1, 1, wire_ccc},
    [TOPOLOGY_BARREL] = {"barrel:N", "16", 1, 1, wire_barrel},
    [TOPOLOGY_SHUFFLE_EXCHANGE] = {"shuffle-exchange:N", "8", 1, 1, wire_shuffle_exchange},
    [TOPOLOGY_EDGES] = {EDGE_LIST_PREFIX "FILE", "graph.txt"},
    [TOPOLOGY_OMEGA] = {"omega:N[:K]", "8", 1, 2, wire_multistage},
    [TOPOLOGY_CUBE] = {"cube:N[:K]", "8", 1, 2, wire_multistage},
    [TOPOLOGY_BASELINE] = {"baseline:N[:K]", "8", 1, 2, wire_multistage},
    [TOPOLOGY_BENES] = {"benes:N", "8", 1, 1, wire_multistage},
    [TOPOLOGY_CROSSBAR] = {"crossbar:N", "8", 1, 1, wire_shared_hubs},
    [TOPOLOGY_BUS] = {"bus:N[:BUSES]", "8:2", 1, 2, wire_shared_hubs},
    [TOPOLOGY_BUS_TREE] = {"bus-tree:CLUSTERS:SIZE", "4:4", 2, 2, wire_bus_tree},
    [TOPOLOGY_BUS_GRID] = {"bus-grid:WxH", "4x4", 2, 2, wire_bus_grid},
};
