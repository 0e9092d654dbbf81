#include "emu/net/graph/topology.h"

void topology_free(Topology *topology) {
    arena_free(&topology->arena);
    *topology = (Topology){0};
}
