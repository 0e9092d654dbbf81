// The examples in programs/ give the results that their comments promise.
#include "tests/support/harness.h"

static const char *const machines[] = {"pipeline", "cray1", "mit", "textbook mvl=5"};

TEST_EACH(both_daxpys_update_every_element, COUNT_OF(machines)) {
    static const char *const files[] = {"programs/daxpy/vector.s", "programs/daxpy/scalar.s"};
    for (size_t file = 0; file < COUNT_OF(files); file++) {
        Run *run = run_file(files[file], machines[_i], 131);
        for (size_t i = 0; i < 131; i++)
            ck_assert_double_eq(double_at(run, "Y", i), 106);
        ck_assert_double_eq(double_at(run, "Y", 131), 0);
        ck_assert_uint_eq(run->result->flops, 262);
        run_free(run);
    }
}

TEST_EACH(dot_product, COUNT_OF(machines)) {
    Run *run = run_file("programs/basics/dot.s", machines[_i], OWN_LENGTH);
    ck_assert_double_eq(double_at(run, "dot", 0), 150 * 151);
    ck_assert_str_eq(buffer_text(run->result->output), "22650\n");
    run_free(run);
}

TEST_EACH(matrix_multiply, COUNT_OF(machines)) {
    enum { N = 12 };
    Run *run = run_file("programs/basics/matmul.s", machines[_i], OWN_LENGTH);
    for (int cell = 0; cell < N * N; cell++) {
        int sum = 0;
        for (int k = 0; k < N; k++)
            sum += (cell / N + k) * (k - cell % N);
        ck_assert_double_eq(double_at(run, "C", (size_t)cell), sum);
    }
    run_free(run);
}

static void assert_array(const Run *run, const char *label, const double expected[8]) {
    for (size_t i = 0; i < 8; i++)
        ck_assert_double_eq(double_at(run, label, i), expected[i]);
}

TEST(masked_update) {
    Run *run = run_file("programs/basics/masked.s", "pipeline", OWN_LENGTH);
    assert_array(run, "X", (double[]){4, 0, -5, 0, 2, 0, 0, 1});
    ck_assert_str_eq(buffer_text(run->result->output), "5\n");
    run_free(run);
}

TEST(sparse_gather) {
    Run *run = run_file("programs/memory/gather.s", "pipeline", OWN_LENGTH);
    assert_array(run, "A", (double[]){61, 2, 13, 4, 5, 46, 7, 28});
    run_free(run);
}

TEST(a_column_in_one_bank_waits_at_every_element) {
    Run *run = run_file("programs/memory/banks.s", "pipeline banks=8", OWN_LENGTH);
    ck_assert_str_eq(buffer_text(run->result->output), "32\n");
    ck_assert_int_eq(run->result->timing.bank_slip, 63 * (6 - 1));
    run_free(run);
}

TEST(cray_chain) {
    Run *chained = run_file("programs/cray/chain.s", "cray1", 64);
    Run *unchained = run_file("programs/cray/chain.s", "cray1 chaining=none", 64);
    ck_assert_int_eq(chained->result->timing.cycles, 80);
    ck_assert_int_eq(unchained->result->timing.cycles, 143);
    run_free(chained);
    run_free(unchained);
}

static const struct {
    const char *file;
    uint64_t stalls, switches;
} methods[] = {
    {"programs/methods/horizontal.s", 200, 2 * 200 - 1},
    {"programs/methods/vertical.s", 1, 1},
    {"programs/methods/grouped.s", 4, 2 * 4 - 1},
};

TEST_EACH(three_ways_to_one_result, COUNT_OF(methods)) {
    Run *run = run_file(methods[_i].file, "memory", 200);
    for (size_t i = 0; i <= 200; i++)
        ck_assert_double_eq(double_at(run, "D", i), i < 200 ? 15 : 0);
    ck_assert_uint_eq(run->result->timing.dependence_stalls, methods[_i].stalls);
    ck_assert_uint_eq(run->result->timing.function_switches, methods[_i].switches);
    ck_assert_uint_eq(run->result->flops, 400);
    run_free(run);
}
