// Switch settings are replayed on the graph itself, and must deliver what was asked for.
#include "emu/net/graph/colouring.h"
#include "emu/net/graph/multistage.h"
#include "emu/net/graph/switch_plan.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

#include <string.h>

enum { MOST = 64, NOTHING = MOST };

static const char *const kinds[] = {"omega", "cube", "baseline"};

static Topology network(const char *kind, uint32_t nodes) {
    Buffer spec = {0};
    buffer_printf(&spec, "%s:%u", kind, nodes);
    Topology topology;
    ck_assert(topology_build(spec.data, NULL, &topology, &(Diagnostics){0}));
    buffer_free(&spec);
    return topology;
}

static Permutation parsed(const char *text, uint32_t nodes) {
    Permutation permutation;
    Buffer problem = {0};
    ck_assert_msg(permutation_parse(text, nodes, &permutation, &problem), "%s", problem.data);
    return permutation;
}

static Permutation random_pairs(Random *random, uint32_t nodes, bool broadcasts) {
    uint32_t sources[MOST] = {0};
    for (uint32_t i = 0; i < nodes; i++) {
        uint32_t other = (uint32_t)random_between(random, 0, i);
        sources[i] = sources[other];
        sources[other] = i;
    }
    Buffer text = {0};
    for (uint32_t i = 0; i < nodes; i++)
        buffer_printf(&text, "%u:%u ", sources[broadcasts ? random_between(random, 0, i) : i], i);
    Permutation permutation = parsed(text.data, nodes);
    buffer_free(&text);
    return permutation;
}

// Leaves in `data` the source that each output hears.
static void replay(const SwitchPlan *plan, uint32_t round, uint32_t *data) {
    const Topology *topology = plan->topology;
    uint32_t nodes = topology->node_count, inputs[MOST] = {0};
    for (uint32_t line = 0; line < nodes; line++)
        inputs[multistage_across_gap(topology, 0, line)] = line;
    for (uint32_t stage = 0; stage < topology->stages; stage++) {
        Buffer states = {0};
        switch_plan_settings(plan, round, stage, &states);
        for (uint32_t line = 0; line < nodes; line++) {
            uint32_t next = multistage_across_gap(topology, stage + 1, line);
            uint32_t link =
                topology->first_link[multistage_vertex(topology, stage, line)] + line % 2;
            ck_assert_uint_eq(
                topology->link_target[link],
                stage + 1 < topology->stages ? multistage_vertex(topology, stage + 1, next) : next);
            switch (states.data[line / 2]) {
            case SWITCH_STRAIGHT: data[next] = inputs[line]; break;
            case SWITCH_EXCHANGE: data[next] = inputs[line ^ 1]; break;
            case SWITCH_UPPER_BROADCAST: data[next] = inputs[line & ~1U]; break;
            case SWITCH_LOWER_BROADCAST: data[next] = inputs[line | 1]; break;
            default: data[next] = NOTHING; break;
            }
        }
        if (plan->control == CONTROL_STAGE)
            ck_assert(!strchr(states.data, SWITCH_STRAIGHT) ||
                      !strchr(states.data, SWITCH_EXCHANGE));
        memcpy(inputs, data, sizeof inputs);
        buffer_free(&states);
    }
}

TEST_EACH(the_rounds_deliver_everything, 144) {
    Random random = {(uint64_t)_i};
    uint32_t nodes = 1U << random_between(&random, 1, 6);
    bool is_benes = _i >= 108;
    Topology topology = network(is_benes ? "benes" : kinds[_i % 3], nodes);
    Permutation permutation = random_pairs(&random, nodes, _i / 9 % 2);
    SwitchPlan plan = switch_plan(&topology, &permutation, is_benes ? CONTROL_UNIT : _i / 3 % 3);
    ck_assert(!is_benes || !permutation_is_whole(&permutation) || plan.rounds == 1);
    ck_assert((plan.rounds == 1) == (plan.conflicts.count == 0));
    ck_assert_uint_le(plan.fewest_rounds, plan.rounds);
    uint32_t delivered = 0;
    for (uint32_t round = 0; round < plan.rounds; round++) {
        uint32_t data[MOST] = {0};
        replay(&plan, round, data);
        for (uint32_t i = 0; i < permutation.count; i++) {
            Connection pair = permutation.connections[i];
            delivered += plan.round_of[i] == round && data[pair.destination] == pair.source;
        }
    }
    ck_assert_uint_eq(delivered, nodes);
    switch_plan_free(&plan);
    permutation_free(&permutation);
    topology_free(&topology);
}

static const char *const large_switches[] = {"omega:27:3", "cube:64:4", "baseline:64:4",
                                             "cube:27:3"};

TEST_EACH(large_switches_give_each_line_to_one_connection_a_round, 4 * COUNT_OF(large_switches)) {
    Random random = {(uint64_t)_i};
    Topology topology;
    ck_assert(topology_build(large_switches[_i / 4], NULL, &topology, &(Diagnostics){0}));
    Permutation permutation = random_pairs(&random, topology.node_count, false);
    SwitchPlan plan = switch_plan(&topology, &permutation, CONTROL_UNIT);
    for (uint32_t i = 0; i < permutation.count; i++) {
        uint32_t vertex = topology.link_target[topology.first_link[i]];
        for (uint32_t stage = 0; stage < topology.stages; stage++) {
            uint32_t line = switch_plan_passage(&plan, i, stage).out;
            ck_assert_uint_eq(vertex, multistage_vertex(&topology, stage, line));
            vertex =
                topology.link_target[topology.first_link[vertex] + line % topology.switch_size];
            for (uint32_t other = 0; other < i; other++)
                if (plan.round_of[i] == plan.round_of[other] &&
                    switch_plan_passage(&plan, other, stage).out == line)
                    ck_abort_msg("two connections share a line");
        }
        ck_assert_uint_eq(vertex, permutation.connections[i].destination);
    }
    switch_plan_free(&plan);
    permutation_free(&permutation);
    topology_free(&topology);
}

