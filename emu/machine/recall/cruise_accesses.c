// Shows that a cruise's accesses (cruise.h) stay safe and wait as recorded, and notes them after.
//
// An access waits for the latest of the older ones that it overlaps. Those from before the cruise
// only fall further behind. Among its own, two that move by the same step always overlap at the
// same distance in trips, and any other two are taken to overlap wherever they might.
#include "emu/machine/recall/cruise.h"

static ByteRange range_on(const Stage *stage, uint64_t trip) {
    return (ByteRange){line_at(stage->measures[0], trip), line_at(stage->measures[1], trip)};
}

static int64_t step_of(const Stage *stage) {
    return (int64_t)stage->measures[0].step;
}

static bool is_regular(const Stage *stage) {
    const Leg *leg = stage->leg;
    ByteRange first = range_on(stage, 0);
    return leg->role == ROLE_ACCESS && is_counter(&stage->use, leg->operation.a) &&
           is_counter(&stage->use, leg->operation.b) && !stage->operands[1].step &&
           first.low <= first.high && range_holds(leg->window, first);
}

static void stay_in_window(Cruise *cruise, const Stage *stage) {
    ByteRange first = range_on(stage, 0);
    ByteRange window = stage->leg->window;
    if (step_of(stage) < 0)
        cruise_stay_within(cruise, first.low - window.low, -stage->measures[0].step);
    else
        cruise_stay_within(cruise, window.high - first.high, stage->measures[0].step);
}

static ByteRange hull_of(const Cruise *cruise, const Stage *stage) {
    if (!stage->is_regular)
        return stage->leg->window;
    ByteRange first = range_on(stage, 0);
    ByteRange last = range_on(stage, cruise->trips - 1);
    return step_of(stage) < 0 ? (ByteRange){last.low, first.high}
                              : (ByteRange){first.low, last.high};
}

#define NEVER UINT64_MAX

// The fewest trips, from `least` up, by which `older` comes before an overlapping `access`. The two
// move by the same step.
static uint64_t nearest_overlap(const Stage *access, const Stage *older, uint64_t least) {
    ByteRange ahead = range_on(step_of(access) < 0 ? access : older, 0);
    ByteRange behind = range_on(step_of(access) < 0 ? older : access, 0);
    int64_t step = step_of(access) < 0 ? -step_of(access) : step_of(access);
    int64_t from = (int64_t)(ahead.low - behind.high);
    int64_t to = (int64_t)(ahead.high - behind.low);
    int64_t distance = (int64_t)least;
    if (from > distance * step)
        distance = step ? (from + step - 1) / step : -1;
    return distance >= 0 && distance * step <= to ? (uint64_t)distance : NEVER;
}

static int64_t shift_of(const Cruise *cruise, Stamp stamp) {
    return (uint8_t)stamp ? cruise->trail->trip->shifts[(uint8_t)stamp] : 0;
}

// When an older access lets this kind go, if it is noted at all.
static const Stamp *release_of(const Stage *older, Access access) {
    const Fact *fact = older->leg->fact;
    if (access == ACCESS_STORE)
        return fact->notes_start ? &fact->started : NULL;
    return older->access == ACCESS_STORE && fact->notes_end ? &fact->done : NULL;
}

// What holds an access up for as long as recorded.
typedef enum { HELD_TOO_LONG, NOT_HELD, HELD_AFTER_FIRST_TRIP, HELD_ALWAYS } Hold;

static Hold hold_between(const Cruise *cruise, const Stage *access, const Stage *older) {
    const Stamp *release = release_of(older, access->access);
    // Irregular accesses are noted and checked as they are made.
    if (!release || (!access->is_regular && !older->is_regular) ||
        !ranges_meet(access->hull, older->hull))
        return NOT_HELD;
    bool is_exact = access->is_regular && older->is_regular && step_of(access) == step_of(older);
    uint64_t distance = older >= access;
    if (is_exact && (distance = nearest_overlap(access, older, distance)) >= cruise->trips)
        return NOT_HELD;
    const Clocks *clocks = &cruise->node->memo->clocks;
    Stamp answer = access->leg->fact->answer;
    int64_t shift = shift_of(cruise, *release);
    int64_t excess =
        stamp_time(clocks, *release) - (int64_t)distance * shift - stamp_time(clocks, answer);
    if (excess > 0 || shift > shift_of(cruise, answer))
        return HELD_TOO_LONG;
    if (excess < 0 || shift < shift_of(cruise, answer) || !is_exact || distance > 1)
        return NOT_HELD;
    return distance ? HELD_AFTER_FIRST_TRIP : HELD_ALWAYS;
}

