// T(n) beside R(n). All words come from the message table, so that they can be translated.
#include "emu/render/assumptions.h"
#include "emu/render/measure_report.h"
#include "emu/render/svg/chart.h"
#include "emu/render/svg/svg.h"

#include <math.h>

enum { PANEL_WIDTH = 640, PANEL_HEIGHT = 420, MARKS_HEIGHT = 44, MOST_STRIP_TICKS = 8 };
enum { NARROW_WIDTH = 380, NARROW_HEIGHT = 280 };

static const Pen limit_pen = {COLOUR_BLACK, 1.6, DASH_LONG};
static const Pen start_pen = {COLOUR_PURPLE, 1.8, DASH_LONG};
static const Pen scalar_pen = {COLOUR_GREEN, 1.8, DASH_MIXED};

typedef struct {
    Page page;
    const Measurement *measurement;
    bool is_narrow; // one panel is above the other
} Sheet;

// The ticks fall on the edges of strips, where the teeth are.
static Scale length_scale(const Sheet *sheet) {
    Report *report = sheet->page.report;
    const Measurement *measurement = sheet->measurement;
    double strip = (double)measurement->strip;
    double longest =
        measurement->points.count ? (double)array_last(&measurement->points)->n : strip;
    return stepped_scale(report, phrase(report, MESSAGE_AXIS_LENGTH), 0, longest,
                         strip * ceil(longest / strip / MOST_STRIP_TICKS));
}

// `labels_width` is kept free at the right.
static Chart draw_panel(Sheet *sheet, bool of_rate, double labels_width, const Scale *y) {
    Page *page = &sheet->page;
    Scale x = length_scale(sheet);
    Box frame = {(of_rate ? PANEL_WIDTH : 0) + PAGE_MARGIN, page->bottom + MARKS_HEIGHT,
                 PANEL_WIDTH - PAGE_MARGIN - fmax(labels_width, PAGE_MARGIN) - 8, PANEL_HEIGHT};
    if (sheet->is_narrow)
        frame = (Box){2, frame.y, NARROW_WIDTH - PAGE_MARGIN, NARROW_HEIGHT};
    Chart chart = chart_begin(&page->canvas, frame, &x, y);
    chart.is_tight = sheet->is_narrow;
    ARRAY(Spot) spots = {0};
    array_each (point, &sheet->measurement->points)
        array_push(&spots, (Spot){(double)point->n, point_height(*point, of_rate)});
    canvas_begin_group(&page->canvas, "curve", y->title);
    chart_curve(&chart, spots.items, spots.count, 0);
    canvas_end_group(&page->canvas);
    array_free(&spots);
    return chart;
}

static double label_width(const Sheet *sheet, Message name, Figure figure) {
    return figure.absence ? 0 : chart_label_width(equation(sheet->page.report, name, figure));
}

static void mark_crossing(const Sheet *sheet, const Chart *chart, Message name, Figure n, double y,
                          int tier) {
    if (n.absence)
        return;
    Pen pen = name == MESSAGE_N_HALF ? GUIDE_PEN : scalar_pen;
    chart_mark(chart, n.value, tier, pen, equation(sheet->page.report, name, n));
    if (n.value <= chart->x.high)
        canvas_marker(chart->canvas, (Spot){chart_x(chart, n.value), chart_y(chart, y)},
                      name == MESSAGE_N_HALF ? MARKER_CIRCLE : MARKER_SQUARE, pen.colour);
}

static void draw_time(Sheet *sheet) {
    Report *report = sheet->page.report;
    const Measurement *m = sheet->measurement;
    Scale y = round_scale(report, phrase(report, MESSAGE_AXIS_TIME), 0, highest_point(m, false), 1);
    double labels_width = fmax(label_width(sheet, MESSAGE_N_V, m->n_v),
                               label_width(sheet, MESSAGE_T_START, m->t_start));
    Chart chart = draw_panel(sheet, false, labels_width, &y);
    if (!m->t_start.absence)
        chart_level(&chart, m->t_start.value, start_pen,
                    equation(report, MESSAGE_T_START, m->t_start));
    mark_crossing(sheet, &chart, MESSAGE_N_V, m->n_v, (double)m->at_n_v.cycles, 1);
}

