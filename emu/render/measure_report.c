#include "emu/render/measure_report.h"

#include <inttypes.h>
#include <math.h>

static const char *absence_text(Report *report, Figure figure) {
    static const Message messages[] = {
#define X(name) [FIGURE_##name] = MESSAGE_##name,
        ABSENCES(X)
#undef X
    };
    return phrase(report, messages[figure.absence], whole(report, figure.evidence[0]),
                  whole(report, figure.evidence[1]), whole(report, figure.evidence[2]),
                  figure.failure ? figure.failure : "");
}

typedef struct {
    struct {
        Message name;
        Figure figure;
    } items[6];
    size_t count;
} NamedFigures;

// nv is left out unless it was asked for.
static NamedFigures figures_of(const Measurement *m) {
    return (NamedFigures){{{MESSAGE_T_START, m->t_start},
                           {MESSAGE_CHIMES, m->chimes},
                           {MESSAGE_STRIP_CYCLES, m->strip_cycles},
                           {MESSAGE_R_INF, m->r_inf_mflops},
                           {MESSAGE_N_HALF, m->n_half},
                           {MESSAGE_N_V, m->n_v}},
                          m->n_v.absence == FIGURE_NO_SCALAR ? 5 : 6};
}

void measurement_reasons(Report *report, const Measurement *m, Names *reasons) {
    NamedFigures figures = figures_of(m);
    array_each (one, &figures)
        if (one->figure.absence)
            array_push(reasons, phrase(report, MESSAGE_NO_FIGURE, phrase(report, one->name),
                                       absence_text(report, one->figure)));
    if (m->left_out.absence)
        array_push(reasons, phrase(report, MESSAGE_LEFT_OUT, absence_text(report, m->left_out)));
}

static const char *figure_text(Report *report, Message name, Figure figure) {
    return figure.absence ? phrase(report, MESSAGE_NONE)
                          : formatted(report, "%s%s", rounded(report, figure.value),
                                      name == MESSAGE_R_INF ? " MFLOPS" : "");
}

const char *measurement_summary(Report *report, const Measurement *m) {
    NamedFigures figures = figures_of(m);
    const char *text = "";
    array_each (one, &figures)
        if (one->name != MESSAGE_STRIP_CYCLES)
            text =
                formatted(report, "%s%s%s: %s", text, *text ? ", " : "", phrase(report, one->name),
                          figure_text(report, one->name, one->figure));
    return text;
}

const char *equation(Report *report, Message name, Figure figure) {
    return formatted(report, "%s = %s", phrase(report, name), rounded(report, figure.value));
}

double point_height(Point point, bool of_rate) {
    return of_rate ? point.mflops : (double)point.cycles;
}

double highest_point(const Measurement *measurement, bool of_rate) {
    double most = 0;
    array_each (point, &measurement->points)
        most = fmax(most, point_height(*point, of_rate));
    return most;
}

static void add_figure(Table *table, Message name, Figure figure, const char *working) {
    Report *report = table->report;
    table_row(table, phrase(report, name), figure_text(report, name, figure),
              figure.absence ? absence_text(report, figure) : working);
}

static const char *start_up_working(Report *report, const Settings *settings,
                                    const Measurement *m) {
    bool is_later = m->starts_from_later_strip;
    return formatted(report, "%s − %s × %" PRId64 " − Tloop = %" PRId64 " − %s − %" PRId64,
                     is_later ? phrase(report, MESSAGE_STRIP_CYCLES)
                              : formatted(report, "T(%" PRId64 ")", m->slope_top.n),
                     rounded(report, m->chimes.value), m->groups_at_top,
                     is_later ? (int64_t)m->strip_cycles.value : m->slope_top.cycles,
                     rounded(report, m->chimes.value * (double)m->groups_at_top), settings->tloop);
}

static const char *chimes_working(Report *report, const Measurement *m) {
    if (m->doubled_cycles)
        return formatted(report, "(%" PRId64 " − %" PRId64 ") / %" PRId64, m->doubled_cycles,
                         m->own_cycles, m->groups_at_top);
    return formatted(report, "T(%" PRId64 ") − T(%" PRId64 ") = %" PRId64 " − %" PRId64,
                     m->slope_top.n, m->one_group_fewer.n, m->slope_top.cycles,
                     m->one_group_fewer.cycles);
}

static void add_strip_figures(Table *table, const Settings *settings, const Measurement *m) {
    Report *report = table->report;
    add_figure(table, MESSAGE_T_START, m->t_start, start_up_working(report, settings, m));
    add_figure(table, MESSAGE_T_LOOP, (Figure){.value = (double)settings->tloop},
               phrase(report, MESSAGE_FROM_SETTING));
    add_figure(table, MESSAGE_CHIMES, m->chimes, chimes_working(report, m));
    int64_t strips = m->steady_from.n / m->strip;
    add_figure(table, MESSAGE_STRIP_CYCLES, m->strip_cycles,
               formatted(report,
                         "(T(%" PRId64 ") − T(%" PRId64 ")) / %" PRId64 " = (%" PRId64 " − %" PRId64
                         ") / %" PRId64,
                         m->steady_to.n, m->steady_from.n, strips, m->steady_to.cycles,
                         m->steady_from.cycles, strips));
}

