// Settles a table's separator by cutting its first rows with each in turn. It is the first of tab,
// semicolon, comma and bar that cuts the heading and all rows of numbers into equally many cells.
// When none does, each row votes for the first of those, or blanks, that sets off a number in it,
// and rows without numbers count only in a file that has none. In a bracketed list all divide.
#include "emu/formats/number_text.h"
#include "emu/formats/table_reader.h"
#include "isa/support/text.h"

enum { ROWS_SAMPLED = 1000, BYTES_SAMPLED = 128 << 10 };

// The earlier wins a tie, as the less likely to be part of a cell.
static const char separators[] = {'\t', ';', ',', '|', SEPARATOR_BLANK};
// An export has only those before BAR: Blackboard's headings hold a `|`.
enum { BAR = 3, BLANK, NONE };

// What one separator makes of one row.
typedef struct {
    size_t cells, numbers;
    const char *first_end,
        *comment;    // where its first cell ends, and any `#` or `//` comment begins
    bool has_values; // it sets off a number, and is no mere layout or comment
} Cut;

typedef struct {
    size_t value_rows, other_rows;
    size_t heading_cells, rows_like_heading;
    bool cuts_as_semicolon; // it is the semicolon, or the sample has neither
} Tally;

typedef struct {
    TableReader *table;
    const char *row, *next;
    size_t rows;
    bool is_ascii;     // all of the sample is
    Cut at_semicolons; // of the current row
} Sample;

static bool is_value(const char *text) {
    return number_marks(text) || number_is_missing(text);
}

static bool sets_off_values(const TableReader *table, size_t numbers) {
    size_t indent = table_indent(table);
    TableCell first = table_cell_at(table, indent);
    if (!numbers)
        return false;
    switch (table->separator) {
    case '\t': // not those that indent, or follow another separator
        return table->cells.count > indent + 1 && !strchr(",;", first.text[strlen(first.text) - 1]);
    case SEPARATOR_BLANK: return table->cells.count > 1 && 2 * numbers > table->cells.count;
    default: break;
    }
    // In `1 ; first` the semicolon may start a comment.
    const char *after = table->text + first.end;
    return indent || numbers > is_value(first.text) ||
           (*after == table->separator && (*after != ';' || !strchr(" \n", after[1])));
}

static Cut cut_row(Sample *sample, char separator, bool is_wide) {
    TableReader *table = sample->table;
    table->rest = sample->row;
    table->separator = separator;
    table->is_wide = is_wide;
    table->fault = NULL;
    table_next_row(table);
    sample->next = table->rest > sample->next ? table->rest : sample->next;
    Cut cut = {.cells = table->is_comment ? 0 : table->cells.count};
    for (size_t i = 0; i < cut.cells; i++)
        cut.numbers += is_value(table->cells.items[i].text);
    TableCell first = table_cell_at(table, 0);
    cut.first_end = table->text + first.end;
    cut.comment = table->comment && *table->comment != ';' ? table->comment : NULL;
    cut.has_values = sets_off_values(table, cut.numbers);
    return cut;
}

static Sample sample_of(TableReader *table) {
    table_rewind(table);
    return (Sample){.table = table,
                    .next = table->rest,
                    .is_ascii = text_is_ascii(table->text, strlen(table->text))};
}

// Moves to the next row that is neither empty nor a comment.
static bool next_sample(Sample *sample) {
    while (*sample->next && sample->rows < ROWS_SAMPLED) {
        sample->row = sample->next;
        sample->at_semicolons = cut_row(sample, ';', true);
        if (sample->at_semicolons.cells || sample->table->fault)
            return ++sample->rows;
    }
    return false;
}

static bool surely_lacks(const Sample *sample, const char *characters) {
    return sample->is_ascii && !strpbrk(sample->table->text, characters);
}

static bool begins_list(Sample *sample) {
    const char *next = sample->next;
    cut_row(sample, SEPARATOR_LIST, true);
    sample->next = next;
    const TableReader *table = sample->table;
    return table->kind == TABLE_TYPED && table->is_bracketed &&
           (!table->cells.count || is_value(table->cells.items->text));
}

