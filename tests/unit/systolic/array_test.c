#include "emu/render/systolic/wavefront.h"
#include "emu/render/systolic/wavefront_film.h"
#include "isa/element.h"
#include "tests/support/harness.h"

#include <math.h>
#include <stdlib.h>

static const Layer large_layer = {256, 56, 56, 256, 3, 3, 1, 1, 1};

// 2^53 + 1 rounds back to 2^53, so the result tells how 2^53, 1, 1, 1, 1, 1 were grouped.
static const struct {
    const char *machine;
    double above;
} groupings[] = {
    {"textbook conv.dataflow=os", 0},
    {"textbook conv.dataflow=ws conv.rows=4", 2},
    {"textbook conv.dataflow=is conv.rows=2", 4},
    {"textbook conv.dataflow=unrolled", 0},
    {"textbook conv.dataflow=unrolled conv.pif=6", 4},
};

TEST_EACH(a_dataflow_adds_in_its_own_order, COUNT_OF(groupings)) {
    Settings settings = machine_named(groupings[_i].machine);
    double input[] = {0x1p53, 1, 1, 1, 1, 1};
    double weights[] = {1, 1, 1, 1, 1, 1};
    double output = 0;
    layer_compute(&(Layer){6, 1, 1, 1, 1, 1, 1, 0, 1}, &settings,
                  (Tensors){input, weights, NULL, &output}, NULL);
    ck_assert_double_eq(output - 0x1p53, groupings[_i].above);
}

TEST(fixed_point_rounds_halves_up_and_saturates) {
    Settings settings = machine_named("textbook");
    int16_t input[] = {1, -1, -3, INT16_MAX, INT16_MIN};
    int16_t weight = 3;
    int16_t output[5];
    layer_compute(&(Layer){1, 1, 5, 1, 1, 1, 1, 0, 1, .fixed = true, .fraction_bits = 1}, &settings,
                  (Tensors){input, &weight, NULL, output}, NULL);
    int16_t expected[] = {2, -1, -4, INT16_MAX, INT16_MIN};
    ck_assert_mem_eq(output, expected, sizeof expected);
}

TEST(padding_is_multiplied_and_takes_no_memory) {
    Settings settings = machine_named("textbook");
    double input = 2;
    double weight = INFINITY;
    double output[9];
    layer_compute(&(Layer){1, 1, 1, 1, 1, 1, LARGEST_LOOP, LARGEST_LOOP, 1}, &settings,
                  (Tensors){&input, &weight, NULL, output}, NULL);
    uint64_t bits[9];
    memcpy(bits, output, sizeof bits);
    for (int i = 0; i < 9; i++)
        ck_assert_uint_eq(bits[i], double_bits(i == 4 ? INFINITY : NAN));
}

// The outputs fit the registers, so the kernel sweeps the input once.
TEST_EACH(the_router_reads_each_pixel_from_the_buffer_once, 3) {
    Settings settings = machine_named("textbook conv.dataflow=unrolled conv.pox=16 conv.poy=16");
    Layer layer = {2, 13, 13, 1, 5, 5, 1 + _i, 2, 1};
    ArrayCounts counts = array_run(&layer, &settings, (Tensors){0}, (ArrayWatcher){0});
    ck_assert_int_eq(counts.pixel_reads - counts.shifted - counts.queued - counts.padded,
                     layer_inputs(&layer));
}

static const char *const filmed[] = {
    "textbook conv.dataflow=os",
    "textbook conv.dataflow=ws",
    "textbook conv.dataflow=is conv.rows=5 conv.cols=9",
    "textbook conv.dataflow=ws conv.rows=4096 conv.cols=4096",
};

TEST_EACH(an_item_crosses_the_array_as_a_diagonal, COUNT_OF(filmed)) {
    Settings settings = machine_named(filmed[_i]);
    int64_t loading = settings.conv_dataflow == DATAFLOW_OS ? 0 : settings.conv_rows;
    Film *film = film_array(&large_layer, &settings);
    int multiplying = 0;
    for (const FilmFrame *frame = film->frames; frame < film->frames + film->count; frame++)
        for (int64_t i = 0; i < film->rows * film->cols; i++)
            if (frame->cells[i].activity == CELL_MULTIPLYING) {
                ck_assert_int_eq(frame->cycle, loading + 1 + frame->cells[i].item + i / film->cols +
                                                   i % film->cols);
                multiplying++;
            }
    ck_assert_int_gt(multiplying, film->rows * film->cols);
    free(film);
}

static const struct {
    const char *machine, *words;
} pictures[] = {
    {"textbook", "16×16 weight-stationary"},
    {"textbook conv.dataflow=os conv.rows=1 conv.cols=1", "1×1 output-stationary"},
    {"textbook conv.dataflow=is conv.rows=100 conv.cols=2", "north-west 32×2 cells"},
    {"textbook conv.dataflow=unrolled conv.pox=7 conv.poy=7", "from the FIFO below"},
    {"textbook conv.dataflow=unrolled conv.pif=256 conv.pof=256 conv.pox=56", "less unrolling"},
};

TEST_EACH(the_picture_says_what_it_shows, COUNT_OF(pictures)) {
    Settings settings = machine_named(pictures[_i].machine);
    Report report = {0};
    draw_wavefront(&report, &large_layer, &settings);
    ck_assert_ptr_nonnull(strstr(report_keep(&report, &report.text), pictures[_i].words));
    report_free(&report);
}

TEST_EACH(the_routers_picture_shows_a_shift_at_any_stride_that_has_one, 11) {
    Settings settings = machine_named("textbook conv.dataflow=unrolled conv.pox=4 conv.poy=4");
    Layer layer = {3, 227, 227, 96, 11, 11, 1 + _i, 0, 1};
    Report report = {0};
    draw_wavefront(&report, &layer, &settings);
    const char *picture = report_keep(&report, &report.text);
    ck_assert_int_eq(strstr(picture, "from the east") != NULL, layer.stride < layer.nkx);
    ck_assert_int_eq(strstr(picture, "shift west") != NULL, layer.stride < layer.nkx);
    report_free(&report);
}