static void add_rate_figures(Table *table, const Settings *settings, const Measurement *m) {
    Report *report = table->report;
    double rate_at_n_half =
        m->at_n_half.cycles ? m->flops_at_n_half * settings->clock_mhz / (double)m->at_n_half.cycles
                            : 0;
    add_figure(table, MESSAGE_R_INF, m->r_inf_mflops,
               phrase(report, MESSAGE_R_INF_WORKING, rounded(report, m->flops_per_strip),
                      rounded(report, settings->clock_mhz),
                      rounded(report, m->strip_cycles.value)));
    add_figure(table, MESSAGE_N_HALF, m->n_half,
               phrase(report, MESSAGE_N_HALF_WORKING, whole(report, m->at_n_half.n),
                      whole(report, m->at_n_half.cycles), rounded(report, rate_at_n_half),
                      rounded(report, m->r_inf_mflops.value / 2)));
    add_figure(table, MESSAGE_N_V, m->n_v,
               phrase(report, MESSAGE_N_V_WORKING, whole(report, m->at_n_v.n),
                      whole(report, m->at_n_v.cycles), rounded(report, m->scalar_cycles_at_n_v)));
}

static bool strips_differ(const Measurement *measurement) {
    return !measurement->strip_cycles.absence &&
           measurement->strip_cycles.value != (double)measurement->one_strip.cycles;
}

Table measurement_table(Report *report, const Settings *settings, const Measurement *measurement) {
    Table table = {report, "lll"};
    table_phrases(&table, MESSAGE_FIGURE, MESSAGE_VALUE, MESSAGE_WORKING);
    add_strip_figures(&table, settings, measurement);
    add_rate_figures(&table, settings, measurement);
    return table;
}

void measurement_remarks(Report *report, const Settings *settings, const Measurement *measurement) {
    const char *strip = whole(report, measurement->strip);
    if (measurement->packed_group)
        say(report, MESSAGE_PACKED_STRIP, strip, whole(report, measurement->packed_group));
    else if (measurement->strip != settings->mvl)
        say(report, MESSAGE_OWN_STRIP, strip);
    if (!measurement->chimes.absence && measurement->slope_top.n < measurement->strip)
        say(report, MESSAGE_SLOPE_BELOW_STRIP, strip, whole(report, measurement->slope_top.n));
    if (!measurement->chimes.absence && measurement->doubled_cycles)
        say(report, MESSAGE_SLOPE_BY_REGISTERS);
    if (!measurement->chimes.absence && measurement->slope_has_one_lane)
        say(report, MESSAGE_SLOPE_WITH_ONE_LANE);
    if (!measurement->t_start.absence && measurement->starts_from_later_strip)
        say(report, MESSAGE_START_OF_LOOP_ALONE);
    if (strips_differ(measurement))
        say(report, MESSAGE_STRIP_DIFFERS, rounded(report, measurement->strip_cycles.value),
            whole(report, measurement->one_strip.cycles), strip);
    if (measurement->flops_at_n_half < (double)measurement->at_n_half.flops)
        say(report, MESSAGE_USEFUL_FLOPS, rounded(report, measurement->flops_at_n_half),
            whole(report, (int64_t)measurement->at_n_half.flops));
    if (measurement->left_out.absence)
        say(report, MESSAGE_LEFT_OUT, absence_text(report, measurement->left_out));
    if (settings->scalar_cost == SCALARS_FOLDED && measurement->chimes.absence != FIGURE_NO_VECTORS)
        say(report, MESSAGE_SCALARS_FOLDED);
}

void measurement_as_text(Report *report, const Subject *subject, const Measurement *measurement) {
    report_title(report, subject);
    Table table = measurement_table(report, subject->settings, measurement);
    table_finish(&table);
    measurement_remarks(report, subject->settings, measurement);
    report_line(report, "");
    plot_rate(report, measurement);
}

json_t *measurement_as_json(Report *report, const Subject *subject,
                            const Measurement *measurement) {
    const struct {
        const char *key;
        Figure figure;
    } figures[] = {
        {"chimes", measurement->chimes},
        {"t_start", measurement->t_start},
        {"t_loop", {.value = (double)subject->settings->tloop}},
        {"strip_cycles", measurement->strip_cycles},
        {"r_inf_mflops", measurement->r_inf_mflops},
        {"n_half", measurement->n_half},
        {"n_v", measurement->n_v},
    };
    json_t *json = result_object();
    json_t *reasons = json_object();
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        Figure figure = figures[i].figure;
        put(json, figures[i].key, figure.absence ? json_null() : number_value(figure.value));
        if (figure.absence)
            put_text(reasons, figures[i].key, absence_text(report, figure));
    }
    if (measurement->left_out.absence)
        put_text(reasons, "points", absence_text(report, measurement->left_out));
    put(json, "reasons", reasons);
    put_integer(json, "strip_length", measurement->strip);
    put_integer(json, "first_strip_cycles", measurement->one_strip.cycles);
    put(json, "settled", json_boolean(!measurement->strip_cycles.absence));
    json_t *points = put_array(json, "points");
    array_each (point, &measurement->points) {
        json_t *row = push_object(points);
        put_integer(row, "n", point->n);
        put_integer(row, "cycles", point->cycles);
        put(row, "mflops", json_real(point->mflops));
    }
    return json;
}
