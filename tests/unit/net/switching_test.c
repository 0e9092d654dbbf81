// Worked examples of the network engine: contention, routes, buses and deadlock.
#include "emu/net/engine/network.h"
#include "tests/support/harness.h"

#include <string.h>

enum { MOST_MESSAGES = 16 };

typedef struct {
    Topology topology;
    Network *network;
    size_t sent;
    Arrival arrivals[MOST_MESSAGES]; // in the order of sending
    Buffer text;
} Bench;

// The settings are KEY=VALUE words, on top of net.ts=0. `network` is NULL if they are refused.
static Bench *bench_for(const char *topology, const char *changes) {
    Bench *bench = allocate(1, sizeof *bench);
    Diagnostics diagnostics = {0};
    ck_assert(topology_build(topology, NULL, &bench->topology, &diagnostics));
    diagnostics_free(&diagnostics);
    buffer_printf(&bench->text, "textbook net.ts=0 %s", changes);
    Settings settings = machine_named(buffer_text(&bench->text));
    buffer_truncate(&bench->text, 0);
    bench->network = network_create(&bench->topology, &settings, &bench->text);
    return bench;
}

static void bench_free(Bench *bench) {
    network_destroy(bench->network);
    topology_free(&bench->topology);
    buffer_free(&bench->text);
    free(bench);
}

static void send_at(Bench *bench, int64_t cycle, uint32_t from, uint32_t to, uint32_t words) {
    network_send(bench->network,
                 (NetMessage){from, to, words, cycle, &bench->arrivals[bench->sent++]});
}

static NetworkState finish(Bench *bench) {
    Arrival arrival;
    NetworkState state;
    while ((state = network_advance(bench->network, INT64_MAX, &arrival)) == NETWORK_ARRIVAL)
        *(Arrival *)arrival.message.payload = arrival;
    return state;
}

static const char *arrival_cycles(Bench *bench) {
    ck_assert_int_eq(finish(bench), NETWORK_IDLE);
    for (size_t i = 0; i < bench->sent; i++)
        buffer_printf(&bench->text, "%s%d", i ? " " : "", (int)bench->arrivals[i].arrived);
    return buffer_text(&bench->text);
}

static const struct {
    const char *topology;
    uint32_t from, to;
    const char *path;
    size_t length;
} routes[] = {
    {"hypercube:4", 6, 13, " 7 5 13", 3},   {"mesh:4x4", 12, 6, " 13 14 10 6", 4},
    {"ring:6", 4, 1, " 5 0 1", 3},          {"ring:6", 1, 5, " 0 5", 2},
    {"uniring:4", 1, 0, " 2 3 0", 3},       {"tree:7", 3, 6, " 1 0 2 6", 4},
    {"omega:4", 1, 2, " 5 7 2", 3},         {"crossbar:4", 3, 1, " 4 1", 2},
    {"bus:4:2", 3, 1, " 4 1", 1},           {"bus-tree:2:2", 0, 3, " 4 6 5 3", 3},
    {"bus-grid:3x2", 0, 5, " 6 2 10 5", 2}, {"mesh:4x4", 5, 5, "", 0},
};

TEST_EACH(routes_follow_the_rules, COUNT_OF(routes)) {
    Bench *bench = bench_for(routes[_i].topology, "");
    Route route = {0};
    network_route(bench->network, routes[_i].from, routes[_i].to, &route);
    array_each (link, &route)
        buffer_printf(&bench->text, " %u", bench->topology.link_target[*link]);
    ck_assert_str_eq(buffer_text(&bench->text), routes[_i].path);
    ck_assert_uint_eq(route_length(&bench->topology, &route), routes[_i].length);
    array_free(&route);
    bench_free(bench);
}

// A slot is refilled 2 + net.credit cycles after it was last filled, and there are 5 slots.
TEST_EACH(late_credits_throttle_a_shallow_buffer, 9) {
    Buffer changes = {0};
    buffer_printf(&changes, "net.buffer=4 net.credit=%d", _i);
    Bench *bench = bench_for("linear:3", buffer_text(&changes));
    send_at(bench, 0, 0, 2, 100);
    ck_assert_int_eq(finish(bench), NETWORK_IDLE);
    ck_assert_int_eq(bench->arrivals[0].arrived, 2 + 20 * (_i > 3 ? 2 + _i : 5));
    bench_free(bench);
    buffer_free(&changes);
}

