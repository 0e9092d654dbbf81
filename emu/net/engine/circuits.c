// A circuit's payload. It sets out once the probe has reserved the whole path and a slot at the
// destination. Nothing can then delay it, so its flits are counted and not moved. It has
// 1/net.slots of the bandwidth, even while the other slots are idle.
//
// A multicast reserves its whole tree in one step, and holds nothing until it can, so it adds no
// deadlock. Its payload sets out when a probe would have reached the farthest destination. Others
// may pass it until the circuits that it found open have closed. After that, younger ones that
// could get in its way stay at their sources, or a steady load would keep it waiting for ever.
#include "emu/net/engine/engine.h"

static int64_t payload_flits(const Network *network, const Worm *probe) {
    return probe->message->given.words * network->settings.net_tw;
}

static void connect_probes(Network *network, Node *node) {
    int64_t slots = network->settings.net_slots;
    for (; node->ejecting && node->receiving < slots; node->receiving++) {
        Worm *probe = node->ejecting;
        node->ejecting = probe->next;
        probe->asks = network->now + 1;
        agenda_add(&network->due[DUE_CIRCUIT_ENDS],
                   network->now + payload_flits(network, probe) * slots, probe->order, probe);
    }
}

// The payload has crossed the worm's links.
static void release_path(Network *network, Worm *worm, int64_t payload_began) {
    uint64_t flits = (uint64_t)payload_flits(network, worm);
    while (holds_hops(worm)) {
        Hop *hop = worm->source.ahead;
        network->link_flits[hop->link] += flits;
        network->totals.flit_hops += flits;
        if (network->observer)
            tell_crossing(network, hop, 0, payload_began);
        remove_hop(network, hop);
    }
}

static void hang_up(Network *network, Worm *worm) {
    Node *node = &network->nodes[worm->position.at];
    network->ejected++;
    worm_has_arrived(network, worm);
    node->receiving--;
    connect_probes(network, node);
}

// Lists every copy through `next`, parents first. Its `asks` is the probe's time to get there.
static void list_copies(const Network *network, Worm *trunk) {
    WormQueue copies = {0};
    for (Worm *copy = trunk->message->branches; copy; copy = copy->sibling)
        queue_append(&copies, copy);
    for (const Worm *parent = copies.first; parent; parent = parent->next)
        for (Worm *copy = parent->branches; copy; copy = copy->sibling) {
            copy->asks = parent->asks + (copy->kind == WORM_BRANCH ? network->settings.net_th : 0);
            queue_append(&copies, copy);
        }
    trunk->branches = copies.first;
}

// A branch needs a link, and a leaf a slot at a node.
static uint32_t need_of(const Worm *copy) {
    return copy->kind == WORM_LEAF ? copy->position.at : copy->branch_link;
}

static bool tree_needs(const Worm *trunk, WormKind kind, uint32_t need) {
    const Worm *copy = trunk->branches;
    while (copy && (copy->kind != kind || need_of(copy) != need))
        copy = copy->next;
    return copy;
}

static bool could_hinder(const Network *network, const Worm *worm, const Worm *trunk) {
    for (const Worm *copy = worm->branches; copy; copy = copy->next)
        if (tree_needs(trunk, copy->kind, need_of(copy)))
            return true;
    if (worm->kind == WORM_TRUNK)
        return false;
    if (network->router->routing != ROUTING_DIMENSION || may_detour(network, worm))
        return true; // its route is not known beforehand
    Route route = {0};
    network_route(network, worm->position.at, worm->position.destination, &route);
    bool hinders = tree_needs(trunk, WORM_LEAF, worm->position.destination);
    array_each (link, &route)
        hinders |= tree_needs(trunk, WORM_BRANCH, *link);
    array_free(&route);
    return hinders;
}

void begin_circuit(Network *network, Worm *worm) {
    if (worm->kind == WORM_TRUNK && !worm->branches)
        list_copies(network, worm);
    for (const Worm *trunk = network->trees.first; trunk; trunk = trunk->next)
        if (trunk->asks < network->now && is_older(trunk, worm) &&
            could_hinder(network, worm, trunk)) {
            queue_append(&network->deferring, worm);
            return;
        }
    if (worm->kind != WORM_TRUNK) {
        ask_for_channel(network, worm);
        return;
    }
    array_each (end, &network->due[DUE_CIRCUIT_ENDS])
        worm->asks = end->due > worm->asks ? end->due : worm->asks;
    queue_append(&network->trees, worm);
}

