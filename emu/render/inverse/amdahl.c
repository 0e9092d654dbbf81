#include "emu/render/inverse/inverse.h"

#include "emu/render/svg/chart.h"
#include "emu/render/table.h"

#include <math.h>

enum { CURVE_STEPS = 100, WIDTH = 720, PLOT_HEIGHT = 320 };

static const char *name_of(Report *report, Quantity quantity) {
    return phrase(report, (Message)(MESSAGE_QUANTITY_SCALAR + quantity));
}

static const char *figure(Report *report, double value) {
    return formatted(report, "%.6g", value);
}

// With the quantities' values, or else with their names.
static const char *filled_in(Report *report, const char *formula, const double *values) {
    Buffer text = {0};
    for (const char *at = formula; *at; at++) {
        if (*at != '{') {
            buffer_add_char(&text, *at);
            continue;
        }
        Quantity quantity = (Quantity)(at[1] - '0');
        buffer_add(&text, values ? figure(report, values[quantity]) : quantity_key(quantity));
        at += 2;
    }
    return report_keep(report, &text);
}

static const char *working(Report *report, const Amdahl *law, const char *formula) {
    return formatted(report, "%s = %s", filled_in(report, formula, NULL),
                     filled_in(report, formula, law->values));
}

static bool was_given(const Amdahl *law, Quantity quantity) {
    for (size_t i = 0; i < law->steps; i++)
        if (law->working[i].found == quantity)
            return false;
    return !isnan(law->values[quantity]);
}

static const char *curve_title(Report *report, const Amdahl *law) {
    return phrase(report, MESSAGE_AMDAHL_CURVE, figure(report, law->values[AMDAHL_RATIO]));
}

static void write_curve(Report *report, const Amdahl *law) {
    static const double fractions[] = {0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 1};
    report_line(report, formatted(report, "\n%s", curve_title(report, law)));
    Table table = {report, "lrrrrrrrrr"};
    table_cell(&table, name_of(report, AMDAHL_FRACTION));
    for (size_t i = 0; i < COUNT_OF(fractions); i++)
        table_cell(&table, figure(report, fractions[i]));
    table_cell(&table, name_of(report, AMDAHL_SPEEDUP));
    for (size_t i = 0; i < COUNT_OF(fractions); i++)
        table_cell(&table,
                   rounded(report, amdahl_speedup(law->values[AMDAHL_RATIO], fractions[i])));
    table_finish(&table);
}

void amdahl_as_text(Report *report, const Amdahl *law) {
    say(report, MESSAGE_AMDAHL);
    Table table = {report, "lll"};
    for (Quantity quantity = 0; quantity < AMDAHL_COUNT; quantity++)
        if (was_given(law, quantity))
            table_row(&table, name_of(report, quantity), figure(report, law->values[quantity]),
                      phrase(report, MESSAGE_GIVEN));
    for (const Derivation *step = law->working; step < law->working + law->steps; step++)
        table_row(&table, name_of(report, step->found), figure(report, law->values[step->found]),
                  working(report, law, step->formula));
    table_row(&table, phrase(report, MESSAGE_VECTOR_TIME), figure(report, amdahl_vector_time(law)),
              working(report, law, "{5} × {4} / {3}"));
    double fraction = law->values[AMDAHL_FRACTION];
    if (fraction < 1)
        table_row(&table, phrase(report, MESSAGE_SPEEDUP_LIMIT),
                  figure(report, amdahl_speedup(INFINITY, fraction)),
                  working(report, law, "1 / (1 − {4})"));
    table_finish(&table);
    write_curve(report, law);
}

static Spot curve_point(const Amdahl *law, int step) {
    double fraction = (double)step / CURVE_STEPS;
    return (Spot){fraction, amdahl_speedup(law->values[AMDAHL_RATIO], fraction)};
}

json_t *amdahl_as_json(Report *report, const Amdahl *law) {
    json_t *json = result_object();
    for (Quantity quantity = 0; quantity < AMDAHL_COUNT; quantity++)
        put_real(json, quantity_key(quantity), law->values[quantity]);
    put(json, "vector_time", json_real(amdahl_vector_time(law)));
    double fraction = law->values[AMDAHL_FRACTION];
    put_real(json, "limit", fraction < 1 ? amdahl_speedup(INFINITY, fraction) : NAN);
    json_t *steps = put_array(json, "working");
    for (const Derivation *step = law->working; step < law->working + law->steps; step++)
        json_array_append_new(steps,
                              text_value(formatted(report, "%s = %s", quantity_key(step->found),
                                                   working(report, law, step->formula))));
    json_t *curve = put_array(json, "curve");
    for (int step = 0; step <= CURVE_STEPS; step++) {
        json_t *point = push_object(curve);
        put(point, "fraction", json_real(curve_point(law, step).x));
        put(point, "speedup", json_real(curve_point(law, step).y));
    }
    return json;
}

void draw_amdahl(Report *report, const Amdahl *law) {
    Spot points[CURVE_STEPS + 1];
    for (int step = 0; step <= CURVE_STEPS; step++)
        points[step] = curve_point(law, step);
    const char *title = curve_title(report, law);
    Page page = page_begin(report, &(Subject){phrase(report, MESSAGE_AMDAHL)}, WIDTH, title);
    const char *speedup = figure(report, law->values[AMDAHL_SPEEDUP]);
    Scale x = stepped_scale(report, name_of(report, AMDAHL_FRACTION), 0, 1, 0.1);
    Scale y = round_scale(report, name_of(report, AMDAHL_SPEEDUP), 0,
                          fmax(1, law->values[AMDAHL_RATIO]), 0);
    Box frame = {PAGE_MARGIN, page.bottom + 24,
                 WIDTH - 2 * PAGE_MARGIN - chart_label_width(speedup), PLOT_HEIGHT};
    Chart chart = chart_begin(&page.canvas, frame, &x, &y);
    chart_curve(&chart, points, COUNT_OF(points), 0);
    chart_level(&chart, law->values[AMDAHL_SPEEDUP], GUIDE_PEN, speedup);
    chart_mark(&chart, law->values[AMDAHL_FRACTION], 1, GUIDE_PEN,
               figure(report, law->values[AMDAHL_FRACTION]));
    page.bottom += 24 + PLOT_HEIGHT;
    page_finish(&page, title);
}
