// The file system, as a host's files. disk.c reads, draft.c writes, and file_batch.c commits.
//
// The files that are written belong together: afterwards they are all new, or all as they were.
// Each is first written under a temporary name beside its place. Committing renames them, and
// undoes those renames if one fails.
#pragma once

#include "isa/support/host.h"

typedef struct {
    const char *target;
    const char *draft; // NULL if the target is to be removed
    const char *aside; // where the old file waits during the commit, or NULL
} FileChange;

typedef struct {
    Files files;
    ARRAY(FileChange) changes;
    Names new_folders; // outermost first
    Arena arena;       // of their names
} Disk;

// It holds nothing until something is written, nor after that is committed.
Disk disk_files(void);
