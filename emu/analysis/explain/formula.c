#include "emu/analysis/explain/formula.h"

#include "emu/analysis/grain.h"
#include "emu/analysis/retime.h"

enum {
    FITTED_STRIP = 16, // late enough for strips to have found their rhythm
    CHECKED_STRIPS = 64,
    FULLY_CHECKED_STRIPS = 4,
    MOST_REMAINDERS = 128,
    LONGEST_CHECK = 1 << 20,
    INSTRUCTIONS_PER_RUN = 5000000,
};

typedef struct {
    int64_t n, cycles;
} Check;

typedef struct {
    Experiment experiment;
    const Settings *settings;
    Grain grain;
    ARRAY(Check) checks;
    bool whole_strips_only; // other lengths fail, perhaps slowly, and are not run
} Fitter;

static int64_t ceiling(int64_t n, int64_t unit) {
    return (n + unit - 1) / unit;
}

static int64_t shortest_strip(int64_t n, int64_t mvl) {
    return (n - 1) % mvl + 1;
}

int64_t formula_cycles(const Formula *formula, int64_t n) {
    return formula->per_strip * ceiling(n, formula->mvl) +
           formula->per_group * ceiling(n, formula->lanes) + formula->per_element * n +
           formula->constant;
}

bool formula_covers(const Formula *formula, int64_t n) {
    return formula->exists && n >= formula->lowest && n <= formula->highest &&
           shortest_strip(n, formula->mvl) >= formula->shortest;
}

static Sample sample_at(const Fitter *fitter, int64_t n) {
    Sample sample;
    Diagnostics ignored = {0};
    if (is_interrupted(&fitter->experiment) ||
        (fitter->whole_strips_only && n % fitter->grain.strip) ||
        experiment_run(&fitter->experiment, fitter->settings, n, &sample, &ignored) != TRIAL_DONE)
        sample = (Sample){.cycles = NO_CYCLES};
    diagnostics_free(&ignored);
    return sample;
}

static void run_check(void *context, size_t index) {
    Fitter *fitter = context;
    fitter->checks.items[index].cycles = sample_at(fitter, fitter->checks.items[index].n).cycles;
}

// Every length in the strip, or of a long one the shortest, the longest and an even spread.
static void plan_strip(Fitter *fitter, int64_t strip) {
    int64_t mvl = fitter->grain.strip;
    int64_t step = ceiling(mvl, MOST_REMAINDERS);
    for (int64_t rest = 1; rest <= mvl; rest++)
        if (rest % step == 0 || rest <= MOST_REMAINDERS / 4 || rest >= mvl - 1)
            array_push(&fitter->checks, (Check){(strip - 1) * mvl + rest, 0});
}

// From the slope at the top of the strip that ends at `top`, and the step to the next strip's top.
static Formula fit(const Fitter *fitter, int64_t top, bool has_strips) {
    Formula formula = {.mvl = fitter->grain.strip, .lanes = fitter->grain.group};
    int64_t at_top = sample_at(fitter, top).cycles;
    int64_t in_last_group = (top - 1) % formula.lanes + 1;
    if (formula.mvl > 1 && (formula.lanes == 1 || in_last_group > 1))
        formula.per_element = at_top - sample_at(fitter, top - 1).cycles;
    if (formula.lanes > 1 && formula.lanes < formula.mvl)
        formula.per_group = at_top - sample_at(fitter, top - formula.lanes).cycles -
                            formula.per_element * formula.lanes;
    if (has_strips)
        formula.per_strip =
            sample_at(fitter, top + formula.mvl).cycles - at_top -
            (formula_cycles(&formula, top + formula.mvl) - formula_cycles(&formula, top));
    formula.constant = at_top - formula_cycles(&formula, top);
    return formula;
}

static bool was_fitted_to(const Formula *formula, int64_t top, int64_t n) {
    return n == top || n == top - 1 || n == top - formula->lanes || n == top + formula->mvl;
}

// Tries each of the first strips as the start of the range, raises the shortest strip until no run
// in the range disagrees, and keeps the range that holds the most runs.
static void find_range(const Fitter *fitter, Formula *formula, int64_t top, int64_t highest,
                       int64_t fewest) {
    int64_t mvl = formula->mvl;
    for (int64_t start = 0; start <= FULLY_CHECKED_STRIPS * mvl && start < highest; start += mvl) {
        Formula trial = *formula;
        trial.exists = true;
        trial.lowest = start + 1;
        trial.highest = highest;
        trial.shortest = fewest;
        trial.checks = 0;
        array_each (check, &fitter->checks)
            if (formula_covers(&trial, check->n) &&
                check->cycles != formula_cycles(&trial, check->n))
                trial.shortest = shortest_strip(check->n, mvl) + 1;
        array_each (check, &fitter->checks)
            trial.checks +=
                formula_covers(&trial, check->n) && !was_fitted_to(&trial, top, check->n);
        trial.lowest = start + trial.shortest;
        if (trial.checks > formula->checks && trial.checks >= 3)
            *formula = trial;
    }
}

