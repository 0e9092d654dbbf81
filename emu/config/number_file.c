#include "emu/config/number_file.h"

#include "emu/config/number_text.h"
#include "isa/support/limits.h"
#include "isa/support/table_lines.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_QUOTE = 60 };

typedef struct {
    uint32_t begin, end;
    bool quoted;
} Cell;

typedef struct {
    const char *column;
    ElementType type;
    Numbers *numbers;
    Diagnostics *diagnostics;
    Place place;
    char delimiter;    // a blank when the file has none
    ARRAY(Cell) cells; // of the current line, without empty ones at its end
    size_t heading_cells, chosen_cell;
    size_t indent; // empty cells at the left of the table
    DecimalMarks marks;
    uint32_t empty_line; // the latest that held only "", until values follow it
    bool has_rows, has_warned_of_groups;
} Reader;

static bool is_padding(char character) {
    return character && strchr(" \t\f\v[]{}", character);
}

// The strongest separator that stands outside quotes on a line with a digit.
static char find_delimiter(const char *text) {
    static const char by_strength[] = " ,\t;";
    // MATLAB's [1 2; 3 4].
    if (text[strspn(text, " \t\n")] == '[' && !strchr(text, ','))
        return ' ';
    size_t strongest = 0;
    for (; *text; text += *text == '\n') {
        size_t length = strcspn(text, "\n");
        bool quoted = false;
        size_t on_line = length && (text[0] == ',' || text[length - 1] == ',');
        for (size_t i = 1; i + 1 < length; i++) {
            quoted ^= text[i - 1] == '"';
            const char *found = quoted || text[i] > ';' ? NULL : strchr(by_strength, text[i]);
            // A tab after a comma or at the start of a line is only layout.
            if (found && !(text[i] == '\t' && strchr(", \t", text[i - 1])) &&
                (size_t)(found - by_strength) > on_line)
                on_line = (size_t)(found - by_strength);
        }
        if (strcspn(text, "0123456789\n") < length && on_line > strongest)
            strongest = on_line;
        text += length;
    }
    return by_strength[strongest];
}

static uint32_t read_cell(Reader *reader, const char *line, uint32_t at) {
    while (is_padding(line[at]) && (line[at] != '\t' || reader->delimiter != '\t'))
        at++;
    Cell cell = {.quoted = line[at] == '"'};
    cell.begin = at += cell.quoted;
    const char stops[] = {reader->delimiter, ';', reader->delimiter == ' ' ? ',' : ';', '\t', 0};
    cell.end = at += (uint32_t)strcspn(line + at, cell.quoted ? "\"" : stops);
    while (cell.end > cell.begin && is_padding(line[cell.end - 1]))
        cell.end--;
    if (cell.quoted && line[at])
        at += 1 + (uint32_t)strspn(line + at + 1, reader->delimiter == ' ' ? "" : " ");
    array_push(&reader->cells, cell);
    return at;
}

static void split_line(Reader *reader, const char *line) {
    reader->cells.count = 0;
    for (uint32_t at = 0; line[at] && reader->cells.count <= LIMIT_DATA_VALUES;) {
        at = read_cell(reader, line, at);
        at += line[at] && strchr(" ,;\t", line[at]);
    }
    while (reader->cells.count && reader->cells.count <= LIMIT_DATA_VALUES &&
           array_last(&reader->cells)->begin == array_last(&reader->cells)->end)
        reader->cells.count--;
}

static Place place_of(const Reader *reader, Cell cell) {
    Place place = reader->place;
    place.begin = cell.begin;
    place.end = cell.end;
    return place;
}

static bool too_many_values(Reader *reader) {
    return diagnose_error(reader->diagnostics, (Place){reader->place.file, reader->place.line},
                          "there are too many values: the limit is %d", LIMIT_DATA_VALUES);
}

static bool read_number(Reader *reader, Cell cell) {
    int length = (int)(cell.end - cell.begin);
    const char *typed = reader->place.text + cell.begin;
    if (!length)
        return diagnose_error(reader->diagnostics, place_of(reader, cell),
                              "a value is missing here");
    uint64_t bits = 0;
    const char *problem = number_read(typed, (size_t)length, reader->marks, reader->type, &bits);
    if (problem)
        return diagnose_error(reader->diagnostics, place_of(reader, cell), "'%.*s' %s",
                              length < LONGEST_QUOTE ? length : LONGEST_QUOTE, typed, problem);
    if (reader->numbers->count == LIMIT_DATA_VALUES)
        return too_many_values(reader);
    array_push(reader->numbers, bits);
    return true;
}

static bool starts_as_number(const char *text, size_t length) {
    size_t sign = strspn(text, "+-.");
    char *end = NULL;
    (void)strtod(text, &end);
    return length && (isdigit((unsigned char)text[sign]) || end == text + length);
}

// 2 for the label itself, 1 for it in another letter case, else 0. A unit in brackets may follow.
static int likeness(const Reader *reader, Cell cell) {
    const char *text = reader->place.text + cell.begin;
    size_t length = strlen(reader->column), room = cell.end - cell.begin;
    if (room < length || strncasecmp(text, reader->column, length) != 0 ||
        (room > length && !strchr("([", text[length + (text[length] == ' ')])))
        return 0;
    return 1 + (strncmp(text, reader->column, length) == 0);
}

