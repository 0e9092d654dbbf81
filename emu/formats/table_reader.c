#include "emu/formats/table_reader.h"

#include "emu/formats/number_text.h"
#include "isa/support/decode.h"
#include "isa/support/limits.h"
#include "isa/support/text.h"

#include <ctype.h>

enum { LOOK_AROUND = 200, COMMENT = '#', BAD_QUOTE = '"' };

static const char digits[] = "0123456789";

static bool is_among(char character, const char *set) {
    return character && strchr(set, character);
}

// Moves past one character, and returns its plain form if that is ASCII.
static char take_plain(TableReader *table, const char **at) {
    if (!(**at & 0x80))
        return *(*at)++;
    int32_t character = 0;
    *at += text_next(*at, strnlen(*at, 4), &character);
    buffer_truncate(&table->scratch, 0);
    text_fold_character(&table->scratch, character);
    return (char)(table->scratch.length == 1 ? *table->scratch.data : '\x80');
}

// Appends the text of a cell and a NUL. libcsv knows only straight double quotes.
static void add_trimmed(Buffer *out, const char *text, size_t size, bool folds) {
    size_t start = out->length;
    (folds ? text_fold(out, text, size) : buffer_append(out, text, size));
    char *begin = out->data + start, *end = out->data + out->length;
    while (begin < end && isspace((unsigned char)*begin))
        begin++;
    while (begin < end && isspace((unsigned char)end[-1]))
        end--;
    bool has_quotes = end - begin > 1 && is_among(*begin, "\"'") && end[-1] == *begin;
    char *to = out->data + start;
    for (begin += has_quotes, end -= has_quotes; begin < end; begin++)
        *to++ = (char)(*begin == '\n' ? ' ' : *begin);
    buffer_truncate(out, (size_t)(to - out->data));
    buffer_add_char(out, '\0');
}

static void keep_text(void *field, size_t size, void *context) {
    TableReader *table = context;
    size_t start = table->texts.length;
    add_trimmed(&table->texts, size ? field : "", size, true);
    if (!text_is_ascii(table->texts.data + start, table->texts.length - start))
        add_trimmed(&table->texts, field, size, false);
    table->has_cell_ended = true;
}

const char *table_typed_text(TableCell cell) {
    size_t length = strlen(cell.text);
    return text_is_ascii(cell.text, length) ? cell.text : cell.text + length + 1;
}

static bool divides(const TableReader *table, char plain, bool is_ascii) {
    if (!table_is_loose(table))
        return plain == table->separator && (is_ascii || table->is_wide);
    return is_among(plain, table->kind == TABLE_PAIRS           ? " \t\f,;[]{}()|`"
                           : table->separator == SEPARATOR_LIST ? " \t\f,;[]{}"
                                                                : " \t\f");
}

bool table_is_total(const char *text) {
    return text_is_one_of(text, "total|totals|grand total|summe|合计|总计|合計|總計");
}

bool table_is_error_value(const char *text) {
    size_t word = *text == '#' ? strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0") : 0;
    return strncmp(text, "#N/A", 4) == 0 || (word == 2 && strncmp(text, "#NV", 3) == 0) ||
           (word >= 3 && is_among(text[word + 1], "!?"));
}

// A semicolon with a number after it stands between values.
static bool is_comment_mark(TableReader *table, char plain, const char *at, const char *after) {
    if (plain == '/')
        return *after && take_plain(table, &after) == '/';
    if (plain != ';' || table->separator == ';')
        return plain == '#' ? !table_is_error_value(at)
                            : plain == '%' && table->kind == TABLE_PAIRS;
    if (at == table->row && is_among(*after, " ;"))
        return true;
    while (*after && *after != '\n' && after < at + LOOK_AROUND) {
        const char *word = after;
        char next = take_plain(table, &after), *end = NULL;
        if (is_among(next, " \t;"))
            continue;
        (void)strtod(word, &end);
        return !is_among(next, "0123456789+-.[{(\"") &&
               (end == word || isalpha((unsigned char)*end));
    }
    return after < at + LOOK_AROUND;
}

static bool is_number(TableReader *table, const char *begin, const char *end) {
    buffer_truncate(&table->scratch, 0);
    add_trimmed(&table->scratch, begin, end - begin < LOOK_AROUND ? (size_t)(end - begin) : 0,
                true);
    return number_marks(table->scratch.data);
}

// Words may hold a comment's mark, as in `row #1` or a web address. So one starts a comment only
// at the start of a row, after a number, or with a blank on each side.
static bool starts_comment(TableReader *table, const char *cell, const char *at,
                           const char *after) {
    bool is_spaced = at > table->row && is_among(at[-1], " \t");
    bool stands_alone = is_spaced && (!*after || is_among(after[*after == '/'], " \t\n"));
    if (table->separator == SEPARATOR_LIST)
        return true;
    if (at - cell > LOOK_AROUND)
        return stands_alone;
    if (is_number(table, cell, at))
        return true;
    if (*table->scratch.data)
        return stands_alone && table->cells.count;
    if (!table->cells.count || (stands_alone && table_is_loose(table)))
        return true;
    TableCell last = *array_last(&table->cells);
    if (last.begin == last.end)
        return stands_alone;
    return (is_spaced || is_among(*after, " /") || table_is_loose(table)) &&
           is_number(table, table->text + last.begin, table->text + last.end);
}

