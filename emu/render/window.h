// The part of a run that a page shows, recorded in bounded memory however long the run is.
// Handlers have no events, and a deadlocked packet no passages, so neither is shown.
#pragma once

#include "emu/machine/observer.h"
#include "emu/machine/trace.h"
#include "emu/timing/groups.h"

enum { USUAL_NODES_SHOWN = 16, MOST_NODES_SHOWN = 64, MOST_ELEMENTS_SHOWN = 64 };

// Both ends are included.
typedef struct {
    int64_t first, last;
} Extent;

#define OPEN_END INT64_MAX

// What the user asked for. Cycles may have an OPEN_END, and a trace's nodes too.
typedef struct {
    Extent cycles, nodes, elements;
} WindowChoice;

// A register's shown elements after an instruction has written it.
typedef struct {
    uint32_t node, event, instruction;
    Register id;
    ItemType type;
    bool is_packed; // so that it has all of its `count` elements, and no others, written or not
    int64_t item;   // of its writer's, the one that is its element 0; -1 if it changes all at once
    int64_t last;   // when it has all arrived
    uint64_t masked_off; // a bit for each shown element
    uint32_t count;
    uint64_t *bits;
} RegisterWrite;

// A CoprocessorJob that owns its operands.
typedef struct {
    uint32_t node;
    int64_t start, cycles;
    bool is_layer;
    Layer layer;
    uint32_t inputs, weights;
    double *operands; // x and then w; NULL when they were too many to keep
} KeptJob;

typedef struct {
    uint32_t node, event;
    uint32_t fields; // items in an element
    size_t place;    // among the event's
    GroupRun run;
} KeptGroups;

typedef enum {
    SIGHT_EVENT,
    SIGHT_GROUPS,
    SIGHT_WRITE,
    SIGHT_DELIVERY,
    SIGHT_PASSAGE,
    SIGHT_JOB
} SightKind;

typedef struct {
    SightKind kind;
    int64_t cycle; // when it first shows
    uint32_t step; // of a network instruction's event, from 1
    union {
        Event event;
        KeptGroups groups;
        RegisterWrite write;
        Delivered delivery;
        Passage passage;
        KeptJob job;
    };
} Sight;

typedef struct {
    RegisterWrite before[REGISTER_COUNT]; // as the window opens; `event` may be NO_EVENT
    Event latest_move, latest_receipt;    // of network instructions
    uint32_t step;                        // of `latest_move`
    int64_t latest_start;
    bool has_receipt, is_past;
} WatchedNode;

typedef struct {
    Machine *machine;
    const Image *image;
    const Settings *settings;
    bool issues_at_once; // issuing takes no time, so slots do not follow the program
    WindowChoice choice; // nodes and elements are cut to the machine's
    int64_t end;         // nothing that begins here or later is kept any more
    bool is_full;        // `end` was moved to keep within the budget
    size_t weight, budget, operands_kept;
    ARRAY(Sight) sights; // in the order of their making
    WatchedNode *nodes;
    int64_t longest_write;         // in elements
    bool is_named[REGISTER_COUNT]; // by some instruction
    Trace beginning;               // every node's first events, for the critical path
    RunOptions beginning_listener;
    GroupRuns runs; // scratch
} Window;

// Where a run stopped early. That instruction has no event, since it never finished.
typedef struct {
    uint32_t node, instruction;
    int64_t cycle;
    const char *cause;
} Stop;

// After the run. False if it halted, or never began.
bool find_stop(const Machine *machine, const Image *image, Stop *stop);

// Once memory is loaded, and before the run. The first node and element chosen must exist.
void window_open(Window *window, Machine *machine, const Image *image, const Settings *settings,
                 WindowChoice choice);
// A Listener, whose context is the window.
bool window_hear(void *context, const Event *event);
Observer window_observer(Window *window);
// Ends the window sooner, so that it takes about `budget` bytes of the page.
void window_shrink(Window *window, size_t budget);
void window_free(Window *window);

static inline bool extent_holds(Extent extent, int64_t value) {
    return value >= extent.first && value <= extent.last;
}

static inline size_t extent_size(Extent extent) {
    return (size_t)(extent.last - extent.first + 1);
}

// A scalar that takes no time is shown where the program reached it.
static inline int64_t shown_start(const Schedule *schedule) {
    return later(schedule->slot, schedule->start);
}

static inline int64_t shown_end(const Schedule *schedule) {
    return later(shown_start(schedule), later(schedule->done, schedule->last_result));
}
