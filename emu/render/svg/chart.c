#include "emu/render/svg/chart.h"

#include <math.h>
#include <stdlib.h>

enum {
    BEYOND_ARROW = 28,
    TICK_LENGTH = 5,
    X_AXIS_HEIGHT = 58,
    Y_TITLE_WIDTH = 40,
    LABEL_GAP = 8,
    LINE_HEIGHT = 22,
    ROUND_PARTS = 8,
    MOST_MARKERS = 24,
    SPARSE_MARKERS = 8,
    LEGEND_SAMPLE = 48,
};

static const Font tick_font = {14};
static const Font label_font = {15};
static const Pen axis_pen = {COLOUR_BLACK, 1.2};
static const Pen grid_pen = {COLOUR_LIGHT_GREY, 0.8};

static const struct {
    Pen pen;
    Marker marker;
} styles[CURVE_STYLES] = {
    {{COLOUR_BLUE, 2.4, DASH_SOLID}, MARKER_CIRCLE},
    {{COLOUR_VERMILION, 2.4, DASH_LONG}, MARKER_SQUARE},
    {{COLOUR_GREEN, 2.4, DASH_DOTTED}, MARKER_TRIANGLE},
    {{COLOUR_PURPLE, 2.4, DASH_MIXED}, MARKER_DIAMOND},
    {{COLOUR_ORANGE, 2.4, DASH_SOLID}, MARKER_WEDGE},
    {{COLOUR_SKY, 2.4, DASH_LONG}, MARKER_CIRCLE},
    {{COLOUR_BLACK, 2.4, DASH_DOTTED}, MARKER_SQUARE},
    {{COLOUR_GREY, 2.4, DASH_MIXED}, MARKER_TRIANGLE},
};

Scale stepped_scale(Report *report, const char *title, double low, double high, double step) {
    // Decimal steps are inexact, and would otherwise lose the tick at either end.
    const double slack = 1e-6;
    Scale scale = {title, low, high};
    double first = ceil(low / step - slack);
    for (size_t i = 0; i < MOST_TICKS && first + (double)i <= high / step + slack; i++) {
        double value = (first + (double)i) * step;
        scale.ticks[scale.tick_count++] = (Tick){value, formatted(report, "%.12g", value)};
    }
    return scale;
}

double round_step(double span, double parts) {
    double least = span / parts;
    double power = 1;
    while (power > least && least > 0)
        power /= 10;
    while (power * 10 <= least)
        power *= 10;
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

Scale round_scale(Report *report, const char *title, double low, double high, double least_step) {
    if (high <= low)
        high = low + 1;
    double step = fmax(least_step, round_step(high - low, ROUND_PARTS));
    return stepped_scale(report, title, floor(low / step) * step, ceil(high / step) * step, step);
}

// 0 at the low end and 1 at the high end.
static double scale_share(const Scale *scale, double value) {
    return scale->logarithmic ? log(value / scale->low) / log(scale->high / scale->low)
                              : (value - scale->low) / (scale->high - scale->low);
}

double chart_x(const Chart *chart, double value) {
    return chart->plot.x + chart->plot.width * scale_share(&chart->x, value);
}

double chart_y(const Chart *chart, double value) {
    return chart->plot.y + chart->plot.height * (1 - scale_share(&chart->y, value));
}

static Spot spot_of(const Chart *chart, Spot point) {
    return (Spot){chart_x(chart, point.x), chart_y(chart, point.y)};
}

double chart_x_axis(const Chart *chart) {
    Canvas *canvas = chart->canvas;
    Box plot = chart->plot;
    double bottom = plot.y + plot.height;
    double labelled_to = -INFINITY;
    for (size_t i = 0; i < chart->x.tick_count; i++) {
        Tick tick = chart->x.ticks[i];
        double x = chart_x(chart, tick.value);
        canvas_line(canvas, (Spot){x, plot.y}, (Spot){x, bottom}, grid_pen);
        canvas_line(canvas, (Spot){x, bottom}, (Spot){x, bottom + TICK_LENGTH}, axis_pen);
        double half = canvas_text_width(tick_font, tick.label) / 2;
        if (x - half < labelled_to + LABEL_GAP)
            continue;
        canvas_text(canvas, (Spot){x, bottom + 17}, (Font){tick_font.size, ALIGN_MIDDLE},
                    tick.label);
        labelled_to = x + half;
    }
    canvas_line(canvas, (Spot){plot.x, bottom}, (Spot){plot.x + plot.width, bottom}, axis_pen);
    canvas_text(canvas, (Spot){plot.x + plot.width / 2, bottom + 42}, (Font){16, ALIGN_MIDDLE},
                chart->x.title);
    return X_AXIS_HEIGHT;
}

static void draw_y_axis(const Chart *chart, double title_x) {
    Canvas *canvas = chart->canvas;
    Box plot = chart->plot;
    for (size_t i = 0; i < chart->y.tick_count; i++) {
        double y = chart_y(chart, chart->y.ticks[i].value);
        canvas_line(canvas, (Spot){plot.x, y}, (Spot){plot.x + plot.width, y}, grid_pen);
        canvas_line(canvas, (Spot){plot.x - TICK_LENGTH, y}, (Spot){plot.x, y}, axis_pen);
        canvas_text(canvas, (Spot){plot.x - LABEL_GAP, y}, (Font){tick_font.size, ALIGN_END},
                    chart->y.ticks[i].label);
    }
    canvas_text(canvas, (Spot){title_x, plot.y + plot.height / 2},
                (Font){16, ALIGN_MIDDLE, .upwards = true}, chart->y.title);
}

Chart chart_begin(Canvas *canvas, Box frame, const Scale *x, const Scale *y) {
    double widest = 0;
    for (size_t i = 0; i < y->tick_count; i++)
        widest = fmax(widest, canvas_text_width(tick_font, y->ticks[i].label));
    double left = Y_TITLE_WIDTH + widest;
    Box plot = {frame.x + left, frame.y, frame.width - left, frame.height - X_AXIS_HEIGHT};
    Chart chart = {canvas, *x, *y, plot};
    draw_y_axis(&chart, frame.x + 10);
    chart_x_axis(&chart);
    canvas_line(canvas, (Spot){plot.x, plot.y}, (Spot){plot.x, plot.y + plot.height}, axis_pen);
    return chart;
}

void chart_curve(const Chart *chart, const Spot *points, size_t count, size_t style) {
    Spot *stretch = allocate(count + 1, sizeof *stretch);
    size_t length = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && !isnan(points[i].y)) {
            stretch[length++] = spot_of(chart, points[i]);
            continue;
        }
        if (length > 1)
            canvas_polyline(chart->canvas, stretch, length, styles[style % CURVE_STYLES].pen);
        length = 0;
    }
    free(stretch);
}