static bool feed(TableReader *table, const char *bytes, size_t size) {
    // libcsv grows its buffer by a fixed step.
    csv_set_blk_size(&table->csv, size + csv_get_buffer_size(&table->csv));
    return csv_parse(&table->csv, bytes, size, keep_text, NULL, table) == size;
}

// Any character can end a cell, if libcsv finds it outside quotes.
static bool offer_end(TableReader *table, char plain) {
    table->has_cell_ended = false;
    csv_set_delim(&table->csv, (unsigned char)plain);
    feed(table, &plain, 1);
    csv_set_delim(&table->csv, '\0');
    return table->has_cell_ended;
}

// Reads up to the end of a cell, and returns what ended it: a separator, LF, COMMENT or BAD_QUOTE.
static char scan_cell(TableReader *table, TableCell *cell) {
    const char *begin = table->text + cell->begin, *after = begin;
    for (const char *fed = begin;;) {
        while (isalnum((unsigned char)*after) || *after == '.')
            after++;
        const char *at = after;
        char plain = (char)(*at ? take_plain(table, &after) : '\n');
        char end = (char)(is_among(plain, "\r\n") ? '\n' : plain);
        if (end != '\n' && table->kind != TABLE_EXPORTED && !table->is_comment &&
            is_comment_mark(table, plain, at, after) && starts_comment(table, begin, at, after))
            end = COMMENT;
        else if (end != '\n' && !divides(table, plain, plain == *at))
            continue;
        if (!cell->is_quoted)
            keep_text((char *)begin, (size_t)(at - begin), table);
        else if (!feed(table, fed, (size_t)(at - fed)))
            return BAD_QUOTE;
        fed = after;
        if (!cell->is_quoted || offer_end(table, plain)) {
            cell->end = (uint32_t)(at - table->text);
            table->rest = end == '\n' || end == COMMENT ? at : after;
            return end;
        }
        if (!*at) {
            table->fault = "a quote in this row is never closed";
            return '\n';
        }
        table->lines_read += *at == '\n' || (*at == '\r' && *after != '\n');
    }
}

// Quotes that do not enclose the whole cell, as in `"Big" Al`, are ordinary characters.
static char read_cell(TableReader *table, TableCell *cell) {
    const char *first = table->rest;
    while (is_among(*first, " \t") && !divides(table, *first, true))
        first++;
    *cell = (TableCell){.begin = (uint32_t)(table->rest - table->text),
                        .is_quoted = *first == '"' && !table->is_comment};
    uint32_t lines_read = table->lines_read;
    char end = scan_cell(table, cell);
    if (end != BAD_QUOTE && !table->fault)
        return end;
    csv_set_opts(&table->csv, 0);
    csv_fini(&table->csv, NULL, NULL, NULL);
    csv_set_opts(&table->csv, CSV_STRICT);
    table->lines_read = lines_read;
    cell->is_quoted = false;
    return scan_cell(table, cell);
}

// Among blanks and brackets, a cell is empty only between commas or semicolons, or in quotes.
static char read_cells(TableReader *table) {
    bool awaits_value = false;
    for (;;) {
        TableCell cell;
        size_t start = table->texts.length;
        char end = read_cell(table, &cell);
        if (!table_is_loose(table) || table->texts.data[start] || cell.is_quoted ||
            (awaits_value && is_among(end, ",;"))) {
            array_push(&table->cells, cell);
            awaits_value = false;
        } else {
            buffer_truncate(&table->texts, start);
        }
        if (table->cells.count > LIMIT_DATA_VALUES)
            table->fault = "there are too many values: the limit is 16777216";
        if (end == '\n' || end == COMMENT || table->fault)
            return end;
        table->is_bracketed |= !table->cells.count && is_among(end, "[{");
        awaits_value = !is_among(end, "]})") && (awaits_value || is_among(end, ",;[{("));
        if (is_among(end, "]})") && table->cells.count)
            array_last(&table->cells)->ends_group = true;
    }
}
_Static_assert(LIMIT_DATA_VALUES == 16777216, "the message above names the limit");

size_t table_list_number(const char *line) {
    const char *at = line + strspn(line, " \t");
    bool bracketed = *at == '(';
    size_t length = strspn(at + bracketed, digits);
    at += bracketed + length;
    if (!length || !(*at == ')' || (*at == '.' && !bracketed)))
        return 0;
    size_t blanks = strspn(++at, " \t");
    return blanks && at[blanks] && at[blanks] != '\n' ? (size_t)(at + blanks - line) : 0;
}

// "① 5" is a numbered 5, but "①-②" and "① ②" are two numbers.
static const char *after_circled_number(const char *line) {
    const char *after = line;
    for (const char *at = line; *at && *at != '\n' && (at == line || after != line);) {
        int32_t character = 0;
        at += text_next(at, strnlen(at, 4), &character);
        if (text_is_list_number(character) && after != line)
            return line;
        after = text_is_list_number(character) ? at : after;
    }
    return after;
}

