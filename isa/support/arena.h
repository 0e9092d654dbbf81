// Many small allocations that are freed together. A zeroed arena is ready to use.
#pragma once

#include "isa/support/buffer.h"

typedef struct {
    struct ArenaBlock *newest;
    size_t used;
} Arena;

// Zero-filled and aligned for any type.
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t size);
void *arena_duplicate(Arena *arena, const void *bytes, size_t size);
char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_string(Arena *arena, const char *text);
// The text of a buffer, which is then freed.
char *arena_take(Arena *arena, Buffer *text);
PRINTF_LIKE(2, 3) char *arena_printf(Arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vprintf(Arena *arena, const char *format, va_list arguments);
void arena_free(Arena *arena);

// As array_push (array.h), for an array that is freed with the arena and never by array_free.
#define arena_push(arena, array, ...)                                                              \
    ((array)->items = arena_make_room(arena, (array)->items, (array)->count, &(array)->capacity,   \
                                      sizeof(__typeof__(*(array)->items))),                        \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)
__attribute__((returns_nonnull)) void *arena_make_room(Arena *arena, void *items, size_t count,
                                                       size_t *capacity, size_t size);
