#include "emu/systolic/space/checksum.h"

#include "emu/systolic/array/operands.h"
#include "emu/systolic/space/seeds.h"

#include <stdlib.h>

bool layer_can_be_summed(const Layer *layer) {
    int64_t padded =
        layer_images(layer) * layer->nif * layer_down(layer).padded * layer_across(layer).padded;
    return padded + layer_weights(layer) + layer_outputs(layer) <= 1 << 27 &&
           layer_macs(layer) <= 1LL << 38;
}

static double *seeded_tensor(SeededTensor tensor, int64_t count) {
    Seeds seeds = seeds_of(tensor);
    double *values = allocate_dense((size_t)count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = seeds_next(&seeds);
    return values;
}

uint64_t checksum_by_blocks(const Layer *layer, const Settings *settings, Meter *meter) {
    double *input = seeded_tensor(SEEDED_INPUTS, layer_inputs(layer));
    double *weights = seeded_tensor(SEEDED_WEIGHTS, layer_weights(layer));
    double *bias = seeded_tensor(SEEDED_BIASES, layer->nof);
    int64_t outputs = layer_outputs(layer);
    double *output = allocate_dense((size_t)outputs, sizeof *output);
    layer_compute(layer, settings, (Tensors){input, weights, bias, output}, meter);
    uint64_t hash = EMPTY_CHECKSUM;
    for (int64_t i = 0; i < outputs; i++)
        hash = checksum_with(hash, (int64_t)output[i]);
    free(input);
    free(weights);
    free(bias);
    free(output);
    return hash;
}

uint64_t layer_checksum(const Layer *layer, const Settings *settings, Meter *meter) {
    enum { FEW_PIXELS = 32, FEW_FILTERS = 16 };
    int64_t pixels = layer_pixels(layer);
    if (pixels <= FEW_PIXELS && pixels * layer_taps(layer) <= MOST_THIN_TAPS)
        return checksum_by_filters(layer, meter);
    if (group_outputs(layer) <= FEW_FILTERS && layer_taps(layer) <= MOST_THIN_TAPS)
        return checksum_by_planes(layer, meter);
    return checksum_by_blocks(layer, settings, meter);
}