// Where a row begins, after any number that cannot be a value. NumPy writes 1 as `1.`, accountants
// write -1 as `(1)`, and R and `--dump` begin their lines with `[1]`.
static const char *after_list_number(const char *line) {
    const char *at = line + strspn(line, " "), *rest = line + table_list_number(line);
    size_t index = *at == '[' ? strspn(at + 1, digits) : 0;
    if (index && strncmp(at + 1 + index, "] ", 2) == 0 && !is_among(at[index + 3], "[\n"))
        return at + index + 3;
    if (rest == line)
        return *at & 0x80 ? after_circled_number(at) : line;
    char *end = NULL;
    (void)strtod(rest, &end);
    bool may_be_value = *at == '(' ? rest[-1] == '\t' : at[strspn(at, "\t0123456789")] == '.';
    return may_be_value && end != rest && !isalpha((unsigned char)*end) ? line : rest;
}

bool table_next_row(TableReader *table) {
    if (!*table->rest || table->fault)
        return false;
    table->row = table->rest;
    table->line = ++table->lines_read;
    table->cells.count = 0;
    table->is_bracketed = table->is_comment = false;
    buffer_truncate(&table->texts, 0);
    if (table->kind != TABLE_EXPORTED) {
        table->rest = after_list_number(table->rest);
        table->is_comment = *table->rest == '#' && !table_is_error_value(table->rest);
        table->rest += table->is_comment;
    }
    table->comment = read_cells(table) == COMMENT ? table->rest : NULL;
    if (table->comment)
        table->rest += strcspn(table->rest, "\n");
    table->rest += *table->rest == '\r';
    table->rest += *table->rest == '\n';
    const char *text = table->texts.data;
    array_each (cell, &table->cells) {
        cell->text = text;
        text = table_typed_text(*cell);
        text += strlen(text) + 1;
    }
    // A line of just "" is how pandas writes a missing value.
    size_t fewest = table->cells.count == 1 && table->cells.items->is_quoted;
    while (table->kind != TABLE_EXPORTED && table->cells.count > fewest &&
           !*array_last(&table->cells)->text)
        table->cells.count--;
    return !table->fault;
}

void table_rewind(TableReader *table) {
    table->rest = table->text + (strncmp(table->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    table->lines_read = 0;
    table->fault = NULL;
}

static int never(unsigned char character) {
    (void)character;
    return 0;
}

static void *grow(void *block, size_t size) {
    return reallocate(block, size, 1);
}

void table_open(TableReader *table, const char *path, const char *text, TableKind kind) {
    *table = (TableReader){.path = path, .text = text, .kind = kind, .separator = SEPARATOR_LIST};
    csv_init(&table->csv, CSV_STRICT);
    csv_set_delim(&table->csv, '\0');
    csv_set_term_func(&table->csv, never);
    csv_set_realloc_func(&table->csv, grow);
    if (kind != TABLE_PAIRS)
        table_settle_separator(table);
    table_rewind(table);
}

bool table_close(TableReader *table, Diagnostics *diagnostics) {
    csv_free(&table->csv);
    array_free(&table->cells);
    buffer_free(&table->texts);
    buffer_free(&table->scratch);
    return !table->fault ||
           diagnose_error(diagnostics, (Place){table->path, table->line, .order = table->line},
                          "%s", table->fault);
}

TableCell table_cell_at(const TableReader *table, size_t column) {
    if (column < table->cells.count)
        return table->cells.items[column];
    uint32_t end =
        table->cells.count ? array_last(&table->cells)->end : (uint32_t)(table->row - table->text);
    return (TableCell){.text = "", .begin = end, .end = end};
}

size_t table_indent(const TableReader *table) {
    size_t column = 0;
    while (column < table->cells.count && !*table->cells.items[column].text)
        column++;
    return column;
}

Place table_place(const TableReader *table, TableCell cell) {
    Place place = {table->path, table->line, table->row};
    const char *begin = table->text + cell.begin, *end = table->text + cell.end;
    while (begin < end && is_among(*begin, " \t"))
        begin++;
    while (begin < end && is_among(end[-1], " \t"))
        end--;
    for (const char *at = NULL; (at = memchr(place.text, '\n', (size_t)(begin - place.text)));
         place.line++)
        place.text = at + 1;
    place.begin = (uint32_t)(begin - place.text);
    place.end = (uint32_t)(end - place.text);
    place.order = place.line;
    return place;
}

bool table_error(const TableReader *table, TableCell cell, Diagnostics *diagnostics,
                 const char *format, ...) {
    if (text_first_stray(cell.text, strlen(cell.text)))
        return diagnose_stray_bytes(diagnostics, table_place(table, cell));
    va_list arguments;
    va_start(arguments, format);
    diagnose(diagnostics, SEVERITY_ERROR, table_place(table, cell), format, arguments);
    va_end(arguments);
    return false;
}
