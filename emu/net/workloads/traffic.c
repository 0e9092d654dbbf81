// A source's queue takes no memory. The network is given at most WINDOW of its messages, and the
// rest exist only as the random numbers that will make them: a source that is held up simply falls
// behind the clock, and its messages keep the cycle in which they were due.
#include "emu/net/workloads/traffic.h"
#include "isa/support/bounds.h"

#include <string.h>

enum {
    WINDOW = 128,
    WARM_UP_SHARE = 5,
    GAP_BITS = 28,
    CYCLES_BETWEEN_CALLS = 256,
    LEAST_GROWTH = 6, // in messages
};
_Static_assert(MOST_TRAFFIC_CYCLES < 1 << GAP_BITS, "the longest gap must outlast any run");

// Queues are measured at the end of each.
enum { PHASE_WARM_UP, PHASE_FIRST_HALF, PHASE_SECOND_HALF, PHASE_COUNT };

typedef struct Ticket {
    int64_t made;
    uint32_t source;
    bool is_out;
    struct Ticket *next_free;
} Ticket;

typedef struct {
    int64_t next_made;
    uint32_t in_network;
    Random gaps, destinations;
    int64_t queued[PHASE_COUNT];
    NodeTraffic tally; // its latency is a sum until the end
} Source;

typedef struct {
    const Traffic *traffic;
    Network *network;
    Source *sources;
    int64_t *due; // when each next has something to send, unless it must wait for an arrival
    Arena arena;
    ARRAY(Ticket *) tickets;
    uint64_t *warm_link_flits;
    Ticket *free_tickets;
    double quiet[GAP_BITS]; // the chance of no message in 2^i cycles
    int64_t now, told;
    uint64_t messages;
    double unblocked_cycles;
} Trial;

int64_t traffic_warm_up(const Traffic *traffic) {
    return traffic->cycles / WARM_UP_SHARE;
}

// Geometric, and found by halving because `log` differs from host to host.
static int64_t draw_gap(const Trial *trial, Random *random) {
    double luck = (double)(random_next(random) >> 11) * 0x1p-53;
    int bits = 0;
    while (bits < GAP_BITS && trial->quiet[bits] > luck)
        bits++;
    double chance = 1;
    int64_t gap = 0;
    for (int bit = bits - 1; bit >= 0; bit--) {
        double longer = chance * trial->quiet[bit];
        gap = 2 * gap + (longer > luck);
        chance = longer > luck ? longer : chance;
    }
    return gap + 1;
}

static void start_sources(Trial *trial, double chance) {
    const Traffic *traffic = trial->traffic;
    // Below this no draw can tell it from zero, and subnormal numbers are slow.
    const double negligible = 0x1p-64;
    double quiet = 1 - chance;
    for (int bit = 0; bit < GAP_BITS; bit++) {
        trial->quiet[bit] = quiet;
        quiet = quiet > negligible ? quiet * quiet : 0;
    }
    Random seeds = {(uint64_t)traffic->settings->net_seed};
    trial->sources = arena_allocate(&trial->arena, traffic->topology->node_count * sizeof(Source));
    trial->due = arena_allocate(&trial->arena, traffic->topology->node_count * sizeof(int64_t));
    for (uint32_t node = 0; node < traffic->topology->node_count; node++) {
        Source *source = &trial->sources[node];
        source->gaps.state = random_next(&seeds);
        source->destinations.state = random_next(&seeds);
        source->next_made = pattern_sends_from(&traffic->pattern, node)
                                ? draw_gap(trial, &source->gaps) - 1
                                : INT64_MAX;
    }
}

static void send_next(Trial *trial, uint32_t node, int64_t now) {
    Source *source = &trial->sources[node];
    Ticket *ticket = trial->free_tickets;
    if (!ticket) {
        ticket = arena_allocate(&trial->arena, sizeof *ticket);
        array_push(&trial->tickets, ticket);
    }
    trial->free_tickets = ticket->next_free;
    *ticket = (Ticket){source->next_made, node, true};
    uint32_t to = pattern_destination(&trial->traffic->pattern, node, &source->destinations);
    network_send(trial->network, (NetMessage){node, to, trial->traffic->words, now, ticket});
    source->in_network++;
    source->next_made += draw_gap(trial, &source->gaps);
}

static void send_what_is_due(Trial *trial, uint32_t node, int64_t now) {
    const Source *source = &trial->sources[node];
    while (source->next_made <= now && source->in_network < WINDOW)
        send_next(trial, node, now);
    trial->due[node] = source->in_network < WINDOW ? source->next_made : INT64_MAX;
}

