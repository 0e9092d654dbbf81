// Chimes are the cycles that one more group of elements adds to a single strip, and Tstart is the
// rest of that strip's time. The difference of two runs is that slope only when they time the same
// instructions: a loop that does n mod MVL first makes two trips at n = MVL, and one just below.
#include "emu/analysis/measure/bench.h"

// A slope must hold for two steps, and is looked at for up to this many.
enum { EXACT_STEPS = 2, MOST_STEPS = 64 };

typedef struct {
    Probe top, below; // a group apart
} Slope;

// How the vector instructions differ between a slope's two runs.
typedef struct {
    size_t grown, fixed, other;
    int64_t longest_grown;
    int64_t done_at_top, done_below; // of those that grew
} Growth;

static int64_t rise_of(Slope slope) {
    return slope.top.point.cycles - slope.below.point.cycles;
}

static int64_t groups_in(int64_t length, int64_t lanes) {
    return (length + lanes - 1) / lanes;
}

// At the end of the strip that ends at n if the paths agree there, and else just before it.
static Slope slope_near(Prober *program, int64_t n) {
    int64_t lanes = program->grain.group;
    Slope slope = {probe_at(program, n), probe_at(program, n - lanes)};
    if (same_path(slope.top, slope.below) || n - 1 <= lanes)
        return slope;
    return (Slope){probe_at(program, n - 1), probe_at(program, n - 1 - lanes)};
}

static Growth growth_of(Prober *program, Slope slope) {
    VectorSteps longer = probe_steps(program, slope.top.point.n);
    VectorSteps shorter = probe_steps(program, slope.below.point.n);
    Growth growth = {0};
    for (size_t i = 0; i < longer.count && i < shorter.count; i++) {
        int64_t added = longer.items[i].length - shorter.items[i].length;
        if (added == program->grain.group) {
            growth.grown++;
            growth.longest_grown = later(growth.longest_grown, longer.items[i].length);
            growth.done_at_top = later(growth.done_at_top, longer.items[i].done);
            growth.done_below = later(growth.done_below, shorter.items[i].done);
        } else {
            *(added ? &growth.other : &growth.fixed) += 1;
        }
    }
    array_free(&longer);
    array_free(&shorter);
    return growth;
}

static Figure check_paths(Slope slope) {
    if (slope.top.failure || slope.below.failure)
        return failed_run(slope.top.failure ? slope.top : slope.below);
    if (!slope.top.vector_instructions)
        return (Figure){FIGURE_SCALARS_ONLY, .evidence = {slope.top.point.n}};
    if (!same_path(slope.top, slope.below))
        return (Figure){FIGURE_NO_COMMON_PATH,
                        .evidence = {slope.top.point.n, slope.below.point.n}};
    return (Figure){0};
}

// Banks do limit lanes, so with them one lane has another slope by right.
static bool can_try_one_lane(const Settings *settings) {
    return settings->lanes > 1 && !settings->banks;
}

// Further down, a run may lie above the line, where latencies set the pace. One below it, in the
// upper half of the strip, shows a staircase such as busy banks make.
static Figure check_line(Prober *program, Slope slope) {
    Point top = slope.top.point;
    for (int64_t steps = 2; steps <= MOST_STEPS; steps++) {
        int64_t n = top.n - steps * program->grain.group;
        if (n < 1 || (steps > EXACT_STEPS && n < top.n / 2))
            break;
        Probe probe = probe_at(program, n);
        int64_t expected = top.cycles - steps * rise_of(slope);
        bool must_agree = steps <= EXACT_STEPS && !can_try_one_lane(program->settings);
        if (same_path(probe, slope.top) &&
            (must_agree ? probe.point.cycles != expected : probe.point.cycles < expected))
            return (Figure){FIGURE_UNEVEN_SLOPE, .evidence = {n, probe.point.cycles, expected}};
    }
    return (Figure){0};
}

// A reduction's tail of min(n, MVL) elements grows with the first strip and with no other. A
// program that stops at one strip has nothing to disagree with.
static Figure check_later_strip(Prober *program, Slope slope, int64_t strip) {
    Slope second = slope_near(program, 2 * strip);
    uint64_t added = second.top.elements - second.below.elements;
    if (same_path(second.top, second.below) && added &&
        added != slope.top.elements - slope.below.elements)
        return (Figure){FIGURE_UNLIKE_LATER_STRIPS};
    return (Figure){0};
}

// A vector of fixed length can hide one that grows. Where convoys run one by one, the slope must
// count all those that another strip adds. Where they overlap, the vectors that grow must have the
// slope by themselves, and it must be no less than the steady state shows.
static Figure check_fixed_vectors(Bench *bench, Slope slope, Growth growth) {
    if (!growth.fixed)
        return (Figure){0};
    if (bench->settings->overlap != OVERLAP_FREE) {
        Probe next = probe_at(&bench->program, slope.top.point.n + bench->result->strip);
        return (Figure){next.convoys - slope.top.convoys <= rise_of(slope) ? FIGURE_PRESENT
                                                                           : FIGURE_FIXED_VECTORS};
    }
    Figure steady = bench->result->strip_cycles;
    int64_t groups = groups_in(bench->result->strip, bench->program.grain.group);
    bool agrees = !steady.absence && (int64_t)steady.value / groups <= rise_of(slope) &&
                  growth.done_at_top - growth.done_below == rise_of(slope);
    return (Figure){agrees ? FIGURE_PRESENT : FIGURE_FIXED_VECTORS};
}

