// Every method reaches every destination, and sharing links never costs more.
#include "emu/net/workloads/multicast.h"
#include "tests/property/generate/generate.h"
#include "tests/support/test.h"

static const char *const specs[] = {
    "mesh:6x5", "torus:5x4", "hypercube:7", "uniring:9", "tree:20",      "star:70",     "ccc:3",
    "omega:16", "barrel:16", "crossbar:6",  "bus:5",     "bus-tree:3:3", "bus-grid:3x4"};

static MulticastGroup random_group(Random *random, uint32_t nodes) {
    MulticastGroup group = {(uint32_t)random_between(random, 0, nodes - 1)};
    int64_t odds = random_between(random, 1, 6);
    for (uint32_t node = 0; node < nodes; node++)
        if (node != group.source && one_in(random, odds))
            array_push(&group.destinations, node);
    return group;
}

static void flood(const Topology *topology, const Multicast *multicast, uint32_t vertex,
                  int *entries) {
    if (entries[vertex]++)
        return;
    for (uint32_t link = topology->first_link[vertex]; link < topology->first_link[vertex + 1];
         link++)
        if (multicast->copies[link])
            flood(topology, multicast, topology->link_target[link], entries);
}

static void check_delivery(const Topology *topology, const MulticastGroup *group,
                           const Multicast *multicast, bool is_tree) {
    int *entries = allocate(topology->vertex_count, sizeof *entries);
    flood(topology, multicast, group->source, entries);
    array_each (destination, &group->destinations)
        ck_assert_int_ge(entries[*destination], 1);
    for (uint32_t vertex = 0; is_tree && vertex < topology->vertex_count; vertex++)
        ck_assert_int_le(entries[vertex], 1);
    free(entries);
}

TEST_EACH(methods_agree, 10 * COUNT_OF(specs)) {
    Random random = {(uint64_t)_i};
    Topology topology = {0};
    Diagnostics diagnostics = {0};
    ck_assert(topology_build(specs[_i / 10], NULL, &topology, &diagnostics));
    Settings settings = settings_default();
    Buffer problem = {0};
    Network *network = network_create(&topology, &settings, &problem);
    MulticastGroup group = random_group(&random, topology.node_count);

    Arena arena = {0};
    Multicast unicast = multicast_plan(network, &topology, &group, MULTICAST_UNICAST, &arena);
    check_delivery(&topology, &group, &unicast, false);
    for (MulticastMethod method = MULTICAST_TREE; method <= MULTICAST_GREEDY; method++) {
        Multicast shared = multicast_plan(network, &topology, &group, method, &arena);
        check_delivery(&topology, &group, &shared, method == MULTICAST_GREEDY);
        ck_assert_int_eq(shared.latency, unicast.latency);
        ck_assert_int_le(shared.traffic, unicast.traffic);
        ck_assert_int_ge(shared.traffic, shared.latency);
    }
    arena_free(&arena);
    array_free(&group.destinations);
    network_destroy(network);
    topology_free(&topology);
    diagnostics_free(&diagnostics);
}