// Returns when the next is due.
static int64_t send_from_all(Trial *trial) {
    int64_t next = INT64_MAX, now = trial->now;
    const int64_t *due = trial->due;
    for (size_t node = 0, count = trial->traffic->topology->node_count; node < count; node++) {
        if (due[node] >= next)
            continue;
        if (due[node] <= now)
            send_what_is_due(trial, (uint32_t)node, now);
        next = lesser(next, due[node]);
    }
    return next;
}

static void receive(Trial *trial, const Arrival *arrival) {
    Ticket *ticket = arrival->message.payload;
    Source *source = &trial->sources[ticket->source];
    if (arrival->arrived > traffic_warm_up(trial->traffic)) {
        source->tally.messages++;
        source->tally.latency += (double)(arrival->arrived - ticket->made);
        trial->messages++;
        trial->unblocked_cycles += (double)arrival->network;
    }
    ticket->is_out = false;
    ticket->next_free = trial->free_tickets;
    trial->free_tickets = ticket;
    source->in_network--;
}

static bool carries_on(const Traffic *traffic, int64_t cycles) {
    return !traffic->carry_on || traffic->carry_on(traffic->context, cycles);
}

static NetworkState run_until(Trial *trial, int64_t end) {
    while (trial->now < end) {
        int64_t pause = lesser(end, trial->told + CYCLES_BETWEEN_CALLS);
        int64_t until = lesser(pause, send_from_all(trial));
        Arrival arrival;
        NetworkState state = NETWORK_IDLE;
        while ((state = network_advance(trial->network, until, &arrival)) == NETWORK_ARRIVAL) {
            receive(trial, &arrival);
            send_what_is_due(trial, arrival.message.source, arrival.arrived);
            until = lesser(until, trial->due[arrival.message.source]);
        }
        if (network_is_stuck(state))
            return state;
        trial->now = until;
        if (trial->now < pause)
            continue;
        if (!carries_on(trial->traffic, trial->now - trial->told))
            return NETWORK_INTERRUPTED;
        trial->told = trial->now;
    }
    return NETWORK_IDLE;
}

static int64_t queue_length(const Trial *trial, uint32_t node) {
    const Source *source = &trial->sources[node];
    // Routers that absorb packets move the queue into the network.
    int64_t length = trial->traffic->settings->net_conflict == CONFLICT_BUFFER
                         ? source->in_network
                         : (int64_t)network_backlog(trial->network, node);
    Random gaps = source->gaps;
    for (int64_t made = source->next_made; made < trial->now; made += draw_gap(trial, &gaps))
        length++;
    return length;
}

// Of n messages made, chance alone leaves about the square root of n queued at the limit.
static bool keeps_growing(const Source *source, double messages_made) {
    const int64_t *queued = source->queued;
    double excess = (double)(queued[PHASE_SECOND_HALF] - queued[PHASE_WARM_UP] - LEAST_GROWTH);
    return queued[PHASE_WARM_UP] < queued[PHASE_FIRST_HALF] &&
           queued[PHASE_FIRST_HALF] < queued[PHASE_SECOND_HALF] && excess > 0 &&
           excess * excess > messages_made;
}

static NetworkState run_phases(Trial *trial) {
    const Traffic *traffic = trial->traffic;
    int64_t warm_up = traffic_warm_up(traffic);
    int64_t ends[PHASE_COUNT] = {warm_up, (warm_up + traffic->cycles) / 2, traffic->cycles};
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        NetworkState status = run_until(trial, ends[phase]);
        if (status != NETWORK_IDLE)
            return status;
        for (uint32_t node = 0; node < traffic->topology->node_count; node++)
            trial->sources[node].queued[phase] = queue_length(trial, node);
        if (phase == PHASE_WARM_UP)
            memcpy(trial->warm_link_flits, network_totals(trial->network).link_flits,
                   traffic->topology->link_count * sizeof(uint64_t));
    }
    return NETWORK_IDLE;
}

// A deadlock in one corner looks like saturation while the rest moves. Emptying tells them apart.
static NetworkState drain(const Trial *trial) {
    Arrival arrival;
    NetworkState state = NETWORK_IDLE;
    while ((state = network_advance(trial->network, INT64_MAX, &arrival)) == NETWORK_ARRIVAL)
        if (!carries_on(trial->traffic, 0))
            return NETWORK_INTERRUPTED;
    return state;
}

static void keep_totals(const Trial *trial, TrafficPoint *point) {
    NetworkTotals totals = network_totals(trial->network);
    point->flit_hops = totals.flit_hops;
    point->drops = totals.drops;
    point->detours = totals.detours;
    const Traffic *traffic = trial->traffic;
    int64_t warm_up = traffic_warm_up(traffic);
    uint64_t *flits = allocate(traffic->topology->link_count + 1, sizeof *flits), most = 0;
    for (uint32_t link = 0; link < traffic->topology->link_count; link++) {
        flits[link] = totals.link_flits[link] - trial->warm_link_flits[link];
        most = flits[link] > most ? flits[link] : most;
    }
    point->busiest_link = (double)most / (double)(traffic->cycles - warm_up);
    if (traffic->keeps_details)
        point->link_flits = flits;
    else
        free(flits);
}

