// The figures by which topologies are compared.
#pragma once

#include "emu/net/graph/bisection.h"
#include "emu/net/graph/symmetry.h"

typedef struct {
    uint32_t links; // a two-way link counts once
    uint32_t one_way_links;
    uint32_t switches, buses;
    uint32_t degree_min, degree_max; // links at a node, in or out
    uint32_t diameter;
    double mean_distance; // over ordered pairs of different nodes
    Bisection bisection;
    Symmetry symmetry;
    double longest_wire; // in the units of layout.h
} TopologyFigures;

TopologyFigures topology_figures(const Topology *topology);
