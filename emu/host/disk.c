#include "emu/host/file_batch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static FileFacts inspect(Files *files, const char *path) {
    (void)files;
    struct stat status;
    bool is_there = lstat(path, &status) == 0;
    bool is_link = is_there && S_ISLNK(status.st_mode);
    if (!is_there || (is_link && stat(path, &status) != 0))
        return (FileFacts){FILE_MISSING, strerror(errno), is_link};
    FileKind kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                    : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                              : FILE_DEVICE;
    return (FileFacts){
        kind, NULL, is_link, (uint64_t)status.st_size, {(uint64_t)status.st_dev, status.st_ino}};
}

static const char *read_whole(Files *files, const char *path, size_t limit, Buffer *bytes) {
    (void)files;
    return file_read(path, limit, bytes);
}

static size_t read_at(Files *files, const char *path, uint64_t offset, void *bytes, size_t size) {
    (void)files;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    ssize_t count = pread(descriptor, bytes, size, (off_t)offset);
    close(descriptor);
    return count < 0 ? 0 : (size_t)count;
}

static const char *list(Files *files, const char *path, Arena *arena, Names *names) {
    (void)files;
    DIR *folder = opendir(path);
    if (!folder)
        return strerror(errno);
    for (const struct dirent *entry = NULL; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            array_push(names, arena_string(arena, entry->d_name));
    closedir(folder);
    return NULL;
}

static const char *resolve(Files *files, const char *path, Arena *arena) {
    (void)files;
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_string(arena, real) : NULL;
    free(real);
    return copy;
}

Disk disk_files(void) {
    return (Disk){{inspect, read_whole, read_at, list, resolve, disk_is_printed_to, disk_begin,
                   disk_add, disk_read_back, disk_end, disk_make_folder, disk_remove, disk_commit}};
}
