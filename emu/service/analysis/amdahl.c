#include "emu/render/inverse/inverse.h"
#include "emu/service/output_files.h"
#include "isa/support/text.h"

#include <math.h>

static OPTION(SCALAR_RATE, "scalar", 0, "RATE", "The rate in scalar mode, in any unit");
static OPTION(VECTOR_RATE, "vector", 0, "RATE", "The rate in vector mode");
static OPTION(RATE, "rate", 0, "RATE", "The overall rate");
static OPTION(RATIO, "ratio", 0, "R", "How many times faster vector mode is");
static OPTION(FRACTION, "fraction", 0, "F",
              "The share of the work that is vectorised, as 0.7 or 70%");
static OPTION(SPEEDUP, "speedup", 0, "S", "The overall rate over the scalar rate");

// A decimal, a percentage or a quotient such as 2/3; else NAN.
static double number_in(const char *typed) {
    FREED_BY(buffer_free) Buffer plain = {0};
    text_fold(&plain, typed, strlen(typed));
    char *end = NULL;
    double value = strtod(buffer_text(&plain), &end);
    bool has_digits = end != buffer_text(&plain);
    if (*end == '/')
        value /= strtod(end + 1, &end);
    else if (*end == '%' && end++)
        value /= 100;
    return has_digits && !*end ? value : NAN;
}

static ExitStatus read_quantity(Invocation *call, Quantity quantity, double *value) {
    const Option *options = OPTIONS(OPTION_SCALAR_RATE, OPTION_VECTOR_RATE, OPTION_RATE,
                                    OPTION_RATIO, OPTION_FRACTION, OPTION_SPEEDUP);
    const char *typed = option_value(call, options[quantity]);
    *value = typed ? number_in(typed) : NAN;
    bool is_fraction = quantity == AMDAHL_FRACTION;
    if (!typed || (is_fraction ? *value >= 0 && *value <= 1 : *value > 1e-30 && *value < 1e30))
        return EXIT_DONE;
    return usage_error(call, "--%s takes %s, not '%s'", options[quantity]->spelling,
                       is_fraction ? "a number from 0 to 1, or a percentage such as 70%"
                                   : "a number above 0, without a unit",
                       typed);
}

static ExitStatus run(Invocation *call) {
    Amdahl law = {{0}};
    for (Quantity quantity = 0; quantity < AMDAHL_COUNT; quantity++)
        TRY(read_quantity(call, quantity, &law.values[quantity]));
    const char *problem = amdahl_solve(&law);
    if (problem)
        return usage_error(call, "%s", problem);
    if (wants_data(call))
        give_data(call, amdahl_as_json(&call->report, &law));
    if (wants_text(call))
        amdahl_as_text(&call->report, &law);
    return DRAW(call, OPTION_SVG, draw_amdahl, &law);
}

const Command amdahl_command = {
    .name = "amdahl",
    .summary = "Work Amdahl's law for a vector machine in any direction",
    .example = "chime amdahl --ratio 10 --speedup 2",
    .options = OPTIONS(OPTION_SCALAR_RATE, OPTION_VECTOR_RATE, OPTION_FRACTION, OPTION_RATE,
                       OPTION_RATIO, OPTION_SPEEDUP, OPTION_SVG, OPTION_LANGUAGE, OPTION_CSV),
    .run = run,
    .tables = {"curve"},
};
