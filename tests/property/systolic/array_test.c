// The fast path, the register-level arrays, the cost model and a direct convolution, against each
// other on random layers and machines.
#include "emu/systolic/array/registers.h"
#include "emu/systolic/array/sum_kernel.h"
#include "emu/systolic/space/checksum.h"
#include "emu/systolic/space/nest.h"
#include "isa/element.h"
#include "isa/support/random.h"
#include "tests/support/harness.h"

#include <math.h>
#include <stdlib.h>

enum { DATAFLOWS = DATAFLOW_UNROLLED + 1, CASES = 150 };

typedef enum { SMALL_INTEGERS, ANY_DOUBLES, FIXED_POINT } Numbers;

typedef struct {
    Layer layer;
    Settings settings;
    void *input, *weights, *bias, *expected, *actual;
} Case;

static bool one_in(Random *random, int64_t chances) {
    return random_between(random, 1, chances) == 1;
}

// Now and then one size passes a block of the fast path.
static Layer random_layer(Random *random) {
    Layer layer = {.relu = one_in(random, 3)};
    layer.groups = one_in(random, 3) ? random_between(random, 2, 3) : 1;
    layer.stride = one_in(random, 2) ? 1 : random_between(random, 2, 4);
    layer.padding = random_between(random, 0, 2);
    layer.niy = random_between(random, 1, 8);
    layer.nix = random_between(random, 1, 8);
    layer.nif = random_between(random, 1, 3);
    layer.nof = random_between(random, 1, 5);
    layer.nky = 1 + random_between(random, 0, 4) % (layer.niy + 2 * layer.padding);
    layer.nkx = 1 + random_between(random, 0, 4) % (layer.nix + 2 * layer.padding);
    switch (random_between(random, 0, 30)) {
    case 0: layer.nif += 300 / (layer.nky * layer.nkx); break;
    case 1:
        layer = (Layer){2, 2, 3, random_between(random, 255, 262), 2, 1, 1, 0, layer.groups};
        break;
    case 2: layer.nix += 140; break;
    default: break;
    }
    layer.stride_across = one_in(random, 3) ? random_between(random, 1, 3) : 0;
    layer.batch = one_in(random, 4) ? random_between(random, 2, 3) : 0;
    layer.pads_to_same = one_in(random, 5);
    layer.nif *= layer.groups;
    layer.nof *= layer.groups;
    return layer;
}

static void shuffle_loops(Random *random, char *order) {
    for (int64_t i = 3; i > 0; i--) {
        int64_t other = random_between(random, 0, i);
        char loop = order[2 * i];
        order[2 * i] = order[2 * other];
        order[2 * other] = loop;
    }
}

static void randomise_array(Random *random, Settings *settings) {
    settings->conv_rows = random_between(random, 1, one_in(random, 20) ? 40 : 7);
    settings->conv_cols = random_between(random, 1, 5);
    settings->conv_folds = one_in(random, 2) ? FOLDS_SERIAL : FOLDS_OVERLAPPED;
    settings->conv_drain = one_in(random, 2);
    settings->conv_fetch = one_in(random, 2) ? FETCH_USED : FETCH_TILE;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t unroll = one_in(random, 3) ? 1 : random_between(random, 1, 4);
        if (axis == AXIS_IF && one_in(random, 4))
            unroll *= 40;
        axis_set(settings, axis, unroll,
                 one_in(random, 3) ? unroll + random_between(random, 0, 3) : AUTO);
    }
    if (one_in(random, 2))
        shuffle_loops(random, settings->conv_intra_order);
    shuffle_loops(random, settings->conv_inter_order);
}

static double random_double(Random *random, bool with_oddities) {
    static const double oddities[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN, 5e-324, 1.7e308};
    if (with_oddities && one_in(random, 12))
        return oddities[random_between(random, 0, COUNT_OF(oddities) - 1)];
    double fraction = (double)(int64_t)random_next(random);
    return ldexp(fraction, (int)random_between(random, -70, -56));
}

