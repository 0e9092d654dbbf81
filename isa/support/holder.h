// One list of the heap blocks that a structure holds serves both to copy it and to free it.
//
// To copy, assign the structure and go through the list, which gives the copy blocks of its own. To
// free, go through the same list with `frees` set. A block that is left out then leaks, and the
// sanitized tests say so.
#pragma once

#include "isa/support/array.h"
#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uintptr_t original;
    size_t size;
    char *copy;
} CopiedBlock;

typedef struct {
    size_t bytes; // copied so far
    ARRAY(CopiedBlock) blocks;
    bool sorted;
} Copier;

// Zeroed, it copies.
typedef struct {
    bool frees;
    Copier copier;
    ARRAY(void *) doomed; // still valid, so that what they point to can be listed next
} Holder;

// Returns what the pointer should now be. `block` may be NULL.
void *hold_block(Holder *holder, void *block, size_t bytes, bool is_aligned);
void hold_buffer(Holder *holder, Buffer *buffer);
void holder_finish(Holder *holder);

#define HOLD(holder, pointer, count, is_aligned)                                                   \
    ((pointer) = (__typeof__(pointer))hold_block(                                                  \
         holder, (void *)(pointer), (count) * sizeof(__typeof__(*(pointer))), is_aligned))
#define hold_items(holder, pointer, count) HOLD(holder, pointer, count, false)
// For a block from allocate_aligned.
#define hold_aligned(holder, pointer, count) HOLD(holder, pointer, count, true)
#define hold_array(holder, array)                                                                  \
    (hold_items(holder, (array)->items, (array)->count), (void)((array)->capacity = (array)->count))

// Linked blocks are copied and noted first, and each pointer is then aimed at its block's copy.
void *copy_block(Copier *copier, const void *block, size_t count, size_t size);
// Returns the copy.
void *copier_note(Copier *copier, const void *original, void *copy, size_t size);
// The same place in the copy of the noted block that holds `pointer`. NULL if none does.
void *copier_find(Copier *copier, const void *pointer);
#define repoint(copier, pointer) ((pointer) = copier_find(copier, pointer))
