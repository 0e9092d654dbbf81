#include "emu/grade/gradebook/people.h"

bool hits_row(const Hit *hit, size_t row) {
    while (hit && hit->row != row)
        hit = hit->next;
    return hit;
}

static void enter(People *people, NameTable *table, const char *key, Hit hit) {
    hit.next = names_find(table, key);
    if (!*key || (hit.next && hit.next->row == hit.row))
        return;
    names_set(table, key, arena_duplicate(people->arena, &hit, sizeof hit));
}

static void enter_id(People *people, size_t row, size_t column) {
    Arena *arena = people->arena;
    const char *id = gradebook_id(people->book, row, column);
    if (!column && participant_in(people->book, row) && !people->is_worksheet)
        id = grid_text(&people->book->grid, row, column);
    Hit hit = {row, column, id};
    enter(people, &people->ids, folded_id(arena, id), hit);
    const char *at_sign = strchr(id, '@');
    if (at_sign)
        enter(people, &people->ids, folded_id(arena, arena_copy(arena, id, (size_t)(at_sign - id))),
              hit);
}

static bool enter_ids(People *people, const bool *is_used) {
    const Gradebook *book = people->book;
    names_free(&people->ids);
    for (size_t row = 0; row < book->grid.rows.count; row++)
        for (size_t column = 0; column < column_count(book); column++)
            if (is_used[column] && is_student_row(book, row))
                enter_id(people, row, column);
    return people->ids.count;
}

// The family name may come first or last.
static void enter_name(People *people, size_t row, size_t column) {
    Arena *arena = people->arena;
    const char *name = people->name_of[row];
    const char *words = name_words(arena, name);
    for (const char *at = words; at; at = strchr(at + 1, ' ')) {
        const char *turned = arena_printf(arena, "%s %.*s", at, (int)(at - words), words);
        enter(people, &people->names, name_key(arena, turned), (Hit){row, column, name});
    }
}

// A whole name's column, or else those of its parts. The worksheet's is the second in any language.
static void enter_names(People *people, const ColumnKind *kinds) {
    Gradebook *book = people->book;
    size_t whole = column_of_kind(book, COLUMN_NAME);
    size_t first = whole == NOWHERE ? column_of_kind(book, COLUMN_NAME_PART) : whole;
    if (first == NOWHERE && people->is_worksheet && book->column > 1 && kinds[1] == COLUMN_OTHER)
        first = whole = 1;
    for (size_t row = 0; row < book->grid.rows.count; row++) {
        const char *name = first == NOWHERE ? "" : grid_text(&book->grid, row, first);
        for (size_t column = 0; whole == NOWHERE && column < column_count(book); column++)
            if (column > first && kinds[column] == COLUMN_NAME_PART)
                name =
                    arena_printf(people->arena, "%s %s", name, grid_text(&book->grid, row, column));
        people->name_of[row] = name;
        if (is_student_row(book, row) && *name_key(people->arena, name))
            enter_name(people, row, first);
    }
}

static void enter_group(People *people, size_t row, const char *group) {
    enter(people, &people->groups, name_key(people->arena, group), (Hit){row, NOWHERE, group});
}

// A column ID that only counts the rows gives way to any other of ids.
static void drop_row_numbers(const People *people, bool *is_used) {
    const Gradebook *book = people->book;
    bool has_real_ids = false;
    for (size_t column = 0; column < column_count(book); column++)
        has_real_ids |= is_used[column] && !holds_row_numbers(book, column);
    for (size_t column = 0; column < column_count(book) && has_real_ids && !people->is_export;
         column++)
        is_used[column] &= !holds_row_numbers(book, column);
}

