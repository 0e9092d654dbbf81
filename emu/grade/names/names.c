#include "emu/grade/names/names.h"

#include "isa/support/host.h"

#include <ctype.h>
#include <strings.h>

size_t student_number_length(const char *id) {
    size_t digits = digits_at(id);
    bool name_follows = (id[digits] & 0x80) || (id[digits] && strchr("-_+ ", id[digits]) &&
                                                !isdigit((unsigned char)id[digits + 1]));
    return digits && name_follows ? digits : strlen(id);
}

const char *student_number_in(Arena *arena, const char *text) {
    const char *longest = text;
    for (const char *at = text; *at; at += digits_at(at) ? digits_at(at) : 1)
        longest = digits_at(at) > digits_at(longest) ? at : longest;
    size_t length = digits_at(longest);
    return length >= SHORTEST_STUDENT_NUMBER ? arena_copy(arena, longest, length) : NULL;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_beside(Arena *arena, const char *from, const char *name) {
    Buffer path = {0};
    file_beside(&path, from, name);
    return arena_take(arena, &path);
}

const char *without_final_slash(Arena *arena, const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return arena_copy(arena, path, length);
}

bool lies_inside(const char *path, const char *folder) {
    return path && folder && starts_with(path, folder) && path[strlen(folder)] == '/';
}

// Where the last extension within `length` bytes begins; `length` if there is none.
static size_t last_dot(const char *path, size_t length) {
    size_t start = (size_t)(base_name(path) - path);
    for (size_t at = length; at > start + 1;)
        if (path[--at] == '.')
            return at;
    return length;
}

static bool is_among(const char *extension, size_t length, const char *extensions) {
    for (const char *at = strchr(extensions, '.'); length && at; at = strchr(at + 1, '.'))
        if (strncasecmp(at, extension, length) == 0 && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

bool has_extension(const char *path, const char *extensions) {
    const char *own = path + last_dot(path, strlen(path));
    return is_among(own, strlen(own), extensions);
}

// Windows hides the .txt that Notepad adds.
static size_t length_as_meant(const char *path) {
    size_t outer = last_dot(path, strlen(path));
    size_t inner = last_dot(path, outer);
    return has_extension(path, ".txt") && is_among(path + inner, outer - inner, SOURCE_EXTENSIONS)
               ? outer
               : strlen(path);
}

size_t stem_length(const char *path) {
    return last_dot(path, length_as_meant(path));
}

bool is_source(const char *path) {
    size_t stem = stem_length(path);
    return is_among(path + stem, length_as_meant(path) - stem, SOURCE_EXTENSIONS);
}

bool may_hold_answer(const char *path) {
    return is_source(path) || has_extension(path, ".zip");
}

bool is_paperwork(const char *path) {
    const char *name = base_name(path);
    return !may_hold_answer(name) &&
           (starts_in_any_case(name, "readme") || starts_with(name, "说明") ||
            strcasecmp(name, "Makefile") == 0 ||
            has_extension(name, ".md .htm .html .css .js .xml .yaml .yml .json .csv .tsv .xls "
                                ".xlsx .ods .log .sh .py"));
}

static bool is_part(const char *part, size_t length, const char *name) {
    return length == strlen(name) && strncasecmp(part, name, length) == 0;
}

// Moodle needs a first name, so a student with one name is often given a dot for it.
static bool is_hidden(const char *part, size_t length) {
    const char *marker = strstr(part, "_assignsubmission_");
    bool is_moodles =
        marker && marker < part + length && (part[1] != '_' || isdigit(part[2] & 0x7f));
    return *part == '.' && part[1] != ' ' && !is_moodles && !is_part(part, length, ".") &&
           !is_part(part, length, "..");
}

bool is_litter(const char *path) {
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (is_hidden(path, length) || (length && path[length - 1] == '~') ||
            strncmp(path, "~$", 2) == 0 || is_part(path, length, "__MACOSX") ||
            is_part(path, length, "Thumbs.db") || is_part(path, length, "desktop.ini"))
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

static const char *after_copy_number(const char *text) {
    if (*text == '-' && digits_at(text + 1))
        return text + 1 + digits_at(text + 1);
    const char *open = text + (*text == ' ');
    size_t digits = *open == '(' ? digits_at(open + 1) : 0;
    return digits && open[1 + digits] == ')' ? open + digits + 2 : text;
}

bool names_same_file(const char *submitted, const char *wanted) {
    size_t stem = stem_length(wanted);
    if (strncasecmp(submitted, wanted, stem) != 0)
        return false;
    const char *rest = after_copy_number(submitted + stem);
    size_t extension = strlen(wanted + stem);
    return strncasecmp(rest, wanted + stem, extension) == 0 &&
           (!rest[extension] || strcasecmp(rest + extension, ".txt") == 0);
}

const char *included_name(Arena *arena, TextLine line) {
    static const char directive[] = ".include";
    if (line.length <= (int)strlen(directive))
        return NULL;
    FREED_BY(buffer_free) Buffer folded = {0};
    text_fold(&folded, line.text, (size_t)line.length);
    const char *quote = folded.data + strcspn(folded.data, ";#/\"");
    for (const char *at = folded.data; *quote == '"' && at < quote; at++)
        if (*at == '.' && starts_in_any_case(at, directive))
            return arena_copy(arena, quote + 1, strcspn(quote + 1, "\""));
    return NULL;
}
