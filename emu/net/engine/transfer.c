// Moving flits. A wire sleeps when none of its hops can move, and a neighbouring hop wakes it.
#include "emu/net/engine/engine.h"

void tell_crossing(const Network *network, const Hop *hop, int64_t flit, int64_t body) {
    const Worm *worm = hop->worm;
    uint32_t packet = worm->first_packet + (uint32_t)(flit / worm->packet_flits);
    Crossing crossing = {
        worm->message->given.payload, packet, hop->link, hop->header_cycle, network->now, body};
    network->observer(network->observer_context, &crossing);
    crossing.link = hop->exit_link;
    if (crossing.link != NO_LINK)
        network->observer(network->observer_context, &crossing);
}

void start_header_wait(Network *network, Worm *worm) {
    worm->asks = network->now + network->settings.net_th;
    queue_append(&network->routing, worm);
}

void start_ejecting(Network *network, Worm *worm) {
    Node *node = &network->nodes[worm->position.at];
    if (!node->ejecting)
        array_push(&network->ejecting, worm->position.at);
    insert_by_age(&node->ejecting, worm);
}

// A later stored packet begins its header's wait once it is whole and the one before has gone.
void open_if_whole(Network *network, Hop *hop) {
    if (hop->opens != NEVER)
        return;
    const Worm *worm = hop->worm;
    bool is_at_source = hop->behind == &worm->source && worm->kind == WORM_PLAIN;
    int64_t stored = is_at_source ? worm->flits : hop->behind->crossed;
    if (stored < hop->crossed + worm->packet_flits && stored < worm->flits)
        return;
    hop->opens = network->now + network->settings.net_th;
    agenda_add(&network->due[DUE_OPENINGS], hop->opens, hop->link, hop->wire);
}

static void packet_is_stored(Network *network, Hop *hop) {
    Worm *worm = hop->worm;
    if (hop->crossed <= worm->packet_flits && worm->position.at != worm->position.destination &&
        hop->ahead == &worm->sink && worm->kind == WORM_PLAIN)
        start_header_wait(network, worm);
    if (hop->crossed < worm->flits) {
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
    if (within < worm->packet_flits - 1 && hop->crossed < worm->flits)
        return;
    if (network->observer && !network->circuits)
        tell_crossing(network, hop, hop->crossed - 1, hop->header_cycle + 1);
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
    else
        mark_changed(network, hop->junction);
}

static void header_is_through(Network *network, const Hop *hop) {
    Worm *worm = hop->worm;
    if (worm->position.at == worm->position.destination)
        start_ejecting(network, worm);
    else if (!network->stores)
        start_header_wait(network, worm);
}

ALWAYS_INLINE bool can_move(const Network *network, const Hop *hop, bool has_delays) {
    return has_flit_and_room(hop) &&
           (!has_delays ||
            (hop->opens <= network->now && (!network->credits || has_credit(network, hop))));
}

// Round robin: the first holder that can move does, and goes to the back.
ALWAYS_INLINE Hop *take_turn(const Network *network, Wire *wire, bool has_delays) {
    for (Ring *place = wire->holders.next; place != &wire->holders; place = place->next)
        if (can_move(network, hop_at(place), has_delays)) {
            stop_holding(hop_at(place));
            start_holding(hop_at(place));
            return hop_at(place);
        }
    return NULL;
}

// Whether a lone holder can move cannot be predicted, so it is listed without a branch.
ALWAYS_INLINE size_t choose_moves(Network *network, bool has_delays) {
    Hop **move = network->moves;
    for (Wire **next = network->awake, **end = network->awake_end; next != end; next++) {
        Wire *wire = *next;
        Ring *first = wire->holders.next;
        wire->awake = false;
        if (first == wire->holders.previous) {
            Hop *hop = *move = hop_at(first == &wire->holders ? &network->nobody.ring : first);
            move += can_move(network, hop, has_delays);
        } else if ((*move = take_turn(network, wire, has_delays))) {
            move++;
        }
    }
    return (size_t)(move - network->moves);
}

static void move_flit(Network *network, Hop *hop) {
    hop->crossed++;
    network->link_flits[hop->link]++;
    wake(network, hop->wire);
    wake(network, hop->behind->wire);
    wake(network, hop->ahead->wire);
    if (network->credits)
        send_credit(network, hop->behind);
    if (network->follows_flits)
        follow_flit(network, hop);
    if (hop->worm->kind == WORM_BRANCH) {
        feed_branches(network, hop);
        return;
    }
    if (hop->crossed == 1)
        header_is_through(network, hop);
    if (hop->crossed == hop->flits)
        tail_is_through(network, hop);
}

// move_flit for all, where only headers and tails need attention. Which flits those are cannot be
// predicted, so they are listed without a branch.
static void move_plain_flits(Network *network, size_t count) {
    Hop **header = network->headers, **tail = network->tails;
    Wire **awake = network->awake;
    uint64_t *link_flits = network->link_flits;
    // The hop behind can have waited only if its buffer was full, but to let it sleep changes the
    // order of the wires.
    int64_t waking_room = network->heeds_order ? UNBOUNDED : 1;
    for (Hop **move = network->moves, **end = move + count; move != end; move++) {
        Hop *hop = *header = *tail = *move;
        int64_t crossed = ++hop->crossed;
        header += crossed == 1;
        tail += crossed == hop->flits;
        link_flits[hop->link]++;
        int64_t room = hop->behind->capacity - (hop->behind->crossed - crossed);
        Wire *behind[] = {&network->nowhere, hop->behind->wire};
        awake = list_awake(awake, hop->wire);
        awake = list_awake(awake, behind[room <= waking_room]);
        awake = list_awake(awake, hop->ahead->wire);
    }
    network->awake_end = awake;
    for (Hop **hop = network->headers; hop != header; hop++)
        header_is_through(network, *hop);
    for (Hop **hop = network->tails; hop != tail; hop++)
        tail_is_through(network, *hop);
}

// Every move is chosen before any is made, so that all see the cycle's start. Most runs are plain:
// they have no stored packets, late credits, buses, multicast or observer.
void transfer_flits(Network *network) {
    while (agenda_next(&network->due[DUE_OPENINGS]) <= network->now)
        wake(network, agenda_take(&network->due[DUE_OPENINGS]));
    bool has_delays = network->credits || network->stores;
    size_t count = has_delays ? choose_moves(network, true) : choose_moves(network, false);
    network->awake_end = network->awake;
    network->totals.flit_hops += count;
    if (!has_delays && !network->follows_flits && !network->has_branches) {
        move_plain_flits(network, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        move_flit(network, network->moves[i]);
}

static void finish_worm(Network *network, Worm *worm) {
    while (holds_hops(worm))
        remove_hop(network, worm->source.ahead);
    worm_has_arrived(network, worm);
}

// A flit of the oldest worm that has one here.
static void eject_at(Network *network, Node *node) {
    for (Worm **slot = &node->ejecting, *worm; (worm = *slot); slot = &worm->next) {
        if (worm->sink.crossed == worm->sink.behind->crossed || worm->sink.behind->follows)
            continue;
        network->ejected++;
        wake(network, worm->sink.behind->wire);
        if (network->credits)
            send_credit(network, worm->sink.behind);
        if (++worm->sink.crossed == worm->flits) {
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
