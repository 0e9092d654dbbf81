// The network engine under random topologies, settings and traffic.
#include "emu/net/engine/network.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

#include <string.h>

enum { MESSAGES = 160, MOST_TEST_NODES = 32, PATIENCE = 20000000 };

static const char *const topologies[] = {
    "linear:7",     "ring:8",     "ring:3",           "uniring:6",    "uniring:2",
    "mesh:4x4",     "mesh:5x3",   "torus:4x4",        "torus:5x2",    "hypercube:4",
    "kary:3:3",     "kary:5:2",   "complete:6",       "star:7",       "tree:15",
    "chordal:20:3", "illiac:5x5", "circulant:12:1,3", "ccc:3",        "barrel:16",
    "omega:8",      "cube:16",    "baseline:16",      "crossbar:6",   "shuffle-exchange:32",
    "bus:6",        "bus:8:3",    "bus-tree:3:4",     "bus-grid:4x3", "benes:8",
    "omega:9:3",    "cube:16:4",
};

typedef struct {
    Random random;
    Topology topology;
    Settings settings;
    NetMessage messages[MESSAGES];
    int64_t arrived[MESSAGES];
} Trial;

static int64_t pick(Trial *trial, int64_t low, int64_t high) {
    return random_between(&trial->random, low, high);
}

static uint32_t pick_node(Trial *trial) {
    return (uint32_t)pick(trial, 0, trial->topology.node_count - 1);
}

// Any settings at all, including those that can deadlock.
static void begin_trial(Trial *trial, int round) {
    *trial = (Trial){.random = {(uint64_t)round}, .settings = settings_default()};
    Diagnostics diagnostics = {0};
    ck_assert(topology_build(topologies[round % COUNT_OF(topologies)], NULL, &trial->topology,
                             &diagnostics));
    diagnostics_free(&diagnostics);
    Settings *settings = &trial->settings;
    settings->net_switching = pick(trial, SWITCHING_STORE_FORWARD, SWITCHING_CIRCUIT);
    settings->net_ts = pick(trial, 0, 1) * pick(trial, 0, 12);
    settings->net_tw = pick(trial, 1, 3);
    settings->net_th = 1 + pick(trial, 0, 1) * pick(trial, 0, 9);
    settings->net_tr = pick(trial, 0, 1) * pick(trial, 0, 5);
    settings->net_packet = pick(trial, 0, 1) * pick(trial, 1, 5);
    settings->net_buffer = pick(trial, 0, 1) ? pick(trial, 1, 4) : pick(trial, 5, 40);
    settings->net_vcs = pick(trial, 1, 4);
    settings->net_slots = topology_has_buses(&trial->topology) ? 1 : pick(trial, 1, 3);
    settings->net_conflict = pick(trial, CONFLICT_BLOCK, CONFLICT_DETOUR);
    settings->net_arbiter = pick(trial, ARBITER_STATIC, ARBITER_FIFO);
    settings->net_routing = pick(trial, ROUTING_DIMENSION, ROUTING_UNRESTRICTED);
    if (settings->net_routing == ROUTING_DOUBLE_Y &&
        (trial->topology.kind != TOPOLOGY_MESH || settings->net_vcs < 2))
        settings->net_routing = ROUTING_DIMENSION;
}

static Network *network_for(const Trial *trial) {
    Buffer problem = {0};
    Network *network = network_create(&trial->topology, &trial->settings, &problem);
    ck_assert_msg(network, "%s", buffer_text(&problem));
    return network;
}

// A burst far past saturation, half of it a shift, which is what fills rings.
static void make_traffic(Trial *trial) {
    uint32_t shift = pick_node(trial);
    trial->settings.net_credit = pick(trial, 0, 1) * pick(trial, 1, 6);
    int64_t sent = 0;
    for (size_t i = 0; i < MESSAGES; i++) {
        uint32_t source = pick_node(trial);
        uint32_t destination =
            pick(trial, 0, 1) ? pick_node(trial) : (source + shift) % trial->topology.node_count;
        sent += pick(trial, 0, 3) == 0;
        trial->messages[i] = (NetMessage){source, destination, (uint32_t)pick(trial, 0, 12), sent,
                                          &trial->arrived[i]};
        if (i && pick(trial, 0, 7) == 0) {
            NetMessage last = trial->messages[i - 1];
            trial->messages[i] =
                (NetMessage){last.source, destination, last.words, last.sent, &trial->arrived[i]};
        }
    }
}

// Messages in a row with the same source, size and time go as one multicast.
static size_t send_group(const Trial *trial, Network *network, size_t first) {
    const NetMessage *group = &trial->messages[first];
    size_t count = 1;
    while (first + count < MESSAGES && group[count].source == group->source &&
           group[count].words == group->words && group[count].sent == group->sent)
        count++;
    if (count > 1)
        network_multicast(network, group, NULL, count);
    else
        network_send(network, *group);
    return count;
}

