// A fully connected layer uses each weight once, so making one must cost about as little as a
// multiply-add. Each random number therefore gives sixteen values.
#include "emu/systolic/space/seeds.h"

#include "emu/systolic/counts.h"

#include <string.h>

Seeds seeds_of(SeededTensor tensor) {
    return (Seeds){{tensor}, .used = SEEDS_AT_ONCE};
}

void seeds_refill(Seeds *seeds) {
    enum { LANES = SEEDS_AT_ONCE / 4 };
    uint16_t lanes[LANES];
    for (int i = 0; i < LANES; i += 4) {
        uint64_t bits = random_next(&seeds->random);
        for (int part = 0; part < 4; part++)
            lanes[i + part] = (uint16_t)(bits >> 16 * part);
    }
    for (int nibble = 0; nibble < 4; nibble++)
        for (int i = 0; i < LANES; i++)
            seeds->ready[nibble * LANES + i] = (int16_t)((lanes[i] >> 4 * nibble & 15) - 8);
    seeds->used = 0;
}

void seeds_take(Seeds *seeds, int16_t *values, int64_t count) {
    while (count > 0) {
        if (seeds->used == SEEDS_AT_ONCE)
            seeds_refill(seeds);
        int64_t taken = lesser(count, SEEDS_AT_ONCE - seeds->used);
        memmove(values, seeds->ready + seeds->used, (size_t)taken * sizeof *values);
        seeds->used += taken;
        values += taken;
        count -= taken;
    }
}
