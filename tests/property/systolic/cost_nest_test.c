// The closed forms of layer_cost against loop nests that are really run.
#include "emu/systolic/counts.h"
#include "emu/systolic/space/nest.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

enum { ROUNDS = 40, LAYERS_A_ROUND = 10, MOST_WORDS = 2048, SIDE = 16 };
enum { PIXEL, WEIGHT, SUM, OPERANDS };

static Layer random_layer(Random *random) {
    Layer layer = {.groups = random_between(random, 1, 2), .padding = random_between(random, 0, 1)};
    layer.nif = layer.groups * random_between(random, 1, 3);
    layer.nof = layer.groups * random_between(random, 1, 5);
    layer.nky = random_between(random, 1, 3);
    layer.nkx = random_between(random, 1, 4);
    layer.niy = layer.nky + random_between(random, 0, 4);
    layer.nix = layer.nkx + random_between(random, 0, 4);
    layer.stride = random_between(random, 1, 3);
    layer.stride_across = random_between(random, 0, 3);
    return layer;
}

static void shuffle_order(Random *random, char *order) {
    for (int64_t i = 3; i > 0; i--) {
        int64_t other = random_between(random, 0, i);
        char loop = order[2 * i];
        order[2 * i] = order[2 * other];
        order[2 * other] = loop;
    }
}

static Settings random_unrolling(Random *random) {
    Settings settings = settings_default();
    settings.conv_dataflow = DATAFLOW_UNROLLED;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t unroll = random_between(random, 1, 3);
        int64_t more = random_between(random, -2, 2);
        axis_set(&settings, axis, unroll, more < 0 ? AUTO : unroll + more);
    }
    shuffle_order(random, settings.conv_inter_order);
    shuffle_order(random, settings.conv_intra_order);
    return settings;
}

// Counts like an odometer. False once it has gone round.
static bool advance(int64_t *digits, const int64_t *limits, const Axis *order) {
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        if (++digits[order[i]] < limits[order[i]])
            return true;
        digits[order[i]] = 0;
    }
    return false;
}

typedef struct {
    Nest nest;
    int64_t tile[AXIS_COUNT], step[AXIS_COUNT];
    int64_t cycles, macs, touches[OPERANDS];
    int64_t touched_at[OPERANDS][MOST_WORDS], terms[MOST_WORDS];
    int64_t unfinished, most_unfinished;
    int64_t held[OPERANDS], dram[OPERANDS], largest_tile[OPERANDS];
    int64_t stay[OPERANDS];
} Walk;

static void words_at(const Nest *nest, const int64_t *at, int64_t *words) {
    const int64_t *size = nest->size;
    words[PIXEL] = (at[AXIS_IF] * SIDE + at[AXIS_OY] * nest->stride[AXIS_KY] + at[AXIS_KY]) * SIDE +
                   at[AXIS_OX] * nest->stride[AXIS_KX] + at[AXIS_KX];
    words[WEIGHT] =
        ((at[AXIS_OF] * size[AXIS_IF] + at[AXIS_IF]) * 4 + at[AXIS_KY]) * 4 + at[AXIS_KX];
    words[SUM] = (at[AXIS_OF] * SIDE + at[AXIS_OY]) * SIDE + at[AXIS_OX];
}

static void multiply(Walk *walk, const int64_t *at) {
    const int64_t *size = walk->nest.size;
    int64_t words[OPERANDS];
    words_at(&walk->nest, at, words);
    walk->macs++;
    for (int operand = 0; operand < OPERANDS; operand++) {
        walk->touches[operand] += walk->touched_at[operand][words[operand]] != walk->cycles;
        walk->touched_at[operand][words[operand]] = walk->cycles;
    }
    walk->unfinished += walk->terms[words[SUM]]++ == 0;
    walk->unfinished -= walk->terms[words[SUM]] == size[AXIS_KX] * size[AXIS_KY] * size[AXIS_IF];
}