TEST(a_tree_of_circuits_waits_for_all_its_links) {
    Bench *bench = bench_for("linear:5", "net.switching=circuit");
    send_at(bench, 0, 3, 4, 20);
    NetMessage group[] = {{1, 0, 8, 2, &bench->arrivals[1]}, {1, 4, 8, 2, &bench->arrivals[2]}};
    network_multicast(bench->network, group, NULL, COUNT_OF(group));
    bench->sent += COUNT_OF(group);
    send_at(bench, 4, 2, 3, 5);
    ck_assert_str_eq(arrival_cycles(bench), "21 32 32 10");
    bench_free(bench);
}

static void send_tree(Bench *bench, int64_t cycle, uint32_t from, uint32_t to, uint32_t words) {
    NetMessage message = {from, to, words, cycle, &bench->arrivals[bench->sent++]};
    network_multicast(bench->network, &message, NULL, 1);
}

// Two steady streams of circuits, out of step, never leave all that a third message needs free.
static const struct {
    const char *topology, *settings;
    uint32_t streams[2][2], from, to;
    bool streams_are_trees, is_tree;
} crowds[] = {
    {"linear:4", "", {{1, 2}, {2, 3}}, 0, 3, false, true},
    {"linear:4", "", {{1, 2}, {2, 3}}, 0, 3, true, true},
    {"linear:4", "net.conflict=drop", {{1, 2}, {2, 3}}, 0, 3, false, true},
    {"linear:4", "net.routing=adaptive", {{1, 2}, {2, 3}}, 0, 3, false, true},
    {"linear:5", "", {{1, 2}, {4, 3}}, 0, 3, false, true}, // a link, and the destination's slot
    {"star:5", "", {{2, 3}, {4, 3}}, 1, 3, true, false},
};

TEST_EACH(no_circuit_starves, COUNT_OF(crowds)) {
    Buffer changes = {0};
    buffer_printf(&changes, "net.switching=circuit %s", crowds[_i].settings);
    Bench *bench = bench_for(crowds[_i].topology, changes.data);
    (crowds[_i].is_tree ? send_tree : send_at)(bench, 7, crowds[_i].from, crowds[_i].to, 4);
    for (int64_t i = 0; i < MOST_MESSAGES - 2; i++) {
        const uint32_t *ends = crowds[_i].streams[i % 2];
        (crowds[_i].streams_are_trees ? send_tree : send_at)(bench, 5 * i, ends[0], ends[1], 10);
    }
    ck_assert_int_eq(finish(bench), NETWORK_IDLE);
    ck_assert_int_le(bench->arrivals[0].arrived, 40); // the streams last twice as long
    bench_free(bench);
    buffer_free(&changes);
}

TEST(double_y_needs_a_mesh_and_two_channels) {
    Bench *torus = bench_for("torus:4x4", "net.routing=double-y");
    Bench *narrow = bench_for("mesh:4x4", "net.routing=double-y net.vcs=1");
    ck_assert(!torus->network && strstr(buffer_text(&torus->text), "mesh, not torus:4x4"));
    ck_assert(!narrow->network && strstr(buffer_text(&narrow->text), "net.vcs"));
    bench_free(torus);
    bench_free(narrow);
}

// Node 1 sends 20 words to node 2, and node 0 sends 4 to node 3 over the same link.
static const struct {
    const char *topology, *settings, *arrivals;
} contests[] = {
    {"mesh:4x2", "net.vcs=1", "21 27"},
    {"mesh:4x2", "net.vcs=2", "26 12"},
    {"mesh:4x2", "net.vcs=1 net.packet=4", "30 11"},
    {"mesh:4x2", "net.vcs=1 net.conflict=detour", "21 9"},
    {"mesh:4x2", "net.vcs=1 net.conflict=detour net.detours=0", "21 27"},
    {"mesh:4x2", "net.vcs=1 net.conflict=drop net.backoff=0", "21 27"},
    {"mesh:4x2", "net.switching=circuit", "21 27"},
    {"mesh:4x2", "net.switching=circuit net.slots=2", "41 11"},
};

