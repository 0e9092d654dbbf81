// UTF-8 text: what people type, folded to what readers expect, and made safe to show.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

// Reads one character and returns its size. A stray byte reads as U+FFFD of size 1.
size_t text_next(const char *text, size_t size, int32_t *character);
bool text_is_ascii(const char *text, size_t size);
bool text_is_utf8(const char *text, size_t size);
// The first byte that is no part of a UTF-8 character, or NULL.
const char *text_first_stray(const char *text, size_t size);
// Terminal columns: a Chinese character takes two.
size_t text_width(const char *text, size_t size);

// Whether the text is one of the words, which have bars between them, in any ASCII letter case.
bool text_is_one_of(const char *text, const char *words);

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static inline bool starts_in_any_case(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

static inline size_t digits_at(const char *text) {
    return strspn(text, "0123456789");
}

// A line without its LF. Zeroed, it stands before the first.
typedef struct {
    const char *text;
    int length; // as printf's %.*s takes it
} TextLine;

// False past the last.
bool text_next_line(const char *text, TextLine *line);

// A circled number, such as ①.
bool text_is_list_number(int32_t character);
// Appends the plain form of a character: ASCII for full-width forms, unusual spaces, dashes and
// curly quotes, "1." for a circled list number, and nothing for invisible characters.
void text_fold_character(Buffer *out, int32_t character);
// Stray bytes are kept. Afterwards `out->data` is not NULL, even if nothing visible was there.
void text_fold(Buffer *out, const char *text, size_t size);

// Appends valid UTF-8, with U+FFFD for each stray byte.
void text_add_valid(Buffer *out, const char *text, size_t size);
// Appends text that cannot steer a terminal: control characters other than tab and line feed, and
// direction overrides, appear as escapes.
void text_add_visible(Buffer *out, const char *text, size_t size);

// The fewest digits that read back as the same value.
void text_add_double(Buffer *out, double value);
void text_add_float(Buffer *out, float value);
// A whole decimal or 0x number with nothing after it. Leading zeros do not make it octal.
bool text_to_integer(const char *text, int64_t *value);
