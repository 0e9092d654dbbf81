// The searches against trying everything, on networks small enough for that.
#include "emu/systolic/counts.h"
#include "emu/systolic/space/tiling.h"
#include "emu/systolic/space/unrolling.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

enum { ROUNDS = 40, LAYERS = 3, MOST_CHOICES = 64 };

typedef struct {
    NamedLayer layers[LAYERS];
    LayerList list;
    Settings settings;
    LayerCost choices[LAYERS][MOST_CHOICES];
    bool fetches_once[LAYERS][MOST_CHOICES];
    size_t counts[LAYERS];
} Problem;

static LayerCost cost_with_tiles(const Problem *problem, size_t i, int64_t toy, int64_t tof) {
    Settings tiled = problem->settings;
    tiled.conv_toy = toy;
    tiled.conv_tof = tof;
    return layer_cost(&problem->layers[i].layer, &tiled);
}

static void make_problem(Problem *problem, Random *random) {
    *problem = (Problem){.list.layers = {problem->layers, LAYERS}, .settings = settings_default()};
    Settings *settings = &problem->settings;
    settings->conv_dataflow = DATAFLOW_UNROLLED;
    settings->conv_poy = random_between(random, 1, 3);
    settings->conv_pof = random_between(random, 1, 3);
    if (random_next(random) % 2) {
        settings->conv_inter_order[4] = '4';
        settings->conv_inter_order[6] = '3';
    }
    for (size_t i = 0; i < LAYERS; i++) {
        Layer *layer = &problem->layers[i].layer;
        layer->groups = random_between(random, 1, 2);
        layer->nif = layer->groups * random_between(random, 1, 6);
        layer->nof = layer->groups * random_between(random, 1, 7);
        layer->nkx = layer->nky = random_between(random, 1, 3);
        layer->nix = layer->niy = layer->nky + random_between(random, 0, 6);
        layer->stride = random_between(random, 1, 2);
        int64_t noy = layer_noy(layer);
        int64_t nof = layer->nof / layer->groups;
        for (int64_t toy = lesser(settings->conv_poy, noy); toy <= noy; toy++)
            for (int64_t tof = lesser(settings->conv_pof, nof); tof <= nof; tof++) {
                problem->fetches_once[i][problem->counts[i]] = toy == noy || tof == nof;
                problem->choices[i][problem->counts[i]++] = cost_with_tiles(problem, i, toy, tof);
            }
    }
}

// Over every combination: the least traffic within a budget, or with none, the least buffer.
static int64_t try_everything(const Problem *problem, int64_t budget) {
    int64_t best = INT64_MAX;
    for (size_t all = 0; all < problem->counts[0] * problem->counts[1] * problem->counts[2];
         all++) {
        int64_t pixels = 0;
        int64_t weights = 0;
        int64_t traffic = 0;
        bool once = true;
        for (size_t i = 0, rest = all; i < LAYERS; rest /= problem->counts[i++]) {
            const LayerCost *choice = &problem->choices[i][rest % problem->counts[i]];
            pixels = greater(pixels, choice->pixel_words);
            weights = greater(weights, choice->weight_words);
            traffic += choice->dram_words;
            once &= problem->fetches_once[i][rest % problem->counts[i]];
        }
        if (budget ? pixels + weights <= budget : once)
            best = lesser(best, budget ? traffic : pixels + weights);
    }
    return best;
}

static void check_and_free(const Problem *problem, Tiling *tiling) {
    LayerCost total = {0};
    ck_assert_uint_eq(tiling->layers.count, LAYERS);
    for (size_t i = 0; i < LAYERS; i++) {
        LayerTiling choice = tiling->layers.items[i];
        LayerCost cost = cost_with_tiles(problem, i, choice.toy, choice.tof);
        cost_add(&total, &cost);
    }
    ck_assert_int_eq(tiling->pixel_words, total.pixel_words);
    ck_assert_int_eq(tiling->weight_words, total.weight_words);
    ck_assert_int_eq(tiling->dram_words, total.dram_words);
    tiling_free(tiling);
}

TEST_EACH(the_least_buffer_is_the_least_of_all, ROUNDS) {
    Random random = {(uint64_t)_i};
    Problem problem;
    make_problem(&problem, &random);
    Tiling tiling = tiling_with_least_buffer(&problem.list, &problem.settings);
    ck_assert_int_eq(tiling.pixel_words + tiling.weight_words, try_everything(&problem, 0));
    check_and_free(&problem, &tiling);
}

TEST_EACH(the_least_traffic_is_the_least_of_all, ROUNDS) {
    Random random = {(uint64_t)_i};
    Problem problem;
    make_problem(&problem, &random);
    int64_t least = smallest_budget(&problem.list, &problem.settings);
    ck_assert_int_eq(try_everything(&problem, least - 1), INT64_MAX);
    for (int64_t budget = least; budget < 4 * least; budget += random_between(&random, 1, budget)) {
        Tiling tiling = tiling_with_least_traffic(&problem.list, &problem.settings, budget, NULL);
        ck_assert_int_le(tiling.pixel_words + tiling.weight_words, budget);
        ck_assert_int_eq(tiling.dram_words, try_everything(&problem, budget));
        check_and_free(&problem, &tiling);
    }
}

static int64_t cycles_on(const Problem *problem, const Settings *settings) {
    int64_t cycles = 0;
    for (size_t i = 0; i < LAYERS; i++)
        cycles += layer_cost(&problem->layers[i].layer, settings).cycles;
    return cycles;
}

static int64_t fewest_cycles(Problem *problem, unsigned axes, Axis axis, int64_t multipliers) {
    if (axis == AXIS_COUNT)
        return cycles_on(problem, &problem->settings);
    int64_t best = INT64_MAX;
    for (int64_t factor = 1; factor <= (axes >> axis & 1 ? multipliers : 1); factor++) {
        axis_set(&problem->settings, axis, factor, AUTO);
        best = lesser(best, fewest_cycles(problem, axes, axis + 1, multipliers / factor));
    }
    return best;
}

TEST_EACH(the_best_unrolling_is_the_best_of_all, ROUNDS) {
    Random random = {(uint64_t)_i};
    Problem problem;
    make_problem(&problem, &random);
    Layer *last = &problem.layers[LAYERS - 1].layer;
    if (_i % 2) {
        last->pools = true;
        last->nof = last->groups = last->nif *= 20;
    }
    int type = _i % (UNROLLING_TYPES + 1);
    unsigned axes = type < UNROLLING_TYPES ? unrolling_types[type].axes : ALL_AXES;
    int64_t multipliers = random_between(&random, 1, 40);
    Settings best = best_unrolling(&problem.list, &problem.settings, axes, multipliers, NULL);
    ck_assert_int_le(conv_multipliers(&best), multipliers);
    ck_assert_int_eq(cycles_on(&problem, &best), fewest_cycles(&problem, axes, 0, multipliers));
}
