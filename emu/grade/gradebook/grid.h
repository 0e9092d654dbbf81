// A CSV file as cells that remember their bytes, so that one column can be changed and the rest
// kept exactly, in whatever encoding it has.
#pragma once

#include "isa/support/diagnostics.h"

typedef struct {
    size_t begin, end; // in the file, quotes included
    const char *text;  // decoded, folded and trimmed
} Cell;

typedef struct {
    size_t first, count; // of the cells
    uint32_t line;
} Row;

typedef struct {
    const Buffer *bytes;
    size_t unit; // bytes in an ASCII character
    bool big_endian;
    char separator;
    const char *wide_separator; // its full-width form, if that divides cells too
    bool has_byte_pairs;        // that form is in GB18030
    ARRAY(Cell) cells;
    ARRAY(Row) rows;
    Arena arena;
} Grid;

// `bytes` must outlive the grid, which the caller frees even after a failure.
bool grid_parse(const char *path, const Buffer *bytes, Grid *grid, Diagnostics *diagnostics);
// Empty past the row's end.
const char *grid_text(const Grid *grid, size_t row, size_t column);
// Appends ASCII text in the file's encoding.
void grid_encode(const Grid *grid, const char *text, Buffer *out);
void grid_add_separator(const Grid *grid, Buffer *out);
void grid_free(Grid *grid);
