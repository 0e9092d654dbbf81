// Random operands that lean towards the edges of each type.
#pragma once

#include "isa/support/random.h"

typedef enum { POOL_BITS, POOL_INTEGERS, POOL_REALS, POOL_OFFSETS, POOL_COUNT } Pool;

// Eight bytes, filled with elements of so many bits.
uint64_t random_word(Random *random, Pool pool, unsigned bits);
