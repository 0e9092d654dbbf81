#include "isa/interconnection.h"
#include "tests/support/test.h"

#include <string.h>

static Interconnection parsed(const char *text) {
    Interconnection function = 0;
    Buffer problem = {0};
    ck_assert_msg(interconnection_parse(text, &function, &problem), "%s", buffer_text(&problem));
    return function;
}

// On 32 nodes, from 10110.
static const struct {
    const char *text;
    uint32_t image;
} images[] = {
    {"identity", 22},
    {"cube0", 23},
    {"cube4", 6},
    {"shuffle", 13},
    {"unshuffle", 11},
    {"subshuffle3", 21},
    {"subshuffle1", 22},
    {"subshuffle5", 13},
    {"supershuffle3", 14},
    {"supershuffle5", 13},
    {"butterfly", 7},
    {"reverse", 13},
    {"pm2+4", 6},
    {"pm2-0", 21},
    {"cube0(shuffle)", 12},
    {"shuffle(cube0)", 15},
    {"pm2-4(pm2-3(cube1))", 28},
    {"subbutterfly3", 19},
    {"superbutterfly4", 22},
    {"superbutterfly2", 14},
    {"subreverse4", 22},
    {"subreverse2", 21},
    {"superreverse4", 26},
    {"flip1", 22},
    {"flip8", 17},
    {"flip32(flip4)", 10},
};

TEST_EACH(a_function_maps_inverts_and_prints, COUNT_OF(images)) {
    Interconnection function = parsed(images[_i].text);
    Buffer text = {0};
    ck_assert(interconnection_is_valid(function));
    ck_assert(interconnection_fits(function, 32, &text));
    ck_assert_uint_eq(interconnection_apply(function, 32, 22), images[_i].image);
    for (uint32_t node = 0; node < 32; node++)
        ck_assert_uint_eq(
            interconnection_invert(function, 32, interconnection_apply(function, 32, node)), node);
    interconnection_print(function, &text);
    ck_assert_str_eq(buffer_text(&text), images[_i].text);
    buffer_free(&text);
}

TEST(case_and_blanks_do_not_matter) {
    ck_assert_uint_eq(parsed(" Cube0 ( SHUFFLE ) "), parsed("cube0(shuffle)"));
}

static const char *const spellings[][2] = {
    {"PM2I+3", "pm2+3"},
    {"PM2_{−1}", "pm2-1"},
    {"Cube₂(σ)", "cube2(shuffle)"},
    {"σ^-1(β(ρ))", "unshuffle(butterfly(reverse))"},
    {"Exchange", "cube0"},
    {"σ²", "shuffle(shuffle)"},
    {"cube0(σ^{3})", "cube0(shuffle(shuffle(shuffle)))"},
    {"σ⁻²(β)", "unshuffle(unshuffle(butterfly))"},
    {"σ⁰", "identity"},
    {"PM2+1^(-1)", "pm2-1"},
    {"PM2+2⁻¹", "pm2-2"},
    {"σ ^ 2", "shuffle(shuffle)"},
    {"ρ^101", "reverse"},
    {"σ₍₃₎⁻¹", "subshuffle3(subshuffle3)"},
    {"β⁽³⁾(ρ_{(2)})", "superbutterfly3(subreverse2)"},
    {"σ ∘ Cube0", "shuffle(cube0)"},
    {"Cube0 + Cube2", "cube0(cube2)"},
};

TEST_EACH(books_spell_functions_in_their_own_ways, COUNT_OF(spellings)) {
    ck_assert_uint_eq(parsed(spellings[_i][0]), parsed(spellings[_i][1]));
}

