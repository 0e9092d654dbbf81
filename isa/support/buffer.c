#include "isa/support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void grow(Buffer *buffer, size_t needed) {
    buffer->capacity = needed > 2 * buffer->capacity ? needed + 64 : 2 * buffer->capacity;
    buffer->data = buffer->data ? reallocate(buffer->data, buffer->capacity, 1)
                                : allocate_dense(buffer->capacity, 1);
}

static inline char *reserve(Buffer *buffer, size_t size) {
    if (UNLIKELY(!buffer->data || buffer->length + size >= buffer->capacity))
        grow(buffer, buffer->length + size + 1);
    return buffer->data + buffer->length;
}

void buffer_reserve(Buffer *buffer, size_t size) {
    *reserve(buffer, size) = '\0';
}

char *buffer_extend(Buffer *buffer, size_t size) {
    char *room = memset(reserve(buffer, size), 0, size + 1);
    buffer->length += size;
    return room;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    char *room = reserve(buffer, size);
    if (size)
        memcpy(room, bytes, size);
    room[size] = '\0';
    buffer->length += size;
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    memcpy(reserve(buffer, 1), (char[]){character, '\0'}, 2);
    buffer->length++;
}

void buffer_repeat(Buffer *buffer, char character, size_t count) {
    memset(buffer_extend(buffer, count), character, count);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *room = reserve(buffer, 0);
    size_t room_size = buffer->capacity - buffer->length;
    int written = vsnprintf(room, room_size, format, arguments);
    size_t size = written < 0 ? 0 : (size_t)written;
    if (size >= room_size)
        vsnprintf(reserve(buffer, size), size + 1, format, again);
    va_end(again);
    buffer->length += size;
    buffer->data[buffer->length] = '\0';
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