// Work that grows faster than n has no such formula, and its long runs would take very long.
static bool grows_linearly(const Fitter *fitter) {
    Sample samples[3];
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if ((samples[i] = sample_at(fitter, (int64_t)(i + 1) * fitter->grain.strip)).cycles ==
            NO_CYCLES)
            return false;
    return samples[0].flops + samples[2].flops == 2 * samples[1].flops &&
           samples[0].vector_instructions + samples[2].vector_instructions ==
               2 * samples[1].vector_instructions;
}

// Latencies often set the pace in a short strip, so early strips, the one after the fitted one and
// the last are checked at every length, and the rest only whole. Returns the highest length
// planned.
static int64_t plan_long_checks(Fitter *fitter, int64_t own_length) {
    int64_t mvl = fitter->grain.strip;
    int64_t strips =
        later(FITTED_STRIP + 2,
              LONGEST_CHECK / mvl < CHECKED_STRIPS ? LONGEST_CHECK / mvl : CHECKED_STRIPS);
    for (int64_t strip = 2; strip <= strips; strip++)
        if (strip <= FULLY_CHECKED_STRIPS + 1 || strip == FITTED_STRIP + 1 || strip == strips)
            plan_strip(fitter, strip);
        else
            array_push(&fitter->checks, (Check){strip * mvl, 0});
    if (own_length > strips * mvl)
        array_push(&fitter->checks, (Check){own_length, 0});
    return later(own_length, strips * mvl);
}

// A slope that holds for only the last few lengths of a strip is an accident of those lengths.
static bool is_meaningful(const Formula *formula) {
    return formula->exists && formula->per_element >= 0 && formula->per_group >= 0 &&
           formula->shortest <= 1 + formula->mvl * 3 / 4;
}

// The same values at the ends of strips, without the slopes in between.
static Formula for_whole_strips(Formula formula) {
    int64_t top = FITTED_STRIP * formula.mvl;
    int64_t at_top = formula_cycles(&formula, top);
    int64_t per_strip = formula_cycles(&formula, top + formula.mvl) - at_top;
    return (Formula){.mvl = formula.mvl,
                     .lanes = formula.lanes,
                     .per_strip = per_strip,
                     .constant = at_top - per_strip * FITTED_STRIP};
}

Formulas find_formulas(const Experiment *experiment, const Settings *settings, int64_t own_length) {
    Fitter fitter = {.experiment = *experiment, .settings = settings};
    fitter.experiment.run.max_instructions = INSTRUCTIONS_PER_RUN;
    fitter.grain = find_grain(experiment, settings);
    int64_t mvl = fitter.grain.strip;
    bool linear = grows_linearly(&fitter);
    fitter.whole_strips_only = linear && sample_at(&fitter, mvl + 1).cycles == NO_CYCLES &&
                               sample_at(&fitter, 2 * mvl - 1).cycles == NO_CYCLES;
    plan_strip(&fitter, 1);
    int64_t highest = linear ? plan_long_checks(&fitter, own_length) : mvl;
    host_run_jobs(experiment->run.host, NULL, run_check, &fitter, fitter.checks.count);

    Formulas formulas = {0};
    if (linear) {
        formulas.general = fit(&fitter, FITTED_STRIP * mvl, true);
        Formula whole_strips = for_whole_strips(formulas.general);
        find_range(&fitter, &formulas.general, FITTED_STRIP * mvl, highest, 1);
        if (!is_meaningful(&formulas.general)) {
            formulas.general = whole_strips;
            find_range(&fitter, &formulas.general, FITTED_STRIP * mvl, highest, mvl);
        }
    }
    formulas.one_strip = fit(&fitter, mvl, false);
    find_range(&fitter, &formulas.one_strip, mvl, mvl, 1);
    if (!is_meaningful(&formulas.one_strip) ||
        formula_covers(&formulas.general, formulas.one_strip.lowest))
        formulas.one_strip.exists = false;
    array_free(&fitter.checks);
    return formulas;
}
