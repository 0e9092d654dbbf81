#include "isa/support/copier.h"

#include <string.h>

void *copy_block(Copier *copier, const void *block, size_t count, size_t size) {
    if (!block)
        return NULL;
    copier->bytes += count * size;
    return memcpy(reallocate(NULL, count ? count : 1, size), block, count * size);
}

void *copy_aligned(Copier *copier, const void *block, size_t count, size_t size) {
    copier->bytes += count * size;
    return memcpy(allocate_aligned(count, size), block, count * size);
}

void *copier_note(Copier *copier, const void *original, void *copy, size_t size) {
    array_push(&copier->blocks, (CopiedBlock){(uintptr_t)original, size, copy});
    copier->sorted = false;
    return copy;
}

static int by_original(const void *a, const void *b) {
    return ORDER_OF(((const CopiedBlock *)a)->original, ((const CopiedBlock *)b)->original);
}

static int against_block(const void *address, const void *item) {
    const CopiedBlock *block = item;
    uintptr_t wanted = *(const uintptr_t *)address;
    return wanted < block->original ? -1 : wanted - block->original >= block->size;
}

void *copier_find(Copier *copier, const void *pointer) {
    if (!pointer || !copier->blocks.count)
        return NULL;
    if (!copier->sorted)
        array_sort(&copier->blocks, by_original);
    copier->sorted = true;
    uintptr_t address = (uintptr_t)pointer;
    const CopiedBlock *block =
        bsearch(&address, copier->blocks.items, copier->blocks.count, sizeof *block, against_block);
    return block ? block->copy + (address - block->original) : NULL;
}

void copier_free(Copier *copier) {
    array_free(&copier->blocks);
}

void unshare_buffer(Copier *copier, Buffer *buffer) {
    Buffer shared = *buffer;
    *buffer = (Buffer){0};
    if (shared.length)
        buffer_append(buffer, shared.data, shared.length);
    copier->bytes += buffer->capacity;
}
