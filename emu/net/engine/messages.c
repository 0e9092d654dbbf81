// A message's life at its two ends: queueing, becoming worms, and arriving in order.
#include "emu/net/engine/engine.h"

enum { SOURCE_SHIFT = 48 };

static int64_t words_in_first_packet(const Settings *settings, uint32_t words) {
    bool whole = !settings->net_packet || settings->net_packet > words ||
                 settings->net_switching == SWITCHING_CIRCUIT;
    return whole ? words : settings->net_packet;
}

int64_t message_packets(const Settings *settings, uint32_t words) {
    int64_t each = words_in_first_packet(settings, words);
    return each == words ? 1 : (words + each - 1) / each;
}

int64_t message_flits(const Settings *settings, uint32_t words) {
    return message_packets(settings, words) + words * settings->net_tw;
}

int64_t network_slots(const Settings *settings) {
    return settings->net_switching == SWITCHING_CIRCUIT ? settings->net_slots : 1;
}

int64_t network_idle_cycles(const Settings *settings, uint32_t words, size_t links) {
    int64_t setup = settings->net_ts + settings->net_tr, th = settings->net_th;
    int64_t payload = words * settings->net_tw * network_slots(settings), l = (int64_t)links;
    int64_t later_packets = l ? message_packets(settings, words) - 1 : 0;
    if (settings->net_switching != SWITCHING_STORE_FORWARD)
        return setup + payload + th * l + later_packets;
    int64_t first = words_in_first_packet(settings, words) * settings->net_tw;
    return setup + (l ? (first + th) * l + payload - first + later_packets * th : 0);
}

Message *new_message(Network *network, NetMessage given) {
    uint64_t number = network->nodes[given.source].sent_count++;
    Message *message = pool_take(&network->message_pool, sizeof *message);
    *message = (Message){.given = given, .order = (uint64_t)given.source << SOURCE_SHIFT | number};
    return message;
}

void schedule_start(Network *network, Message *message) {
    const Settings *settings = &network->settings;
    network->nodes[message->given.source].backlog++;
    agenda_add(&network->due[DUE_STARTS],
               message->given.sent + settings->net_ts + settings->net_th - 1, message->order,
               message);
}

void network_send(Network *network, NetMessage message) {
    Message *record = new_message(network, message);
    network->undelivered++;
    network->totals.messages++;
    if (message.source != message.destination) {
        schedule_start(network, record);
        return;
    }
    Node *node = &network->nodes[message.source];
    int64_t due = message.sent + network_idle_cycles(&network->settings, message.words, 0);
    if (due > node->last_local_arrival)
        node->last_local_arrival = due;
    agenda_add(&network->due[DUE_ARRIVALS], node->last_local_arrival, record->order, record);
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
    worm->source.crossed = 0;
    worm->hops = 0;
    worm->has_left = false;
}

Worm *new_worm(Network *network, Message *message) {
    const Settings *settings = &network->settings;
    uint32_t words = network->circuits ? 0 : message->given.words;
    Worm *worm = pool_take(&network->worm_pool, sizeof *worm);
    *worm = (Worm){
        .source = {.ahead = &worm->sink, .wire = &network->nowhere},
        .sink = {.behind = &worm->source, .wire = &network->nowhere},
        .flits = message_flits(settings, words),
        .message = message,
        .sent = message->given.sent,
        .order = message->order,
        .packet_flits = words_in_first_packet(settings, words) * settings->net_tw + 1,
    };
    worm->uncut_flits = worm->flits;
    place_at_source(worm);
    if (worm->flits > network->longest_worm)
        network->longest_worm = worm->flits;
    return worm;
}

Worm *worm_of_next_message(Network *network, Node *node) {
    Message *message = node->first_queued;
    if (!message)
        return NULL;
    node->first_queued = message->next;
    for (Message *each = message->branches ? message->companion : message; each;
         each = each->companion)
        join_sequence(network, each);
    message->worms = message->worms_at_source = 1;
    Worm *worm = new_worm(network, message);
    worm->kind = message->branches ? WORM_TRUNK : WORM_PLAIN;
    return worm;
}

// The cut comes after the packet that is leaving the source, or is about to.
void cut_worm(Network *network, Worm *worm) {
    if (worm->has_left || worm->flits <= worm->packet_flits)
        return;
    int64_t packets = worm->source.ahead->crossed / worm->packet_flits + 1;
    int64_t kept = packets * worm->packet_flits;
    if (kept >= worm->flits)
        return;
    Worm *rest = new_worm(network, worm->message);
    rest->flits = rest->uncut_flits = worm->flits - kept;
    rest->first_packet = worm->first_packet + (uint32_t)packets;
    worm->flits = kept;
    for (Hop *hop = worm->source.ahead; hop != &worm->sink; hop = hop->ahead)
        hop->flits = kept;
    if (worm->source.crossed > kept)
        worm->source.crossed = kept;
    worm->message->worms++;
    worm->message->worms_at_source++;
    resume_worm(network, rest);
}

void resend_worm(Network *network, Worm *worm, int64_t due) {
    if (!worm->has_left)
        worm_has_left(network, worm);
    place_at_source(worm);
    if (worm->message->worms_at_source++ == 0)
        network->nodes[worm->position.at].backlog++;
    agenda_add(&network->due[DUE_RETRIES], due, worm->order, worm);
}

// A message that overtook an earlier one waits for it at the destination.
void worm_has_arrived(Network *network, Worm *worm) {
    Message *message = worm->message;
    message->worms--;
    message->hops = worm->hops;
    pool_give_back(&network->worm_pool, worm);
    for (; message && !message->worms && !message->has_predecessor; message = message->successor) {
        agenda_add(&network->due[DUE_ARRIVALS], network->now + 1 + network->settings.net_tr,
                   message->order, message);
        if (message->successor)
            message->successor->has_predecessor = false;
        else
            *latest_like(network, message) = message->next;
    }
}

Arrival deliver_next(Network *network) {
    const Settings *settings = &network->settings;
    Message *message = agenda_take(&network->due[DUE_ARRIVALS]);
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
