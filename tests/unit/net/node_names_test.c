// Nodes and permutations as books write them.
#include "emu/net/graph/node_names.h"
#include "emu/net/graph/permutation.h"
#include "tests/support/test.h"

#include <string.h>

static const struct {
    const char *spec, *name;
    uint32_t node;
    const char *fault;
} names[] = {
    {"hypercube:4", "0010", 2},
    {"hypercube:4", "1010", 10},
    {"hypercube:4", "10", 10},
    {"hypercube:4", "0b10", 2},
    {"hypercube:4", "0xb", 11},
    {"hypercube:4", "D", 13},
    {"hypercube:4", "07", 7},
    {"hypercube:7", "100", 100},
    {"mesh:8x4", "(2, 3)", 26},
    {"mesh:8x4", "（7，0）", 7},
    {"torus:2x3x4", "1,2,3", 23},
    {"hypercube:4", "010", 0, "binary or decimal"},
    {"hypercube:4", "16", 0, "0 to 15"},
    {"hypercube:4", "99999999999", 0, "0 to 15"},
    {"hypercube:5", "A", 0, "0 to 31"},
    {"mesh:8x4", "(3,4)", 0, "up to (7,3)"},
    {"mesh:8x4", "(3,1", 0, "up to (7,3)"},
    {"hypercube:4", "(0110)", 6},
    {"hypercube:2", "(0,1)", 0, "no coordinates"},
    {"star:8", "(1,1)", 0, "no coordinates"},
};

TEST_EACH(a_name_gives_its_node_or_a_reason, COUNT_OF(names)) {
    Topology topology;
    ck_assert(topology_build(names[_i].spec, NULL, &topology, &(Diagnostics){0}));
    Buffer problem = {0};
    uint32_t node = 0;
    ck_assert(node_name_parse(names[_i].name, &topology, &node, &problem) == !names[_i].fault);
    if (names[_i].fault)
        ck_assert_ptr_nonnull(strstr(buffer_text(&problem), names[_i].fault));
    else
        ck_assert_uint_eq(node, names[_i].node);
    buffer_free(&problem);
    topology_free(&topology);
}

static const struct {
    uint32_t nodes;
    const char *printed, *plain;
} permutations[] = {
    {8, "(01)(23)(467)", "(0 1)(2 3)(4 6 7)"},
    {16, "(0 A F)(b 1)", "(0 10 15)(11 1)"},
    {16, "(0A)(12)", "(0 10)(1 2)"},
    {16, "(12)(13)", "identity"},
    {16, "A:3,0100→B", "10:3,4:11"},
    {8, "(000 110)", "(0 6)"},
    {32, "Cube0(σ(4))", "4:9"},
    {8, "6:0-2,3:7", "6:0,6:1,6:2,3:7"},
    {4, "[1, 2, 0, 3]", "(0 1 2)"},
};

TEST_EACH(a_printed_permutation_is_the_plain_one, COUNT_OF(permutations)) {
    Permutation printed, plain;
    Buffer problem = {0};
    ck_assert(
        permutation_parse(permutations[_i].printed, permutations[_i].nodes, &printed, &problem));
    ck_assert(permutation_parse(permutations[_i].plain, permutations[_i].nodes, &plain, &problem));
    ck_assert_uint_eq(printed.count, plain.count);
    ck_assert_mem_eq(printed.connections, plain.connections, plain.count * sizeof(Connection));
    permutation_free(&printed);
    permutation_free(&plain);
}
