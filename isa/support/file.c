#include "isa/support/file.h"

#include "isa/support/decode.h"
#include "isa/support/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *file_read(const char *path, size_t limit, Buffer *bytes) {
    static const char too_large[] = "the file is larger than the limit (see docs/limits.md)";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return strerror(errno);
    struct stat status;
    const char *problem = NULL;
    if (fstat(descriptor, &status) == 0 && (unsigned long long)status.st_size > limit)
        problem = too_large;
    while (!problem) {
        char chunk[32768];
        ssize_t size = read(descriptor, chunk, sizeof chunk);
        if (size == 0)
            break;
        if (size < 0)
            problem = strerror(errno);
        else if (bytes->length + (size_t)size > limit)
            problem = too_large;
        else
            buffer_append(bytes, chunk, (size_t)size);
    }
    close(descriptor);
    return problem;
}

const char *file_read_text(const char *path, Buffer *text) {
    Buffer bytes = {0};
    const char *problem = file_read(path, LIMIT_FILE_BYTES, &bytes);
    if (!problem)
        problem = decode_text(buffer_text(&bytes), bytes.length, text);
    buffer_free(&bytes);
    return problem;
}

static const char *write_and_close(int descriptor, const char *bytes, size_t size) {
    if (descriptor < 0)
        return strerror(errno);
    const char *problem = NULL;
    while (size && !problem) {
        ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            problem = strerror(errno);
        }
    }
    return close(descriptor) != 0 && !problem ? strerror(errno) : problem;
}

const char *file_write(const char *path, const void *bytes, size_t size) {
    // Devices and pipes are written in place: a rename would replace them.
    if (file_is_special(path))
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size);

    struct stat status;
    bool exists = stat(path, &status) == 0;
    char *linked = exists ? realpath(path, NULL) : NULL;
    const char *target = linked ? linked : path;
    Buffer draft = {0};
    buffer_printf(&draft, "%s.%ld.part", target, (long)getpid());
    int descriptor = open(draft.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          exists ? status.st_mode & 0777 : 0666);
    const char *problem = write_and_close(descriptor, bytes, size);
    if (!problem && rename(draft.data, target) != 0)
        problem = strerror(errno);
    if (problem && descriptor >= 0)
        unlink(draft.data);
    buffer_free(&draft);
    free(linked);
    return problem;
}

bool file_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

void file_beside(Buffer *path, const char *from, const char *name) {
    const char *slash = strrchr(from, '/');
    if (slash && name[0] != '/')
        buffer_append(path, from, (size_t)(slash - from) + 1);
    buffer_add(path, name);
}
