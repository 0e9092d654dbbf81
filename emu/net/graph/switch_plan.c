// A connection has one path, and at each stage it claims something: an output line for its source's
// data, or a control signal for straight or exchange. Two connections clash when they claim one
// thing for different uses, and the rounds are a colouring of those clashes.
#include "emu/net/graph/switch_plan.h"

#include "emu/net/graph/colouring.h"
#include "emu/net/graph/multistage.h"

#include <string.h>

// The thing claimed times LIMIT_NODES, plus its use.
typedef uint32_t Claim;

// Whether two connections that have kept together so far meet in a switch of this stage of a Beneš
// network, or in its mirror image.
static bool must_part(Connection a, Connection b, uint32_t stage) {
    return a.source != b.source && ((a.source ^ b.source) >> (stage + 1) == 0 ||
                                    (a.destination ^ b.destination) >> (stage + 1) == 0);
}

// The looping algorithm: one connection goes straight, and that settles the half for each that it
// meets, and so on round a loop. Returns, for each connection, a bit for each stage's output.
static uint32_t *choose_halves(const SwitchPlan *plan) {
    const Connection *connections = plan->permutation->connections;
    uint32_t count = plan->permutation->count;
    uint32_t *halves = allocate(count, sizeof *halves), *loop = allocate(count, sizeof *loop);
    uint32_t *stages_settled = allocate(count, sizeof *stages_settled);
    for (uint32_t stage = 0, bit = 1; stage < plan->topology->stages / 2; stage++, bit *= 2) {
        for (uint32_t first = 0; first < count; first++) {
            if (stages_settled[first] > stage)
                continue;
            stages_settled[first]++;
            halves[first] |= connections[first].source & bit;
            loop[0] = first;
            for (uint32_t pending = 1; pending;) {
                uint32_t settled = loop[--pending];
                for (uint32_t other = first + 1; other < count; other++) {
                    if (stages_settled[other] > stage ||
                        halves[other] != (halves[settled] & ~bit) ||
                        !must_part(connections[settled], connections[other], stage))
                        continue;
                    stages_settled[other]++;
                    halves[other] |= ~halves[settled] & bit;
                    loop[pending++] = other;
                }
            }
        }
    }
    free(loop);
    free(stages_settled);
    return halves;
}

static void trace_paths(SwitchPlan *plan) {
    const Topology *topology = plan->topology;
    uint32_t *halves = topology->kind == TOPOLOGY_BENES ? choose_halves(plan) : NULL;
    Passage *passage = plan->passages;
    for (uint32_t i = 0; i < plan->permutation->count; i++) {
        Connection connection = plan->permutation->connections[i];
        for (uint32_t stage = 0, out = connection.source; stage < topology->stages; stage++) {
            uint32_t in = multistage_across_gap(topology, stage, out);
            uint32_t output =
                halves && stage < topology->stages / 2
                    ? halves[i] >> stage & 1
                    : multistage_output_towards(topology, stage, connection.destination);
            out = in - in % topology->switch_size + output;
            *passage++ = (Passage){(uint16_t)in, (uint16_t)out};
        }
    }
    free(halves);
}

// STARAN's shift control groups the switches of stage k by their number modulo 2^k: signal j drives
// those for which that has j binary digits.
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

// What a connection disagrees about with another that claims the same thing. Connections that met
// earlier and still share a line are on the same side, so that they are not reported again.
static uint32_t side_of(const SwitchPlan *plan, uint32_t connection, uint32_t stage) {
    return plan->control == CONTROL_UNIT ? switch_plan_passage(plan, connection, stage).in
                                         : claim_of(plan, connection, stage);
}

static void add_conflict(SwitchPlan *plan, uint32_t stage, uint32_t a, uint32_t b) {
    uint32_t size = plan->topology->switch_size;
    bool swapped = side_of(plan, a, stage) > side_of(plan, b, stage);
    SwitchConflict conflict = {.stage = stage};
    for (int side = 2; side--;) {
        uint32_t connection = side == swapped ? a : b;
        Passage passage = switch_plan_passage(plan, connection, stage);
        conflict.connections[side] = plan->permutation->connections[connection];
        conflict.switches[side] = passage.in / size;
        conflict.output = passage.out % size;
    }
    array_push(&plan->conflicts, conflict);
}

static void find_conflicts(SwitchPlan *plan, uint32_t stage) {
    uint32_t things = plan->topology->node_count;
    // Each thing's first claimant, and the first to disagree with it, numbered from 1.
    uint32_t(*claimants)[2] = allocate(things, sizeof *claimants);
    for (uint32_t i = 0; i < plan->permutation->count; i++) {
        uint32_t *pair = claimants[claim_of(plan, i, stage) / LIMIT_NODES];
        if (!pair[0])
            pair[0] = i + 1;
        else if (!pair[1] && side_of(plan, i, stage) != side_of(plan, pair[0] - 1, stage) &&
                 claim_of(plan, i, stage) != claim_of(plan, pair[0] - 1, stage))
            pair[1] = i + 1;
    }
    for (uint32_t thing = 0; thing < things; thing++)
        if (claimants[thing][1])
            add_conflict(plan, stage, claimants[thing][0] - 1, claimants[thing][1] - 1);
    free(claimants);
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
    // A Beneš network blocks only on broadcasts, where other paths might have done better.
    plan->fewest_rounds = plan->topology->kind == TOPOLOGY_BENES ? 1 : colours.needed;
    free(claims);
    free(graph.joined);
}

bool switch_plan_suits(const Topology *topology, int64_t control, Buffer *problem) {
    if (!topology_is_multistage(topology))
        buffer_printf(
            problem, "'%s' is not a multistage network: use omega:N, cube:N, baseline:N or benes:N",
            topology->name);
    else if (control != CONTROL_UNIT &&
             (topology->switch_size > 2 || topology->kind == TOPOLOGY_BENES))
        buffer_printf(problem, "the switches of '%s' need net.control=unit", topology->name);
    else
        return true;
    return false;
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

static void add_large_switches(const SwitchPlan *plan, uint32_t round, uint32_t stage,
                               Buffer *out) {
    uint32_t lines = plan->topology->node_count, size = plan->topology->switch_size;
    uint32_t *inputs = allocate(lines, sizeof *inputs); // numbered from 1
    for (uint32_t i = 0; i < plan->permutation->count; i++) {
        Passage passage = switch_plan_passage(plan, i, stage);
        if (plan->round_of[i] == round)
            inputs[passage.out] = passage.in % size + 1;
    }
    for (uint32_t line = 0; line < lines; line++) {
        buffer_add_char(out, line % size ? ' ' : '(');
        if (inputs[line])
            buffer_printf(out, "%u", inputs[line] - 1);
        else
            buffer_add_char(out, SWITCH_UNUSED);
        buffer_add(out, (line + 1) % size ? "" : ")");
    }
    free(inputs);
}

void switch_plan_settings(const SwitchPlan *plan, uint32_t round, uint32_t stage, Buffer *out) {
    if (plan->topology->switch_size > 2) {
        add_large_switches(plan, round, stage, out);
        return;
    }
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
