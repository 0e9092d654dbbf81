// How a layer's tensors are read and its outputs written, by the fast path and the arrays alike.
#pragma once

#include "emu/systolic/array/values.h"
#include "emu/systolic/counts.h"

// A place in the kernel. `map` counts from the start of the group.
typedef struct {
    int64_t map, ky, kx;
} Tap;

// A sum is `real`, or `exact` in a fixed-point layer, where it has twice the fraction bits.
typedef struct {
    double real;
    int64_t exact;
} Sum;

static inline int64_t group_inputs(const Layer *layer) {
    return layer->nif / layer->groups;
}

static inline int64_t group_outputs(const Layer *layer) {
    return layer->nof / layer->groups;
}

// K: the products in each output.
static inline int64_t layer_taps(const Layer *layer) {
    return group_inputs(layer) * layer->nky * layer->nkx;
}

// Where the kernel lies for one of the M output pixels, from the corner of the input proper.
typedef struct {
    int64_t first_map; // of its image
    int64_t y, x;
} KernelPlace;

static inline KernelPlace kernel_place(const Layer *layer, int64_t pixel) {
    Slide down = layer_down(layer);
    Slide across = layer_across(layer);
    int64_t row = pixel / across.outputs;
    return (KernelPlace){row / down.outputs * layer->nif,
                         row % down.outputs * down.stride - down.before,
                         pixel % across.outputs * across.stride - across.before};
}

// The place in the output of one of the M pixels of a map.
static inline int64_t output_index(const Layer *layer, int64_t map, int64_t pixel) {
    int64_t plane = layer_noy(layer) * layer_nox(layer);
    return (pixel / plane * layer->nof + map) * plane + pixel % plane;
}

// Taps are numbered as a filter's weights are stored.
static inline int64_t tap_number(const Layer *layer, Tap tap) {
    return (tap.map * layer->nky + tap.ky) * layer->nkx + tap.kx;
}

static inline Tap numbered_tap(const Layer *layer, int64_t number) {
    int64_t row = number / layer->nkx;
    return (Tap){row / layer->nky, row % layer->nky, number % layer->nkx};
}

// A fixed-point element comes as its integer, which a double holds exactly.
static inline double tensor_element(const Layer *layer, const void *tensor, int64_t index) {
    return layer->fixed ? ((const int16_t *)tensor)[index] : ((const double *)tensor)[index];
}

static inline bool is_padding(const Layer *layer, int64_t y, int64_t x) {
    return y < 0 || y >= layer->niy || x < 0 || x >= layer->nix;
}

// `map` counts through all the images.
static inline int64_t input_index(const Layer *layer, int64_t map, int64_t y, int64_t x) {
    return (map * layer->niy + y) * layer->nix + x;
}

static inline double padded_pixel(const Layer *layer, const void *input, int64_t map, int64_t y,
                                  int64_t x) {
    return is_padding(layer, y, x) ? 0
                                   : tensor_element(layer, input, input_index(layer, map, y, x));
}

static inline Sum sum_of_product(const Layer *layer, double pixel, double weight) {
    return layer->fixed ? (Sum){.exact = (int64_t)(pixel * weight)} : (Sum){pixel * weight};
}

static inline Sum sum_plus(Sum a, Sum b) {
    return (Sum){a.real + b.real, a.exact + b.exact};
}

// Adds the bias of output map `map`, applies ReLU, which keeps NaN, and stores element `index`.
// Fixed point is rounded only here, with halves upwards, and saturates.
void store_output(const Layer *layer, Tensors tensors, int64_t map, int64_t index, Sum sum);
