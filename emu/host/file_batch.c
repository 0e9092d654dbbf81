#include "emu/host/file_batch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *temporary_name(Disk *disk, const char *path, size_t number, const char *extension) {
    Buffer name = {0};
    file_beside(&name, path, ".chime");
    buffer_printf(&name, "-%ld-%zu.%s", (long)getpid(), number, extension);
    return arena_take(&disk->arena, &name);
}

const char *disk_make_folder(Files *files, const char *path) {
    Disk *disk = (Disk *)files;
    size_t length = strlen(path);
    for (size_t end = 1; end <= length; end++) {
        if (path[end] && path[end] != '/')
            continue;
        const char *folder = arena_copy(&disk->arena, path, end);
        int cause = mkdir(folder, 0777) == 0 ? 0 : errno;
        if (!cause)
            array_push(&disk->new_folders, folder);
        else if (files->inspect(files, folder).kind != FILE_FOLDER)
            return strerror(cause);
    }
    return length ? NULL : strerror(ENOENT);
}

void disk_remove(Files *files, const char *path) {
    Disk *disk = (Disk *)files;
    array_push(&disk->changes, (FileChange){arena_string(&disk->arena, path)});
}

// Some file systems cannot sync, and say so with EINVAL.
static const char *sync_path(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    const char *problem = fsync(descriptor) == 0 || errno == EINVAL ? NULL : strerror(errno);
    close(descriptor);
    return problem;
}

static void sync_folders(Disk *disk) {
    const char *last = "";
    array_each (change, &disk->changes) {
        Buffer folder = {0};
        file_beside(&folder, change->target, ".");
        if (strcmp(folder.data, last) != 0)
            sync_path(folder.data);
        last = arena_take(&disk->arena, &folder);
    }
}

// A link keeps the old file in its place until the new one takes it. FAT has no links.
static bool set_aside(FileChange *change, const char *aside) {
    if ((change->draft && link(change->target, aside) == 0) || rename(change->target, aside) == 0)
        change->aside = aside;
    return change->aside || errno == ENOENT;
}

static void undo(const FileChange *change, bool was_placed) {
    if (change->aside)
        rename(change->aside, change->target);
    else if (was_placed && change->draft)
        unlink(change->target);
}

static const char *put_in_place(Disk *disk, Buffer *failed) {
    for (size_t i = 0; i < disk->changes.count; i++) {
        FileChange *change = &disk->changes.items[i];
        if (set_aside(change, temporary_name(disk, change->target, i, "old")) &&
            (!change->draft || rename(change->draft, change->target) == 0))
            continue;
        const char *problem = strerror(errno);
        buffer_add(failed, change->target);
        undo(change, false);
        while (i--)
            undo(&disk->changes.items[i], true);
        return problem;
    }
    return NULL;
}

static bool replaces_a_file(const Disk *disk) {
    array_each (change, &disk->changes)
        if (access(change->target, F_OK) == 0)
            return true;
    return false;
}

// Syncing keeps a power cut from trading an old file for an empty one. It is slow, and where every
// file is new there is none to lose.
static const char *make_changes(Disk *disk, Buffer *failed) {
    if (!replaces_a_file(disk))
        return put_in_place(disk, failed);
    array_each (change, &disk->changes) {
        const char *problem = change->draft ? sync_path(change->draft) : NULL;
        if (problem) {
            buffer_add(failed, change->target);
            return problem;
        }
    }
    const char *problem = put_in_place(disk, failed);
    if (!problem)
        sync_folders(disk);
    return problem;
}

static void clean_up(const Disk *disk, bool committed) {
    array_each (change, &disk->changes) {
        if (change->draft && !committed)
            unlink(change->draft);
        // An old file that could not be put back is all that is left of it.
        if (change->aside && (committed || access(change->target, F_OK) == 0))
            unlink(change->aside);
    }
    for (size_t i = disk->new_folders.count; !committed && i--;)
        rmdir(disk->new_folders.items[i]);
}

const char *disk_commit(Files *files, bool keeps, Buffer *failed) {
    Disk *disk = (Disk *)files;
    // Ctrl-C waits until the files agree again.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const char *problem = keeps ? make_changes(disk, failed) : NULL;
    clean_up(disk, keeps && !problem);
    sigprocmask(SIG_SETMASK, &before, NULL);
    array_free(&disk->changes);
    array_free(&disk->new_folders);
    arena_free(&disk->arena);
    return problem;
}
