// In UTF-8, GB18030 and Windows-1252 no byte of a longer character is a separator, quote or line
// end, so the file can be split before it is decoded.
#include "emu/grade/gradebook/grid.h"

#include "isa/support/decode.h"
#include "isa/support/text.h"

#include <string.h>

enum { END = -1, LINES_SAMPLED = 30, LIMIT_CELLS = 4000000 };

static int character_at(const Grid *grid, size_t at) {
    const unsigned char *bytes = (const unsigned char *)grid->bytes->data + at;
    if (at + grid->unit > grid->bytes->length)
        return END;
    return grid->unit == 1 ? bytes[0] : bytes[grid->big_endian] | bytes[!grid->big_endian] << 8;
}

static bool ends_line(int character) {
    return character == '\n' || character == '\r' || character == END;
}

// Returns where the text begins.
static size_t find_encoding(Grid *grid) {
    const char *bytes = buffer_text(grid->bytes);
    size_t size = grid->bytes->length;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += !bytes[i];
    bool marked = strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0;
    grid->unit = marked || zeros[0] || zeros[1] ? 2 : 1;
    grid->big_endian = marked ? bytes[0] == '\xfe' : zeros[0] > zeros[1];
    return marked ? 2 : strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

// The separator is the one that the most lines have equally often, and then the most frequent: a
// comma in a name or a decimal comes and goes.
static char find_separator(const Grid *grid, size_t start) {
    static const char candidates[] = ",;\t";
    char best = ',';
    size_t best_worth = 0;
    for (const char *candidate = candidates; *candidate; candidate++) {
        size_t counts[LINES_SAMPLED + 1] = {0};
        size_t lines = 0;
        bool quoted = false;
        for (size_t at = start; lines < LINES_SAMPLED && character_at(grid, at) != END;
             at += grid->unit) {
            int character = character_at(grid, at);
            quoted ^= character == '"';
            counts[lines] += !quoted && character == *candidate;
            lines += !quoted && ends_line(character) && counts[lines];
        }
        for (size_t line = 0; line <= lines && counts[line]; line++) {
            size_t alike = 0;
            for (size_t other = 0; other <= lines; other++)
                alike += counts[other] == counts[line];
            size_t worth = alike * LIMIT_CELLS + counts[line];
            if (worth > best_worth) {
                best = *candidate;
                best_worth = worth;
            }
        }
    }
    return best;
}

static const char *cell_text(Grid *grid, Buffer *raw) {
    if (raw->length == (grid->unit == 2 ? 2 : 0))
        return "";
    Buffer decoded = {0};
    Buffer folded = {0};
    if (decode_text(raw->data, raw->length, &decoded))
        text_add_valid(&decoded, raw->data, raw->length);
    text_fold(&folded, buffer_text(&decoded), strlen(buffer_text(&decoded)));
    const char *text = buffer_text(&folded);
    text += strspn(text, " \t\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\n", text[length - 1]))
        length--;
    text = arena_copy(&grid->arena, text, length);
    buffer_free(&decoded);
    buffer_free(&folded);
    return text;
}

// Reads the cell at `*at`, and leaves that at what ends it. False if a quote is never closed.
static bool read_cell(Grid *grid, size_t *at, uint32_t *line, Buffer *raw) {
    Cell cell = {*at};
    buffer_truncate(raw, 0);
    if (grid->unit == 2)
        buffer_add(raw, grid->big_endian ? "\xfe\xff" : "\xff\xfe");
    size_t first = *at;
    while (character_at(grid, first) == ' ')
        first += grid->unit;
    bool quoted = character_at(grid, first) == '"';
    for (*at = quoted ? first + grid->unit : *at; character_at(grid, *at) != END;
         *at += grid->unit) {
        int character = character_at(grid, *at);
        if (!quoted && (character == grid->separator || ends_line(character)))
            break;
        if (quoted && character == '"' && character_at(grid, *at + grid->unit) != '"') {
            quoted = false;
            continue;
        }
        *at += quoted && character == '"' ? grid->unit : 0;
        *line += character == '\n';
        buffer_append(raw, grid->bytes->data + *at, grid->unit);
    }
    cell.end = *at;
    cell.text = cell_text(grid, raw);
    array_push(&grid->cells, cell);
    return !quoted;
}

static const char *why_unreadable(const Buffer *bytes) {
    Buffer text = {0};
    const char *problem = decode_text(buffer_text(bytes), bytes->length, &text);
    buffer_free(&text);
    bool is_wide = bytes->length >= 4 && (memcmp(bytes->data, "\xff\xfe\0\0", 4) == 0 ||
                                          memcmp(bytes->data, "\0\0\xfe\xff", 4) == 0);
    if (bytes->length >= 2 && memcmp(bytes->data, "PK", 2) == 0 && problem)
        return "this is a workbook or a zip file; export the gradebook as CSV";
    return is_wide ? "this is UTF-32; save the gradebook as UTF-8" : problem;
}

bool grid_parse(const char *path, const Buffer *bytes, Grid *grid, Diagnostics *diagnostics) {
    *grid = (Grid){.bytes = bytes};
    const char *problem = bytes->length ? why_unreadable(bytes) : "the file is empty";
    if (problem)
        return diagnose_error(diagnostics, (Place){.file = path}, "%s", problem);
    size_t at = find_encoding(grid);
    grid->separator = find_separator(grid, at);
    Buffer raw = {0};
    for (uint32_t line = 1; character_at(grid, at) != END && !problem; line++) {
        Row row = {grid->cells.count, 0, line};
        int ending = 0;
        do {
            if (!read_cell(grid, &at, &line, &raw))
                problem = "a quote in this row is never closed";
            if (grid->cells.count > LIMIT_CELLS)
                problem = "the gradebook has more than 4,000,000 cells";
            ending = character_at(grid, at);
            at += ending == END ? 0 : grid->unit;
            row.count++;
        } while (!ends_line(ending) && !problem);
        at += ending == '\r' && character_at(grid, at) == '\n' ? grid->unit : 0;
        array_push(&grid->rows, row);
    }
    buffer_free(&raw);
    return !problem ||
           diagnose_error(diagnostics, (Place){path, array_last(&grid->rows)->line}, "%s", problem);
}

const char *grid_text(const Grid *grid, size_t row, size_t column) {
    const Row *own = &grid->rows.items[row];
    return column < own->count ? grid->cells.items[own->first + column].text : "";
}

void grid_encode(const Grid *grid, const char *text, Buffer *out) {
    for (; *text; text++)
        buffer_extend(out, grid->unit)[grid->unit == 2 && grid->big_endian] = *text;
}

void grid_free(Grid *grid) {
    array_free(&grid->cells);
    array_free(&grid->rows);
    arena_free(&grid->arena);
}
