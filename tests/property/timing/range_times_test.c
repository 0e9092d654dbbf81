// RangeTimes answers as a plain list of every recorded range would.
#include "emu/timing/range_times.h"
#include "isa/support/limits.h"
#include "tests/property/generate/generate.h"
#include "tests/support/test.h"

#include <inttypes.h>

enum { RECORDS = 300, QUERIES_PER_RECORD = 4 };

// Now and then empty, which is low > high.
static TimedRange random_range(Random *random, int64_t begin, int64_t size) {
    if (one_in(random, 30))
        return (TimedRange){.low = 1, .high = 0};
    int64_t low = random_between(random, 0, size - 1);
    int64_t high = low + random_between(random, 0, one_in(random, 8) ? size : size / 32);
    return (TimedRange){.low = (uint64_t)(begin + low),
                        .high = (uint64_t)(begin + (high < size ? high : size - 1))};
}

static int64_t latest_in_list(const TimedRange *list, size_t count, TimedRange query) {
    int64_t latest = query.cycle;
    for (const TimedRange *range = list; range < list + count; range++) {
        uint64_t low = range->low > query.low ? range->low : query.low;
        uint64_t high = range->high < query.high ? range->high : query.high;
        if (low <= high && range->cycle > latest)
            latest = range->cycle;
    }
    return latest;
}

static void free_times(RangeTimes *times) {
    Holder holder = {.frees = true};
    range_times_hold(times, &holder);
    holder_finish(&holder);
}

TEST_EACH(agrees_with_a_list, 150) {
    static const int64_t sizes[] = {8, 100, 4096, 1 << 20, LIMIT_MEMORY_BYTES};
    Random random = {(uint64_t)_i};
    int64_t size = PICK(&random, sizes);
    int64_t places[] = {0, (LIMIT_MEMORY_BYTES - size) / 2, LIMIT_MEMORY_BYTES - size};
    int64_t begin = PICK(&random, places);
    int64_t horizon = random_between(&random, 50, 2000);

    RangeTimes times = {0};
    TimedRange list[RECORDS];
    int64_t floor = 0;
    bool overflowed = false;
    for (size_t count = 0; count < RECORDS;) {
        // A leap leaves everything recorded in the past, which lets the tree start afresh.
        floor += one_in(&random, 80) ? horizon : random_between(&random, 0, 2);
        TimedRange range = random_range(&random, begin, size);
        range.cycle = floor + random_between(&random, -2, horizon);
        range_times_record(&times, range.low, range.high, range.cycle, floor);
        list[count++] = range;
        overflowed = overflowed || times.tree.count;
        for (int i = 0; i < QUERIES_PER_RECORD; i++) {
            TimedRange query = random_range(&random, begin, size);
            query.cycle = floor + (i % 2 ? random_between(&random, 0, horizon) : 0);
            int64_t expected = latest_in_list(list, count, query);
            int64_t actual = range_times_latest(&times, query.low, query.high, query.cycle);
            if (actual != expected)
                ck_abort_msg("after %zu records: %" PRId64 ", not %" PRId64, count, actual,
                             expected);
        }
    }
    ck_assert_msg(overflowed, "the tree was never used");
    free_times(&times);
}

enum { SERIES = 24, LONGEST_SERIES = 12, MIDDLE = 1000 };

// Few shapes, so that some come again.
static RangeSeries random_series(Random *random, int64_t floor) {
    static const int64_t steps[] = {-64, -8, 0, 3, 8, 64};
    uint64_t low = MIDDLE + 100 * (uint64_t)random_between(random, 0, 2);
    RangeSeries series = {.low = low, .high = low + (one_in(random, 2) ? 7 : 23)};
    series.cycle = floor + random_between(random, 1, 200);
    series.step = PICK(random, steps);
    series.shift = one_in(random, 4) ? 0 : 5;
    series.count = one_in(random, 4) ? 1 : LONGEST_SERIES;
    return series;
}

TEST_EACH(a_series_counts_as_its_ranges, 150) {
    Random random = {(uint64_t)_i};
    TimedRange again = random_range(&random, MIDDLE - 200, 600);
    RangeTimes times = {0};
    TimedRange list[SERIES * LONGEST_SERIES];
    size_t count = 0;
    for (int64_t made = 0, floor = 0; made < SERIES; made++) {
        floor += one_in(&random, 10) ? 200 : random_between(&random, 0, 10);
        RangeSeries series = random_series(&random, floor);
        range_times_archive_series(&times, &series, floor);
        for (uint64_t i = 0; i < series.count; i++)
            list[count++] = (TimedRange){series.low - i * (uint64_t)series.step,
                                         series.high - i * (uint64_t)series.step,
                                         series.cycle - (int64_t)i * series.shift};
        for (int i = 0; i < 1 << _i % 7; i++) {
            TimedRange query = one_in(&random, 3) ? again : random_range(&random, 200, 1800);
            query.cycle = floor + (i % 2 ? random_between(&random, 0, 200) : 0);
            if (query.low <= query.high &&
                range_times_search_archive(&times, query.low, query.high, query.cycle) !=
                    latest_in_list(list, count, query))
                ck_abort_msg("wrong after %zu ranges", count);
        }
    }
    free_times(&times);
}

// Two arrays are walked in step, and each strip is used twice, with a pause now and then.
TEST_EACH(a_long_walk_is_remembered_in_few_series, 2) {
    enum { STRIPS = 50000, BYTES = 256, APART = 1 << 28, PAUSES_EVERY = 1000 };
    RangeTimes times = {0};
    for (uint64_t use = 0; use < 2 * (uint64_t)STRIPS; use++) {
        uint64_t strip = use / 2;
        for (uint64_t low = strip * BYTES; low < 2 * (uint64_t)APART; low += APART)
            range_times_record(&times, low, low + BYTES - 1,
                               (int64_t)(1 + use % 2 + strip * 3 + strip / PAUSES_EVERY), 0);
    }
    ck_assert_uint_eq(times.tree.count, 0);
    for (uint64_t strip = 7; strip < STRIPS; strip += 1249) {
        uint64_t address = (uint64_t)_i * APART + strip * BYTES + strip % BYTES;
        ck_assert_int_eq(range_times_latest(&times, address, address, 0),
                         (int64_t)(2 + strip * 3 + strip / PAUSES_EVERY));
    }
    free_times(&times);
}
