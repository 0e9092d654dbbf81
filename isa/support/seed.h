#pragma once

#include "isa/support/random.h"

#include <string.h>

// A number for a text, the same on every host. Students' variants and test data depend on it, so it
// never changes.
static inline uint64_t seed_from_bytes(uint64_t seed, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        seed = random_next(&(Random){seed ^ ((const unsigned char *)bytes)[i]});
    return random_next(&(Random){seed});
}

static inline uint64_t seed_from(uint64_t seed, const char *text) {
    return seed_from_bytes(seed, text, strlen(text));
}
