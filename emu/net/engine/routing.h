// Where a header may go next. The engine alone knows which of those ways are free.
//
// Deadlock freedom rests on one rule. Links have an order, and a dateline is a place where a route
// goes back in that order. A packet with r datelines still ahead uses channels r and above, so
// whoever holds channel r of a link has no more datelines ahead than whoever waits for it, and no
// chain of waiting packets can close.
#pragma once

#include "emu/config/settings.h"
#include "emu/net/graph/topology.h"

enum { MOST_WAYS = 2 * MOST_DIMENSIONS + 1 };

typedef struct {
    uint32_t at, destination;
    uint32_t origin; // the source, or the end of the last detour
    bool escaped;    // it has taken an escape channel
} Position;

typedef struct {
    uint32_t link;
    uint32_t lowest, highest; // of the channels that it may use there
    bool escape;              // a last resort, which comes last
} Way;

// The route that is taken when there is no choice.
typedef struct {
    uint32_t link, datelines;
} Step;

// A dimension of a grid.
typedef struct {
    uint32_t shift, mask; // of its digit in `digits`
    uint32_t last;        // digit
    uint32_t girth;       // the links right round it
} GridAxis;

typedef struct {
    uint16_t port, distance, datelines;
} PathEntry;

typedef struct {
    const Topology *topology;
    int64_t routing;
    uint32_t channels; // net.vcs
    uint32_t slots;    // of circuits, which have no channel classes; otherwise 0
    bool has_rings;
    // For grids.
    GridAxis axes[MOST_DIMENSIONS];
    uint32_t *digits; // each node's, side by side
    uint8_t dimension_of_bit[32];
    uint32_t (*links)[2]; // up and down, for each node and dimension
    // For other graphs. A destination's table is made when it is first asked for.
    PathEntry **paths;
    uint32_t *rank, *frontier;
    Arena arena;
} Router;

// routing.c
Router *router_create(const Topology *topology, const Settings *settings, Buffer *problem);
void router_destroy(Router *router);
// At least one way, the one for an idle network first. The header is not at its destination.
size_t router_ways(Router *router, const Position *position, Way ways[MOST_WAYS]);
// In a static topology.
uint32_t router_distance(Router *router, uint32_t from, uint32_t to);
// Whether the routes plainly form no cycle of links, whatever the channels.
bool router_is_acyclic(const Router *router);
// Whether datelines, escape channels or virtual networks break the cycles that there are.
bool router_breaks_cycles(const Router *router);

// grid_routing.c
void grid_prepare(Router *router);
Step grid_step(const Router *router, uint32_t at, uint32_t destination);
// The links that lead nearer, in dimension order.
size_t grid_nearer_links(const Router *router, uint32_t at, uint32_t destination, Way *ways);
uint32_t grid_distance(const Router *router, uint32_t from, uint32_t to);

// graph_routing.c
void graph_prepare(Router *router);
Step graph_step(Router *router, uint32_t at, uint32_t destination);
size_t graph_nearer_links(Router *router, uint32_t at, uint32_t destination, Way *ways);
uint32_t graph_distance(Router *router, uint32_t from, uint32_t to);

// switch_routing.c: multistage networks, the crossbar and buses.
uint32_t switched_link(const Router *router, uint32_t at, uint32_t destination);
// The link by which a packet leaves `bus` for a node, or NO_LINK if another bus is next.
uint32_t bus_exit(const Topology *topology, uint32_t bus, uint32_t destination);

// dependencies.c
bool router_find_cycle(Router *router, Buffer *why);

static inline bool has_switches(const Topology *topology) {
    return topology->kind >= TOPOLOGY_OMEGA;
}
