// A listener that keeps a run's events, up to LIMIT_TRACE_EVENTS.
#pragma once

#include "emu/machine/machine.h"

typedef enum {
    // The first two follow node 0.
    TRACE_FIRST_STRIP, // its vector instructions
    TRACE_VECTORS,     // every vector instruction that had elements
    TRACE_EVERYTHING,
} TraceScope;

typedef struct {
    TraceScope scope;
    ARRAY(Event) events;
    bool truncated;
} Trace;

// Events `first` to `first + count - 1` of a trace of vector instructions. The results are the
// latest of the members'.
typedef struct {
    size_t first, count;
    int64_t start, first_result, last_result;
} Convoy;

void trace_listen(Trace *trace, RunOptions *options);
// Puts each node's events together, in order.
void trace_sort_by_node(Trace *trace);
// The convoy that begins at event `first`.
Convoy trace_convoy(const Trace *trace, size_t first);
void trace_free(Trace *trace);
