#include "emu/net/graph/distances.h"

#include <string.h>

void distances_from(const Topology *topology, uint32_t source, uint32_t *distances) {
    uint32_t *queue = allocate(topology->vertex_count, sizeof *queue);
    memset(distances, 0xff, topology->vertex_count * sizeof *distances);
    distances[source] = 0;
    queue[0] = source;
    // Stopping at the last node spares a dense graph most of its links.
    uint32_t missing = topology->node_count - 1;
    for (uint32_t head = 0, tail = 1; missing; head++) {
        uint32_t vertex = queue[head], end = topology->first_link[vertex + 1];
        for (uint32_t link = topology->first_link[vertex]; link < end; link++) {
            uint32_t target = topology->link_target[link];
            if (distances[target] != UINT32_MAX)
                continue;
            distances[target] = distances[vertex] + 1;
            queue[tail++] = target;
            missing -= target < topology->node_count;
        }
    }
    free(queue);
}
