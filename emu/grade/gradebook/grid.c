#include "emu/grade/gradebook/grid.h"

#include "emu/formats/table_reader.h"
#include "isa/support/decode.h"
#include "isa/support/text.h"

#include <iconv.h>
#include <string.h>
#include <strings.h>

enum { LIMIT_CELLS = 4000000, WIDEST_CHARACTER = 4 };

// Finds places of the decoded text in the file, by decoding it again only as far as each.
typedef struct {
    iconv_t converter;
    const Buffer *bytes;
    size_t in_file, in_text;
} Cursor;

static size_t place_in_file(Cursor *cursor, size_t in_text) {
    while (cursor->in_text < in_text && cursor->in_file < cursor->bytes->length) {
        char chunk[1024], *output = chunk, *input = cursor->bytes->data + cursor->in_file;
        size_t room = in_text - cursor->in_text, left = cursor->bytes->length - cursor->in_file;
        room = room < sizeof chunk ? room : sizeof chunk;
        // iconv takes time for all the input that it is given.
        left = left < WIDEST_CHARACTER * (room + 1) ? left : WIDEST_CHARACTER * (room + 1);
        size_t given = left;
        iconv(cursor->converter, &input, &left, &output, &room);
        bool is_stray = left == given && output == chunk;
        cursor->in_file += given - left + is_stray;
        cursor->in_text += (size_t)(output - chunk) + is_stray;
    }
    return cursor->in_file;
}

static void locate_cells(Grid *grid) {
    Cursor cursor = {iconv_open("UTF-8", grid->encoding), grid->bytes};
    array_each (cell, &grid->cells) {
        cell->begin = place_in_file(&cursor, cell->begin);
        cell->end = place_in_file(&cursor, cell->end);
    }
    iconv_close(cursor.converter);
}

static const char *why_unreadable(const Buffer *bytes, const char *encoding) {
    if (!bytes->length)
        return "the file is empty";
    FREED_BY(buffer_free) Buffer text = {0};
    const char *problem = decode_text(bytes->data, bytes->length, encoding, &text);
    return problem && strncmp(bytes->data, "PK", 2) == 0
               ? "this is a workbook or a zip file; export the gradebook as CSV"
               : problem;
}

static void read_rows(TableReader *table, Grid *grid) {
    grid->separator = table->separator;
    grid->is_wide = table->is_wide;
    while (table_next_row(table)) {
        if (grid->cells.count + table->cells.count > LIMIT_CELLS) {
            table->fault = "the gradebook has more than 4,000,000 cells";
            return;
        }
        array_push(&grid->rows, (Row){grid->cells.count, table->cells.count, table->line});
        array_each (cell, &table->cells)
            array_push(&grid->cells,
                       (Cell){cell->begin, cell->end,
                              *cell->text ? arena_string(&grid->arena, cell->text) : ""});
    }
}

bool grid_parse(const char *path, const Buffer *bytes, const char *encoding, Grid *grid,
                Diagnostics *diagnostics) {
    *grid = (Grid){bytes, encoding_of(bytes->data, bytes->length, encoding)};
    const char *problem = why_unreadable(bytes, encoding);
    if (problem)
        return diagnose_error(diagnostics, (Place){.file = path}, "%s", problem);
    // Not decode_text's text, whose line ends have changed.
    Buffer text = {0};
    convert_encoding(grid->encoding, "UTF-8", bytes->data, bytes->length, &text);
    TableReader table;
    table_open(&table, path, buffer_text(&text), TABLE_EXPORTED);
    read_rows(&table, grid);
    bool valid = table_close(&table, diagnostics);
    buffer_free(&text);
    if (valid && strcasecmp(grid->encoding, "UTF-8") != 0)
        locate_cells(grid);
    return valid;
}

bool grid_check_row(const Grid *grid, const char *path, size_t row, Diagnostics *diagnostics) {
    for (size_t column = 0; column < grid->rows.items[row].count; column++)
        if (!text_is_utf8(grid_text(grid, row, column), strlen(grid_text(grid, row, column))))
            return diagnose_stray_bytes(diagnostics, (Place){path, grid->rows.items[row].line});
    return true;
}

const char *grid_text(const Grid *grid, size_t row, size_t column) {
    const Row *own = &grid->rows.items[row];
    return column < own->count ? grid->cells.items[own->first + column].text : "";
}

// Some encodings begin every text with a mark, so this takes what `text` adds to another.
void grid_encode(const Grid *grid, const char *text, Buffer *out) {
    Buffer plain = {0}, lead = {0}, both = {0};
    buffer_printf(&plain, "0%s", text);
    convert_encoding("UTF-8", grid->encoding, plain.data, 1, &lead);
    convert_encoding("UTF-8", grid->encoding, plain.data, plain.length, &both);
    buffer_append(out, both.data + lead.length, both.length - lead.length);
    buffer_free(&plain);
    buffer_free(&lead);
    buffer_free(&both);
}

// A copy of the file's first.
void grid_add_separator(const Grid *grid, Buffer *out) {
    array_each (row, &grid->rows)
        if (row->count > 1) {
            const Cell *cells = &grid->cells.items[row->first];
            buffer_append(out, grid->bytes->data + cells[0].end, cells[1].begin - cells[0].end);
            return;
        }
}

void grid_free(Grid *grid) {
    array_free(&grid->cells);
    array_free(&grid->rows);
    arena_free(&grid->arena);
}
