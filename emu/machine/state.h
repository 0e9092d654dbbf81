// A machine's insides, shared by the files that run it.
#pragma once

#include "emu/machine/agreement.h"
#include "emu/machine/mailbox.h"
#include "emu/machine/node.h"
#include "emu/net/engine/network.h"

typedef enum {
    NODE_READY,
    NODE_RECEIVING, // until a message comes from Station.awaited
    NODE_GATED,     // at a barrier, until every handler has run
    NODE_HALTED,
} NodeState;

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

struct Machine {
    const Image *image;
    Settings settings;
    RunOptions options;
    Step *steps;
    OverrunWatch overruns;
    uint64_t turn_length; // instructions between looks at the limits and the other nodes
    uint64_t instructions, generated, work; // so far, against the limits

    uint32_t node_count;
    Node *nodes;
    Station *stations;
    ARRAY(Turn) turns; // a heap of the ready nodes, the earliest first

    bool transfers, leaves_core, has_handlers; // what the program has
    Topology topology;
    Network *network; // NULL when nothing needs one
    PostOffice post;
    uint32_t nodes_at_gate;
    uint64_t handlers_pending;
    Moment gate_opens;
    Agreement agreement;

    Buffer output;
    NodeResult *node_results;
    RunResult result;
};

// machine.c
void start_node(Machine *machine, Node *node, uint32_t id);
// Ends the run with an error at the node's current instruction.
PRINTF_LIKE(4, 5)
void stop_machine(Machine *machine, const Node *node, RunStatus status, const char *format, ...);

// offload.c: false after a fault.
bool run_offload(Machine *machine, Node *node);

// scheduler.c
void run_nodes(Machine *machine);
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

// When the node's handlers have all finished; 0 if it has run none.
static inline int64_t handler_finish(const Station *station) {
    if (!station->handler)
        return 0;
    return later(timing_now(&station->handler->timing),
                 cycle_of(station->handler->timing.latest_done));
}