TEST_EACH(two_messages_share_a_link, COUNT_OF(contests)) {
    Bench *bench = bench_for(contests[_i].topology, contests[_i].settings);
    send_at(bench, 0, 1, 2, 20);
    send_at(bench, 0, 0, 3, 4);
    ck_assert_str_eq(arrival_cycles(bench), contests[_i].arrivals);
    bench_free(bench);
}

TEST(adaptive_routing_goes_round_a_busy_link) {
    Bench *bench = bench_for("mesh:4x2", "net.routing=adaptive");
    send_at(bench, 0, 1, 2, 20);
    send_at(bench, 0, 0, 7, 4);
    ck_assert_str_eq(arrival_cycles(bench), "21 8");
    bench_free(bench);
}

TEST_EACH(an_absorbed_packet_frees_the_links_behind_it, 2) {
    Bench *bench = bench_for("linear:4", _i ? "net.vcs=1 net.conflict=buffer" : "net.vcs=1");
    send_at(bench, 0, 2, 3, 100);
    send_at(bench, 0, 0, 3, 20);
    send_at(bench, 30, 1, 2, 4);
    ck_assert_int_eq(finish(bench), NETWORK_IDLE);
    ck_assert_int_eq(bench->arrivals[2].blocking == 0, _i);
    bench_free(bench);
}

TEST(a_node_injects_and_ejects_a_flit_a_cycle) {
    Bench *bench = bench_for("complete:4", "net.ts=10");
    send_at(bench, 0, 0, 1, 4);
    send_at(bench, 0, 0, 2, 4);
    send_at(bench, 0, 3, 1, 4);
    ck_assert_uint_eq(network_backlog(bench->network, 0), 2);
    ck_assert_str_eq(arrival_cycles(bench), "15 20 20");
    ck_assert_uint_eq(network_totals(bench->network).flit_hops, 15);
    bench_free(bench);
}

// Node 1's long message blocks node 0's to node 2, which is followed by one that need not wait.
static const struct {
    const char *settings;
    uint32_t last_destination;
    bool passes;
} followers[] = {
    {"net.vcs=1 net.buffer=16", 1, false}, // it queues behind the blocked one
    {"net.vcs=1 net.buffer=1", 4, false},  // it cannot leave its node
    {"net.vcs=1 net.buffer=16", 4, true},  // a deep buffer has taken the blocked one
};

TEST_EACH(a_channel_is_a_queue, COUNT_OF(followers)) {
    Bench *bench = bench_for("mesh:4x2", followers[_i].settings);
    send_at(bench, 0, 1, 2, 100);
    send_at(bench, 0, 0, 2, 8);
    send_at(bench, 0, 0, followers[_i].last_destination, 4);
    ck_assert_int_eq(finish(bench), NETWORK_IDLE);
    ck_assert_int_eq(bench->arrivals[2].arrived < 100, followers[_i].passes);
    bench_free(bench);
}

TEST(a_blocked_message_does_not_hold_up_its_node) {
    Bench *bench = bench_for("complete:4", "net.vcs=2");
    send_at(bench, 0, 0, 2, 100);
    send_at(bench, 0, 1, 2, 50);
    send_at(bench, 0, 1, 3, 4);
    // The blocked one first fills two buffers of 5 flits.
    ck_assert_str_eq(arrival_cycles(bench), "101 152 15");
    bench_free(bench);
}

TEST(messages_follow_each_other_nose_to_tail) {
    Bench *bench = bench_for("linear:4", "net.vcs=1 net.th=4");
    for (int i = 0; i < 3; i++)
        send_at(bench, 0, 0, 3, 4);
    ck_assert_str_eq(arrival_cycles(bench), "16 21 26");
    bench_free(bench);
}

static void note_payload(void *context, const Crossing *crossing) {
    buffer_printf(context, "%d:%d-%d ", (int)crossing->header, (int)crossing->body,
                  (int)crossing->tail);
}

