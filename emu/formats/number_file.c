// Where commas leave the decimal mark open, the file is walked twice: first to see which mark its
// values show, and then to read them.
#include "emu/formats/number_file.h"

#include "emu/formats/list_literal.h"
#include "emu/formats/number_text.h"
#include "emu/formats/table_reader.h"
#include "isa/support/limits.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

#define NOWHERE SIZE_MAX

static const char digits[] = "0123456789";

// What a walk has learnt from the rows so far.
typedef struct {
    size_t headings, chosen, indent;
    bool is_lone_label;  // the one heading is the label
    bool hides_label;    // in a heading that another separator would divide
    bool is_commented;   // the headings are a comment's words
    size_t rows;         // of values
    uint32_t first_line; // of them
    long first_number;   // that begins them
    // Whether every row is of a kind that could mean something else.
    bool all_listed, all_indexed, all_grouped, all_short;
    bool has_lone_value, has_pair;
    bool has_sure_pair; // such as `1,2.5` or `1,2,`
} Walk;

typedef struct {
    TableReader table;
    const char *column;
    ElementType type;
    size_t room;
    Numbers *numbers; // NULL in the first walk
    Diagnostics *diagnostics;
    DecimalMark mark;        // that the values show; 0 if none does
    DecimalMark other_marks; // that other columns show
    Walk walk;
} Reader;

static DecimalMark mark_shown(const char *text) {
    DecimalMark marks = strpbrk(text, ".,") ? number_marks(text) : 0;
    return marks == DECIMAL_EITHER ? 0 : marks;
}

// The mark with which to read a value such as 1.234 when no value shows one, or 0. Other columns
// may hold anything, so they can confirm a decimal mark, but not make one a thousands separator.
static DecimalMark mark_by_default(const Reader *reader, const char *text) {
    char separator = reader->table.separator;
    if (separator == ',' && reader->other_marks == DECIMAL_POINT)
        return DECIMAL_POINT;
    DecimalMark own = strchr(text, ',') ? DECIMAL_COMMA : DECIMAL_POINT;
    bool is_usual = own == DECIMAL_POINT && separator != ';' && !reader->other_marks;
    return is_usual || reader->other_marks == own ? own : 0;
}

static bool read_number(Reader *reader, TableCell cell) {
    const TableReader *table = &reader->table;
    Diagnostics *diagnostics = reader->diagnostics;
    if (!reader->numbers) {
        reader->mark = reader->mark ? reader->mark : mark_shown(cell.text);
        return true;
    }
    if (!*cell.text)
        return table_error(table, cell, diagnostics, "a value is missing here");
    DecimalMark mark = reader->mark ? reader->mark : mark_by_default(reader, cell.text);
    bool has_bare_comma = (table_is_loose(table) || table->separator == ',') && !cell.is_quoted &&
                          strchr(cell.text, ',');
    uint64_t bits = 0;
    const char *problem = number_read(cell.text, mark ? mark : DECIMAL_POINT, reader->type, &bits);
    if (has_bare_comma)
        problem =
            "has a comma, unlike other rows; write a decimal point, and one kind of separator";
    else if (!mark && strpbrk(cell.text, ".,") && number_marks(cell.text) == DECIMAL_EITHER)
        problem = "could have a decimal mark or a thousands separator; add a 0 to the decimals, or "
                  "remove the separator";
    else if (problem && mark_shown(cell.text) && mark_shown(cell.text) != mark)
        problem = "has another decimal mark than an earlier value; use one in the whole file";
    if (problem)
        return table_error(table, cell, diagnostics, "'%.60s' %s", cell.text, problem);
    if (reader->numbers->count == LIMIT_DATA_VALUES)
        return diagnose_error(diagnostics, (Place){table->path, table->line},
                              "there are too many values: the limit is %d", LIMIT_DATA_VALUES);
    array_push(reader->numbers, bits);
    return true;
}

// A number, or what is left of one: 2O, (5), $5, #DIV/0!. A stray byte or two may be its sign.
static bool is_like_number(const char *text) {
    if (isdigit((unsigned char)text[strspn(text, "+-.")]) || number_marks(text) ||
        table_is_error_value(text))
        return true;
    size_t strays = 0;
    for (const char *at = text; *at;) {
        int32_t character = 0;
        at += text_next(at, strnlen(at, 4), &character);
        strays += character == REPLACEMENT_CHARACTER;
        if (strays > 2 || *utf8proc_category_string(character) == 'L')
            return false;
    }
    return strpbrk(text, digits);
}

