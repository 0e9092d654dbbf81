// The plot itself is ASCII: box-drawing characters take two columns in Chinese terminals.
#include "emu/render/measure_report.h"
#include "isa/support/text.h"

#include <math.h>
#include <string.h>

// An odd number of rows puts half of the top on a row of its own.
enum { COLUMNS = 57, ROWS = 11, LENGTH_TICKS = 4 };

typedef struct {
    Report *report;
    bool of_rate;
    double longest, top;
    int margin; // the width of the labels at the left
    char cells[ROWS][COLUMNS + 1];
    const char *remarks[ROWS]; // at the right
} Plot;

static size_t column_of(const Plot *plot, double n) {
    return (size_t)lround(n / plot->longest * (COLUMNS - 1));
}

static size_t row_of(const Plot *plot, double height) {
    return plot->top > 0 ? (size_t)lround(height / plot->top * (ROWS - 1)) : 0;
}

static void mark_figures(Plot *plot, const Measurement *measurement) {
    Figure limit = measurement->r_inf_mflops;
    Figure n_half = measurement->n_half;
    if (limit.absence)
        return;
    size_t half_row = row_of(plot, limit.value / 2);
    if (!n_half.absence && n_half.value <= plot->longest)
        for (size_t row = 0; row <= half_row; row++)
            plot->cells[row][column_of(plot, n_half.value)] = ':';
    plot->remarks[half_row] = "R∞/2";
    plot->remarks[row_of(plot, limit.value)] = phrase(plot->report, MESSAGE_R_INF);
    memset(plot->cells[row_of(plot, limit.value)], '-', COLUMNS);
}

// Each column shows only the point nearest its middle: all of them would blur the teeth.
static void mark_points(Plot *plot, const Measurement *measurement) {
    const Point *nearest[COLUMNS] = {NULL};
    array_each (point, &measurement->points) {
        size_t column = column_of(plot, (double)point->n);
        double middle = plot->longest * (double)column / (COLUMNS - 1);
        if (!nearest[column] ||
            fabs((double)point->n - middle) < fabs((double)nearest[column]->n - middle))
            nearest[column] = point;
    }
    for (size_t column = 0; column < COLUMNS; column++)
        if (nearest[column])
            plot->cells[row_of(plot, point_height(*nearest[column], plot->of_rate))][column] = '*';
}

static const char *row_label(const Plot *plot, size_t row) {
    return row % (ROWS / 2) ? "" : rounded(plot->report, plot->top * (double)row / (ROWS - 1));
}

static void add_rows(const Plot *plot) {
    for (size_t row = ROWS; row-- > 0;) {
        const char *remark = plot->remarks[row];
        int used = COLUMNS;
        while (!remark && used && plot->cells[row][used - 1] == ' ')
            used--;
        report_line(plot->report,
                    formatted(plot->report, "  %*s |%.*s%s%s", plot->margin, row_label(plot, row),
                              used, plot->cells[row], remark ? " " : "", remark ? remark : ""));
    }
}

static void add_below(const Plot *plot, size_t column, const char *text) {
    report_line(plot->report,
                formatted(plot->report, "%*s%s", plot->margin + 4 + (int)column, "", text));
}

static void add_length_axis(const Plot *plot) {
    char rule[COLUMNS + 1] = "";
    memset(rule, '-', COLUMNS);
    Buffer labels = {0};
    for (int tick = 0; tick <= LENGTH_TICKS; tick++) {
        double n = plot->longest * tick / LENGTH_TICKS;
        size_t column = column_of(plot, n);
        rule[column] = '+';
        buffer_repeat(&labels, ' ', column > labels.length ? column - labels.length : 0);
        buffer_add(&labels, rounded(plot->report, n));
    }
    add_below(plot, 0, rule);
    add_below(plot, 0, buffer_text(&labels));
    buffer_free(&labels);
}

static size_t width_of(const char *text) {
    return text_width(text, strlen(text));
}

// The label points at its column, or off the end of the axis.
static void add_n_half(const Plot *plot, Figure n_half) {
    const char *label = equation(plot->report, MESSAGE_N_HALF, n_half);
    size_t column = column_of(plot, fmin(n_half.value, plot->longest));
    size_t width = width_of(label) + 1;
    if (column + width < COLUMNS)
        add_below(plot, column, formatted(plot->report, "^ %s", label));
    else
        add_below(
            plot, column > width ? column - width : 0,
            formatted(plot->report, "%s %s", label, n_half.value > plot->longest ? "->" : "^"));
}

void plot_rate(Report *report, const Measurement *measurement) {
    if (!measurement->points.count)
        return;
    Plot plot = {report, .longest = (double)array_last(&measurement->points)->n};
    array_each (point, &measurement->points)
        plot.of_rate |= point->flops > 0;
    plot.top = highest_point(measurement, plot.of_rate);
    if (plot.of_rate && !measurement->r_inf_mflops.absence)
        plot.top = fmax(plot.top, measurement->r_inf_mflops.value);
    for (size_t row = 0; row < ROWS; row++) {
        memset(plot.cells[row], ' ', COLUMNS);
        int width = (int)strlen(row_label(&plot, row));
        plot.margin = width > plot.margin ? width : plot.margin;
    }
    if (plot.of_rate)
        mark_figures(&plot, measurement);
    mark_points(&plot, measurement);

    report_line(report,
                formatted(report, "  %s",
                          phrase(report, plot.of_rate ? MESSAGE_AXIS_RATE : MESSAGE_AXIS_TIME)));
    add_rows(&plot);
    add_length_axis(&plot);
    if (plot.of_rate && !measurement->n_half.absence)
        add_n_half(&plot, measurement->n_half);
    const char *title = phrase(report, MESSAGE_AXIS_LENGTH);
    add_below(&plot, width_of(title) < COLUMNS ? (COLUMNS - width_of(title)) / 2 : 0, title);
}