// A title may hold a number after its first word, but a row of values starts with one.
static bool is_heading(const Reader *reader, size_t indent) {
    const char *line = reader->place.text;
    Cell first = reader->cells.items[indent];
    if (reader->has_rows || line[first.begin] == '#' ||
        starts_as_number(line + first.begin, first.end - first.begin))
        return false;
    size_t numbers = 0, missing = 0;
    for (size_t i = indent; i < reader->cells.count; i++) {
        Cell cell = reader->cells.items[i];
        numbers += starts_as_number(line + cell.begin, cell.end - cell.begin);
        missing += table_is_missing_value(line + cell.begin, cell.end - cell.begin) &&
                   !likeness(reader, cell);
    }
    return missing < reader->cells.count - indent &&
           (!numbers || (reader->delimiter == ' ' && 2 * numbers < reader->cells.count));
}

static bool take_heading(Reader *reader, size_t indent) {
    size_t chosen = SIZE_MAX, rival = SIZE_MAX;
    int best = 0;
    // pandas leaves its index without a heading, and MATLAB's `X =` is a title.
    bool has_columns = reader->cells.count - (reader->delimiter == ' ' ? indent : 0) > 1 &&
                       !strchr("=:", reader->place.text[array_last(&reader->cells)->begin]);
    for (size_t i = indent; i < reader->cells.count && has_columns; i++) {
        int score = likeness(reader, reader->cells.items[i]);
        rival = score > best ? SIZE_MAX : score && score == best ? i : rival;
        chosen = score > best ? i : chosen;
        best = score > best ? score : best;
    }
    if (rival != SIZE_MAX)
        return diagnose_error(reader->diagnostics, place_of(reader, reader->cells.items[rival]),
                              "two columns have the heading '%s'", reader->column);
    // A row of units leaves the headings above it in force.
    if (chosen == SIZE_MAX && reader->chosen_cell != SIZE_MAX &&
        (reader->delimiter != ' ' || reader->cells.count == reader->heading_cells))
        return true;
    reader->heading_cells = reader->cells.count;
    reader->indent = indent;
    reader->chosen_cell = chosen;
    return true;
}

static bool has_number_past_headings(const Reader *reader) {
    for (size_t i = reader->heading_cells; i < reader->cells.count; i++) {
        Cell cell = reader->cells.items[i];
        if (starts_as_number(reader->place.text + cell.begin, cell.end - cell.begin))
            return true;
    }
    return false;
}

// With only blanks between cells, nothing else shows which column a value is in. Otherwise a number
// past the last heading may be the rest of a value that holds the separator.
static bool read_chosen_cell(Reader *reader) {
    Cell last = *array_last(&reader->cells);
    if (reader->delimiter == ' ' ? reader->cells.count != reader->heading_cells
                                 : has_number_past_headings(reader))
        return diagnose_error(reader->diagnostics, place_of(reader, last),
                              "this row has %zu values under %zu headings, so the column '%s' is "
                              "in doubt",
                              reader->cells.count, reader->heading_cells, reader->column);
    return read_number(reader, reader->chosen_cell < reader->cells.count
                                   ? reader->cells.items[reader->chosen_cell]
                                   : (Cell){last.end, last.end});
}

// Such as 20,000 or 20 000, which are read as two values.
static void warn_of_split_number(Reader *reader, Cell before, Cell cell) {
    const char *line = reader->place.text;
    size_t lead = before.end - before.begin - (line[before.begin] == '-');
    if (reader->has_warned_of_groups || line[cell.begin] != '0' || cell.begin != before.end + 1 ||
        !strchr(", ", line[before.end]) || strspn(line + cell.begin, "0123456789") != 3 ||
        lead > 3 || line[before.end - lead] == '0' ||
        strspn(line + before.end - lead, "0123456789") != lead)
        return;
    reader->has_warned_of_groups = true;
    diagnose_warning(reader->diagnostics, place_of(reader, (Cell){before.begin, cell.end}),
                     "these are read as two values; write one number without separators");
}

static void warn_of_empty_row(Reader *reader) {
    if (reader->empty_line && reader->cells.count == 1 &&
        (reader->has_rows || reader->heading_cells))
        diagnose_warning(reader->diagnostics, (Place){reader->place.file, reader->empty_line},
                         "this empty cell is skipped, so the values below it move up");
}

