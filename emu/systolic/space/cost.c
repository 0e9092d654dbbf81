// What all dataflows share: the settings' rules, and the time spent waiting for memory.
#include "emu/systolic/space/cost.h"

#include "emu/systolic/space/nest.h"

#include <inttypes.h>

static int64_t unrolled_multipliers(const Settings *settings) {
    int64_t product = 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        product = count_times(product, axis_unroll(settings, axis));
    return product;
}

int64_t conv_multipliers(const Settings *settings) {
    return settings->conv_dataflow == DATAFLOW_UNROLLED ? unrolled_multipliers(settings)
                                                        : settings->conv_rows * settings->conv_cols;
}

static bool order_is_valid(const char *key, const char *text, Buffer *problem) {
    Axis order[AXIS_COUNT];
    if (loop_order_parse(text, order))
        return true;
    buffer_printf(problem, "%s is '%s', and must list each of the loops once, as in 1,2,3,4", key,
                  text);
    return false;
}

bool conv_settings_are_valid(const Settings *settings, Buffer *problem) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t tile = axis_tile(settings, axis);
        if (tile != AUTO && tile < axis_unroll(settings, axis)) {
            buffer_printf(problem,
                          "conv.t%s is %" PRId64
                          ", and must be at least conv.p%s, which is %" PRId64,
                          axis_name(axis), tile, axis_name(axis), axis_unroll(settings, axis));
            return false;
        }
    }
    if (unrolled_multipliers(settings) > MOST_MULTIPLIERS) {
        buffer_printf(problem, "conv.pkx, pky, pif, pox, poy and pof make more than %d multipliers",
                      MOST_MULTIPLIERS);
        return false;
    }
    return order_is_valid("conv.inter_order", settings->conv_inter_order, problem) &&
           order_is_valid("conv.intra_order", settings->conv_intra_order, problem);
}

static int64_t transfer_cycles(int64_t words, const Settings *settings) {
    return words ? settings->conv_latency + count_pieces(words, settings->conv_bandwidth) : 0;
}

// Transfers overlap the array's work, except the first tile's share of the loads and the last
// tile's share of the stores.
static int64_t memory_wait(const LayerCost *cost, const Settings *settings) {
    int64_t first = count_pieces(count_plus(cost->dram_pixels, cost->dram_weights), cost->tiles);
    int64_t last = count_pieces(cost->dram_outputs, cost->tiles);
    int64_t overlapped =
        count_pieces(greater(cost->dram_words - first - last, 0), settings->conv_bandwidth);
    return count_plus(transfer_cycles(first, settings) + transfer_cycles(last, settings),
                      greater(overlapped - cost->cycles, 0));
}

// Maps that stay in the buffer between layers leave only the weights to fetch.
static void total_dram(const Layer *layer, const Settings *settings, LayerCost *cost) {
    int64_t maps = layer_inputs(layer) + layer_outputs(layer);
    if (settings->conv_maps == MAPS_BUFFER && maps <= buffer_words(settings->conv_pixel_buffer)) {
        cost->dram_pixels = cost->dram_outputs = 0;
        cost->pixel_words = maps;
    }
    cost->dram_words = count_plus(cost->dram_pixels + cost->dram_weights, cost->dram_outputs);
}

// Each unit takes a pixel a cycle. There is one for each column, or for each of the unrolled
// design's accumulators, which keep their places along the three axes.
static int64_t pooling_cycles(const Layer *layer, const Settings *settings) {
    if (settings->conv_dataflow != DATAFLOW_UNROLLED)
        return count_pieces(layer_outputs(layer), settings->conv_cols) * layer->nky * layer->nkx;
    Nest nest = pooling_nest(layer, settings);
    int64_t cycles = nest.groups * nest.images;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        cycles *= count_pieces(nest.size[axis], nest.unroll[axis]);
    return cycles;
}

