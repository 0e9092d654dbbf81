#include "emu/host/file.h"

#include "emu/host/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *file_read(const char *path, size_t limit, Buffer *bytes) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return strerror(errno);
    struct stat status;
    const char *problem = NULL;
    size_t expected = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    if (expected > limit)
        problem = file_too_large(limit);
    else if (expected)
        buffer_reserve(bytes, expected);
    while (!problem) {
        char chunk[32768];
        ssize_t size = read(descriptor, chunk, sizeof chunk);
        if (size == 0)
            break;
        if (size < 0)
            problem = strerror(errno);
        else if (bytes->length + (size_t)size > limit)
            problem = file_too_large(limit);
        else
            buffer_append(bytes, chunk, (size_t)size);
    }
    close(descriptor);
    return problem;
}

const char *file_write(const char *path, const void *bytes, size_t size) {
    Disk disk = disk_files();
    Files *files = &disk.files;
    Draft *draft = files->begin(files, path);
    files->add(draft, bytes, size);
    const char *unwritten = files->end(files, draft, true);
    FREED_BY(buffer_free) Buffer failed = {0};
    const char *unplaced = files->commit(files, true, &failed);
    return unwritten ? unwritten : unplaced;
}
