// A multicast is a tree of worms: a branch for each link, and a leaf for each destination. A flit
// that crosses a branch appears at the source of each copy beyond it. Routers take in a branch
// whole, so a blocked one holds nothing and holds up none of its siblings, and multicasts add no
// deadlock. Circuits use the same tree in their own way (circuits.c).
#include "emu/net/engine/engine.h"

static Worm *add_copy(Network *network, Worm **siblings, Message *message, uint32_t at) {
    Worm *copy = new_worm(network, message);
    copy->position.at = copy->position.origin = at;
    copy->has_left = true;
    copy->taps_bus = network->buses && at < network->topology->node_count;
    for (; *siblings; siblings = &(*siblings)->sibling)
        copy->taps_bus &= (*siblings)->position.at != at;
    return *siblings = copy;
}

static Worm *branch_over(Network *network, Worm **siblings, Message *message, uint32_t link) {
    for (Worm *copy = *siblings; copy; copy = copy->sibling)
        if (copy->kind == WORM_BRANCH && copy->branch_link == link)
            return copy;
    Worm *branch = add_copy(network, siblings, message, network->topology->link_source[link]);
    branch->kind = WORM_BRANCH;
    branch->branch_link = link;
    return branch;
}

static void graft(Network *network, Message *whole, NetMessage given, const Route *route) {
    const Topology *topology = network->topology;
    Message *message = new_message(network, given);
    message->worms = 1;
    message->companion = whole->companion;
    whole->companion = message;
    network->undelivered++;
    network->totals.messages++;
    Worm **siblings = &whole->branches;
    array_each (link, route)
        if (link_adds_length(topology, *link))
            siblings = &branch_over(network, siblings, message, *link)->branches;
    Worm *leaf = add_copy(network, siblings, message, given.destination);
    leaf->kind = WORM_LEAF;
    leaf->hops = (uint32_t)route_length(topology, route);
}

void network_multicast(Network *network, const NetMessage *messages, const Route *routes,
                       size_t count) {
    Message *whole = NULL;
    Route usual = {0};
    network->has_branches = true;
    for (size_t i = 0; i < count; i++) {
        NetMessage message = messages[i];
        if (message.source == message.destination) {
            network_send(network, message);
            continue;
        }
        if (!whole)
            whole = new_message(network, message);
        if (!routes)
            network_route(network, message.source, message.destination, &usual);
        graft(network, whole, message, routes ? &routes[i] : &usual);
    }
    if (whole)
        schedule_start(network, whole);
    array_free(&usual);
}

void launch_branches(Network *network, Worm *first) {
    for (Worm *branch = first; branch; branch = branch->sibling) {
        branch->source.crossed = branch->flits;
        branch->asks = network->now;
        ask_for_channel(network, branch);
    }
}

static void feed_copy(Network *network, Worm *copy) {
    int64_t fed = ++copy->source.crossed;
    wake(network, copy->source.ahead->wire);
    if (copy->kind == WORM_LEAF) {
        if (fed == 1)
            start_ejecting(network, copy);
        return;
    }
    if (fed == (network->stores ? copy->packet_flits : 1))
        start_header_wait(network, copy);
    if (network->stores)
        open_if_whole(network, copy->source.ahead);
}

void feed_branches(Network *network, Hop *hop) {
    const Topology *topology = network->topology;
    Worm *branch = hop->worm;
    for (Worm *copy = branch->branches; copy; copy = copy->sibling) {
        if (copy->taps_bus)
            network->link_flits[link_between(topology, topology->link_target[hop->link],
                                             copy->position.origin)]++;
        feed_copy(network, copy);
    }
    if (hop->crossed < branch->flits)
        return;
    remove_hop(network, hop);
    pool_give_back(&network->worm_pool, branch);
}
