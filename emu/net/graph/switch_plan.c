// A connection has one path, and at each stage it claims something: an output line for its source's
// data, or a control signal for straight or exchange. Two connections clash when they claim one
// thing for different uses, and the rounds are a colouring of those clashes.
#include "emu/net/graph/switch_plan.h"

#include "emu/net/graph/colouring.h"
#include "emu/net/graph/multistage.h"

#include <string.h>

// The thing claimed times LIMIT_NODES, plus its use.
typedef uint32_t Claim;

static void trace_paths(SwitchPlan *plan) {
    const Topology *topology = plan->topology;
    Passage *passage = plan->passages;
    for (uint32_t i = 0; i < plan->permutation->count; i++) {
        Connection connection = plan->permutation->connections[i];
        for (uint32_t stage = 0, out = connection.source; stage < topology->stages; stage++) {
            uint32_t in = multistage_across_gap(topology, stage, out);
            out = (in & ~1U) | multistage_output_towards(topology, stage, connection.destination);
            *passage++ = (Passage){(uint16_t)in, (uint16_t)out};
        }
    }
}

// STARAN's shift control groups the switches of stage k by the length of their number's low k bits.
static uint32_t signal_of(const SwitchPlan *plan, uint32_t stage, Passage passage) {
    uint32_t low_bits = passage.in / 2 % (1U << stage);
    return plan->control == CONTROL_PARTIAL && low_bits ? 32 - __builtin_clz(low_bits) : 0;
}

static Claim claim_of(const SwitchPlan *plan, uint32_t connection, uint32_t stage) {
    Passage passage = switch_plan_passage(plan, connection, stage);
    if (plan->control == CONTROL_UNIT)
        return passage.out * LIMIT_NODES + plan->permutation->connections[connection].source;
    return signal_of(plan, stage, passage) * LIMIT_NODES + (passage.in != passage.out);
}

// Connections that met earlier and still share a line are not reported again.
static void find_conflicts(SwitchPlan *plan, uint32_t stage) {
    uint32_t things = plan->topology->node_count;
    // The first claimant, numbered from 1, on each side of the argument over each thing.
    uint32_t(*first)[2] = allocate(things, sizeof *first);
    for (uint32_t i = plan->permutation->count; i--;) {
        Claim claim = claim_of(plan, i, stage);
        uint32_t side =
            plan->control == CONTROL_UNIT ? switch_plan_passage(plan, i, stage).in : claim;
        first[claim / LIMIT_NODES][side % 2] = i + 1;
    }
    for (uint32_t thing = 0; thing < things; thing++) {
        if (!first[thing][0] || !first[thing][1])
            continue;
        SwitchConflict conflict = {.stage = stage};
        for (int side = 2; side--;) {
            Passage passage = switch_plan_passage(plan, first[thing][side] - 1, stage);
            conflict.connections[side] = plan->permutation->connections[first[thing][side] - 1];
            conflict.switches[side] = passage.in / 2;
            conflict.lower_output = passage.out % 2;
        }
        array_push(&plan->conflicts, conflict);
    }
    free(first);
}

static int compare_claims(const void *left, const void *right) {
    return ORDER_OF(*(const Claim *)left, *(const Claim *)right);
}

// Each use of one thing needs its own round. Sorts the claims.
static uint32_t most_uses(Claim *claims, uint32_t count) {
    qsort(claims, count, sizeof *claims, compare_claims);
    uint32_t most = 1;
    for (uint32_t i = 1, uses = 1; i < count; i++) {
        bool same_thing = claims[i] / LIMIT_NODES == claims[i - 1] / LIMIT_NODES;
        uses = same_thing ? uses + (claims[i] != claims[i - 1]) : 1;
        most = uses > most ? uses : most;
    }
    return most;
}

static void divide_into_rounds(SwitchPlan *plan) {
    uint32_t count = plan->permutation->count, needed = 1;
    ClashGraph graph = {count, allocate((size_t)count * count, sizeof(bool))};
    Claim *claims = allocate(count, sizeof *claims);
    for (uint32_t stage = 0; stage < plan->topology->stages; stage++) {
        for (uint32_t i = 0; i < count; i++)
            claims[i] = claim_of(plan, i, stage);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < i; j++)
                graph.joined[i * count + j] |= (claims[i] ^ claims[j]) - 1 < LIMIT_NODES - 1;
        uint32_t uses = most_uses(claims, count);
        needed = uses > needed ? uses : needed;
    }
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            graph.joined[j * count + i] = graph.joined[i * count + j];
    ColourCount colours = colour_graph(&graph, needed, plan->round_of);
    plan->rounds = colours.used;
    plan->fewest_rounds = colours.needed;
    free(claims);
    free(graph.joined);
}

SwitchPlan switch_plan(const Topology *topology, const Permutation *permutation, int64_t control) {
    SwitchPlan plan = {topology,
                       permutation,
                       control,
                       allocate(permutation->count * topology->stages, sizeof(Passage)),
                       .rounds = 1,
                       .fewest_rounds = 1,
                       .round_of = allocate(permutation->count, sizeof(uint32_t))};
    trace_paths(&plan);
    for (uint32_t stage = 0; stage < topology->stages; stage++)
        find_conflicts(&plan, stage);
    if (plan.conflicts.count)
        divide_into_rounds(&plan);
    return plan;
}

static char *add_unused(Buffer *out, size_t count) {
    return memset(buffer_extend(out, count), SWITCH_UNUSED, count);
}

void switch_plan_settings(const SwitchPlan *plan, uint32_t round, uint32_t stage, Buffer *out) {
    char *states = add_unused(out, plan->topology->node_count / 2);
    for (uint32_t i = 0; i < plan->permutation->count; i++) {
        if (plan->round_of[i] != round)
            continue;
        Passage passage = switch_plan_passage(plan, i, stage);
        char *state = &states[passage.in / 2];
        char needed = passage.in == passage.out ? SWITCH_STRAIGHT : SWITCH_EXCHANGE;
        // Within a round, only connections from one input can disagree.
        if (*state == SWITCH_UNUSED || *state == needed)
            *state = needed;
        else
            *state = passage.in % 2 ? SWITCH_LOWER_BROADCAST : SWITCH_UPPER_BROADCAST;
    }
}

void switch_plan_signals(const SwitchPlan *plan, uint32_t round, uint32_t stage, Buffer *out) {
    char *signals = add_unused(out, plan->control == CONTROL_PARTIAL ? stage + 1 : 1);
    for (uint32_t i = 0; i < plan->permutation->count; i++) {
        Passage passage = switch_plan_passage(plan, i, stage);
        if (plan->round_of[i] == round)
            signals[signal_of(plan, stage, passage)] = passage.in == passage.out ? '0' : '1';
    }
}

void switch_plan_free(SwitchPlan *plan) {
    free(plan->passages);
    free(plan->round_of);
    array_free(&plan->conflicts);
    *plan = (SwitchPlan){0};
}
