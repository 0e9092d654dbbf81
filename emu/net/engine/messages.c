// A message's life at its two ends: queueing, leaving as worms, and arriving in order.
#include "emu/net/engine/engine.h"

enum { SOURCE_SHIFT = 48 };

static int64_t words_in_first_packet(const Settings *settings, uint32_t words) {
    bool whole = !settings->net_packet || settings->net_packet > words ||
                 settings->net_switching == SWITCHING_CIRCUIT;
    return whole ? words : settings->net_packet;
}

static int64_t packets_in(const Settings *settings, uint32_t words) {
    int64_t each = words_in_first_packet(settings, words);
    return each == words ? 1 : (words + each - 1) / each;
}

int64_t network_idle_cycles(const Settings *settings, uint32_t words, size_t links) {
    int64_t setup = settings->net_ts + settings->net_tr, th = settings->net_th;
    int64_t payload = words * settings->net_tw, l = (int64_t)links;
    int64_t later_packets = l ? packets_in(settings, words) - 1 : 0;
    if (settings->net_switching != SWITCHING_STORE_FORWARD)
        return setup + payload + th * l + later_packets;
    int64_t first = words_in_first_packet(settings, words) * settings->net_tw;
    return setup + (l ? (first + th) * l + payload - first + later_packets * th : 0);
}

void network_send(Network *network, NetMessage message) {
    const Settings *settings = &network->settings;
    Node *node = &network->nodes[message.source];
    Message *record = pool_take(&network->message_pool, sizeof *record);
    *record = (Message){message, (uint64_t)message.source << SOURCE_SHIFT | node->sent_count++};
    network->undelivered++;
    network->totals.messages++;
    if (message.source == message.destination) {
        int64_t due = message.sent + network_idle_cycles(settings, message.words, 0);
        if (due > node->last_local_arrival)
            node->last_local_arrival = due;
        agenda_add(&network->arrivals, node->last_local_arrival, record->order, record);
        return;
    }
    node->backlog++;
    agenda_add(&network->starts, message.sent + settings->net_ts + settings->net_th - 1,
               record->order, record);
}

// Where the last message between the same two nodes is linked in, or the end of its bucket.
static Message **latest_like(Network *network, const Message *message) {
    uint32_t source = message->given.source, destination = message->given.destination;
    uint64_t hash = ((uint64_t)source * LIMIT_NODES + destination) * 0x9e3779b97f4a7c15U >> 32;
    Message **slot = &network->latest[hash & network->latest_mask];
    while (*slot && ((*slot)->given.source != source || (*slot)->given.destination != destination))
        slot = &(*slot)->next;
    return slot;
}

static void join_sequence(Network *network, Message *message) {
    Message **slot = latest_like(network, message), *earlier = *slot;
    message->next = earlier ? earlier->next : NULL;
    message->has_predecessor = earlier != NULL;
    if (earlier)
        earlier->successor = message;
    *slot = message;
}

static void place_at_source(Worm *worm) {
    const NetMessage *given = &worm->message->given;
    worm->position = (Position){given->source, given->destination, given->source};
    worm->hops = 0;
    worm->has_left = false;
}

static Worm *new_worm(Network *network, Message *message, int64_t flits, int64_t packet_flits) {
    Worm *worm = pool_take(&network->worm_pool, sizeof *worm);
    *worm = (Worm){
        .source = {.crossed = flits, .ahead = &worm->sink, .wire = &network->nowhere},
        .sink = {.behind = &worm->source, .wire = &network->nowhere},
        .message = message,
        .sent = message->given.sent,
        .order = message->order,
        .packet_flits = packet_flits,
    };
    place_at_source(worm);
    message->worms++;
    message->worms_at_source++;
    if (flits > network->longest_worm)
        network->longest_worm = flits;
    return worm;
}

