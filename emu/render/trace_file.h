// A run as Trace Event JSON, which Perfetto opens. It is written as it happens, and nothing is
// kept.
#pragma once

#include "emu/render/report.h"
#include "emu/render/window.h"

#define TRACE_OPENING "{\"otherData\":"

typedef void (*TraceSink)(void *context, const char *bytes, size_t size);

// Set the first four fields; the rest start zeroed.
typedef struct {
    const Image *image;
    WindowChoice choice;
    TraceSink sink;
    void *sink_context;

    Buffer pending;
    Report names;
    const char **openings; // for each instruction, the part of its slices that never changes
    struct Tracks *tracks; // for each node
    int64_t job_cycles;    // of the coprocessor's latest job
    uint64_t messages;
} TraceFile;

void trace_file_begin(TraceFile *file, const Subject *subject, uint32_t node_count);
// A Listener, whose context is the file.
bool trace_file_hear(void *context, const Event *event);
Observer trace_file_observer(TraceFile *file);
// After the run: an instant where it stopped, unless it halted.
void trace_file_mark_stop(TraceFile *file, const Machine *machine, RunStatus status);
// Writes the rest, and frees everything.
void trace_file_finish(TraceFile *file);
