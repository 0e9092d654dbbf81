// Axes, curves, marks and a legend on a page. Spots here are in the data's units, not pixels.
#pragma once

#include "emu/render/svg/page.h"

#define GUIDE_PEN ((Pen){COLOUR_VERMILION, 1.8, DASH_DOTTED})

enum { MOST_TICKS = 24, CURVE_STYLES = 8 };

typedef struct {
    double value;
    const char *label;
} Tick;

typedef struct {
    const char *title; // with its unit
    double low, high;  // low < high
    bool logarithmic;
    Tick ticks[MOST_TICKS]; // rising
    size_t tick_count;
} Scale;

// From `low` to `high`, with a tick at each multiple of `step`.
Scale stepped_scale(Report *report, const char *title, double low, double high, double step);
// 1, 2 or 5 times a power of ten, cutting `span` into at most `parts`.
double round_step(double span, double parts);
// Widened to round numbers, which are at least `least_step` apart.
Scale round_scale(Report *report, const char *title, double low, double high, double least_step);

typedef struct {
    Canvas *canvas;
    Scale x, y;
    Box plot;      // inside the axes
    bool is_tight; // there is no room at the right, so labels stay over the plot
} Chart;

// Draws the grid and both axes. Their labels lie inside `frame`, at its left and bottom.
Chart chart_begin(Canvas *canvas, Box frame, const Scale *x, const Scale *y);
// For a diagram that lays out its own plot: draws the x axis below it, and returns the height used.
double chart_x_axis(const Chart *chart);
double chart_x(const Chart *chart, double value);
double chart_y(const Chart *chart, double value);

// Styles count from 0 and differ in colour, dashes and marker. A y of NAN leaves a gap.
void chart_curve(const Chart *chart, const Spot *points, size_t count, size_t style);
// Markers on a curve's points: on all if they are few, and always on one between two gaps.
void chart_markers(const Chart *chart, const Spot *points, size_t count, size_t style);
// A line across the plot, labelled at its right.
void chart_level(const Chart *chart, double y, Pen pen, const char *label);
// A line up the plot, labelled `tier` lines above it. Beyond the range there is only the label,
// with an arrow. Labels run to the right, so give the leftmost mark the highest tier.
void chart_mark(const Chart *chart, double x, int tier, Pen pen, const char *label);
// How much room such a label takes beside the plot.
double chart_label_width(const char *label);
// At the bottom of the page. Label i is that of style i.
void chart_legend(Page *page, const char *const *labels, size_t count);
