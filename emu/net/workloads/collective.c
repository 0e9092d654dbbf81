#include "emu/net/workloads/collective.h"

#include <string.h>

static uint32_t doublings_to_reach(uint32_t count) {
    uint32_t doublings = 0;
    while (1U << doublings < count)
        doublings++;
    return doublings;
}

static uint32_t steps_in_dimension(const Collective *collective, uint32_t dimension) {
    uint32_t radix = collective->radix[dimension];
    switch (collective->plan) {
    case PLAN_ONCE: return radix > 1;
    case PLAN_PASSING:
    case PLAN_DIRECT: return radix - 1;
    default: return doublings_to_reach(radix);
    }
}

static bool links_each_node_ahead(const Topology *topology, uint32_t distance) {
    for (uint32_t node = 0; node < topology->node_count; node++)
        if (link_between(topology, node, (node + distance) % topology->node_count) == NO_LINK)
            return false;
    return true;
}

static bool links_every_doubling(const Topology *topology) {
    for (uint32_t distance = 1; distance < topology->node_count; distance *= 2)
        if (!links_each_node_ahead(topology, distance))
            return false;
    return true;
}

// Doubling has the fewest steps, but on a graph that is little more than a ring its long messages
// would share links.
static CollectivePlan choose_plan(const Topology *topology, CollectiveKind kind) {
    if (kind == COLLECTIVE_BROADCAST && topology_has_buses(topology))
        return PLAN_ONCE;
    if (kind != COLLECTIVE_ALLGATHER && kind != COLLECTIVE_ALLTOALL)
        return PLAN_HALVING;
    if (kind == COLLECTIVE_ALLTOALL)
        return topology_is_grid(topology) ? PLAN_PASSING : PLAN_DIRECT;
    if (topology_is_grid(topology) || topology->kind == TOPOLOGY_BUS_GRID)
        return PLAN_PASSING;
    return links_each_node_ahead(topology, 1) && !links_every_doubling(topology) ? PLAN_PASSING
                                                                                 : PLAN_DOUBLING;
}

static Collective planned(const Topology *topology, CollectiveKind kind, uint32_t words,
                          CollectivePlan plan) {
    Collective collective = {topology, kind, words, plan, 1, {topology->node_count}};
    if ((plan == PLAN_HALVING || plan == PLAN_PASSING) &&
        (topology_is_grid(topology) || topology->kind == TOPOLOGY_BUS_GRID)) {
        collective.dimensions = topology->dimensions;
        memcpy(collective.radix, topology->radix, sizeof collective.radix);
    }
    for (uint32_t dimension = 0; dimension < collective.dimensions; dimension++)
        collective.step_count += steps_in_dimension(&collective, dimension);
    return collective;
}

Collective collective_plan(const Topology *topology, CollectiveKind kind, uint32_t words) {
    return planned(topology, kind, words, choose_plan(topology, kind));
}

Collective collective_plan_direct(const Topology *topology, uint32_t words) {
    return planned(topology, COLLECTIVE_ALLTOALL, words, PLAN_DIRECT);
}

void collective_free(Collective *collective) {
    array_free(&collective->steps);
}

// A step's place in the plan.
typedef struct {
    CollectiveKind kind;
    uint32_t nodes;
    uint32_t radix, weight; // of its dimension
    uint32_t round;         // within that dimension
} Phase;

static void halve(Phase phase, Shipments *shipments) {
    uint32_t distance = (1U << doublings_to_reach(phase.radix)) >> (phase.round + 1);
    for (uint32_t digit = 0; digit + distance < phase.radix; digit += 2 * distance) {
        // The far node serves as many digits as remain to it, in all the later dimensions.
        uint32_t beyond = phase.radix - digit - distance;
        uint32_t served =
            (beyond < distance ? beyond : distance) * (phase.nodes / phase.radix / phase.weight);
        uint32_t blocks = collective_shares_a_block(phase.kind) ? 1 : served;
        for (uint32_t lower = 0; lower < phase.weight; lower++) {
            uint32_t near = digit * phase.weight + lower, far = near + distance * phase.weight;
            array_push(shipments, collective_runs_backwards(phase.kind)
                                      ? (Shipment){far, near, 0, blocks}
                                      : (Shipment){near, far, 0, blocks});
        }
    }
}

// In an all-to-all, each node keeps its own share of what it passes on.
static void pass_on(Phase phase, Shipments *shipments) {
    uint32_t blocks = phase.kind == COLLECTIVE_ALLTOALL
                          ? (phase.radix - 1 - phase.round) * (phase.nodes / phase.radix)
                          : phase.weight;
    for (uint32_t node = 0; node < phase.nodes; node++) {
        uint32_t digit = node / phase.weight % phase.radix;
        uint32_t row_start = node - digit * phase.weight;
        uint32_t next = row_start + (digit + 1) % phase.radix * phase.weight;
        uint32_t origin =
            row_start + (digit + phase.radix - phase.round) % phase.radix * phase.weight;
        array_push(shipments, (Shipment){node, next, origin - origin % phase.weight, blocks});
    }
}

static void double_up(Phase phase, Shipments *shipments) {
    uint32_t held = 1U << phase.round;
    uint32_t blocks = 2 * held <= phase.nodes ? held : phase.nodes - held;
    for (uint32_t node = 0; node < phase.nodes; node++)
        array_push(shipments, (Shipment){node, (node + held) % phase.nodes,
                                         (node + phase.nodes + 1 - blocks) % phase.nodes, blocks});
}

static void send_directly(Phase phase, Shipments *shipments) {
    bool pairs_off = (phase.nodes & (phase.nodes - 1)) == 0;
    for (uint32_t node = 0, step = phase.round + 1; node < phase.nodes; node++)
        array_push(shipments,
                   (Shipment){node, pairs_off ? node ^ step : (node + step) % phase.nodes, 0, 1});
}

