#include "isa/support/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// AddressSanitizer sees only whole blocks, so it is told of a gap after each object.
#if defined __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define GAP 16
#else
#define GAP 0
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

// The largest holds several huge pages, which spare a long source most of its page faults.
enum { FIRST_BLOCK = 2048, LARGEST_BLOCK = 32 << 20 };

// Objects are taken from a block's start and strings from its end, so strings need no padding.
typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size, strings_start;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

static void add_block(Arena *arena, size_t least) {
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK;
    size = size > LARGEST_BLOCK ? LARGEST_BLOCK : size;
    size = size < least ? least : size;
    ArenaBlock *block = allocate_dense(1, sizeof *block + size);
    block->older = arena->newest;
    block->size = block->strings_start = size;
    *arena = (Arena){.newest = block};
}

static ArenaBlock *block_with_room(Arena *arena, size_t size) {
    if (UNLIKELY(!arena->newest || size > arena->newest->strings_start - arena->used))
        add_block(arena, size);
    return arena->newest;
}

void *arena_allocate(Arena *arena, size_t size) {
    size_t room = (size + GAP + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = block_with_room(arena, room);
    char *object = block->bytes + arena->used;
    arena->used += room;
    ASAN_POISON_MEMORY_REGION(object + size, room - size);
    return object;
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
    ArenaBlock *block = block_with_room(arena, length + 1);
    block->strings_start -= length + 1;
    char *copy = block->bytes + block->strings_start;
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
