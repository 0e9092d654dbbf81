#include "emu/grade/class/roster.h"

#include "emu/grade/class/listing.h"
#include "isa/support/names.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static int by_name(const void *left, const void *right) {
    const Part *a = left;
    const Part *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : ORDER_OF(a->offset, b->offset);
}

// Takes the student's name off the part's. A name that starts outside the class is nobody's, so
// that it cannot spoil the submission of the student whom it names.
static Student owner_of(Arena *arena, Part *part) {
    size_t length = first_part_length(part->name);
    const char *file = NULL;
    if (part->is_unsafe && (!length || strncmp(part->name, "../", 3) == 0))
        return (Student){part->name, ""};
    bool in_folder = part->name[length];
    Student student = student_of(arena, arena_copy(arena, part->name, length), in_folder, &file);
    part->name = in_folder ? part->name + length + 1 : file;
    return student;
}

typedef struct {
    Student student;
    size_t first; // the lowest of this student's parts
    Part *part;
} Owned;

static int by_student(const void *left, const void *right) {
    const Owned *a = left;
    const Owned *b = right;
    int order = strcmp(a->student.id, b->student.id);
    return order ? order : ORDER_OF(a->first, b->first);
}

static int by_first_part(const void *left, const void *right) {
    const Owned *a = left;
    const Owned *b = right;
    return a->first != b->first ? ORDER_OF(a->first, b->first) : ORDER_OF(b->part, a->part);
}

// Names that only look like Canvas's can give several people one id. `entries` has the whole names.
static void part_namesakes(Arena *arena, Owned *owned, size_t count, const Part *entries) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool is_one_person = true;
        for (end = first;
             end < count && strcmp(owned[end].student.id, owned[first].student.id) == 0; end++)
            is_one_person &= owned[end].student.platform != owned[first].student.platform ||
                             strcmp(owned[end].student.name, owned[first].student.name) == 0;
        for (size_t i = first; i < end && !is_one_person; i++)
            if (owned[i].student.platform == PLATFORM_CANVAS) {
                owned[i].part->name = entries[owned[i].first].name;
                owned[i].student = plain_student(arena, owned[i].part->name, false);
            }
    }
}

static void group_by_student(Listing *listing) {
    Roster *roster = listing->roster;
    array_sort(&listing->parts, by_name);
    size_t count = listing->parts.count;
    Part *parts = arena_allocate(&roster->arena, count * sizeof *parts);
    ARRAY(Owned) owned = {0};
    for (size_t i = 0; i < count; i++) {
        parts[i] = listing->parts.items[i];
        array_push(&owned, (Owned){owner_of(&roster->arena, &parts[i]), i, &parts[i]});
    }
    array_sort(&owned, by_student);
    part_namesakes(&roster->arena, owned.items, count, listing->parts.items);
    array_sort(&owned, by_student);
    for (size_t i = 1; i < count; i++)
        if (strcmp(owned.items[i].student.id, owned.items[i - 1].student.id) == 0)
            owned.items[i].first = owned.items[i - 1].first;
    array_sort(&owned, by_first_part);
    for (size_t i = 0; i < count; i++) {
        if (!i || owned.items[i].first != owned.items[i - 1].first)
            array_push(&roster->submissions, (Submission){owned.items[i].student});
        Submission *submission = array_last(&roster->submissions);
        submission->student.late |= owned.items[i].student.late;
        owned.items[i].part->next = submission->parts;
        submission->parts = owned.items[i].part;
    }
    array_free(&owned);
}

static void add_one(Roster *roster, const char *path, const char *id, const char *problem,
                    Diagnostics *diagnostics) {
    Arena *arena = &roster->arena;
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    Part *part = arena_allocate(arena, sizeof *part);
    *part =
        (Part){.path = arena_copy(arena, path, length), .problem = problem, .follows_link = true};
    bool folder = is_folder(path);
    Student student = student_of(arena, decoded(arena, base_name(part->path)), folder, &part->name);
    if (folder && !problem)
        part->name = "";
    if (id)
        student = (Student){arena_string(arena, id), ""};
    if (problem)
        diagnose_warning(diagnostics, (Place){.file = path}, "%s", problem);
    array_push(&roster->submissions, (Submission){student, part});
}

void roster_add_one(Roster *roster, const char *path, const char *id, Diagnostics *diagnostics) {
    struct stat status;
    add_one(roster, path, id, stat(path, &status) == 0 ? NULL : strerror(errno), diagnostics);
}

bool roster_add(Roster *roster, const char *path, Diagnostics *diagnostics) {
    struct stat status;
    if (stat(path, &status) != 0 ||
        !(S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && has_extension(path, ".zip")))) {
        roster_add_one(roster, path, NULL, diagnostics);
        return true;
    }
    Listing listing = {roster};
    const char *problem = list_class(&listing, path);
    if (listing.spool_failed)
        diagnose_error(diagnostics, (Place){.file = path}, "cannot write a temporary file: %s",
                       strerror(errno));
    bool is_one = !problem && is_one_students(&listing, path);
    if (!listing.parts.count && !problem && !is_one)
        diagnose_warning(diagnostics, (Place){.file = path}, "there are no submissions in it");
    if (!is_one)
        group_by_student(&listing);
    if (problem || is_one)
        add_one(roster, path, NULL, problem, diagnostics);
    array_free(&listing.parts);
    return !listing.spool_failed;
}

void roster_check_ids(const Roster *roster, Diagnostics *diagnostics) {
    NameTable seen = {0};
    array_each (submission, &roster->submissions) {
        const char *id = submission->student.id;
        if (names_find(&seen, id))
            diagnose_warning(diagnostics, (Place){.file = "chime"},
                             "several submissions have the id '%s'", id);
        names_set(&seen, id, submission);
    }
    names_free(&seen);
}

void roster_free(Roster *roster) {
    if (roster->spool)
        fclose(roster->spool);
    array_free(&roster->submissions);
    arena_free(&roster->arena);
    *roster = (Roster){0};
}
