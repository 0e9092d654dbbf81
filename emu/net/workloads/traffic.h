// Synthetic traffic at one offered load: each node makes a message in each cycle with a fixed
// chance.
#pragma once

#include "emu/net/engine/network.h"
#include "emu/net/workloads/pattern.h"

enum { MOST_TRAFFIC_CYCLES = 100000000 };

typedef struct {
    const Topology *topology;
    const Settings *settings; // network_create must accept them
    TrafficPattern pattern;
    uint32_t words;
    int64_t cycles;     // with the warm-up
    bool may_deadlock;  // network_can_deadlock's answer
    bool keeps_details; // for each node and link
    // May be NULL. It is told now and then how many more cycles are done, and false stops the run.
    bool (*carry_on)(void *context, int64_t cycles);
    void *context;
} Traffic;

// What became of the messages that one node, or all, had on their way after the warm-up. Loads are
// in flits a node a cycle, headers included.
typedef struct {
    uint64_t messages, undelivered;
    double accepted;
    // From a message's making, so with its wait at the source. An undelivered one counts at its
    // age, or the mean idle latency if that is more, so starving a node cannot lower the mean.
    double latency;
} NodeTraffic;

typedef struct {
    double offered;
    NetworkState status; // NETWORK_IDLE for a finished run
    // Only such a run has these.
    NodeTraffic all;
    double least_accepted, most_accepted; // from one sender
    double fairness;                      // Jain's index of the senders' accepted loads
    double busiest_link;                  // in flits a cycle
    bool saturated;                       // some source's queue kept growing
    NodeTraffic *nodes;                   // if details are kept

    uint64_t flit_hops, drops, detours; // of the whole run
    uint64_t *link_flits;               // after the warm-up, if details are kept
    int64_t stopped_at;                 // after a deadlock or livelock, as is the next
    Buffer trouble;
} TrafficPoint;

int64_t traffic_warm_up(const Traffic *traffic);
// `offered` is above 0 and at most 1. Several threads may run the same traffic at once.
TrafficPoint traffic_run(const Traffic *traffic, double offered);
void traffic_point_free(TrafficPoint *point);
