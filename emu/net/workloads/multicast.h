// The links that bring one message to several nodes.
#pragma once

#include "emu/net/engine/network.h"

typedef enum {
    MULTICAST_UNICAST, // a message for each destination
    MULTICAST_TREE,    // the same routes, with one copy on a link that they share
    MULTICAST_GREEDY,  // each vertex first takes the link that nears the most destinations
    MULTICAST_METHODS,
} MulticastMethod;

typedef struct {
    uint32_t source;
    ARRAY(uint32_t) destinations; // all different
} MulticastGroup;

// Crossing a bus counts as one link, however many nodes listen.
typedef struct {
    int64_t traffic;  // copies, summed over the links
    int64_t latency;  // links to the farthest destination
    uint64_t *copies; // on each of the topology's links
    int64_t cycles;   // until the last destination has the message, once it is timed
} Multicast;

extern const char *const multicast_methods[MULTICAST_METHODS];

Multicast multicast_plan(const Network *network, const Topology *topology,
                         const MulticastGroup *group, MulticastMethod method, Arena *arena);
// Sends the message through an idle network, and sets `cycles`. NETWORK_IDLE unless it gets stuck.
NetworkState multicast_time(Network *network, const Topology *topology, const MulticastGroup *group,
                            MulticastMethod method, uint32_t words, Multicast *multicast);
