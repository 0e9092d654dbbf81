// Giving channels to headers. A junction is looked at only when a header reaches it or one of its
// channels is released, so waiting costs nothing.
#include "emu/net/engine/engine.h"

static void mark_changed(Network *network, uint32_t index) {
    Junction *junction = &network->junctions[index];
    if (junction->changed || !junction->waiting.first)
        return;
    junction->changed = true;
    array_push(&network->changed, index);
}

void ask_for_channel(Network *network, Worm *worm) {
    uint32_t index = network->buses ? bus_junction(network, worm) : worm->position.at;
    WormQueue *waiting = &network->junctions[index].waiting;
    if (!waiting->first || is_older(waiting->last, worm))
        queue_append(waiting, worm);
    else
        insert_by_age(&waiting->first, worm);
    network->waiting_headers++;
    mark_changed(network, index);
}

static int64_t buffer_capacity(const Network *network, const Worm *worm) {
    // The one more is the link's own register, without which a full buffer would leave gaps.
    switch (network->settings.net_switching) {
    case SWITCHING_WORMHOLE: return network->settings.net_buffer + 1;
    case SWITCHING_CIRCUIT: return 2;
    default: return worm->packet_flits + 1;
    }
}

Hop *add_hop(Network *network, Worm *worm, uint32_t link, Wire *wire, uint32_t junction) {
    Hop *hop = pool_take(&network->hop_pool, sizeof *hop);
    *hop = (Hop){
        .behind = worm->sink.behind,
        .ahead = &worm->sink,
        .capacity = buffer_capacity(network, worm),
        .wire = wire,
        .worm = worm,
        .link = link,
        .exit_link = NO_LINK,
        .junction = junction,
    };
    hop->behind->ahead = worm->sink.behind = hop;
    Hop **end = &wire->holders;
    while (*end)
        end = &(*end)->next_holder;
    *end = hop;
    wake(network, wire);
    worm->position.at = network->topology->link_target[link];
    if (++worm->hops > network->most_hops)
        network->most_hops = worm->hops;
    return hop;
}

void take_channel(Network *network, Worm *worm, const Way *way, uint32_t channel) {
    add_hop(network, worm, way->link, &network->wires[way->link], worm->position.at)->channel =
        channel;
    worm->position.escaped |= way->escape;
}

void release_channel(Network *network, Hop *hop) {
    if (hop->wire == &network->nowhere)
        return;
    Hop **slot = &hop->wire->holders;
    while (*slot != hop)
        slot = &(*slot)->next_holder;
    *slot = hop->next_holder;
    hop->wire = &network->nowhere;
    mark_changed(network, hop->junction);
}

void remove_hop(Network *network, Hop *hop) {
    release_channel(network, hop);
    hop->behind->ahead = hop->ahead;
    hop->ahead->behind = hop->behind;
    pool_give_back(&network->hop_pool, hop);
}

bool find_channel(const Network *network, const Way *way, uint32_t *channel, uint32_t *held) {
    uint32_t taken = 0;
    *held = 0;
    for (const Hop *hop = network->wires[way->link].holders; hop; hop = hop->next_holder) {
        if (way_includes(way, hop->channel))
            taken |= 1U << (hop->channel - way->lowest);
        ++*held;
    }
    *channel = way->lowest + (uint32_t)__builtin_ctz(~taken);
    return *channel <= way->highest;
}

// Takes the least busy link that has a channel. False if the header goes on waiting.
static bool serve_header(Network *network, Worm *worm) {
    Way ways[MOST_WAYS];
    size_t count = router_ways(network->router, &worm->position, ways);
    const Way *best = NULL;
    uint32_t best_channel = 0, least_held = UINT32_MAX;
    for (size_t i = 0; i < count && !(best && ways[i].escape); i++) {
        uint32_t channel, held;
        if (find_channel(network, &ways[i], &channel, &held) && held < least_held) {
            best = &ways[i];
            best_channel = channel;
            least_held = held;
        }
    }
    if (!best)
        return resolve_conflict(network, worm, ways, count);
    take_channel(network, worm, best, best_channel);
    return true;
}

static void serve_router(Network *network, Junction *junction) {
    WormQueue asking = junction->waiting;
    junction->waiting.first = NULL;
    for (Worm *worm; (worm = queue_take(&asking));) {
        if (serve_header(network, worm))
            network->waiting_headers--;
        else
            queue_append(&junction->waiting, worm);
    }
}

void allocate_channels(Network *network) {
    while (network->routing.first && network->routing.first->asks <= network->now)
        ask_for_channel(network, queue_take(&network->routing));
    // What changes from here on is seen in the next cycle.
    Numbers serving = network->changed;
    network->changed = network->serving;
    network->changed.count = 0;
    network->serving = serving;
    array_each (index, &serving) {
        network->junctions[*index].changed = false;
        if (network->buses)
            arbitrate(network, *index);
        else
            serve_router(network, &network->junctions[*index]);
    }
    if (network->dropped.first)
        remove_dropped_worms(network);
}