static size_t element_size(const Layer *layer) {
    return layer->fixed ? sizeof(int16_t) : sizeof(double);
}

static void *random_tensor(Random *random, const Layer *layer, Numbers numbers, int64_t count) {
    void *tensor = allocate((size_t)count, element_size(layer));
    bool with_oddities = one_in(random, 6);
    int64_t reach = INT64_C(1) << random_between(random, 3, 15);
    for (int64_t i = 0; i < count; i++)
        if (numbers == FIXED_POINT)
            ((int16_t *)tensor)[i] = (int16_t)random_between(random, -reach, reach - 1);
        else
            ((double *)tensor)[i] = numbers == SMALL_INTEGERS
                                        ? (double)random_between(random, -9, 9)
                                        : random_double(random, with_oddities);
    return tensor;
}

static Case random_case(const Settings *defaults, int dataflow, int seed, Numbers numbers) {
    Random random = {(uint64_t)(seed * DATAFLOWS + dataflow)};
    Case test = {random_layer(&random), *defaults};
    Layer *layer = &test.layer;
    layer->fixed = numbers == FIXED_POINT;
    layer->fraction_bits = random_between(&random, 0, 15);
    test.settings.conv_dataflow = dataflow;
    randomise_array(&random, &test.settings);
    Buffer problem = {0};
    ck_assert(layer_is_valid(layer, &problem) && conv_settings_are_valid(&test.settings, &problem));
    test.input = random_tensor(&random, layer, numbers, layer_inputs(layer));
    test.weights = random_tensor(&random, layer, numbers, layer_weights(layer));
    test.bias = one_in(&random, 2) ? random_tensor(&random, layer, numbers, layer->nof) : NULL;
    test.expected = random_tensor(&random, layer, numbers, layer_outputs(layer));
    test.actual = random_tensor(&random, layer, numbers, layer_outputs(layer));
    return test;
}

static Tensors into(const Case *test, void *output) {
    return (Tensors){test->input, test->weights, test->bias, output};
}

static bool outputs_match(const Case *test) {
    return !memcmp(test->expected, test->actual,
                   (size_t)layer_outputs(&test->layer) * element_size(&test->layer));
}

static void check_cases(int dataflow, Numbers numbers, bool (*holds)(const Case *)) {
    Settings defaults = machine_named("textbook");
    for (int seed = 0; seed < CASES; seed++) {
        Case test = random_case(&defaults, dataflow, seed, numbers);
        ck_assert_msg(holds(&test), "dataflow %d, seed %d", dataflow, seed);
        free(test.input);
        free(test.weights);
        free(test.bias);
        free(test.expected);
        free(test.actual);
    }
}

static int64_t integer_at(const Layer *layer, const void *tensor, int64_t index) {
    return layer->fixed ? ((const int16_t *)tensor)[index]
                        : (int64_t)((const double *)tensor)[index];
}

// Of an odd amount, the extra row or column comes last.
static int64_t padding_before(const Layer *layer, int64_t input, int64_t kernel, int64_t stride) {
    int64_t total = ((input + stride - 1) / stride - 1) * stride + kernel - input;
    return !layer->pads_to_same ? layer->padding : total > 0 ? total / 2 : 0;
}

// `map` counts through all the images.
static int64_t direct_sum(const Case *test, int64_t map, int64_t oy, int64_t ox) {
    const Layer *layer = &test->layer;
    int64_t across = layer->stride_across ? layer->stride_across : layer->stride;
    int64_t depth = layer->nif / layer->groups;
    int64_t first = map / (layer->nof / layer->groups) * depth;
    int64_t weight = map % layer->nof * depth * layer->nky * layer->nkx;
    int64_t top = oy * layer->stride - padding_before(layer, layer->niy, layer->nky, layer->stride);
    int64_t left = ox * across - padding_before(layer, layer->nix, layer->nkx, across);
    int64_t sum = 0;
    for (int64_t in = first; in < first + depth; in++)
        for (int64_t y = top; y < top + layer->nky; y++)
            for (int64_t x = left; x < left + layer->nkx; x++, weight++)
                if (y >= 0 && y < layer->niy && x >= 0 && x < layer->nix)
                    sum += integer_at(layer, test->weights, weight) *
                           integer_at(layer, test->input, (in * layer->niy + y) * layer->nix + x);
    return sum;
}

