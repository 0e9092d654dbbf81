// The result of `chime run`, for people and as JSON.
#pragma once

#include "emu/machine/trace.h"
#include "emu/render/json.h"
#include "emu/render/report.h"

typedef struct {
    const char *label;
    const char *type_name; // as stored; narrow integers are widened to `type`
    ElementType type;
    size_t count;
    uint64_t *values; // register bits; `count` for each node
} Dump;

typedef struct {
    Subject subject;
    const Image *image;
    const RunResult *result;
    const Dump *dumps;
    size_t dump_count;
    const Trace *timeline; // or NULL
} RunView;

// A part of some cycles, and what it was spent on.
typedef struct {
    const char *what;
    int64_t cycles;
    double share; // from 0 to 1
} CycleShare;

// None is of 0 cycles.
typedef struct {
    CycleShare items[WAIT_COUNT + 1];
    size_t count;
} CycleShares;

// The waits, longest first, and then the finish.
CycleShares run_shares(Report *report, const TimingSummary *timing);
CycleShares coprocessor_shares(Report *report, const Offloaded *offloaded);
const char *status_phrase(Report *report, RunStatus status);

void run_as_text(Report *report, const RunView *run);
json_t *run_as_json(Report *report, const RunView *run);
// The multifunction pipeline's stalls and switches, on a machine that has one.
void put_pipeline_counts(json_t *json, const Settings *settings, const TimingSummary *timing);

// timeline.c
// What held an instruction up, as in "chain (V1)"; empty if nothing did.
const char *wait_text(Report *report, const Image *image, const Schedule *schedule);
void timeline_as_text(Report *report, const Image *image, const Trace *trace);
void timeline_as_json(Report *report, const Image *image, const Trace *trace, json_t *result);

// listing.c
// The statement as typed, with its blanks squeezed.
const char *statement_text(Report *report, const Image *image, size_t index);
// Its line number, after the file's name if it comes from an included file.
const char *statement_line(Report *report, const Image *image, size_t index);
// Its `line`, and in a linked program, which has no lines, its `address`.
void put_source_line(json_t *row, const Image *image, size_t index);
void listing_as_text(Report *report, const Image *image);
void listing_as_json(Report *report, const Image *image, json_t *result);
