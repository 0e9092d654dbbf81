// Records of one size that never move, are reused at once and are all freed together.
#pragma once

#include "isa/support/array.h"

enum { POOL_BLOCK = 64 };

// Zeroed, it is empty.
typedef struct {
    ARRAY(void *) blocks, spare;
} Pool;

// The record's contents are left to the caller.
static inline void *pool_take(Pool *pool, size_t size) {
    if (pool->spare.count)
        return pool->spare.items[--pool->spare.count];
    char *block = allocate_aligned(POOL_BLOCK, size);
    array_push(&pool->blocks, block);
    for (size_t i = POOL_BLOCK - 1; i > 0; i--)
        array_push(&pool->spare, block + i * size);
    return block;
}

static inline void pool_give_back(Pool *pool, void *record) {
    array_push(&pool->spare, record);
}

static inline void pool_free(Pool *pool) {
    array_each (block, &pool->blocks)
        free(*block);
    array_free(&pool->blocks);
    array_free(&pool->spare);
}
