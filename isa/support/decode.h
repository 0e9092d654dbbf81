// The first step of every reader: a file's bytes become UTF-8 text with LF line ends.
#pragma once

#include "isa/support/buffer.h"

// Accepts UTF-8, UTF-16 and UTF-32 (with a BOM; UTF-16 also without), GB18030 and Windows-1252.
// A Markdown code fence around the whole text is dropped. Returns NULL, or why the bytes are not
// text.
const char *decode_text(const char *bytes, size_t size, Buffer *text);