static void run_cycle(Walk *walk) {
    const Nest *nest = &walk->nest;
    int64_t lane[AXIS_COUNT] = {0};
    walk->cycles++;
    do {
        int64_t at[AXIS_COUNT];
        bool busy = true;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            int64_t offset = walk->step[axis] * nest->unroll[axis] + lane[axis];
            at[axis] = walk->tile[axis] * nest->tile[axis] + offset;
            busy &= offset < nest->tile[axis] && at[axis] < nest->size[axis];
        }
        if (busy)
            multiply(walk, at);
    } while (advance(lane, nest->unroll, nest->inside));
    walk->most_unfinished = greater(walk->most_unfinished, walk->unfinished);

    int64_t corner[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        corner[axis] = walk->tile[axis] * nest->tile[axis] + walk->step[axis] * nest->unroll[axis];
    int64_t words[OPERANDS];
    words_at(nest, corner, words);
    for (int operand = 0; operand < OPERANDS; operand++)
        if (!words[operand] && walk->stay[operand] == walk->cycles - 1)
            walk->stay[operand]++;
}

// Each buffer holds one tile, which is moved whenever the next one differs.
static void load_tiles(Walk *walk) {
    const Nest *nest = &walk->nest;
    int64_t extent[AXIS_COUNT];
    int64_t corner[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        corner[axis] = walk->tile[axis] * nest->tile[axis];
        extent[axis] = lesser(nest->tile[axis], nest->size[axis] - corner[axis]);
    }
    int64_t tiles[OPERANDS];
    words_at(nest, corner, tiles);
    tiles[PIXEL] = (corner[AXIS_IF] * SIDE + corner[AXIS_OY]) * SIDE + corner[AXIS_OX];
    const int64_t words[OPERANDS] = {
        extent[AXIS_IF] * ((extent[AXIS_OX] - 1) * nest->stride[AXIS_KX] + nest->size[AXIS_KX]) *
            ((extent[AXIS_OY] - 1) * nest->stride[AXIS_KY] + nest->size[AXIS_KY]),
        extent[AXIS_OF] * extent[AXIS_IF] * extent[AXIS_KX] * extent[AXIS_KY],
        extent[AXIS_OF] * extent[AXIS_OX] * extent[AXIS_OY]};
    for (int operand = 0; operand < OPERANDS; operand++) {
        bool is_read_back = operand == SUM && walk->terms[tiles[SUM]];
        if (walk->held[operand] != tiles[operand] + 1)
            walk->dram[operand] += words[operand] * (1 + is_read_back);
        walk->held[operand] = tiles[operand] + 1;
        walk->largest_tile[operand] = greater(walk->largest_tile[operand], words[operand]);
    }
}

static void run_nest(Walk *walk) {
    const Nest *nest = &walk->nest;
    int64_t tiles[AXIS_COUNT];
    int64_t steps[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        tiles[axis] = count_pieces(nest->size[axis], nest->tile[axis]);
        steps[axis] = count_pieces(nest->tile[axis], nest->unroll[axis]);
    }
    do {
        load_tiles(walk);
        do
            run_cycle(walk);
        while (advance(walk->step, steps, nest->inside));
    } while (advance(walk->tile, tiles, nest->between));
}

TEST_EACH(the_unrolled_counts_equal_a_loop_nest, ROUNDS) {
    Random random = {(uint64_t)_i};
    for (int i = 0; i < LAYERS_A_ROUND; i++) {
        Layer layer = random_layer(&random);
        Settings settings = random_unrolling(&random);
        LayerCost cost = layer_cost(&layer, &settings);
        Walk walk = {.nest = nest_of(&layer, &settings)};
        run_nest(&walk);
        const int64_t *unroll = walk.nest.unroll;
        bool sums_leave =
            walk.most_unfinished > unroll[AXIS_OX] * unroll[AXIS_OY] * unroll[AXIS_OF];
        ck_assert_int_eq(cost.macs, layer.groups * walk.macs);
        ck_assert_int_eq(cost.cycles, layer.groups * walk.cycles);
        ck_assert_int_eq(cost.pixel_reads, layer.groups * walk.touches[PIXEL]);
        ck_assert_int_eq(cost.weight_reads, layer.groups * walk.touches[WEIGHT]);
        ck_assert_int_eq(cost.output_writes,
                         sums_leave ? layer.groups * walk.touches[SUM] : layer_outputs(&layer));
        ck_assert_int_eq(cost.partial_sum_accesses, sums_leave ? 2 * cost.output_writes : 0);
        ck_assert_int_eq(cost.stored_partial_sums, walk.most_unfinished);
        ck_assert_int_eq(cost.pixel_stay, walk.stay[PIXEL]);
        ck_assert_int_eq(cost.weight_stay, walk.stay[WEIGHT]);
        ck_assert_int_eq(cost.dram_pixels, layer.groups * walk.dram[PIXEL]);
        ck_assert_int_eq(cost.dram_weights, layer.groups * walk.dram[WEIGHT]);
        ck_assert_int_eq(cost.dram_outputs, layer.groups * walk.dram[SUM]);
        ck_assert_int_eq(cost.pixel_words, walk.largest_tile[PIXEL] + walk.largest_tile[SUM]);
        ck_assert_int_eq(cost.weight_words, walk.largest_tile[WEIGHT]);
    }
}

