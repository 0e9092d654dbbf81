// The chain of waits that decided a run's length, as terms that add up to its cycles.
#pragma once

#include "emu/machine/trace.h"

// In the order of their messages, and with their keys in JSON.
#define TERM_KINDS(X)                                                                              \
    X(LATENCY, "latency")                                                                          \
    X(GROUPS, "elements")                                                                          \
    X(LATER_GROUPS, "later_elements")                                                              \
    X(WRITEBACK, "writeback")                                                                      \
    X(SCALAR, "scalar")                                                                            \
    X(ISSUE, "issue")                                                                              \
    X(TLOOP, "tloop")                                                                              \
    X(DEAD_TIME, "dead_time")                                                                      \
    X(SWITCH, "switch")                                                                            \
    X(BANK, "bank")                                                                                \
    X(LATE_ELEMENTS, "late_elements")                                                              \
    X(LATER_PART, "later_part")                                                                    \
    X(REDUCTION, "reduction")                                                                      \
    X(HEAD_START, "head_start")                                                                    \
    X(NETWORK, "network")                                                                          \
    X(HANDLERS, "handlers")                                                                        \
    X(COPROCESSOR, "coprocessor")                                                                  \
    X(OUTLASTING, "outlasting")

typedef enum {
#define X(name, key) TERM_##name,
    TERM_KINDS(X)
#undef X
} TermKind;

typedef struct {
    TermKind kind;
    int64_t cycles; // negative only for TERM_HEAD_START
    size_t event;
    uint32_t instruction, length, node;
} Term;

// Terms `first` to `first + count - 1`: one trip through a loop, which the path makes `times`
// times.
typedef struct {
    size_t first, count, times;
    int64_t cycles; // of one trip
} Round;

typedef struct {
    ARRAY(Term) terms; // from the start of the run
    ARRAY(Round) rounds;
} CriticalPath;

// `trace` must hold every event of a whole run, sorted by node. `cycles` is the run's.
void find_critical_path(const Image *image, const Settings *settings, const Trace *trace,
                        int64_t cycles, CriticalPath *path);
void critical_path_free(CriticalPath *path);
