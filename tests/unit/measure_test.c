#include "emu/analysis/measure.h"
#include "tests/support/harness.h"
#include "tests/support/listings.h"

static Measurement measured(const char *source, const char *machine, double scalar_cycles) {
    Settings settings = machine_named(machine);
    Measurement measurement;
    Diagnostics diagnostics = {0};
    ck_assert_int_eq(measure(&(Experiment){"test.s", source}, &settings,
                             (ScalarRival){.cycles_per_element = scalar_cycles}, &measurement,
                             &diagnostics),
                     TRIAL_DONE);
    measurement_free(&measurement);
    return measurement;
}

TEST(daxpy_has_the_textbook_figures) {
    Measurement daxpy = measured(DAXPY, "textbook", 59);
    ck_assert_double_eq(daxpy.chimes.value, 3);
    ck_assert_double_eq(daxpy.t_start.value, 49);
    ck_assert_double_eq(daxpy.strip_cycles.value, 256);
    ck_assert_double_eq(daxpy.r_inf_mflops.value, 250);
    ck_assert_double_eq(daxpy.n_half.value, 13);
    ck_assert_double_eq(daxpy.n_v.value, 2);
}

TEST(overlapping_strips_are_cheaper_than_the_first) {
    ck_assert_double_eq(measured(ADD_SUBTRACT, "mit", 0).strip_cycles.value, 29);
    ck_assert_double_eq(measured(ADD_SUBTRACT, "mit chaining=flexible", 0).strip_cycles.value, 19);
}

// T(n) = n + 5000 here, so both crossings lie far beyond the lengths that are tried one by one.
TEST(a_late_crossing_is_exact) {
    Measurement slow = measured("ADDV V1,V2,V3", "pipeline latency.add=5000", 1.5);
    ck_assert_double_eq(slow.n_half.value, 5000);
    ck_assert_double_eq(slow.n_v.value, 10001);
}

TEST(a_figure_that_does_not_exist_says_why) {
    Measurement copy = measured("LV V1,Rx\nSV Ry,V1", "textbook", 1);
    ck_assert_int_eq(copy.r_inf_mflops.absence, FIGURE_NO_FLOPS);
    ck_assert_int_eq(copy.n_half.absence, FIGURE_NO_FLOPS);
    ck_assert_int_eq(copy.n_v.absence, FIGURE_NEVER_FASTER);
    ck_assert_int_eq(measured(DAXPY, "textbook lanes=64", 0).chimes.absence, FIGURE_ONE_GROUP);
}

TEST(a_fixed_length_is_refused) {
    Settings settings = machine_named("patt");
    Measurement measurement;
    Diagnostics diagnostics = {0};
    ck_assert_int_eq(measure(&(Experiment){"test.s", AVERAGE}, &settings, (ScalarRival){0},
                             &measurement, &diagnostics),
                     TRIAL_INVALID);
    ck_assert_uint_eq(diagnostics.errors, 1);
    measurement_free(&measurement);
    diagnostics_free(&diagnostics);
}
