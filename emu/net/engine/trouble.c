// Noticing that some worms will never arrive, and saying why.
#include "emu/net/engine/engine.h"

enum { HOPELESS_DROPS = 64 };

typedef ARRAY(Worm *) Worms;

static void name_packet(const Network *network, const Worm *worm, Buffer *out) {
    const NetMessage *given = &worm->message->given;
    buffer_printf(out, "the %s from node %u to node %u", network->circuits ? "probe" : "packet",
                  given->source, given->destination);
}

static void name_link(const Network *network, uint32_t link, Buffer *out) {
    buffer_printf(out, "link %u -> %u", network->topology->link_source[link],
                  network->topology->link_target[link]);
}

// Until its header moves, it will release nothing more.
static bool is_frozen(const Worm *worm) {
    const Hop *source = &worm->source;
    if (!worm->has_left && source->crossed < worm->flits &&
        source->crossed - source->ahead->crossed < source->capacity)
        return false;
    for (const Hop *hop = worm->source.ahead; hop != &worm->sink; hop = hop->ahead)
        if (has_flit_and_room(hop))
            return false;
    return true;
}

// The front of one of the way's queues, if stuck worms hold all its channels. `joiner`, unless it
// is NULL, must also be unable to queue in any.
static const Hop *lasting_holder(const Network *network, const Worm *joiner, const Way *way) {
    const Hop *holder = NULL;
    uint32_t lasting = 0;
    for (const Hop *hop = first_holder(&network->wires[way->link]); hop; hop = next_holder(hop)) {
        if (way_includes(way, hop->channel) && hop->worm->stuck && hop->front->worm->stuck &&
            !(joiner && may_follow(network, joiner, way, hop))) {
            lasting++;
            holder = hop->front;
        }
    }
    return lasting > way->highest - way->lowest ? holder : NULL;
}

static bool has_hope_of_detour(const Network *network, const Worm *worm) {
    const uint32_t *links = &network->topology->first_link[worm->position.at];
    for (uint32_t link = links[0]; may_detour(network, worm) && link < links[1]; link++) {
        Way way;
        if (find_detour(network, worm, link, &way) && !lasting_holder(network, NULL, &way))
            return true;
    }
    return false;
}

static const Hop *front_of_queue(const Hop *hop) {
    while (hop->follower)
        hop = hop->follower;
    return hop->front;
}

// The hop in its way, if it queues behind a stuck worm or they hold every channel that it could
// take.
static const Hop *lasting_obstacle(const Network *network, const Worm *worm) {
    if (worm->sink.behind->follows) {
        const Hop *front = front_of_queue(worm->sink.behind);
        return front->worm->stuck ? front : NULL;
    }
    Way ways[MOST_WAYS];
    size_t count = router_ways(network->router, &worm->position, ways);
    for (size_t i = 1; i < count; i++)
        if (!lasting_holder(network, worm, &ways[i]))
            return NULL;
    return has_hope_of_detour(network, worm) ? NULL : lasting_holder(network, worm, &ways[0]);
}

// Leaves the worms that wait only for each other.
static void keep_the_stuck(const Network *network, Worms *worms) {
    for (size_t before = 0; before != worms->count;) {
        before = worms->count;
        worms->count = 0;
        for (size_t i = 0; i < before; i++) {
            Worm *worm = worms->items[i];
            worm->stuck = lasting_obstacle(network, worm) != NULL;
            if (worm->stuck)
                worms->items[worms->count++] = worm;
        }
    }
}

static void describe_cycle(Network *network, Worm *start) {
    Buffer *out = &network->trouble_text;
    for (; !start->visited; start = lasting_obstacle(network, start)->worm)
        start->visited = true;
    const Worm *worm = start;
    do {
        const Hop *obstacle = lasting_obstacle(network, worm);
        name_packet(network, worm, out);
        const Hop *held = worm->sink.behind;
        if (held->follows && held->behind != &worm->source)
            held = held->behind;
        buffer_add(out, " holds ");
        name_link(network, held->link, out);
        buffer_add(out, worm->sink.behind->follows ? " and queues on " : " and waits for ");
        name_link(network, obstacle->link, out);
        buffer_add_char(out, '\n');
        worm = obstacle->worm;
    } while (worm != start);
}

static void suspect(Worms *worms, Worm *worm) {
    worm->stuck = holds_hops(worm) && is_frozen(worm);
    if (worm->stuck)
        array_push(worms, worm);
}

static void suspect_followers(const Network *network, Worms *worms) {
    for (uint32_t link = 0; link < network->topology->link_count; link++)
        for (const Hop *newest = first_holder(&network->wires[link]); newest;
             newest = next_holder(newest))
            for (const Hop *hop = newest->front->follower; hop; hop = hop->follower)
                suspect(worms, hop->worm);
}

// A crossing is otherwise told when its tail has passed, which here it never will.
static void tell_held_links(const Network *network, const Worm *worm) {
    for (const Hop *hop = worm->source.ahead; hop != &worm->sink; hop = hop->ahead)
        if (hop->crossed < worm->flits && hop->crossed % worm->packet_flits)
            tell_crossing(network, hop, hop->crossed, hop->header_cycle + 1);
}

void look_for_deadlock(Network *network) {
    network->cycles_unchecked = 0;
    if (!(network->waiting_headers + network->following_headers) || network->buses ||
        network->trouble)
        return;
    Worms worms = {0};
    for (uint32_t vertex = 0; vertex < network->topology->vertex_count; vertex++)
        for (Worm *worm = network->junctions[vertex].waiting.first; worm; worm = worm->next)
            suspect(&worms, worm);
    if (network->following_headers)
        suspect_followers(network, &worms);
    keep_the_stuck(network, &worms);
    if (worms.count) {
        network->trouble = NETWORK_DEADLOCK;
        describe_cycle(network, worms.items[0]);
    }
    for (size_t i = 0; network->observer && i < worms.count; i++)
        tell_held_links(network, worms.items[i]);
    array_free(&worms);
}

// Many drops are not enough, since a slow worm may rightly be in the way. The drought must also
// have lasted longer than any header takes to get as far as one has ever got.
void look_for_livelock(Network *network, const Worm *dropped) {
    double per_hop =
        (double)(network->settings.net_th + (network->stores ? network->longest_worm : 0) +
                 (network->credits ? network->settings.net_credit : 0));
    double slowest = per_hop * (network->most_hops + 1) * network->router->channels * 2;
    if (network->trouble || dropped->futile_drops < HOPELESS_DROPS ||
        (double)(network->now - dropped->futile_since) < slowest)
        return;
    network->trouble = NETWORK_LIVELOCK;
    name_packet(network, dropped, &network->trouble_text);
    buffer_printf(&network->trouble_text, " was dropped %u times while nothing arrived anywhere\n",
                  dropped->futile_drops);
}

const char *network_trouble(const Network *network) {
    return buffer_text(&network->trouble_text);
}
