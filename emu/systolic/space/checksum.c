#include "emu/systolic/space/checksum.h"

#include "emu/systolic/array/values.h"
#include "isa/support/random.h"

#include <stdlib.h>

bool layer_can_be_summed(const Layer *layer) {
    int64_t padded =
        layer->nif * (layer->niy + 2 * layer->padding) * (layer->nix + 2 * layer->padding);
    return padded + layer_weights(layer) + layer_outputs(layer) <= 1 << 27 &&
           layer_macs(layer) <= 1LL << 38;
}

// From -8 to 7.
static double *seeded_tensor(Random *random, int64_t count) {
    double *values = allocate((size_t)count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = (int)(random_next(random) >> 60) - 8;
    return values;
}

uint64_t layer_checksum(const Layer *layer, const Settings *settings) {
    Random random = {1};
    double *input = seeded_tensor(&random, layer_inputs(layer));
    double *weights = seeded_tensor(&random, layer_weights(layer));
    double *bias = seeded_tensor(&random, layer->nof);
    int64_t outputs = layer_outputs(layer);
    double *output = allocate((size_t)outputs, sizeof *output);
    layer_compute(layer, settings, (Tensors){input, weights, bias, output});
    // FNV-1a, taking a whole value at each step.
    uint64_t hash = 0xcbf29ce484222325U;
    for (int64_t i = 0; i < outputs; i++)
        hash = (hash ^ (uint64_t)(int64_t)output[i]) * 0x100000001b3U;
    free(input);
    free(weights);
    free(bias);
    free(output);
    return hash;
}
