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
    return collective->plan == PLAN_PASSING ? radix - 1 : doublings_to_reach(radix);
}

static bool has_link(const Topology *topology, uint32_t from, uint32_t to) {
    for (uint32_t link = topology->first_link[from]; link < topology->first_link[from + 1]; link++)
        if (topology->link_target[link] == to)
            return true;
    return false;
}

static bool links_each_node_ahead(const Topology *topology, uint32_t distance) {
    for (uint32_t node = 0; node < topology->node_count; node++)
        if (!has_link(topology, node, (node + distance) % topology->node_count))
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
    if (kind == COLLECTIVE_BROADCAST)
        return PLAN_HALVING;
    if (topology_is_grid(topology) || topology->kind == TOPOLOGY_BUS_GRID)
        return PLAN_PASSING;
    return links_each_node_ahead(topology, 1) && !links_every_doubling(topology) ? PLAN_PASSING
                                                                                 : PLAN_DOUBLING;
}

Collective collective_plan(const Topology *topology, CollectiveKind kind, uint32_t words) {
    Collective collective = {
        topology, kind, words, choose_plan(topology, kind), 1, {topology->node_count}};
    if (topology_is_grid(topology) || topology->kind == TOPOLOGY_BUS_GRID) {
        collective.dimensions = topology->dimensions;
        memcpy(collective.radix, topology->radix, sizeof collective.radix);
    }
    for (uint32_t dimension = 0; dimension < collective.dimensions; dimension++)
        collective.step_count += steps_in_dimension(&collective, dimension);
    return collective;
}

void collective_free(Collective *collective) {
    array_free(&collective->steps);
}

// A step's place in the plan.
typedef struct {
    uint32_t nodes;
    uint32_t radix, weight; // of its dimension
    uint32_t round;         // within that dimension
} Phase;

static void halve(Phase phase, Shipments *shipments) {
    uint32_t distance = (1U << doublings_to_reach(phase.radix)) >> (phase.round + 1);
    for (uint32_t digit = 0; digit + distance < phase.radix; digit += 2 * distance) {
        for (uint32_t lower = 0; lower < phase.weight; lower++) {
            uint32_t holder = digit * phase.weight + lower;
            array_push(shipments, (Shipment){holder, holder + distance * phase.weight, 0, 1});
        }
    }
}

static void pass_on(Phase phase, Shipments *shipments) {
    for (uint32_t node = 0; node < phase.nodes; node++) {
        uint32_t digit = node / phase.weight % phase.radix;
        uint32_t row_start = node - digit * phase.weight;
        uint32_t next = row_start + (digit + 1) % phase.radix * phase.weight;
        uint32_t origin =
            row_start + (digit + phase.radix - phase.round) % phase.radix * phase.weight;
        array_push(shipments, (Shipment){node, next, origin - origin % phase.weight, phase.weight});
    }
}

static void double_up(Phase phase, Shipments *shipments) {
    uint32_t held = 1U << phase.round;
    uint32_t blocks = 2 * held <= phase.nodes ? held : phase.nodes - held;
    for (uint32_t node = 0; node < phase.nodes; node++)
        array_push(shipments, (Shipment){node, (node + held) % phase.nodes,
                                         (node + phase.nodes + 1 - blocks) % phase.nodes, blocks});
}

void collective_shipments(const Collective *collective, uint32_t step, Shipments *shipments) {
    static void (*const plans[])(Phase, Shipments *) = {
        [PLAN_HALVING] = halve, [PLAN_PASSING] = pass_on, [PLAN_DOUBLING] = double_up};
    Phase phase = {collective->topology->node_count, .weight = 1, .round = step};
    uint32_t dimension = 0;
    for (; phase.round >= steps_in_dimension(collective, dimension); dimension++) {
        phase.round -= steps_in_dimension(collective, dimension);
        phase.weight *= collective->radix[dimension];
    }
    phase.radix = collective->radix[dimension];
    shipments->count = 0;
    plans[collective->plan](phase, shipments);
}

NetworkState collective_run_step(Collective *collective, Network *network,
                                 const volatile sig_atomic_t *interrupt) {
    Shipments shipments = {0};
    collective_shipments(collective, (uint32_t)collective->steps.count, &shipments);
    CollectiveStep step = {(uint32_t)shipments.count};
    array_each (shipment, &shipments) {
        step.words = shipment->blocks * collective->words;
        network_send(network, (NetMessage){shipment->source, shipment->destination, step.words,
                                           collective->cycles});
    }
    array_free(&shipments);

    Arrival arrival;
    for (uint32_t arrived = 0; arrived < step.messages; arrived++) {
        if (interrupt && *interrupt)
            return NETWORK_IDLE;
        NetworkState state = network_advance(network, INT64_MAX, &arrival);
        if (state != NETWORK_ARRIVAL)
            return state;
        step.cycles = arrival.arrived - collective->cycles;
    }
    collective->cycles += step.cycles;
    array_push(&collective->steps, step);
    return NETWORK_IDLE;
}

static bool has_formula(const Collective *collective) {
    const Topology *topology = collective->topology;
    if (!topology_is_grid(topology))
        return collective->kind == COLLECTIVE_ALLGATHER && topology->kind != TOPOLOGY_BUS_GRID &&
               (collective->plan == PLAN_PASSING || links_every_doubling(topology));
    for (uint32_t dimension = 0; dimension < collective->dimensions; dimension++) {
        uint32_t radix = collective->radix[dimension];
        if (collective->kind == COLLECTIVE_BROADCAST ? radix & (radix - 1)
                                                     : radix > 2 && !topology->wraps)
            return false;
    }
    return true;
}

CollectiveFormula collective_formula(const Collective *collective, const Settings *settings) {
    if (!has_formula(collective))
        return (CollectiveFormula){0};
    int64_t steps = collective->step_count;
    int64_t hops = steps;
    int64_t blocks = collective->topology->node_count - 1;
    if (collective->kind == COLLECTIVE_BROADCAST) {
        hops = 0;
        for (uint32_t dimension = 0; dimension < collective->dimensions; dimension++)
            hops += collective->radix[dimension] - 1;
        blocks = settings->net_switching == SWITCHING_STORE_FORWARD ? hops : steps;
    }
    return (CollectiveFormula){true, hops,
                               (settings->net_ts + settings->net_tr) * steps +
                                   settings->net_th * hops +
                                   settings->net_tw * collective->words * blocks};
}
