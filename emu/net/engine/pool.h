// Records of one size that never move, are reused at once and are all freed together.
#pragma once

#include "isa/support/array.h"

#include <string.h>

enum { POOL_BLOCK = 64 };

// Zeroed, it is empty. A record begins with a pointer, which in a spare one leads to the next.
typedef struct {
    ARRAY(void *) blocks;
    void *spare;
} Pool;

static inline void pool_give_back(Pool *pool, void *record) {
    memcpy(record, (void *)&pool->spare, sizeof pool->spare);
    pool->spare = record;
}

// The record's contents are left to the caller.
static inline void *pool_take(Pool *pool, size_t size) {
    void *record = pool->spare;
    if (record) {
        memcpy((void *)&pool->spare, record, sizeof pool->spare);
        return record;
    }
    char *block = allocate_aligned(POOL_BLOCK, size);
    array_push(&pool->blocks, block);
    for (size_t i = POOL_BLOCK - 1; i > 0; i--)
        pool_give_back(pool, block + i * size);
    return block;
}