People people_of(Gradebook *book) {
    Arena *arena = &book->grid.arena;
    size_t columns = column_count(book);
    People people = {book, arena, .is_worksheet = is_worksheet(book)};
    people.name_of = arena_allocate(arena, book->grid.rows.count * sizeof *people.name_of);
    people.is_export = people.is_worksheet || (strcmp(column_heading(book, 0), "Student") == 0 &&
                                               strcmp(column_heading(book, 1), "ID") == 0);
    ColumnKind *kinds = arena_allocate(arena, (columns + 2) * sizeof *kinds);
    bool *is_used = arena_allocate(arena, columns * sizeof *is_used);
    for (size_t column = 0; column < columns; column++) {
        kinds[column] = column_kind(book, column);
        is_used[column] = book->id_column == NOWHERE
                              ? kinds[column] == COLUMN_ID && (column || !people.is_worksheet)
                              : column == book->id_column;
    }
    drop_row_numbers(&people, is_used);
    enter_ids(&people, is_used);
    enter_names(&people, kinds);
    size_t groups = column_of_kind(book, COLUMN_GROUP);
    for (size_t row = 0; row < book->grid.rows.count; row++) {
        const char *id = gradebook_id(book, row, 0);
        if (!is_student_row(book, row))
            continue;
        if (people.is_worksheet)
            enter(&people, &people.participants, id, (Hit){row, 0, id});
        if (groups != NOWHERE)
            enter_group(&people, row, grid_text(&book->grid, row, groups));
    }
    return people;
}

bool people_try_other_ids(People *people) {
    Gradebook *book = people->book;
    if (book->id_column != NOWHERE)
        return false;
    bool *is_used = arena_allocate(people->arena, column_count(book) * sizeof *is_used);
    for (size_t column = 0; column < column_count(book); column++) {
        ColumnKind kind = column_kind(book, column);
        is_used[column] =
            column != book->column &&
            (kind == COLUMN_ID || (kind == COLUMN_OTHER && !holds_small_numbers(book, column)));
    }
    drop_row_numbers(people, is_used);
    return enter_ids(people, is_used);
}

static const Hit *member_in(const People *people, Gradebook *groups, size_t row, size_t id_column,
                            size_t name_column) {
    const char *name = name_column == NOWHERE ? "" : grid_text(&groups->grid, row, name_column);
    if (id_column == NOWHERE) {
        const Hit *hit = people_named(people, name);
        return hit && !hit->next ? hit : NULL;
    }
    const Hit *found = NULL;
    for (const Hit *hit = people_with_id(people, gradebook_id(groups, row, id_column)); hit;
         hit = hit->next) {
        if (!people_name_agrees(people, hit->row, name))
            continue;
        if (found)
            return NULL;
        found = hit;
    }
    return found;
}

void people_add_groups(People *people, Gradebook *groups) {
    size_t column = column_of_kind(groups, COLUMN_GROUP);
    size_t ids = column_of_kind(groups, COLUMN_ID);
    size_t names = column_of_kind(groups, COLUMN_NAME);
    names_free(&people->groups);
    for (size_t row = groups->header + 1; row < groups->grid.rows.count; row++) {
        const Hit *member = member_in(people, groups, row, ids, names);
        if (member)
            enter_group(people, member->row, grid_text(&groups->grid, row, column));
    }
}

void people_free(People *people) {
    names_free(&people->ids);
    names_free(&people->participants);
    names_free(&people->names);
    names_free(&people->groups);
}

const Hit *people_with_id(const People *people, const char *id) {
    return names_find(&people->ids, folded_id(people->arena, id));
}

const Hit *people_named(const People *people, const char *name) {
    return names_find(&people->names, name_key(people->arena, name));
}

const Hit *people_in_group(const People *people, const char *name) {
    return names_find(&people->groups, name_key(people->arena, name));
}

// One may have a middle name that the other lacks, and Canvas runs the words together.
bool people_name_agrees(const People *people, size_t row, const char *name) {
    Arena *arena = people->arena;
    const char *key = name_key(arena, name);
    const char *words = name_words(arena, people->name_of[row]);
    if (!*key || hits_row(names_find(&people->names, key), row))
        return true;
    size_t covered = 0;
    bool has_all = true;
    for (const char *word = words; *word; word += *word == ' ') {
        size_t length = strcspn(word, " ");
        bool is_there = strstr(key, arena_copy(arena, word, length));
        covered += is_there ? length : 0;
        has_all &= is_there;
        word += length;
    }
    return has_all || covered >= strlen(key);
}