// Returns whether the row has values.
static bool tally_row(Sample *sample, Tally *tallies, size_t count, bool is_above_values) {
    Cut cuts[NONE];
    const char *comment = NULL;
    for (size_t i = 0; i < count; i++) {
        cuts[i] = tallies[i].cuts_as_semicolon ? sample->at_semicolons
                                               : cut_row(sample, separators[i], true);
        if (cuts[i].comment && (!comment || cuts[i].comment < comment))
            comment = cuts[i].comment;
    }
    size_t choice = NONE;
    for (size_t i = count; i-- > 0;) {
        cuts[i] = comment && cuts[i].first_end > comment ? (Cut){0} : cuts[i];
        choice = cuts[i].has_values ? i : choice;
    }
    bool is_lone_number = count > BLANK && cuts[BLANK].cells == 1 && cuts[BLANK].numbers;
    for (size_t i = 0; i < count; i++) {
        tallies[i].value_rows += i == choice;
        tallies[i].other_rows += is_lone_number ? i == BLANK : cuts[i].cells > 1;
        if (choice != NONE || is_lone_number)
            tallies[i].rows_like_heading +=
                cuts[i].has_values && cuts[i].cells == tallies[i].heading_cells;
        else if (is_above_values)
            tallies[i].heading_cells = cuts[i].cells;
    }
    return choice != NONE || is_lone_number;
}

static char choose_separator(TableReader *table) {
    Tally tallies[NONE] = {{0}};
    size_t count = table->kind == TABLE_EXPORTED ? BAR : NONE, value_rows = 0;
    Sample sample = sample_of(table);
    for (size_t i = 0; i < BLANK; i++)
        tallies[i].cuts_as_semicolon =
            separators[i] == ';' || surely_lacks(&sample, (const char[]){separators[i], ';', '\0'});
    bool has_brackets = !surely_lacks(&sample, "[{");
    while (next_sample(&sample)) {
        if (has_brackets && begins_list(&sample))
            return SEPARATOR_LIST;
        value_rows += tally_row(&sample, tallies, count, !value_rows);
    }
    for (size_t i = 0; i < BLANK && value_rows; i++)
        if (tallies[i].heading_cells > 1 && tallies[i].rows_like_heading == value_rows)
            return separators[i];
    size_t best = count - 1;
    for (size_t i = best; i-- > 0;) {
        Tally own = tallies[i], rival = tallies[best];
        if (own.value_rows > rival.value_rows ||
            (own.value_rows == rival.value_rows &&
             (own.value_rows || (own.other_rows && own.other_rows >= rival.other_rows))))
            best = i;
    }
    return separators[best];
}

// Spreadsheets do not quote the full-width commas of Chinese prose. So they divide only if a row
// other than a title has no plain one, or if they stand between typed numbers.
static bool needs_wide_separator(TableReader *table, char separator) {
    bool has_plain = false;
    for (Sample sample = sample_of(table); next_sample(&sample);) {
        Cut plain = cut_row(&sample, separator, false), wide = cut_row(&sample, separator, true);
        if ((plain.cells == 1 && wide.cells > 1 && has_plain) ||
            (wide.numbers > plain.numbers && (plain.cells == 1 || wide.numbers == wide.cells)))
            return true;
        has_plain |= plain.cells > 1;
        if (has_plain && sample.is_ascii)
            break;
    }
    return !has_plain;
}

void table_settle_separator(TableReader *table) {
    const char *text = table->text;
    Buffer head = {0};
    buffer_append(&head, text, strnlen(text, BYTES_SAMPLED));
    const char *last_end = text[head.length] ? strrchr(head.data, '\n') : NULL;
    if (last_end && last_end > head.data + BYTES_SAMPLED / 2)
        buffer_truncate(&head, (size_t)(last_end - head.data));
    table->text = buffer_text(&head);
    char separator = choose_separator(table);
    table->is_wide =
        (separator == ',' || separator == ';') && needs_wide_separator(table, separator);
    table->separator = separator;
    table->text = text;
    buffer_free(&head);
}
