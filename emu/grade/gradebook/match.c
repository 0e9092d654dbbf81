// Gives each row of a gradebook its one submission, and says why any other has no row.
#include "emu/grade/gradebook/people.h"

#include <strings.h>

static size_t identify_all(const People *people, const Results *results, bool by_name,
                           Claim *claims) {
    size_t placed = 0;
    for (size_t i = 0; i < results->submissions.count; i++) {
        const Graded *graded = &results->submissions.items[i];
        claims[i] = identify(people, graded, results->assignment, by_name);
        placed += !claims[i].doubt.cause && !graded->named_students;
    }
    return placed;
}

// Weaker evidence is heard only if the stronger places nobody: the columns headed as ids, then any
// that could hold ids, then, in a table that is not the platform's own, names.
static Claim *claim_rows(People *people, const Results *results) {
    Claim *claims = arena_allocate(people->arena, results->submissions.count * sizeof *claims);
    if (identify_all(people, results, false, claims))
        return claims;
    if (people_try_other_ids(people) && identify_all(people, results, false, claims))
        return claims;
    if (!people->is_export)
        identify_all(people, results, true, claims);
    return claims;
}

static const char *why_closed(const Gradebook *book, size_t row, Arena *arena) {
    const Row *own = &book->grid.rows.items[row];
    if (own->count > column_count(book))
        return arena_printf(
            arena, "line %u has more cells than the header, so its column is in doubt", own->line);
    return strcasecmp(grid_text(&book->grid, row, book->column), "EX") == 0
               ? arena_printf(arena, "line %u says EX, for excused", own->line)
               : NULL;
}

// The number before the unit, or 0.
static long count_of(const char *text, const char *unit) {
    const char *number = strstr(text, unit);
    while (number && number > text && (number[-1] == ' ' || digits_at(number - 1)))
        number--;
    return number ? strtol(number, NULL, 10) : 0;
}

// Lateness is like "1 day 2 hours late". Moodle leaves out what is less than its two units, so a
// further day has always been begun. False if the remark has a time whose meaning is unknown.
static bool read_remark(const char *remark, Student *student) {
    static const struct {
        const char *late, *day, *year, *extension;
    } languages[] = {{" late", "day", "year", "Extension granted"}, {"迟", "天", "年", "延期"}};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (strstr(remark, languages[i].extension))
            return true;
        if (!strstr(remark, languages[i].late))
            continue;
        long days = count_of(remark, languages[i].day);
        student->late = true;
        student->days_late =
            days < MOST_DAYS_LATE && !strstr(remark, languages[i].year) ? days + 1 : MOST_DAYS_LATE;
        return true;
    }
    return !strpbrk(remark, "0123456789");
}

// A status is remarks with dashes between them.
static bool read_status(Arena *arena, const char *status, Student *student) {
    bool is_understood = true;
    for (const char *end = NULL; (end = strstr(status, " - ")); status = end + strlen(" - "))
        is_understood &= read_remark(arena_copy(arena, status, (size_t)(end - status)), student);
    return read_remark(status, student) && is_understood;
}

static void take_lateness(Gradebook *book, Results *results, const Matching *matching) {
    size_t column = is_worksheet(book) ? column_of_kind(book, COLUMN_STATUS) : NOWHERE;
    bool costs_marks = results->late.once + results->late.per_day > 0;
    if (column == NOWHERE)
        return;
    for (size_t row = 0; row < book->grid.rows.count; row++) {
        size_t owner = matching->owners[row];
        if (owner == NOWHERE || results->submissions.items[owner].is_lateness_known)
            continue;
        Graded *graded = &results->submissions.items[owner];
        const char *status = grid_text(&book->grid, row, column);
        if (!read_status(&book->grid.arena, status, &graded->student) && costs_marks &&
            is_marked_by_tests(graded))
            graded->doubt =
                (Doubt){arena_printf(&results->arena, "it may be late: its status is '%s'", status),
                        "late=DAYS"};
    }
    // Only now, since a group has several rows.
    for (size_t row = 0; row < book->grid.rows.count; row++)
        if (matching->owners[row] != NOWHERE)
            results->submissions.items[matching->owners[row]].is_lateness_known = true;
}

// Two that are sure of one row cancel each other.
static void doubt_rivals(const Gradebook *book, Results *results, const Claim *claims) {
    Graded **first = allocate(book->grid.rows.count, sizeof(Graded *));
    for (size_t i = 0; i < results->submissions.count; i++) {
        for (const Hit *hit = claims[i].hits; hit && !claims[i].doubt.cause; hit = hit->next) {
            size_t row = hit->row;
            Graded *const pair[] = {&results->submissions.items[i], first[row]};
            for (size_t side = 0; side < 2 && first[row]; side++)
                pair[side]->unplaced =
                    (Doubt){arena_printf(&results->arena, "line %u is also that of %s",
                                         book->grid.rows.items[row].line, pair[!side]->student.id),
                            "skip"};
            first[row] = pair[0];
        }
    }
    free(first);
}

static void give_rows(const Gradebook *book, Results *results, size_t index, const Claim *claim,
                      Matching *matching) {
    Graded *graded = &results->submissions.items[index];
    if (claim->doubt.cause)
        graded->unplaced =
            (Doubt){arena_string(&results->arena, claim->doubt.cause), claim->doubt.answer};
    bool is_placed = !graded->unplaced.cause;
    for (const Hit *hit = claim->hits; hit; hit = hit->next) {
        const char *closed = is_placed ? why_closed(book, hit->row, &results->arena) : NULL;
        matching->is_claimed[hit->row] = true;
        if (closed)
            graded->unplaced = (Doubt){closed, claim->hits->next ? "student=ID" : "skip"};
        else if (is_placed)
            matching->owners[hit->row] = index;
        if (is_placed && matching->id_column == NOWHERE)
            matching->id_column = hit->column;
    }
}

Matching gradebook_match(Gradebook *book, Gradebook *groups, Results *results) {
    size_t rows = book->grid.rows.count;
    Arena *arena = &book->grid.arena;
    Matching matching = {arena_allocate(arena, rows * sizeof(size_t)),
                         arena_allocate(arena, rows * sizeof(bool)), book->id_column};
    for (size_t row = 0; row < rows; row++)
        matching.owners[row] = NOWHERE;
    FREED_BY(people_free) People people = people_of(book);
    if (groups)
        people_add_groups(&people, groups);
    Claim *claims = claim_rows(&people, results);
    doubt_rivals(book, results, claims);
    for (size_t i = 0; i < results->submissions.count; i++)
        give_rows(book, results, i, &claims[i], &matching);
    if (matching.id_column == NOWHERE)
        matching.id_column = column_of_kind(book, COLUMN_ID);
    matching.names = people.name_of;
    take_lateness(book, results, &matching);
    return matching;
}