static void draw_rate(Sheet *sheet) {
    Report *report = sheet->page.report;
    const Measurement *m = sheet->measurement;
    double limit = m->r_inf_mflops.absence ? 0 : m->r_inf_mflops.value;
    const char *half = formatted(report, "R∞/2 = %s", rounded(report, limit / 2));
    double labels_width =
        fmax(fmax(chart_label_width(half), label_width(sheet, MESSAGE_R_INF, m->r_inf_mflops)),
             fmax(label_width(sheet, MESSAGE_N_HALF, m->n_half),
                  label_width(sheet, MESSAGE_N_V, m->n_v)));
    // The headroom keeps the line of the limit off the top of the grid.
    Scale y = round_scale(report, phrase(report, MESSAGE_AXIS_RATE), 0,
                          fmax(limit * (sheet->is_narrow ? 1.1 : 1.02), highest_point(m, true)), 0);
    Chart chart = draw_panel(sheet, true, labels_width, &y);
    if (!m->r_inf_mflops.absence) {
        chart_level(&chart, limit, limit_pen, equation(report, MESSAGE_R_INF, m->r_inf_mflops));
        // Work that does not grow with n can dwarf the limit, leaving no room for a second label.
        bool has_room = chart_y(&chart, limit / 2) - chart_y(&chart, limit) > 16;
        chart_level(&chart, limit / 2, GUIDE_PEN, has_room ? half : "");
    }
    bool both = !m->n_half.absence && !m->n_v.absence;
    bool half_is_left = m->n_half.value <= m->n_v.value;
    mark_crossing(sheet, &chart, MESSAGE_N_HALF, m->n_half, m->at_n_half.mflops,
                  both && half_is_left ? 2 : 1);
    mark_crossing(sheet, &chart, MESSAGE_N_V, m->n_v, m->at_n_v.mflops,
                  both && !half_is_left ? 2 : 1);
}

static bool has_rate(const Sheet *sheet) {
    return highest_point(sheet->measurement, true) > 0;
}

static double width_of(const Sheet *sheet) {
    if (sheet->is_narrow)
        return NARROW_WIDTH;
    return has_rate(sheet) ? 2 * PANEL_WIDTH : PANEL_WIDTH;
}

static void draw_panels(Sheet *sheet) {
    double height = MARKS_HEIGHT + (sheet->is_narrow ? NARROW_HEIGHT : PANEL_HEIGHT);
    draw_time(sheet);
    if (has_rate(sheet)) {
        sheet->page.bottom += sheet->is_narrow ? height + PAGE_MARGIN : 0;
        draw_rate(sheet);
    }
    sheet->page.bottom += height;
}

void draw_measurement(Report *report, const Subject *subject, const Image *image,
                      const Measurement *measurement) {
    Sheet sheet = {.measurement = measurement};
    sheet.page = page_begin(report, subject, width_of(&sheet), machine_facts(report, subject));
    draw_panels(&sheet);
    const char *figures = measurement_summary(report, measurement);
    Names notes = {0};
    array_push(&notes, figures);
    measurement_reasons(report, measurement, &notes);
    add_assumption_lines(report, image, AT_MANY_LENGTHS, &notes);
    array_each (note, &notes)
        page_note(&sheet.page, *note);
    array_free(&notes);
    page_finish(&sheet.page, figures);
}

void draw_measurement_curves(Report *report, const Measurement *measurement, bool is_narrow) {
    Sheet sheet = {.measurement = measurement, .is_narrow = is_narrow};
    sheet.page = (Page){report, .title = phrase(report, MESSAGE_AXIS_RATE),
                        .width = width_of(&sheet), .bottom = 12};
    draw_panels(&sheet);
    page_finish(&sheet.page, measurement_summary(report, measurement));
}