static bool waits_as_recorded(const Cruise *cruise, const Stage *access) {
    const Fact *fact = access->leg->fact;
    Hold hold = fact->answer == fact->asked ? HELD_ALWAYS : NOT_HELD;
    for (size_t i = 0; i < cruise->accesses.count; i++) {
        Hold by_one = hold_between(cruise, access, cruise->accesses.items[i]);
        if (by_one == HELD_TOO_LONG)
            return false;
        hold = by_one > hold ? by_one : hold;
    }
    if (!access->is_regular)
        return true;
    Node *node = cruise->node;
    Moment answer = stamp_time(&node->memo->clocks, fact->answer);
    if (range_times_latest(older_than(node, access->access), access->hull.low, access->hull.high,
                           answer) > answer)
        return false;
    return hold == HELD_ALWAYS || (hold == HELD_AFTER_FIRST_TRIP &&
                                   order_holds(node, fact, access->access, range_on(access, 0)));
}

bool cruise_foresee_accesses(Cruise *cruise) {
    cruise->accesses.count = 0;
    each_work (stage, cruise) {
        if (!stage->access)
            continue;
        array_push(&cruise->accesses, stage);
        if ((stage->is_regular = is_regular(stage)))
            stay_in_window(cruise, stage);
    }
    for (size_t i = 0; i < cruise->accesses.count; i++)
        cruise->accesses.items[i]->hull = hull_of(cruise, cruise->accesses.items[i]);
    for (size_t i = 0; i < cruise->accesses.count; i++)
        if (!waits_as_recorded(cruise, cruise->accesses.items[i]))
            return false;
    return true;
}

static Moment time_ago(const Cruise *cruise, Stamp stamp, uint64_t trips) {
    return stamp_time(&cruise->node->memo->clocks, stamp) -
           (int64_t)trips * shift_of(cruise, stamp);
}

// How many of the latest trips can still hold anything up with this time.
static uint64_t trips_that_matter(const Cruise *cruise, const Fact *fact, Stamp stamp,
                                  uint64_t trips) {
    int64_t lead = time_ago(cruise, stamp, 1) - time_ago(cruise, fact->floor, 1);
    int64_t shift = shift_of(cruise, stamp);
    return shift && lead < (int64_t)trips * shift ? (uint64_t)(lead / shift) + 1 : trips;
}

static void note_trip(const Cruise *cruise, uint64_t trip, uint64_t ago, uint32_t done) {
    Timing *timing = &cruise->node->timing;
    for (size_t i = 0; i < cruise->accesses.count; i++) {
        const Stage *stage = cruise->accesses.items[i];
        const Fact *fact = stage->leg->fact;
        if (!stage->is_regular || stage->leg->done >= done)
            continue;
        ByteRange range = range_on(stage, trip);
        Moment floor = time_ago(cruise, fact->floor, ago);
        if (fact->notes_start)
            range_times_add(&timing->accesses_started, range.low, range.high,
                            time_ago(cruise, fact->started, ago), floor);
        if (fact->notes_end)
            range_times_add(&timing->stores_done, range.low, range.high,
                            time_ago(cruise, fact->done, ago), floor);
    }
}

// Notes one time of an access for the trips from `most` ago until the recent ones, which would
// only have pushed it into the archive.
static void archive(const Cruise *cruise, const Stage *stage, RangeTimes *times, Stamp stamp,
                    uint64_t trips, uint64_t most) {
    ByteRange last = range_on(stage, trips - (RECENT_RANGES + 1));
    RangeSeries series = {.low = last.low,
                          .high = last.high,
                          .cycle = time_ago(cruise, stamp, RECENT_RANGES + 1),
                          .step = step_of(stage),
                          .shift = shift_of(cruise, stamp),
                          .count = most - RECENT_RANGES};
    Moment floor = time_ago(cruise, stage->leg->fact->floor, 1);
    if (series.cycle > floor)
        range_times_archive_series(times, &series, floor);
}

// Where the units have fallen far behind the slot, every trip still matters.
void cruise_note_accesses(const Cruise *cruise, uint64_t trips, uint32_t done) {
    Timing *timing = &cruise->node->timing;
    uint64_t most = 0;
    each_work (stage, cruise) {
        const Fact *fact = stage->is_regular ? stage->leg->fact : NULL;
        uint64_t started =
            fact && fact->notes_start ? trips_that_matter(cruise, fact, fact->started, trips) : 0;
        uint64_t ended =
            fact && fact->notes_end ? trips_that_matter(cruise, fact, fact->done, trips) : 0;
        if (started > RECENT_RANGES)
            archive(cruise, stage, &timing->accesses_started, fact->started, trips, started);
        if (ended > RECENT_RANGES)
            archive(cruise, stage, &timing->stores_done, fact->done, trips, ended);
        most = started > most ? started : most;
        most = ended > most ? ended : most;
    }
    for (uint64_t ago = most < RECENT_RANGES ? most : RECENT_RANGES; ago; ago--)
        note_trip(cruise, trips - ago, ago, UINT32_MAX);
    if (done)
        note_trip(cruise, trips, 0, done);
}
