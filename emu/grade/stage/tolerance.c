// Arithmetic in another order rounds differently, by a small share of the terms that went into a
// result. The result's own size does not show how large those were, since they may cancel. So the
// reference is run again on slightly changed inputs: how far an output moves gives its terms' size,
// in the output's own units.
#include "emu/grade/stage/stage.h"

#include "isa/support/random.h"

#include <float.h>
#include <math.h>

// The larger of two changes to the inputs, over the smaller.
enum { NUDGE_RATIO = 16 };

static double real_element(const DataArray *array, const uint8_t *bytes, size_t index) {
    return element_as_real(array->type, array_element(array, bytes, index));
}

// Equal values stay equal, and whole numbers stay whole, so that compares mostly go as before.
static uint64_t nudged(ElementType type, double value, double share) {
    double direction = (double)random_next(&(Random){double_bits(value)}) * 0x1p-63 - 1;
    value *= value == floor(value) ? 1 : 1 + share * direction;
    return type == TYPE_DOUBLE ? double_bits(value) : float_bits((float)value);
}

// NULL unless the run halts.
static Machine *run_nudged(const Test *test, const Image *image, const RunOptions *limits,
                           double share) {
    Machine *machine = machine_for_test(test, image, limits);
    array_each (array, &test->arrays) {
        if (!type_is_real(array->type) || array->fill == FILL_ZEROS)
            continue;
        size_t size = array_bytes(array);
        uint8_t *bytes = allocate(size + 1, 1);
        for (uint32_t node = 0; node < test->task.nodes; node++) {
            for (size_t i = 0; i < array->length; i++)
                put_element(array, bytes, i,
                            nudged(array->type,
                                   real_element(array, array->initial + node * size, i), share));
            machine_write(machine, node, array->address, bytes, size);
        }
        free(bytes);
    }
    if (run_for_test(test, machine)->status == STATUS_HALTED)
        return machine;
    machine_destroy(machine);
    return NULL;
}

// A double made from floats is no more precise than they are.
static bool has_floats(const Test *test, const DataArray *output) {
    bool found = output && output->type == TYPE_FLOAT;
    array_each (array, &test->arrays)
        found |= array->type == TYPE_FLOAT && (!output || array->fill != FILL_ZEROS);
    return found;
}

// Rounding errors add up as a random walk does, by the root of their number.
static double relative_tolerance(const Test *test, const DataArray *output) {
    if (!has_floats(test, output))
        return 1e-9;
    double terms = 1;
    array_each (array, &test->arrays)
        terms = fmax(terms, (double)array->length * test->task.nodes / output->length);
    return FLT_EPSILON * (32 + 8 * sqrt(terms));
}

typedef struct {
    Machine *plain, *near, *far; // the last two are NULL if either did not halt
    double share;                // by which `near` changed the inputs
} Runs;

static double real_in(Machine *machine, Spot spot) {
    uint8_t bytes[sizeof(double)] = {0};
    machine_read(machine, spot.node, spot.array->address + (uint64_t)spot.index * spot.array->size,
                 bytes, spot.array->size);
    return real_element(spot.array, bytes, 0);
}

static double size_of_terms(const Runs *runs, Spot spot) {
    if (!runs->near || !runs->far)
        return 0;
    double plain = real_in(runs->plain, spot);
    double near = fabs(real_in(runs->near, spot) - plain);
    double far = fabs(real_in(runs->far, spot) - plain);
    // A move that does not grow with the change is a compare that went the other way.
    return far > near * NUDGE_RATIO / 4 ? fmin(near, far / NUDGE_RATIO) / runs->share : 0;
}

// For results that are all typed as 0, which have no size of their own.
static double size_of_inputs(const Test *test) {
    double largest = 0;
    array_each (array, &test->arrays)
        for (size_t i = 0; type_is_real(array->type) && i < array->length; i++)
            largest = fmax(largest, fabs(real_element(array, array->initial, i)));
    return fmin(largest, 1);
}

static int by_size(const void *a, const void *b) {
    return ORDER_OF(*(const double *)a, *(const double *)b);
}

// The median, so that a few huge elements do not excuse errors in the rest.
static double usual_size(const Test *test, const DataArray *array, const Runs *runs) {
    ARRAY(double) sizes = {0};
    for (uint32_t node = 0; node < test->task.nodes; node++)
        for (uint32_t i = 0; array->compared[node] && i < array->length; i++) {
            double size =
                fmax(fabs(real_element(array, array->expected + node * array_bytes(array), i)),
                     size_of_terms(runs, (Spot){array, node, i}));
            if (size > 0 && isfinite(size))
                array_push(&sizes, size);
        }
    array_sort(&sizes, by_size);
    double usual = sizes.count          ? sizes.items[(sizes.count - 1) / 2]
                   : array->has_literal ? size_of_inputs(test)
                                        : 0;
    array_free(&sizes);
    return usual;
}

static bool needs_tolerance(const DataArray *array) {
    return array->role == ROLE_OUTPUT && type_is_real(array->type) && array->length &&
           !array->has_tolerance;
}

void settle_tolerances(Test *test, const Image *image, Machine *done, const RunOptions *limits) {
    bool needed = false;
    array_each (array, &test->arrays)
        needed |= needs_tolerance(array);
    Runs runs = {done, .share = has_floats(test, NULL) ? 0x1p-14 : 0x1p-34};
    if (needed && image) {
        runs.near = run_nudged(test, image, limits, runs.share);
        runs.far = run_nudged(test, image, limits, runs.share * NUDGE_RATIO);
    }
    array_each (array, &test->arrays) {
        if (!needs_tolerance(array))
            continue;
        double relative = relative_tolerance(test, array);
        array->tolerance = (Tolerance){relative, relative * usual_size(test, array, &runs)};
    }
    if (runs.near)
        machine_destroy(runs.near);
    if (runs.far)
        machine_destroy(runs.far);
}

bool allows_for_rounding(const Test *test, const Image *image) {
    Machine *machine = run_nudged(test, image, &test->limits,
                                  4 * (has_floats(test, NULL) ? FLT_EPSILON : DBL_EPSILON));
    if (!machine)
        return true;
    Mismatch mismatch = find_mismatch(test, machine);
    free(mismatch.values);
    machine_destroy(machine);
    return !mismatch.first.array || !mismatch.first.array->has_tolerance;
}
