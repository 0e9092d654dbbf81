#include "emu/timing/range_times.h"

#include "isa/support/limits.h"

static int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// A node spans the `size` addresses from `begin`, and overlaps the range.
static void tree_record(RangeTimes *times, uint32_t index, uint64_t begin, uint64_t size,
                        const TimedRange *range) {
    RangeNode *node = &times->tree.items[index];
    node->latest = later(node->latest, range->cycle);
    if (range->low <= begin && begin + size - 1 <= range->high) {
        node->whole = later(node->whole, range->cycle);
        return;
    }
    size /= 2;
    for (size_t half = 0; half < 2; half++, begin += size) {
        if (range->high < begin || range->low >= begin + size)
            continue;
        if (!times->tree.items[index].halves[half]) {
            times->tree.items[index].halves[half] = (uint32_t)times->tree.count;
            array_push(&times->tree, (RangeNode){0});
        }
        tree_record(times, times->tree.items[index].halves[half], begin, size, range);
    }
}

static void tree_search(const RangeTimes *times, uint32_t index, uint64_t begin, uint64_t size,
                        TimedRange *query) {
    const RangeNode *node = &times->tree.items[index];
    if (node->latest <= query->cycle || query->high < begin || query->low >= begin + size)
        return;
    if (query->low <= begin && begin + size - 1 <= query->high) {
        query->cycle = node->latest;
        return;
    }
    query->cycle = later(query->cycle, node->whole);
    for (size_t half = 0; half < 2; half++)
        if (node->halves[half])
            tree_search(times, node->halves[half], begin + half * (size / 2), size / 2, query);
}

static void archive(RangeTimes *times, const TimedRange *range, int64_t floor) {
    if (times->tree.count && times->tree.items[0].latest <= floor)
        times->tree.count = 0;
    if (!times->tree.count)
        array_push(&times->tree, (RangeNode){0});
    tree_record(times, 0, 0, LIMIT_MEMORY_BYTES, range);
}

void range_times_record(RangeTimes *times, uint64_t low, uint64_t high, int64_t cycle,
                        int64_t floor) {
    if (cycle <= floor || low > high)
        return;
    if (times->count == RECENT_RANGES) {
        const TimedRange *oldest = &times->recent[times->oldest];
        if (oldest->cycle > floor)
            archive(times, oldest, floor);
        times->oldest = (times->oldest + 1) % RECENT_RANGES;
        times->count--;
    }
    times->latest = later(times->latest, cycle);
    times->recent[(times->oldest + times->count++) % RECENT_RANGES] =
        (TimedRange){low, high, cycle, times->latest};
}

int64_t range_times_search(const RangeTimes *times, uint64_t low, uint64_t high, int64_t at_least) {
    if (low > high)
        return at_least;
    for (unsigned age = times->count; age--;) {
        const TimedRange *range = &times->recent[(times->oldest + age) % RECENT_RANGES];
        if (range->latest_so_far <= at_least)
            return at_least;
        if (range->low <= high && low <= range->high)
            at_least = later(at_least, range->cycle);
    }
    TimedRange query = {.low = low, .high = high, .cycle = at_least};
    if (times->tree.count)
        tree_search(times, 0, 0, LIMIT_MEMORY_BYTES, &query);
    return query.cycle;
}

void range_times_free(RangeTimes *times) {
    array_free(&times->tree);
}