// 2 for the label itself, 1 for it in another letter case, else 0. A unit may follow, in brackets
// or after a slash.
static int likeness(const Reader *reader, const char *text) {
    size_t length = strlen(reader->column);
    if (strncasecmp(text, reader->column, length) != 0 ||
        !strchr("([/", text[length + (text[length] == ' ')]))
        return 0;
    return 1 + (strncmp(text, reader->column, length) == 0 && text[length] != '/');
}

static bool hides_label(const Reader *reader, const char *text) {
    size_t length = strlen(reader->column);
    for (const char *at = text; *at; at += strcspn(at, ",;|"), at += strspn(at, ",;| "))
        if (strncasecmp(at, reader->column, length) == 0 && strchr(",;|", at[length]))
            return true;
    return false;
}

// A title may hold a number after its first word. Under the label's heading, units are words, and
// anything else is a value.
static bool is_heading(const Reader *reader) {
    const TableReader *table = &reader->table;
    size_t count = table->cells.count, numbers = 0, filled = 0, missing = 0;
    array_each (cell, &table->cells) {
        numbers += is_like_number(cell->text);
        filled += *cell->text != '\0';
        missing += number_is_missing(cell->text) && !likeness(reader, cell->text);
    }
    if (reader->walk.chosen != NOWHERE &&
        (!table_is_loose(table) || count == reader->walk.headings)) {
        const char *own = table_cell_at(table, reader->walk.chosen).text;
        return !numbers && *own && (!number_is_missing(own) || likeness(reader, own));
    }
    if (numbers && reader->walk.is_lone_label)
        return false;
    return missing < filled && !is_like_number(table_cell_at(table, table_indent(table)).text) &&
           (!numbers || (table_is_loose(table) && 2 * numbers <= count));
}

static bool take_headings(Reader *reader) {
    const TableReader *table = &reader->table;
    Walk *walk = &reader->walk;
    size_t count = table->cells.count, chosen = NOWHERE, rival = NOWHERE;
    int best = 0;
    bool is_hidden = false;
    for (size_t i = 0; i < count; i++) {
        int score = likeness(reader, table->cells.items[i].text);
        is_hidden |= hides_label(reader, table->cells.items[i].text);
        rival = score > best ? NOWHERE : score && score == best ? i : rival;
        chosen = score > best ? i : chosen;
        best = score > best ? score : best;
    }
    // MATLAB's `X =`, Octave's `name: X` and R's `> X` are titles.
    const char *first = table->cells.items->text;
    bool is_title =
        count == 1 || strchr("=:", *array_last(&table->cells)->text) ||
        (table_is_loose(table) && (strpbrk(first, ":>") || *table->cells.items[1].text == '='));
    // NumPy writes its headings as a comment.
    if (table->is_comment && (!best || rival != NOWHERE || is_title || walk->chosen != NOWHERE))
        return true;
    if (rival != NOWHERE)
        return table_error(table, table_cell_at(table, rival), reader->diagnostics,
                           "two columns have the heading '%s'", reader->column);
    // A row of units leaves the headings above it in force.
    if (!best && walk->chosen != NOWHERE && !walk->is_commented &&
        (!table_is_loose(table) || count == walk->headings))
        return true;
    walk->headings = count;
    walk->indent = table_indent(table);
    walk->is_commented = table->is_comment;
    walk->is_lone_label = best && count == 1;
    walk->hides_label = is_hidden && !best;
    walk->chosen = is_title ? NOWHERE : chosen;
    return true;
}

// The first row of values shows whether the words above it were headings at all.
static bool begin_values(Reader *reader) {
    const TableReader *table = &reader->table;
    Walk *walk = &reader->walk;
    size_t count = table->cells.count;
    if ((table_is_loose(table) && count == 1) || (walk->is_commented && count != walk->headings))
        *walk = (Walk){.chosen = NOWHERE};
    if (walk->is_commented && walk->chosen != NOWHERE && table_is_loose(table))
        return table_error(table, table_cell_at(table, walk->chosen), reader->diagnostics,
                           "the comment above could make this the column '%s'; remove its # to "
                           "read only this column, or the comment to read all",
                           reader->column);
    if (walk->hides_label && count > 1)
        return table_error(
            table, *table->cells.items, reader->diagnostics,
            "this row has another separator than its headings; use one in the whole file");
    if (walk->headings <= 1 || table_is_loose(table))
        walk->indent = table_indent(table);
    walk->first_line = table->line;
    walk->first_number = strtol(table->cells.items->text, NULL, 10);
    walk->all_listed = walk->first_number == 1 && table->separator != SEPARATOR_LIST;
    walk->all_indexed = walk->headings && (walk->first_number == 0 || walk->first_number == 1);
    walk->all_grouped = table->separator == ',' && (walk->headings <= 1 || walk->headings != count);
    walk->all_short = table->separator == ',' && walk->headings <= 1;
    return true;
}

