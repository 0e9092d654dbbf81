// Whole files, for a program that has no Host. Both return NULL, or the cause of their failure.
#pragma once

#include "isa/support/host.h"

const char *file_read(const char *path, size_t limit, Buffer *bytes);
// Afterwards the file is new, or as it was.
const char *file_write(const char *path, const void *bytes, size_t size);
