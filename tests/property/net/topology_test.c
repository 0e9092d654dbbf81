// The searches against closed forms, and against brute force on random graphs.
#include "emu/net/graph/figures.h"
#include "isa/support/random.h"
#include "tests/support/harness.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <unistd.h>

PRINTF_LIKE(1, 2) static Topology built(const char *format, ...) {
    Buffer spec = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&spec, format, arguments);
    va_end(arguments);
    Topology topology;
    Diagnostics diagnostics = {0};
    ck_assert_msg(topology_build(spec.data, real_host(), &topology, &diagnostics), "%s", spec.data);
    buffer_free(&spec);
    return topology;
}

static Topology from_edges(Buffer *edges) {
    char path[] = P_tmpdir "/chime-edges-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_eq(write(file, edges->data, edges->length), edges->length);
    close(file);
    Topology topology = built("edges:%s", path);
    unlink(path);
    buffer_free(edges);
    return topology;
}

static uint32_t below(Random *random, uint32_t limit) {
    return (uint32_t)random_between(random, 0, limit - 1);
}

static void shuffle_numbers(Random *random, uint32_t *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = below(random, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
}

// Random cycles through all the nodes, so often regular, and perhaps one-way.
static Topology random_graph(Random *random, uint32_t count, uint32_t cycles) {
    Buffer edges = {0};
    const char *joint = below(random, 3) ? "-" : "->";
    for (uint32_t cycle = 0; cycle < cycles; cycle++) {
        uint32_t order[MOST_NODES_SEARCHED] = {0};
        shuffle_numbers(random, order, count);
        for (uint32_t i = 0; i < count; i++)
            buffer_printf(&edges, "%u%s%u\n", order[i], joint, order[(i + 1) % count]);
    }
    return from_edges(&edges);
}

TEST_EACH(bisection_is_the_least_of_all_splits, 60) {
    Random random = {(uint64_t)_i};
    uint32_t count = 2 + below(&random, 13), least = UINT32_MAX;
    Topology topology = random_graph(&random, count, 1 + below(&random, 5));
    for (uint32_t left = 0; left < 1U << count; left++) {
        if ((uint32_t)__builtin_popcount(left) != count / 2)
            continue;
        uint32_t cut = 0;
        for (uint32_t link = 0; link < topology.link_count; link++)
            cut += (left >> topology.link_source[link] ^ left >> topology.link_target[link]) &
                   topology_link_counts(&topology, link);
        least = cut < least ? cut : least;
    }
    ck_assert_uint_eq(bisection_by_search(&topology), least);
    ck_assert_uint_ge(bisection_by_descent(&topology), least);
    topology_free(&topology);
}

static bool linked(const Topology *topology, uint32_t source, uint32_t target) {
    return link_between(topology, source, target) != NO_LINK;
}

static bool extends_to_automorphism(const Topology *topology, uint32_t *image, uint32_t last) {
    for (uint32_t node = 0; node < last; node++)
        if (image[node] == image[last] ||
            linked(topology, node, last) != linked(topology, image[node], image[last]) ||
            linked(topology, last, node) != linked(topology, image[last], image[node]))
            return false;
    if (++last == topology->node_count)
        return true;
    for (image[last] = 0; image[last] < topology->node_count; image[last]++)
        if (extends_to_automorphism(topology, image, last))
            return true;
    return false;
}

// Graphs with uneven degrees are dismissed at once, so only regular ones test the search.
TEST_EACH(symmetry_agrees_with_brute_force, 60) {
    Random random = {(uint64_t)_i};
    uint32_t count = 6 + below(&random, 5);
    Topology topology = random_graph(&random, count, 2);
    while (topology.link_count % count || topology.first_link[1] != topology.link_count / count) {
        topology_free(&topology);
        topology = random_graph(&random, count, 2);
    }
    bool transitive = true;
    for (uint32_t node = 0; node < count; node++)
        transitive &= extends_to_automorphism(&topology, (uint32_t[MOST_NODES_SEARCHED]){node}, 0);
    ck_assert_int_eq(symmetry_by_search(&topology), transitive ? SYMMETRY_YES : SYMMETRY_NO);
    topology_free(&topology);
}

static const char *const families[] = {
    "ring:40",    "uniring:33", "complete:40",  "torus:6x8",
    "torus:2x20", "mesh:6x10",  "hypercube:6",  "kary:4:3",
    "illiac:6x6", "ccc:2",      "ccc:4",        "barrel:32",
    "star:35",    "torus:5x3",  "chordal:30:7", "circulant:24:2,3,9"};

// An edge list gets no help from closed forms, and a shuffled one none from its numbering.
TEST_EACH(renumbering_keeps_the_figures, COUNT_OF(families)) {
    Topology named = built("%s", families[_i]);
    uint32_t *numbers = allocate(named.node_count, sizeof *numbers);
    shuffle_numbers(&(Random){(uint64_t)_i}, numbers, named.node_count);
    Buffer edges = {0};
    for (uint32_t link = 0; link < named.link_count; link++)
        buffer_printf(&edges, "%u -> %u\n", numbers[named.link_source[link]],
                      numbers[named.link_target[link]]);
    Topology listed = from_edges(&edges);
    TopologyFigures expected = topology_figures(&named), found = topology_figures(&listed);
    ck_assert_uint_eq(found.links, expected.links);
    ck_assert_uint_eq(found.diameter, expected.diameter);
    ck_assert_double_eq(found.mean_distance, expected.mean_distance);
    ck_assert_int_eq(found.symmetry, expected.symmetry);
    ck_assert_uint_eq(found.bisection.width, expected.bisection.width);
    free(numbers);
    topology_free(&named);
    topology_free(&listed);
}

static void assert_distances(Topology topology, uint32_t diameter, double mean_with_self) {
    TopologyFigures figures = topology_figures(&topology);
    ck_assert_uint_eq(figures.diameter, diameter);
    ck_assert_double_eq_tol(figures.mean_distance * (topology.node_count - 1) / topology.node_count,
                            mean_with_self, 1e-9);
    topology_free(&topology);
}

static double mean_on_line(uint32_t side) {
    return (side - 1.0 / side) / 3;
}

static double mean_on_ring(uint32_t side) {
    return side % 2 ? (side - 1.0 / side) / 4 : side / 4.0;
}

TEST_EACH(distances_follow_the_closed_forms, 20) {
    Random random = {(uint64_t)_i};
    uint32_t width = 1 + below(&random, 12), height = 1 + below(&random, 12);
    uint32_t bits = 1 + below(&random, 8);
    assert_distances(built("mesh:%ux%u", width, height), width + height - 2,
                     mean_on_line(width) + mean_on_line(height));
    assert_distances(built("torus:%ux%u", width, height), width / 2 + height / 2,
                     mean_on_ring(width) + mean_on_ring(height));
    assert_distances(built("uniring:%u", width), width - 1, (width - 1) / 2.0);
    assert_distances(built("hypercube:%u", bits), bits, bits / 2.0);
}
