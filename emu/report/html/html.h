// Self-contained pages, each appended to `out`. The same input gives the same bytes.
#pragma once

#include "emu/report/json.h"

// `result` is what `chime grade --json` prints.
void grade_page(const json_t *result, Buffer *out);
