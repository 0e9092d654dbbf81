// The engine's state, private to this folder. Start reading at simulate_cycle in network.c.
//
// There are no flit objects. A worm is a chain of hops, and a hop only counts the flits that have
// crossed it, so what lies in a buffer is the difference between two neighbours' counts:
//
//     source (those injected) -> hop -> hop -> ... -> sink (those ejected)
//
// Once a worm's tail has crossed a link, the next may take the channel and queue behind it in the
// buffer (channels.c). A message sets out as one worm, its packets nose to tail. If another header
// wants one of its channels, the worm is cut at the end of a packet and the rest starts again from
// the source. A circuit's worm is only its probe (circuits.c), and a multicast is a tree of worms
// (branches.c).
#pragma once

#include "emu/net/engine/agenda.h"
#include "emu/net/engine/network.h"
#include "emu/net/engine/pool.h"
#include "emu/net/engine/routing.h"

#include <stdalign.h>

#define UNBOUNDED INT64_MAX
// Each link has one more channel, for multicasts.
#define BRANCH_CHANNEL UINT32_MAX

typedef struct Hop Hop;
typedef struct Worm Worm;
typedef struct Message Message;

typedef struct Ring {
    struct Ring *next, *previous;
} Ring;

// What carries a flit a cycle: a link, or a whole bus.
typedef struct {
    Ring holders; // the newest hop of each channel; first, the one that has waited longest for a
                  // turn
    bool awake;
} Wire;

// It fills two cache lines, and moving a flit needs only the first.
struct Hop {
    Hop *behind, *ahead;
    Hop *front; // in a channel's newest hop, its oldest; in any other, itself
    int64_t crossed;
    int64_t flits;    // the worm's
    int64_t capacity; // of the buffer at its far end, less `queued`; UNBOUNDED if it is absorbed
    Wire *wire;       // the network's `nowhere` when it holds no channel
    uint32_t link, channel;

    Ring ring; // of its wire's holders
    Worm *worm;
    Hop *follower;           // the next in its channel's queue
    uint32_t exit_link;      // only a bus has one
    uint32_t datelines : 15; // the most that it, or a worm that it queued behind, has ahead
    uint32_t follows : 1;    // an earlier worm is still in its buffer
    uint32_t junction : 16;  // the largest topology, benes:4096, has 51,200
    int64_t queued;          // in a channel's newest hop, the length of the worms before it
    int64_t opens;           // store-and-forward holds each later packet back until this cycle
    int64_t header_cycle;
};

_Static_assert(LIMIT_NODES <= 4096, "Hop.junction must hold any vertex");

typedef enum {
    WORM_PLAIN,
    WORM_TRUNK,  // a multicast's use of its source's port
    WORM_BRANCH, // its copy on one link
    WORM_LEAF,   // its copy for one destination
} WormKind;

struct Worm {
    alignas(64) Hop source;
    Hop sink;
    Worm *next;        // it is in at most one list
    Position position; // of the header, once it has crossed the last hop that it was given
    int64_t asks;      // when a header's wait or a tree's patience ends, or a payload begins
    int64_t flits, packet_flits;
    WormKind kind;
    uint32_t hops;
    bool awaits_front; // its header's wait is over, but it is not yet first in its buffer
    bool taps_bus;     // it is the copy that accounts for the link from a bus to its node
    bool has_left, stuck, visited;
    int64_t sent; // the message's, with `order`: they give its age
    uint64_t order;
    int64_t uncut_flits; // what must fit a queue: a cut does not wake its waiting header
    Worm *next_injecting;
    Worm *branches, *sibling; // the copies that its flits feed
    Message *message;
    uint32_t branch_link, first_packet, detours, drops;
    // Drops since a flit was last ejected anywhere, with that count of flits and the first's cycle.
    uint32_t futile_drops;
    uint64_t ejected_then;
    int64_t futile_since;
};

