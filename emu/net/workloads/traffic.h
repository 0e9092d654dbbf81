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
    int64_t cycles;    // with the warm-up
    bool may_deadlock; // network_can_deadlock's answer
    bool keeps_link_flits;
    // May be NULL. It is told now and then how many more cycles are done, and false stops the run.
    bool (*carry_on)(void *context, int64_t cycles);
    void *context;
} Traffic;

typedef enum { POINT_DONE, POINT_DEADLOCK, POINT_LIVELOCK, POINT_INTERRUPTED } PointStatus;

// Loads are in flits a node a cycle, headers included.
typedef struct {
    double offered;
    PointStatus status;
    // These are of the messages that arrived after the warm-up, and only a finished run has them.
    uint64_t messages;
    double accepted;
    double latency; // from a message's making, so with its wait at the source
    bool saturated; // some source's queue kept growing

    uint64_t flit_hops, drops, detours; // of the whole run
    uint64_t *link_flits;               // if they are kept
    int64_t stopped_at;                 // after a deadlock or livelock, as is the next
    Buffer trouble;
} TrafficPoint;

int64_t traffic_warm_up(const Traffic *traffic);
// `offered` is above 0 and at most 1. Several threads may run the same traffic at once.
TrafficPoint traffic_run(const Traffic *traffic, double offered);
void traffic_point_free(TrafficPoint *point);
