// Schedules deliver everything, and the simulator takes as long as the textbook says.
#include "emu/net/workloads/collective.h"
#include "tests/property/generate/generate.h"
#include "tests/support/test.h"

#include <string.h>

static Topology built(const char *spec) {
    Topology topology = {0};
    Diagnostics diagnostics = {0};
    ck_assert_msg(topology_build(spec, NULL, &topology, &diagnostics), "%s", spec);
    diagnostics_free(&diagnostics);
    return topology;
}

static Settings random_times(Random *random) {
    Settings settings = settings_default();
    settings.net_switching = random_between(random, SWITCHING_STORE_FORWARD, SWITCHING_CIRCUIT);
    settings.net_ts = random_between(random, 0, 30);
    settings.net_tw = random_between(random, 1, 4);
    settings.net_th = random_between(random, 1, 8);
    settings.net_tr = one_in(random, 3) ? random_between(random, 1, 9) : 0;
    settings.net_buffer = random_between(random, 1, 6);
    return settings;
}

static void simulate(Collective *collective, const Settings *settings) {
    Buffer problem = {0};
    Network *network = network_create(collective->topology, settings, &problem);
    ck_assert_msg(network, "%s", problem.data);
    for (uint32_t step = 0; step < collective->step_count; step++)
        ck_assert_int_eq(collective_run_step(collective, network, NULL), NETWORK_IDLE);
    ck_assert_uint_eq(collective->steps.count, collective->step_count);
    network_destroy(network);
}

static const char *const every_kind[] = {
    "linear:2",           "linear:7",         "ring:3",     "ring:6",     "ring:16",   "uniring:5",
    "uniring:8",          "mesh:3x5",         "mesh:4x4",   "mesh:1x4",   "torus:3x4", "torus:4x4",
    "hypercube:1",        "hypercube:4",      "kary:3:3",   "complete:7", "star:9",    "tree:12",
    "chordal:12:3",       "circulant:12:1,3", "illiac:4x4", "ccc:3",      "barrel:16", "omega:8",
    "shuffle-exchange:8", "cube:16",          "baseline:8", "crossbar:6", "bus:5",     "bus:6:2",
    "bus-tree:3:3",       "bus-grid:3x4",
};

// A node may pass on only what it had before the step, and nothing reaches it twice.
static void follow_blocks(const Collective *collective) {
    size_t nodes = collective->topology->node_count;
    size_t blocks = collective->kind == COLLECTIVE_BROADCAST ? 1 : nodes;
    bool *has = allocate(nodes * blocks, sizeof *has);
    bool *had = allocate(nodes * blocks, sizeof *had);
    for (size_t block = 0; block < blocks; block++)
        has[block * blocks + block] = true;
    Shipments shipments = {0};
    for (uint32_t step = 0; step < collective->step_count; step++) {
        memcpy(had, has, nodes * blocks * sizeof *has);
        collective_shipments(collective, step, &shipments);
        array_each (shipment, &shipments) {
            for (uint32_t i = 0; i < shipment->blocks; i++) {
                size_t block = shipment->first_block + i;
                block -= block < nodes ? 0 : nodes;
                ck_assert(had[shipment->source * blocks + block]);
                ck_assert(!has[shipment->destination * blocks + block]);
                has[shipment->destination * blocks + block] = true;
            }
        }
    }
    ck_assert_msg(!memchr(has, false, nodes * blocks), "%s", collective->topology->name);
    array_free(&shipments);
    free(has);
    free(had);
}

TEST_EACH(every_node_ends_with_everything, 2 * COUNT_OF(every_kind)) {
    Topology topology = built(every_kind[_i / 2]);
    Collective collective = collective_plan(&topology, (CollectiveKind)(_i % 2), 3);
    follow_blocks(&collective);
    collective_free(&collective);
    topology_free(&topology);
}

// Counts the blocks that each node holds, or for a reduction the blocks in its sum.
TEST_EACH(rooted_operations_move_each_block_to_its_place, 3 * COUNT_OF(every_kind)) {
    Topology topology = built(every_kind[_i / 3]);
    CollectiveKind kind = (CollectiveKind)(COLLECTIVE_REDUCE + _i % 3);
    Collective collective = collective_plan(&topology, kind, 1);
    uint32_t nodes = topology.node_count, *held = allocate(nodes, sizeof *held);
    for (uint32_t node = 0; node < nodes; node++)
        held[kind == COLLECTIVE_SCATTER ? 0 : node]++;
    Shipments shipments = {0};
    for (uint32_t step = 0; step < collective.step_count; step++) {
        collective_shipments(&collective, step, &shipments);
        array_each (shipment, &shipments) {
            uint32_t moved = kind == COLLECTIVE_REDUCE ? held[shipment->source] : shipment->blocks;
            ck_assert_uint_le(moved, held[shipment->source]);
            held[shipment->source] -= moved;
            held[shipment->destination] += moved;
        }
    }
    for (uint32_t node = 0; node < nodes; node++)
        ck_assert_uint_eq(held[node], kind == COLLECTIVE_SCATTER ? 1 : node ? 0 : nodes);
    free(held);
    array_free(&shipments);
    topology_free(&topology);
}

