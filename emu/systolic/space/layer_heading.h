// The columns that a layer file can have, and the headings that name them.
#pragma once

#include <stdbool.h>

// The sizes of a convolution, and those of a matrix product, are in their usual order.
typedef enum {
    FIELD_NONE,
    FIELD_NAME,
    FIELD_HEIGHT,
    FIELD_WIDTH,
    FIELD_FILTER_HEIGHT,
    FIELD_FILTER_WIDTH,
    FIELD_CHANNELS,
    FIELD_FILTERS,
    FIELD_STRIDE,
    FIELD_M,
    FIELD_N,
    FIELD_K,
    FIELD_PADDING,
    FIELD_GROUPS,
    FIELD_STRIDE_ACROSS,
    FIELD_BATCH,
    FIELD_TYPE,
    FIELD_COUNT
} LayerField;

typedef enum {
    LAYER_UNKNOWN,
    LAYER_ORDINARY,
    LAYER_GROUPED,
    LAYER_POOLING,
    LAYER_DEPTHWISE,
    LAYER_WEIGHTLESS, // such as an activation, which takes none of the array's time
    LAYER_UNMODELLED, // a convolution that the sizes do not describe
} LayerType;

// Case, punctuation and a unit in brackets do not matter.
LayerField layer_field_headed(const char *text);
const char *layer_field_name(LayerField field);
// What a cell under Type names. An empty one is an ordinary layer.
LayerType layer_type_named(const char *text);
// For an unknown heading that may name something that changes the counts, such as dilation or a
// misspelt padding: the value that changes nothing, or "" if none is known. Otherwise NULL.
const char *layer_harmless_value(const char *text);
