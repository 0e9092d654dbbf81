// An id finds a row, and the name must not contradict it. Ids are text: 007 is not 7.
#include "emu/grade/gradebook/people.h"

static const char name_the_student[] = "student=ID";

// A copy of the hit, before the others. `column` is the one that decided, or NOWHERE.
static Hit *with_hit(const People *people, const Hit *hit, size_t column, const Hit *others) {
    return arena_duplicate(people->arena, &(Hit){hit->row, column, hit->text, others}, sizeof *hit);
}

static Claim unknown(const char *cause) {
    return (Claim){.doubt = {cause, name_the_student}, .is_unknown = true};
}

PRINTF_LIKE(3, 4)
static Claim doubtful(const People *people, const Hit *hits, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Claim claim = {hits, {arena_vprintf(people->arena, format, arguments), name_the_student}};
    va_end(arguments);
    return claim;
}

static unsigned line_of(const People *people, const Hit *hit) {
    return people->book->grid.rows.items[hit->row].line;
}

static Claim only(const People *people, const Hit *hit, const char *what) {
    return hit->next ? doubtful(people, hit, "lines %u and %u both have this %s",
                                line_of(people, hit->next), line_of(people, hit), what)
                     : (Claim){hit};
}

static Claim group_claim(const People *people, const Hit *members) {
    Arena *arena = people->arena;
    for (const Hit *member = members; member; member = member->next)
        if (strcmp(name_words(arena, member->text), name_words(arena, members->text)) != 0)
            return doubtful(people, members, "the group could be '%s' or '%s'", member->text,
                            members->text);
    return (Claim){members};
}

// The one row that the id has and a name has too.
static const Hit *confirmed(const Hit *ids, const Mentions *names) {
    const Hit *found = NULL;
    for (const Hit *id = ids; id; id = id->next)
        array_each (name, names)
            if (hits_row(name->hit, id->row)) {
                if (found && found != id)
                    return NULL;
                found = id;
            }
    return found;
}

static Claim claim_of_id(const People *people, const Hit *id, const Mentions *names) {
    const Hit *own = confirmed(id, names);
    array_each (name, names)
        if (!hits_row(name->hit, (own ? own : id)->row) && (own || !id->next))
            return doubtful(people, id, "%s is the id of %s on line %u, but the name has %s",
                            id->text, people->name_of[id->row], line_of(people, id),
                            name->hit->text);
    return own ? (Claim){with_hit(people, own, own->column, NULL)} : only(people, id, "id");
}

static Claim weigh_mentions(const People *people, const Mentions *ids, const Mentions *names,
                            const char *text) {
    const Hit *id = NULL;
    array_each (mention, ids) {
        if (!mention->stands_alone && !confirmed(mention->hit, names))
            continue;
        if (id && !hits_row(id, mention->hit->row))
            return doubtful(people, id, "the name holds two ids, %s and %s", id->text,
                            mention->hit->text);
        // What several rows have, such as a section, gives way.
        id = id && !id->next ? id : mention->hit;
    }
    if (id)
        return claim_of_id(people, id, names);
    if (!names->count)
        return unknown(is_undecoded(text) ? "the name is not UTF-8; --encoding gbk may read it"
                                          : "no row has this id or name");
    const Hit *name = names->items[0].hit;
    if (names->count == 1 && names->items[0].stands_alone)
        return only(people, name, "name");
    return doubtful(people, name, "it may be %s on line %u, but no id says so", name->text,
                    line_of(people, name));
}

static Claim identify_plain(const People *people, const char *text, const char *assignment) {
    Mentions ids = ids_mentioned(people, text);
    Mentions names = names_mentioned(people, text, assignment);
    Claim claim = weigh_mentions(people, &ids, &names, text);
    // A group named 1 may be a section, and a file 1.s anything.
    const Hit *group = text[digits_at(text)] ? people_in_group(people, text) : NULL;
    return claim.is_unknown && group ? group_claim(people, group) : claim;
}

// Those in the platform's own column, if the gradebook has it.
static const Hit *rows_of_id(const People *people, const Student *student) {
    const PlatformRules *rules = rules_of(student->platform);
    Gradebook *book = people->book;
    if (rules->ids_are_local && (people->is_worksheet || book->id_column == NOWHERE))
        return names_find(&people->participants, student->id);
    size_t own = NOWHERE;
    for (size_t i = 0; rules->id_heading && book->id_column == NOWHERE && i < column_count(book);
         i++)
        own = strcmp(column_heading(book, i), rules->id_heading) == 0 ? i : own;
    const Hit *kept = NULL;
    for (const Hit *hit = people_with_id(people, student->id); hit; hit = hit->next)
        if (own == NOWHERE || hit->column == own ||
            strcmp(gradebook_id(book, hit->row, own), student->id) == 0)
            kept = with_hit(people, hit, own == NOWHERE ? hit->column : own, kept);
    return kept;
}

