// The files that show a run: the page of --html and the trace of --trace.
#pragma once

#include "emu/render/run_report.h"
#include "emu/render/trace_file.h"
#include "emu/service/service.h"

extern const OptionRow OPTION_TRACE[], OPTION_WINDOW[];

// Zeroed, it shows nothing.
typedef struct {
    WindowChoice choice;
    const char *page_path, *trace_path; // or NULL
    Window window;
    TraceFile trace;
    Files *files;
    Draft *draft; // of the trace, while it is open
    size_t trace_bytes;
    const Machine *machine; // NULL until the views have begun
    Listener other;         // the listener that the run already had
    void *other_context;
    Observer observers[2];
} Views;

// Reads the flags, and makes `options` tell the views too.
ExitStatus views_plan(Invocation *call, Views *views, RunOptions *options);
// Once the machine's memory is loaded.
ExitStatus views_begin(Invocation *call, Views *views, Machine *machine);
ExitStatus views_save(Invocation *call, Views *views, const RunView *run);
void views_free(Views *views);
