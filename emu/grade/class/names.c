#include "emu/grade/class/names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static size_t digits_at(const char *text) {
    return strspn(text, "0123456789");
}

// Full Name_participantid_assignsubmission_file, and then _NAME if the download has no folders.
static bool read_moodle(Arena *arena, const char *entry, Student *student, const char **file) {
    static const char marker[] = "_assignsubmission_";
    const char *end = strstr(entry, marker);
    const char *id = end;
    while (id && id > entry && isdigit((unsigned char)id[-1]))
        id--;
    if (id == end || id == entry || id[-1] != '_')
        return false;
    *student = (Student){arena_copy(arena, id, (size_t)(end - id)),
                         arena_copy(arena, entry, (size_t)(id - entry) - 1), PLATFORM_MOODLE};
    const char *rest = strchr(end + strlen(marker), '_');
    *file = rest && rest[1] ? rest + 1 : entry;
    return true;
}

// name[_LATE]_userid_attachmentid_NAME, or name_userid_text.html for an answer typed in a box.
static bool read_canvas(Arena *arena, const char *entry, Student *student, const char **file) {
    for (const char *at = entry; *at && (at = strchr(at + 1, '_'));) {
        size_t id = digits_at(at + 1);
        const char *rest = at + 1 + id;
        size_t attachment = id && *rest == '_' ? digits_at(rest + 1) : 0;
        bool is_typed = id && (strcmp(rest, "_text.html") == 0 || strcmp(rest, "_link.html") == 0);
        if (!is_typed && !(attachment && rest[1 + attachment] == '_' && rest[2 + attachment]))
            continue;
        bool is_date = id == 4 && attachment == 2 && digits_at(rest + 2 + attachment) == 2;
        if (is_date)
            return false;
        size_t name = (size_t)(at - entry);
        size_t suffix = strlen("_LATE");
        bool late = name > suffix && strncasecmp(at - suffix, "_LATE", suffix) == 0;
        *student =
            (Student){arena_copy(arena, at + 1, id),
                      arena_copy(arena, entry, late ? name - suffix : name), PLATFORM_CANVAS, late};
        *file = is_typed ? rest + 1 : rest + 2 + attachment;
        return true;
    }
    return false;
}

static size_t stem_length(const char *path) {
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? (size_t)(dot - path) : strlen(path);
}

Student student_of(Arena *arena, const char *entry, bool is_folder, const char **file) {
    Student student;
    if (read_moodle(arena, entry, &student, file) ||
        (!is_folder && read_canvas(arena, entry, &student, file)))
        return student;
    *file = entry;
    return plain_student(arena, entry, is_folder);
}

Student plain_student(Arena *arena, const char *entry, bool is_folder) {
    return (Student){arena_copy(arena, entry, is_folder ? strlen(entry) : stem_length(entry)), ""};
}

size_t student_number_length(const char *id) {
    size_t digits = digits_at(id);
    bool name_follows = (id[digits] & 0x80) || (id[digits] && strchr("-_+ ", id[digits]) &&
                                                !isdigit((unsigned char)id[digits + 1]));
    return digits && name_follows ? digits : strlen(id);
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool has_extension(const char *path, const char *extensions) {
    const char *own = path + stem_length(path);
    size_t length = strlen(own);
    for (const char *at = extensions; length && at; at = strchr(at + 1, '.'))
        if (strncasecmp(at, own, length) == 0 && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

static bool is_part(const char *part, size_t length, const char *name) {
    return length == strlen(name) && strncasecmp(part, name, length) == 0;
}

bool is_litter(const char *path) {
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool is_dots = is_part(path, length, ".") || is_part(path, length, "..");
        if ((*path == '.' && !is_dots) || (length && path[length - 1] == '~') ||
            is_part(path, length, "__MACOSX") || is_part(path, length, "Thumbs.db") ||
            is_part(path, length, "desktop.ini"))
            return true;
    }
    return false;
}

bool leaves_its_folder(const char *path) {
    bool leaves =
        *path == '/' || (isalpha((unsigned char)path[0]) && path[1] == ':' && path[2] == '/');
    for (size_t length = 0; *path && !leaves; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        leaves = is_part(path, length, "..");
    }
    return leaves;
}

bool names_same_file(const char *submitted, const char *wanted) {
    size_t stem = stem_length(wanted);
    if (strncasecmp(submitted, wanted, stem) != 0)
        return false;
    const char *rest = submitted + stem;
    if (*rest == '-' && digits_at(rest + 1))
        rest += 1 + digits_at(rest + 1);
    return strcasecmp(rest, wanted + stem) == 0;
}
