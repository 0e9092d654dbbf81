// Collective operations as steps of real messages. A step begins when the one before has arrived.
//
// A block is m words, and adding blocks takes no time. Node 0 is the root of the operations that
// have one.
#pragma once

#include "emu/net/engine/network.h"

#include <signal.h>

typedef enum {
    COLLECTIVE_BROADCAST, // the root's block to every node
    COLLECTIVE_ALLGATHER, // every node's block to every node
    COLLECTIVE_REDUCE,    // the sum of the nodes' blocks to the root
    COLLECTIVE_SCATTER,   // a block of its own from the root to each node
    COLLECTIVE_GATHER,    // and the reverse
    COLLECTIVE_ALLTOALL,  // a block of its own from each node to each node
    COLLECTIVE_KINDS,
} CollectiveKind;

typedef enum {
    PLAN_HALVING,  // in each dimension, every holder sends half as far as in the step before
    PLAN_PASSING,  // in each dimension, every node passes its newest message to the next
    PLAN_DOUBLING, // node i sends what it has to i + 1, i + 2, i + 4, ... (Bruck's algorithm)
    PLAN_DIRECT,   // in step s, node i sends one block to i xor s, or else to i + s
    PLAN_ONCE,     // one multicast, which crosses each bus once
} CollectivePlan;

typedef struct {
    uint32_t source, destination;
    uint32_t first_block; // of an all-gather, in which block i is node i's; modulo the nodes
    uint32_t blocks;
} Shipment;
typedef ARRAY(Shipment) Shipments;

typedef struct {
    uint32_t messages, words; // the words of the longest
    int64_t cycles;
} CollectiveStep;

typedef struct {
    const Topology *topology;
    CollectiveKind kind;
    uint32_t words;
    CollectivePlan plan;
    // The grid that the plan sees: the topology's, or all nodes in one row.
    uint32_t dimensions, radix[MOST_DIMENSIONS];
    uint32_t step_count;

    ARRAY(CollectiveStep) steps; // those run so far
    int64_t cycles;
} Collective;

Collective collective_plan(const Topology *topology, CollectiveKind kind, uint32_t words);
// An all-to-all that relays nothing, whatever the topology.
Collective collective_plan_direct(const Topology *topology, uint32_t words);
void collective_free(Collective *collective);
// Replaces `shipments` with those of one step, counted from 0.
void collective_shipments(const Collective *collective, uint32_t step, Shipments *shipments);
// Runs the next step, adds it to `steps` and returns NETWORK_IDLE, unless it gets stuck or
// `*interrupt` is set meanwhile. `interrupt` may be NULL.
NetworkState collective_run_step(Collective *collective, Network *network,
                                 const volatile sig_atomic_t *interrupt);

static inline bool collective_runs_backwards(CollectiveKind kind) {
    return kind == COLLECTIVE_REDUCE || kind == COLLECTIVE_GATHER;
}

// Whether every message is one block, since copies or sums of it travel.
static inline bool collective_shares_a_block(CollectiveKind kind) {
    return kind == COLLECTIVE_BROADCAST || kind == COLLECTIVE_REDUCE;
}

// The textbook's time. It exists where no two messages of a step meet, and all go equally far.
typedef struct {
    bool applies;
    int64_t hops;   // the links that one message of each step crosses, summed over the steps
    int64_t blocks; // likewise its blocks, once for each link if they are stored
    int64_t cycles;
} CollectiveFormula;

CollectiveFormula collective_formula(const Collective *collective, const Settings *settings);
