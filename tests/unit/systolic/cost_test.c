#include "emu/systolic/space/checksum.h"
#include "emu/systolic/space/cost.h"
#include "emu/systolic/space/network.h"
#include "tests/support/harness.h"

static const Layer small = {
    .nif = 1, .niy = 5, .nix = 5, .nof = 4, .nky = 3, .nkx = 3, .stride = 1, .groups = 1};
static const Layer large = {.nif = 256,
                            .niy = 56,
                            .nix = 56,
                            .nof = 256,
                            .nky = 3,
                            .nkx = 3,
                            .stride = 1,
                            .padding = 1,
                            .groups = 1};

TEST(overheads_rule_a_small_layer_but_not_a_large_one) {
    Settings settings = settings_default();
    LayerCost cost = layer_cost(&small, &settings);
    ck_assert_int_eq(cost.compute, 9);
    ck_assert_int_eq(cost.fill_drain, 46);
    // 25 pixels and 36 weights come in, and 36 outputs leave, 16 a cycle and 12 cycles late.
    ck_assert_int_eq(cost.memory_wait, 12 + 4 + 12 + 3);
    cost = layer_cost(&large, &settings);
    ck_assert_int_lt(cost.total_cycles - cost.compute, cost.compute / 20);
}

TEST(partial_sums_that_do_not_fit_go_to_memory) {
    Settings settings = settings_default();
    settings.conv_rows = 3;
    settings.conv_pixel_buffer = 36;
    ck_assert_int_eq(layer_cost(&small, &settings).dram_outputs, 36);
    settings.conv_pixel_buffer = 35;
    ck_assert_int_eq(layer_cost(&small, &settings).dram_outputs, 36 * 5);
}

TEST(the_largest_layer_stops_at_the_largest_cost) {
    const Layer layer = {.nif = 4,
                         .niy = LARGEST_LOOP,
                         .nix = LARGEST_LOOP,
                         .nof = 4,
                         .nky = 1,
                         .nkx = 1,
                         .stride = 1,
                         .groups = 4};
    Settings settings = settings_default();
    settings.conv_dataflow = DATAFLOW_IS;
    settings.conv_rows = 4096;
    settings.conv_cols = 1;
    LayerCost cost = layer_cost(&layer, &settings);
    ck_assert_int_eq(cost.fill_drain, LARGEST_COST);
    ck_assert_int_gt(cost.total_cycles, LARGEST_COST);
    ck_assert(!cost_is_exact(&cost));
}

static const struct {
    const char *key, *value;
} contradictions[] = {
    {"conv.tox", "3"},
    {"conv.pof", "16777216"},
    {"conv.inter_order", "1,2,3"},
    {"conv.inter_order", "1,1,2,4"},
    {"conv.intra_order", "1,2,3,4,5"},
};

TEST_EACH(contradictory_settings_are_refused, COUNT_OF(contradictions)) {
    Settings settings = settings_default();
    settings.conv_pox = 4;
    Buffer problem = {0};
    ck_assert(conv_settings_are_valid(&settings, &problem));
    ck_assert(settings_set(&settings, contradictions[_i].key, contradictions[_i].value, &problem));
    ck_assert(!conv_settings_are_valid(&settings, &problem));
    ck_assert_uint_gt(problem.length, 0);
    buffer_free(&problem);
}

static const struct {
    const char *name;
    size_t layers;
    int64_t macs;
} networks[] = {
    {"alexnet", 5, 665784864},
    {"nin", 12, 1100188800},
    {"vgg16", 13, 15346630656},
    {"resnet50", 53, 3855925248},
    {"resnet152", 155, 11280367616},
    {"alexnet-full", 11, 665784864 + 9216 * 4096 + 4096 * 5096},
    {"nin-full", 16, 1100188800},
    {"vgg16-full", 21, 15470264320},
    {"resnet50-full", 56, 3855925248 + 2048000},
    {"resnet152-full", 158, 11280367616 + 2048000},
};

TEST_EACH(built_in_networks_have_their_sizes, COUNT_OF(networks)) {
    LayerList list = {0};
    Diagnostics diagnostics = {0};
    ck_assert(layer_list_load(networks[_i].name, NULL, &list, &diagnostics));
    int64_t macs = 0;
    array_each (entry, &list.layers)
        macs += layer_macs(&entry->layer);
    ck_assert_uint_eq(list.layers.count, networks[_i].layers);
    ck_assert_int_eq(macs, networks[_i].macs);
    layer_list_free(&list);
    diagnostics_free(&diagnostics);
}

static Layer matrix_product(int64_t m, int64_t n, int64_t k) {
    return (Layer){
        .nif = k, .niy = m, .nix = 1, .nof = n, .nky = 1, .nkx = 1, .stride = 1, .groups = 1};
}

