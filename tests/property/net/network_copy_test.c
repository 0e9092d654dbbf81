// A network that is replaced by a copy of itself again and again delivers as one that is not.
#include "emu/net/engine/network.h"
#include "tests/property/generate/generate.h"
#include "tests/support/harness.h"

enum { MESSAGES = 80 };

static const char *const topologies[] = {"ring:8",    "uniring:6",    "mesh:3x3",
                                         "torus:4x4", "star:5",       "omega:8",
                                         "bus:6",     "bus-grid:3x2", "tree:7"};

static Settings crowded_settings(Random *random) {
    Settings settings = machine_named("pipeline");
    settings.net_switching = random_between(random, SWITCHING_STORE_FORWARD, SWITCHING_CIRCUIT);
    settings.net_conflict = random_between(random, CONFLICT_BLOCK, CONFLICT_DETOUR);
    settings.net_vcs = random_between(random, 1, 4);
    settings.net_ts = random_between(random, 0, 3);
    settings.net_th = random_between(random, 1, 3);
    settings.net_packet = random_between(random, 0, 3);
    settings.net_buffer = random_between(random, 1, 16);
    settings.net_credit = random_between(random, 0, 2);
    return settings;
}

static Network *copy_of(Network *network) {
    Holder holder = {0};
    Network *copy = network_copy(network, &holder);
    holder_finish(&holder);
    return copy;
}

TEST_EACH(copies_deliver_as_the_original_does, 60) {
    Random random = {(uint64_t)_i};
    Settings settings = crowded_settings(&random);
    Topology topology = {0};
    Diagnostics diagnostics = {0};
    Buffer problem = {0};
    ck_assert(topology_build(PICK(&random, topologies), NULL, &topology, &diagnostics));
    Network *original = network_create(&topology, &settings, &problem);
    ck_assert_msg(original, "%s", problem.data);
    for (int64_t i = 0; i < MESSAGES; i++)
        network_send(original,
                     (NetMessage){(uint32_t)random_between(&random, 0, topology.node_count - 1),
                                  (uint32_t)random_between(&random, 0, topology.node_count - 1),
                                  (uint32_t)random_between(&random, 0, 12), i / 2});
    NetMessage group[] = {
        {0, 1, 6, MESSAGES / 2}, {0, 3, 6, MESSAGES / 2}, {0, 4, 6, MESSAGES / 2}};
    network_multicast(original, group, NULL, COUNT_OF(group));
    Network *copy = copy_of(original);
    for (NetworkState state = NETWORK_REACHED; state <= NETWORK_REACHED;) {
        Arrival expected = {0};
        Arrival arrival = {0};
        int64_t until = network_now(original) + random_between(&random, 1, 8);
        state = network_advance(original, until, &expected);
        ck_assert_int_eq(network_advance(copy, until, &arrival), state);
        ck_assert_int_eq(arrival.arrived, expected.arrived);
        ck_assert_uint_eq(arrival.message.source, expected.message.source);
        ck_assert_uint_eq(arrival.message.destination, expected.message.destination);
        // The old one goes only after the new one is made, so that their addresses differ.
        Network *next = copy_of(copy);
        network_destroy(copy);
        copy = next;
    }
    ck_assert_uint_eq(network_totals(copy).flit_hops, network_totals(original).flit_hops);
    network_destroy(copy);
    network_destroy(original);
    topology_free(&topology);
    diagnostics_free(&diagnostics);
}
