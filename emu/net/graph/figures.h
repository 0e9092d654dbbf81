// The figures by which topologies are compared.
#pragma once

#include "emu/net/graph/topology.h"

// The fewest links whose removal splits the nodes into halves, of ⌊N/2⌋ and ⌈N/2⌉. A two-way link
// counts once, and so does a bus.
typedef struct {
    uint32_t width;
    enum { BISECTION_SEARCHED, BISECTION_PROVEN, BISECTION_UPPER_BOUND } method;
} Bisection;

// Whether a graph looks the same from every node.
typedef enum { SYMMETRY_NO, SYMMETRY_YES, SYMMETRY_UNDECIDED } Symmetry;

// A count that may be too large for any number type: mantissa × 10^exponent.
typedef struct {
    double mantissa; // from 1 to below 10
    int64_t exponent;
    int64_t exact; // or 0 if it does not fit
} LargeCount;

typedef struct {
    uint32_t links; // a two-way link counts once
    uint32_t one_way_links;
    uint32_t switches, buses;
    uint32_t degree_min, degree_max; // links at a node, in or out
    uint32_t diameter;
    double mean_distance; // over ordered pairs of different nodes
    double mean_distance_with_self;
    uint32_t edge_connectivity; // of a graph without switches or buses
    // Of a multistage network under unit control, or a crossbar: those that pass at once, and all.
    LargeCount one_pass_permutations, permutations;
    Bisection bisection;
    Symmetry symmetry;
    double longest_wire; // in the units of layout.h
} TopologyFigures;

TopologyFigures topology_figures(const Topology *topology);
Bisection topology_bisection(const Topology *topology);
// Without a search where the construction settles it.
Symmetry topology_symmetry(const Topology *topology);

// The searches behind those, each in a file of its own, for graphs without switches or buses.
enum { MOST_NODES_SEARCHED = 32 };
// Exact, for at most that many nodes.
uint32_t bisection_by_search(const Topology *topology);
// The best split that local improvement finds.
uint32_t bisection_by_descent(const Topology *topology);
// Looks for automorphisms that take node 0 to each other node, with a fixed budget of work.
Symmetry symmetry_by_search(const Topology *topology);
// How many links must fail before some node cannot reach another. A two-way link fails as one.
uint32_t edge_connectivity(const Topology *topology);

// The network as one node sees it.
typedef struct {
    uint32_t source;
    uint32_t *distances; // to each node; the caller frees them
    uint32_t greatest, total;
    double mean; // to the others
} Outlook;

Outlook topology_outlook(const Topology *topology, uint32_t source);