// Jouppi et al. give 18 µs, and 32 on an array of twice the side.
TEST(a_larger_tpu_is_slower_on_a_600_by_600_matrix) {
    Settings settings = machine_named("tpu1");
    Layer layer = matrix_product(1, 600, 600);
    ck_assert_double_eq_tol((double)layer_cost(&layer, &settings).total_cycles / 700, 18, 0.9);
    settings.conv_rows = settings.conv_cols = 512;
    ck_assert_double_eq_tol((double)layer_cost(&layer, &settings).total_cycles / 700, 32, 1.6);
}

// Their roofline turns at 1,350 multiply-adds for each byte of weights.
TEST(the_tpu_follows_its_roofline) {
    Settings settings = machine_named("tpu1");
    for (int64_t batch = 64; batch <= 2048; batch *= 2) {
        Layer layer = matrix_product(batch, 4096, 4096);
        LayerCost cost = layer_cost(&layer, &settings);
        double share = (double)cost.macs / 65536 / (double)cost.total_cycles;
        ck_assert_double_eq_tol(share, batch < 1350 ? (double)batch / 1350 : 1, 0.01);
    }
}

TEST(maps_that_overflow_the_buffer_cross_to_dram) {
    Settings settings = machine_named("textbook conv.maps=buffer conv.pixel_buffer=100");
    Layer fits = matrix_product(10, 4, 6), overflows = matrix_product(10, 5, 6);
    ck_assert_int_eq(layer_cost(&fits, &settings).dram_words, 24);
    ck_assert_int_eq(layer_cost(&overflows, &settings).dram_words, 60 + 30 + 50);
}

static const Layer pool = {.nif = 6,
                           .niy = 10,
                           .nix = 10,
                           .nof = 6,
                           .nky = 2,
                           .nkx = 2,
                           .stride = 2,
                           .groups = 6,
                           .pools = true};

TEST(memory_is_not_waited_for_unless_words_cross) {
    Settings settings = machine_named("textbook conv.maps=buffer conv.latency=100");
    Layer product = matrix_product(10, 4, 4);
    ck_assert_int_eq(layer_cost(&pool, &settings).memory_wait, 0);
    ck_assert_int_eq(layer_cost(&product, &settings).memory_wait, 100 + 1);
}

TEST(accumulators_pool_only_along_their_own_axes) {
    Settings settings = machine_named("textbook conv.dataflow=unrolled conv.pox=50 conv.pof=4");
    ck_assert_int_eq(layer_cost(&pool, &settings).cycles, (int64_t)4 * 5 * 2);
}

// Ma et al. give 348 and 715 GOPS. The clocks, tiles and bandwidth are the manual's assumptions.
TEST_EACH(vgg16_runs_near_its_published_rate, 2) {
    Settings settings = machine_named("textbook conv.dataflow=unrolled conv.poy=7 conv.pof=32 "
                                      "conv.toy=14 conv.tof=64 conv.bandwidth=32");
    settings.conv_pox = _i ? 14 : 7;
    LayerList list = {0};
    Diagnostics diagnostics = {0};
    ck_assert(layer_list_load("vgg16-full", NULL, &list, &diagnostics));
    LayerCost total = {0};
    array_each (entry, &list.layers) {
        LayerCost cost = layer_cost(&entry->layer, &settings);
        cost_add(&total, &cost);
    }
    double gops = 2 * (double)total.macs * (_i ? 0.2 : 0.15) / (double)total.total_cycles;
    ck_assert_double_eq_tol(gops / (_i ? 715 : 348), 1, 0.07);
    layer_list_free(&list);
    diagnostics_free(&diagnostics);
}

TEST_EACH(an_undrained_square_product_takes_3n_minus_2, 6) {
    Settings settings = machine_named("textbook conv.dataflow=os conv.drain=false");
    int64_t n = settings.conv_rows = settings.conv_cols = _i + 1;
    Layer layer = matrix_product(n, n, n);
    ck_assert_int_eq(layer_cost(&layer, &settings).cycles, 3 * n - 2);
}

TEST(a_batch_shares_weights_that_stay) {
    Settings settings = machine_named("textbook conv.dataflow=unrolled");
    Layer layer = small;
    layer.batch = 3;
    ck_assert_int_eq(layer_cost(&layer, &settings).dram_words, 3 * 25 + 36 + 3 * 36);
    settings.conv_tof = 2;
    ck_assert_int_eq(layer_cost(&layer, &settings).dram_weights, 108);
}

TEST(long_work_stops_when_the_host_says_so) {
    static const sig_atomic_t interrupted = 1;
    Meter meter = meter_begin(&(Host){.interrupt = &interrupted}, "steps", 1e6);
    Settings settings = settings_default();
    layer_checksum(&large, &settings, &meter);
    ck_assert_double_lt(meter.done, 1e-8 * (double)layer_macs(&large));
}
