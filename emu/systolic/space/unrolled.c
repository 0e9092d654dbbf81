// The unrolled design's cycles and buffer accesses. A short last tile takes a whole tile's time,
// but its idle multipliers read nothing.
#include "emu/systolic/space/nest.h"

// Levels count from the innermost loop: six inside a tile, then six between tiles.
enum { LEVEL_COUNT = 2 * AXIS_COUNT };

static Axis axis_at(const Nest *nest, int level) {
    return level < AXIS_COUNT ? nest->inside[level] : nest->between[level - AXIS_COUNT];
}

static int64_t trips_at(const Nest *nest, int level) {
    Axis axis = axis_at(nest, level);
    return level < AXIS_COUNT ? count_pieces(nest->tile[axis], nest->unroll[axis])
                              : count_pieces(nest->size[axis], nest->tile[axis]);
}

// Steps along an axis in which some multiplier has work.
static int64_t busy_steps(const Nest *nest, Axis axis) {
    int64_t tile = nest->tile[axis];
    return nest->size[axis] / tile * count_pieces(tile, nest->unroll[axis]) +
           count_pieces(nest->size[axis] % tile, nest->unroll[axis]);
}

// The sum of min(stride, width) over the steps that cover `taps`.
static int64_t fresh_pixels(int64_t taps, int64_t unroll, int64_t stride) {
    return taps / unroll * lesser(stride, unroll) + lesser(stride, taps % unroll);
}

// Along one direction, a outputs by b taps touch (a - 1)·min(S, b) + b pixels. This sums that over
// every step.
static int64_t pixels_touched(const Nest *nest, Axis output, Axis kernel) {
    int64_t taps = nest->size[kernel];
    int64_t tile = nest->tile[kernel];
    int64_t fresh = taps / tile * fresh_pixels(tile, nest->unroll[kernel], nest->stride[kernel]) +
                    fresh_pixels(taps % tile, nest->unroll[kernel], nest->stride[kernel]);
    int64_t steps = busy_steps(nest, output);
    return (nest->size[output] - steps) * fresh + steps * taps;
}

static int64_t cycles_in_register(const Nest *nest, unsigned own_axes) {
    int64_t cycles = 1;
    for (int level = 0; level < LEVEL_COUNT; level++) {
        if (own_axes >> axis_at(nest, level) & 1 && trips_at(nest, level) > 1)
            break;
        cycles *= trips_at(nest, level);
    }
    return cycles;
}

// Every sum that the loops inside the outermost reduction loop visit is unfinished at once.
static int64_t stored_partial_sums(const Nest *nest) {
    int outermost = LEVEL_COUNT - 1;
    while (outermost >= 0 &&
           !(REDUCTION_AXES >> axis_at(nest, outermost) & 1 && trips_at(nest, outermost) > 1))
        outermost--;
    if (outermost < 0)
        return 0;
    int64_t extent[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        extent[axis] = nest->unroll[axis];
    for (int level = 0; level < outermost; level++) {
        Axis axis = axis_at(nest, level);
        extent[axis] = level < AXIS_COUNT ? nest->tile[axis] : nest->size[axis];
    }
    return extent[AXIS_OX] * extent[AXIS_OY] * extent[AXIS_OF];
}

// An operand whose tile does not fit its buffer goes to DRAM on every access.
static void count_dram(const Nest *nest, const Settings *settings, int64_t outputs,
                       LayerCost *cost) {
    DramTraffic traffic = nest_traffic(nest);
    int64_t room = settings->conv_pixel_buffer;
    bool inputs_fit = room == AUTO || cost->pixel_words <= room;
    bool sums_fit = room == AUTO || cost->pixel_words - nest_input_tile(nest) <= room;
    bool weights_fit =
        settings->conv_weight_buffer == AUTO || cost->weight_words <= settings->conv_weight_buffer;
    cost->dram_pixels = greater(traffic.pixels, inputs_fit ? 0 : cost->pixel_reads);
    cost->dram_weights = greater(traffic.weights, weights_fit ? 0 : cost->weight_reads);
    cost->dram_outputs = greater(traffic.outputs, sums_fit ? 0 : 2 * cost->output_writes - outputs);
}

LayerCost unrolled_cost(const Layer *layer, const Settings *settings) {
    Nest nest = nest_of(layer, settings);
    LayerCost cost = {
        .macs = layer_macs(layer),
        .compute = nest.images * layer->groups,
        .tiles = nest.images * layer->groups,
        .pixel_reads = nest.images * layer->nif * busy_steps(&nest, AXIS_OF) *
                       pixels_touched(&nest, AXIS_OX, AXIS_KX) *
                       pixels_touched(&nest, AXIS_OY, AXIS_KY),
        .weight_reads = nest.images * layer_weights(layer) * busy_steps(&nest, AXIS_OX) *
                        busy_steps(&nest, AXIS_OY),
        .output_writes = layer_outputs(layer),
        .stored_partial_sums = stored_partial_sums(&nest),
        .pixel_stay = cycles_in_register(&nest, REDUCTION_AXES | MAP_AXES),
        .weight_stay = cycles_in_register(&nest, REDUCTION_AXES | 1 << AXIS_OF),
        .pixel_words = nest_pixel_words(&nest),
        .weight_words = nest_weight_words(&nest),
    };
    for (int level = 0; level < LEVEL_COUNT; level++) {
        cost.compute *= trips_at(&nest, level);
        cost.tiles *= level < AXIS_COUNT ? 1 : trips_at(&nest, level);
    }
    int64_t registers = nest.unroll[AXIS_OX] * nest.unroll[AXIS_OY] * nest.unroll[AXIS_OF];
    if (cost.stored_partial_sums > registers) {
        cost.output_writes *=
            busy_steps(&nest, AXIS_KX) * busy_steps(&nest, AXIS_KY) * busy_steps(&nest, AXIS_IF);
        cost.partial_sum_accesses = 2 * cost.output_writes;
    }
    count_dram(&nest, settings, layer_outputs(layer), &cost);
    return cost;
}
