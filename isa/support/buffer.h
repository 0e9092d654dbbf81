// A growable run of bytes, always followed by a NUL. A zeroed buffer is empty and ready to use.
#pragma once

#include "isa/support/allocate.h"

#include <stdarg.h>

typedef struct {
    char *data;
    size_t length, capacity;
} Buffer;

// Makes room for `size` more bytes at once.
void buffer_reserve(Buffer *buffer, size_t size);
// Adds `size` zero bytes and returns where they begin.
char *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_repeat(Buffer *buffer, char character, size_t count);
PRINTF_LIKE(2, 3) void buffer_printf(Buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
void buffer_truncate(Buffer *buffer, size_t length);
void buffer_free(Buffer *buffer);

static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}
