// The wiring of the omega, cube and baseline networks.
//
// Lines are numbered from the top, so switch s of a stage has lines 2s and 2s + 1 on each side.
// Gap k lies before stage k, and the last gap leads to the outputs.
#pragma once

#include "emu/net/graph/topology.h"

// Where the line that enters a gap leaves it.
uint32_t multistage_across_gap(const Topology *topology, uint32_t gap, uint32_t line);
// The output that a stage must use to reach a node: 0 for the upper.
uint32_t multistage_output_towards(const Topology *topology, uint32_t stage, uint32_t node);

static inline uint32_t multistage_vertex(const Topology *topology, uint32_t stage, uint32_t line) {
    return topology->node_count + stage * (topology->node_count / 2) + line / 2;
}
