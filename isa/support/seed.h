#pragma once

#include "isa/support/random.h"

// A number for a text, the same on every host. Students' variants and test data depend on it, so it
// never changes.
static inline uint64_t seed_from(uint64_t seed, const char *text) {
    for (; *text; text++)
        seed = random_next(&(Random){seed ^ (unsigned char)*text});
    return random_next(&(Random){seed});
}
