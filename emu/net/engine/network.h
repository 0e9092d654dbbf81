// Messages crossing a topology, flit by flit. It runs alone or under a machine.
//
// This is all that a user of the engine needs, and engine.h opens the rest. The router's rules are:
// - A cycle does sends, allocation, transfers and ejection, in that order. Transfers see the
//   buffers as the cycle began.
// - A link carries a flit a cycle, round robin among its net.vcs channels. Each holds one flit more
//   than net.buffer, and can refill a place every 2 + net.credit cycles; the formulas assume
//   enough.
// - A header waits th - 1 cycles before it asks for each link. The oldest goes first, then the
//   lower node's. It takes an empty channel, or queues behind a packet whose tail has crossed
//   (may_follow in channels.c), or else does as net.conflict says (conflicts.c, with the back-off).
// - A node injects a flit a cycle (injection.c) and ejects one, oldest first. ts and tr do not
//   occupy it.
// - routing.h says why routes cannot deadlock. Where they can, that is found once nothing moves, or
//   else within 256 cycles and one for each vertex (trouble.c).
// - Circuits are in circuits.c, multicasts in branches.c and buses in arbiter.c.
#pragma once

#include "emu/config/settings.h"
#include "emu/net/graph/topology.h"
#include "isa/support/holder.h"

typedef struct Network Network;
typedef ARRAY(uint32_t) Route;

typedef struct {
    uint32_t source, destination; // they may be the same node
    uint32_t words;               // may be 0
    int64_t sent;                 // not before network_now; net.ts begins here
    void *payload;                // the caller's, handed back on arrival
} NetMessage;

// The three times add up to arrived - message.sent.
typedef struct {
    NetMessage message;
    int64_t arrived;
    int64_t setup, network, blocking;
} Arrival;

typedef enum {
    NETWORK_ARRIVAL,  // one message arrived, at network_now
    NETWORK_REACHED,  // `until` was reached first
    NETWORK_IDLE,     // nothing is on its way; the time has not moved
    NETWORK_DEADLOCK, // see network_trouble, as for the next
    NETWORK_LIVELOCK,
    NETWORK_INTERRUPTED, // only a workload ends so
} NetworkState;

static inline bool network_is_stuck(NetworkState state) {
    return state == NETWORK_DEADLOCK || state == NETWORK_LIVELOCK;
}

typedef struct {
    uint64_t messages, flit_hops; // so far
    uint64_t arrived, drops, detours;
    int64_t setup, network, blocking; // summed over the messages that have arrived
    const uint64_t *link_flits;       // for each of the topology's links
} NetworkTotals;

// One packet's use of one link: when its header crossed, its last flit, and the earliest that the
// flit after the header could.
typedef struct {
    void *payload;
    uint32_t packet, link;
    int64_t header, tail, body;
} Crossing;

// NULL if the settings do not suit the topology; `problem` then says why. The topology must outlive
// the network.
Network *network_create(const Topology *topology, const Settings *settings, Buffer *problem);
// The copy borrows the original's routing tables, so the original must outlive it, on the same
// thread. Payloads that `holder` has copied are replaced by their copies, and others become NULL.
Network *network_copy(Network *network, Holder *holder);
void network_destroy(Network *network);
// For pictures. Without an observer, crossings cost nothing.
void network_observe(Network *network, void (*observer)(void *context, const Crossing *crossing),
                     void *context);

// Messages between two nodes arrive in the order given here, and their `sent` must not decrease.
// The outcome does not depend on the order of calls for different sources.
void network_send(Network *network, NetMessage message);
// Sends messages that differ only in destination and payload as one, which routers copy where the
// routes part. `routes` has one for each, or is NULL for network_route's. Circuits form one tree.
void network_multicast(Network *network, const NetMessage *messages, const Route *routes,
                       size_t count);
// Simulates up to the next arrival, or until network_now is `until`, which may be INT64_MAX. After
// either, a message may still be sent at network_now.
NetworkState network_advance(Network *network, int64_t until, Arrival *arrival);
int64_t network_now(const Network *network);
NetworkTotals network_totals(const Network *network);
// Messages that a node has sent and that have not wholly left it.
size_t network_backlog(const Network *network, uint32_t node);

// After a deadlock, the cycle of waiting packets; after a livelock, the packet. One a line.
const char *network_trouble(const Network *network);
// Whether the channel dependency graph has a cycle. If so, `why` names one in a sentence.
bool network_can_deadlock(const Network *network, Buffer *why);

// The links that a message takes through an idle network.
void network_route(const Network *network, uint32_t source, uint32_t destination, Route *route);
// The l of the latency formulas for that route: its links, with a bus crossing counted once.
size_t route_length(const Topology *topology, const Route *route);
// The latency formula: what a message takes over that many links of an idle network.
int64_t network_idle_cycles(const Settings *settings, uint32_t words, size_t links);
int64_t message_packets(const Settings *settings, uint32_t words);
// With the header of each packet.
int64_t message_flits(const Settings *settings, uint32_t words);
// The circuits that share a link, each with that fraction of its bandwidth; otherwise 1.
int64_t network_slots(const Settings *settings);