static bool read_row(Reader *reader) {
    size_t indent = 0;
    while (reader->cells.items[indent].begin == reader->cells.items[indent].end)
        indent++;
    if (is_heading(reader, indent))
        return take_heading(reader, indent);
    warn_of_empty_row(reader);
    if (!reader->has_rows && (reader->heading_cells <= 1 || reader->delimiter == ' '))
        reader->indent = indent;
    // "Values of X" over a single column is a title.
    if (!reader->has_rows && reader->delimiter == ' ' && reader->cells.count == 1)
        reader->chosen_cell = SIZE_MAX;
    reader->has_rows = true;
    if (reader->chosen_cell != SIZE_MAX)
        return read_chosen_cell(reader);
    Cell last = *array_last(&reader->cells);
    if (reader->delimiter == ',' && reader->heading_cells == 1 && reader->cells.count == 2)
        return diagnose_error(reader->diagnostics, place_of(reader, last),
                              "one heading stands over two values; if this is a decimal comma, "
                              "write a decimal point");
    if (indent < reader->indent)
        return diagnose_error(reader->diagnostics, place_of(reader, reader->cells.items[indent]),
                              "this column has no heading, or no value in an earlier row");
    for (size_t i = reader->indent; i < reader->cells.count; i++) {
        if (!read_number(reader, reader->cells.items[i]))
            return false;
        if (i > reader->indent)
            warn_of_split_number(reader, reader->cells.items[i - 1], reader->cells.items[i]);
    }
    bool is_short = reader->delimiter != ' ' && reader->cells.count < reader->heading_cells;
    return !is_short || read_number(reader, (Cell){last.end, last.end});
}

// The first of two or more lines that are numbered 1., 2. and so on with no value elsewhere, or 0.
// NumPy and Fortran write whole numbers in the same way.
static uint32_t doubtful_list_at(const char *text) {
    uint32_t first = 0, number = 1;
    long count = 0;
    for (; *text; text += strcspn(text, "\n") + 1, number++) {
        if (table_list_number(text) && strtol(text, NULL, 10) == count + 1)
            first = count++ ? first : number;
        else if (strchr("+-.0123456789", text[strspn(text, " \t[")]))
            return 0;
    }
    return count > 1 ? first : 0;
}

// The length of the `[1] ` with which R and `--dump` begin a line of values, or 0.
static size_t printed_index(const char *line) {
    const char *at = line + strspn(line, " \t");
    size_t digits = *at == '[' ? strspn(at + 1, "0123456789") : 0;
    if (!digits || strncmp(at + 1 + digits, "] ", 2) != 0)
        return 0;
    at += digits + 2;
    at += strspn(at, " ");
    return starts_as_number(at, strcspn(at, " ")) ? (size_t)(at - line) : 0;
}

// Folded, without comments or list numbers that are plainly such, and with every line ended.
static void clean(const char *text, Buffer *out) {
    TableLines lines = table_lines(text);
    buffer_add(out, "");
    while (table_next_line(&lines)) {
        const char *line = lines.plain.data;
        size_t begin = table_list_number(line), end = strcspn(line, "#");
        if (memchr(line, '(', begin) || memchr(line, '.', begin))
            begin = 0;
        begin = begin ? begin : printed_index(line);
        while (line[end] && !table_starts_comment(line + end))
            end += 1 + strcspn(line + end + 1, "#");
        buffer_append(out, line + begin, end - begin);
        buffer_repeat(out, '\n', lines.lines_read - lines.number + 1);
    }
    table_lines_free(&lines);
}

static bool note_marks(Reader *reader) {
    array_each (cell, &reader->cells)
        number_note_marks(reader->place.text + cell->begin, cell->end - cell->begin,
                          &reader->marks);
    return true;
}

static bool each_row(Reader *reader, char *text, bool (*take_row)(Reader *reader)) {
    bool valid = true;
    reader->empty_line = reader->place.line = 0;
    for (char *end = NULL; valid && (end = strchr(text, '\n')); text = end + 1) {
        *end = '\0';
        reader->place.line++;
        reader->place.text = text;
        split_line(reader, text);
        if (reader->cells.count > LIMIT_DATA_VALUES) {
            valid = too_many_values(reader);
        } else if (reader->cells.count) {
            valid = take_row(reader);
            reader->empty_line = 0;
        } else if (strcmp(text, "\"\"") == 0) {
            reader->empty_line = reader->place.line;
        }
        *end = '\n';
    }
    return valid;
}

static bool read_table(Reader *reader, char *text) {
    Place list = {reader->place.file, doubtful_list_at(text)};
    if (list.line)
        return diagnose_error(reader->diagnostics, list,
                              "the lines begin with 1., 2. and so on, which could be list numbers "
                              "or values; remove them, or write 1.0");
    reader->delimiter = find_delimiter(text);
    bool has_doubts = strchr(text, ',') && (reader->delimiter != ',' || strchr(text, '"'));
    if (has_doubts && !each_row(reader, text, note_marks))
        return false;
    return each_row(reader, text, read_row) &&
           (reader->numbers->count ||
            diagnose_error(reader->diagnostics, (Place){.file = reader->place.file},
                           "there are no numbers in this file"));
}

bool numbers_parse(const char *path, const char *text, const char *column, ElementType type,
                   Numbers *numbers, Diagnostics *diagnostics) {
    Buffer cleaned = {0};
    clean(text, &cleaned);
    Reader reader = {.column = column,
                     .type = type,
                     .numbers = numbers,
                     .diagnostics = diagnostics,
                     .place = {.file = path},
                     .chosen_cell = SIZE_MAX};
    bool valid = read_table(&reader, cleaned.data);
    array_free(&reader.cells);
    buffer_free(&cleaned);
    return valid;
}