TEST_EACH(a_formula_that_applies_is_exact, 12 * COUNT_OF(every_kind)) {
    Random random = {(uint64_t)_i};
    Topology topology = built(every_kind[_i / 12]);
    Settings settings = random_times(&random);
    settings.net_slots = topology_has_buses(&topology) ? 1 : random_between(&random, 1, 3);
    Collective collective = collective_plan(&topology, (CollectiveKind)(_i % COLLECTIVE_KINDS),
                                            (uint32_t)random_between(&random, 0, 20));
    if (_i % 12 == COLLECTIVE_ALLTOALL)
        collective = collective_plan_direct(&topology, collective.words);
    simulate(&collective, &settings);
    CollectiveFormula formula = collective_formula(&collective, &settings);
    if (formula.applies)
        ck_assert_int_eq(collective.cycles, formula.cycles);
    else
        ck_assert_int_ge(collective.cycles,
                         (settings.net_ts + settings.net_th) * collective.step_count);
    collective_free(&collective);
    topology_free(&topology);
}

// The textbook cases, written out apart from collective_formula.
TEST_EACH(takes_the_textbook_time, 100) {
    Random random = {(uint64_t)_i};
    Settings settings = random_times(&random);
    settings.net_tr = 0;
    int64_t ts = settings.net_ts;
    int64_t th = settings.net_th;
    int64_t words = random_between(&random, 1, 20);
    int64_t body = words * settings.net_tw;
    int64_t d = random_between(&random, 2, 3);
    int64_t r = 1 << d;
    int64_t n = random_between(&random, 3, 7);
    Arena names = {0};
    const struct {
        const char *spec;
        CollectiveKind kind;
        int64_t cycles;
    } cases[] = {
        {arena_printf(&names, "ring:%d", (int)(r * r)), COLLECTIVE_BROADCAST,
         (ts + body) * 2 * d + th * (r * r - 1)},
        {arena_printf(&names, "mesh:%dx%d", (int)r, (int)r), COLLECTIVE_BROADCAST,
         (ts + body) * 2 * d + 2 * th * (r - 1)},
        {arena_printf(&names, "ring:%d", (int)n), COLLECTIVE_ALLGATHER, (ts + body + th) * (n - 1)},
        {arena_printf(&names, "torus:%dx%d", (int)n, (int)n), COLLECTIVE_ALLGATHER,
         2 * (ts + th) * (n - 1) + body * (n * n - 1)},
        {arena_printf(&names, "hypercube:%d", (int)n - 2), COLLECTIVE_ALLGATHER,
         (ts + th) * (n - 2) + body * ((1 << (n - 2)) - 1)},
        {arena_printf(&names, "hypercube:%d", (int)d), COLLECTIVE_SCATTER,
         (ts + th) * d + body * (r - 1)},
        {arena_printf(&names, "hypercube:%d", (int)d), COLLECTIVE_REDUCE, (ts + th + body) * d},
        {arena_printf(&names, "hypercube:%d", (int)d), COLLECTIVE_ALLTOALL,
         (ts + th + body * r / 2) * d},
        {arena_printf(&names, "ring:%d", (int)r), COLLECTIVE_ALLTOALL,
         (ts + th + body * r / 2) * (r - 1)},
        {arena_printf(&names, "torus:%dx%d", (int)n, (int)n), COLLECTIVE_ALLTOALL,
         (2 * (ts + th) + body * n * n) * (n - 1)},
        {arena_printf(&names, "bus:%d", (int)n), COLLECTIVE_BROADCAST, ts + body + th},
    };
    size_t row = (size_t)_i % COUNT_OF(cases);
    if (cases[row].kind == COLLECTIVE_BROADCAST)
        settings.net_switching = SWITCHING_CUT_THROUGH;
    Topology topology = built(cases[row].spec);
    Collective collective = collective_plan(&topology, cases[row].kind, (uint32_t)words);
    simulate(&collective, &settings);
    ck_assert_int_eq(collective.cycles, cases[row].cycles);
    ck_assert(collective_formula(&collective, &settings).applies);
    collective_free(&collective);
    topology_free(&topology);
    arena_free(&names);
}
