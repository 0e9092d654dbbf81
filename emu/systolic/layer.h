// One convolution layer. Tensors are [map][y][x], and weights [output map][input map of its
// group][ky][kx].
#pragma once

#include "emu/config/settings.h"

typedef struct {
    int64_t nif, niy, nix; // the input, without padding
    int64_t nof, nky, nkx;
    int64_t stride, padding;
    int64_t groups; // 1 or more; divides nif and nof
    bool relu;
    // With `fixed`, every tensor is int16 with this many fraction bits, 0 to 15. Sums are exact,
    // and are then rounded to nearest, halves upwards, and saturated.
    bool fixed;
    int64_t fraction_bits;
} Layer;

// No size of a valid layer is above LARGEST_LOOP, nor any count above this.
#define LARGEST_LAYER_COUNT (1LL << 50)

// False if the layer cannot exist. `problem` then names the field, as Nif or stride.
bool layer_is_valid(const Layer *layer, Buffer *problem);

static inline int64_t layer_noy(const Layer *layer) {
    return (layer->niy + 2 * layer->padding - layer->nky) / layer->stride + 1;
}

static inline int64_t layer_nox(const Layer *layer) {
    return (layer->nix + 2 * layer->padding - layer->nkx) / layer->stride + 1;
}

static inline int64_t layer_inputs(const Layer *layer) {
    return layer->nif * layer->niy * layer->nix;
}

static inline int64_t layer_weights(const Layer *layer) {
    return layer->nof * (layer->nif / layer->groups) * layer->nky * layer->nkx;
}

static inline int64_t layer_outputs(const Layer *layer) {
    return layer->nof * layer_noy(layer) * layer_nox(layer);
}

static inline int64_t layer_macs(const Layer *layer) {
    return layer_weights(layer) * layer_noy(layer) * layer_nox(layer);
}
