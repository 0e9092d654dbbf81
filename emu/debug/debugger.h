// A run under the user's control: moving through it either way, and asking about its past.
// session.h puts commands and words on top.
//
// An instruction takes effect whole, in program order, at the cycle when it starts.
#pragma once

#include "emu/debug/points.h"

typedef struct {
    const Image *image;
    History history;
    Points points;
    Thread focus;
    int64_t cycle;       // the focus's clock, or later after stepping by cycle
    uint64_t start;      // the position of the source's first instruction
    bool may_break_here; // no breakpoint has yet had its say at this position
} Debugger;

typedef enum { GO_CONTINUE, GO_STEP, GO_NEXT, GO_FINISH, GO_CYCLE, GO_UNTIL } MotionKind;

typedef struct {
    MotionKind kind;
    uint64_t count;
    Instructions goals; // for GO_UNTIL, which only goes forwards
} Motion;

typedef enum {
    STOP_ARRIVED, // where the motion was to go
    STOP_POINT,
    STOP_HALTED, // the focus has, and other nodes go on
    STOP_ENDED,
    STOP_START,
    STOP_INTERRUPTED,
} StopReason;

typedef struct {
    StopReason reason;
    int32_t breakpoint; // or 0
    Alarm alarm;
} Stop;

// Takes over a machine that has not started, and goes to the first instruction.
void debugger_start(Debugger *debugger, const Image *image, Machine *machine, HistoryLimits limits,
                    const volatile sig_atomic_t *interrupt);
void debugger_free(Debugger *debugger);
// Goes to the first instruction, and forgets the user's changes.
void debugger_restart(Debugger *debugger);
// A node's running handler, if it has one, else its main program.
void debugger_choose_node(Debugger *debugger, uint32_t node);
// Sets the focus, and the cycle to its clock.
void debugger_focus(Debugger *debugger, Thread thread);

static inline Scope debugger_scope(const Debugger *debugger) {
    return (Scope){debugger->history.now.machine, debugger->focus};
}

static inline const Node *debugger_node(const Debugger *debugger) {
    return machine_thread(debugger->history.now.machine, debugger->focus);
}

// When all that the node has run so far is done.
static inline int64_t finishing_cycle(const Node *node) {
    return later(timing_summary(&node->timing).cycles, node->timing.layers_done);
}

bool debugger_focus_has_halted(const Debugger *debugger);
// When the last work of a focus that has halted is done.
int64_t debugger_focus_cycles(const Debugger *debugger);
// The traps of the points, and for a motion that follows calls those on calls and returns.
Traps debugger_traps(Debugger *debugger, bool follows_calls);
// 1 if the thread's next instruction is a call, -1 if it is a return, and otherwise 0.
int call_depth_change(const Node *node);

// forward.c
Stop debugger_forward(Debugger *debugger, Motion motion);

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
// The focus's next event. False if the run ends first, or goes on long without it.
bool debugger_next_event(Debugger *debugger, Event *event);
// The instructions that the focus has reached by the present cycle, and that are not done.
void debugger_in_flight(Debugger *debugger, Events *events);