static bool fast_path_is_direct(const Case *test) {
    const Layer *layer = &test->layer;
    double one = layer->fixed ? ldexp(1, (int)layer->fraction_bits) : 1;
    for (int64_t i = 0; i < layer_outputs(layer); i++) {
        int64_t row = i / layer_nox(layer);
        int64_t map = row / layer_noy(layer);
        double value =
            (double)direct_sum(test, map, row % layer_noy(layer), i % layer_nox(layer)) / one +
            (test->bias ? (double)integer_at(layer, test->bias, map % layer->nof) : 0);
        if (layer->relu && value < 0)
            value = 0;
        if (layer->fixed)
            ((int16_t *)test->expected)[i] =
                (int16_t)fmax(INT16_MIN, fmin(INT16_MAX, floor(value + 0.5)));
        else
            ((double *)test->expected)[i] = value;
    }
    layer_compute(layer, &test->settings, into(test, test->actual), NULL);
    return outputs_match(test);
}

static bool fast_path_is_registers(const Case *test) {
    array_run(&test->layer, &test->settings, into(test, test->expected), (ArrayWatcher){0});
    layer_compute(&test->layer, &test->settings, into(test, test->actual), NULL);
    return outputs_match(test);
}

static bool best_kernel_is_portable(const Case *test) {
    layer_compute_with(portable_sum_kernel, &test->layer, &test->settings,
                       into(test, test->expected), NULL);
    layer_compute(&test->layer, &test->settings, into(test, test->actual), NULL);
    return outputs_match(test);
}

static bool registers_count_the_cost(const Case *test) {
    ArrayCounts counts = array_run(&test->layer, &test->settings, (Tensors){0}, (ArrayWatcher){0});
    LayerCost cost = layer_cost(&test->layer, &test->settings);
    return counts.macs == cost.macs && counts.cycles == cost.cycles &&
           counts.pixel_reads == cost.pixel_reads && counts.weight_reads == cost.weight_reads &&
           counts.output_writes == cost.output_writes;
}

static bool checksums_agree(const Case *test) {
    uint64_t checksum = checksum_by_blocks(&test->layer, &test->settings, NULL);
    return checksum == checksum_by_filters(&test->layer, NULL) &&
           checksum == checksum_by_planes(&test->layer, NULL);
}

TEST_EACH(thin_layers_have_the_blocks_checksum, DATAFLOWS) {
    check_cases(_i, SMALL_INTEGERS, checksums_agree);
}

TEST_EACH(every_dataflow_is_a_direct_convolution, DATAFLOWS) {
    check_cases(_i, SMALL_INTEGERS, fast_path_is_direct);
    check_cases(_i, FIXED_POINT, fast_path_is_direct);
}

TEST_EACH(the_fast_path_has_the_registers_bits, DATAFLOWS) {
    check_cases(_i, ANY_DOUBLES, fast_path_is_registers);
    check_cases(_i, FIXED_POINT, fast_path_is_registers);
}

TEST_EACH(the_hosts_best_kernel_has_the_portable_ones_bits, DATAFLOWS) {
    check_cases(_i, ANY_DOUBLES, best_kernel_is_portable);
}

TEST_EACH(the_registers_count_what_the_cost_model_does, DATAFLOWS) {
    check_cases(_i, SMALL_INTEGERS, registers_count_the_cost);
}
