#include "emu/host/memory_files.h"
#include "isa/support/text.h"

#include <string.h>

static const char missing[] = "No such file or directory";
static const char not_a_folder[] = "Not a directory";
static const char not_a_file[] = "Is a directory";

// Each name with a slash before it, so that the root is empty.
static const char *absolute(const char *path, Buffer *out) {
    for (; *path; path += *path == '/') {
        size_t length = strcspn(path, "/");
        bool is_dots = length <= 2 && strspn(path, ".") == length;
        if (!is_dots)
            buffer_printf(out, "/%.*s", (int)length, path);
        else if (length == 2 && out->length)
            buffer_truncate(out, (size_t)(strrchr(out->data, '/') - out->data));
        path += length;
    }
    return buffer_text(out);
}

// The place of the first file whose path is not before this one.
static size_t place_of(const MemoryFiles *memory, const char *path) {
    size_t low = 0;
    for (size_t high = memory->given.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(memory->given.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const MemoryFile *find(const Files *files, const char *path) {
    const MemoryFiles *memory = (const MemoryFiles *)files;
    FREED_BY(buffer_free) Buffer whole = {0};
    size_t place = place_of(memory, absolute(path, &whole));
    bool is_there = *path && place < memory->given.count &&
                    strcmp(memory->given.items[place].path, buffer_text(&whole)) == 0;
    return is_there ? &memory->given.items[place] : NULL;
}

static void insert(MemoryFiles *memory, MemoryFile file) {
    size_t place = place_of(memory, file.path);
    array_push(&memory->given, file);
    MemoryFile *at = &memory->given.items[place];
    memmove(at + 1, at, (memory->given.count - 1 - place) * sizeof *at);
    *at = file;
}

static FileFacts inspect(Files *files, const char *path) {
    const MemoryFile *file = find(files, path);
    if (!file)
        return (FileFacts){FILE_MISSING, missing};
    return (FileFacts){file->is_folder ? FILE_FOLDER : FILE_REGULAR, .size = file->bytes.length,
                       .identity = {(uintptr_t)file->path}};
}

static const char *read_whole(Files *files, const char *path, size_t limit, Buffer *bytes) {
    const MemoryFile *file = find(files, path);
    if (!file || file->is_folder)
        return file ? not_a_file : missing;
    if (bytes->length + file->bytes.length > limit)
        return file_too_large(limit);
    buffer_append(bytes, buffer_text(&file->bytes), file->bytes.length);
    return NULL;
}

static size_t copy_part(const MemoryFile *file, uint64_t offset, void *bytes, size_t size) {
    if (!file || offset >= file->bytes.length)
        return 0;
    size_t left = file->bytes.length - (size_t)offset;
    memcpy(bytes, file->bytes.data + offset, size < left ? size : left);
    return size < left ? size : left;
}

static size_t read_at(Files *files, const char *path, uint64_t offset, void *bytes, size_t size) {
    return copy_part(find(files, path), offset, bytes, size);
}

static const char *list(Files *files, const char *path, Arena *arena, Names *names) {
    const MemoryFiles *memory = (const MemoryFiles *)files;
    const MemoryFile *folder = find(files, path);
    if (!folder || !folder->is_folder)
        return folder ? not_a_folder : missing;
    const char *lead = arena_printf(arena, "%s/", folder->path);
    for (size_t i = place_of(memory, lead); i < memory->given.count; i++) {
        const char *inside = memory->given.items[i].path;
        if (!starts_with(inside, lead))
            break;
        if (!strchr(inside + strlen(lead), '/'))
            array_push(names, arena_string(arena, inside + strlen(lead)));
    }
    return NULL;
}

static const char *resolve(Files *files, const char *path, Arena *arena) {
    const MemoryFile *file = find(files, path);
    return file ? arena_string(arena, file->path) : NULL;
}

static bool is_printed_to(Files *files, const char *path) {
    (void)files;
    (void)path;
    return false;
}

static const char *why_unwritable(MemoryFiles *memory, const char *path) {
    const MemoryFile *old = find(&memory->files, path);
    if (old)
        return old->is_folder ? not_a_file : NULL;
    const MemoryFile *folder = find(&memory->files, arena_printf(&memory->arena, "%s/..", path));
    return !folder || !*path ? missing : folder->is_folder ? NULL : not_a_folder;
}

static Draft *begin(Files *files, const char *path) {
    MemoryFiles *memory = (MemoryFiles *)files;
    MemoryFile *file = allocate(1, sizeof *file);
    if (path)
        *file = (MemoryFile){{why_unwritable(memory, path)}, arena_string(&memory->arena, path)};
    return &file->base;
}

static void add(Draft *draft, const void *bytes, size_t size) {
    if (!draft->problem)
        buffer_append(&((MemoryFile *)draft)->bytes, bytes, size);
}

static bool read_back(const Draft *draft, uint64_t offset, void *bytes, size_t size) {
    return copy_part((const MemoryFile *)draft, offset, bytes, size) == size;
}

static const char *end(Files *files, Draft *draft, bool keeps) {
    MemoryFile *file = (MemoryFile *)draft;
    const char *problem = draft->problem;
    if (keeps && !problem)
        array_push(&((MemoryFiles *)files)->written, *file);
    else
        buffer_free(&file->bytes);
    free(file);
    return problem;
}

static const char *kept_absolute(MemoryFiles *memory, const char *path) {
    FREED_BY(buffer_free) Buffer whole = {0};
    return arena_string(&memory->arena, absolute(path, &whole));
}

static const char *make_folder(Files *files, const char *path) {
    MemoryFiles *memory = (MemoryFiles *)files;
    const MemoryFile *old = find(files, path);
    if (old || !*path)
        return !old ? missing : old->is_folder ? NULL : not_a_folder;
    const char *whole = kept_absolute(memory, path);
    for (const char *slash = whole; slash;) {
        slash = strchr(slash + 1, '/');
        const char *part =
            slash ? arena_copy(&memory->arena, whole, (size_t)(slash - whole)) : whole;
        old = find(files, part);
        if (!old)
            insert(memory, (MemoryFile){.path = part, .is_folder = true});
        else if (!old->is_folder)
            return not_a_folder;
    }
    return NULL;
}

// The files are the caller's, who is told which of them to remove.
static void remove_file(Files *files, const char *path) {
    (void)files;
    (void)path;
}

static const char *commit(Files *files, bool keeps, Buffer *failed) {
    (void)failed;
    MemoryFiles *memory = (MemoryFiles *)files;
    while (!keeps && memory->written.count)
        buffer_free(&memory->written.items[--memory->written.count].bytes);
    return NULL;
}

MemoryFiles memory_files(void) {
    MemoryFiles memory = {{inspect, read_whole, read_at, list, resolve, is_printed_to, begin, add,
                           read_back, end, make_folder, remove_file, commit}};
    insert(&memory, (MemoryFile){.path = "", .is_folder = true});
    return memory;
}

const char *memory_files_give(MemoryFiles *memory, const char *path, Buffer bytes) {
    const char *whole = kept_absolute(memory, path);
    const char *problem =
        !*whole || find(&memory->files, whole)
            ? "a folder or another file has that name"
            : make_folder(&memory->files, arena_printf(&memory->arena, "%s/..", whole));
    if (problem)
        buffer_free(&bytes);
    else
        insert(memory, (MemoryFile){.path = whole, .bytes = bytes});
    return problem;
}

void memory_files_free(MemoryFiles *memory) {
    commit(&memory->files, false, NULL);
    array_each (file, &memory->given)
        buffer_free(&file->bytes);
    array_free(&memory->given);
    array_free(&memory->written);
    arena_free(&memory->arena);
}
