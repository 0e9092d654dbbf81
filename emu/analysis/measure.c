#include "emu/analysis/measure.h"

enum {
    STEADY_STRIPS = 12, // divisible by any short period that the strips may fall into
    MOST_STEADY_STRIPS = 768,
    LONGEST_RUN = 1 << 22,
    PLOTTED_STRIPS = 4,
    MOST_POINTS = 512,
    LONGEST_SCAN = 2048,
    MOST_SEARCHED_STRIPS = 4096,
};

// After a run fails, every later one is skipped and gives zeros.
typedef struct {
    const Experiment *experiment;
    const Settings *settings;
    ScalarRival rival;
    Measurement *result;
    TrialOutcome outcome;
    Diagnostics *diagnostics;
    uint32_t nodes;
} Bench;

static Sample sample_of(Bench *bench, const Experiment *experiment, const Settings *settings,
                        int64_t n) {
    Sample sample = {0};
    if (bench->outcome != TRIAL_DONE)
        return sample;
    bench->outcome = experiment_run(experiment, settings, n, &sample, bench->diagnostics);
    bench->result->status = sample.status;
    if (bench->outcome == TRIAL_DONE && !sample.uses_length) {
        bench->outcome = TRIAL_INVALID;
        diagnose_error(bench->diagnostics, (Place){.file = experiment->path},
                       "the vector length of this program cannot be varied");
        diagnose_hint(bench->diagnostics, "take the length from a constant N, or give a fragment "
                                          "that has no branch and does not set VLR");
    }
    return sample;
}

static Point point_at(Bench *bench, int64_t n) {
    const Measurement *result = bench->result;
    if ((size_t)n <= result->points.count && result->points.items[n - 1].n == n)
        return result->points.items[n - 1];
    Sample sample = sample_of(bench, bench->experiment, bench->settings, n);
    bench->nodes = sample.nodes;
    return (Point){n, sample.cycles, sample.flops};
}

// Every n if they are few; else an even spread and both sides of each strip's edge.
static void collect_points(Bench *bench, int64_t strips) {
    int64_t mvl = bench->settings->mvl;
    int64_t last = strips * mvl;
    int64_t step = (last + MOST_POINTS - 1) / MOST_POINTS;
    for (int64_t n = 1; n <= last; n++)
        if (n % step == 0 || n % mvl <= 1) {
            Point point = point_at(bench, n);
            array_push(&bench->result->points, point);
        }
}

static void measure_one_strip(Bench *bench, bool has_vectors) {
    const Settings *settings = bench->settings;
    Measurement *result = bench->result;
    result->groups_per_strip = (settings->mvl + settings->lanes - 1) / settings->lanes;
    result->one_strip = point_at(bench, settings->mvl);
    if (!has_vectors || settings->mvl <= settings->lanes) {
        result->chimes.absence = has_vectors ? FIGURE_ONE_GROUP : FIGURE_NO_VECTORS;
        result->t_start = result->chimes;
        return;
    }
    result->one_group_fewer = point_at(bench, settings->mvl - settings->lanes);
    int64_t chimes = result->one_strip.cycles - result->one_group_fewer.cycles;
    int64_t added_flops = (int64_t)(result->one_strip.flops - result->one_group_fewer.flops);
    bool every_node_grew =
        chimes > 0 && (!added_flops || added_flops >= bench->nodes * settings->lanes);
    if (bench->nodes > 1 && !every_node_grew) {
        result->chimes.absence = result->t_start.absence = FIGURE_SHARED_LENGTH;
        return;
    }
    result->chimes.value = (double)chimes;
    result->t_start.value =
        (double)(result->one_strip.cycles - chimes * result->groups_per_strip - settings->tloop);
}

static void measure_steady_state(Bench *bench) {
    Measurement *result = bench->result;
    int64_t mvl = bench->settings->mvl;
    Point from = point_at(bench, STEADY_STRIPS * mvl);
    Point to = point_at(bench, 2 * from.n);
    for (;;) {
        Point further = point_at(bench, 2 * to.n);
        result->settled = further.cycles - to.cycles == 2 * (to.cycles - from.cycles);
        if (result->settled)
            break;
        from = to;
        to = further;
        if (to.n >= MOST_STEADY_STRIPS * mvl || to.n >= LONGEST_RUN)
            break;
    }
    result->steady_from = from;
    result->steady_to = to;
    double strips = (double)from.n / (double)mvl;
    int64_t cycles = to.cycles - from.cycles;
    result->strip_cycles.value = (double)cycles / strips;
    result->flops_per_strip = ((double)to.flops - (double)from.flops) / strips;
    if (to.flops <= from.flops || cycles <= 0)
        result->r_inf_mflops.absence = to.flops <= from.flops ? FIGURE_NO_FLOPS : FIGURE_NO_TIME;
    else
        result->r_inf_mflops.value = mflops_of(to.flops - from.flops, cycles, bench->settings);
}

typedef bool (*Goal)(Bench *bench, int64_t n);