// With only blanks between cells, nothing else shows which column a value is in. Otherwise a number
// past the last heading may be the rest of a value that holds the separator.
static bool read_chosen_cell(Reader *reader) {
    const TableReader *table = &reader->table;
    bool is_shifted = table_is_loose(table) && table->cells.count != reader->walk.headings;
    for (size_t i = 0; i < table->cells.count; i++) {
        TableCell cell = table->cells.items[i];
        is_shifted |= i >= reader->walk.headings && is_like_number(cell.text);
        if (!reader->numbers && !cell.is_quoted)
            reader->other_marks |= mark_shown(cell.text);
    }
    if (table_is_total(table_cell_at(table, table_indent(table)).text))
        return table_error(table, table_cell_at(table, table_indent(table)), reader->diagnostics,
                           "this row could be a total or a value; remove it, or rename it");
    if (is_shifted)
        return table_error(table, *array_last(&table->cells), reader->diagnostics,
                           "this row has %zu values under %zu headings, so the column '%s' is in "
                           "doubt",
                           table->cells.count, reader->walk.headings, reader->column);
    return read_number(reader, table_cell_at(table, reader->walk.chosen));
}

// How many digits continue `before` across a single comma or blank, as the 234 of 1,234 would.
static size_t digits_joined(const TableReader *table, TableCell before, TableCell cell) {
    const char *lead = before.text + (*before.text == '-'), *typed = table->text + cell.begin;
    bool is_joined = !before.is_quoted && !before.ends_group && cell.begin - before.end <= 3 &&
                     !strchr("\t;|", table->text[before.end]) && typed[-2] != ' ' &&
                     typed[-2] != ',' && !lead[strspn(lead, ".0123456789")] &&
                     number_marks(lead) & DECIMAL_COMMA;
    return is_joined ? strspn(typed, digits) : 0;
}

// Notes what else the row could be, and refuses 20,000 and 1,05, which nobody means as two values.
static bool check_row(Reader *reader) {
    const TableReader *table = &reader->table;
    const TableCell *cells = table->cells.items;
    Walk *walk = &reader->walk;
    size_t count = table->cells.count, lead = strlen(cells->text) - (*cells->text == '-');
    char *end = NULL;
    bool is_next = (walk->all_listed || walk->all_indexed) &&
                   strtol(cells->text, &end, 10) - (long)(walk->rows - 1) == walk->first_number;
    walk->all_listed &= is_next && count > 1 &&
                        (strcmp(end, ".") == 0 || strncmp(table->text + cells->end, "、", 3) == 0);
    walk->all_indexed &= is_next && count == walk->headings + 1 && !*end;
    walk->all_grouped &= lead <= 3 - (count > 2) && *cells->text != '0';
    walk->all_short &= count <= 2;
    walk->has_lone_value |= count == 1;
    walk->has_pair |= count > 1;
    walk->has_sure_pair |= walk->all_short && count == 2 &&
                           (strchr(cells[1].text, '.') || strspn(table->text + cells[1].end, ",;"));
    for (size_t i = 1; i < count && count != walk->headings; i++) {
        const char *gap = table->text + cells[i - 1].end;
        bool is_hard_space = strncmp(gap, "\u202f", 3) == 0 || strncmp(gap, "\u00a0", 2) == 0;
        bool may_matter =
            walk->all_grouped || walk->all_short || is_hard_space || *cells[i].text == '0';
        size_t joined =
            may_matter && *cells[i - 1].text ? digits_joined(table, cells[i - 1], cells[i]) : 0;
        walk->all_grouped &= joined == 3;
        walk->all_short &= joined > 0;
        bool is_padded = strlen(cells[i - 1].text) == joined && (i > 1 || *cells->text == '0');
        if ((*cells[i].text == '0' ? !is_padded : is_hard_space) &&
            (joined == 3 || (joined > 1 && table->separator == ',')))
            return table_error(table, cells[i], reader->diagnostics,
                               "'%.30s' and '%.30s' could be one number; write it with a decimal "
                               "point and no separator, or put a comma and a blank between",
                               cells[i - 1].text, cells[i].text);
    }
    return true;
}

