// Running a machine a little at a time, looking inside it, and copying it.
//
// Progress is counted in ticks. A tick is one instruction, or one attempt to take a network
// instruction further. However a run is cut up, it has the ticks and the result of machine_run.
#pragma once

#include "emu/machine/node.h"

// A node's main program, or its handler, which has registers and a clock of its own.
typedef struct {
    uint32_t node;
    bool is_handler;
} Thread;

static inline bool same_thread(Thread a, Thread b) {
    return a.node == b.node && a.is_handler == b.is_handler;
}

typedef enum {
    NODE_READY,
    NODE_RECEIVING, // until a message comes from the awaited node
    NODE_GATED,     // at a barrier, until every handler has run
    NODE_HALTED,
} NodeState;

// Listeners for one call of machine_advance. Either may be NULL.
typedef struct {
    Listener events;
    StoreListener stores;
    void *context;
    ByteRange watched; // `stores` hears only of these bytes, and a tick that it hears is the last
} Hearing;

// In place of machine_run, on a machine without listeners of its own.
void machine_start(Machine *machine);
// Takes from 1 to `most` ticks of one thread, and returns how many. It stops before an instruction
// with a trap, and runs such a one alone. The run must not have ended. `hearing` may be NULL.
uint64_t machine_advance(Machine *machine, uint64_t most, const Hearing *hearing);
// NULL until the run has ended.
const RunResult *machine_result(const Machine *machine);
// Traps cost nothing until they are reached. A machine and its copies have the same ones.
void machine_set_trap(Machine *machine, uint32_t instruction, bool is_set);

// The thread that takes the next tick. After a fault, limit or deadlock, the one that it names.
Thread machine_running(const Machine *machine);
// NULL for a handler that has never run.
Node *machine_thread(const Machine *machine, Thread thread);
// The thread, and its core, that holds the node's memory and output just now.
Thread machine_storage_thread(const Machine *machine, uint32_t node);
Core *machine_storage(const Machine *machine, uint32_t node);
NodeState machine_node_state(const Machine *machine, uint32_t node, uint32_t *awaited);
// The warnings so far, and at the end any error.
const Diagnostics *machine_diagnostics(const Machine *machine);
// Grows with the host time that the run has taken, by very roughly one a nanosecond.
uint64_t machine_effort(const Machine *machine);

// Of a machine that has started. That first machine must outlive all copies, which stay on its
// thread. `bytes` receives the copy's size, unless it is NULL.
Machine *machine_copy(const Machine *machine, size_t *bytes);
