// First learns what kind of loop the program has, then takes the steps in measure/bench.h.
#include "emu/analysis/measure/bench.h"

enum { MOST_POINTS = 512 };

// A loop written for strips of 32 keeps them on a machine whose registers hold 64.
static int64_t strip_length(Prober *program) {
    int64_t mvl = program->grain.strip;
    int64_t own = probe_at(program, 2 * mvl).longest_vector;
    bool has_own = own > 2 && own < mvl && probe_at(program, mvl).longest_vector == own &&
                   probe_at(program, own - 1).longest_vector == own - 1;
    return has_own ? own : mvl;
}

static bool does_whole_strips_only(Prober *program, int64_t strip) {
    if (strip < 4)
        return false;
    Probe nearly_one = probe_at(program, strip + 1);
    Probe nearly_two = probe_at(program, 2 * strip - 1);
    if (nearly_one.failure || nearly_two.failure)
        return nearly_one.ran_away && nearly_two.ran_away;
    return nearly_one.instructions == nearly_two.instructions &&
           nearly_one.elements == nearly_two.elements &&
           nearly_two.instructions < probe_at(program, PLOTTED_STRIPS * strip).instructions;
}

static bool has_free_remainder(Prober *program, int64_t strip) {
    if (!program->grain.is_packed || program->settings->scalar_cost != SCALARS_FOLDED || strip < 2)
        return false;
    Probe whole = probe_at(program, strip);
    Probe nearly_two = probe_at(program, 2 * strip - 1);
    return !nearly_two.failure && nearly_two.point.flops > whole.point.flops &&
           nearly_two.elements < (whole.elements + probe_at(program, 2 * strip).elements) / 2;
}

// Such a program's long runs would also take very long.
static bool is_plainly_superlinear(Prober *program) {
    Probe one = probe_at(program, program->grain.strip);
    Probe two = probe_at(program, 2 * program->grain.strip);
    if (!one.point.flops || two.point.flops <= 3 * one.point.flops)
        return false;
    return two.vector_instructions > 2 * one.vector_instructions || !one.vector_instructions;
}

// Every n if they are few; else an even spread and both sides of each strip's edge.
static void collect_points(Bench *bench, int64_t strips) {
    Measurement *result = bench->result;
    int64_t last = strips * result->strip;
    int64_t step = (last + MOST_POINTS - 1) / MOST_POINTS;
    bool skips_short_strips = bench->has_free_remainder;
    for (int64_t n = 1; n <= last; n++) {
        int64_t rest = n % result->strip;
        if ((n % step && rest > 1) || (rest && skips_short_strips))
            continue;
        Probe probe = probe_at(&bench->program, n);
        if (!probe.failure)
            array_push(&result->points, probe.point);
        else if (!result->left_out.absence)
            result->left_out = failed_run(probe);
        skips_short_strips |= probe.ran_away && bench->whole_strips_only;
    }
}

static bool lacks_short_strip(Figure chimes) {
    return chimes.absence == FIGURE_WHOLE_STRIPS || chimes.absence == FIGURE_SCALARS_ONLY ||
           chimes.absence == FIGURE_NO_COMMON_PATH || chimes.absence == FIGURE_OTHER_LENGTH;
}

static void measure_figures(Bench *bench) {
    Measurement *result = bench->result;
    result->strip = strip_length(&bench->program);
    result->packed_group = bench->program.grain.is_packed ? bench->program.grain.group : 0;
    result->one_strip = probe_at(&bench->program, result->strip).point;
    bench->has_vectors = probe_at(&bench->program, 2 * result->strip).vector_instructions;
    bench->whole_strips_only = does_whole_strips_only(&bench->program, result->strip);
    bench->has_free_remainder = has_free_remainder(&bench->program, result->strip);
    bool superlinear = is_plainly_superlinear(&bench->program);
    collect_points(bench, superlinear ? 1 : PLOTTED_STRIPS);
    if (!superlinear)
        measure_steady_state(bench);
    if (superlinear || result->strip_cycles.absence == FIGURE_SUPERLINEAR) {
        result->chimes = result->t_start = result->strip_cycles = result->r_inf_mflops =
            result->n_half = result->n_v = (Figure){FIGURE_SUPERLINEAR};
        return;
    }
    measure_one_strip(bench);
    if (result->packed_group && lacks_short_strip(result->chimes))
        measure_on_longer_registers(bench);
    measure_crossings(bench);
}

TrialOutcome measure(const Experiment *experiment, const Settings *settings, ScalarRival rival,
                     Measurement *measurement, Diagnostics *diagnostics) {
    *measurement = (Measurement){0};
    Settings timed = *settings;
    timed.scalar_cost = SCALARS_TIMED;
    Bench bench = {.settings = settings,
                   .program = {experiment, settings, &measurement->strings, diagnostics},
                   .rival = {rival.program, &timed, &measurement->strings, diagnostics},
                   .rival_cycles_per_element = rival.cycles_per_element,
                   .result = measurement};
    prober_start(&bench.program);
    if (rival.program && bench.program.outcome == TRIAL_DONE)
        prober_start(&bench.rival);
    if (bench.program.outcome == TRIAL_DONE && bench.rival.outcome == TRIAL_DONE)
        measure_figures(&bench);
    prober_free(&bench.program);
    prober_free(&bench.rival);
    const Prober *deciding = bench.program.outcome == TRIAL_DONE ? &bench.rival : &bench.program;
    measurement->status = deciding->status;
    return deciding->outcome;
}

void measurement_free(Measurement *measurement) {
    array_free(&measurement->points);
    arena_free(&measurement->strings);
}
