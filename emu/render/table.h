// Columns that line up in a terminal, whatever the script.
#pragma once

#include "emu/render/report.h"
#include "isa/support/array.h"

typedef struct {
    Report *report;
    const char *alignment; // 'l' or 'r' for each column
    ARRAY(const char *) cells;
} Table;

// Cells fill the rows from left to right.
void table_cell(Table *table, const char *text);
#define table_row(table, ...) table_cells(table, (const char *const[]){__VA_ARGS__, NULL})
void table_cells(Table *table, const char *const *cells);
// A cell for each message.
#define table_phrases(table, ...)                                                                  \
    table_messages(table, (const Message[]){__VA_ARGS__},                                          \
                   COUNT_OF(((const Message[]){__VA_ARGS__})))
void table_messages(Table *table, const Message *messages, size_t count);
// Appends the table to its report, indented, and frees it.
void table_finish(Table *table);
