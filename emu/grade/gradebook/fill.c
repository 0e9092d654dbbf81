// Matches submissions to a gradebook's rows, and writes their marks in. Ids are text: 007 is not 7.
#include "emu/grade/gradebook/gradebook.h"

#include "isa/support/names.h"
#include "isa/support/text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

// In a table of a column's cells, for a text that several rows have.
static const Row repeated;

typedef struct {
    NameTable cells, participants;
    NameTable full_names; // from a column of first names and the next, in the first two
    bool takes_any_id;    // Moodle's participant ids are not the id numbers that other columns hold
} Index;

static void enter(NameTable *table, const char *text, const Row *row) {
    if (*text)
        names_set(table, text, (void *)(names_find(table, text) ? &repeated : row));
}

static Index index_column(Gradebook *book, size_t column) {
    Index index = {.takes_any_id = column == book->id_column};
    for (size_t row = book->header + 1; row < book->grid.rows.count; row++) {
        bool is_participant = false;
        const char *id = gradebook_id(book, row, column, &is_participant);
        const char *given = grid_text(&book->grid, row, 0);
        const char *family = grid_text(&book->grid, row, 1);
        Arena *arena = &book->grid.arena;
        if (!column && *given && *family) {
            const Row *own = &book->grid.rows.items[row];
            enter(&index.full_names, arena_printf(arena, "%s %s", given, family), own);
            if (*given & 0x80)
                enter(&index.full_names, arena_printf(arena, "%s%s", family, given), own);
        }
        if (is_participant)
            enter(&index.participants, id, &book->grid.rows.items[row]);
        enter(&index.cells, is_participant ? grid_text(&book->grid, row, column) : id,
              &book->grid.rows.items[row]);
    }
    return index;
}

static const Row *look_up(const NameTable *table, const char *text, size_t length) {
    Buffer folded = {0};
    text_fold(&folded, text, length);
    const Row *row = names_find(table, buffer_text(&folded));
    buffer_free(&folded);
    return row;
}

static const Row *row_by_id(const Index *index, const Student *student) {
    const char *id = student->id;
    bool is_moodle = student->platform == PLATFORM_MOODLE;
    const Row *row = is_moodle ? look_up(&index->participants, id, strlen(id)) : NULL;
    if (row || (is_moodle && !index->takes_any_id))
        return row;
    row = look_up(&index->cells, id, strlen(id));
    return row ? row : look_up(&index->cells, id, student_number_length(id));
}

typedef struct {
    const Row **rows; // for each submission
    size_t worth;
    bool has_participants, is_unclear;
} Matching;

// A match by id is worth more than one by Moodle's full name.
static Matching match_column(Gradebook *book, const Results *results, size_t column) {
    Index index = index_column(book, column);
    Matching matching = {allocate(results->submissions.count + 1, sizeof(const Row *))};
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Student *student = &results->submissions.items[i].student;
        const Row *by_id = row_by_id(&index, student);
        const Row *row = by_id || student->platform != PLATFORM_MOODLE
                             ? by_id
                             : look_up(&index.cells, student->name, strlen(student->name));
        if (!row && student->platform == PLATFORM_MOODLE)
            row = look_up(&index.full_names, student->name, strlen(student->name));
        matching.has_participants |= by_id && student->platform == PLATFORM_MOODLE;
        matching.rows[i] = row;
        matching.worth += !row || row == &repeated ? 0 : by_id ? 2 : 1;
    }
    names_free(&index.cells);
    names_free(&index.participants);
    names_free(&index.full_names);
    return matching;
}

static bool has_canvas_ids(const Results *results) {
    array_each (graded, &results->submissions)
        if (graded->student.platform == PLATFORM_CANVAS)
            return true;
    return false;
}

// Canvas's ID, Moodle's participants, or the column that matches the most students. If another
// matches as many to other rows, neither is trusted.
static Matching choose_matching(Gradebook *book, const Results *results, Diagnostics *diagnostics) {
    const Row *header = &book->grid.rows.items[book->header];
    for (size_t i = 0; i < header->count && book->id_column == NOWHERE && has_canvas_ids(results);
         i++)
        if (i != book->column && strcmp(grid_text(&book->grid, book->header, i), "ID") == 0)
            book->id_column = i;
    if (book->id_column != NOWHERE)
        return match_column(book, results, book->id_column);
    size_t size = results->submissions.count * sizeof(const Row *);
    Matching best = {allocate(results->submissions.count + 1, sizeof(const Row *))};
    size_t chosen = NOWHERE;
    size_t rival = NOWHERE;
    for (size_t column = 0; column < header->count && !best.has_participants; column++) {
        Matching other =
            column == book->column ? (Matching){0} : match_column(book, results, column);
        if (other.worth && other.worth == best.worth && memcmp(other.rows, best.rows, size) != 0)
            rival = column;
        if (other.worth > best.worth) {
            Matching beaten = best;
            best = other;
            other = beaten;
            chosen = column;
            rival = NOWHERE;
        }
        free(other.rows);
    }
    if (rival == NOWHERE) {
        book->id_column = chosen;
        return best;
    }
    diagnose_warning(diagnostics, (Place){book->path, header->line},
                     "the ids could be those in '%s' or in '%s'; choose with --id-column",
                     grid_text(&book->grid, book->header, chosen),
                     grid_text(&book->grid, book->header, rival));
    memset(best.rows, 0, size);
    best.is_unclear = true;
    return best;
}

