// The cost of a strip once strips have found their rhythm: the slope from k strips to 2k, which
// must also lead to the runs of 3k, 4k and 8k.
#include "emu/analysis/measure/bench.h"

// Strips, and the trips of an unrolled loop, fall into periods. A slope holds only when k is a
// multiple of the period, so the last k here has the factors that doubling never brings.
static const int64_t long_spans[] = {12, 24, 48, 96, 192, 384, 420};
// For a program whose arrays or memory cannot hold the first of those.
static const int64_t short_spans[] = {4, 2, 1};
static const int64_t checked_multiples[] = {3, 4, 8};

typedef struct {
    Point from, to;
    Figure cycles, flops; // only their absence, which is the check's verdict
} Span;

static double work_of(Probe probe) {
    return (double)probe.instructions + (double)probe.point.flops;
}

// Doubling n again adds twice as much work, or four times as much if it is quadratic.
static bool outgrows_length(Probe from, Probe to, Probe twice_to) {
    return work_of(twice_to) > 2.5 * work_of(to) &&
           work_of(twice_to) - work_of(to) > 2.5 * (work_of(to) - work_of(from));
}

static Span failed_span(Probe probe) {
    Figure why = probe.ran_away ? (Figure){FIGURE_SUPERLINEAR} : failed_run(probe);
    return (Span){.cycles = why, .flops = why};
}

static Span try_span(Prober *program, int64_t n) {
    Probe from = probe_at(program, n);
    Probe to = from.failure ? from : probe_at(program, 2 * n);
    if (to.failure)
        return failed_span(to);
    Span span = {from.point, to.point};
    for (size_t i = 0; i < COUNT_OF(checked_multiples); i++) {
        int64_t multiple = checked_multiples[i];
        if (multiple > 4 && (multiple * n > LONGEST_RUN || span.cycles.absence))
            break;
        Probe further = probe_at(program, multiple * n);
        if (further.failure)
            return multiple > 4 ? span : failed_span(further);
        if (multiple == 4 && outgrows_length(from, to, further))
            return (Span){.cycles = {FIGURE_SUPERLINEAR}, .flops = {FIGURE_SUPERLINEAR}};
        Point seen = further.point;
        if (seen.cycles - span.from.cycles != (multiple - 1) * (span.to.cycles - span.from.cycles))
            span.cycles = (Figure){FIGURE_UNSETTLED, .evidence = {seen.n}};
        if (seen.flops - span.from.flops !=
            (uint64_t)(multiple - 1) * (span.to.flops - span.from.flops))
            span.flops = (Figure){FIGURE_UNSTEADY_FLOPS, .evidence = {seen.n}};
    }
    return span;
}

static Span shorter_span(Prober *program, int64_t strip, Span failed) {
    for (size_t i = 0; i < COUNT_OF(short_spans); i++) {
        Span span = try_span(program, short_spans[i] * strip);
        if (!span.cycles.absence)
            return span;
    }
    return failed;
}

// The least length above n that runs more vector instructions, looking up to a strip further.
static int64_t next_trip(Prober *program, int64_t n, int64_t strip) {
    uint64_t before = probe_at(program, n).vector_instructions;
    int64_t more = n + strip;
    while (more - n > 1) {
        int64_t middle = n + (more - n) / 2;
        *(probe_at(program, middle).vector_instructions > before ? &more : &n) = middle;
    }
    return more;
}

// A filter's trips overlap, so each advances by less than a strip. That many strips are whole
// trips.
static int64_t elements_in_trip(Prober *program, int64_t strip) {
    int64_t first = next_trip(program, long_spans[0] * strip, strip);
    return next_trip(program, first, strip) - first;
}

static bool needs_no_other(const Span *span) {
    return span->cycles.absence == FIGURE_SUPERLINEAR ||
           (!span->cycles.absence && !span->flops.absence);
}

static void try_instead(Prober *program, int64_t n, Span *best) {
    if (needs_no_other(best) || 4 * n > LONGEST_RUN)
        return;
    Span span = try_span(program, n);
    if (span.cycles.absence != FIGURE_RUN_FAILED && (best->cycles.absence || needs_no_other(&span)))
        *best = span;
}

static Span find_span(Prober *program, int64_t strip) {
    Span best = try_span(program, long_spans[0] * strip);
    if (best.cycles.absence == FIGURE_RUN_FAILED)
        return shorter_span(program, strip, best);
    for (size_t i = 1; i < COUNT_OF(long_spans); i++)
        try_instead(program, long_spans[i] * strip, &best);
    if (!needs_no_other(&best))
        try_instead(program, elements_in_trip(program, strip) * strip, &best);
    return best;
}

static Figure peak_rate(const Span *span, const Settings *settings) {
    int64_t cycles = span->to.cycles - span->from.cycles;
    if (span->cycles.absence || span->flops.absence)
        return span->cycles.absence ? span->cycles : span->flops;
    if (span->to.flops <= span->from.flops)
        return (Figure){FIGURE_NO_FLOPS};
    return (Figure){.value = mflops_of(span->to.flops - span->from.flops, cycles, settings)};
}

void measure_steady_state(Bench *bench) {
    Measurement *result = bench->result;
    Span span = find_span(&bench->program, result->strip);
    if (!span.cycles.absence && span.to.cycles <= span.from.cycles)
        span.cycles.absence = FIGURE_NO_TIME;
    result->strip_cycles = span.cycles;
    result->r_inf_mflops = peak_rate(&span, bench->settings);
    if (span.cycles.absence)
        return;
    result->steady_from = span.from;
    result->steady_to = span.to;
    double strips = (double)span.from.n / (double)result->strip;
    result->strip_cycles.value = (double)(span.to.cycles - span.from.cycles) / strips;
    result->flops_per_strip = ((double)span.to.flops - (double)span.from.flops) / strips;
}
