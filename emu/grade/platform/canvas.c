// Canvas names a file NAME[_LATE]_USER_ATTACHMENT_FILE, and a typed answer
// NAME[_LATE]_USER_text.html (lib/content_zipper.rb). A group's has the group's name and one
// member's id. With anonymous grading there is no name, and the user is anon_ and five letters or
// digits.
#include "emu/grade/platform/platform.h"

#include "emu/grade/names/names.h"
#include "isa/support/names.h"

#include <strings.h>

// What the student called the file, from the text that follows the user; or NULL.
static const char *file_after(const char *rest) {
    if (strcmp(rest, "_text.html") == 0 || strcmp(rest, "_link.html") == 0)
        return rest + 1;
    size_t attachment = *rest == '_' ? digits_at(rest + 1) : 0;
    return attachment && rest[1 + attachment] == '_' && rest[2 + attachment] ? rest + 2 + attachment
                                                                             : NULL;
}

static bool read_anonymous(Arena *arena, Naming *naming) {
    const size_t length = strlen("anon_AbC12");
    bool late = starts_with(naming->entry, "LATE_");
    const char *id = naming->entry + (late ? strlen("LATE_") : 0);
    if (!starts_with(id, "anon_") || strlen(id) < length ||
        !(naming->file = file_after(id + length)))
        return false;
    naming->student.id = naming->owner = arena_copy(arena, id, length);
    naming->student.late = late;
    return true;
}

static bool is_date(const char *text) {
    return digits_at(text) == 4 && digits_at(text + 5) == 2 && digits_at(text + 8) == 2;
}

static bool read_name(Arena *arena, Naming *naming) {
    const char *entry = naming->entry;
    if (naming->is_folder || read_anonymous(arena, naming))
        return !naming->is_folder;
    const char *at = strchr(entry, '_');
    while (at && !(digits_at(at + 1) && (naming->file = file_after(at + 1 + digits_at(at + 1)))))
        at = strchr(at + 1, '_');
    if (!at || is_date(at + 1))
        return false;
    const size_t suffix = strlen("_LATE");
    size_t length = (size_t)(at - entry);
    Student *student = &naming->student;
    student->late = length >= suffix && strncasecmp(at - suffix, "_LATE", suffix) == 0;
    student->id = arena_copy(arena, at + 1, digits_at(at + 1));
    student->name = arena_copy(arena, entry, student->late ? length - suffix : length);
    naming->owner = arena_printf(arena, "%s_%s", student->name, student->id);
    return true;
}

// 0 if an id has two names.
static size_t count_users(const Naming *namings, size_t count) {
    FREED_BY(names_free) NameTable names = {0};
    for (size_t i = 0; i < count; i++) {
        const Student *student = &namings[i].student;
        const char *earlier = names_find(&names, student->id);
        if (earlier && strcmp(earlier, student->name) != 0)
            return 0;
        names_set(&names, student->id, (void *)student->name);
    }
    return names.count;
}

// Whether the two numbers are like a lab's or a section's, and then a student's.
static bool has_student_number(const Naming *naming) {
    enum { SHORTEST_NUMBER = 7, LONGEST_SECTION = 4 };
    const char *end = naming->file - 1;
    const char *number = end;
    while (number > naming->entry && digits_at(number - 1))
        number--;
    return end - number >= SHORTEST_NUMBER && strlen(naming->student.id) <= LONGEST_SECTION;
}

// Where a class was told to name its files like lab_3_2021001_li.s, Canvas's reading gives all of
// them one name, or a word for the work as a name, or a few users who handed in many answers.
static bool review(Arena *arena, Naming *namings, size_t count) {
    enum { MOST_ANSWERS_OF_ONE_STUDENT = 3, MOST_SECTIONS = 6 };
    size_t answers = 0;
    size_t named_for_work = 0;
    bool is_one_name = *namings[0].student.name;
    bool is_numbered = true;
    for (size_t i = 0; i < count; i++) {
        const char *name = namings[i].student.name;
        is_one_name &= strcmp(name, namings[0].student.name) == 0;
        is_numbered &= has_student_number(&namings[i]);
        answers += may_hold_answer(namings[i].file);
        named_for_work += *name && names_only_work(name_words(arena, name));
    }
    size_t users = count_users(namings, count);
    if (is_one_name && (users > 1 || answers > MOST_ANSWERS_OF_ONE_STUDENT))
        return false;
    if (is_numbered && users <= MOST_SECTIONS && 2 * answers >= 3 * users)
        return false;
    return users && 2 * named_for_work <= count;
}

// Re-upload Submissions finds the student and the attachment by the numbers in the name, and shows
// the file under the attachment's own name.
static const char *feedback_name(Arena *arena, const Student *student, const char *entry) {
    (void)student;
    return arena_string(arena, base_name(entry));
}

const PlatformRules canvas_rules = {"canvas",
                                    "canvas",
                                    read_name,
                                    review,
                                    .feedback_name = feedback_name,
                                    .id_heading = "ID",
                                    .marks_late_work = true};
