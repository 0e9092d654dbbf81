#include "emu/grade/class/roster.h"

#include "emu/grade/class/zip.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

const char not_a_source[] = "it is not a plain text file; hand in the source itself, or a zip";

size_t readable_bytes(const char *name) {
    if (has_extension(name, ".pdf .doc .docx .ppt .pptx .xls .xlsx .odt .pages .png .jpg .jpeg "
                            ".gif .bmp .heic .mp4 .mov .exe .rar .7z .gz .tgz .tar"))
        return 0;
    return has_extension(name, ".zip") ? LIMIT_SUBMISSION_BYTES : LIMIT_SUBMITTED_FILE_BYTES;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool list_folder(const char *path, Arena *arena, Names *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry = NULL; (entry = readdir(folder));)
        if (entry->d_name[0] != '.' && !is_litter(entry->d_name))
            array_push(names, arena_string(arena, entry->d_name));
    closedir(folder);
    array_sort(names, by_text);
    return true;
}

// Until they are grouped, parts bear their whole names inside the class.
typedef struct {
    Roster *roster;
    ARRAY(Part) parts;
    bool spool_failed;
} Listing;

static const char *decoded(Arena *arena, const char *raw) {
    Buffer name = {0};
    decode_name(raw, &name);
    const char *copy = arena_string(arena, buffer_text(&name));
    buffer_free(&name);
    return copy;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// A folder's name ends in a slash.
static bool list_class_folder(Listing *listing, const char *path) {
    Arena *arena = &listing->roster->arena;
    Names names = {0};
    bool listed = list_folder(path, arena, &names);
    array_each (name, &names) {
        Part part = {decoded(arena, *name), .path = arena_printf(arena, "%s/%s", path, *name)};
        if (is_folder(part.path))
            part.name = arena_printf(arena, "%s/", part.name);
        array_push(&listing->parts, part);
    }
    array_free(&names);
    return listed;
}

static bool spool_entry(void *context, const ZipEntry *entry) {
    Listing *listing = context;
    Roster *roster = listing->roster;
    const char *name = entry->name;
    while (strncmp(name, "./", 2) == 0)
        name += 2;
    if (is_litter(name) || !*name)
        return true;
    Part part = {arena_string(&roster->arena, name), .is_unsafe = leaves_its_folder(name)};
    Buffer bytes = {0};
    part.problem = entry->is_link         ? "it is a symbolic link"
                   : readable_bytes(name) ? zip_read_entry(entry, readable_bytes(name), &bytes)
                                          : not_a_source;
    part.size = part.problem ? 0 : bytes.length;
    roster->spool = roster->spool ? roster->spool : tmpfile();
    part.offset = roster->spool ? ftello(roster->spool) : 0;
    listing->spool_failed =
        !roster->spool || fwrite(buffer_text(&bytes), 1, part.size, roster->spool) != part.size;
    buffer_free(&bytes);
    array_push(&listing->parts, part);
    return !listing->spool_failed;
}

static size_t first_part_length(const char *name) {
    return strcspn(name, "/");
}

static bool starts_alike(const char *a, const char *b) {
    size_t length = first_part_length(a);
    return length == first_part_length(b) && strncmp(a, b, length) == 0;
}

static bool is_named_by_platform(const char *name) {
    Arena arena = {0};
    const char *file = NULL;
    size_t length = first_part_length(name);
    Student student = student_of(&arena, arena_copy(&arena, name, length), name[length], &file);
    arena_free(&arena);
    return student.platform != PLATFORM_OTHER;
}

// Zipping a class's folder puts everything under one name. That is not a student if a platform
// named what is in it, or if it has several entries and the zip is named after it or they are all
// folders and zips. Returns the bytes to drop from each name.
static size_t wrapper_length(const Listing *listing, const char *path) {
    const Part *first = NULL;
    bool several = false;
    bool platform = false;
    bool only_bundles = true;
    size_t length = 0;
    array_each (part, &listing->parts) {
        if (part->is_unsafe)
            continue;
        first = first ? first : part;
        length = first_part_length(first->name) + 1;
        if (!starts_alike(first->name, part->name) || part->name[length - 1] != '/')
            return 0;
        const char *inner = part->name + length;
        several |= !starts_alike(first->name + length, inner);
        platform |= is_named_by_platform(inner);
        only_bundles &= strchr(inner, '/') || has_extension(inner, ".zip");
    }
    if (!first || is_named_by_platform(first->name))
        return 0;
    const char *own = base_name(path);
    bool named_after = strncmp(own, first->name, length - 1) == 0 && own[length - 1] == '.';
    return platform || (several && (named_after || only_bundles)) ? length : 0;
}

static const char *list_class_zip(Listing *listing, const char *path) {
    const char *problem = zip_visit(path, NULL, spool_entry, listing);
    FILE *spool = listing->roster->spool;
    listing->spool_failed |= spool && fflush(spool) != 0;
    size_t wrapper = wrapper_length(listing, path);
    array_each (part, &listing->parts) {
        if (wrapper && strlen(part->name) > wrapper && strncmp(part->name, "../", 3) != 0 &&
            part->name[wrapper - 1] == '/')
            part->name += wrapper;
    }
    return problem;
}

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
    const char *problem = !S_ISDIR(status.st_mode)            ? list_class_zip(&listing, path)
                          : list_class_folder(&listing, path) ? NULL
                                                              : strerror(errno);
    if (listing.spool_failed)
        diagnose_error(diagnostics, (Place){.file = path}, "cannot write a temporary file: %s",
                       strerror(errno));
    if (!listing.parts.count && !problem)
        diagnose_warning(diagnostics, (Place){.file = path}, "there are no submissions in it");
    group_by_student(&listing);
    if (problem)
        add_one(roster, path, NULL, problem, diagnostics);
    array_free(&listing.parts);
    return !listing.spool_failed;
}

void roster_free(Roster *roster) {
    if (roster->spool)
        fclose(roster->spool);
    array_free(&roster->submissions);
    arena_free(&roster->arena);
    *roster = (Roster){0};
}
