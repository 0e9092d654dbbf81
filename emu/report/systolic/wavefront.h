// Snapshots of the two-dimensional array's first cycles, as SVG.
#pragma once

#include "emu/report/report.h"
#include "emu/systolic/layer.h"

// Appends the document to the report's text. The layer and the settings must be valid. Only a few
// hundred cycles of the array's corner are simulated, so any layer is quick.
void draw_wavefront(Report *report, const Layer *layer, const Settings *settings);