static bool read_all_cells(Reader *reader) {
    const TableReader *table = &reader->table;
    const Walk *walk = &reader->walk;
    if (!check_row(reader))
        return false;
    if (table_indent(table) < walk->indent)
        return table_error(table, table_cell_at(table, table_indent(table)), reader->diagnostics,
                           "this column has no heading, or no value in an earlier row");
    for (size_t i = walk->indent; i < table->cells.count; i++)
        if (!read_number(reader, table->cells.items[i]))
            return false;
    bool is_short = !table_is_loose(table) && table->cells.count < walk->headings;
    return !is_short || read_number(reader, table_cell_at(table, table->cells.count));
}

static bool read_row(Reader *reader) {
    Walk *walk = &reader->walk;
    const TableReader *table = &reader->table;
    bool is_empty = table_indent(table) == table->cells.count;
    if (table->is_comment && walk->chosen != NOWHERE && walk->chosen && !walk->is_commented &&
        table->cells.count == walk->headings && isdigit((unsigned char)table->row[1]))
        return table_error(table, *table->cells.items, reader->diagnostics,
                           "this # could begin a comment or a name; put a blank after it, or "
                           "quotes around the name");
    if (!table->cells.count || (table->is_comment && walk->rows) ||
        (is_empty && !walk->rows && !walk->is_lone_label))
        return true;
    if (is_empty && !table->is_comment)
        return read_number(reader, *table->cells.items);
    if (!walk->rows && (table->is_comment || is_heading(reader)))
        return take_headings(reader);
    if (!walk->rows && !begin_values(reader))
        return false;
    walk->rows++;
    return walk->chosen != NOWHERE ? read_chosen_cell(reader) : read_all_cells(reader);
}

// What the rows as a whole could mean instead, or NULL.
static const char *other_reading(const Reader *reader) {
    const Walk *walk = &reader->walk;
    if (walk->chosen != NOWHERE || !walk->has_pair)
        return NULL;
    if (walk->all_listed && walk->rows > 1)
        return "the lines begin with 1., 2. and so on, which could be list numbers or values; "
               "remove them, or write 1.0";
    if (walk->all_grouped)
        return "the commas could separate values or thousands; put a blank after each, or remove "
               "them";
    // Rows like `1,2` are a matrix if that is what fills the array.
    bool is_matrix = walk->has_sure_pair || walk->rows == 1 || !reader->room ||
                     reader->room == reader->numbers->count;
    if (walk->all_short && (walk->has_lone_value || walk->headings || !is_matrix))
        return "the commas could separate values or decimals; put a blank after each, or write "
               "decimal points";
    if (walk->all_indexed && walk->rows > 1)
        return "the first column has no heading, and could be row numbers; give it one";
    return NULL;
}

static bool walk_rows(Reader *reader) {
    reader->walk = (Walk){.chosen = NOWHERE};
    table_rewind(&reader->table);
    // The first walk is over once a value has shown the mark.
    while ((reader->numbers || !reader->mark) && table_next_row(&reader->table))
        if (!read_row(reader))
            return false;
    const char *doubt = reader->numbers ? other_reading(reader) : NULL;
    return !reader->table.fault &&
           (!doubt ||
            diagnose_error(reader->diagnostics,
                           (Place){reader->table.path, reader->walk.first_line}, "%s", doubt));
}

bool numbers_parse(const char *path, const char *text, const char *column, ElementType type,
                   size_t room, Numbers *numbers, Diagnostics *diagnostics) {
    Reader reader = {.column = column, .type = type, .room = room, .diagnostics = diagnostics};
    Buffer list = {0};
    table_open(&reader.table, path, list_literal_unwrap(text, &list) ? list.data : text,
               TABLE_TYPED);
    bool has_only_points =
        (table_is_loose(&reader.table) || reader.table.separator == ',') && !strchr(text, '"');
    reader.mark = has_only_points ? DECIMAL_POINT : 0;
    bool valid = has_only_points || walk_rows(&reader);
    reader.numbers = numbers;
    valid = valid && walk_rows(&reader);
    valid &= table_close(&reader.table, diagnostics);
    buffer_free(&list);
    if (!valid)
        return false;
    return numbers->count ||
           diagnose_error(diagnostics, (Place){.file = path}, "there are no numbers in this file");
}
