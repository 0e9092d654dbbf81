// A map of stretches must equal a tag for every byte.
#include "emu/sanitizer/type_map.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

enum { BYTES = 64, CHANGES = 200 };

TEST_EACH(a_map_equals_an_array, 20) {
    Random random = {(uint64_t)_i};
    TypeMap map = type_map_of(TAG_NONE);
    Tag bytes[BYTES + 1] = {0};
    for (int change = 0; change < CHANGES; change++) {
        uint64_t low = random_next(&random) % BYTES;
        uint64_t size = 1 + random_next(&random) % (BYTES - low) / 4;
        Tag tag = (Tag)(random_next(&random) % 3);
        type_map_set(&map, range_of(low, size), tag);
        memset(bytes + low, tag, size);
        bool agrees = true;
        for (uint64_t at = 0; at < BYTES; at++) {
            ByteRange same = {0, BYTES};
            agrees &= type_map_at(&map, at, &same) == bytes[at] &&
                      (same.high == at) == (bytes[at + 1] != bytes[at]);
        }
        ck_assert(agrees);
    }
    type_map_free(&map);
}
