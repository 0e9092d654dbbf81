// A file being written under a temporary name. A device or pipe is written in place.
#include "emu/host/file_batch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Draft base;
    int descriptor;    // or -1
    FileChange change; // zeroed unless there is a temporary name
} DiskDraft;

// Standard output or error, if the shell has sent that to this file, as /dev/stdout may mean.
// Otherwise 0.
static int stream_into(const struct stat *file) {
    struct stat other;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (fstat(stream, &other) == 0 && S_ISREG(other.st_mode) && other.st_dev == file->st_dev &&
            other.st_ino == file->st_ino)
            return stream;
    return 0;
}

bool disk_is_printed_to(Files *files, const char *path) {
    (void)files;
    struct stat status;
    return stat(path, &status) == 0 && stream_into(&status);
}

// These three return a descriptor, or -1.
static int open_scratch(void) {
    FILE *file = tmpfile();
    int descriptor = file ? dup(fileno(file)) : -1;
    if (file)
        fclose(file);
    return descriptor;
}

// A file that is replaced keeps its mode, and the links that lead to it.
static int open_temporary(Disk *disk, const char *path, const struct stat *existing,
                          FileChange *change) {
    if (existing && access(path, W_OK) != 0)
        return -1;
    const char *linked = existing ? disk->files.resolve(&disk->files, path, &disk->arena) : NULL;
    const char *target = linked ? linked : arena_string(&disk->arena, path);
    // Earlier drafts have the lower numbers.
    for (size_t number = disk->changes.count;; number++) {
        const char *name = temporary_name(disk, target, number, "part");
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                              existing ? existing->st_mode & 0777 : 0666);
        if (descriptor >= 0 && existing)
            fchmod(descriptor, existing->st_mode & 0777);
        if (descriptor >= 0)
            *change = (FileChange){target, name};
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static int open_output(Disk *disk, const char *path, FileChange *change) {
    struct stat status;
    if (stat(path, &status) != 0)
        return open_temporary(disk, path, NULL, change);
    if (stream_into(&status))
        return dup(stream_into(&status));
    return S_ISREG(status.st_mode) ? open_temporary(disk, path, &status, change)
                                   : open(path, O_WRONLY | O_CLOEXEC);
}

Draft *disk_begin(Files *files, const char *path) {
    DiskDraft *draft = allocate(1, sizeof *draft);
    draft->descriptor = path ? open_output((Disk *)files, path, &draft->change) : open_scratch();
    draft->base.problem = draft->descriptor < 0 ? strerror(errno) : NULL;
    return &draft->base;
}

void disk_add(Draft *draft, const void *bytes, size_t size) {
    for (size_t done = 0; done < size && !draft->problem;) {
        ssize_t written =
            write(((DiskDraft *)draft)->descriptor, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            draft->problem = strerror(errno);
    }
}

bool disk_read_back(const Draft *draft, uint64_t offset, void *bytes, size_t size) {
    return pread(((const DiskDraft *)draft)->descriptor, bytes, size, (off_t)offset) ==
           (ssize_t)size;
}

const char *disk_end(Files *files, Draft *draft, bool keeps) {
    DiskDraft own = *(DiskDraft *)draft;
    free(draft);
    const char *problem = own.base.problem;
    if (own.descriptor >= 0 && close(own.descriptor) != 0 && !problem)
        problem = strerror(errno);
    if (own.change.draft && keeps && !problem)
        array_push(&((Disk *)files)->changes, own.change);
    else if (own.change.draft)
        unlink(own.change.draft);
    return problem;
}
