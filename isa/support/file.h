// Whole files in and out. Reading and writing return NULL, or the cause of their failure.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>

const char *file_read(const char *path, size_t limit, Buffer *bytes);
// Reads at most LIMIT_FILE_BYTES and decodes them (decode.h).
const char *file_read_text(const char *path, Buffer *text);
// An existing file is replaced only once the new one is complete.
const char *file_write(const char *path, const void *bytes, size_t size);
// Whether the path names a pipe, device or folder.
bool file_is_special(const char *path);
// Appends the path that `name` means when it is written inside the file `from`.
void file_beside(Buffer *path, const char *from, const char *name);