TEST(a_circuit_carries_nothing_until_its_probe_has_arrived) {
    Bench *bench = bench_for("linear:3", "net.switching=circuit net.th=3 net.slots=2");
    network_observe(bench->network, note_payload, &bench->text);
    send_at(bench, 0, 0, 2, 4);
    ck_assert_str_eq(arrival_cycles(bench), "2:6-13 5:6-13 14");
    bench_free(bench);
}

static void note_crossing(void *context, const Crossing *crossing) {
    buffer_printf(context, "%u:%d-%d ", crossing->packet, (int)crossing->header,
                  (int)crossing->tail);
}

TEST(the_observer_sees_stored_packets_pipeline) {
    Bench *bench = bench_for("linear:3", "net.switching=store-forward net.packet=2 net.th=2");
    network_observe(bench->network, note_crossing, &bench->text);
    send_at(bench, 0, 0, 2, 3);
    ck_assert_str_eq(arrival_cycles(bench), "0:1-3 1:5-6 0:5-7 1:9-10 11");
    bench_free(bench);
}

static const char *const arbiters[][2] = {
    {"net.arbiter=static", "5 25 15 20 10"},
    {"net.arbiter=fifo", "5 10 15 25 20"},
    {"net.arbiter=time-slice", "5 10 20 25 15"},
    {"net.arbiter=lru", "5 10 15 25 20"},
};

TEST_EACH(arbiters_order_a_bus, COUNT_OF(arbiters)) {
    Bench *bench = bench_for("bus:8", arbiters[_i][0]);
    send_at(bench, 0, 2, 7, 4);
    send_at(bench, 1, 3, 6, 4);
    send_at(bench, 2, 1, 5, 4);
    send_at(bench, 2, 2, 4, 4);
    send_at(bench, 3, 0, 7, 4);
    ck_assert_str_eq(arrival_cycles(bench), arbiters[_i][1]);
    bench_free(bench);
}

TEST(parallel_buses_carry_a_packet_each) {
    Bench *bench = bench_for("bus:6:2", "");
    for (uint32_t node = 0; node < 3; node++)
        send_at(bench, 0, node, node + 3, 4);
    ck_assert_str_eq(arrival_cycles(bench), "5 5 10");
    bench_free(bench);
}

// Each step's messages are sent in the very cycle in which those of the last step arrive.
TEST(a_ring_broadcast_takes_the_textbook_time) {
    Bench *bench = bench_for("ring:8", "net.switching=cut-through net.ts=10 net.tw=2 net.th=3");
    for (uint32_t reach = 4; reach; reach /= 2) {
        for (uint32_t node = 0; node < 8; node += 2 * reach)
            send_at(bench, network_now(bench->network), node, node + reach, 16);
        ck_assert_int_eq(finish(bench), NETWORK_IDLE);
    }
    ck_assert_int_eq(network_now(bench->network), (10 + 16 * 2) * 3 + 3 * 7);
    bench_free(bench);
}

static void fill_ring(Bench *bench) {
    for (uint32_t node = 0; node < 4; node++)
        send_at(bench, 0, node, (node + 2) % 4, 64);
}

static const struct {
    const char *settings;
    NetworkState ending;
} full_rings[] = {
    {"net.vcs=1 net.buffer=2", NETWORK_DEADLOCK},
    {"net.vcs=2 net.buffer=2", NETWORK_IDLE},
    {"net.vcs=1 net.switching=store-forward", NETWORK_DEADLOCK},
    {"net.vcs=1 net.switching=circuit", NETWORK_DEADLOCK},
    {"net.vcs=2 net.switching=circuit", NETWORK_IDLE},
    {"net.vcs=1 net.conflict=detour", NETWORK_DEADLOCK},
    {"net.vcs=1 net.conflict=buffer", NETWORK_IDLE},
    {"net.vcs=1 net.conflict=drop", NETWORK_IDLE},
    {"net.vcs=1 net.conflict=drop net.backoff=0", NETWORK_LIVELOCK},
};

