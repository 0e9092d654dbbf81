// CONV, CONV2D and CONVWAIT, and the examples in programs/convolution.
#include "emu/systolic/line/line.h"
#include "emu/systolic/space/cost.h"
#include "tests/support/harness.h"

static const char *const designs[] = {"b1", "b2", "f", "r1", "r2", "w1", "w2"};

TEST_EACH(conv_keeps_the_rest_and_takes_the_designs_beats, COUNT_OF(designs)) {
    static const int64_t beats[] = {8, 8, 8, 15, 10, 15, 10};
    Buffer machine = {0};
    buffer_printf(&machine, "pipeline conv.design=%s", designs[_i]);
    Run *run = run_source(
        ".data\nX: .double 1, 2, 4, 8, 16, 32, 64, 128\nW: .double 3, -1, 2\n.space 40\n.text\n"
        "LI VLR,8\nLV V1,X\nLV V2,W\nMOVV V3,#9\nLI R2,3\nSNEVS V1,#4\nCONV V3,V1,V2,R2\nPRINT V3",
        machine.data, OWN_LENGTH);
    ck_assert_str_eq(buffer_text(run->result->output), "9 18 9 72 144 288 9 9\n");
    ck_assert_uint_eq(run->result->flops, 5 * 3 * 2);
    const Schedule *conv = &array_last(&run->trace.events)->schedule;
    ck_assert_int_eq(conv->done - conv->start, 3 + beats[_i]);
    run_free(run);
    buffer_free(&machine);
}

typedef struct {
    uint32_t beat[64]; // of each output's last product
} Finishes;

static void note_finish(void *context, const Product *product) {
    ((Finishes *)context)->beat[product->y - 1] = product->beat;
}

TEST_EACH(a_chained_reader_never_overtakes_the_array, COUNT_OF(designs) * 12) {
    int design = _i / 12, weights = 1 + _i % 6 * 3, lanes = _i % 12 < 6 ? 1 : 4, inputs = 20;
    Buffer machine = {0}, source = {0};
    buffer_printf(&machine, "pipeline conv.design=%s lanes=%d", designs[design], lanes);
    buffer_printf(&source, "LI VLR,%d\nLI R2,%d\nCONV V3,V1,V2,R2", inputs, weights);
    Run *run = run_source(source.data, machine.data, OWN_LENGTH);
    const Schedule *conv = &array_last(&run->trace.events)->schedule;
    double zeros[64] = {0}, y[64];
    Finishes finishes = {0};
    line_convolve(design, zeros, (uint32_t)inputs, zeros, (uint32_t)weights, y, note_finish,
                  &finishes);
    int64_t least_slack = INT64_MAX;
    for (int i = 0; i + weights <= inputs; i++) {
        int64_t slack =
            conv->first_result + i / lanes - (conv->start + weights + finishes.beat[i] - 1);
        least_slack = slack < least_slack ? slack : least_slack;
    }
    ck_assert_int_eq(least_slack, 0);
    run_free(run);
    buffer_free(&machine);
    buffer_free(&source);
}

// A 2 by 3 image and one 2 by 2 filter.
static Run *run_layer(const char *descriptor, const char *code) {
    Buffer source = {0};
    buffer_printf(
        &source,
        ".data\nIN: .double 1, 2, 3, 4, 5, -60\nW: .double 1, 0, 2, 1\nB: .double 0.5\nOUT: "
        ".double 7, 7\n"
        "H: .half 256, 512, 768, 1024, 1280, 1536\nHW: .half 128, 0, 0, 256\nL: .dword %s\n"
        "RELU: .dword 1, 1, 0\nFIXED: .dword 1, 2, 8\nODD: .dword 1, 4, 0\n.text\nLA R1,L\n%s",
        descriptor, code);
    Run *run = run_source(source.data, "pipeline", OWN_LENGTH);
    buffer_free(&source);
    return run;
}

#define GOOD "IN, W, B, OUT, 1, 2, 3, 1, 2, 2, 1, 0"

TEST(a_layer_gives_its_values_with_each_option) {
    Run *plain = run_layer(GOOD, "CONV2D R1\nCONVWAIT");
    Run *relu = run_layer(GOOD, "LA R2,RELU\nCONV2D R1,R2\nCONVWAIT");
    Run *fixed = run_layer("H, HW, 0, OUT, 1, 2, 3, 1, 2, 2, 1, 0",
                           "LA R2,FIXED\nCONV2D R1,R2\nCONVWAIT\nLH R3,OUT\nPRINT R3");
    ck_assert_double_eq(double_at(plain, "OUT", 0), 14.5);
    ck_assert_double_eq(double_at(plain, "OUT", 1), -47.5);
    ck_assert_uint_eq(plain->result->flops, 16);
    ck_assert_double_eq(double_at(relu, "OUT", 1), 0);
    ck_assert_str_eq(buffer_text(fixed->result->output), "1408\n");
    run_free(plain);
    run_free(relu);
    run_free(fixed);
}

