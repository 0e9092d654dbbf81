#include "isa/support/holder.h"

#include <string.h>

void *copy_block(Copier *copier, const void *block, size_t count, size_t size) {
    copier->bytes += count * size;
    return memcpy(reallocate(NULL, count, size), block, count * size);
}

void *hold_block(Holder *holder, void *block, size_t bytes, bool is_aligned) {
    if (block && holder->frees) {
        array_push(&holder->doomed, block);
        return block;
    }
    if (!block || !bytes)
        return NULL;
    holder->copier.bytes += bytes;
    return memcpy(is_aligned ? allocate_aligned(bytes, 1) : reallocate(NULL, bytes, 1), block,
                  bytes);
}

void hold_buffer(Holder *holder, Buffer *buffer) {
    Buffer held = *buffer;
    *buffer = (Buffer){0};
    if (holder->frees)
        buffer_free(&held);
    else if (held.length)
        buffer_append(buffer, held.data, held.length);
    holder->copier.bytes += buffer->capacity;
}

void holder_finish(Holder *holder) {
    array_each (block, &holder->doomed)
        free(*block);
    free((void *)holder->doomed.items);
    array_free(&holder->copier.blocks);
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
