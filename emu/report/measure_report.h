// The result of `chime measure`, for people and as JSON.
#pragma once

#include "emu/analysis/measure.h"
#include "emu/report/json.h"
#include "emu/report/report.h"

void measurement_as_text(Report *report, const Subject *subject, const Measurement *measurement);
json_t *measurement_as_json(Report *report, const Subject *subject, const Measurement *measurement);