static void send_all(Trial *trial, Network *network) {
    for (size_t i = 0; i < MESSAGES;)
        i += send_group(trial, network, i);
}

// Checks each arrival, and returns how the run ended.
static NetworkState drain(Network *network, int64_t stride) {
    const int64_t *latest[MOST_TEST_NODES][MOST_TEST_NODES] = {0};
    size_t count = 0;
    Arrival arrival;
    NetworkState state;
    do {
        state =
            network_advance(network, stride ? network_now(network) + stride : PATIENCE, &arrival);
        if (state != NETWORK_ARRIVAL)
            continue;
        int64_t *arrived = arrival.message.payload;
        const int64_t **previous = &latest[arrival.message.source][arrival.message.destination];
        if (*previous && *previous >= arrived)
            ck_abort_msg("a message arrived twice or out of order");
        if (arrival.network < 0 || arrival.blocking < 0 ||
            arrival.setup + arrival.network + arrival.blocking !=
                arrival.arrived - arrival.message.sent)
            ck_abort_msg("a message's times do not add up");
        *previous = arrived;
        *arrived = arrival.arrived;
        count++;
    } while (state == NETWORK_ARRIVAL ||
             (state == NETWORK_REACHED && network_now(network) < PATIENCE));
    ck_assert_msg(state != NETWORK_REACHED, "the network neither emptied nor reported trouble");
    ck_assert((state == NETWORK_IDLE) == (count == MESSAGES));
    return state;
}

static int64_t textbook_cycles(const Settings *settings, int64_t words, int64_t links) {
    int64_t setup = settings->net_ts + settings->net_tr, tw = settings->net_tw,
            th = settings->net_th;
    int64_t each = words, packets = 1;
    if (links && settings->net_packet && settings->net_packet < words &&
        settings->net_switching != SWITCHING_CIRCUIT) {
        each = settings->net_packet;
        packets = (words + each - 1) / each;
    }
    if (settings->net_switching == SWITCHING_STORE_FORWARD)
        return setup + (each * tw + th) * (links - 1) + words * tw + packets * th;
    if (settings->net_switching == SWITCHING_CIRCUIT)
        tw *= settings->net_slots;
    return setup + words * tw + th * links + packets - 1;
}

TEST_EACH(idle_latency_equals_the_formula, COUNT_OF(topologies)) {
    for (int variant = 0; variant < 24; variant++) {
        Trial trial;
        begin_trial(&trial, _i + variant * (int)COUNT_OF(topologies));
        Network *network = network_for(&trial);
        Route route = {0};
        for (int i = 0; i < 8; i++) {
            NetMessage message = {pick_node(&trial), pick_node(&trial),
                                  (uint32_t)pick(&trial, 0, 20),
                                  network_now(network) + pick(&trial, 0, 2)};
            network_route(network, message.source, message.destination, &route);
            size_t links = route_length(&trial.topology, &route);
            int64_t expected = textbook_cycles(&trial.settings, message.words, (int64_t)links);
            Arrival arrival;
            network_send(network, message);
            ck_assert_int_eq(network_advance(network, INT64_MAX, &arrival), NETWORK_ARRIVAL);
            ck_assert_int_eq(arrival.arrived - message.sent, expected);
            ck_assert_int_eq(network_idle_cycles(&trial.settings, message.words, links), expected);
        }
        ck_assert_int_eq(network_totals(network).blocking, 0);
        array_free(&route);
        network_destroy(network);
        topology_free(&trial.topology);
    }
}

TEST_EACH(a_multicast_reaches_each_node_as_a_lone_message_would, COUNT_OF(topologies)) {
    for (int variant = 0; variant < 12; variant++) {
        Trial trial;
        begin_trial(&trial, _i + (50 + variant) * (int)COUNT_OF(topologies));
        Network *network = network_for(&trial);
        uint32_t source = pick_node(&trial), words = (uint32_t)pick(&trial, 0, 20);
        for (uint32_t node = 0; node < trial.topology.node_count; node++)
            trial.messages[node] = (NetMessage){source, node, words};
        network_multicast(network, trial.messages, NULL, trial.topology.node_count);
        Route route = {0};
        // A tree of circuits carries nothing until it reaches the farthest.
        bool is_one_circuit = trial.settings.net_switching == SWITCHING_CIRCUIT &&
                              !topology_has_buses(&trial.topology);
        int64_t farthest = 0;
        for (uint32_t node = 0; is_one_circuit && node < trial.topology.node_count; node++) {
            network_route(network, source, node, &route);
            farthest = (int64_t)route.count > farthest ? (int64_t)route.count : farthest;
        }
        for (uint32_t i = 0; i < trial.topology.node_count; i++) {
            Arrival arrival;
            ck_assert_int_eq(network_advance(network, INT64_MAX, &arrival), NETWORK_ARRIVAL);
            network_route(network, source, arrival.message.destination, &route);
            int64_t links = (int64_t)route_length(&trial.topology, &route);
            links = links && is_one_circuit ? farthest : links;
            ck_assert_int_eq(arrival.arrived, textbook_cycles(&trial.settings, words, links));
        }
        array_free(&route);
        network_destroy(network);
        topology_free(&trial.topology);
    }
}

