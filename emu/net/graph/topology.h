// A network as a graph of one-way links.
//
// Vertices below `node_count` are the processors. Any others only pass packets on: the switches of
// a multistage network or crossbar, and buses. A packet never passes through a processor of such a
// network, except between the dimensions of a bus grid.
//
// Read this first. wiring.c has each kind's links; figures.h measures a graph and layout.h places
// it; permutation.h and switch_plan.h take connections through a multistage network.
#pragma once

#include "isa/support/diagnostics.h"
#include "isa/support/host.h"

enum { LIMIT_NODES = 4096, MOST_DIMENSIONS = 12 };
enum { LIMIT_LINKS = 1 << 19 }; // counting a two-way link once

#define NO_LINK UINT32_MAX

typedef enum {
    // Grids: `radix` and `wraps` describe them. Digit d of a node has the weight of the radices
    // below it.
    TOPOLOGY_LINEAR,
    TOPOLOGY_RING,
    TOPOLOGY_UNIRING, // links go upwards only
    TOPOLOGY_MESH,
    TOPOLOGY_TORUS,
    TOPOLOGY_HYPERCUBE,
    TOPOLOGY_KARY,
    // Other static graphs.
    TOPOLOGY_COMPLETE,
    TOPOLOGY_STAR,
    TOPOLOGY_TREE,
    TOPOLOGY_CHORDAL,
    TOPOLOGY_CIRCULANT,
    TOPOLOGY_ILLIAC,
    TOPOLOGY_CCC,
    TOPOLOGY_BARREL,
    TOPOLOGY_SHUFFLE_EXCHANGE,
    TOPOLOGY_EDGES,
    // Switches are numbered stage by stage, and each one's links are its outputs from the top. A
    // path has one link more than there are stages.
    TOPOLOGY_OMEGA,
    TOPOLOGY_CUBE,
    TOPOLOGY_BASELINE,
    TOPOLOGY_BENES,
    TOPOLOGY_CROSSBAR, // one switch, linked to and from every node
    // Each further vertex is a bus, linked to and from what is attached to it. A bus carries one
    // packet at a time, and crossing it counts as one link.
    TOPOLOGY_BUS,      // bus:N[:BUSES], every node on every bus
    TOPOLOGY_BUS_TREE, // bus-tree:CLUSTERS:SIZE, a bus a cluster, and a last bus between those
    TOPOLOGY_BUS_GRID, // bus-grid:WxH, a bus for each row, then one for each column
} TopologyKind;

#define TOPOLOGY_KIND_COUNT (TOPOLOGY_BUS_GRID + 1)

// Zeroed, it is empty.
typedef struct {
    TopologyKind kind;
    const char *name; // as it was given
    uint32_t node_count, vertex_count;
    // The links out of vertex v are first_link[v] to first_link[v + 1] - 1, by rising target.
    // No two join the same vertices in the same direction.
    uint32_t link_count;
    uint32_t *first_link, *link_source, *link_target;
    // The same for the links into each vertex: their numbers, and where they come from.
    uint32_t *first_inward, *inward_link, *inward_source;
    uint32_t dimensions, radix[MOST_DIMENSIONS]; // of a grid, Illiac mesh or bus grid
    bool wraps;
    uint32_t stages, switch_size; // of a multistage network
    Arena arena;
} Topology;

// A fault in `spec` is reported against the request, and one in an edge list against that
// file. Every node of a topology can reach every other.
bool topology_build(const char *spec, const Host *host, Topology *topology,
                    Diagnostics *diagnostics);
void topology_free(Topology *topology);
// Or NO_LINK.
uint32_t link_between(const Topology *topology, uint32_t source, uint32_t target);

static inline bool topology_is_grid(const Topology *topology) {
    return topology->kind <= TOPOLOGY_KARY;
}

static inline bool topology_has_buses(const Topology *topology) {
    return topology->kind >= TOPOLOGY_BUS;
}

static inline bool topology_is_multistage(const Topology *topology) {
    return topology->stages > 0;
}

// Leaving a bus for a node is part of crossing it.
static inline bool link_adds_length(const Topology *topology, uint32_t link) {
    return !topology_has_buses(topology) || topology->link_target[link] >= topology->node_count;
}

static inline bool topology_link_is_one_way(const Topology *topology, uint32_t link) {
    return link_between(topology, topology->link_target[link], topology->link_source[link]) ==
           NO_LINK;
}

// True for a one-way link, and for one of the two directions of any other.
static inline bool topology_link_counts(const Topology *topology, uint32_t link) {
    return topology->link_source[link] < topology->link_target[link] ||
           topology_link_is_one_way(topology, link);
}