// Pooling runs beside the array, a map at a time.
static LayerCost pooling_cost(const Layer *layer, const Settings *settings) {
    int64_t outputs = layer_outputs(layer);
    return (LayerCost){.compute = pooling_cycles(layer, settings),
                       .pixel_reads = outputs * layer->nky * layer->nkx,
                       .output_writes = outputs,
                       .dram_pixels = layer_inputs(layer),
                       .dram_outputs = outputs,
                       .tiles = layer_images(layer) * layer->nif};
}

LayerCost layer_cost(const Layer *layer, const Settings *settings) {
    LayerCost cost = layer->pools ? pooling_cost(layer, settings)
                     : settings->conv_dataflow == DATAFLOW_UNROLLED
                         ? unrolled_cost(layer, settings)
                         : stationary_cost(layer, layer_pixels(layer), settings);
    total_dram(layer, settings, &cost);
    cost.cycles = cost.compute + cost.fill_drain;
    cost.memory_wait = memory_wait(&cost, settings);
    cost.total_cycles = cost.cycles + cost.memory_wait;
    return cost;
}

static LayerCost array_cost_as_scalesim(const Layer *layer, const Settings *settings,
                                        int64_t runs) {
    Slide down = layer_down(layer);
    Slide across = layer_across(layer);
    int64_t height = count_pieces(down.padded - layer->nky, down.stride) + 1;
    int64_t width = count_pieces(across.padded - layer->nkx, across.stride) + 1;
    LayerCost cost = stationary_cost(layer, layer_images(layer) * height * width, settings);
    if (settings->conv_dataflow == DATAFLOW_OS) {
        int64_t edge = settings->conv_rows + settings->conv_cols;
        cost.fill_drain = count_times(cost.tiles, edge - 2);
        cost.output_writes = count_plus(cost.output_writes, count_times(cost.tiles, edge));
    }
    // It reports the number of the last cycle, counted from 0. A saturated count stays so.
    if (cost.fill_drain == LARGEST_COST)
        return cost;
    if (cost.fill_drain)
        cost.fill_drain -= runs;
    else
        cost.compute -= runs;
    return cost;
}

LayerCost layer_cost_as_scalesim(const Layer *layer, const Settings *settings, int64_t runs) {
    LayerCost cost = layer->pools ? pooling_cost(layer, settings)
                                  : array_cost_as_scalesim(layer, settings, runs);
    total_dram(layer, settings, &cost);
    cost.total_cycles = cost.cycles = cost.compute + cost.fill_drain;
    return cost;
}

void cost_add(LayerCost *sum, const LayerCost *cost) {
#define TOTAL(field) sum->field = count_plus(sum->field, cost->field)
#define SIZE(field) sum->field = greater(sum->field, cost->field)
    TOTAL(macs);
    TOTAL(compute);
    TOTAL(fill_drain);
    TOTAL(memory_wait);
    TOTAL(cycles);
    TOTAL(total_cycles);
    TOTAL(pixel_reads);
    TOTAL(weight_reads);
    TOTAL(output_writes);
    TOTAL(partial_sum_accesses);
    TOTAL(dram_words);
    TOTAL(dram_pixels);
    TOTAL(dram_weights);
    TOTAL(dram_outputs);
    TOTAL(tiles);
    SIZE(stored_partial_sums);
    SIZE(pixel_stay);
    SIZE(weight_stay);
    SIZE(pixel_words);
    SIZE(weight_words);
#undef TOTAL
#undef SIZE
}

// Every other count is at most one of these.
bool cost_is_exact(const LayerCost *cost) {
    return cost->total_cycles < LARGEST_COST && cost->dram_words < LARGEST_COST &&
           cost->macs < LARGEST_COST && cost->pixel_reads < LARGEST_COST &&
           cost->weight_reads < LARGEST_COST && cost->output_writes < LARGEST_COST &&
           cost->partial_sum_accesses < LARGEST_COST;
}
