// A node's private memory. A page is allocated, and filled from the image, when first touched.
#pragma once

#include "isa/image.h"
#include "isa/support/holder.h"
#include "isa/support/limits.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "values are copied to memory as they are");

enum {
    PAGE_BITS = 14,
    PAGE_BYTES = 1 << PAGE_BITS,
    TABLE_BITS = 8,
    TABLE_PAGES = 1 << TABLE_BITS,
    TABLE_BYTES = PAGE_BYTES * TABLE_PAGES,
    TABLE_COUNT = LIMIT_MEMORY_BYTES >> (PAGE_BITS + TABLE_BITS),
};

typedef struct {
    const Image *image;
    // Addresses run from `low` to just below `size`. The tables wrap round, so the two may lie
    // anywhere (memory_origin).
    uint64_t low, size;
    uint64_t committed, commit_limit; // in bytes
    uint8_t **tables[TABLE_COUNT];
} Memory;

// Returns NULL past `commit_limit`, or when the host has no more memory.
uint8_t *memory_commit(Memory *memory, uint64_t address);
// Copy any range. False when it leaves memory or a page cannot be committed.
bool memory_read(Memory *memory, uint64_t address, void *bytes, size_t size);
bool memory_write(Memory *memory, uint64_t address, const void *bytes, size_t size);
// memory_read that commits no page, so that looking cannot bring a run to its memory limit.
bool memory_peek(const Memory *memory, uint64_t address, void *bytes, size_t size);
void memory_hold(Memory *memory, Holder *holder);

// The address from which memory_bytes counts.
static inline uint64_t memory_origin(const Image *image) {
    return image->lowest_address - image->lowest_address % TABLE_BYTES;
}

static inline bool memory_contains(const Memory *memory, uint64_t address, uint64_t size) {
    return address >= memory->low && address <= memory->size && size <= memory->size - address;
}

// The table for an address inside memory, or NULL if none of its pages has been touched.
static inline uint8_t **memory_table(const Memory *memory, uint64_t address) {
    return memory->tables[address / TABLE_BYTES % TABLE_COUNT];
}

static inline uint8_t *table_page(uint8_t *const *table, uint64_t address) {
    return table[address >> PAGE_BITS & (TABLE_PAGES - 1)];
}

// The page that holds an address inside memory, or NULL if it has not been touched.
static inline uint8_t *memory_page(const Memory *memory, uint64_t address) {
    uint8_t **table = memory_table(memory, address);
    return table ? table_page(table, address) : NULL;
}

// The byte at an address inside memory, valid to the end of its page; or NULL as memory_commit.
static inline uint8_t *memory_at(Memory *memory, uint64_t address) {
    uint8_t *page = memory_page(memory, address);
    return UNLIKELY(!page) ? memory_commit(memory, address) : page + address % PAGE_BYTES;
}

// How much of a range lies in the page where it begins.
static inline size_t memory_run(uint64_t address, size_t size) {
    size_t room = PAGE_BYTES - address % PAGE_BYTES;
    return size < room ? size : room;
}
