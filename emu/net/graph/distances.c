#include "emu/net/graph/distances.h"

#include <string.h>

Vertices search_from(const Topology *topology, uint32_t root, Direction direction,
                     uint32_t *distances) {
    const uint32_t *first = direction == INWARDS ? topology->first_inward : topology->first_link;
    const uint32_t *far = direction == INWARDS ? topology->inward_source : topology->link_target;
    uint32_t *queue = allocate(topology->vertex_count, sizeof *queue), tail = 1;
    memset(distances, 0xff, topology->vertex_count * sizeof *distances);
    distances[root] = 0;
    queue[0] = root;
    // Stopping at the last node spares a dense graph most of its links.
    for (uint32_t head = 0, missing = topology->node_count - 1; missing && head < tail; head++) {
        uint32_t vertex = queue[head], end = first[vertex + 1];
        for (uint32_t i = first[vertex]; i < end; i++) {
            uint32_t next = far[i];
            if (distances[next] != UNREACHED)
                continue;
            distances[next] = distances[vertex] + 1;
            queue[tail++] = next;
            missing -= next < topology->node_count;
        }
    }
    return (Vertices){queue, tail, topology->vertex_count};
}