static Worm *worm_of_next_message(Network *network, Node *node) {
    const Settings *settings = &network->settings;
    Message *message = node->first_queued;
    if (!message)
        return NULL;
    node->first_queued = message->next;
    join_sequence(network, message);
    uint32_t words = message->given.words;
    return new_worm(network, message, words * settings->net_tw + packets_in(settings, words),
                    words_in_first_packet(settings, words) * settings->net_tw + 1);
}

// A node injects one worm at a time, and so a flit a cycle.
static void inject_next(Network *network, Node *node) {
    if (node->injecting)
        return;
    Worm *worm = queue_take(&node->resuming);
    if (!worm)
        worm = worm_of_next_message(network, node);
    if (!worm)
        return;
    node->injecting = true;
    worm->asks = network->now;
    ask_for_channel(network, worm);
}

void start_due_worms(Network *network) {
    while (agenda_next(&network->retries) <= network->now) {
        Worm *worm = agenda_take(&network->retries);
        Node *node = &network->nodes[worm->position.at];
        queue_append(&node->resuming, worm);
        inject_next(network, node);
    }
    while (agenda_next(&network->starts) <= network->now) {
        Message *message = agenda_take(&network->starts);
        Node *node = &network->nodes[message->given.source];
        *(node->first_queued ? &node->last_queued->next : &node->first_queued) = message;
        node->last_queued = message;
        inject_next(network, node);
    }
}

// The cut comes after the packet that is leaving the source, or is about to.
void cut_worm(Network *network, Worm *worm) {
    if (worm->has_left || flits_of(worm) <= worm->packet_flits)
        return;
    int64_t packets = worm->source.ahead->crossed / worm->packet_flits + 1;
    int64_t kept = packets * worm->packet_flits;
    if (kept >= flits_of(worm))
        return;
    Worm *rest = new_worm(network, worm->message, flits_of(worm) - kept, worm->packet_flits);
    rest->first_packet = worm->first_packet + (uint32_t)packets;
    worm->source.crossed = kept;
    queue_append(&network->nodes[rest->position.at].resuming, rest);
}

void worm_has_left(Network *network, Worm *worm) {
    Node *node = &network->nodes[worm->message->given.source];
    worm->has_left = true;
    if (--worm->message->worms_at_source == 0)
        node->backlog--;
    node->injecting = false;
    inject_next(network, node);
}

void resend_worm(Network *network, Worm *worm, int64_t due) {
    if (!worm->has_left)
        worm_has_left(network, worm);
    place_at_source(worm);
    if (worm->message->worms_at_source++ == 0)
        network->nodes[worm->position.at].backlog++;
    agenda_add(&network->retries, due, worm->order, worm);
}

// A message that overtook an earlier one waits for it at the destination.
void worm_has_arrived(Network *network, Worm *worm) {
    Message *message = worm->message;
    message->worms--;
    message->hops = worm->hops;
    pool_give_back(&network->worm_pool, worm);
    for (; message && !message->worms && !message->has_predecessor; message = message->successor) {
        agenda_add(&network->arrivals, network->now + 1 + network->settings.net_tr, message->order,
                   message);
        if (message->successor)
            message->successor->has_predecessor = false;
        else
            *latest_like(network, message) = message->next;
    }
}

Arrival deliver_next(Network *network) {
    const Settings *settings = &network->settings;
    Message *message = agenda_take(&network->arrivals);
    int64_t taken = network->now - message->given.sent;
    int64_t idle = network_idle_cycles(settings, message->given.words, message->hops);
    // Stored packets that part company can overlap their waits, and beat the formula.
    if (idle > taken)
        idle = taken;
    int64_t setup = settings->net_ts + settings->net_tr;
    Arrival arrival = {message->given, network->now, setup, idle - setup, taken - idle};
    network->totals.arrived++;
    network->totals.setup += arrival.setup;
    network->totals.network += arrival.network;
    network->totals.blocking += arrival.blocking;
    network->undelivered--;
    pool_give_back(&network->message_pool, message);
    return arrival;
}
