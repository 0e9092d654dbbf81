#include "isa/support/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// The largest holds several huge pages, which spare a long source most of its page faults.
enum { FIRST_BLOCK = 2048, LARGEST_BLOCK = 8 << 20 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->newest || size > arena->newest->size - arena->used) {
        size_t room = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK;
        room = room > LARGEST_BLOCK ? LARGEST_BLOCK : room;
        room = room < size ? size : room;
        ArenaBlock *block = allocate_dense(1, sizeof *block + room);
        block->older = arena->newest;
        block->size = room;
        *arena = (Arena){.newest = block};
    }
    arena->used += size;
    return arena->newest->bytes + arena->used - size;
}

void *arena_duplicate(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = *capacity ? *capacity * 2 : 8;
    void *larger = arena_allocate(arena, *capacity * size);
    return items ? memcpy(larger, items, count * size) : larger;
}

char *arena_copy(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_string(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

char *arena_take(Arena *arena, Buffer *text) {
    char *copy = arena_copy(arena, text->data, text->length);
    buffer_free(text);
    return copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    return arena_take(arena, &text);
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->used = 0;
}
