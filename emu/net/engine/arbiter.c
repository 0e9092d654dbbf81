// Who gets a bus next: net.arbiter. Crossing a bus is one hop, and what lies beyond it absorbs the
// worm, so nobody holds one bus while waiting for another. Buses have no slots or credits.
#include "emu/net/engine/engine.h"

static uint32_t link_onto_bus(const Network *network, const Worm *worm) {
    return switched_link(network->router, worm->position.at, worm->position.destination);
}

// Parallel buses share the arbiter of the first.
uint32_t bus_junction(Network *network, const Worm *worm) {
    return network->topology->link_target[link_onto_bus(network, worm)];
}

// The least wins, and among equals the oldest.
static int64_t claim(const Network *network, const Junction *junction, const Worm *worm) {
    uint32_t asker = worm->position.at, vertices = network->topology->vertex_count;
    switch (network->settings.net_arbiter) {
    case ARBITER_STATIC: return asker;
    case ARBITER_TIME_SLICE: return (asker + vertices - junction->next_turn) % vertices;
    case ARBITER_LRU: return network->last_grant[link_onto_bus(network, worm)];
    default: return worm->asks;
    }
}

static Worm *take_winner(const Network *network, Junction *junction) {
    WormQueue *waiting = &junction->waiting;
    Worm *winner = waiting->first, *before_winner = NULL;
    int64_t best = claim(network, junction, winner);
    for (Worm *before = winner; before->next; before = before->next) {
        int64_t rival = claim(network, junction, before->next);
        if (rival < best) {
            best = rival;
            before_winner = before;
            winner = before->next;
        }
    }
    *(before_winner ? &before_winner->next : &waiting->first) = winner->next;
    if (waiting->last == winner)
        waiting->last = before_winner;
    return winner;
}

// The wires of the buses come after those of the links.
static Wire *wire_of(Network *network, uint32_t bus) {
    return &network->wires[network->topology->link_count + bus - network->topology->node_count];
}

static void grant(Network *network, uint32_t index, uint32_t bus) {
    const Topology *topology = network->topology;
    Junction *junction = &network->junctions[index];
    Worm *worm = take_winner(network, junction);
    network->waiting_headers--;
    junction->next_turn = worm->position.at + 1;
    network->last_grant[link_onto_bus(network, worm)] = network->now + 1;
    Hop *hop = add_hop(network, worm, link_between(topology, worm->position.at, bus),
                       wire_of(network, bus), index);
    hop->capacity = UNBOUNDED;
    if (worm->kind == WORM_BRANCH)
        return;
    hop->exit_link = bus_exit(topology, bus, worm->position.destination);
    if (hop->exit_link != NO_LINK)
        worm->position.at = topology->link_target[hop->exit_link];
}

void arbitrate(Network *network, uint32_t junction) {
    const WormQueue *waiting = &network->junctions[junction].waiting;
    uint32_t end =
        network->topology->kind == TOPOLOGY_BUS ? network->topology->vertex_count : junction + 1;
    for (uint32_t bus = junction; bus < end && waiting->first; bus++)
        if (!first_holder(wire_of(network, bus)))
            grant(network, junction, bus);
    for (uint32_t bus = junction; bus < end && waiting->first; bus++)
        cut_worm(network, first_holder(wire_of(network, bus))->worm);
}
