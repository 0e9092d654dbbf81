// Writes the marks, and Moodle's comments, into a gradebook's own bytes.
#include "emu/grade/gradebook/columns.h"

#include "emu/grade/results/views.h"
#include "isa/support/text.h"

#include <math.h>

static bool is_decimal(const char *text, char point) {
    size_t whole = digits_at(text);
    size_t fraction = whole && text[whole] == point ? digits_at(text + whole + 1) : 0;
    return fraction && fraction != 3 && !text[whole + 1 + fraction];
}

static bool uses_decimal_comma(const Grid *grid) {
    bool comma = grid->separator == ';';
    array_each (cell, &grid->cells) {
        if (is_decimal(cell->text, '.'))
            return false;
        comma |= is_decimal(cell->text, ',');
    }
    return comma;
}

// The file being copied, with cells replaced from left to right.
typedef struct {
    const Grid *grid;
    Buffer *out;
    size_t copied;
    size_t row, cells; // the last row written to, and how many cells it now has
} Copy;

// `text` is ASCII, with no quote.
static void replace_cell(Copy *copy, size_t index, size_t column, const char *text,
                         bool is_quoted) {
    const Grid *grid = copy->grid;
    const Row *row = &grid->rows.items[index];
    if (copy->row != index)
        copy->cells = row->count;
    copy->row = index;
    bool has_cell = column < row->count;
    const Cell *cell = &grid->cells.items[row->first + (has_cell ? column : row->count - 1)];
    buffer_append(copy->out, grid->bytes->data + copy->copied,
                  (has_cell ? cell->begin : cell->end) - copy->copied);
    copy->copied = cell->end;
    for (; copy->cells <= column; copy->cells++)
        grid_add_separator(grid, copy->out);
    grid_encode(grid, is_quoted ? "\"" : "", copy->out);
    grid_encode(grid, text, copy->out);
    grid_encode(grid, is_quoted ? "\"" : "", copy->out);
}

static void write_mark(Copy *copy, size_t row, size_t column, double mark, bool comma) {
    FREED_BY(buffer_free) Buffer number = {0};
    buffer_printf(&number, "%.15g", mark);
    char *point = comma ? strchr(number.data, '.') : NULL;
    if (point)
        *point = ',';
    replace_cell(copy, row, column, number.data, point && copy->grid->separator == ',');
}

// Moodle takes the comments as HTML.
static const char *as_html(Report *report, const char *text) {
    Buffer html = {0};
    buffer_add(&html, "<pre>");
    for (size_t size = strlen(text), length = 0; size; text += length, size -= length) {
        int32_t character = 0;
        length = text_next(text, size, &character);
        if (character == '\n')
            buffer_add(&html, size > 1 ? "<br>" : "");
        else if (character < ' ' || character > '~' || strchr("<>&\"", character))
            buffer_printf(&html, "&#%d;", character);
        else
            buffer_add_char(&html, (char)character);
    }
    return report_keep(report, &html);
}

// A person's own comment stays, and so does ours once a person has added to it.
static bool write_comment(Copy *copy, size_t row, size_t column, const Results *results,
                          const Graded *graded, Language language) {
    FREED_BY(report_free) Report report = {.language = language};
    const char *old = grid_text(copy->grid, row, column);
    const char *opening = as_html(&report, formatted(&report, "%s: ", results->assignment));
    const char *close = strstr(old, "</pre>");
    bool is_free = !*old || (starts_with(old, opening) && close && strcmp(close, "</pre>") == 0);
    if (is_free) {
        write_feedback(results, graded, &report);
        const char *html = as_html(&report, buffer_text(&report.text));
        replace_cell(copy, row, column, formatted(&report, "%s</pre>", html), true);
    }
    return is_free;
}

static double scaled(double score, double full, double out_of) {
    return out_of > 0 && full > 0 && out_of != full
               ? fmin(round(score / full * out_of * 100) / 100, out_of)
               : score;
}

// Blackboard puts "Needs Grading" where there is no mark.
static bool differs(const char *old, double mark) {
    double number = 0;
    const char *rest = read_decimal(old, &number);
    return *old && strcmp(old, "-") != 0 && !starts_with(old, "Needs ") &&
           !(rest && !rest[strspn(rest, " %")] && number == mark);
}

// What --reveal shows is not for students.
static size_t comments_column(Gradebook *book, const Results *results) {
    size_t column = is_worksheet(book) ? column_of_kind(book, COLUMN_COMMENTS) : NOWHERE;
    return results->is_revealed || column < book->column ? NOWHERE : column;
}

Filling gradebook_fill(Gradebook *book, const Results *results, const Matching *matching,
                       FillOptions options, Buffer *out) {
    const Grid *grid = &book->grid;
    Filling filling = {.out_of = options.out_of > 0 ? options.out_of : column_maximum(book),
                       .comments_column = comments_column(book, results)};
    bool comma = uses_decimal_comma(grid);
    Copy copy = {grid, out, .row = NOWHERE};
    for (size_t row = 0; row < grid->rows.count; row++) {
        size_t owner = matching->owners[row];
        if (!matching->is_claimed[row] && is_student_row(book, row))
            arena_push(&book->grid.arena, &filling.absent, row);
        if (owner == NOWHERE || !has_mark(&results->submissions.items[owner]))
            continue;
        const Graded *graded = &results->submissions.items[owner];
        double mark = scaled(score_of(results, graded), full_score(results), filling.out_of);
        const char *old = grid_text(grid, row, book->column);
        write_mark(&copy, row, book->column, mark, comma);
        filling.filled++;
        if (differs(old, mark))
            arena_push(&book->grid.arena, &filling.replaced, (Change){owner, mark, old});
        if (filling.comments_column != NOWHERE)
            filling.comments += write_comment(&copy, row, filling.comments_column, results, graded,
                                              options.language);
    }
    buffer_append(out, grid->bytes->data + copy.copied, grid->bytes->length - copy.copied);
    return filling;
}
