#include "isa/support/allocate.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE_BYTES = 2 << 20, EXIT_INTERNAL = 4 };

static void *or_give_up(void *block) {
    if (!block) {
        fputs("chime: error: out of memory\n", stderr);
        _Exit(EXIT_INTERNAL);
    }
    return block;
}

static size_t total_size(size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        or_give_up(NULL);
    return total ? total : 1;
}

void *allocate(size_t count, size_t size) {
    return or_give_up(calloc(1, total_size(count, size)));
}

void *reallocate(void *block, size_t count, size_t size) {
    return or_give_up(realloc(block, total_size(count, size)));
}

void *allocate_dense(size_t count, size_t size) {
    char *block = allocate(count, size);
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)block % HUGE_PAGE_BYTES;
    if (count * size >= skipped + HUGE_PAGE_BYTES)
        madvise(block + skipped, count * size - skipped, MADV_HUGEPAGE);
#endif
    return block;
}

void *allocate_aligned(size_t count, size_t size) {
    size_t total = (total_size(count, size) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return memset(or_give_up(aligned_alloc(CACHE_LINE, total)), 0, total);
}
