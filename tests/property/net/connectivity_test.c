// Edge connectivity against every cut of small random graphs.
#include "emu/net/graph/figures.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

enum { NODES = 9 };

TEST_EACH(no_cut_is_smaller_and_one_is_as_small, 100) {
    Random random = {(uint64_t)_i};
    uint32_t first[NODES + 1] = {0}, sources[NODES * NODES], targets[NODES * NODES], links = 0;
    // Two clusters, so that the least cut is often not round one node.
    for (uint32_t from = 0; from < NODES; first[++from] = links) {
        for (uint32_t to = 0; to < NODES; to++) {
            if (from == to || random_between(&random, 0, 9) > (from % 2 == to % 2 ? 8 : _i % 3))
                continue;
            sources[links] = from;
            targets[links++] = to;
        }
    }
    uint32_t least = links;
    for (uint32_t side = 1; side + 1 < 1U << NODES; side++) {
        uint32_t cut = 0;
        for (uint32_t link = 0; link < links; link++)
            cut += side >> sources[link] & ~side >> targets[link] & 1;
        least = cut < least ? cut : least;
    }
    Topology topology = {.node_count = NODES,
                         .vertex_count = NODES,
                         .link_count = links,
                         .first_link = first,
                         .link_source = sources,
                         .link_target = targets};
    ck_assert_uint_eq(edge_connectivity(&topology), least);
}
