// The lines of a table as people type it or a spreadsheet saves it, ready to be cut into cells.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t number; // from 1
    // A quoted cell's line breaks are blanks here, and a circled list number is gone.
    Buffer typed;
    // The same folded (text.h), without a comment that starts with `//` or `;`. Semicolons start
    // comments only in a file that never puts one between values. `#` is left to the reader.
    Buffer plain;
    bool has_comment; // that `plain` lacks

    const char *rest;
    uint32_t lines_read;
    bool has_semicolon_comments;
} TableLines;

// `text` is already decoded.
TableLines table_lines(const char *text);
bool table_next_line(TableLines *lines);
// Appends bytes `begin` to `end` of the plain line, as they were typed unless they fold to ASCII.
void table_add_name(const TableLines *lines, size_t begin, size_t end, Buffer *out);
void table_lines_free(TableLines *lines);

// The length of a leading `1. `, `1) ` or `(1) ` with its blanks, if more follows it; else 0.
size_t table_list_number(const char *line);
// Whether a `#` comment starts here. A spreadsheet's #N/A, #NV or #DIV/0! is none.
bool table_starts_comment(const char *at);
// Whether the cell is a word for a missing value, such as n/a.
bool table_is_missing_value(const char *cell, size_t length);