struct Message {
    Message *next; // in its source's queue, then in a bucket of `latest`
    NetMessage given;
    uint64_t order; // its source, then its number among that source's messages
    Message *successor;
    Worm *branches;       // only the record that stands for a whole multicast has them
    Message *companion;   // from that record, through the message for each destination
    bool has_predecessor; // an earlier message between the same nodes is still on its way
    uint32_t worms, worms_at_source, hops;
};

typedef struct {
    Worm *first, *last;
} WormQueue;

typedef struct {
    Message *first_queued, *last_queued;
    WormQueue resuming; // dropped worms and the rests of cut ones, which go before the queue
    Worm *injecting, *ejecting; // oldest first
    uint32_t leaving;           // worms that have begun, and have not wholly left
    uint32_t receiving;         // circuits
    bool is_listed;             // in the network's `injecting`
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

enum { DUE_STARTS, DUE_RETRIES, DUE_OPENINGS, DUE_CIRCUIT_ENDS, DUE_ARRIVALS, DUE_KINDS };

struct Network {
    const Topology *topology;
    Settings settings;
    Router *router;
    bool is_copy; // the router is its original's
    bool buses, stores, circuits;
    bool probes_yield;  // circuits have no channel classes, so the younger probe gives way
    bool may_deadlock;  // as far as can be told without the dependency graph
    bool follows_flits; // something needs more of a hop than its first and last flit
    bool heeds_order;   // of the wires, which settles ties between cuts, drops or probes
    bool has_branches;  // a multicast has been sent
    bool has_injected;  // in the last cycle
    uint32_t injection_channels;
    int64_t now;
    NetworkTotals totals;
    uint64_t *link_flits, ejected;
    size_t undelivered, waiting_headers, following_headers;

    Node *nodes;
    Junction *junctions;
    Wire *wires, nowhere;
    Hop nobody; // can never move, and stands in on a wire without holders
    // For each link, its credits on their way back, by channel. NULL if they take no time.
    Agenda *credits;
    int64_t *last_grant; // for each link onto a bus
    Pool hop_pool, worm_pool, message_pool;
    Message **latest; // a hash table of the last message on its way between each two nodes
    size_t latest_mask;

    Agenda due[DUE_KINDS];
    WormQueue routing; // headers in their net.th wait, which ends in this order
    WormQueue dropped;
    WormQueue trees;       // the trunks of circuit multicasts that wait for their slots
    WormQueue deferring;   // probes and trunks that let one of those go first
    ARRAY(Hop *) absorbed; // like `dropped`, empty between cycles
    Numbers changed, serving, injecting, ejecting;
    // Each has room for every wire, and one more. Only the first lasts from one cycle to the next.
    Wire **awake, **awake_end;
    Hop **moves, **headers, **tails;

    void (*observer)(void *context, const Crossing *crossing);
    void *observer_context;

    int64_t cycles_unchecked, longest_worm;
    uint32_t most_hops;
    NetworkState trouble; // or 0
    Buffer trouble_text;
};

// A channel that a header may take.
typedef struct {
    uint32_t channel;
    uint32_t held; // how many of the link's channels are in use
    Hop *leader;   // that it would queue behind, if any
} Vacancy;

// messages.c
Message *new_message(Network *network, NetMessage given);
void schedule_start(Network *network, Message *message);
Worm *new_worm(Network *network, Message *message);
// Begins the message at the head of the node's queue, if there is one.
Worm *worm_of_next_message(Network *network, Node *node);
void cut_worm(Network *network, Worm *worm);
void resend_worm(Network *network, Worm *worm, int64_t due);
void worm_has_arrived(Network *network, Worm *worm);
Arrival deliver_next(Network *network);

// injection.c
void start_due_worms(Network *network);
void inject_flits(Network *network);
void resume_worm(Network *network, Worm *worm);
void worm_has_left(Network *network, Worm *worm);
void end_trunk(Network *network, Worm *trunk);

// channels.c
int64_t buffer_capacity(const Network *network, const Worm *worm);
void ask_for_channel(Network *network, Worm *worm);
void allocate_channels(Network *network);
Hop *add_hop(Network *network, Worm *worm, uint32_t link, Wire *wire, uint32_t junction);
// The hop is the first in its buffer.
void release_channel(Network *network, Hop *hop);
void remove_hop(Network *network, Hop *hop);
// Whether the worm may queue behind a channel's newest hop.
bool may_follow(const Network *network, const Worm *worm, const Way *way, const Hop *leader);
// The way's lowest empty channel, or else its shortest queue that the worm may join.
bool find_channel(const Network *network, const Worm *worm, const Way *way, Vacancy *vacancy);
void take_channel(Network *network, Worm *worm, const Way *way, Vacancy vacancy);

// branches.c
void launch_branches(Network *network, Worm *first);
void feed_branches(Network *network, Hop *hop);

// circuits.c
// A probe or a trunk has its slot at the source.
void begin_circuit(Network *network, Worm *worm);
void run_circuits(Network *network);

// credits.c
// A flit has left the hop's buffer.
void send_credit(Network *network, const Hop *hop);
// Whether the hop has room, counting that which its link has not yet heard of as full.
bool has_credit(const Network *network, const Hop *hop);

// conflicts.c
// False if the header stays where it is, waiting.
bool resolve_conflict(Network *network, Worm *worm, const Way *ways, size_t count);
bool may_detour(const Network *network, const Worm *worm);
// False if the link leads straight back or into a dead end.
bool find_detour(const Network *network, const Worm *worm, uint32_t link, Way *way);
void clear_blocked_worms(Network *network);

// arbiter.c
uint32_t bus_junction(Network *network, const Worm *worm);
void arbitrate(Network *network, uint32_t junction);

// transfer.c
void transfer_flits(Network *network);
void eject_flits(Network *network);
void start_header_wait(Network *network, Worm *worm);
void start_ejecting(Network *network, Worm *worm);
void open_if_whole(Network *network, Hop *hop);
// Tells the observer of the packet that has this one of the worm's flits, from 0.
void tell_crossing(const Network *network, const Hop *hop, int64_t flit, int64_t body);

// trouble.c
void look_for_deadlock(Network *network);
void look_for_livelock(Network *network, const Worm *dropped);

// The length of the arrays that have an entry for each link or wire.
static inline size_t wire_slots(const Topology *topology) {
    return (size_t)topology->link_count + topology->vertex_count - topology->node_count + 1;
}

static inline Hop *hop_at(Ring *place) {
    return (Hop *)((char *)place - offsetof(Hop, ring));
}

// The holder that comes after a place in the wire's ring, or NULL.
static inline Hop *holder_after(const Wire *wire, const Ring *place) {
    return place->next == &wire->holders ? NULL : hop_at(place->next);
}

static inline Hop *first_holder(const Wire *wire) {
    return wire->holders.next ? holder_after(wire, &wire->holders) : NULL;
}

static inline Hop *next_holder(const Hop *hop) {
    return holder_after(hop->wire, &hop->ring);
}

static inline void start_holding(Hop *hop) {
    Ring *holders = &hop->wire->holders;
    hop->ring = (Ring){holders, holders->previous};
    holders->previous->next = &hop->ring;
    holders->previous = &hop->ring;
}

static inline void stop_holding(const Hop *hop) {
    hop->ring.previous->next = hop->ring.next;
    hop->ring.next->previous = hop->ring.previous;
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
           (hop->crossed - hop->front->ahead->crossed < hop->capacity);
}

static inline bool way_includes(const Way *way, uint32_t channel) {
    return channel - way->lowest <= way->highest - way->lowest;
}

// Without a branch, as whether it was awake cannot be predicted. `nowhere` is always awake.
static inline Wire **list_awake(Wire **end, Wire *wire) {
    *end = wire;
    end += !wire->awake;
    wire->awake = true;
    return end;
}

static inline void wake(Network *network, Wire *wire) {
    network->awake_end = list_awake(network->awake_end, wire);
}

static inline void mark_changed(Network *network, uint32_t index) {
    Junction *junction = &network->junctions[index];
    if (!junction->waiting.first || junction->changed)
        return;
    junction->changed = true;
    array_push(&network->changed, index);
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
