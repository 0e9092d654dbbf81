// Whole files in and out. Reading and writing return NULL, or the cause of their failure.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>

const char *file_read(const char *path, size_t limit, Buffer *bytes);
// Reads at most LIMIT_FILE_BYTES and decodes them (decode.h).
const char *file_read_text(const char *path, Buffer *text);
// An existing file is replaced only once the new one is complete.
const char *file_write(const char *path, const void *bytes, size_t size);

// file_write in steps, for a file too long to hold in memory.
typedef struct {
    const char *problem; // the first failure
    int descriptor;
    Buffer path, target; // empty for a device or pipe, which is written in place
} FileDraft;

// After a failure there is nothing to release, though the other two may still be called.
const char *file_begin(FileDraft *draft, const char *path);
// Writes at once, so give it large pieces.
void file_add(FileDraft *draft, const void *bytes, size_t size);
// Puts the draft in place if `keep` is set and nothing failed, and else removes it.
const char *file_finish(FileDraft *draft, bool keep);

// Whether the path names a pipe, device or folder.
bool file_is_special(const char *path);
// Appends the path that `name` means when it is written inside the file `from`.
void file_beside(Buffer *path, const char *from, const char *name);