// In whole numbers, so that a rate of exactly half counts.
static bool reaches_half_rate(Bench *bench, int64_t n) {
    __extension__ typedef __int128 Wide;
    Point from = bench->result->steady_from;
    Point to = bench->result->steady_to;
    Point point = bench->result->at_n_half = point_at(bench, n);
    return 2 * (Wide)point.flops * (to.cycles - from.cycles) >=
           (Wide)(to.flops - from.flops) * point.cycles;
}

static bool beats_scalar(Bench *bench, int64_t n) {
    Measurement *result = bench->result;
    Settings timed = *bench->settings;
    timed.scalar_cost = SCALARS_TIMED;
    result->at_n_v = point_at(bench, n);
    result->scalar_cycles_at_n_v =
        bench->rival.program ? (double)sample_of(bench, bench->rival.program, &timed, n).cycles
                             : bench->rival.cycles_per_element * (double)n;
    return (double)result->at_n_v.cycles < result->scalar_cycles_at_n_v;
}

// The least multiple of `unit` that meets the goal, given one that does not and one that does.
static int64_t bisect(Bench *bench, Goal goal, int64_t unit, int64_t missed, int64_t met) {
    while (met - missed > unit) {
        int64_t middle = missed + (met - missed) / unit / 2 * unit;
        *(goal(bench, middle) ? &met : &missed) = middle;
    }
    return met;
}

static int64_t scan(Bench *bench, Goal goal, int64_t first, int64_t last) {
    for (int64_t n = first; n <= last; n++)
        if (goal(bench, n))
            return n;
    return 0;
}

// A length that only the search asked for may be too long for the program's memory or limits. That
// ends the search, not the measurement.
static bool reaches_tentatively(Bench *bench, Goal goal, int64_t n, bool *possible) {
    Bench trial = *bench;
    Diagnostics problems = {0};
    trial.diagnostics = &problems;
    bool met = goal(&trial, n);
    *possible = trial.outcome == TRIAL_DONE;
    if (!*possible && bench->result->status == STATUS_INTERRUPTED) {
        bench->outcome = trial.outcome;
        diagnostics_adopt(bench->diagnostics, &problems);
    }
    diagnostics_free(&problems);
    return met && *possible;
}

// The rate is a sawtooth that peaks at whole strips. Short lengths are all tried; beyond them, the
// first strip whose peak meets the goal is found, and then searched. Returns 0 if there is none.
static int64_t least_length(Bench *bench, Goal goal) {
    int64_t mvl = bench->settings->mvl;
    int64_t scanned = PLOTTED_STRIPS * mvl < LONGEST_SCAN ? PLOTTED_STRIPS * mvl : LONGEST_SCAN;
    int64_t found = scan(bench, goal, 1, scanned);
    if (found)
        return found;
    int64_t missed = scanned / mvl * mvl;
    int64_t met = missed + mvl;
    bool possible = true;
    for (; !reaches_tentatively(bench, goal, met, &possible); missed = met, met *= 2) {
        bench->result->longest_tried = possible ? met : later(missed, scanned);
        if (!possible || met >= MOST_SEARCHED_STRIPS * mvl / 2 || met >= LONGEST_RUN / 2)
            return 0;
    }
    met = bisect(bench, goal, mvl, missed, met);
    int64_t near = mvl > LONGEST_SCAN ? bisect(bench, goal, 1, met - mvl, met) : met - mvl + 1;
    return scan(bench, goal, near, met);
}

static Figure crossing(Bench *bench, Goal goal, Absence never) {
    int64_t n = least_length(bench, goal);
    return (Figure){n ? FIGURE_PRESENT : never, (double)n};
}

TrialOutcome measure(const Experiment *experiment, const Settings *settings, ScalarRival rival,
                     Measurement *measurement, Diagnostics *diagnostics) {
    *measurement = (Measurement){0};
    Bench bench = {experiment, settings, rival, measurement, TRIAL_DONE, diagnostics};
    Sample one = sample_of(&bench, experiment, settings, settings->mvl);
    Sample two = sample_of(&bench, experiment, settings, 2 * settings->mvl);
    // Such a program's long runs would also take very long.
    bool superlinear =
        two.flops > 3 * one.flops &&
        (two.vector_instructions > 2 * one.vector_instructions || !one.vector_instructions);
    collect_points(&bench, superlinear ? 1 : PLOTTED_STRIPS);
    measure_one_strip(&bench, one.vector_instructions);
    if (superlinear) {
        measurement->chimes = measurement->t_start = measurement->strip_cycles =
            measurement->r_inf_mflops = measurement->n_half = measurement->n_v =
                (Figure){FIGURE_SUPERLINEAR, 0};
        return bench.outcome;
    }
    measure_steady_state(&bench);
    measurement->n_half = measurement->r_inf_mflops.absence
                              ? measurement->r_inf_mflops
                              : crossing(&bench, reaches_half_rate, FIGURE_NEVER_HALF);
    measurement->n_v = rival.program || rival.cycles_per_element > 0
                           ? crossing(&bench, beats_scalar, FIGURE_NEVER_FASTER)
                           : (Figure){FIGURE_NO_SCALAR, 0};
    return bench.outcome;
}

void measurement_free(Measurement *measurement) {
    array_free(&measurement->points);
}
