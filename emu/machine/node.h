// One processor: a core and its timing, stepping through a program that all nodes share.
#pragma once

#include "emu/core/core.h"
#include "emu/machine/machine.h"
#include "emu/sanitizer/sanitizer.h"

typedef struct {
    Operation operation;
    TimedInstruction timed;
    uint16_t entry; // the handler at which a threaded loop begins it
    bool generated, leaves_core;
} Step;

_Static_assert(sizeof(Step) <= 64, "a long program's steps are most of its memory");

ALWAYS_INLINE uint32_t step_index(const Step *step) {
    return step->timed.index;
}

// A step with something to check begins there, so that the others pay nothing.
static inline void step_set_handler(Step *step, uint16_t handler, const Check *check) {
    step->operation.handler = handler;
    step->entry = !check || check->kind == CHECK_NOTHING ? handler
                  : check->kind == CHECK_TAGS            ? HANDLER_CHECK_TAGS
                  : check_is_for_offset(check)           ? HANDLER_CHECK_OFFSET
                                                         : HANDLER_CHECK_ALL;
}

ALWAYS_INLINE bool step_is_checked(const Step *step) {
    return step->entry != step->operation.handler;
}

// Outputs of layers that no CONVWAIT has yet waited for.
enum { MOST_PENDING_OUTPUTS = 8 };

typedef struct {
    uint64_t low, high;
    uint32_t instruction;
} PendingOutput;

// What is left to do for a delayed branch once the instruction after it has run.
typedef struct {
    bool is_open;
    uint32_t target;
} DelaySlot;

// See memo.h. Between turns it is always BY_RULES.
typedef enum { BY_RULES, BY_LEARNING, BY_RECALLING } TimedBy;
// A run that is shorter has nothing to gain.
enum { FIRST_MEMO_DUE = 2000 };

typedef struct {
    uint32_t id;
    uint32_t next; // the instruction to run, or the one that stopped the node
    uint64_t executed, generated, vector_instructions;
    uint32_t events;
    DelaySlot delay_slot;
    // Progress through a network instruction.
    bool in_transfer, has_moved, has_received;
    uint32_t moves_made;
    uint64_t *travelling; // its value, with room for the longest vector; NULL until the first
    Offloaded offloaded;
    struct {
        size_t count;
        PendingOutput outputs[MOST_PENDING_OUTPUTS];
    } pending;
    const Step *steps;
    const RunOptions *options;
    Listener listener;
    void *listener_context;
    ByteRange watched;    // the store listener hears only of stores that meet this
    bool stops_at_stores; // node_run ends after one that it hears
    bool is_stopping;     // for that reason
    uint8_t timed_by;     // TimedBy
    uint64_t memo_due;    // how many instructions to have executed before trying memo_begin
    struct Memo *memo;    // NULL until then
    struct Focus *focus;  // NULL unless only one function counts
    bool is_left_out;     // it is outside that function, and no listener hears it
    bool begins_call;     // of that function, with its next event
    bool ends_turn;       // it has just read the clock, as an instruction that may be slow does
    Timing timing;
    Core core;
    Shadow shadow;
} Node;

// Tells the listeners. The event needs its instruction, schedule and effect, `accesses`, and
// whatever is unusual.
void node_announce(Node *node, Event event);
// Times an instruction that the core has just run, and tells the listeners.
void node_time_aloud(Node *node, const Step *step, Outcome outcome);
// Times an instruction that had this effect, or jumped to `target`.
void node_time(Node *node, const Step *step, Outcome outcome, uint32_t target, const Effect *effect,
               Schedule *schedule);

static inline bool node_has_listeners(const Node *node) {
    return (node->listener && !node->is_left_out) || node->pending.count || node->options->executed;
}

ALWAYS_INLINE ByteRange range_of_effect(const Effect *effect) {
    return (ByteRange){effect->low, effect->high};
}

// Tells the store listener of bytes that an instruction wrote, if they are watched.
void node_report_store(Node *node, uint32_t instruction, ByteRange range);
// The same for all that the core has just stored.
void node_report_effect(Node *node, const Step *step);

// Runs at most `budget` instructions. Returns OUTCOME_NEXT if the node can go on.
typedef Outcome Loop(Node *node, uint64_t budget);
Loop node_run;

// Each set has the two loops of loop.h. They may return early, when Node.timed_by changes.
#define SET(NAME, name, loop) Loop loop##_run, loop##_recall;
#include "isa/sets.def"
#undef SET