static bool is_decimal(const char *text, char point) {
    size_t whole = strspn(text, "0123456789");
    size_t fraction = whole && text[whole] == point ? strspn(text + whole + 1, "0123456789") : 0;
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

static void write_mark(const Gradebook *book, const Row *row, double score, bool comma,
                       Buffer *out) {
    const Grid *grid = &book->grid;
    Buffer number = {0};
    buffer_printf(&number, "%.15g", score);
    char *point = comma ? strchr(number.data, '.') : NULL;
    if (point)
        *point = ',';
    for (size_t column = row->count; column <= book->column; column++)
        grid_add_separator(grid, out);
    Buffer text = {0};
    const char *quote = point && grid->separator == ',' ? "\"" : "";
    buffer_printf(&text, "%s%s%s", quote, number.data, quote);
    grid_encode(grid, text.data, out);
    buffer_free(&number);
    buffer_free(&text);
}

// Canvas has a row for the most that a column can hold, and Moodle the next column.
static void check_points_possible(const Gradebook *book, const Results *results,
                                  Diagnostics *diagnostics) {
    const Grid *grid = &book->grid;
    const char *next = grid_text(grid, book->header, book->column + 1);
    bool in_next = strncasecmp(next, "Maximum", strlen("Maximum")) == 0 ||
                   strncmp(next, "最高", strlen("最高")) == 0;
    for (size_t row = book->header + 1; row < grid->rows.count; row++) {
        const char *text = grid_text(grid, row, book->column + in_next);
        if (!*text || (!in_next && strcasecmp(grid_text(grid, row, 0), "Points Possible") != 0))
            continue;
        if (strtod(text, NULL) !=
            (strchr(text, ',') ? floor(full_score(results)) : full_score(results)))
            diagnose_warning(diagnostics, (Place){book->path, grid->rows.items[row].line},
                             "the column is out of %s, and these marks are out of %.15g", text,
                             full_score(results));
        return;
    }
}

static const char *why_unmatched(Gradebook *book, const Matching *matching, const Row *row,
                                 const size_t *claims) {
    if (!row)
        return matching->is_unclear         ? "it is not clear which column holds the ids"
               : book->id_column == NOWHERE ? "no column has this id; name one with --id-column"
                                            : "no row has this id";
    if (row == &repeated)
        return "several rows have this id";
    size_t index = (size_t)(row - book->grid.rows.items);
    if (claims[index] > 1)
        return "several submissions have this id";
    if (row->count > book->grid.rows.items[book->header].count)
        return arena_printf(&book->grid.arena,
                            "line %u has more cells than the header, so its column is in doubt",
                            row->line);
    return strcasecmp(grid_text(&book->grid, index, book->column), "EX") == 0
               ? "the gradebook says EX, for excused"
               : NULL;
}

// For each row, its one submission.
static const Graded **assign_rows(Gradebook *book, const Results *results, const Matching *matching,
                                  Filling *filling) {
    const Row *rows = book->grid.rows.items;
    const Graded **owners = allocate(book->grid.rows.count, sizeof(const Graded *));
    size_t *claims = allocate(book->grid.rows.count, sizeof *claims);
    for (size_t i = 0; i < results->submissions.count; i++)
        if (matching->rows[i] && matching->rows[i] != &repeated)
            claims[matching->rows[i] - rows]++;
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Row *row = matching->rows[i];
        const char *why = why_unmatched(book, matching, row, claims);
        if (why)
            array_push(&filling->unmatched, (Remark){i, why});
        else
            owners[row - rows] = &results->submissions.items[i];
    }
    for (size_t row = 0; row < book->grid.rows.count; row++)
        if (!claims[row] && is_student_row(book, row))
            array_push(&filling->absent, row);
    free(claims);
    return owners;
}

Filling gradebook_fill(Gradebook *book, const Results *results, Buffer *out,
                       Diagnostics *diagnostics) {
    const Grid *grid = &book->grid;
    Filling filling = {0};
    Matching matching = choose_matching(book, results, diagnostics);
    const Graded **owners = assign_rows(book, results, &matching, &filling);
    check_points_possible(book, results, diagnostics);
    bool comma = uses_decimal_comma(grid);
    size_t copied = 0;
    for (size_t i = 0; i < grid->rows.count; i++) {
        if (!owners[i])
            continue;
        const Row *row = &grid->rows.items[i];
        bool has_cell = book->column < row->count;
        const Cell *cell =
            &grid->cells.items[row->first + (has_cell ? book->column : row->count - 1)];
        buffer_append(out, grid->bytes->data + copied,
                      (has_cell ? cell->begin : cell->end) - copied);
        write_mark(book, row, score_of(results, owners[i]), comma, out);
        copied = cell->end;
        filling.filled++;
        char *rest = NULL;
        if (has_cell && *cell->text && strcmp(cell->text, "-") != 0 &&
            (strtod(cell->text, &rest) != score_of(results, owners[i]) || rest[strspn(rest, ",0")]))
            array_push(&filling.replaced,
                       (Remark){(size_t)(owners[i] - results->submissions.items), cell->text});
    }
    buffer_append(out, grid->bytes->data + copied, grid->bytes->length - copied);
    free(owners);
    free(matching.rows);
    return filling;
}

void filling_free(Filling *filling) {
    array_free(&filling->unmatched);
    array_free(&filling->absent);
    array_free(&filling->replaced);
}
