// Any question that has one answer gives back the machine that it was asked about.
#include "emu/analysis/amdahl.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

#include <math.h>

// A letter for each Quantity that is given.
static const char *const questions[] = {"svr...", "sv..f.", "s.r.f.", ".vr.f.", "...qf.",
                                        "...q.p", "....fp", "s..qf.", ".v..fp", "..rq.p"};

TEST_EACH(the_law_works_in_every_direction, 20 * COUNT_OF(questions)) {
    Random random = {(uint64_t)_i + 1};
    double scalar = 1 + (double)random_between(&random, 0, 49);
    double vector = scalar * (2 + (double)random_between(&random, 0, 29));
    double fraction = (double)(1 + random_between(&random, 0, 98)) / 100;
    double rate = 1 / ((1 - fraction) / scalar + fraction / vector);
    const double truth[] = {scalar, vector, rate, vector / scalar, fraction, rate / scalar};
    const char *question = questions[_i % COUNT_OF(questions)];
    Amdahl law = {{0}};
    for (Quantity quantity = 0; quantity < AMDAHL_COUNT; quantity++)
        law.values[quantity] = question[quantity] == '.' ? NAN : truth[quantity];
    ck_assert_ptr_null(amdahl_solve(&law));
    Quantity first = strncmp(question, "...", 3) == 0 ? AMDAHL_RATIO : AMDAHL_SCALAR;
    for (Quantity quantity = first; quantity < AMDAHL_COUNT; quantity++)
        ck_assert_double_eq_tol(law.values[quantity] / truth[quantity], 1, 1e-9);
    ck_assert_double_eq_tol(amdahl_vector_time(&law), fraction / vector * rate, 1e-9);
}
