// The network's clock, and the questions that can be asked of it.
#include "emu/net/engine/engine.h"
#include "isa/support/bounds.h"

enum { BUCKETS_FOR_A_NODE = 8, CYCLES_BETWEEN_CHECKS = 256 };

static void choose_behaviour(Network *network) {
    const Settings *settings = &network->settings;
    const Router *router = network->router;
    int64_t policy = settings->net_conflict;
    network->buses = topology_has_buses(network->topology);
    network->stores = settings->net_switching == SWITCHING_STORE_FORWARD;
    network->circuits = settings->net_switching == SWITCHING_CIRCUIT && !network->buses;
    network->follows_flits = network->buses || network->stores;
    network->heeds_order = settings->net_packet || network->circuits || policy == CONFLICT_DROP;
    network->injection_channels = network->buses      ? 1
                                  : network->circuits ? router->slots
                                                      : router->channels;
    bool cyclic = !router_is_acyclic(router), guarded = router_breaks_cycles(router);
    network->probes_yield = network->circuits && (policy == CONFLICT_DETOUR || (cyclic && guarded));
    bool lets_go = policy == CONFLICT_DROP || network->probes_yield ||
                   (policy == CONFLICT_BUFFER && !network->circuits);
    network->may_deadlock = cyclic && !guarded && !lets_go;
}

Network *network_create(const Topology *topology, const Settings *settings, Buffer *problem) {
    Router *router = router_create(topology, settings, problem);
    if (!router)
        return NULL;
    Network *network = allocate(1, sizeof *network);
    network->topology = topology;
    network->settings = *settings;
    network->router = router;
    choose_behaviour(network);

    size_t wires = wire_slots(topology);
    network->nodes = allocate(topology->node_count, sizeof *network->nodes);
    network->junctions = allocate(topology->vertex_count, sizeof *network->junctions);
    network->wires = allocate(wires, sizeof *network->wires);
    network->nowhere.awake = true;
    network->nobody = (Hop){&network->nobody, &network->nobody, &network->nobody};
    network->awake = network->awake_end = (Wire **)allocate(wires, sizeof(Wire *));
    network->moves = (Hop **)allocate(wires, sizeof(Hop *));
    network->headers = (Hop **)allocate(wires, sizeof(Hop *));
    network->tails = (Hop **)allocate(wires, sizeof(Hop *));
    network->link_flits = allocate(wires, sizeof *network->link_flits);
    if (network->buses)
        network->last_grant = allocate(wires, sizeof *network->last_grant);
    if (settings->net_credit && !network->buses && !network->circuits)
        network->credits = allocate(wires, sizeof *network->credits);
    size_t buckets = BUCKETS_FOR_A_NODE;
    while (buckets < (size_t)topology->node_count * BUCKETS_FOR_A_NODE)
        buckets *= 2;
    network->latest = (Message **)allocate(buckets, sizeof(Message *));
    network->latest_mask = buckets - 1;
    return network;
}

void network_observe(Network *network, void (*observer)(void *context, const Crossing *crossing),
                     void *context) {
    network->observer = observer;
    network->observer_context = context;
    network->follows_flits = network->buses || network->stores || observer;
}

// When something that is already inside the network next moves.
static int64_t next_movement(const Network *network) {
    if (network->awake_end != network->awake || network->changed.count || network->ejecting.count ||
        network->has_injected)
        return network->now;
    return lesser(network->routing.first ? network->routing.first->asks : NEVER,
                  lesser(agenda_next(&network->due[DUE_OPENINGS]),
                         agenda_next(&network->due[DUE_CIRCUIT_ENDS])));
}

static void simulate_cycle(Network *network) {
    start_due_worms(network);
    inject_flits(network);
    allocate_channels(network);
    transfer_flits(network);
    if (network->circuits)
        run_circuits(network);
    else
        eject_flits(network);
    network->now++;
    // A deadlock in one corner leaves the rest running, so a standstill is not the only sign.
    int64_t interval = CYCLES_BETWEEN_CHECKS + network->topology->vertex_count;
    if (next_movement(network) == NEVER ||
        (network->may_deadlock && ++network->cycles_unchecked >= interval))
        look_for_deadlock(network);
}

NetworkState network_advance(Network *network, int64_t until, Arrival *arrival) {
    for (;;) {
        int64_t next_arrival = agenda_next(&network->due[DUE_ARRIVALS]);
        if (next_arrival <= network->now) {
            *arrival = deliver_next(network);
            return NETWORK_ARRIVAL;
        }
        if (network->trouble)
            return network->trouble;
        if (!network->undelivered)
            return NETWORK_IDLE;
        if (network->now >= until)
            return NETWORK_REACHED;
        int64_t next_start =
            lesser(agenda_next(&network->due[DUE_STARTS]), agenda_next(&network->due[DUE_RETRIES]));
        int64_t next = lesser(lesser(next_movement(network), next_start), next_arrival);
        if (next == NEVER)
            return NETWORK_DEADLOCK;
        if (next > network->now)
            network->now = lesser(next, until);
        else
            simulate_cycle(network);
    }
}

int64_t network_now(const Network *network) {
    return network->now;
}

NetworkTotals network_totals(const Network *network) {
    NetworkTotals totals = network->totals;
    totals.link_flits = network->link_flits;
    return totals;
}

size_t network_backlog(const Network *network, uint32_t node) {
    return network->nodes[node].backlog;
}

bool network_can_deadlock(const Network *network, Buffer *why) {
    return network->may_deadlock && router_find_cycle(network->router, why);
}

void network_route(const Network *network, uint32_t source, uint32_t destination, Route *route) {
    const Topology *topology = network->topology;
    route->count = 0;
    for (Position position = {source, destination, source}; position.at != destination;) {
        Way ways[MOST_WAYS];
        router_ways(network->router, &position, ways);
        array_push(route, ways[0].link);
        position.at = topology->link_target[ways[0].link];
        uint32_t exit_link =
            network->buses ? bus_exit(topology, position.at, destination) : NO_LINK;
        if (exit_link != NO_LINK) {
            array_push(route, exit_link);
            position.at = topology->link_target[exit_link];
        }
    }
}

size_t route_length(const Topology *topology, const Route *route) {
    size_t length = 0;
    array_each (link, route)
        length += link_adds_length(topology, *link);
    return length;
}
