#include "emu/render/table.h"

#include "isa/support/text.h"

#include <string.h>

// Tabs and line ends in a user's text become blanks, so that they cannot shift a column.
void table_cell(Table *table, const char *text) {
    Buffer cell = {0};
    text_add_visible(&cell, text, strlen(text));
    for (size_t i = 0; i < cell.length; i++)
        if (cell.data[i] == '\t' || cell.data[i] == '\n')
            cell.data[i] = ' ';
    array_push(&table->cells, arena_take(&table->report->arena, &cell));
}

void table_cells(Table *table, const char *const *cells) {
    for (; *cells; cells++)
        table_cell(table, *cells);
}

void table_messages(Table *table, const Message *messages, size_t count) {
    for (size_t i = 0; i < count; i++)
        table_cell(table, phrase(table->report, messages[i]));
}

static size_t width_of(const char *cell) {
    return text_width(cell, strlen(cell));
}

void table_finish(Table *table) {
    size_t columns = strlen(table->alignment);
    size_t *widths = allocate(columns, sizeof *widths);
    for (size_t i = 0; i < table->cells.count; i++)
        if (width_of(table->cells.items[i]) > widths[i % columns])
            widths[i % columns] = width_of(table->cells.items[i]);
    Report *report = table->report;
    Buffer *out = &report->text;
    PrintedTable printed = {out->length, arena_string(&report->arena, table->alignment),
                            table->cells.items, table->cells.count};
    for (size_t i = 0; i < table->cells.count; i++) {
        size_t column = i % columns;
        size_t padding = widths[column] - width_of(table->cells.items[i]);
        bool right = table->alignment[column] == 'r';
        buffer_repeat(out, ' ', 2 + (right ? padding : 0));
        buffer_add(out, table->cells.items[i]);
        buffer_repeat(out, ' ', right ? 0 : padding);
        if (column + 1 < columns)
            continue;
        while (out->length && out->data[out->length - 1] == ' ')
            buffer_truncate(out, out->length - 1);
        buffer_add_char(out, '\n');
    }
    free(widths);
    array_push(&report->tables, printed);
    memset(&table->cells, 0, sizeof table->cells);
}