static void count_undelivered(Trial *trial, uint32_t node, int64_t made) {
    double least = trial->messages ? trial->unblocked_cycles / (double)trial->messages : 0;
    double age = (double)(trial->now - made);
    trial->sources[node].tally.undelivered++;
    trial->sources[node].tally.latency += age > least ? age : least;
}

static void count_all_undelivered(Trial *trial) {
    array_each (ticket, &trial->tickets)
        if ((*ticket)->is_out)
            count_undelivered(trial, (*ticket)->source, (*ticket)->made);
    for (uint32_t node = 0; node < trial->traffic->topology->node_count; node++) {
        Source *source = &trial->sources[node];
        for (int64_t made = source->next_made; made < trial->now;
             made += draw_gap(trial, &source->gaps))
            count_undelivered(trial, node, made);
    }
}

// Turns the sums over so many nodes into means.
static NodeTraffic averaged(const Traffic *traffic, NodeTraffic sums, uint32_t nodes) {
    const Settings *settings = traffic->settings;
    double cycles = (double)(traffic->cycles - traffic_warm_up(traffic));
    double flits = (double)message_flits(settings, traffic->words);
    sums.accepted = (double)sums.messages * flits / nodes / cycles;
    if (sums.messages + sums.undelivered)
        sums.latency = sums.latency / (double)(sums.messages + sums.undelivered) +
                       (double)(settings->net_ts + settings->net_tr);
    return sums;
}

static void compare_senders(const Traffic *traffic, const NodeTraffic *nodes, TrafficPoint *point) {
    double senders = 0, sum = 0, squares = 0;
    for (uint32_t node = 0; node < traffic->topology->node_count; node++) {
        if (!pattern_sends_from(&traffic->pattern, node))
            continue;
        double accepted = nodes[node].accepted;
        if (!senders++ || accepted < point->least_accepted)
            point->least_accepted = accepted;
        if (accepted > point->most_accepted)
            point->most_accepted = accepted;
        sum += accepted;
        squares += accepted * accepted;
    }
    point->fairness = squares > 0 ? sum * sum / (senders * squares) : 1;
}

static void keep_measurements(Trial *trial, double flits, TrafficPoint *point) {
    const Traffic *traffic = trial->traffic;
    uint32_t count = traffic->topology->node_count;
    double cycles = (double)(traffic->cycles - traffic_warm_up(traffic));
    count_all_undelivered(trial);
    NodeTraffic all = {trial->messages}, *nodes = allocate(count, sizeof *nodes);
    for (uint32_t node = 0; node < count; node++) {
        const Source *source = &trial->sources[node];
        all.undelivered += source->tally.undelivered;
        all.latency += source->tally.latency;
        nodes[node] = averaged(traffic, source->tally, 1);
        point->saturated |= keeps_growing(source, point->offered / flits * cycles);
    }
    point->all = averaged(traffic, all, count);
    compare_senders(traffic, nodes, point);
    if (traffic->keeps_details)
        point->nodes = nodes;
    else
        free(nodes);
}

TrafficPoint traffic_run(const Traffic *traffic, double offered) {
    // Set-up delays every message alike and occupies nothing, so it is added afterwards. Simulated,
    // a long one would fill the window and pass for a queue.
    Settings settings = *traffic->settings;
    settings.net_ts = settings.net_tr = 0;
    TrafficPoint point = {offered};
    Trial trial = {traffic, network_create(traffic->topology, &settings, &point.trouble)};
    double flits = (double)message_flits(&settings, traffic->words);
    trial.warm_link_flits =
        arena_allocate(&trial.arena, traffic->topology->link_count * sizeof(uint64_t));
    start_sources(&trial, offered / flits);

    point.status = run_phases(&trial);
    keep_totals(&trial, &point);
    if (point.status == NETWORK_IDLE && traffic->may_deadlock)
        point.status = drain(&trial);
    if (point.status == NETWORK_IDLE) {
        keep_measurements(&trial, flits, &point);
    } else if (network_is_stuck(point.status)) {
        point.stopped_at = network_now(trial.network);
        buffer_add(&point.trouble, network_trouble(trial.network));
    }
    network_destroy(trial.network);
    arena_free(&trial.arena);
    array_free(&trial.tickets);
    return point;
}

void traffic_point_free(TrafficPoint *point) {
    free(point->nodes);
    free(point->link_flits);
    buffer_free(&point->trouble);
    *point = (TrafficPoint){0};
}
