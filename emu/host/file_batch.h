// The members of a Disk's Files that change it.
#pragma once

#include "emu/host/disk.h"
#include "emu/host/file.h"

// draft.c
bool disk_is_printed_to(Files *files, const char *path);
Draft *disk_begin(Files *files, const char *path);
void disk_add(Draft *draft, const void *bytes, size_t size);
bool disk_read_back(const Draft *draft, uint64_t offset, void *bytes, size_t size);
const char *disk_end(Files *files, Draft *draft, bool keeps);

// file_batch.c
// A hidden name in the folder of `path`, since a rename cannot leave its file system.
const char *temporary_name(Disk *disk, const char *path, size_t number, const char *extension);
const char *disk_make_folder(Files *files, const char *path);
void disk_remove(Files *files, const char *path);
const char *disk_commit(Files *files, bool keeps, Buffer *failed);
