// Many Windows-1252 files are also valid GB18030: "çã" is one Chinese character, and so is a
// no-break space with the letter after it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether the bytes are more ordinary as GB18030 than as Windows-1252.
bool looks_like_gb18030(const char *bytes, size_t size);
