// A run's page being put together, a file for each part. scripts/run_data.js reads the result.
#pragma once

#include "emu/web/document.h"
#include "emu/web/html.h"

enum { LONGEST_SHOWN_LINE = 240 };

typedef struct {
    Report *report;
    const RunView *run;
    const Image *image;
    const Settings *settings;
    const Window *window;
    Extent cycles;
    Trace shown;      // the window's events, by node and then in program order
    const Stop *stop; // or NULL
    json_t *data;
} RunPage;

// Long lists are a row of column names and then rows of values, so that keys are not repeated.
// `columns` are separated by blanks. A row's numbers come first, in one string with a blank after
// each: as values of their own they would take most of a page's time and memory.
json_t *put_rows(json_t *parent, const char *key, const char *columns);
#define add_row(rows, ...)                                                                         \
    add_integers(rows, (const int64_t[]){__VA_ARGS__},                                             \
                 sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
// Returns the row, to which text can be appended.
json_t *add_integers(json_t *rows, const int64_t *values, size_t count);
void append_text(json_t *row, const char *text);
// The event's place in `shown`, or -1.
int64_t shown_index(const RunPage *page, uint32_t node, uint32_t number);

// run_source.c
void put_source(const RunPage *page, const char *source);
// run_reasons.c
void put_chains_and_convoys(const RunPage *page);
void put_critical_path(const RunPage *page);
// run_registers.c
void put_registers(const RunPage *page);
// run_dumps.c
void put_dumps(const RunPage *page);
// run_network.c: returns the topology's drawing, or "".
const char *put_network(const RunPage *page);
// run_systolic.c
void put_systolic(const RunPage *page);
