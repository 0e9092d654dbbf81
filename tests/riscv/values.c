#include "tests/riscv/values.h"

#include "isa/element.h"

static uint64_t random_integer(Random *random, unsigned bits) {
    uint64_t near = (uint64_t)random_between(random, -2, 2);
    switch (random_between(random, 0, 5)) {
    case 0: return near;
    case 1: return ((uint64_t)1 << (bits - 1)) + near;
    case 2: return ((uint64_t)1 << random_between(random, 0, bits - 1)) + near;
    case 3: return (uint64_t)random_between(random, -8, 70);
    case 4: return random_next(random) >> random_between(random, 0, 63);
    default: return random_next(random);
    }
}

static int64_t random_exponent(Random *random, int64_t bias) {
    switch (random_between(random, 0, 15)) {
    case 0: return 0;
    case 1: return 2 * bias + 1;
    case 2: return random_between(random, 0, 3);
    case 3: return 2 * bias - random_between(random, 0, 2);
    case 4: return random_between(random, 0, 2 * bias);
    case 5: return bias / 2 + random_between(random, -12, 2); // products underflow
    case 6:
        return bias + (16 << random_between(random, 0, 2)) -
               random_between(random, 0, 2); // integers overflow
    case 7:
        return bias > 127 ? bias + random_between(random, -152, -124)
                          : bias + 23; // floats underflow
    default: return bias + random_between(random, -3, 8);
    }
}

static uint64_t random_real(Random *random, unsigned bits) {
    unsigned fraction_bits = bits == 64 ? 52 : 23;
    uint64_t all = ((uint64_t)1 << fraction_bits) - 1;
    const uint64_t fractions[] = {0,
                                  all - (uint64_t)random_between(random, 0, 1),
                                  (uint64_t)random_between(random, 0, 3),
                                  random_next(random) << (fraction_bits - 3),
                                  random_next(random) << random_between(random, 0, fraction_bits),
                                  random_next(random)};
    uint64_t exponent = (uint64_t)random_exponent(random, bits == 64 ? 1023 : 127);
    return random_next(random) << (bits - 1) | exponent << fraction_bits |
           (fractions[random_between(random, 0, COUNT_OF(fractions) - 1)] & all);
}

uint64_t random_word(Random *random, Pool pool, unsigned bits) {
    uint64_t word = 0;
    for (unsigned at = 0; at < 64; at += bits) {
        uint64_t element = pool == POOL_OFFSETS ? (uint64_t)random_between(random, 0, 2047)
                           : pool == POOL_REALS && bits >= 32 ? random_real(random, bits)
                           : pool == POOL_BITS                ? random_next(random)
                                                              : random_integer(random, bits);
        word |= (element & UINT64_MAX >> (64 - bits)) << at;
    }
    return word;
}
