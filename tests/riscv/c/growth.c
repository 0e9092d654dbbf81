// A block that grows until glibc maps and remaps it, and memory that must come back zero.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t digest(const uint64_t *words, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += words[i] ^ i;
    return sum;
}

int main(void) {
    uint64_t *words = NULL;
    size_t count = 0;
    for (size_t wanted = 5; wanted < 100000; wanted *= 3) {
        uint64_t *longer = realloc(words, wanted * sizeof *words);
        if (!longer)
            abort();
        for (words = longer; count < wanted; count++)
            words[count] = count * 0x9e3779b97f4a7c15U;
        printf("%zu %016lx\n", count, digest(words, count));
    }
    free(words);
    uint64_t *volatile fresh = calloc(count, sizeof *fresh);
    printf("%lx\n", digest(fresh, count));
    free(fresh);
    return -1;
}
