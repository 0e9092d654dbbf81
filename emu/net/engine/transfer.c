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
        hop->header_cycle + 1,
    };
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
    agenda_add(&network->openings, hop->opens, hop->link, hop->wire);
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
    else
        mark_changed(network, hop->junction);
}

// Round robin: the first holder that can move does, and goes to the back.
ALWAYS_INLINE Hop *take_turn(const Network *network, Wire *wire, bool is_plain) {
    for (Hop **slot = &wire->holders, *hop; (hop = *slot); slot = &hop->next_holder) {
        if (!(has_flit_and_room(hop) & (is_plain || hop->opens <= network->now)) ||
            (!is_plain && network->credits && !has_credit(network, hop)))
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

ALWAYS_INLINE void move_flit(Network *network, Hop *hop, bool is_plain) {
    Worm *worm = hop->worm;
    hop->crossed++;
    network->link_flits[hop->link]++;
    wake(network, hop->wire);
    wake(network, hop->behind->wire);
    wake(network, hop->ahead->wire);
    if (!is_plain && network->credits)
        send_credit(network, hop->behind);
    if (!is_plain && network->follows_flits)
        follow_flit(network, hop);
    if (worm->kind == WORM_BRANCH) {
        feed_branches(network, hop);
        return;
    }
    if (hop->crossed == 1 && worm->position.at == worm->position.destination)
        start_ejecting(network, worm);
    else if (hop->crossed == 1 && !network->stores)
        start_header_wait(network, worm);
    if (hop->crossed == worm->flits)
        tail_is_through(network, hop);
}

// Every move is chosen before any is made, so that all see the cycle's start.
ALWAYS_INLINE void move_flits(Network *network, bool is_plain) {
    Hop **moves = network->moves;
    size_t count = 0;
    for (Wire **wire = network->awake, **end = wire + network->awake_count; wire != end; wire++) {
        (*wire)->awake = false;
        Hop *hop = take_turn(network, *wire, is_plain);
        if (hop)
            moves[count++] = hop;
    }
    network->awake_count = 0;
    network->totals.flit_hops += count;
    for (size_t i = 0; i < count; i++)
        move_flit(network, moves[i], is_plain);
}

// Most runs have no stored packets, late credits or observer, and get a loop without those tests.
void transfer_flits(Network *network) {
    while (agenda_next(&network->openings) <= network->now)
        wake(network, agenda_take(&network->openings));
    if (network->credits || network->follows_flits || network->stores)
        move_flits(network, false);
    else
        move_flits(network, true);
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
