#include "emu/grade/class/listing.h"

#include "emu/grade/class/zip.h"

const char not_a_source[] = "it is not a plain text file; hand in the source itself, or a zip";

size_t readable_bytes(const char *name) {
    if (has_extension(name, ".pdf .doc .docx .ppt .pptx .xls .xlsx .odt .pages .png .jpg .jpeg "
                            ".gif .bmp .heic .mp4 .mov .exe .rar .7z .gz .tgz .tar"))
        return 0;
    return has_extension(name, ".zip") ? LIMIT_SUBMISSION_BYTES : LIMIT_SUBMITTED_FILE_BYTES;
}

const char *list_folder(const Host *host, const char *path, Arena *arena, Names *names) {
    Names all = {0};
    const char *problem = host_list(host, path, arena, &all);
    array_each (name, &all)
        if (!is_litter(*name))
            arena_push(arena, names, *name);
    array_free(&all);
    return problem;
}

static bool skip_litter(Listing *listing, const Part *part) {
    if (is_litter(part->name))
        array_push(&listing->skipped, (Skipped){part->entry, "a system or an editor left it"});
    return is_litter(part->name);
}

static bool skip_instructors_own(Listing *listing, const Part *part) {
    const Names *own = &listing->roster->instructors_own;
    const Host *host = listing->roster->host;
    FileFacts entry = host_inspect(host, part->path);
    if (entry.is_link)
        return false;
    array_each (path, own)
        if (is_one_file(entry, host_inspect(host, *path))) {
            array_push(&listing->skipped,
                       (Skipped){part->entry, "it is the assignment, the gradebook or an output"});
            return true;
        }
    return false;
}

static const char *list_class_folder(Listing *listing, const char *path) {
    Arena *arena = &listing->roster->arena;
    Names names = {0};
    const char *problem = host_list(listing->roster->host, path, arena, &names);
    array_each (name, &names) {
        Part part = {decode_name(arena, *name, listing->roster->encoding),
                     .path = arena_printf(arena, "%s/%s", path, *name)};
        if (host_has_folder(listing->roster->host, part.path))
            part.name = arena_printf(arena, "%s/", part.name);
        part.entry = part.name;
        if (!skip_litter(listing, &part) && !skip_instructors_own(listing, &part))
            array_push(&listing->parts, part);
    }
    array_free(&names);
    return problem;
}

static bool spool_entry(void *context, const ZipEntry *entry) {
    Listing *listing = context;
    Roster *roster = listing->roster;
    const char *name = decode_name(&roster->arena, entry->name, roster->encoding);
    while (strncmp(name, "./", 2) == 0)
        name += 2;
    Part part = {name, name, .is_unsafe = leaves_its_folder(name)};
    if (!*name || name[strlen(name) - 1] == '/' || skip_litter(listing, &part))
        return true;
    Buffer bytes = {0};
    part.problem = entry->is_link         ? "it is a symbolic link"
                   : readable_bytes(name) ? zip_read_entry(entry, readable_bytes(name), &bytes)
                                          : not_a_source;
    part.size = part.problem ? 0 : bytes.length;
    Files *files = roster->host->files;
    roster->spool = roster->spool ? roster->spool : files->begin(files, NULL);
    part.offset = roster->spooled_bytes;
    files->add(roster->spool, buffer_text(&bytes), part.size);
    roster->spooled_bytes += (int64_t)part.size;
    buffer_free(&bytes);
    array_push(&listing->parts, part);
    return !roster->spool->problem;
}

size_t first_part_length(const char *name) {
    return strcspn(name, "/");
}

bool read_spooled(const Roster *roster, const Part *part, Buffer *bytes) {
    return roster->host->files->read_back(roster->spool, (uint64_t)part->offset,
                                          buffer_extend(bytes, part->size), part->size);
}

static bool starts_alike(const char *a, const char *b) {
    size_t length = first_part_length(a);
    return length == first_part_length(b) && strncmp(a, b, length) == 0;
}

static bool is_named_by_platform(const char *name) {
    FREED_BY(arena_free) Arena arena = {0};
    size_t length = first_part_length(name);
    return naming_of(&arena, arena_copy(&arena, name, length), name[length]).student.platform !=
           PLATFORM_PLAIN;
}

const char names_nobody[] = "it is not a program, and names no student";

bool is_stray(const char *name) {
    FREED_BY(arena_free) Arena arena = {0};
    return !strchr(name, '/') && is_paperwork(name) && !student_number_in(&arena, name) &&
           !is_named_by_platform(name);
}

// What follows the `skipped` bytes that name a folder; empty for a part outside it.
static const char *inner_name(const Part *part, size_t skipped) {
    return part->is_unsafe || (skipped && !strchr(part->name, '/')) ? "" : part->name + skipped;
}

static bool has_platform_names(const Listing *listing, size_t skipped) {
    array_each (part, &listing->parts)
        if (is_named_by_platform(inner_name(part, skipped)))
            return true;
    return false;
}

