// A group is the product of an M×K matrix of pixels and a K×N matrix of weights. Two of those sizes
// are folded onto the array's rows and columns, and the third streams through. The loop over column
// folds is the outer one.
#include "emu/systolic/space/cost.h"

// Partial sums have the first claim on the pixel buffer. Inputs come once if they all fit beside
// them, once a pass if the rows under the kernel do, and otherwise on every read.
// Sums that do not fit all go out and come back, and weights that do not come on every read.
static void count_dram(const Layer *layer, const Settings *settings, int64_t passes,
                       int64_t weights, int64_t outputs, LayerCost *cost) {
    int64_t room = buffer_words(settings->conv_pixel_buffer);
    int64_t sums = cost->partial_sum_accesses ? cost->stored_partial_sums : 0;
    cost->dram_outputs = outputs + (sums <= room ? 0 : cost->partial_sum_accesses);
    room -= sums <= room ? sums : 0;

    int64_t inputs = layer_inputs(layer) / layer->groups;
    int64_t band = inputs / layer_images(layer) / layer->niy * lesser(layer->nky, layer->niy);
    int64_t streamed = band <= room ? count_times(layer_inputs(layer), inputs <= room ? 1 : passes)
                                    : cost->pixel_reads;
    cost->dram_pixels = lesser(streamed, cost->pixel_reads);
    cost->pixel_words = sums + inputs;

    bool weights_fit = cost->weight_words <= buffer_words(settings->conv_weight_buffer);
    cost->dram_weights = weights_fit ? weights : cost->weight_reads;
}

// Crossing the array takes R + C - 2 cycles, and shifting what stays in or out takes R. Overlapped
// folds pay for these once, but cannot follow one another faster than they shift.
static int64_t fill_and_drain(const Settings *settings, int64_t folds, int64_t stream) {
    bool shifts = settings->conv_dataflow != DATAFLOW_OS || settings->conv_drain;
    int64_t shift = shifts ? settings->conv_rows : 0;
    int64_t ends = shift + settings->conv_rows + settings->conv_cols - 2;
    if (settings->conv_folds == FOLDS_SERIAL)
        return count_times(folds, ends);
    return count_plus(ends, count_times(folds - 1, greater(shift - stream, 0)));
}

// What is fetched of the weights' `size` along an edge of the array that has `cells`.
static int64_t fetched(const Settings *settings, int64_t size, int64_t cells) {
    return settings->conv_fetch == FETCH_TILE ? count_pieces(size, cells) * cells : size;
}

LayerCost stationary_cost(const Layer *layer, int64_t pixels, const Settings *settings) {
    bool keeps_outputs = settings->conv_dataflow == DATAFLOW_OS;
    bool keeps_weights = settings->conv_dataflow == DATAFLOW_WS;
    bool keeps_inputs = settings->conv_dataflow == DATAFLOW_IS;
    int64_t taps = layer_weights(layer) / layer->nof;
    int64_t filters = layer->nof / layer->groups;
    int64_t down = keeps_outputs ? pixels : taps;
    int64_t across = keeps_inputs ? pixels : filters;
    int64_t stream = keeps_outputs ? taps : keeps_weights ? pixels : filters;
    int64_t row_folds = count_pieces(down, settings->conv_rows);
    int64_t column_folds = count_pieces(across, settings->conv_cols);
    int64_t busy_rows = lesser(down, settings->conv_rows);
    int64_t busy_columns = lesser(across, settings->conv_cols);
    int64_t folds = layer->groups * row_folds * column_folds;
    int64_t outputs = pixels * layer->nof;
    int64_t passes = keeps_inputs ? 1 : column_folds;
    int64_t weight_passes = keeps_outputs ? row_folds : keeps_inputs ? column_folds : 1;
    int64_t fetched_taps = keeps_outputs ? taps : fetched(settings, taps, settings->conv_rows);
    int64_t fetched_filters =
        keeps_inputs ? filters : fetched(settings, filters, settings->conv_cols);
    int64_t weights = count_times(layer->groups * fetched_filters, fetched_taps);

    LayerCost cost = {
        .macs = outputs * taps,
        .compute = folds * stream,
        .fill_drain = fill_and_drain(settings, folds, stream),
        .pixel_reads = layer->groups * pixels * taps * passes,
        .weight_reads = count_times(weights, weight_passes),
        .output_writes = outputs * (keeps_outputs ? 1 : row_folds),
        .tiles = folds,
        .pixel_stay = keeps_inputs ? stream : 1,
        .weight_stay = keeps_weights ? stream : 1,
        .weight_words =
            count_times(keeps_weights ? lesser(fetched_taps, settings->conv_rows) : fetched_taps,
                        keeps_inputs ? filters : lesser(fetched_filters, settings->conv_cols)),
    };
    // Each row fold after the first reads back what the one before it wrote.
    cost.partial_sum_accesses = 2 * (cost.output_writes - outputs);
    if (keeps_outputs && taps > 1)
        cost.stored_partial_sums = busy_rows * busy_columns;
    else if (cost.partial_sum_accesses)
        cost.stored_partial_sums = stream * busy_columns;
    count_dram(layer, settings, passes, weights, outputs, &cost);
    return cost;
}