static void send_to_all(Phase phase, Shipments *shipments) {
    for (uint32_t node = 1; node < phase.nodes; node++)
        array_push(shipments, (Shipment){0, node, 0, 1});
}

void collective_shipments(const Collective *collective, uint32_t step, Shipments *shipments) {
    static void (*const plans[])(Phase, Shipments *) = {[PLAN_HALVING] = halve,
                                                        [PLAN_PASSING] = pass_on,
                                                        [PLAN_DOUBLING] = double_up,
                                                        [PLAN_DIRECT] = send_directly,
                                                        [PLAN_ONCE] = send_to_all};
    if (collective_runs_backwards(collective->kind))
        step = collective->step_count - 1 - step;
    Phase phase = {collective->kind, collective->topology->node_count, .weight = 1, .round = step};
    uint32_t dimension = 0;
    for (; phase.round >= steps_in_dimension(collective, dimension); dimension++) {
        phase.round -= steps_in_dimension(collective, dimension);
        phase.weight *= collective->radix[dimension];
    }
    phase.radix = collective->radix[dimension];
    shipments->count = 0;
    plans[collective->plan](phase, shipments);
}

// Returns how many arrivals to expect.
static size_t send_step(const Collective *collective, Network *network, CollectiveStep *step) {
    Shipments shipments = {0};
    collective_shipments(collective, (uint32_t)collective->steps.count, &shipments);
    size_t count = shipments.count;
    NetMessage *messages = allocate(count, sizeof *messages);
    for (size_t i = 0; i < count; i++) {
        Shipment shipment = shipments.items[i];
        messages[i] = (NetMessage){shipment.source, shipment.destination,
                                   shipment.blocks * collective->words, collective->cycles};
        step->words = messages[i].words > step->words ? messages[i].words : step->words;
        if (collective->plan != PLAN_ONCE)
            network_send(network, messages[i]);
    }
    if (collective->plan == PLAN_ONCE)
        network_multicast(network, messages, NULL, count);
    step->messages = collective->plan == PLAN_ONCE ? 1 : (uint32_t)count;
    free(messages);
    array_free(&shipments);
    return count;
}

NetworkState collective_run_step(Collective *collective, Network *network,
                                 const volatile sig_atomic_t *interrupt) {
    CollectiveStep step = {0};
    Arrival arrival;
    for (size_t awaited = send_step(collective, network, &step); awaited; awaited--) {
        if (interrupt && *interrupt)
            return NETWORK_INTERRUPTED;
        NetworkState state = network_advance(network, INT64_MAX, &arrival);
        if (state != NETWORK_ARRIVAL)
            return state;
        step.cycles = arrival.arrived - collective->cycles;
    }
    collective->cycles += step.cycles;
    array_push(&collective->steps, step);
    return NETWORK_IDLE;
}

static bool halving_has_formula(const Collective *collective, bool stores) {
    const Topology *topology = collective->topology;
    if (!topology_is_grid(topology) ||
        (topology->kind == TOPOLOGY_UNIRING && collective_runs_backwards(collective->kind)))
        return false;
    for (uint32_t dimension = 0; dimension < collective->dimensions; dimension++) {
        uint32_t radix = collective->radix[dimension];
        if (radix & (radix - 1) ||
            (radix > 2 && stores && !collective_shares_a_block(collective->kind)))
            return false;
    }
    return true;
}

static bool passing_has_formula(const Collective *collective) {
    const Topology *topology = collective->topology;
    if (!topology_is_grid(topology))
        return topology->kind != TOPOLOGY_BUS_GRID;
    for (uint32_t dimension = 0; dimension < collective->dimensions; dimension++)
        if (collective->radix[dimension] > 2 && !topology->wraps)
            return false;
    return true;
}

// Fills in all but the cycles.
static CollectiveFormula formula_terms(const Collective *collective, bool stores) {
    const Topology *topology = collective->topology;
    int64_t steps = collective->step_count, nodes = topology->node_count, span = 0;
    for (uint32_t dimension = 0; dimension < collective->dimensions; dimension++)
        span += collective->radix[dimension] - 1;
    switch (collective->plan) {
    case PLAN_HALVING:
        return (CollectiveFormula){halving_has_formula(collective, stores), span,
                                   !collective_shares_a_block(collective->kind) ? nodes - 1
                                   : stores                                     ? span
                                                                                : steps};
    case PLAN_PASSING:
        return (CollectiveFormula){passing_has_formula(collective), steps,
                                   collective->kind == COLLECTIVE_ALLTOALL ? nodes * span / 2
                                                                           : nodes - 1};
    case PLAN_DOUBLING:
        return (CollectiveFormula){links_every_doubling(topology), steps, nodes - 1};
    case PLAN_ONCE:
        return (CollectiveFormula){topology->kind == TOPOLOGY_BUS && steps, steps, steps};
    case PLAN_DIRECT: break;
    }
    if (topology->kind == TOPOLOGY_HYPERCUBE)
        return (CollectiveFormula){!stores, nodes * topology->dimensions / 2, steps};
    return (CollectiveFormula){topology->kind == TOPOLOGY_COMPLETE, steps, steps};
}

CollectiveFormula collective_formula(const Collective *collective, const Settings *settings) {
    CollectiveFormula formula =
        formula_terms(collective, settings->net_switching == SWITCHING_STORE_FORWARD);
    formula.cycles =
        (settings->net_ts + settings->net_tr) * collective->step_count +
        settings->net_th * formula.hops +
        settings->net_tw * network_slots(settings) * collective->words * formula.blocks;
    return formula;
}
