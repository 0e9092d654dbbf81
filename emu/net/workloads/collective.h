// Broadcast and all-gather as steps of real messages. A step begins when the one before has
// arrived.
//
// Block i is the m words that node i starts with. A broadcast spreads block 0.
#pragma once

#include "emu/net/engine/network.h"

#include <signal.h>

typedef enum { COLLECTIVE_BROADCAST, COLLECTIVE_ALLGATHER } CollectiveKind;

typedef enum {
    PLAN_HALVING,  // in each dimension, every holder sends half as far as in the step before
    PLAN_PASSING,  // in each dimension, every node passes its newest message to the next
    PLAN_DOUBLING, // node i sends what it has to i + 1, i + 2, i + 4, ... (Bruck's algorithm)
} CollectivePlan;

typedef struct {
    uint32_t source, destination;
    uint32_t first_block, blocks; // counted modulo the nodes
} Shipment;
typedef ARRAY(Shipment) Shipments;

typedef struct {
    uint32_t messages, words; // the words of each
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
void collective_free(Collective *collective);
// Replaces `shipments` with those of one step, counted from 0.
void collective_shipments(const Collective *collective, uint32_t step, Shipments *shipments);
// Runs the next step and adds it to `steps`, unless it gets stuck or `*interrupt` is set meanwhile.
// Returns NETWORK_IDLE unless it is stuck. `interrupt` may be NULL.
NetworkState collective_run_step(Collective *collective, Network *network,
                                 const volatile sig_atomic_t *interrupt);

// The textbook's time. It exists where no two messages of a step meet, and all go equally far.
typedef struct {
    bool applies;
    int64_t hops; // the links that one message of each step crosses, summed over the steps
    int64_t cycles;
} CollectiveFormula;

CollectiveFormula collective_formula(const Collective *collective, const Settings *settings);
