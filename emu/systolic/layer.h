// One layer of a network. Tensors are [image][map][y][x], and weights [output map][input map of its
// group][ky][kx].
//
// Read this first. array/ computes a layer's values on the two-dimensional array, and space/ counts
// its cost (cost.h). line/ stands apart: it has the one-dimensional designs (line.h).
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

    // Only layer files give the rest, and zero is the usual case of each.
    int64_t stride_across; // where it differs from `stride`, which then is the one down
    int64_t batch;         // images that share the weights
    bool pads_to_same;     // in place of `padding`, the least that gives ⌈N / stride⌉ outputs
    bool pools;            // it has no weights, and nof = groups = nif
} Layer;

// No size of a valid layer is above LARGEST_LOOP, nor any count above this.
#define LARGEST_LAYER_COUNT (1LL << 50)

// False if the layer cannot exist. `problem` then names the field, as Nif or stride.
bool layer_is_valid(const Layer *layer, Buffer *problem);

static inline int64_t layer_images(const Layer *layer) {
    return layer->batch ? layer->batch : 1;
}

// How the kernel slides down a map, or across it.
typedef struct {
    int64_t stride;
    int64_t before, padded; // the padding before the input, and the input with all its padding
    int64_t outputs;
} Slide;

static inline Slide slide_over(const Layer *layer, int64_t input, int64_t kernel, int64_t stride) {
    int64_t padding = 2 * layer->padding;
    if (layer->pads_to_same) {
        int64_t reach = (input - 1) / stride * stride + kernel;
        padding = reach > input ? reach - input : 0;
    }
    return (Slide){stride, padding / 2, input + padding, (input + padding - kernel) / stride + 1};
}

static inline Slide layer_down(const Layer *layer) {
    return slide_over(layer, layer->niy, layer->nky, layer->stride);
}

static inline Slide layer_across(const Layer *layer) {
    return slide_over(layer, layer->nix, layer->nkx,
                      layer->stride_across ? layer->stride_across : layer->stride);
}

static inline int64_t layer_noy(const Layer *layer) {
    return layer_down(layer).outputs;
}

static inline int64_t layer_nox(const Layer *layer) {
    return layer_across(layer).outputs;
}

// M: the pixels of one output map, in all the images.
static inline int64_t layer_pixels(const Layer *layer) {
    return layer_images(layer) * layer_noy(layer) * layer_nox(layer);
}

static inline int64_t layer_inputs(const Layer *layer) {
    return layer_images(layer) * layer->nif * layer->niy * layer->nix;
}

static inline int64_t layer_weights(const Layer *layer) {
    return layer->pools ? 0 : layer->nof * (layer->nif / layer->groups) * layer->nky * layer->nkx;
}

static inline int64_t layer_outputs(const Layer *layer) {
    return layer->nof * layer_pixels(layer);
}

static inline int64_t layer_macs(const Layer *layer) {
    return layer_weights(layer) * layer_pixels(layer);
}