static Way slots_of(const Network *network, const Worm *branch) {
    return (Way){branch->branch_link, 0, network->router->slots - 1};
}

// A slot that has just come free goes to an older probe, or a steady load of trees would starve it.
static bool may_reserve(const Network *network, const Worm *branch, const Worm *trunk) {
    const Junction *junction = &network->junctions[branch->position.at];
    if (junction->changed && is_older(junction->waiting.first, trunk))
        return false;
    Way way = slots_of(network, branch);
    Vacancy vacancy;
    return find_channel(network, branch, &way, &vacancy);
}

static bool is_tree_free(const Network *network, const Worm *trunk) {
    for (const Worm *copy = trunk->branches; copy; copy = copy->next)
        if (copy->kind == WORM_LEAF
                ? network->nodes[copy->position.at].receiving >= network->settings.net_slots
                : !may_reserve(network, copy, trunk))
            return false;
    return true;
}

// Routes that part and meet again share the link's slot if it has no other.
static void reserve_branch(Network *network, Worm *branch, int64_t start) {
    Way way = slots_of(network, branch);
    Vacancy vacancy;
    if (!find_channel(network, branch, &way, &vacancy))
        return;
    take_channel(network, branch, &way, vacancy);
    branch->position.destination = branch->position.at; // probes may wait for it
    branch->sink.behind->header_cycle = start + branch->asks;
    network->link_flits[way.link]++;
    network->totals.flit_hops++;
}

static void reserve_tree(Network *network, Worm *trunk, int64_t start) {
    int64_t farthest = 0;
    for (Worm *copy = trunk->branches; copy; copy = copy->next) {
        if (copy->kind == WORM_LEAF)
            network->nodes[copy->position.at].receiving++;
        else
            reserve_branch(network, copy, start);
        farthest = copy->asks > farthest ? copy->asks : farthest;
    }
    trunk->asks = start + farthest + 1;
    agenda_add(&network->due[DUE_CIRCUIT_ENDS],
               start + farthest + payload_flits(network, trunk) * network->settings.net_slots,
               trunk->order, trunk);
}

static void connect_trees(Network *network, int64_t start) {
    WormQueue waiting = network->trees, deferring = network->deferring;
    network->trees.first = NULL;
    bool has_connected = false;
    for (Worm *trunk; (trunk = queue_take(&waiting));) {
        bool is_free = is_tree_free(network, trunk);
        if (is_free)
            reserve_tree(network, trunk, start);
        else
            queue_append(&network->trees, trunk);
        has_connected |= is_free;
    }
    if (!has_connected || !deferring.first)
        return;
    network->deferring.first = NULL;
    for (Worm *worm; (worm = queue_take(&deferring));)
        begin_circuit(network, worm);
    connect_trees(network, start);
}

static void close_tree(Network *network, Worm *trunk) {
    WormQueue copies = {trunk->branches};
    for (Worm *copy; (copy = queue_take(&copies));) {
        if (copy->kind == WORM_LEAF) {
            hang_up(network, copy);
            continue;
        }
        release_path(network, copy, trunk->asks);
        pool_give_back(&network->worm_pool, copy);
    }
    end_trunk(network, trunk);
}

static void close_circuit(Network *network, Worm *probe) {
    release_path(network, probe, probe->asks);
    worm_has_left(network, probe);
    hang_up(network, probe);
}

void run_circuits(Network *network) {
    array_each (index, &network->ejecting)
        connect_probes(network, &network->nodes[*index]);
    network->ejecting.count = 0;
    connect_trees(network, network->now);
    if (agenda_next(&network->due[DUE_CIRCUIT_ENDS]) > network->now)
        return;
    while (agenda_next(&network->due[DUE_CIRCUIT_ENDS]) <= network->now) {
        Worm *worm = agenda_take(&network->due[DUE_CIRCUIT_ENDS]);
        if (worm->kind == WORM_TRUNK)
            close_tree(network, worm);
        else
            close_circuit(network, worm);
    }
    connect_trees(network, network->now + 1);
}
