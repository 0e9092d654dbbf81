// A machine's insides, shared by the files that run it.
#pragma once

#include "emu/machine/agreement.h"
#include "emu/machine/decode.h"
#include "emu/machine/mailbox.h"
#include "emu/machine/observer.h"
#include "emu/machine/stepping.h"
#include "emu/net/engine/network.h"

// A node's place in the network.
typedef struct {
    NodeState state;
    uint32_t awaited;
    Channel awaited_channel;
    Mailbox mailbox;
    int64_t unreceived_words; // that it has sent
    int64_t last_sent, last_turn;
    uint64_t collectives; // that Agreement has counted
    Node *handler;        // runs its active messages; made when the first arrives
} Station;

typedef struct {
    int64_t cycle;
    uint32_t node;
} Turn;

// The turn being taken, or the last one. It can be left between any two instructions.
typedef struct {
    Node *node;
    Letter *letter;                     // while the node is a handler that has not ended
    uint64_t left;                      // instructions; 0 between turns
    uint64_t executed, generated, work; // the node's, when the turn began
} Running;

struct Machine {
    bool is_copy; // it shares its original's steps, handlers, plan and topology
    bool has_ended;
    const Image *image;
    Settings settings;
    RunOptions options;
    Observer observer;
    Step *steps;
    uint16_t *handlers; // those of the steps, which traps replace; made by machine_start
    Sanitizer sanitizer;
    uint64_t progress_shown; // the effort at which it last was, or 0
    uint64_t turn_length;    // instructions between looks at the limits and the other nodes
    uint64_t instructions, generated, work; // so far, against the limits

    uint32_t node_count;
    Node *nodes;
    Station *stations;
    ARRAY(Turn) turns; // a heap of the ready nodes, the earliest first
    Running running;
    Thread stopped; // named by stop_machine

    Features has;
    Topology topology;
    Network *network; // NULL when nothing needs one
    PostOffice post;
    uint32_t nodes_at_gate;
    uint64_t handlers_pending;
    Moment gate_opens;
    Agreement agreement;

    Buffer output, error_output;
    NodeResult *node_results;
    RunResult result;
};

// machine.c
void start_node(Machine *machine, Node *node, uint32_t id);
void begin_run(Machine *machine);
void end_run(Machine *machine);
// Ends the run with an error at the node's current instruction.
PRINTF_LIKE(4, 5)
void stop_machine(Machine *machine, const Node *node, RunStatus status, const char *format, ...);

// observer.c: each does nothing unless it is observed.
void tell_delivery(const Machine *machine, const Letter *letter, uint32_t event, int64_t taken);
void tell_job(const Machine *machine, CoprocessorJob job);
void tell_transfer_wrote(const Machine *machine, const Node *node);

// offload.c: false after a fault.
bool run_offload(Machine *machine, Node *node);

// scheduler.c
// Begins the next turn unless one is open. False when the run is over.
bool ensure_turn(Machine *machine);
// Takes from 1 to `most` ticks (stepping.h) of the open turn, and returns how many.
uint64_t continue_turn(Machine *machine, uint64_t most);
void take_all_turns(Machine *machine);

void schedule_node(Machine *machine, uint32_t id, int64_t cycle);

// stuck.c
void report_network_trouble(Machine *machine, NetworkState state);
// For when the network is empty and no node can run; nothing is wrong if all have halted.
void report_waiting_nodes(Machine *machine);

// transfers.c: carries the node's network instruction as far as it can go without waiting.
typedef enum {
    TRANSFER_DONE,
    TRANSFER_PAUSED,
    TRANSFER_BLOCKED,
    TRANSFER_RETURNED,
    TRANSFER_FAULTED
} TransferOutcome;
TransferOutcome continue_transfer(Machine *machine, Node *node);
// Releases the nodes at a barrier once all are there and no handler is pending.
void try_opening_gate(Machine *machine);

static inline Thread thread_of(const Machine *machine, const Node *node) {
    return (Thread){node->id, node != &machine->nodes[node->id]};
}

// When the node's handlers have all finished; 0 if it has run none.
static inline int64_t handler_finish(const Station *station) {
    if (!station->handler)
        return 0;
    return later(timing_now(&station->handler->timing),
                 cycle_of(timing_work_done(&station->handler->timing)));
}
