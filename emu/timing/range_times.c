#include "emu/timing/range_times.h"

#include "emu/timing/moment.h"
#include "isa/support/limits.h"

enum { MOST_WAITING = 1 << 16, FEWEST_PLACES = 16 };
enum { PRICE_OF_PLANTING = 8 }; // a range, in series searched
enum { JOINS_FROM = MOST_WAITING / 4 * 3, SERIES_TO_JOIN = 8 };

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

static void plant_series(RangeTimes *times, const RangeSeries *series) {
    TimedRange range = {series->low, series->high, series->cycle};
    uint64_t step = (uint64_t)series->step;
    for (uint64_t left = series->count; left && range.cycle > times->floor; left--) {
        tree_record(times, 0, 0, LIMIT_MEMORY_BYTES, &range);
        range = (TimedRange){range.low - step, range.high - step, range.cycle - series->shift};
    }
}

static void plant_waiting(RangeTimes *times) {
    if (times->tree.count && times->tree.items[0].latest <= times->floor)
        times->tree.count = 0;
    if (!times->tree.count)
        array_push(&times->tree, (RangeNode){0});
    array_each (series, &times->waiting)
        plant_series(times, series);
    times->waiting.count = times->places.count = 0;
    times->waiting_ranges = times->searched = 0;
}

ALWAYS_INLINE bool are_alike(const RangeSeries *one, const RangeSeries *other) {
    return one->low == other->low && one->high == other->high && one->count == other->count &&
           one->step == other->step && one->shift == other->shift;
}

// Where this series has its place, or else the empty one that it would take.
ALWAYS_INLINE uint32_t *place_of(const RangeTimes *times, const RangeSeries *series) {
    uint64_t key = series->low + (series->high << 16) + (series->count << 32);
    for (uint64_t i = key * 0x9e3779b97f4a7c15U >> 40;; i++) {
        uint32_t *place = &times->places.items[i & (times->places.count - 1)];
        if (!*place || are_alike(&times->waiting.items[*place - 1], series))
            return place;
    }
}

static void double_places(RangeTimes *times) {
    size_t count = (size_t)later((int64_t)times->places.count * 2, FEWEST_PLACES);
    for (times->places.count = 0; times->places.count < count;)
        array_push(&times->places, 0);
    for (uint32_t i = 0; i < times->waiting.count; i++)
        *place_of(times, &times->waiting.items[i]) = i + 1;
}

// Whether a single range carries on a series, or begins one with the range just below it.
static bool join(RangeSeries *series, const RangeSeries *range) {
    int64_t step = (int64_t)(range->low - series->low);
    int64_t shift = range->cycle - series->cycle;
    bool follows = series->count > 1 ? step == series->step && shift == series->shift
                                     : range->low == series->high + 1 && shift >= 0;
    if (!follows || range->high - range->low != series->high - series->low)
        return false;
    *series = (RangeSeries){range->low, range->high, range->cycle, step, shift, series->count + 1};
    return true;
}

// As a load is by a store to the same place. The two would break each other's series.
static bool is_outlasted(const RangeTimes *times, const RangeSeries *range) {
    for (const TimedRange *other = times->recent; other < times->recent + RECENT_RANGES; other++)
        if (other->low == range->low && other->high == range->high && other->cycle > range->cycle)
            return true;
    return false;
}

// A series that grows is no longer found at its place, and so is not replaced when its loop comes
// round again. Ranges are therefore joined only once there are too many to keep apart.
static bool join_latest(RangeTimes *times, const RangeSeries *range) {
    if (times->waiting.count < JOINS_FROM || range->count > 1)
        return false;
    if (is_outlasted(times, range))
        return true;
    for (size_t age = 1; age <= SERIES_TO_JOIN; age++)
        if (join(&times->waiting.items[times->waiting.count - age], range))
            return true;
    return false;
}

