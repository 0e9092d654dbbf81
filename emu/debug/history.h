// A run that can be taken to any point of its past, by replay from a checkpoint.
//
// A position counts the ticks (emu/machine/stepping.h) and the user's changes before it. A change
// is part of the history: going back undoes it, and going forwards again repeats it.
#pragma once

#include "emu/debug/location.h"

#define END_OF_RUN UINT64_MAX

typedef struct {
    Machine *machine;
    uint64_t position;
} Cursor;

// How far one thread has come, which unlike a position outlasts a change to another node.
typedef struct {
    Thread thread;
    uint64_t executed;
    bool is_running, in_transfer;
} Milestone;

typedef struct {
    uint64_t position;
    Milestone at;
    int64_t cycle; // the present one, when it was made
    Location location;
    uint64_t *bits;
} Change;

typedef struct {
    Cursor at;
    size_t bytes;
} Checkpoint;

// The first and the newest checkpoint are kept whatever their size.
typedef struct {
    size_t checkpoints, bytes;
    // The machine_effort between two checkpoints: the larger of these.
    uint64_t least_effort, effort_per_byte;
} HistoryLimits;

extern const HistoryLimits usual_history_limits;

typedef ARRAY(uint32_t) Instructions;

static inline void instructions_free(Instructions *instructions) {
    array_free(instructions);
}

typedef struct {
    Cursor now;
    ARRAY(Checkpoint) checkpoints; // by rising position, the first at 0
    ARRAY(Change) changes;         // by rising position
    size_t bytes;                  // in checkpoints
    HistoryLimits limits;
    const volatile sig_atomic_t *interrupt; // or NULL
} History;

// Takes over a machine that has not started.
void history_start(History *history, Machine *machine, HistoryLimits limits,
                   const volatile sig_atomic_t *interrupt);
void history_free(History *history);

static inline bool history_is_interrupted(const History *history) {
    return history->interrupt && *history->interrupt;
}

// The change that comes next at this position, or NULL if a tick does.
const Change *history_change_at(const History *history, uint64_t position);
// Makes the change that is due, or else does one machine_advance, not beyond `until`.
void history_advance(History *history, Cursor *cursor, uint64_t until, const Hearing *hearing);
// What one tick wrote of the bytes that were watched.
typedef struct {
    ByteRange bytes; // empty if nothing
    uint32_t instruction;
} Stores;
// history_advance, which goes no further than the first tick that writes any of these bytes.
Stores history_watch(History *history, Cursor *cursor, uint64_t until, ByteRange watched);
// A cursor of the caller's own, whose machine the caller destroys. The run must reach `position`.
Cursor history_cursor(History *history, uint64_t position);
void history_seek(History *history, uint64_t position);
// Makes a change now, in place of whatever came after. False if memory runs out.
bool history_change(History *history, Thread thread, Location location, const uint64_t *bits,
                    int64_t cycle);
Milestone history_milestone(const History *history, Thread thread);
// Goes forwards to it. False, and back where it was, if the run never gets there.
bool history_reach(History *history, Milestone milestone);
// Goes to position 0, and forgets every change.
void history_restart(History *history);
void history_set_traps(History *history, const Instructions *traps, bool are_set);

// search.c: looks at the past, latest first.
typedef struct {
    uint64_t position;
    uint32_t instruction;
    int32_t kind; // the searcher's own
} Hit;

typedef struct {
    const Instructions *traps;
    void *context;
    // Called with each stretch's first cursor, unless it is NULL.
    void (*begin)(void *context, const Cursor *cursor);
    // Calls history_advance once, and says whether that passed a hit. `hit` has the position
    // before, and the probe may move it on.
    bool (*probe)(void *context, Cursor *cursor, uint64_t until, Hit *hit);
    // Is given the hits, latest first, until it returns true.
    bool (*accept)(void *context, Hit hit);
} Search;

typedef enum { SEARCH_FOUND, SEARCH_EXHAUSTED, SEARCH_INTERRUPTED } SearchOutcome;

// Does not move `now`.
SearchOutcome history_search(History *history, const Search *search, Hit *found);
