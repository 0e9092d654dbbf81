// The one reader of tables: data files, layer lists, edge lists and gradebooks.
//
// Opening a table settles its separator (table_separator.c). Rows are then cut into cells one at a
// time, so a large file needs little memory. libcsv decides what is inside quotes. `#`, `//` and
// `;` start a comment at the start of a row, after a number, or between blanks past the first cell;
// `;` does not if it separates or a number follows. What a row means is left to the caller.
#pragma once

#include "isa/support/diagnostics.h"

#include <csv.h>

typedef enum {
    TABLE_TYPED,    // may have comments, list numbers, and blanks or brackets between its cells
    TABLE_PAIRS,    // the same, but every separator and bracket divides, and `%` starts a comment
    TABLE_EXPORTED, // has nothing but cells
} TableKind;

// In a list, blanks, commas, semicolons and brackets all divide.
enum { SEPARATOR_BLANK = ' ', SEPARATOR_LIST = '[' };

typedef struct {
    const char *text;                   // unquoted, folded (text.h) and trimmed; keeps stray bytes
    uint32_t begin : 31, is_quoted : 1; // in the table's text, with blanks and quotes
    uint32_t end : 31, ends_group : 1;  // a closing bracket follows it in a list
} TableCell;

typedef struct {
    const char *path, *text;
    TableKind kind;
    char separator;
    bool is_wide; // the separator's full-width form divides too

    // The current row.
    ARRAY(TableCell) cells; // without empty ones at the end, unless the table is exported
    uint32_t line;
    bool is_comment;     // it began with `#`, and the cells are what followed
    bool is_bracketed;   // it began with an opening bracket, in a list
    const char *comment; // that ends it, or NULL
    const char *fault;   // why it could not be read, which also ends the table

    const char *row, *rest;
    uint32_t lines_read;
    Buffer texts, scratch;
    struct csv_parser csv;
    bool has_cell_ended;
} TableReader;

// `text` is already decoded, and must outlive the table.
void table_open(TableReader *table, const char *path, const char *text, TableKind kind);
// False at the end, or with `fault` set. Cells are valid until the next call.
bool table_next_row(TableReader *table);
void table_rewind(TableReader *table);
// Frees the table. Returns false after reporting its fault, if it has one.
bool table_close(TableReader *table, Diagnostics *diagnostics);

// Whether any run of blanks divides, so that a cell's place in its row means little.
static inline bool table_is_loose(const TableReader *table) {
    return table->separator == SEPARATOR_BLANK || table->separator == SEPARATOR_LIST;
}

// Past the row's end, an empty cell that stands there.
TableCell table_cell_at(const TableReader *table, size_t column);
// The column of the first cell that is not empty, or the number of cells.
size_t table_indent(const TableReader *table);
// The cell's text as it was typed, unless that folds to ASCII.
const char *table_typed_text(TableCell cell);
Place table_place(const TableReader *table, TableCell cell);
// Reports what is wrong with a cell, or its stray bytes if it has any. Returns false.
PRINTF_LIKE(4, 5)
bool table_error(const TableReader *table, TableCell cell, Diagnostics *diagnostics,
                 const char *format, ...);

// table_separator.c
void table_settle_separator(TableReader *table);

// The length of a leading `1. `, `1) ` or `(1) ` with its blanks, if more follows it; else 0.
size_t table_list_number(const char *line);
// Whether the text names a row of totals.
bool table_is_total(const char *text);
// Whether the text begins with a spreadsheet's #N/A, #NV, #DIV/0! or the like, which is no comment.
bool table_is_error_value(const char *text);