static Figure checked_chimes(Bench *bench, Slope slope, Growth growth) {
    if (!growth.grown || growth.other)
        return (Figure){slope.top.nodes > 1 ? FIGURE_SHARED_LENGTH : FIGURE_OTHER_LENGTH};
    const Figure checks[] = {
        check_line(&bench->program, slope),
        check_later_strip(&bench->program, slope, bench->result->strip),
        check_fixed_vectors(bench, slope, growth),
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (checks[i].absence)
            return checks[i];
    if (rise_of(slope) <= 0)
        return (Figure){FIGURE_NO_TIME};
    return (Figure){.value = (double)rise_of(slope)};
}

// A reduction's set-up and tail are in every run, and so not in the cost of one more strip. That is
// the loop's own first strip again if strips do not overlap, and run only the vectors that grow.
static bool later_strip_is_whole_loop(Bench *bench, Slope slope, Growth growth) {
    const Measurement *result = bench->result;
    if (bench->settings->overlap == OVERLAP_FREE || result->strip_cycles.absence)
        return false;
    Probe next = probe_at(&bench->program, slope.top.point.n + result->strip);
    return !next.failure &&
           next.elements - slope.top.elements == growth.grown * (uint64_t)result->strip &&
           (double)(next.point.cycles - slope.top.point.cycles) == result->strip_cycles.value;
}

static Figure checked_start_up(Bench *bench, Slope slope, Growth growth) {
    Measurement *result = bench->result;
    if (result->chimes.absence)
        return result->chimes;
    int64_t cycles = slope.top.point.cycles;
    if (growth.fixed) {
        if (!later_strip_is_whole_loop(bench, slope, growth))
            return (Figure){FIGURE_FIXED_VECTORS};
        result->starts_from_later_strip = true;
        result->groups_at_top = groups_in(result->strip, bench->program.grain.group);
        cycles = (int64_t)result->strip_cycles.value;
    }
    cycles -= rise_of(slope) * result->groups_at_top + bench->settings->tloop;
    if (cycles < 0)
        return (Figure){FIGURE_NEGATIVE_START, .evidence = {slope.top.point.n}};
    return (Figure){.value = (double)cycles};
}

static Absence why_no_slope(const Bench *bench) {
    if (!bench->has_vectors)
        return FIGURE_NO_VECTORS;
    if (bench->result->strip <= bench->program.grain.group)
        return FIGURE_ONE_GROUP;
    return bench->whole_strips_only ? FIGURE_WHOLE_STRIPS : FIGURE_PRESENT;
}

static void measure_slope_near(Bench *bench, int64_t n) {
    Measurement *result = bench->result;
    result->chimes = result->t_start = (Figure){why_no_slope(bench)};
    if (result->chimes.absence)
        return;
    Slope slope = slope_near(&bench->program, n);
    result->chimes = result->t_start = check_paths(slope);
    if (result->chimes.absence)
        return;
    Growth growth = growth_of(&bench->program, slope);
    result->slope_top = slope.top.point;
    result->one_group_fewer = slope.below.point;
    result->groups_at_top = groups_in(growth.longest_grown, bench->program.grain.group);
    result->chimes = checked_chimes(bench, slope, growth);
    result->t_start = checked_start_up(bench, slope, growth);
}

// What is set up before the loop hides nothing of the second strip.
static void measure_slope(Bench *bench) {
    Measurement *result = bench->result;
    measure_slope_near(bench, result->strip);
    if (result->chimes.absence != FIGURE_FIXED_VECTORS)
        return;
    Measurement first = *result;
    measure_slope_near(bench, 2 * result->strip);
    if (result->chimes.absence)
        *result = first;
}

// With many lanes a strip has few groups, and its convoys may hide behind latencies. They show on
// the same machine with one lane. The strip's time is then on no line that has a Tstart.
static void check_against_one_lane(Bench *bench) {
    Measurement *result = bench->result;
    Prober *program = &bench->program;
    Settings settings = *bench->settings;
    settings.lanes = 1;
    Measurement one_lane = {.strip = result->strip, .strip_cycles = {FIGURE_UNSETTLED}};
    Grain grain = {program->grain.strip, program->grain.group / bench->settings->lanes};
    Bench narrow = {&settings, prober_fork(program, &settings, grain), .has_vectors = true,
                    .result = &one_lane};
    measure_slope(&narrow);
    if (one_lane.chimes.absence == FIGURE_FIXED_VECTORS) {
        measure_steady_state(&narrow);
        measure_slope(&narrow);
    }
    prober_merge(program, &narrow.program);
    int64_t own = result->slope_top.cycles - result->one_group_fewer.cycles;
    int64_t rise = one_lane.slope_top.cycles - one_lane.one_group_fewer.cycles;
    if (!one_lane.slope_top.n || rise == own)
        return;
    result->t_start = (Figure){FIGURE_SHORT_STRIP, .evidence = {own, rise}};
    result->chimes = one_lane.chimes;
    result->slope_top = one_lane.slope_top;
    result->one_group_fewer = one_lane.one_group_fewer;
    result->slope_has_one_lane = true;
}

void measure_one_strip(Bench *bench) {
    measure_slope(bench);
    if (bench->result->slope_top.n && can_try_one_lane(bench->settings))
        check_against_one_lane(bench);
}