static uint32_t rounds_of(const char *kind, uint32_t nodes, const char *text, int64_t control) {
    Topology topology = network(kind, nodes);
    Permutation permutation = parsed(text, nodes);
    SwitchPlan plan = switch_plan(&topology, &permutation, control);
    uint32_t rounds = plan.rounds;
    ck_assert_uint_eq(plan.fewest_rounds, rounds);
    switch_plan_free(&plan);
    permutation_free(&permutation);
    topology_free(&topology);
    return rounds;
}

TEST_EACH(rounds_follow_the_known_results, 7) {
    uint32_t bits = (uint32_t)_i + 2, nodes = 1U << bits;
    ck_assert_uint_eq(rounds_of("omega", nodes, "reverse", CONTROL_UNIT), 1U << bits / 2);
    ck_assert_uint_eq(rounds_of("baseline", nodes, "reverse", CONTROL_UNIT), 1);
    ck_assert_uint_eq(rounds_of("omega", nodes, "pm2+0(pm2+1)", CONTROL_UNIT), 1);
    ck_assert_uint_eq(rounds_of("omega", nodes, "1:*", CONTROL_UNIT), 1);
    ck_assert_uint_eq(rounds_of("cube", nodes, "1:*", CONTROL_STAGE), nodes);
    ck_assert_uint_eq(rounds_of("cube", nodes, "cube0(cube1)", CONTROL_STAGE), 1);
    ck_assert_uint_eq(rounds_of("cube", nodes, "pm2+0", CONTROL_STAGE), bits);
    ck_assert_uint_eq(rounds_of("cube", nodes, "pm2+0", CONTROL_PARTIAL), 1);
    ck_assert_uint_eq(rounds_of("cube", nodes, "pm2+1", CONTROL_PARTIAL), 1);
}

static bool can_colour(const ClashGraph *graph, uint32_t *colours, uint32_t next, uint32_t limit) {
    if (next == graph->count)
        return true;
    for (colours[next] = 0; colours[next] < limit && colours[next] <= next; colours[next]++) {
        bool fits = true;
        for (uint32_t other = 0; other < next; other++)
            fits &= !graph->joined[next * graph->count + other] || colours[other] != colours[next];
        if (fits && can_colour(graph, colours, next + 1, limit))
            return true;
    }
    return false;
}

TEST_EACH(no_colouring_uses_fewer_colours, 60) {
    enum { COUNT = 12 };
    Random random = {(uint64_t)_i};
    bool joined[COUNT * COUNT] = {0};
    for (uint32_t a = 0; a < COUNT; a++)
        for (uint32_t b = 0; b < a; b++)
            joined[a * COUNT + b] = joined[b * COUNT + a] = random_between(&random, 0, 9) <= _i % 6;
    ClashGraph graph = {COUNT, joined};
    uint32_t colours[COUNT];
    ColourCount count = colour_graph(&graph, 0, colours);
    for (uint32_t pair = 0; pair < COUNT * COUNT; pair++)
        ck_assert(colours[pair / COUNT] < count.used &&
                  (!joined[pair] || colours[pair / COUNT] != colours[pair % COUNT]));
    ck_assert_uint_eq(count.needed, count.used);
    ck_assert(!can_colour(&graph, colours, 0, count.used - 1));
}

TEST_EACH(cycles_read_back_as_the_same_permutation, 20) {
    Random random = {(uint64_t)_i};
    uint32_t nodes = (uint32_t)random_between(&random, 1, MOST);
    Permutation pairs = random_pairs(&random, nodes, false);
    Buffer text = {0};
    permutation_print_cycles(&pairs, &text);
    Permutation cycles = parsed(text.data, nodes);
    ck_assert(permutation_is_whole(&cycles));
    ck_assert_mem_eq(cycles.connections, pairs.connections, nodes * sizeof(Connection));
    buffer_free(&text);
    permutation_free(&pairs);
    permutation_free(&cycles);
}

static const char *const alike[][2] = {
    {"σ₍₃₎", "subshuffle3"},   {"σ_(3)(5)", "5:3"}, {"σ^{(3)}", "supershuffle3"},
    {"σ²(13)", "13:7"},        {"β(A)", "10:3"},    {"(0 1 2 3)²(4 5)", "(0 2)(1 3)(4 5)"},
    {"(0 1 2)^-1", "(2 1 0)"},
};

TEST_EACH(raised_and_lowered_numbers_keep_their_meaning, COUNT_OF(alike)) {
    Permutation typed = parsed(alike[_i][0], 16), plain = parsed(alike[_i][1], 16);
    ck_assert_uint_eq(typed.count, plain.count);
    ck_assert_mem_eq(typed.connections, plain.connections, plain.count * sizeof(Connection));
    permutation_free(&typed);
    permutation_free(&plain);
}
