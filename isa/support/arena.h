// Many small allocations that are freed together. A zeroed arena is ready to use.
#pragma once

#include "isa/support/allocate.h"

#include <stdarg.h>

typedef struct {
    struct ArenaBlock *newest;
    size_t used;
} Arena;

// Zero-filled and aligned for any type.
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t size);
char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_string(Arena *arena, const char *text);
PRINTF_LIKE(2, 3) char *arena_printf(Arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vprintf(Arena *arena, const char *format, va_list arguments);
void arena_free(Arena *arena);
