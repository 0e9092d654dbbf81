// One line of a layer file, cut into cells, and what each cell could mean.
#pragma once

#include "isa/support/array.h"
#include "isa/support/table_lines.h"

#include <stdbool.h>
#include <stdint.h>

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
    FIELD_COUNT
} LayerField;

typedef struct {
    uint32_t begin, end; // without blanks or quotes
    bool is_number;
    double number;
    LayerField heading;
} RowCell;

// Zeroed, it is ready to use.
typedef struct {
    ARRAY(RowCell) cells; // without empty ones at the end
    size_t numbers, headings, filled;
} LayerRow;

// Cuts the current line at whichever separator gives the most numbers and known headings. The
// cells are places in `lines->plain`, which this may change.
void layer_row_read(LayerRow *row, TableLines *lines);
const char *layer_field_name(LayerField field);
