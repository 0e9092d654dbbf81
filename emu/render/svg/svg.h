// Pictures, each a whole SVG document appended to the report's text.
#pragma once

#include "emu/analysis/measure.h"
#include "emu/analysis/sweep.h"
#include "emu/machine/trace.h"
#include "emu/render/report.h"

// The space-time diagram of a trace of vector instructions, with its chains and convoys.
void draw_timeline(Report *report, const Subject *subject, const Image *image, const Trace *trace);
// T(n), and the rate R(n) with its limit and crossings marked.
void draw_measurement(Report *report, const Subject *subject, const Image *image,
                      const Measurement *measurement);
// The same without its heading and figures, for a page that has its own. A narrow one fits a phone.
void draw_measurement_curves(Report *report, const Measurement *measurement, bool is_narrow);
void draw_sweep(Report *report, const Subject *subject, const Sweep *sweep);
