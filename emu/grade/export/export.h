// Results as other systems want them. A new format is a file here and a row in export.c.
#pragma once

#include "emu/grade/results/views.h"

// What a format is given. Nothing that a student would see of it may depend on a hidden test.
typedef struct {
    Results all, visible;
    const char *note; // says what `visible` leaves out; NULL if nothing
} Export;

typedef struct {
    const char *name;
    bool is_for_one; // it describes a single submission
    void (*write)(const Export *export, Report *report);
} Exporter;

// On failure `problem` lists the formats.
const Exporter *exporter_named(const char *name, Buffer *problem);
// Once grades are `published`, no test is hidden any more.
void export_results(const Exporter *exporter, const Results *results, bool published,
                    Report *report);

void write_gradescope(const Export *export, Report *report);
#define XML_OPENING "<?xml "
void write_junit(const Export *export, Report *report);
void write_autolab(const Export *export, Report *report);
void write_prairielearn(const Export *export, Report *report);

// For a system that answers at once and lets the student try again, where a question's message
// would give away its key.
const char *message_for_retry(const Item *item, const Mark *mark, Report *report);
// Text that is safe to show in a browser's terminal-like box.
json_t *visible_value(const char *text);
