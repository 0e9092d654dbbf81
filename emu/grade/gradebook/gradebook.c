// Finds a gradebook's header and columns.
#include "emu/grade/gradebook/columns.h"

#include "isa/support/text.h"

#include <strings.h>

enum { ROWS_ABOVE_HEADER = 30, HEADINGS_SHOWN = 30 };

// "Lab 1" is lab1, but "lab 1.1" is not lab11.
static const char *loose_spelling(Arena *arena, const char *text) {
    char *words = arena_string(arena, name_words(arena, text));
    char *to = words;
    for (const char *at = words; *at; at++)
        if (*at != ' ' || (digits_at(at - 1) && digits_at(at + 1)))
            *to++ = *at;
    *to = '\0';
    return words;
}

static bool is_spelled(Arena *arena, const char *text, size_t length, const char *name,
                       bool loosely) {
    while (length && text[length - 1] == ' ')
        length--;
    const char *own = arena_copy(arena, text, length);
    return loosely ? *name_key(arena, name) &&
                         strcmp(loose_spelling(arena, own), loose_spelling(arena, name)) == 0
                   : strcmp(folded_id(arena, own), folded_id(arena, name)) == 0;
}

// Canvas writes "NAME (3071)", Moodle "Assignment: NAME (Real)", and Blackboard
// "NAME [Total Pts: 20 Score] |3071".
static bool heading_is(Arena *arena, const char *heading, const char *name, bool loosely) {
    size_t length = strlen(heading);
    const char *bracket = strrchr(heading, length && heading[length - 1] == ')' ? '(' : '[');
    const char *colon = strchr(heading, ':');
    const char *const starts[] = {heading, colon && (!bracket || colon < bracket)
                                               ? colon + 1 + strspn(colon + 1, " ")
                                               : heading};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (is_spelled(arena, starts[i], strlen(starts[i]), name, loosely) ||
            (bracket && is_spelled(arena, starts[i], (size_t)(bracket - starts[i]), name, loosely)))
            return true;
    return false;
}

static size_t cells_used(const Grid *grid, size_t row) {
    size_t used = 0;
    for (size_t column = 0; column < grid->rows.items[row].count; column++)
        used += *grid_text(grid, row, column) != '\0';
    return used;
}

// The first row that is about as wide as any at the top: a title above it has few cells.
static size_t find_header(const Grid *grid) {
    size_t most = 0;
    for (size_t row = 0; row < grid->rows.count && row < ROWS_ABOVE_HEADER; row++)
        most = cells_used(grid, row) > most ? cells_used(grid, row) : most;
    size_t header = 0;
    while (2 * cells_used(grid, header) <= most && most)
        header++;
    return header;
}

// Returns how many headings match.
static size_t find_heading(const Grid *grid, size_t row, const char *name, size_t *column) {
    FREED_BY(arena_free) Arena arena = {0};
    FREED_BY(buffer_free) Buffer folded = {0};
    text_fold(&folded, name, strlen(name));
    size_t matches = 0;
    for (int loosely = 0; loosely <= 1 && !matches; loosely++)
        for (size_t i = 0; folded.length && i < grid->rows.items[row].count; i++)
            if (heading_is(&arena, grid_text(grid, row, i), folded.data, loosely)) {
                *column = i;
                matches++;
            }
    return matches;
}

static Place header_place(const Gradebook *book) {
    return (Place){book->path, book->grid.rows.items[book->header].line};
}

static void list_headings(const Gradebook *book, const char *flag, Diagnostics *diagnostics) {
    FREED_BY(buffer_free) Buffer list = {0};
    for (size_t i = 0; i < column_count(book) && i < HEADINGS_SHOWN; i++)
        buffer_printf(&list, "%zu  %.80s\n", i + 1, column_heading(book, i));
    diagnose_hint(diagnostics, "give %s one of these, by heading or number", flag);
    diagnose_detail(diagnostics, buffer_text(&list));
}

// A heading that is found in a row above, or in a wider one below, makes that the header.
static size_t search_rows(Gradebook *book, const char *name, size_t *column) {
    const Grid *grid = &book->grid;
    size_t matches = find_heading(grid, book->header, name, column);
    bool is_number = !name[digits_at(name)];
    for (size_t row = 0;
         !matches && !is_number && row < grid->rows.count && row < ROWS_ABOVE_HEADER; row++)
        if (cells_used(grid, row) > (row < book->header ? 1 : cells_used(grid, book->header)) &&
            (matches = find_heading(grid, row, name, column)))
            book->header = row;
    return matches;
}