// In each fold, what stays is moved once a cell, and the other two once a row or column a step.
static LayerCost run_folds(const Layer *layer, const Settings *settings) {
    int64_t m = layer_nox(layer) * layer_noy(layer);
    int64_t k = layer->nkx * layer->nky * layer->nif / layer->groups;
    int64_t n = layer->nof / layer->groups;
    LayerCost cost = {0};
    const struct {
        int64_t down, across, stream;
        int64_t *stays, *by_row, *by_column;
    } flows[] =
        {
            [DATAFLOW_OS] = {m, n, k, &cost.output_writes, &cost.pixel_reads, &cost.weight_reads},
            [DATAFLOW_WS] = {k, n, m, &cost.weight_reads, &cost.pixel_reads, &cost.output_writes},
            [DATAFLOW_IS] = {k, m, n, &cost.pixel_reads, &cost.weight_reads, &cost.output_writes},
        },
      *flow = &flows[settings->conv_dataflow];
    for (int64_t group = 0; group < layer->groups; group++)
        for (int64_t left = 0; left < flow->across; left += settings->conv_cols)
            for (int64_t top = 0; top < flow->down; top += settings->conv_rows) {
                int64_t rows = lesser(settings->conv_rows, flow->down - top);
                int64_t columns = lesser(settings->conv_cols, flow->across - left);
                *flow->stays += rows * columns;
                cost.fill_drain += 2 * settings->conv_rows + settings->conv_cols - 2;
                for (int64_t step = 0; step < flow->stream; step++) {
                    cost.compute++;
                    cost.macs += rows * columns;
                    *flow->by_row += rows;
                    *flow->by_column += columns;
                }
            }
    return cost;
}

static Settings random_array(Random *random, int64_t dataflow) {
    Settings settings = random_unrolling(random);
    settings.conv_dataflow = dataflow;
    settings.conv_rows = random_between(random, 1, 6);
    settings.conv_cols = random_between(random, 1, 6);
    return settings;
}

TEST_EACH(the_stationary_counts_equal_their_folds, ROUNDS) {
    Random random = {(uint64_t)_i};
    for (int64_t dataflow = DATAFLOW_OS; dataflow <= DATAFLOW_IS; dataflow++) {
        Layer layer = random_layer(&random);
        Settings settings = random_array(&random, dataflow);
        LayerCost cost = layer_cost(&layer, &settings);
        LayerCost folds = run_folds(&layer, &settings);
        ck_assert_int_eq(cost.macs, folds.macs);
        ck_assert_int_eq(cost.compute, folds.compute);
        ck_assert_int_eq(cost.fill_drain, folds.fill_drain);
        ck_assert_int_eq(cost.pixel_reads, folds.pixel_reads);
        ck_assert_int_eq(cost.weight_reads, folds.weight_reads);
        ck_assert_int_eq(cost.output_writes, folds.output_writes);
    }
}

TEST_EACH(no_layer_outruns_its_memory, ROUNDS) {
    Random random = {(uint64_t)_i};
    for (int64_t dataflow = DATAFLOW_OS; dataflow <= DATAFLOW_UNROLLED; dataflow++) {
        Layer layer = random_layer(&random);
        Settings settings = random_array(&random, dataflow);
        settings.conv_bandwidth = random_between(&random, 1, 4);
        LayerCost roomy = layer_cost(&layer, &settings);
        settings.conv_pixel_buffer = random_between(&random, 1, 100);
        settings.conv_weight_buffer = random_between(&random, 1, 50);
        LayerCost cost = layer_cost(&layer, &settings);
        ck_assert_int_eq(cost.cycles, roomy.cycles);
        ck_assert_int_ge(cost.dram_words, roomy.dram_words);
        ck_assert_int_ge(cost.total_cycles * settings.conv_bandwidth, cost.dram_words);
        ck_assert_int_eq(cost.total_cycles, cost.compute + cost.fill_drain + cost.memory_wait);
    }
}
