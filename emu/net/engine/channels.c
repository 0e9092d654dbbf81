// Giving channels to headers. A channel's buffer is a queue of worms: only the newest can still be
// entering it, and only the oldest leaving. A junction is looked at only when a header reaches it,
// or a tail enters or leaves one of its channels, so waiting costs nothing.
#include "emu/net/engine/engine.h"

void ask_for_channel(Network *network, Worm *worm) {
    worm->awaits_front = worm->sink.behind->follows;
    if (worm->awaits_front)
        return;
    uint32_t index = network->buses ? bus_junction(network, worm) : worm->position.at;
    WormQueue *waiting = &network->junctions[index].waiting;
    if (!waiting->first || is_older(waiting->last, worm))
        queue_append(waiting, worm);
    else
        insert_by_age(&waiting->first, worm);
    network->waiting_headers++;
    mark_changed(network, index);
}

int64_t buffer_capacity(const Network *network, const Worm *worm) {
    const Settings *settings = &network->settings;
    bool needs_packet =
        settings->net_switching != SWITCHING_WORMHOLE && worm->packet_flits > settings->net_buffer;
    // The one more is the link's own register, without which a full buffer would leave gaps.
    return (needs_packet ? worm->packet_flits : settings->net_buffer) + 1;
}

Hop *add_hop(Network *network, Worm *worm, uint32_t link, Wire *wire, uint32_t junction) {
    Hop *hop = pool_take(&network->hop_pool, sizeof *hop);
    *hop = (Hop){
        .behind = worm->sink.behind,
        .ahead = &worm->sink,
        .front = hop,
        .flits = worm->flits,
        .capacity = worm->kind == WORM_BRANCH ? UNBOUNDED : buffer_capacity(network, worm),
        .wire = wire,
        .worm = worm,
        .link = link,
        .exit_link = NO_LINK,
        .junction = junction,
    };
    hop->behind->ahead = worm->sink.behind = hop;
    if (!wire->holders.next) // wires that are never used take no memory
        wire->holders = (Ring){&wire->holders, &wire->holders};
    start_holding(hop);
    wake(network, wire);
    worm->position.at = network->topology->link_target[link];
    if (++worm->hops > network->most_hops)
        network->most_hops = worm->hops;
    return hop;
}

static void queue_behind(Network *network, Hop *hop, Hop *leader) {
    stop_holding(leader);
    hop->front = leader->front;
    hop->queued = leader->queued + leader->crossed;
    hop->capacity -= hop->queued;
    hop->follows = true;
    if (leader->datelines > hop->datelines)
        hop->datelines = leader->datelines;
    leader->front = leader;
    leader->capacity = 0; // so each flit that leaves wakes the wire, for those behind
    leader->follower = hop;
    network->following_headers++;
}

void take_channel(Network *network, Worm *worm, const Way *way, Vacancy vacancy) {
    Hop *hop = add_hop(network, worm, way->link, &network->wires[way->link], worm->position.at);
    hop->channel = vacancy.channel;
    hop->datelines = way->lowest;
    worm->position.escaped |= way->escape;
    if (vacancy.leader)
        queue_behind(network, hop, vacancy.leader);
}

static void promote_follower(Network *network, const Hop *hop) {
    Hop *newest = first_holder(hop->wire), *follower = hop->follower;
    while (newest->channel != hop->channel)
        newest = next_holder(newest);
    newest->front = follower;
    newest->queued -= hop->crossed;
    newest->capacity += hop->crossed;
    wake(network, hop->wire);
    follower->follows = false;
    network->following_headers--;
    if (follower->worm->awaits_front)
        ask_for_channel(network, follower->worm);
}

void release_channel(Network *network, Hop *hop) {
    if (hop->wire == &network->nowhere)
        return;
    if (hop->follower)
        promote_follower(network, hop);
    else
        stop_holding(hop);
    hop->wire = &network->nowhere;
    mark_changed(network, hop->junction);
}

void remove_hop(Network *network, Hop *hop) {
    release_channel(network, hop);
    hop->behind->ahead = hop->ahead;
    hop->ahead->behind = hop->behind;
    pool_give_back(&network->hop_pool, hop);
}

// A worm that fits whole lets go of all behind it, so it may queue anywhere. Any other would wait
// for its leader while it holds channels, and so must keep the rule of routing.h.
bool may_follow(const Network *network, const Worm *worm, const Way *way, const Hop *leader) {
    const Settings *settings = &network->settings;
    if (leader->crossed < leader->flits || network->circuits)
        return false;
    int64_t room = buffer_capacity(network, worm) - leader->queued - leader->crossed;
    if (room >= worm->uncut_flits)
        return true;
    if (settings->net_switching != SWITCHING_WORMHOLE && room < worm->packet_flits)
        return false;
    return settings->net_conflict == CONFLICT_BLOCK && leader->datelines <= way->lowest &&
           (way->escape || network->router->routing != ROUTING_ADAPTIVE);
}

static Hop *shortest_queue(const Network *network, const Worm *worm, const Way *way) {
    Hop *best = NULL;
    for (Hop *hop = first_holder(&network->wires[way->link]); hop; hop = next_holder(hop))
        if (way_includes(way, hop->channel) && may_follow(network, worm, way, hop) &&
            (!best || hop->queued + hop->crossed - hop->front->ahead->crossed <
                          best->queued + best->crossed - best->front->ahead->crossed))
            best = hop;
    return best;
}

bool find_channel(const Network *network, const Worm *worm, const Way *way, Vacancy *vacancy) {
    uint64_t taken = 0;
    uint32_t held = 0;
    for (const Hop *hop = first_holder(&network->wires[way->link]); hop;
         hop = next_holder(hop), held++)
        taken |= (uint64_t)way_includes(way, hop->channel) << (hop->channel - way->lowest) % 64;
    uint32_t lowest_empty = (uint32_t)__builtin_ctzll(~taken);
    if (lowest_empty <= way->highest - way->lowest) {
        *vacancy = (Vacancy){way->lowest + lowest_empty, held};
        return true;
    }
    Hop *leader = shortest_queue(network, worm, way);
    *vacancy = (Vacancy){leader ? leader->channel : 0, held, leader};
    return leader != NULL;
}

static bool is_emptier(Vacancy a, Vacancy b) {
    return !a.leader != !b.leader ? !a.leader : a.held < b.held;
}

// Takes the least busy link that has a channel. False if the header goes on waiting.
static bool serve_header(Network *network, Worm *worm) {
    Way ways[MOST_WAYS];
    size_t count = 1;
    if (worm->kind == WORM_BRANCH)
        ways[0] = (Way){worm->branch_link, BRANCH_CHANNEL, BRANCH_CHANNEL};
    else
        count = router_ways(network->router, &worm->position, ways);
    const Way *best = NULL;
    Vacancy emptiest = {0};
    for (size_t i = 0; i < count && !(best && (ways[i].escape || !emptiest.held)); i++) {
        Vacancy vacancy;
        if (find_channel(network, worm, &ways[i], &vacancy) &&
            (!best || is_emptier(vacancy, emptiest))) {
            best = &ways[i];
            emptiest = vacancy;
        }
    }
    if (!best)
        return worm->kind != WORM_BRANCH && resolve_conflict(network, worm, ways, count);
    take_channel(network, worm, best, emptiest);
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

__attribute__((flatten)) void allocate_channels(Network *network) {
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
    if (network->dropped.first || network->absorbed.count)
        clear_blocked_worms(network);
}
