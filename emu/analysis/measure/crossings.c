// n-half and nv: the least n at which the program meets a goal. The run before must have missed it,
// and a much longer run must meet it still.
#include "emu/analysis/measure/bench.h"

enum { LONGEST_SCAN = 2048, MOST_SEARCHED_STRIPS = 4096, CHECKED_MULTIPLE = 8 };

__extension__ typedef __int128 Wide;

// The probe is the rival's if that is what failed.
typedef struct {
    bool met;
    Probe probe;
} Verdict;

typedef Verdict (*Goal)(Bench *bench, Probe probe);

// A run's FLOPs, times steady_from.n. Those of a reduction's tail would lift a short run over any
// goal, so a run with a whole element's worth too many counts only its n elements' share.
static Wide scaled_useful_flops(const Measurement *result, Point point) {
    Wide per_span = result->steady_to.flops - result->steady_from.flops;
    Wide done = (Wide)point.flops * result->steady_from.n;
    return done >= per_span * (point.n + 1) ? per_span * point.n : done;
}

// In whole numbers, so that a rate of exactly half counts.
static Verdict reaches_half_rate(Bench *bench, Probe probe) {
    Point from = bench->result->steady_from;
    Point to = bench->result->steady_to;
    Wide flops = scaled_useful_flops(bench->result, probe.point);
    return (Verdict){flops && 2 * flops * (to.cycles - from.cycles) >=
                                  (Wide)(to.flops - from.flops) * from.n * probe.point.cycles,
                     probe};
}

static double scalar_cycles(Bench *bench, int64_t n) {
    return bench->rival.experiment ? (double)probe_at(&bench->rival, n).point.cycles
                                   : bench->rival_cycles_per_element * (double)n;
}

static Verdict beats_scalar(Bench *bench, Probe probe) {
    Probe rival = bench->rival.experiment ? probe_at(&bench->rival, probe.point.n) : probe;
    if (rival.failure)
        return (Verdict){false, rival};
    return (Verdict){(double)probe.point.cycles < scalar_cycles(bench, probe.point.n), probe};
}

// A run that has nothing to do, as a filter with fewer inputs than taps, meets no goal.
static Verdict judge(Bench *bench, Goal goal, int64_t n) {
    Probe probe = probe_at(&bench->program, n);
    bool is_idle = bench->has_vectors && !probe.vector_instructions && !probe.point.flops;
    return probe.failure || is_idle ? (Verdict){false, probe} : goal(bench, probe);
}

// The least multiple of `unit` that meets the goal, given one that does not and one that does.
static int64_t bisect(Bench *bench, Goal goal, int64_t unit, int64_t missed, int64_t met) {
    while (met - missed > unit) {
        int64_t middle = missed + (met - missed) / unit / 2 * unit;
        *(judge(bench, goal, middle).met ? &met : &missed) = middle;
    }
    return met;
}

static int64_t scan(Bench *bench, Goal goal, int64_t first, int64_t last) {
    for (int64_t n = first; n <= last; n++)
        if (judge(bench, goal, n).met)
            return n;
    return 0;
}

static Figure checked_crossing(Bench *bench, Goal goal, int64_t n) {
    if (bench->has_vectors && !probe_at(&bench->program, n).vector_instructions)
        return (Figure){FIGURE_SCALARS_ONLY, .evidence = {n}};
    Verdict before = n > 1 ? judge(bench, goal, n - 1) : (Verdict){0};
    if (before.probe.failure)
        return failed_run(before.probe);
    int64_t strip = bench->result->strip;
    int64_t far = (n + strip - 1) / strip * strip * CHECKED_MULTIPLE;
    Verdict after = far <= LONGEST_RUN ? judge(bench, goal, far) : (Verdict){true};
    if (!after.met && !after.probe.failure)
        return (Figure){FIGURE_CROSSES_BACK, .evidence = {n, far}};
    return (Figure){.value = (double)n};
}

// The rate is a sawtooth that peaks at whole strips. Short lengths are all tried; beyond them, the
// first strip whose peak meets the goal is found, and then searched.
static Figure crossing(Bench *bench, Goal goal, Absence never) {
    if (bench->result->strip_cycles.absence == FIGURE_NO_TIME)
        return (Figure){FIGURE_NO_TIME};
    if (bench->has_free_remainder)
        return (Figure){FIGURE_FREE_REMAINDER};
    if (bench->whole_strips_only)
        return (Figure){FIGURE_WHOLE_STRIPS};
    int64_t strip = bench->result->strip;
    int64_t scanned = PLOTTED_STRIPS * strip < LONGEST_SCAN ? PLOTTED_STRIPS * strip : LONGEST_SCAN;
    int64_t found = scan(bench, goal, 1, scanned);
    if (found)
        return checked_crossing(bench, goal, found);
    int64_t missed = scanned / strip * strip;
    int64_t met = missed + strip;
    for (Verdict verdict; !(verdict = judge(bench, goal, met)).met; missed = met, met *= 2) {
        if (verdict.probe.failure)
            return missed && judge(bench, goal, missed).probe.failure
                       ? failed_run(verdict.probe)
                       : (Figure){never, .evidence = {later(missed, scanned)}};
        if (met >= MOST_SEARCHED_STRIPS * strip / 2 || met >= LONGEST_RUN / 2)
            return (Figure){never, .evidence = {met}};
    }
    met = bisect(bench, goal, strip, missed, met);
    int64_t near =
        strip > LONGEST_SCAN ? bisect(bench, goal, 1, met - strip, met) : met - strip + 1;
    return checked_crossing(bench, goal, later(1, scan(bench, goal, near, met)));
}

static void measure_n_half(Bench *bench) {
    Measurement *result = bench->result;
    result->n_half = result->r_inf_mflops.absence
                         ? result->r_inf_mflops
                         : crossing(bench, reaches_half_rate, FIGURE_NEVER_HALF);
    if (result->n_half.absence)
        return;
    result->at_n_half = probe_at(&bench->program, (int64_t)result->n_half.value).point;
    result->flops_at_n_half =
        (double)scaled_useful_flops(result, result->at_n_half) / (double)result->steady_from.n;
}

static void measure_n_v(Bench *bench) {
    Measurement *result = bench->result;
    result->n_v = bench->rival.experiment || bench->rival_cycles_per_element > 0
                      ? crossing(bench, beats_scalar, FIGURE_NEVER_FASTER)
                      : (Figure){FIGURE_NO_SCALAR};
    if (result->n_v.absence)
        return;
    result->at_n_v = probe_at(&bench->program, (int64_t)result->n_v.value).point;
    result->scalar_cycles_at_n_v = scalar_cycles(bench, result->at_n_v.n);
}

void measure_crossings(Bench *bench) {
    measure_n_half(bench);
    measure_n_v(bench);
}