static bool find_column(Gradebook *book, const char *name, const char *flag, size_t *column,
                        Diagnostics *diagnostics) {
    size_t matches = search_rows(book, name, column);
    int64_t number = 0;
    if (!matches && text_to_integer(name, &number) && number > 0 &&
        (size_t)number <= column_count(book)) {
        *column = (size_t)number - 1;
        return true;
    }
    if (matches == 1)
        return true;
    if (!grid_check_row(&book->grid, book->path, book->header, diagnostics))
        return false;
    diagnose_error(diagnostics, header_place(book), "%s named '%s'",
                   matches ? "several columns are" : "no column is", name);
    list_headings(book, flag, diagnostics);
    return false;
}

// Beside other marks, a column Grade that is filled in may be the course's total.
static bool may_be_total(Gradebook *book, size_t own) {
    if (is_worksheet(book) || is_blank_column(book, own))
        return false;
    for (size_t column = 0; column < column_count(book); column++)
        if (column != own && column_kind(book, column) == COLUMN_OTHER &&
            *column_heading(book, column) && holds_small_numbers(book, column) &&
            !holds_row_numbers(book, column))
            return true;
    return false;
}

static bool find_marks(Gradebook *book, Wanted wanted, Diagnostics *diagnostics) {
    static const char *const usual_words[] = {"Grade", "成绩", "成績"};
    const char *name = wanted.column ? wanted.column : wanted.assignment;
    size_t column = 0;
    for (size_t i = 0; !wanted.column && i < COUNT_OF(usual_words); i++)
        if (!search_rows(book, name, &column) && search_rows(book, usual_words[i], &column) &&
            !may_be_total(book, column))
            name = usual_words[i];
    return find_column(book, name, "--column", &book->column, diagnostics);
}

bool gradebook_parse(const char *path, const Buffer *bytes, Wanted wanted, Gradebook *book,
                     Diagnostics *diagnostics) {
    *book = (Gradebook){path, .column = NOWHERE, .id_column = NOWHERE};
    if (!grid_parse(path, bytes, wanted.encoding, &book->grid, diagnostics))
        return false;
    if (!book->grid.rows.count)
        return diagnose_error(diagnostics, (Place){.file = path}, "the file is empty");
    book->header = find_header(&book->grid);
    if ((wanted.column || wanted.assignment) && !find_marks(book, wanted, diagnostics))
        return false;
    if (wanted.id_column &&
        !find_column(book, wanted.id_column, "--id-column", &book->id_column, diagnostics))
        return false;
    return book->id_column == NOWHERE || book->id_column != book->column ||
           diagnose_error(diagnostics, header_place(book), "the marks would replace the ids");
}

const char *participant_in(const Gradebook *book, size_t row) {
    const char *text = grid_text(&book->grid, row, 0);
    const char *number = strpbrk(text, "0123456789");
    if (!number || number == text || number[digits_at(number)])
        return NULL;
    bool follows_word = number[-1] == ' ' || (number[-1] & 0x80) || starts_with(text, "Teilnehmer");
    return follows_word ? number : NULL;
}

const char *gradebook_id(Gradebook *book, size_t row, size_t column) {
    const char *text = grid_text(&book->grid, row, column);
    size_t length = strlen(text);
    if (length > 3 && strncmp(text, "=\"", 2) == 0 && text[length - 1] == '"')
        return arena_copy(&book->grid.arena, text + 2, length - 3);
    if (digits_at(text) && strcmp(text + digits_at(text), ".0") == 0)
        return arena_copy(&book->grid.arena, text, digits_at(text));
    return !column && participant_in(book, row) ? participant_in(book, row)
                                                : text + (*text == '\'');
}

bool is_student_row(const Gradebook *book, size_t row) {
    bool is_empty = !*grid_text(&book->grid, row, 0) && !*grid_text(&book->grid, row, 1);
    is_empty |= book->id_column != NOWHERE && !*grid_text(&book->grid, row, book->id_column);
    return row > book->header && !is_empty &&
           strcasecmp(grid_text(&book->grid, row, 0), "Points Possible") != 0;
}