__attribute__((noinline)) static void add_waiting(RangeTimes *times, RangeSeries series) {
    if (join_latest(times, &series)) {
        times->waiting_ranges++;
        return;
    }
    if (times->waiting.count == MOST_WAITING)
        plant_waiting(times);
    if (times->places.count <= times->waiting.count * 4)
        double_places(times);
    array_push(&times->waiting, series);
    *place_of(times, &series) = (uint32_t)times->waiting.count;
    times->waiting_ranges += series.count;
}

ALWAYS_INLINE size_t asked_in_ring(const RangeTimes *times) {
    return times->asked_count < ASKED_RANGES ? times->asked_count : ASKED_RANGES;
}

// Keeps true what lets a search be skipped.
ALWAYS_INLINE void widen_bounds(RangeTimes *times, const RangeSeries *series) {
    uint64_t reach = (uint64_t)series->step * (series->count - 1);
    uint64_t low = series->low - (series->step > 0 ? reach : 0);
    uint64_t high = series->high - (series->step < 0 ? reach : 0);
    bool is_first = times->latest_archived <= times->floor;
    times->lowest = is_first || low < times->lowest ? low : times->lowest;
    times->highest = is_first || high > times->highest ? high : times->highest;
    times->latest_archived = later(times->latest_archived, series->cycle);
    for (TimedRange *asked = times->asked; asked < times->asked + asked_in_ring(times); asked++)
        if (asked->low <= high && low <= asked->high)
            asked->cycle = later(asked->cycle, series->cycle);
}

ALWAYS_INLINE void archive(RangeTimes *times, RangeSeries series, int64_t floor) {
    times->floor = floor;
    widen_bounds(times, &series);
    uint32_t place = times->places.count ? *place_of(times, &series) : 0;
    if (UNLIKELY(!place)) {
        add_waiting(times, series);
        return;
    }
    int64_t *cycle = &times->waiting.items[place - 1].cycle;
    *cycle = later(*cycle, series.cycle);
}

void range_times_archive(RangeTimes *times, const TimedRange *range, int64_t floor) {
    archive(times, (RangeSeries){range->low, range->high, range->cycle, .count = 1}, floor);
}

void range_times_archive_series(RangeTimes *times, const RangeSeries *series, int64_t floor) {
    if (series->step)
        archive(times, *series, floor);
    else
        range_times_archive(times, &(TimedRange){series->low, series->high, series->cycle}, floor);
}

// Going back, the ranges must move `from` bytes to reach the query, and pass it after `to`.
static void search_series(const RangeSeries *series, TimedRange *query) {
    int64_t down = (int64_t)(series->low - query->high);
    int64_t up = (int64_t)(query->low - series->high);
    int64_t from = series->step < 0 ? up : down;
    int64_t to = series->step < 0 ? -down : -up;
    int64_t step = series->step < 0 ? -series->step : series->step;
    if (to < 0 || from > step * (int64_t)(series->count - 1))
        return;
    int64_t back = from > 0 ? (from + step - 1) / step : 0;
    if (back * step <= to)
        query->cycle = later(query->cycle, series->cycle - back * series->shift);
}

static void search(RangeTimes *times, TimedRange *query) {
    times->searched += times->waiting.count;
    if (times->searched > times->waiting_ranges * PRICE_OF_PLANTING)
        plant_waiting(times);
    array_each (series, &times->waiting)
        search_series(series, query);
    if (times->tree.count)
        tree_search(times, 0, 0, LIMIT_MEMORY_BYTES, query);
}

int64_t range_times_search_archive(RangeTimes *times, uint64_t low, uint64_t high,
                                   int64_t at_least) {
    if (times->latest_archived <= at_least || high < times->lowest || low > times->highest)
        return at_least;
    for (TimedRange *asked = times->asked; asked < times->asked + asked_in_ring(times); asked++)
        if (asked->low <= low && high <= asked->high && asked->cycle <= at_least)
            return at_least;
    TimedRange query = {.low = low, .high = high, .cycle = at_least};
    search(times, &query);
    times->asked[times->asked_count++ % ASKED_RANGES] = query;
    return query.cycle;
}

void range_times_hold(RangeTimes *times, Holder *holder) {
    hold_array(holder, &times->waiting);
    hold_array(holder, &times->places);
    hold_array(holder, &times->tree);
}
