// What a header does when it finds no channel: net.conflict.
#include "emu/net/engine/engine.h"
#include "isa/support/random.h"

enum { USUAL_DOUBLINGS = 6, MOST_DOUBLINGS = 20 };

// The router takes in the whole worm, so the channels behind it empty whatever lies ahead.
static void absorb(Network *network, Hop *hop) {
    hop->capacity = UNBOUNDED;
    if (hop->crossed == hop->flits)
        release_channel(network, hop);
    else
        wake(network, hop->wire);
}

static bool is_among(const Way *ways, size_t count, uint32_t link) {
    for (size_t i = 0; i < count; i++)
        if (ways[i].link == link)
            return true;
    return false;
}

bool may_detour(const Network *network, const Worm *worm) {
    return network->settings.net_conflict == CONFLICT_DETOUR && !has_switches(network->topology) &&
           worm->detours < network->settings.net_detours;
}

bool find_detour(const Network *network, const Worm *worm, uint32_t link, Way *way) {
    const Topology *topology = network->topology;
    const Router *router = network->router;
    uint32_t target = topology->link_target[link], onward = topology->first_link[target];
    if (holds_hops(worm) && target == topology->link_source[worm->sink.behind->link])
        return false;
    if (topology->first_link[target + 1] == onward + 1 &&
        topology->link_target[onward] == worm->position.at)
        return false;
    *way = (Way){link, 0, (router->slots ? router->slots : router->channels) - 1};
    return true;
}

// Takes the free link that ends nearest the destination.
static bool take_detour(Network *network, Worm *worm, const Way *ways, size_t count) {
    const Topology *topology = network->topology;
    Way best = {NO_LINK};
    Vacancy chosen = {0};
    uint32_t at = worm->position.at, nearest = UINT32_MAX;
    for (uint32_t link = topology->first_link[at]; link < topology->first_link[at + 1]; link++) {
        Way way;
        Vacancy vacancy;
        if (!find_detour(network, worm, link, &way) || is_among(ways, count, link) ||
            !find_channel(network, worm, &way, &vacancy) || vacancy.leader)
            continue;
        uint32_t distance = router_distance(network->router, topology->link_target[link],
                                            worm->position.destination);
        if (distance < nearest) {
            best = way;
            chosen = vacancy;
            nearest = distance;
        }
    }
    if (best.link == NO_LINK)
        return false;
    take_channel(network, worm, &best, chosen);
    // Absorbed there, it goes on as a new packet would, and the order of the links still holds.
    if (!network->circuits)
        absorb(network, worm->sink.behind);
    worm->position.origin = worm->position.at;
    worm->position.escaped = false;
    worm->detours++;
    network->totals.detours++;
    return true;
}

// A probe may wait for a finished circuit or a younger probe: such waits never form a cycle.
static bool probe_may_wait(const Network *network, const Worm *probe, const Way *ways,
                           size_t count) {
    for (size_t i = 0; i < count; i++)
        for (const Hop *hop = first_holder(&network->wires[ways[i].link]); hop;
             hop = next_holder(hop))
            if (hop->worm->position.at == hop->worm->position.destination ||
                is_older(probe, hop->worm))
                return true;
    return false;
}

bool resolve_conflict(Network *network, Worm *worm, const Way *ways, size_t count) {
    int64_t policy = network->settings.net_conflict;
    for (size_t i = 0; network->settings.net_packet && i < count; i++)
        for (Hop *hop = first_holder(&network->wires[ways[i].link]); hop; hop = next_holder(hop))
            if (way_includes(&ways[i], hop->channel))
                cut_worm(network, hop->worm);
    if (may_detour(network, worm) && take_detour(network, worm, ways, count))
        return true;
    if (!holds_hops(worm))
        return false; // still at its source, it is in nobody's way
    if (policy == CONFLICT_DROP ||
        (network->probes_yield && !probe_may_wait(network, worm, ways, count))) {
        queue_append(&network->dropped, worm);
        return true;
    }
    if (policy == CONFLICT_BUFFER && !network->circuits)
        array_push(&network->absorbed, worm->sink.behind);
    return false;
}

// Drawn from the worm's own identity, so that no other traffic can change it. The window outgrows
// its usual limit only while nothing at all gets through.
static int64_t back_off(const Network *network, const Worm *worm) {
    const Settings *settings = &network->settings;
    uint32_t doublings = worm->drops - 1 < USUAL_DOUBLINGS ? worm->drops - 1 : USUAL_DOUBLINGS;
    if (worm->futile_drops - 1 > doublings)
        doublings = worm->futile_drops - 1;
    if (doublings > MOST_DOUBLINGS)
        doublings = MOST_DOUBLINGS;
    Random random = {(uint64_t)settings->net_seed};
    random.state = random_next(&random) ^ worm->order;
    random.state = random_next(&random) ^ ((uint64_t)worm->first_packet << 32 | worm->drops);
    return random_between(&random, 0, settings->net_backoff * settings->net_th << doublings);
}

static void count_drop(Network *network, Worm *worm) {
    network->totals.drops++;
    worm->drops++;
    network->ejected += network->due[DUE_CIRCUIT_ENDS].count; // an open circuit is delivering
    if (!worm->futile_drops || worm->ejected_then != network->ejected) {
        worm->futile_drops = 0;
        worm->ejected_then = network->ejected;
        worm->futile_since = network->now;
    }
    worm->futile_drops++;
}

// After every header has been served, so that worms which block each other are all dropped.
void clear_blocked_worms(Network *network) {
    while (network->absorbed.count)
        absorb(network, network->absorbed.items[--network->absorbed.count]);
    for (Worm *worm; (worm = queue_take(&network->dropped));) {
        count_drop(network, worm);
        look_for_livelock(network, worm);
        while (holds_hops(worm))
            remove_hop(network, worm->source.ahead);
        resend_worm(network, worm,
                    network->now + network->settings.net_th + back_off(network, worm));
    }
}
