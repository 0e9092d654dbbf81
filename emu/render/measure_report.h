// The result of `chime measure`, for people and as JSON.
#pragma once

#include "emu/analysis/measure.h"
#include "emu/render/json.h"
#include "emu/render/table.h"

// A row of headings, then each figure with its value and its working.
Table measurement_table(Report *report, const Settings *settings, const Measurement *measurement);
// Appends what a reader of the figures should know, a line each.
void measurement_remarks(Report *report, const Settings *settings, const Measurement *measurement);
void measurement_as_text(Report *report, const Subject *subject, const Measurement *measurement);
// A sentence for each missing figure and for missing points, for the views that have no table.
void measurement_reasons(Report *report, const Measurement *m, Names *reasons);
// The figures on one line.
const char *measurement_summary(Report *report, const Measurement *m);
// "n½ = 12"
const char *equation(Report *report, Message name, Figure figure);
// A curve shows either rates or cycles.
double point_height(Point point, bool of_rate);
double highest_point(const Measurement *measurement, bool of_rate);
json_t *measurement_as_json(Report *report, const Subject *subject, const Measurement *measurement);

// text_plot.c: R(n) with R∞ and n½ marked, or T(n) for a program without FLOPs.
void plot_rate(Report *report, const Measurement *measurement);
