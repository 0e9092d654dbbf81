// Results as other systems want them. A new format is a file here and a row in export.c.
#pragma once

#include "emu/grade/results/views.h"

typedef struct {
    const char *name;
    bool is_for_one; // it describes a single submission
    void (*write)(const Results *results, Report *report);
} Exporter;

// On failure `problem` lists the formats.
const Exporter *exporter_named(const char *name, Buffer *problem);

void write_gradescope(const Results *results, Report *report);
void write_junit(const Results *results, Report *report);
void write_autolab(const Results *results, Report *report);
void write_prairielearn(const Results *results, Report *report);

// For a system that answers at once and lets the student try again, where a question's message
// would give away its key.
const char *message_for_retry(const Item *item, const Mark *mark);
// Text that is safe to show in a browser's terminal-like box.
json_t *visible_value(const char *text);
