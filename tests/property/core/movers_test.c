// Each host's movers do what movers.h says. Those for AVX-512 are compiled here too, for this host.
#define LANE_BYTES 64
#define MOVERS widest_movers
#include "emu/core/movers.c" // NOLINT(bugprone-suspicious-include)

#include "tests/property/generate/generate.h"
#include "tests/support/test.h"

// Past two blocks, so that every tail occurs.
enum { LONGEST = 70, MOST_STRIDE = 3, ROOM = MOST_STRIDE * LONGEST + 8 };

typedef struct {
    uint64_t words[ROOM];
} Words;

static Words random_words(Random *random) {
    Words words;
    for (size_t i = 0; i < ROOM; i++)
        words.words[i] = random_next(random);
    return words;
}

#define assert_same(actual, expected) ck_assert(memcmp(&(actual), &(expected), sizeof(Words)) == 0)

static void check_moves(Random *random, const Movers *movers, size_t count, unsigned size) {
    const SizedMovers *sized = sized_movers(movers, size);
    Words values = random_words(random);
    Words mask = random_words(random);
    Words actual = random_words(random);
    Words expected = actual;
    sized->merge(actual.words + 1, values.words, mask.words, count);
    for (size_t i = 0; i < count; i++)
        if (mask_has(mask.words, i))
            packed_put(expected.words + 1, i, size, packed_get(values.words, i, size));
    assert_same(actual, expected);

    movers->copy(actual.words + 1, mask.words, count * size);
    memcpy(expected.words + 1, mask.words, count * size);
    assert_same(actual, expected);

    size_t stride = (size_t)random_between(random, 0, MOST_STRIDE);
    sized->load_spaced(actual.words, (uint8_t *)values.words, (int64_t)(stride * size), count);
    for (size_t i = 0; i < count; i++)
        packed_put(expected.words, i, size, packed_get(values.words, i * stride, size));
    assert_same(actual, expected);

    sized->store_spaced(mask.words, (uint8_t *)actual.words, (int64_t)(stride * size), count);
    for (size_t i = 0; i < count; i++)
        packed_put(expected.words, i * stride, size, packed_get(mask.words, i, size));
    assert_same(actual, expected);
}

static void check_conversions(Random *random, const Movers *movers, size_t count) {
    Words values = random_words(random);
    Words wide = {0};
    Words halves = {0};
    Words mask = {0};
    Words addresses = {0};
    movers->widen(wide.words, values.words, count);
    ck_assert(movers->narrow(halves.words, wide.words, count));
    ck_assert(memcmp(halves.words, values.words, count * 4) == 0);
    ck_assert(movers->narrow(halves.words, values.words, count) == !count);
    movers->pack(mask.words, values.words, count);
    movers->ramp(wide.words, 5, 3, count);
    AddressSpan span = movers->offset(addresses.words, 100, wide.words, count);
    for (size_t i = 0; i < count; i++)
        ck_assert(mask_has(mask.words, i) == (values.words[i] & 1) &&
                  addresses.words[i] == 105 + 3 * i);
    ck_assert(!count || (span.lowest == 105 && span.highest == 102 + 3 * count));
}

TEST_EACH(every_width_moves_the_same_elements, LONGEST + 1) {
    Random random = {(uint64_t)_i};
    const Movers *const sets[] = {&portable_movers, best_movers(), &widest_movers};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        check_moves(&random, sets[i], (size_t)_i, 4);
        check_moves(&random, sets[i], (size_t)_i, 8);
        check_conversions(&random, sets[i], (size_t)_i);
    }
}
