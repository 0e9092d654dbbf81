#include "emu/config/number_file.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <strings.h>

enum { LONGEST_NUMBER = 400 };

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
    bool has_rows, has_decimal_commas;
} Reader;

static bool is_padding(char character) {
    return character && strchr(" \t[]{}", character);
}

// A spreadsheet writes #N/A or #DIV/0! where it has no value, and that is no comment.
static size_t length_before_comment(const char *line) {
    size_t length = strcspn(line, "#\n");
    for (; line[length] == '#'; length += 1 + strcspn(line + length + 1, "#\n")) {
        size_t word = strspn(line + length + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
        char after = line[length + 1 + word];
        if (strncmp(line + length, "#N/A", 4) != 0 &&
            !(word >= 3 && (after == '!' || after == '?')))
            break;
    }
    return length;
}

// The strongest separator that stands outside quotes and comments on a line with a digit.
static char find_delimiter(const char *text) {
    static const char by_strength[] = " ,\t;";
    size_t strongest = 0;
    for (; *text; text += *text == '\n') {
        size_t length = length_before_comment(text);
        bool quoted = false;
        size_t on_line = length && (text[0] == ',' || text[length - 1] == ',');
        for (size_t i = 1; i + 1 < length; i++) {
            quoted ^= text[i - 1] == '"';
            const char *found = quoted ? NULL : strchr(by_strength, text[i]);
            // A tab after a comma or at the start of a line is only layout.
            if (found && !(text[i] == '\t' && strchr(", \t", text[i - 1])) &&
                (size_t)(found - by_strength) > on_line)
                on_line = (size_t)(found - by_strength);
        }
        if (strcspn(text, "0123456789\n") < length && on_line > strongest)
            strongest = on_line;
        text += strcspn(text, "\n");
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
    for (uint32_t at = 0; line[at];) {
        at = read_cell(reader, line, at);
        at += line[at] && strchr(" ,;\t", line[at]);
    }
    while (reader->cells.count &&
           array_last(&reader->cells)->begin == array_last(&reader->cells)->end)
        reader->cells.count--;
}

static Place place_of(const Reader *reader, Cell cell) {
    Place place = reader->place;
    place.begin = cell.begin;
    place.end = cell.end;
    return place;
}

static bool is_group_of_three(const char *text) {
    return strspn(text, "0123456789") == 3;
}

// Rewrites 1,5 and 1.234,5 and 1,234.5 as C reads them. False if the comma could be either.
static bool resolve_commas(Reader *reader, char *text) {
    char *comma = strrchr(text, ',');
    if (!comma)
        return true;
    const char *point = strrchr(text, '.');
    bool decimal = point ? point < comma : comma == strchr(text, ',');
    size_t whole_digits = strspn(text + (*text == '-' || *text == '+'), "0123456789");
    bool could_group = is_group_of_three(comma + 1) && whole_digits <= 3 &&
                       text[*text == '-' || *text == '+'] != '0';
    if (decimal && !point && could_group && !reader->has_decimal_commas)
        return false;
    reader->has_decimal_commas |= decimal;
    char *out = text;
    for (const char *at = text; *at; at++)
        if (*at != (decimal ? '.' : ',') || !is_group_of_three(at + 1))
            *out++ = (char)(at == comma && decimal ? '.' : *at);
    *out = '\0';
    return true;
}

static const char *convert(const char *text, ElementType type, uint64_t *bits) {
    char *end = NULL;
    errno = 0;
    double real = strtod(text, &end);
    if (end == text || *end)
        return "is not a number";
    if (type_is_real(type)) {
        *bits = type == TYPE_DOUBLE ? double_bits(real) : float_bits((float)real);
        bool overflows = type == TYPE_DOUBLE ? errno && isinf(real)
                                             : isinf((float)real) && (errno || !isinf(real));
        return overflows ? "is too large for the array's type" : NULL;
    }
    int64_t integer = 0;
    if (!text_to_integer(text, &integer)) {
        if (real != floor(real) || fabs(real) > 0x1p53)
            return "is not a whole number that the array can hold";
        integer = (int64_t)real;
    }
    *bits = element_from_integer(type, integer);
    return type == TYPE_INT32 && (integer < INT32_MIN || integer > UINT32_MAX)
               ? "does not fit in 32 bits"
               : NULL;
}

static bool read_number(Reader *reader, Cell cell) {
    int length = (int)(cell.end - cell.begin);
    const char *typed = reader->place.text + cell.begin;
    if (!length)
        return diagnose_error(reader->diagnostics, place_of(reader, cell),
                              "a value is missing here");
    char text[LONGEST_NUMBER + 1] = "";
    memcpy(text, typed, length <= LONGEST_NUMBER ? (size_t)length : 0);
    uint64_t bits = 0;
    const char *problem = resolve_commas(reader, text)
                              ? convert(text, reader->type, &bits)
                              : "could have a decimal comma or a thousands separator; write a "
                                "decimal point, or no separator";
    if (problem)
        return diagnose_error(reader->diagnostics, place_of(reader, cell), "'%.*s' %s", length,
                              typed, problem);
    array_push(reader->numbers, bits);
    return true;
}

static bool starts_as_number(const char *text, size_t length) {
    size_t sign = strspn(text, "+-.");
    char *end = NULL;
    (void)strtod(text, &end);
    return length && (isdigit((unsigned char)text[sign]) || end == text + length);
}

// A title may hold a number after its first word, but a row of values starts with one.
static bool take_heading(Reader *reader, size_t indent) {
    const char *line = reader->place.text;
    Cell first = reader->cells.items[indent];
    if (reader->has_rows || line[first.begin] == '#' ||
        starts_as_number(line + first.begin, first.end - first.begin))
        return false;
    size_t numbers = 0;
    size_t chosen = SIZE_MAX;
    for (size_t i = indent; i < reader->cells.count; i++) {
        Cell cell = reader->cells.items[i];
        size_t length = cell.end - cell.begin;
        numbers += starts_as_number(line + cell.begin, length);
        if (length == strlen(reader->column) &&
            strncasecmp(line + cell.begin, reader->column, length) == 0)
            chosen = i;
    }
    if (numbers && (reader->delimiter != ' ' || 2 * numbers >= reader->cells.count))
        return false;
    reader->heading_cells = reader->cells.count;
    reader->indent = indent;
    reader->chosen_cell = reader->cells.count - indent > 1 ? chosen : SIZE_MAX;
    return true;
}

static bool read_row(Reader *reader) {
    size_t indent = 0;
    while (reader->cells.items[indent].begin == reader->cells.items[indent].end)
        indent++;
    if (take_heading(reader, indent))
        return true;
    if (!reader->has_rows && (reader->heading_cells <= 1 || reader->delimiter == ' '))
        reader->indent = indent;
    reader->has_rows = true;
    Cell last = *array_last(&reader->cells);
    if (reader->chosen_cell != SIZE_MAX)
        return read_number(reader, reader->chosen_cell < reader->cells.count
                                       ? reader->cells.items[reader->chosen_cell]
                                       : (Cell){last.end, last.end});
    if (reader->delimiter == ',' && reader->heading_cells == 1 && reader->cells.count == 2)
        return diagnose_error(reader->diagnostics, place_of(reader, last),
                              "one heading stands over two values; if this is a decimal comma, "
                              "write a decimal point");
    if (indent < reader->indent)
        return diagnose_error(reader->diagnostics, place_of(reader, reader->cells.items[indent]),
                              "this column has no heading, or no value in an earlier row");
    for (size_t i = reader->indent; i < reader->cells.count; i++)
        if (!read_number(reader, reader->cells.items[i]))
            return false;
    bool is_short = reader->delimiter != ' ' && reader->cells.count < reader->heading_cells;
    return !is_short || read_number(reader, (Cell){last.end, last.end});
}

// One comma that can only be a decimal point settles all the others.
static bool shows_decimal_comma(const char *text) {
    for (const char *at = text; (at = strchr(at, ',')); at++)
        if (at > text && isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[1]) &&
            !is_group_of_three(at + 1))
            return true;
    return false;
}

bool numbers_parse(const char *path, const char *text, const char *column, ElementType type,
                   Numbers *numbers, Diagnostics *diagnostics) {
    Buffer folded = {0};
    text_fold(&folded, text, strlen(text));
    Reader reader = {.column = column,
                     .type = type,
                     .numbers = numbers,
                     .diagnostics = diagnostics,
                     .place = {.file = path},
                     .delimiter = find_delimiter(folded.data),
                     .chosen_cell = SIZE_MAX};
    reader.has_decimal_commas = reader.delimiter != ',' && shows_decimal_comma(folded.data);
    bool valid = true;
    for (char *line = folded.data; valid && line < folded.data + folded.length;) {
        size_t length = strcspn(line, "\n");
        line[length_before_comment(line)] = '\0';
        reader.place.line++;
        reader.place.text = line;
        split_line(&reader, line);
        valid = !reader.cells.count || read_row(&reader);
        line += length + 1;
    }
    if (valid && !numbers->count)
        valid =
            diagnose_error(diagnostics, (Place){.file = path}, "there are no numbers in this file");
    array_free(&reader.cells);
    buffer_free(&folded);
    return valid;
}