TEST_EACH(messages_arrive_once_and_in_order_unless_deadlock_was_predicted, COUNT_OF(topologies)) {
    // A one-way ring deadlocks most readily, and in the most ways.
    int variants = strcmp(topologies[_i], "uniring:6") == 0 ? 120 : 16;
    for (int variant = 0; variant < variants; variant++) {
        Trial trial;
        begin_trial(&trial, _i + (100 + variant) * (int)COUNT_OF(topologies));
        make_traffic(&trial);
        Network *network = network_for(&trial);
        send_all(&trial, network);
        Buffer text = {0};
        if (drain(network, 0) == NETWORK_IDLE) {
            for (uint32_t node = 0; node < trial.topology.node_count; node++)
                ck_assert_uint_eq(network_backlog(network, node), 0);
        } else {
            ck_assert_str_ne(network_trouble(network), "");
            ck_assert(network_can_deadlock(network, &text));
        }
        buffer_free(&text);
        network_destroy(network);
        topology_free(&trial.topology);
    }
}

// A detour needs an empty channel, so room in a queue is no hope of one.
TEST_EACH(deadlock_is_found_when_detours_are_blocked_too, COUNT_OF(topologies)) {
    for (int variant = 0; variant < 4; variant++) {
        Trial trial;
        begin_trial(&trial, _i + (400 + variant) * (int)COUNT_OF(topologies));
        trial.settings.net_vcs = 1;
        trial.settings.net_routing = ROUTING_UNRESTRICTED;
        trial.settings.net_conflict = CONFLICT_DETOUR;
        make_traffic(&trial);
        Network *network = network_for(&trial);
        send_all(&trial, network);
        ck_assert(drain(network, 0) == NETWORK_IDLE || network_can_deadlock(network, NULL));
        network_destroy(network);
        topology_free(&trial.topology);
    }
}

TEST_EACH(two_channels_never_deadlock_unless_routing_is_unrestricted, COUNT_OF(topologies)) {
    for (int variant = 0; variant < 16; variant++) {
        Trial trial;
        begin_trial(&trial, _i + (200 + variant) * (int)COUNT_OF(topologies));
        trial.settings.net_vcs = 2;
        if (variant % 2 || trial.settings.net_routing == ROUTING_UNRESTRICTED) {
            trial.settings.net_routing = ROUTING_DIMENSION;
            trial.settings.net_conflict = CONFLICT_BLOCK;
        }
        make_traffic(&trial);
        Network *network = network_for(&trial);
        ck_assert(!network_can_deadlock(network, NULL));
        send_all(&trial, network);
        ck_assert_int_eq(drain(network, 0), NETWORK_IDLE);
        network_destroy(network);
        topology_free(&trial.topology);
    }
}

static void ignore_crossing(void *context, const Crossing *crossing) {
    (void)context;
    (void)crossing;
}

TEST_EACH(the_order_of_sends_and_the_way_of_watching_change_nothing, COUNT_OF(topologies)) {
    for (int variant = 0; variant < 6; variant++) {
        Trial trial;
        begin_trial(&trial, _i + (300 + variant) * (int)COUNT_OF(topologies));
        make_traffic(&trial);
        Network *network = network_for(&trial), *other = network_for(&trial);
        send_all(&trial, network);
        NetworkState ending = drain(network, 0);
        Trial first = trial;

        network_observe(other, ignore_crossing, NULL);
        for (uint32_t source = trial.topology.node_count; source-- > 0;)
            for (size_t i = 0; i < MESSAGES;)
                i += trial.messages[i].source == source ? send_group(&trial, other, i) : 1;
        ck_assert_int_eq(drain(other, 3), ending);
        ck_assert_mem_eq(trial.arrived, first.arrived, sizeof trial.arrived);
        ck_assert_uint_eq(network_totals(other).flit_hops, network_totals(network).flit_hops);
        network_destroy(network);
        network_destroy(other);
        topology_free(&trial.topology);
    }
}