TEST(vector_work_overlaps_with_a_layer) {
    Run *alone = run_layer(GOOD, "CONV2D R1\nCONVWAIT");
    Run *overlapped = run_layer(GOOD, "CONV2D R1\nLI VLR,4\nMOVV V1,#1\nCONVWAIT");
    Run *unwaited = run_layer(GOOD, "CONV2D R1");
    int64_t layer = layer_cost(&(Layer){1, 2, 3, 1, 2, 2, 1, 0, 1}, &alone->settings).total_cycles;
    ck_assert_int_eq(alone->result->timing.cycles, 1 + layer + 1);
    ck_assert_int_eq(overlapped->result->timing.cycles, 1 + layer + 1);
    ck_assert_int_eq(unwaited->result->timing.cycles, 1 + layer);
    run_free(alone);
    run_free(overlapped);
    run_free(unwaited);
}

TEST(touching_the_output_early_is_reported) {
    Run *run = run_layer(GOOD, "CONV2D R1\nL.D F0,OUT+8\nCONVWAIT\nL.D F0,OUT");
    ck_assert_uint_eq(run->result->diagnostics.list.count, 1);
    ck_assert_ptr_nonnull(
        strstr(run->result->diagnostics.list.items[0].message, "before CONVWAIT"));
    run_free(run);
}

static const struct {
    const char *descriptor, *message, *code;
} faults[] = {
    {"IN, W, B, OUT, 0, 2, 3, 1, 2, 2, 1, 0", "Nif is 0"},
    {"IN, W, B, OUT, 1, 2, 1<<62, 1, 2, 2, 1, 0", "Nix is"},
    {"IN, W, B, OUT, 1<<24, 1<<24, 1<<24, 1, 2, 2, 1, 0", "overflow"},
    {"IN, W, B, OUT, 1, 2, 3, 1, 3, 2, 1, 0", "Nky of 3 is larger"},
    {"IN, W, B, OUT, 1, 2, 3, 1, 2, 2, 0, 0", "stride is 0"},
    {"IN, W, B, OUT, 1, 2, 3, 1, 2, 2, 1, -1", "padding is -1"},
    {"IN, W, OUT+8, OUT, 1, 2, 3, 1, 2, 2, 1, 0", "the bias"},
    {"IN, -8, B, OUT, 1, 2, 3, 1, 2, 2, 1, 0", "the weights"},
    {"IN+4, W, B, OUT, 1, 2, 3, 1, 2, 2, 1, 0", "misaligned"},
    {GOOD, "flags is 4", "LA R2,ODD\nCONV2D R1,R2"},
    {GOOD, "descriptor at address", "LI R1,(1<<30)-8\nCONV2D R1"},
    {GOOD, "k is 0", "MOVV V1,#1\nCONV V2,V1,V1,R0"},
};

TEST_EACH(a_fault_names_the_field_and_writes_nothing, COUNT_OF(faults)) {
    Run *run = run_layer(faults[_i].descriptor, faults[_i].code ? faults[_i].code : "CONV2D R1");
    ck_assert_int_eq(run->result->status, STATUS_FAULT);
    const char *message = array_last(&run->result->diagnostics.list)->message;
    ck_assert_msg(strstr(message, faults[_i].message), "%s", message);
    ck_assert_double_eq(double_at(run, "OUT", 0), 7);
    run_free(run);
}

static const char *const ways[] = {"scalar", "vector", "offload"};

static Run *run_filter(const char *kind, const char *way, int64_t n) {
    Buffer path = {0};
    buffer_printf(&path, "programs/convolution/%s-%s.s", kind, way);
    Run *run = run_file(path.data, "pipeline mvl=32", n);
    ck_assert_uint_eq(run->result->diagnostics.list.count, 0);
    buffer_free(&path);
    return run;
}

TEST_EACH(each_filter_gives_the_same_outputs, COUNT_OF(ways)) {
    Run *fir = run_filter("fir", ways[_i], 70);
    for (size_t i = 0; i <= 70; i++)
        ck_assert_double_eq(double_at(fir, "Y", i), i < 70 ? 272 : 0);
    run_free(fir);
    enum { SIDE = 33 };
    Run *image = run_filter("image", ways[_i], SIDE);
    size_t wrong = 0;
    for (size_t filter = 0; filter < 4; filter++)
        for (size_t i = 0; i < (size_t)SIDE * SIDE; i += 4)
            wrong += double_at(image, "OUT", filter * SIDE * SIDE + i) != 18 * (double)(filter + 1);
    ck_assert_uint_eq(wrong, 0);
    run_free(image);
}

TEST(the_cnn_gives_each_node_its_map) {
    Run *run = run_file("programs/convolution/cnn.s", "pipeline net.topology=ring:4", OWN_LENGTH);
    ck_assert_uint_eq(run->result->diagnostics.list.count, 0);
    for (uint32_t node = 0; node < 4; node++) {
        double result[4];
        ck_assert(machine_read(run->machine, node,
                               image_find_symbol(&run->image, "RESULT")->address, result,
                               sizeof result));
        for (size_t i = 0; i < COUNT_OF(result); i++)
            ck_assert_double_eq(result[i], 243 + node);
    }
    run_free(run);
}

TEST_EACH(offloading_an_image_wins_from_the_first_output, 6) {
    int64_t side = _i + 1, cycles[2];
    const char *paths[] = {"programs/convolution/image-vector.s",
                           "programs/convolution/image-offload.s"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Run *run = run_file(paths[i], "pipeline", side);
        cycles[i] = run->result->timing.cycles;
        run_free(run);
    }
    ck_assert_int_lt(cycles[1], cycles[0]);
}
