// A loop that always fills its registers has no short strip to take a slope from. But it fills
// longer ones too, so the same machine with longer registers shows what more groups cost.
#include "emu/analysis/measure/bench.h"

typedef struct {
    Probe one, two; // strips
} Strips;

static Strips strips_with(Bench *bench, int64_t factor) {
    Prober *own = &bench->program;
    int64_t strip = bench->result->strip * factor;
    Settings settings = *bench->settings;
    settings.mvl *= factor;
    Prober longer = prober_fork(own, &settings, (Grain){strip, own->grain.group, true});
    Strips strips = {probe_at(&longer, strip), probe_at(&longer, 2 * strip)};
    prober_merge(own, &longer);
    return strips;
}

// Where strips do not overlap, the second is the loop alone, without what is set up before it.
static int64_t cycles_of(Strips strips, bool is_second) {
    return is_second ? strips.two.point.cycles - strips.one.point.cycles : strips.one.point.cycles;
}

// As a scalar that is spread over a register does. That is harmless if the strip hides it.
static bool set_up_grows(Strips own, Strips doubled) {
    return 2 * (doubled.one.elements - own.one.elements) != doubled.two.elements - own.two.elements;
}

void measure_on_longer_registers(Bench *bench) {
    Measurement *result = bench->result;
    if (bench->settings->mvl * 4 > LIMIT_MVL || result->strip % bench->program.grain.group)
        return;
    Strips own = strips_with(bench, 1);
    Strips doubled = strips_with(bench, 2);
    Strips quadrupled = strips_with(bench, 4);
    if (!own.one.vector_instructions || !same_path(own.one, doubled.one) ||
        !same_path(own.two, doubled.two) || !same_path(own.two, quadrupled.two))
        return;
    bool is_second = bench->settings->overlap != OVERLAP_FREE && !result->strip_cycles.absence &&
                     (double)cycles_of(own, true) == result->strip_cycles.value;
    int64_t groups = result->strip / bench->program.grain.group;
    int64_t cycles = cycles_of(own, is_second);
    int64_t rise = cycles_of(doubled, is_second) - cycles;
    int64_t expected = cycles + 3 * rise;
    if (!is_second && set_up_grows(own, doubled) &&
        rise != cycles_of(doubled, true) - cycles_of(own, true))
        result->chimes = (Figure){FIGURE_UNLIKE_LATER_STRIPS};
    else if (cycles_of(quadrupled, is_second) != expected)
        result->chimes =
            (Figure){FIGURE_UNEVEN_SLOPE,
                     .evidence = {4 * result->strip, cycles_of(quadrupled, is_second), expected}};
    else
        result->chimes =
            (Figure){rise > 0 ? FIGURE_PRESENT : FIGURE_NO_TIME, (double)rise / (double)groups};
    int64_t start = cycles - rise - bench->settings->tloop;
    result->t_start = result->chimes.absence ? result->chimes
                      : start < 0 ? (Figure){FIGURE_NEGATIVE_START, .evidence = {result->strip}}
                                  : (Figure){.value = (double)start};
    result->slope_top = own.one.point;
    result->groups_at_top = groups;
    result->starts_from_later_strip = is_second;
    result->own_cycles = cycles;
    result->doubled_cycles = cycles + rise;
}