TEST_EACH(a_full_ring_deadlocks_as_predicted, COUNT_OF(full_rings)) {
    Bench *bench = bench_for("uniring:4", full_rings[_i].settings);
    fill_ring(bench);
    ck_assert_int_eq(network_can_deadlock(bench->network, &bench->text),
                     full_rings[_i].ending == NETWORK_DEADLOCK);
    ck_assert_int_eq(finish(bench), full_rings[_i].ending);
    bench_free(bench);
}

TEST(a_deadlock_is_explained_without_waiting_for_later_sends) {
    Bench *bench = bench_for("uniring:4", "net.vcs=1");
    fill_ring(bench);
    send_at(bench, 1000000, 0, 1, 1);
    ck_assert_int_eq(finish(bench), NETWORK_DEADLOCK);
    ck_assert_int_lt(network_now(bench->network), 20);
    buffer_add(&bench->text, network_trouble(bench->network));
    network_can_deadlock(bench->network, &bench->text);
    ck_assert_str_eq(
        buffer_text(&bench->text),
        "the packet from node 3 to node 1 holds link 3 -> 0 and waits for link 0 -> 1\n"
        "the packet from node 0 to node 2 holds link 0 -> 1 and waits for link 1 -> 2\n"
        "the packet from node 1 to node 3 holds link 1 -> 2 and waits for link 2 -> 3\n"
        "the packet from node 2 to node 0 holds link 2 -> 3 and waits for link 3 -> 0\n"
        "packets on the links 0 -> 1 -> 2 -> 3 -> 0 can wait for each other in a cycle");
    bench_free(bench);
}

TEST(a_deadlock_of_queued_packets_is_found) {
    Bench *bench = bench_for("uniring:4", "net.vcs=1 net.buffer=6");
    for (uint32_t i = 0; i < MOST_MESSAGES; i++)
        send_at(bench, 0, i % 4, (i + 3) % 4, 4);
    ck_assert_int_eq(finish(bench), NETWORK_DEADLOCK);
    ck_assert_ptr_nonnull(strstr(network_trouble(bench->network), "queues on link"));
    bench_free(bench);
}

TEST(a_deadlock_is_found_while_other_traffic_flows) {
    Bench *bench = bench_for("torus:4x4", "net.vcs=1");
    fill_ring(bench);
    send_at(bench, 0, 8, 9, 1000000);
    ck_assert_int_eq(finish(bench), NETWORK_DEADLOCK);
    ck_assert_int_lt(network_now(bench->network), 1000);
    bench_free(bench);
}

TEST(drops_behind_a_slow_packet_are_not_livelock) {
    Bench *bench = bench_for(
        "linear:8", "net.vcs=1 net.conflict=drop net.backoff=0 net.switching=store-forward");
    send_at(bench, 0, 1, 7, 2000);
    send_at(bench, 0, 0, 2, 1);
    ck_assert_int_eq(finish(bench), NETWORK_IDLE);
    ck_assert_uint_gt(network_totals(bench->network).drops, 1000);
    bench_free(bench);
}

static const struct {
    const char *topology, *settings;
    bool cycle;
} predictions[] = {
    {"mesh:8x8", "net.vcs=1", false},
    {"mesh:8x8", "net.routing=unrestricted", true},
    {"mesh:8x8", "net.routing=adaptive", false},
    {"mesh:8x8", "net.routing=double-y", false},
    {"linear:8", "net.routing=unrestricted", false},
    {"ring:3", "net.vcs=1", false},
    {"ring:3", "net.routing=unrestricted", false},
    {"ring:4", "net.vcs=1", true},
    {"torus:64x64", "net.vcs=1", true},
    {"hypercube:12", "net.vcs=1", false},
    {"ccc:4", "net.vcs=1", true},
    {"omega:16", "net.vcs=1", false},
};

TEST_EACH(the_dependency_graph_has_a_cycle_or_not, COUNT_OF(predictions)) {
    Bench *bench = bench_for(predictions[_i].topology, predictions[_i].settings);
    ck_assert_int_eq(network_can_deadlock(bench->network, &bench->text), predictions[_i].cycle);
    bench_free(bench);
}
