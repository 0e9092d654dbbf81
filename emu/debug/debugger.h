// A run under the user's control: moving through it either way, and asking about its past.
// session.h puts commands and words on top.
//
// An instruction takes effect whole, in program order, at the cycle when it starts.
#pragma once

#include "emu/debug/points.h"

// The latest stop. Looking at another node leaves it as it is.
typedef struct {
    uint64_t position;
    Milestone at;
    int32_t last_point; // the highest number that a point then had
} Home;

typedef struct {
    const Image *image;
    History history;
    Points points;
    Thread focus;
    Home home;
    int64_t cycle;          // the present, for every node
    uint64_t start;         // the position of the source's first instruction
    bool may_break_here;    // no breakpoint has yet had its say at the latest stop
    struct Journey *paused; // a motion that has used up its slice, or NULL
} Debugger;

typedef enum {
    GO_CONTINUE,
    GO_STEP,
    GO_NEXT,
    GO_FINISH,
    GO_CYCLE,
    GO_UNTIL,  // to a goal, but not by recursion, or until this call returns
    GO_ADVANCE // to a goal, in whatever call
} MotionKind;

typedef struct {
    MotionKind kind;
    uint64_t count;
    Instructions goals; // for the last two kinds, which only go forwards
    uint64_t slice;     // going forwards, it pauses after about this many ticks; 0 for never
} Motion;

typedef enum {
    STOP_ARRIVED, // where the motion was to go
    STOP_POINT,   // Points.alarms says which
    STOP_HALTED,  // the focus has, and other nodes go on
    STOP_ENDED,
    STOP_START,
    STOP_INTERRUPTED,
    STOP_PAUSED, // only debugger_go_on and debugger_free may follow
} Stop;

// Takes over a machine that has not started, and goes to the first instruction.
void debugger_start(Debugger *debugger, const Image *image, Machine *machine, HistoryLimits limits,
                    const volatile sig_atomic_t *interrupt);
void debugger_free(Debugger *debugger);
// Goes to the first instruction, and forgets the user's changes.
void debugger_restart(Debugger *debugger);
// Makes this position the latest stop, and the thread's clock the present cycle.
void debugger_focus(Debugger *debugger, Thread thread);

static inline Scope debugger_scope(const Debugger *debugger) {
    return (Scope){debugger->history.now.machine, debugger->focus, &debugger->cycle};
}

static inline const Node *debugger_node(const Debugger *debugger) {
    return machine_thread(debugger->history.now.machine, debugger->focus);
}

// When all that the node has run so far is done.
static inline int64_t finishing_cycle(const Node *node) {
    return later(timing_summary(&node->timing).cycles, node->timing.layers_done);
}

static inline bool went_wrong(const Machine *machine) {
    return machine_result(machine) && machine_result(machine)->status != STATUS_HALTED;
}

// Whether the run has ended, and by the present cycle.
bool debugger_is_over(const Debugger *debugger);
bool debugger_focus_has_halted(const Debugger *debugger);
// When the last work of a focus that has halted is done.
int64_t debugger_focus_cycles(const Debugger *debugger);
// Adds the instructions at which call_depth_change may not be 0.
void list_calls_and_returns(const Image *image, Instructions *found);
// 1 if the thread's next instruction is a call, -1 if it is a return, and otherwise 0.
int call_depth_change(const Node *node);

// visit.c: a node's main program at the present cycle.
typedef struct {
    uint64_t first, last; // the positions that show it so
    uint32_t next, awaited;
    NodeState state;
    int64_t clock;
    bool is_settled;
    bool is_adrift; // the run has no position for it at this cycle, and leaves it at `clock`
} Standing;

// These two return false if interrupted.
bool debugger_survey(Debugger *debugger, uint32_t first, uint32_t count, Standing *standings);
// Moves the focus, but neither the present cycle nor the latest stop.
bool debugger_choose_node(Debugger *debugger, uint32_t node, Standing *standing);
// history_change for the focus, which keeps what other nodes were given up to the present cycle.
bool debugger_change(Debugger *debugger, Location location, const uint64_t *bits);

// forward.c
Stop debugger_forward(Debugger *debugger, Motion motion);
Stop debugger_go_on(Debugger *debugger, uint64_t slice);
void journey_free(struct Journey *journey);

// backward.c
Stop debugger_backward(Debugger *debugger, Motion motion);
// At most `most` of the calls that the focus is inside, the latest first. False if interrupted.
bool debugger_calls(Debugger *debugger, size_t most, Instructions *calls);

// writer.c
typedef enum {
    WRITER_INSTRUCTION,
    WRITER_USER,
    WRITER_MESSAGE, // a handler's R1 and R2
    WRITER_NONE,
    WRITER_INTERRUPTED
} WriterKind;

typedef struct {
    WriterKind kind;
    uint32_t instruction;
    bool is_handler;
    Schedule schedule;
    Number before;
} Writer;

// What last wrote one element, of the focus's registers or its node's memory.
Writer debugger_writer(Debugger *debugger, Location element);

// flight.c: these events have no `effect`.
typedef ARRAY(Event) Events;
// When it leaves its unit. A layer is done as an instruction long before its last result.
static inline int64_t flight_end(const Schedule *schedule) {
    return later(schedule->done, schedule->unit == UNIT_ARRAY ? schedule->last_result + 1 : 0);
}
// The focus's next event. False if the run ends first, or goes on long without it.
bool debugger_next_event(Debugger *debugger, Event *event);
// The instructions that the focus has reached by the present cycle, and that are not done.
void debugger_in_flight(Debugger *debugger, Events *events);
