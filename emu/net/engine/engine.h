// The engine's state, private to this folder. Start reading at simulate_cycle in network.c.
//
// There are no flit objects. A worm is a chain of hops, and a hop only counts the flits that have
// crossed it, so what lies in a buffer is the difference between two neighbours' counts:
//
//     source (all its flits) -> hop -> hop -> ... -> sink (those ejected)
//
// A message sets out as one worm, its packets nose to tail. If another header wants one of its
// channels, the worm is cut at the end of a packet and the rest starts again from the source.
#pragma once

#include "emu/net/engine/agenda.h"
#include "emu/net/engine/network.h"
#include "emu/net/engine/pool.h"
#include "emu/net/engine/routing.h"

#define UNBOUNDED INT64_MAX

typedef struct Hop Hop;
typedef struct Worm Worm;
typedef struct Message Message;

// What carries a flit a cycle: a link, or a whole bus.
typedef struct {
    Hop *holders; // of its channels, the one that has waited longest for a turn first
    bool awake;
} Wire;

struct Hop {
    int64_t crossed;
    Hop *behind, *ahead;
    int64_t capacity; // of the buffer at its far end; UNBOUNDED if the router absorbs the worm
    int64_t opens;    // store-and-forward holds each later packet back until this cycle
    Hop *next_holder;
    Wire *wire; // the network's `nowhere` when it holds no channel
    Worm *worm;
    uint32_t link, exit_link; // only a bus has an exit
    uint32_t channel, junction;
    int64_t header_cycle;
};

struct Worm {
    Hop source, sink;
    Position position; // of the header, once it has crossed the last hop that it was given
    Worm *next;        // it is in at most one list
    Message *message;
    int64_t sent; // the message's, with `order`: they give its age
    uint64_t order;
    int64_t asks; // when the header's wait ends
    int64_t packet_flits;
    uint32_t first_packet, hops, detours, drops;
    // Drops since a flit was last ejected anywhere, with that count of flits and the first's cycle.
    uint32_t futile_drops;
    uint64_t ejected_then;
    int64_t futile_since;
    bool has_left, stuck, visited;
};

struct Message {
    NetMessage given;
    uint64_t order; // its source, then its number among that source's messages
    Message *next;  // in its source's queue, then in a bucket of `latest`
    Message *successor;
    bool has_predecessor; // an earlier message between the same nodes is still on its way
    uint32_t worms, worms_at_source, hops;
};

typedef struct {
    Worm *first, *last;
} WormQueue;

typedef struct {
    Message *first_queued, *last_queued;
    WormQueue resuming; // dropped worms and the rests of cut ones, which go before the queue
    bool injecting;
    Worm *ejecting; // oldest first
    uint64_t sent_count;
    size_t backlog;
    int64_t last_local_arrival;
} Node;

// Where headers wait for channels: a router, or a bus's arbiter.
typedef struct {
    WormQueue waiting; // oldest first
    bool changed;
    uint32_t next_turn; // of a bus, under time-slice
} Junction;

typedef ARRAY(uint32_t) Numbers;

struct Network {
    const Topology *topology;
    Settings settings;
    Router *router;
    bool is_copy; // the router is its original's
    bool buses, stores, circuits;
    bool probes_yield;  // circuits have no channel classes, so the younger probe gives way
    bool may_deadlock;  // as far as can be told without the dependency graph
    bool follows_flits; // something needs more of a hop than its first and last flit
    int64_t now;
    NetworkTotals totals;
    uint64_t *link_flits, ejected;
    size_t undelivered, waiting_headers;

    Node *nodes;
    Junction *junctions;
    Wire *wires, nowhere;
    int64_t *last_grant; // for each link onto a bus
    Pool hop_pool, worm_pool, message_pool;
    Message **latest; // a hash table of the last message on its way between each two nodes
    size_t latest_mask;

    Agenda starts, retries, openings, arrivals;
    WormQueue routing; // headers in their net.th wait, which ends in this order
    WormQueue dropped;
    Numbers changed, serving, ejecting;
    // Both have room for every wire, and one more.
    Wire **awake;
    Hop **moves;
    size_t awake_count;

    void (*observer)(void *context, const Crossing *crossing);
    void *observer_context;

    int64_t cycles_unchecked, longest_worm;
    uint32_t most_hops;
    bool troubled;
    NetworkState trouble;
    Buffer trouble_text;
};

// messages.c
void start_due_worms(Network *network);
void cut_worm(Network *network, Worm *worm);
void worm_has_left(Network *network, Worm *worm);
void worm_has_arrived(Network *network, Worm *worm);
void resend_worm(Network *network, Worm *worm, int64_t due);
Arrival deliver_next(Network *network);

// channels.c
void ask_for_channel(Network *network, Worm *worm);
void allocate_channels(Network *network);
Hop *add_hop(Network *network, Worm *worm, uint32_t link, Wire *wire, uint32_t junction);
void release_channel(Network *network, Hop *hop);
void remove_hop(Network *network, Hop *hop);
// The lowest free channel of the way, if there is one, and how many of the link's are held.
bool find_channel(const Network *network, const Way *way, uint32_t *channel, uint32_t *held);
void take_channel(Network *network, Worm *worm, const Way *way, uint32_t channel);

// conflicts.c
// False if the header stays where it is, waiting.
bool resolve_conflict(Network *network, Worm *worm, const Way *ways, size_t count);
bool may_detour(const Network *network, const Worm *worm);
// False if the link leads straight back or into a dead end.
bool find_detour(const Network *network, const Worm *worm, uint32_t link, Way *way);
void remove_dropped_worms(Network *network);

// arbiter.c
uint32_t bus_junction(Network *network, const Worm *worm);
void arbitrate(Network *network, uint32_t junction);

// transfer.c
void transfer_flits(Network *network);
void eject_flits(Network *network);

// trouble.c
void look_for_deadlock(Network *network);
void look_for_livelock(Network *network, const Worm *dropped);

// The length of the arrays that have an entry for each link or wire.
static inline size_t wire_slots(const Topology *topology) {
    return (size_t)topology->link_count + topology->vertex_count - topology->node_count + 1;
}

static inline int64_t flits_of(const Worm *worm) {
    return worm->source.crossed;
}

static inline bool holds_hops(const Worm *worm) {
    return worm->source.ahead != &worm->sink;
}

static inline bool is_older(const Worm *a, const Worm *b) {
    if (a->sent != b->sent)
        return a->sent < b->sent;
    return a->order != b->order ? a->order < b->order : a->first_packet < b->first_packet;
}

static inline bool has_flit_and_room(const Hop *hop) {
    return (hop->crossed < hop->behind->crossed) &
           (hop->crossed - hop->ahead->crossed < hop->capacity);
}

static inline bool way_includes(const Way *way, uint32_t channel) {
    return channel >= way->lowest && channel <= way->highest;
}

// Without a branch, as whether it was awake cannot be predicted. `nowhere` is always awake.
static inline void wake(Network *network, Wire *wire) {
    network->awake[network->awake_count] = wire;
    network->awake_count += !wire->awake;
    wire->awake = true;
}

static inline void queue_append(WormQueue *queue, Worm *worm) {
    worm->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = worm;
    queue->last = worm;
}

static inline Worm *queue_take(WormQueue *queue) {
    Worm *worm = queue->first;
    if (worm)
        queue->first = worm->next;
    return worm;
}

static inline void insert_by_age(Worm **list, Worm *worm) {
    while (*list && is_older(*list, worm))
        list = &(*list)->next;
    worm->next = *list;
    *list = worm;
}