static const char *const malformed[] = {"",
                                        "flip0",
                                        "σ^",
                                        "σ^8",
                                        "σ^0 2",
                                        "PM2I+2^0",
                                        "PM2-2²",
                                        "σ^(2)",
                                        "σ^99999999999",
                                        "σ²³",
                                        "σ+cube0",
                                        "cube0(σ",
                                        "flip6",
                                        "cube",
                                        "cube32",
                                        "shuffle2",
                                        "pm2",
                                        "cube0(",
                                        "cube0()",
                                        "(shuffle)",
                                        "cube0(shuffle))",
                                        "cube99999999999999999999",
                                        "cube0(cube0(cube0(cube0(cube0(cube0(cube0(cube0)))))))"};

TEST_EACH(a_malformed_function_is_explained, COUNT_OF(malformed)) {
    Interconnection function = 0;
    Buffer problem = {0};
    ck_assert(!interconnection_parse(malformed[_i], &function, &problem));
    ck_assert_uint_gt(problem.length, 0);
    buffer_free(&problem);
}

// Images hold these numbers.
TEST(stored_functions_keep_their_meaning) {
    static const char *const by_kind[] = {
        "identity",      "shuffle",         "unshuffle",     "butterfly",     "reverse",
        "cube1",         "subshuffle1",     "supershuffle1", "pm2+1",         "pm2-1",
        "subbutterfly1", "superbutterfly1", "subreverse1",   "superreverse1", "flip2"};
    for (size_t kind = 1; kind <= COUNT_OF(by_kind); kind++)
        ck_assert_uint_eq(parsed(by_kind[kind - 1]), kind + (kind < 6 ? 0 : 16));
    ck_assert_uint_eq(parsed("cube3(shuffle)"), (6 + 3 * 16) * 512 + 2);
}

TEST(an_unknown_function_is_quoted_as_typed) {
    Interconnection function = 0;
    Buffer problem = {0};
    ck_assert(!interconnection_parse("cube0(σ₂)", &function, &problem));
    ck_assert_ptr_nonnull(strstr(buffer_text(&problem), "function 'σ₂';"));
    buffer_free(&problem);
}

static const struct {
    const char *text;
    uint32_t nodes;
    const char *problem;
} misfits[] = {
    {"shuffle", 12, "shuffle needs a power of two of nodes, not 12"},
    {"shuffle(cube3)", 8, "cube3 does not exist on 8 nodes"},
    {"subshuffle0", 8, "subshuffle0 does not exist on 8 nodes"},
    {"supershuffle4", 8, "supershuffle4 does not exist on 8 nodes"},
    {"pm2+0", 1, "pm2+0 does not exist on 1 node"},
};

TEST_EACH(a_function_needs_its_bits, COUNT_OF(misfits)) {
    Buffer problem = {0};
    ck_assert(!interconnection_fits(parsed(misfits[_i].text), misfits[_i].nodes, &problem));
    ck_assert_str_eq(buffer_text(&problem), misfits[_i].problem);
    buffer_free(&problem);
}

TEST(shifts_wrap_on_any_number_of_nodes) {
    ck_assert_uint_eq(interconnection_apply(parsed("pm2+3"), 12, 7), 3);
    ck_assert_uint_eq(interconnection_apply(parsed("pm2-3"), 12, 7), 11);
}

TEST(butterfly_is_reversal_only_up_to_three_bits) {
    for (uint32_t nodes = 1; nodes <= 64; nodes *= 2) {
        bool same = true;
        for (uint32_t node = 0; node < nodes; node++)
            same &= interconnection_apply(parsed("butterfly"), nodes, node) ==
                    interconnection_apply(parsed("reverse"), nodes, node);
        ck_assert(same == (nodes <= 8));
    }
}

TEST(damaged_constants_are_invalid) {
    ck_assert(!interconnection_is_valid(0));
    ck_assert(!interconnection_is_valid(1U << 4));
    ck_assert(!interconnection_is_valid(parsed("shuffle") << 9));
    ck_assert(!interconnection_is_valid(parsed("shuffle") | 1U << 4));
    ck_assert(!interconnection_is_valid(UINT64_MAX));
}