// Whether more than one of the entries, after `skipped` bytes of their names, holds a source or a
// zip.
static bool has_several_authors(const Listing *listing, size_t skipped) {
    const char *first = NULL;
    array_each (part, &listing->parts) {
        if (part->is_unsafe || !may_hold_answer(part->name))
            continue;
        first = first ? first : part->name + skipped;
        if (!starts_alike(first, part->name + skipped))
            return true;
    }
    return false;
}

// Whether entries, after `skipped` bytes of their names, bear different students' numbers.
static bool has_several_numbers(const Listing *listing, size_t skipped) {
    FREED_BY(arena_free) Arena arena = {0};
    const char *first = NULL;
    array_each (part, &listing->parts) {
        const char *name = inner_name(part, skipped);
        const char *number =
            student_number_in(&arena, arena_copy(&arena, name, first_part_length(name)));
        first = first ? first : number;
        if (number && strcmp(number, first) != 0)
            return true;
    }
    return false;
}

// Zipping a class's folder puts everything under one name. That is not a student if a platform or
// students' numbers name what is in it, or if several entries hold answers and either the zip is
// named after it or they are all folders and zips. Returns the bytes to drop from each name.
static size_t wrapper_length(const Listing *listing, const char *path) {
    const Part *first = NULL;
    bool only_bundles = true;
    size_t length = 0;
    array_each (part, &listing->parts) {
        if (part->is_unsafe || is_stray(part->name))
            continue;
        first = first ? first : part;
        length = first_part_length(first->name) + 1;
        if (!starts_alike(first->name, part->name) || part->name[length - 1] != '/')
            return 0;
        only_bundles &= strchr(part->name + length, '/') || has_extension(part->name, ".zip") ||
                        is_paperwork(part->name);
    }
    if (!first || is_named_by_platform(first->name))
        return 0;
    const char *own = base_name(path);
    bool named_after = strncmp(own, first->name, length - 1) == 0 && own[length - 1] == '.';
    return has_platform_names(listing, length) || has_several_numbers(listing, length) ||
                   (has_several_authors(listing, length) && (named_after || only_bundles))
               ? length
               : 0;
}

static const char *list_class_zip(Listing *listing, const char *path, const Buffer *bytes) {
    const char *problem = zip_visit(listing->roster->host, path, bytes, spool_entry, listing);

    size_t wrapper = wrapper_length(listing, path);
    array_each (part, &listing->parts)
        if (wrapper && strlen(part->name) > wrapper && strncmp(part->name, "../", 3) != 0 &&
            part->name[wrapper - 1] == '/')
            part->name += wrapper;
    return problem;
}

static const Part *lone_part(const Listing *listing) {
    const Part *lone = NULL;
    array_each (part, &listing->parts) {
        if (is_stray(part->name))
            continue;
        if (lone)
            return NULL;
        lone = part;
    }
    return lone;
}

// A folder or zip that holds nothing but a class stands for that class.
static void look_into_lone_entry(Listing *listing) {
    const Part *part = lone_part(listing);
    if (!part || part->problem || is_named_by_platform(part->name))
        return;
    FileFacts facts =
        part->path ? host_inspect(listing->roster->host, part->path) : (FileFacts){FILE_REGULAR};
    if (facts.is_link || (facts.kind != FILE_FOLDER && facts.kind != FILE_REGULAR))
        return;
    FREED_BY(listing_free) Listing inner = {listing->roster};
    FREED_BY(buffer_free) Buffer bytes = {0};
    bool listed = false;
    if (facts.kind == FILE_FOLDER)
        listed = !list_class_folder(&inner, part->path);
    else if (has_extension(part->name, ".zip") &&
             (part->path || read_spooled(listing->roster, part, &bytes)))
        listed = !list_class_zip(&inner, part->path ? part->path : part->name,
                                 part->path ? NULL : &bytes);
    if (listed && (has_platform_names(&inner, 0) || has_several_numbers(&inner, 0))) {
        array_each (skipped, &listing->skipped)
            array_push(&inner.skipped, *skipped);
        array_each (other, &listing->parts)
            if (other != part)
                array_push(&inner.skipped, (Skipped){other->entry, names_nobody});
        Listing outer = *listing;
        *listing = inner;
        inner = outer;
    }
}

const char *list_class(Listing *listing, const char *path) {
    const char *problem = host_has_folder(listing->roster->host, path)
                              ? list_class_folder(listing, path)
                              : list_class_zip(listing, path, NULL);
    look_into_lone_entry(listing);
    return problem;
}

bool is_one_students(const Listing *listing, const char *path) {
    FREED_BY(arena_free) Arena arena = {0};
    const char *name = without_final_slash(&arena, path);
    bool is_folder = host_has_folder(listing->roster->host, path);
    Student student = naming_of(&arena, base_name(name), is_folder).student;
    const char *number = student_number_in(&arena, student.id);
    bool is_named_so = student.platform != PLATFORM_PLAIN ||
                       (!is_folder && number && strcmp(number, student.id) != 0);
    return student.platform == PLATFORM_MOODLE ||
           (is_named_so && !has_platform_names(listing, 0) && !has_several_authors(listing, 0));
}

void listing_free(Listing *listing) {
    array_free(&listing->parts);
    array_free(&listing->skipped);
}
