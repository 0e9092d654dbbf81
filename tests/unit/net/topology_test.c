#include "emu/net/graph/figures.h"
#include "emu/render/net/reports.h"
#include "tests/support/test.h"

#include <string.h>

static Topology built(const char *spec) {
    Topology topology;
    Diagnostics diagnostics = {0};
    ck_assert_msg(topology_build(spec, NULL, &topology, &diagnostics), "%s", spec);
    return topology;
}

static const struct {
    const char *spec;
    uint32_t nodes, links, degree_max, diameter, bisection;
    bool exact, symmetric;
} known[] = {
    {"linear:1", 1, 0, 0, 0, 0, true, true},
    {"ring:2", 2, 1, 1, 1, 1, true, true},
    {"uniring:50", 50, 50, 2, 49, 2, true, true},
    {"complete:32", 32, 496, 31, 1, 256, true, true},
    {"star:41", 41, 40, 40, 2, 20, true, false},
    {"tree:127", 127, 126, 3, 12, 1, true, false},
    {"mesh:2x2", 4, 4, 2, 2, 2, true, true},
    {"mesh:5x5", 25, 40, 4, 8, 6, true, false},
    {"mesh:9x9", 81, 144, 4, 16, 10, false, false},
    {"Mesh: 12 × 4", 48, 80, 4, 14, 4, true, false},
    {"mesh:4x4x4", 64, 144, 6, 9, 16, true, false},
    {"torus:7x7", 49, 98, 4, 6, 16, false, true},
    {"illiac:8x8", 64, 128, 4, 7, 16, true, true},
    {"hypercube:12", 4096, 24576, 12, 12, 2048, true, true},
    {"kary:2:6", 64, 192, 6, 6, 32, true, true},
    {"kary:4:3", 64, 192, 6, 6, 32, true, true},
    {"ccc:5", 160, 240, 3, 10, 16, true, true},
    {"omega:16", 16, 80, 2, 5, 8, false, true},
    {"crossbar:6", 6, 6, 1, 2, 3, true, true},
    {"bus:8:3", 8, 24, 3, 1, 3, true, true},
    {"bus-tree:3:4", 12, 15, 1, 3, 1, true, true},
    {"bus-grid:4x3", 12, 24, 2, 2, 3, false, true},
};

TEST_EACH(figures_are_the_known_ones, COUNT_OF(known)) {
    Topology topology = built(known[_i].spec);
    TopologyFigures figures = topology_figures(&topology);
    ck_assert_uint_eq(topology.node_count, known[_i].nodes);
    ck_assert_uint_eq(figures.links, known[_i].links);
    ck_assert_uint_eq(figures.degree_max, known[_i].degree_max);
    ck_assert_uint_eq(figures.diameter, known[_i].diameter);
    ck_assert_uint_eq(figures.bisection.width, known[_i].bisection);
    ck_assert((figures.bisection.method != BISECTION_UPPER_BOUND) == known[_i].exact);
    ck_assert_int_eq(figures.symmetry, known[_i].symmetric ? SYMMETRY_YES : SYMMETRY_NO);
    topology_free(&topology);
}

TEST(the_longest_wire_of_a_torus_spans_a_row) {
    Topology mesh = built("mesh:6x3"), torus = built("torus:6x3");
    ck_assert_double_eq(topology_figures(&mesh).longest_wire, 1);
    ck_assert_double_eq(topology_figures(&torus).longest_wire, 5);
    topology_free(&mesh);
    topology_free(&torus);
}

static size_t count_in(const Report *report, const char *text) {
    size_t count = 0;
    for (const char *at = buffer_text(&report->text); (at = strstr(at, text)); at++)
        count++;
    return count;
}

static const char *const drawn[] = {
    "linear:2", "uniring:5",  "torus:3x4", "illiac:3x3",   "hypercube:5",         "kary:3:3",
    "star:2",   "tree:6",     "ccc:3",     "ccc:5",        "shuffle-exchange:16", "baseline:8",
    "omega:2",  "crossbar:3", "bus:3:2",   "bus-tree:1:1", "bus-grid:1x3"};

TEST_EACH(a_picture_has_every_node_and_loaded_link, COUNT_OF(drawn)) {
    Topology topology = built(drawn[_i]);
    uint64_t *flits = allocate(topology.link_count, sizeof *flits);
    for (uint32_t link = 0; link < topology.link_count; link++)
        flits[link] = link;
    Report report = {0};
    draw_topology(&report, &topology, &(Route){(uint32_t[]){0}, 1}, flits, NULL);
    bool two_columns = topology.stages || topology.kind == TOPOLOGY_CROSSBAR;
    ck_assert_uint_eq(count_in(&report, "class=\"node\""), topology.node_count << two_columns);
    ck_assert_uint_eq(count_in(&report, "class=\"load\""), topology.link_count - 1);
    ck_assert_uint_eq(count_in(&report, "nan") + count_in(&report, "inf"), 0);
    report_free(&report);
    free(flits);
    topology_free(&topology);
}

TEST(a_huge_network_gets_a_note) {
    Topology topology = built("hypercube:12");
    Report report = {0};
    draw_topology(&report, &topology, NULL, NULL, NULL);
    ck_assert_uint_eq(count_in(&report, "too large"), 1);
    ck_assert_uint_lt(report.text.length, 2000);
    report_free(&report);
    topology_free(&topology);
}

static const struct {
    const char *spec;
    int64_t one_pass;
    uint32_t connectivity;
} exercises[] = {
    {"omega:8", 4096},      {"omega:9:3", 46656}, {"benes:8", 40320},
    {"crossbar:4", 24},     {"mesh:5x4", 0, 2},   {"torus:4x4", 0, 4},
    {"tree:15", 0, 1},      {"uniring:5", 0, 1},  {"shuffle-exchange:8", 0, 1},
    {"chordal:12:5", 0, 3}, {"linear:1"},
};

TEST_EACH(one_pass_counts_and_connectivity_are_the_known_ones, COUNT_OF(exercises)) {
    Topology topology = built(exercises[_i].spec);
    TopologyFigures figures = topology_figures(&topology);
    ck_assert_int_eq(figures.one_pass_permutations.exact, exercises[_i].one_pass);
    ck_assert_uint_eq(figures.edge_connectivity, exercises[_i].connectivity);
    topology_free(&topology);
}
