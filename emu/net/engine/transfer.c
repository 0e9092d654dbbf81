// Moving flits. A wire sleeps when none of its hops can move, and a neighbouring hop wakes it.
#include "emu/net/engine/engine.h"

static void report(const Network *network, const Hop *hop) {
    const Worm *worm = hop->worm;
    Crossing crossing = {
        worm->message->given.payload,
        worm->first_packet + (uint32_t)((hop->crossed - 1) / worm->packet_flits),
        hop->link,
        hop->header_cycle,
        network->now,
    };
    network->observer(network->observer_context, &crossing);
    crossing.link = hop->exit_link;
    if (crossing.link != NO_LINK)
        network->observer(network->observer_context, &crossing);
}

static void header_is_through(Network *network, Worm *worm) {
    if (worm->position.at != worm->position.destination) {
        worm->asks = network->now + network->settings.net_th;
        queue_append(&network->routing, worm);
        return;
    }
    Node *node = &network->nodes[worm->position.at];
    if (!node->ejecting)
        array_push(&network->ejecting, worm->position.at);
    insert_by_age(&node->ejecting, worm);
}

// A later stored packet begins its header's wait once it is whole and the one before has gone.
static void open_if_whole(Network *network, Hop *hop) {
    if (hop->opens != NEVER)
        return;
    int64_t stored = hop->behind->crossed;
    if (stored < hop->crossed + hop->worm->packet_flits && stored < flits_of(hop->worm))
        return;
    hop->opens = network->now + network->settings.net_th;
    agenda_add(&network->openings, hop->opens, hop->link, hop->wire);
}

static void packet_is_stored(Network *network, Hop *hop) {
    Worm *worm = hop->worm;
    if (hop->crossed <= worm->packet_flits && worm->position.at != worm->position.destination &&
        hop->ahead == &worm->sink)
        header_is_through(network, worm);
    if (hop->crossed < flits_of(worm)) {
        hop->opens = NEVER;
        open_if_whole(network, hop);
    }
    open_if_whole(network, hop->ahead);
}

static void follow_flit(Network *network, Hop *hop) {
    const Worm *worm = hop->worm;
    if (hop->exit_link != NO_LINK)
        network->link_flits[hop->exit_link]++;
    int64_t within = (hop->crossed - 1) % worm->packet_flits;
    if (within == 0)
        hop->header_cycle = network->now;
    if (within < worm->packet_flits - 1 && hop->crossed < flits_of(worm))
        return;
    if (network->observer && !network->circuits)
        report(network, hop);
    if (network->stores)
        packet_is_stored(network, hop);
}

static void tail_is_through(Network *network, Hop *hop) {
    Worm *worm = hop->worm;
    if (network->circuits)
        return; // the path is held until the last flit has arrived
    if (hop->behind == &worm->source)
        worm_has_left(network, worm);
    else
        remove_hop(network, hop->behind);
    if (hop->capacity == UNBOUNDED)
        release_channel(network, hop);
}

// Round robin: the first holder that can move does, and goes to the back.
static Hop *take_turn(Wire *wire, int64_t now) {
    for (Hop **slot = &wire->holders, *hop; (hop = *slot); slot = &hop->next_holder) {
        if (!(has_flit_and_room(hop) & (hop->opens <= now)))
            continue;
        if (hop->next_holder) {
            Hop *last = *slot = hop->next_holder;
            while (last->next_holder)
                last = last->next_holder;
            last->next_holder = hop;
            hop->next_holder = NULL;
        }
        return hop;
    }
    return NULL;
}

static void move_flit(Network *network, Hop *hop) {
    Worm *worm = hop->worm;
    hop->crossed++;
    network->link_flits[hop->link]++;
    wake(network, hop->wire);
    wake(network, hop->behind->wire);
    wake(network, hop->ahead->wire);
    if (hop->crossed == 1 && (!network->stores || worm->position.at == worm->position.destination))
        header_is_through(network, worm);
    if (network->follows_flits)
        follow_flit(network, hop);
    if (hop->crossed == flits_of(worm))
        tail_is_through(network, hop);
}

void transfer_flits(Network *network) {
    while (agenda_next(&network->openings) <= network->now)
        wake(network, agenda_take(&network->openings));
    // Every move is chosen before any is made, so that all see the cycle's start.
    size_t moves = 0;
    for (size_t i = 0; i < network->awake_count; i++) {
        Wire *wire = network->awake[i];
        wire->awake = false;
        Hop *hop = take_turn(wire, network->now);
        if (hop)
            network->moves[moves++] = hop;
    }
    network->awake_count = 0;
    network->totals.flit_hops += moves;
    for (size_t i = 0; i < moves; i++)
        move_flit(network, network->moves[i]);
}

static void finish_worm(Network *network, Worm *worm) {
    while (holds_hops(worm)) {
        if (network->circuits && network->observer)
            report(network, worm->source.ahead);
        remove_hop(network, worm->source.ahead);
    }
    if (network->circuits)
        worm_has_left(network, worm);
    worm_has_arrived(network, worm);
}

// A flit of the oldest worm that has one here.
static void eject_at(Network *network, Node *node) {
    for (Worm **slot = &node->ejecting, *worm; (worm = *slot); slot = &worm->next) {
        if (worm->sink.crossed == worm->sink.behind->crossed)
            continue;
        network->ejected++;
        wake(network, worm->sink.behind->wire);
        if (++worm->sink.crossed == flits_of(worm)) {
            *slot = worm->next;
            finish_worm(network, worm);
        }
        return;
    }
}

void eject_flits(Network *network) {
    size_t kept = 0;
    array_each (index, &network->ejecting) {
        eject_at(network, &network->nodes[*index]);
        if (network->nodes[*index].ejecting)
            network->ejecting.items[kept++] = *index;
    }
    network->ejecting.count = kept;
}