void chart_markers(const Chart *chart, const Spot *points, size_t count, size_t style) {
    style %= CURVE_STYLES;
    size_t spacing = count <= MOST_MARKERS ? 1 : count / SPARSE_MARKERS;
    // Staggered, so that curves which coincide still show their own markers.
    size_t phase = spacing * style / CURVE_STYLES;
    for (size_t i = 0; i < count; i++) {
        bool alone = (!i || isnan(points[i - 1].y)) && (i + 1 == count || isnan(points[i + 1].y));
        if (!isnan(points[i].y) && (alone || i % spacing == phase))
            canvas_marker(chart->canvas, spot_of(chart, points[i]), styles[style].marker,
                          styles[style].pen.colour);
    }
}

void chart_level(const Chart *chart, double y, Pen pen, const char *label) {
    Spot right = {chart->plot.x + chart->plot.width, chart_y(chart, y)};
    canvas_begin_group(chart->canvas, "level", NULL);
    canvas_line(chart->canvas, (Spot){chart->plot.x, right.y}, right, pen);
    Spot at = {right.x + LABEL_GAP, right.y};
    if (chart->is_tight)
        at = (Spot){right.x - canvas_text_width(label_font, label), right.y - LINE_HEIGHT / 2.0};
    canvas_text(chart->canvas, at, label_font, label);
    canvas_end_group(chart->canvas);
}

void chart_mark(const Chart *chart, double x, int tier, Pen pen, const char *label) {
    Canvas *canvas = chart->canvas;
    bool beyond = x > chart->x.high;
    Spot at = {chart_x(chart, fmin(x, chart->x.high)), chart->plot.y - (tier - 0.2) * LINE_HEIGHT};
    canvas_begin_group(canvas, beyond ? "mark-beyond" : "mark", NULL);
    if (beyond)
        canvas_arrow(canvas, (Spot){at.x - BEYOND_ARROW, at.y}, at, (Pen){pen.colour, pen.width});
    else
        canvas_line(canvas, (Spot){at.x, at.y - 8},
                    (Spot){at.x, chart->plot.y + chart->plot.height}, pen);
    Font font = label_font;
    Spot words = {at.x + LABEL_GAP, at.y};
    if (chart->is_tight && at.x + chart_label_width(label) > chart->plot.x + chart->plot.width) {
        font.align = ALIGN_END;
        words.x = at.x - LABEL_GAP - (beyond ? BEYOND_ARROW : 0);
    }
    canvas_text(canvas, words, font, label);
    canvas_end_group(canvas);
}

double chart_label_width(const char *label) {
    return LABEL_GAP + canvas_text_width(label_font, label);
}

void chart_legend(Page *page, const char *const *labels, size_t count) {
    Canvas *canvas = &page->canvas;
    double room = page->width - 2 * PAGE_MARGIN;
    double column = 0;
    for (size_t i = 0; i < count; i++)
        column = fmax(column, LEGEND_SAMPLE + chart_label_width(labels[i]) + 2 * LABEL_GAP);
    size_t columns = (size_t)fmax(1, room / fmax(column, 1));
    canvas_begin_group(canvas, "legend", NULL);
    for (size_t i = 0; i < count; i++) {
        page->bottom += i % columns ? 0 : LINE_HEIGHT;
        Spot at = {PAGE_MARGIN + (double)(i % columns) * column, page->bottom - LINE_HEIGHT / 2.0};
        Pen pen = styles[i % CURVE_STYLES].pen;
        canvas_line(canvas, at, (Spot){at.x + LEGEND_SAMPLE, at.y}, pen);
        canvas_marker(canvas, (Spot){at.x + LEGEND_SAMPLE / 2.0, at.y},
                      styles[i % CURVE_STYLES].marker, pen.colour);
        canvas_text_within(canvas, (Spot){at.x + LEGEND_SAMPLE + LABEL_GAP, at.y}, label_font,
                           room - LEGEND_SAMPLE - LABEL_GAP, labels[i]);
    }
    canvas_end_group(canvas);
    page->bottom += LABEL_GAP;
}
