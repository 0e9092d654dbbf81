// Deep copies of linked structures: copy the blocks, then point each pointer at its block's copy.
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

// Zeroed, it is ready.
typedef struct {
    size_t bytes; // copied so far
    ARRAY(CopiedBlock) blocks;
    bool sorted;
} Copier;

// A new block with the same contents, or NULL for NULL.
void *copy_block(Copier *copier, const void *block, size_t count, size_t size);
// The same, aligned as allocate_aligned's.
void *copy_aligned(Copier *copier, const void *block, size_t count, size_t size);
// Notes a copy for copier_find, and returns it.
void *copier_note(Copier *copier, const void *original, void *copy, size_t size);
// The same place in the copy of the noted block that holds `pointer`. NULL if none does.
void *copier_find(Copier *copier, const void *pointer);
void copier_free(Copier *copier);

// These give a bitwise copy of an array or buffer contents of its own.
#define unshare_array(copier, array)                                                               \
    ((array)->items = (__typeof__((array)->items))copy_block(                                      \
         copier, (array)->count ? (const void *)(array)->items : NULL, (array)->count,             \
         sizeof(__typeof__(*(array)->items))),                                                     \
     (void)((array)->capacity = (array)->count))
void unshare_buffer(Copier *copier, Buffer *buffer);

#define repoint(copier, pointer) ((pointer) = copier_find(copier, pointer))