// With blind marking, Moodle calls everyone by the word that begins the worksheet's rows.
static bool is_blind(const People *people, const Hit *hit, const char *name) {
    Arena *arena = people->arena;
    const char *cell = name_key(arena, grid_text(&people->book->grid, hit->row, 0));
    const char *key = name_key(arena, name);
    return people->is_worksheet && starts_with(cell, key);
}

// Team Ash is not Ash, unless the gradebook has groups and this is none of them: Moodle before 4.1
// puts the group's name before each member's.
static bool may_be_group(const People *people, const char *name) {
    const char *key = name_key(people->arena, name);
    return !people->groups.count &&
           (strstr(key, "team") || strstr(key, "group") || strstr(key, "组"));
}

static Claim identify_named(const People *people, const Student *student, bool by_name) {
    const Hit *hit = rows_of_id(people, student);
    const Hit *group = people_in_group(people, *student->name ? student->name : student->id);
    bool is_exact = hit && hits_row(people_named(people, student->name), hit->row);
    if (group && !is_exact && (*student->name || !hit)) {
        // Canvas gives a member's id.
        if (hit && !rules_of(student->platform)->ids_are_local && !hits_row(group, hit->row))
            return doubtful(people, hit,
                            "the id is that of line %u, which is not in the group '%s'",
                            line_of(people, hit), group->text);
        return group_claim(people, group);
    }
    if (is_exact || (hit && !may_be_group(people, student->name) &&
                     (people_name_agrees(people, hit->row, student->name) ||
                      is_blind(people, hit, student->name))))
        return only(people, hit, "id");
    const Hit *named = by_name ? people_named(people, student->name) : NULL;
    if (named)
        return only(people, named, "name");
    if (!hit)
        return unknown(by_name ? "no row has this id or name" : "no row has this id");
    return doubtful(people, hit, "the id is that of %s on line %u%s",
                    *people->name_of[hit->row] ? people->name_of[hit->row] : "the student",
                    line_of(people, hit),
                    people->groups.count ? "" : "; if groups handed in, give --groups FILE");
}

// What the instructor typed is trusted, if it is one row's.
static Claim identify_given(const People *people, const char *lines) {
    Claim claim = {0};
    const Hit **end = &claim.hits;
    for (TextLine line = {0}; text_next_line(lines, &line);) {
        const char *text = arena_copy(people->arena, line.text, (size_t)line.length);
        const Hit *hit = names_find(&people->participants, text);
        hit = hit ? hit : people_with_id(people, text);
        hit = hit ? hit : people_named(people, text);
        if (!hit || hit->next)
            return doubtful(people, hit, "%s the id or name '%s'",
                            hit ? "several rows have" : "no row has", text);
        if (hits_row(claim.hits, hit->row))
            continue;
        Hit *copy = with_hit(people, hit, NOWHERE, NULL);
        *end = copy;
        end = &copy->next;
    }
    return claim;
}

// The names only looked like the platform's, or hold the school's own ids.
static Claim identify_by_entries(const People *people, const Graded *graded,
                                 const char *assignment) {
    Claim claim = identify_plain(people, graded->entries[0], assignment);
    for (size_t i = 1; i < graded->entry_count && !claim.doubt.cause; i++) {
        Claim other = identify_plain(people, graded->entries[i], assignment);
        if (other.hits && other.hits->row != claim.hits->row)
            claim.doubt =
                (Doubt){"its files name several students; try --platform plain", name_the_student};
    }
    return claim;
}

Claim identify(const People *people, const Graded *graded, const char *assignment, bool by_name) {
    const Student *student = &graded->student;
    if (graded->named_students)
        return identify_given(people, graded->named_students);
    if (student->platform == PLATFORM_PLAIN)
        return identify_plain(people, student->id, assignment);
    Claim claim = identify_named(people, student, by_name);
    if (!claim.is_unknown || !by_name || !graded->entry_count)
        return claim;
    Claim plain = identify_by_entries(people, graded, assignment);
    return plain.is_unknown ? claim : plain;
}
