#include "emu/net/workloads/multicast.h"

#include "emu/net/graph/distances.h"

enum { SET_BITS = 64 };

const char *const multicast_methods[MULTICAST_METHODS] = {"unicast", "tree", "greedy"};

static void follow_routes(const Network *network, const Topology *topology,
                          const MulticastGroup *group, bool shared, Multicast *multicast) {
    array_each (destination, &group->destinations) {
        Route route = {0};
        network_route(network, group->source, *destination, &route);
        array_each (link, &route)
            multicast->copies[*link] = shared ? 1 : multicast->copies[*link] + 1;
        int64_t length = (int64_t)route_length(topology, &route);
        multicast->latency = length > multicast->latency ? length : multicast->latency;
        array_free(&route);
    }
}

// The shortest paths from the source. A set has a bit for each node.
typedef struct {
    const Topology *topology;
    uint32_t *level; // each vertex's distance
    size_t set_words;
    uint64_t *beyond;  // for each vertex, the destinations with a shortest path through it
    uint64_t *charged; // and those that it has yet to serve
    int64_t *depth;    // in links that count
} Spread;

static uint64_t *set_at(const Spread *spread, uint64_t *sets, uint32_t vertex) {
    return sets + vertex * spread->set_words;
}

static void set_add(uint64_t *set, uint32_t node) {
    set[node / SET_BITS] |= 1ULL << node % SET_BITS;
}

static bool leads_outwards(const Spread *spread, uint32_t link) {
    const Topology *topology = spread->topology;
    return spread->level[topology->link_target[link]] ==
           spread->level[topology->link_source[link]] + 1;
}

static void gather_beyond(Spread *spread, uint32_t vertex) {
    const Topology *topology = spread->topology;
    uint64_t *beyond = set_at(spread, spread->beyond, vertex);
    for (uint32_t link = topology->first_link[vertex]; link < topology->first_link[vertex + 1];
         link++) {
        if (!leads_outwards(spread, link))
            continue;
        const uint64_t *further = set_at(spread, spread->beyond, topology->link_target[link]);
        for (size_t i = 0; i < spread->set_words; i++)
            beyond[i] |= further[i];
    }
}

// Two for each destination that the link nears, and one to break a tie if it ends at one of them.
static uint32_t link_merit(const Spread *spread, uint32_t link) {
    const Topology *topology = spread->topology;
    uint32_t target = topology->link_target[link];
    const uint64_t *charged = set_at(spread, spread->charged, topology->link_source[link]);
    const uint64_t *beyond = set_at(spread, spread->beyond, target);
    uint32_t merit =
        target < topology->node_count && (charged[target / SET_BITS] >> target % SET_BITS & 1);
    for (size_t i = 0; i < spread->set_words; i++)
        merit += 2 * (uint32_t)__builtin_popcountll(charged[i] & beyond[i]);
    return merit;
}

static void take_link(Spread *spread, uint32_t link, Multicast *multicast) {
    uint32_t from = spread->topology->link_source[link];
    uint32_t to = spread->topology->link_target[link];
    uint64_t *charged = set_at(spread, spread->charged, from);
    const uint64_t *beyond = set_at(spread, spread->beyond, to);
    for (size_t i = 0; i < spread->set_words; i++) {
        set_at(spread, spread->charged, to)[i] |= charged[i] & beyond[i];
        charged[i] &= ~beyond[i];
    }
    multicast->copies[link] = 1;
    spread->depth[to] = spread->depth[from] + link_adds_length(spread->topology, link);
    if (spread->depth[to] > multicast->latency)
        multicast->latency = spread->depth[to];
}

static void branch(Spread *spread, uint32_t vertex, Multicast *multicast) {
    uint32_t first = spread->topology->first_link[vertex];
    uint32_t degree = spread->topology->first_link[vertex + 1] - first;
    // Merit only falls, so a link's last one spares counting it again in most rounds.
    uint32_t *merits = allocate(degree + 1, sizeof *merits);
    for (uint32_t i = 0; i < degree; i++)
        merits[i] = leads_outwards(spread, first + i) ? UINT32_MAX : 0;
    for (;;) {
        uint32_t best = degree;
        for (uint32_t i = 0; i < degree; i++) {
            if (merits[i] > merits[best])
                merits[i] = link_merit(spread, first + i);
            if (merits[i] > merits[best])
                best = i;
        }
        if (best == degree)
            break;
        take_link(spread, first + best, multicast);
    }
    free(merits);
}

static void grow_greedily(const Topology *topology, const MulticastGroup *group,
                          Multicast *multicast) {
    FREED_BY(arena_free) Arena arena = {0};
    size_t vertices = topology->vertex_count;
    size_t set_words = (topology->node_count + SET_BITS - 1) / SET_BITS;
    Spread spread = {.topology = topology,
                     .level = arena_allocate(&arena, vertices * sizeof(uint32_t)),
                     .set_words = set_words,
                     .beyond = arena_allocate(&arena, vertices * set_words * sizeof(uint64_t)),
                     .charged = arena_allocate(&arena, vertices * set_words * sizeof(uint64_t)),
                     .depth = arena_allocate(&arena, vertices * sizeof(int64_t))};
    array_each (destination, &group->destinations) {
        set_add(set_at(&spread, spread.beyond, *destination), *destination);
        set_add(set_at(&spread, spread.charged, group->source), *destination);
    }
    Vertices order = search_from(topology, group->source, OUTWARDS, spread.level);
    for (size_t i = order.count; i-- > 0;)
        gather_beyond(&spread, order.items[i]);
    array_each (vertex, &order)
        branch(&spread, *vertex, multicast);
    array_free(&order);
}

Multicast multicast_plan(const Network *network, const Topology *topology,
                         const MulticastGroup *group, MulticastMethod method, Arena *arena) {
    Multicast multicast = {.copies =
                               arena_allocate(arena, topology->link_count * sizeof(uint64_t))};
    if (method == MULTICAST_GREEDY)
        grow_greedily(topology, group, &multicast);
    else
        follow_routes(network, topology, group, method == MULTICAST_TREE, &multicast);
    for (uint32_t link = 0; link < topology->link_count; link++)
        multicast.traffic += link_adds_length(topology, link) ? (int64_t)multicast.copies[link] : 0;
    return multicast;
}

// The way to each destination through a tree, which enters no vertex twice.
static Route *routes_in_tree(const Topology *topology, const MulticastGroup *group,
                             const Multicast *tree, Arena *arena) {
    uint32_t *entered_by = arena_allocate(arena, topology->vertex_count * sizeof *entered_by);
    for (uint32_t link = 0; link < topology->link_count; link++)
        if (tree->copies[link])
            entered_by[topology->link_target[link]] = link;
    Route *routes = arena_allocate(arena, group->destinations.count * sizeof *routes),
          backwards = {0};
    for (size_t i = 0; i < group->destinations.count; i++) {
        for (uint32_t at = group->destinations.items[i]; at != group->source;
             at = topology->link_source[entered_by[at]])
            arena_push(arena, &backwards, entered_by[at]);
        while (backwards.count)
            arena_push(arena, &routes[i], backwards.items[--backwards.count]);
    }
    return routes;
}

NetworkState multicast_time(Network *network, const Topology *topology, const MulticastGroup *group,
                            MulticastMethod method, uint32_t words, Multicast *multicast) {
    FREED_BY(arena_free) Arena arena = {0};
    size_t count = group->destinations.count;
    int64_t start = network_now(network);
    NetMessage *messages = arena_allocate(&arena, (count + 1) * sizeof *messages);
    Route *routes =
        method == MULTICAST_GREEDY ? routes_in_tree(topology, group, multicast, &arena) : NULL;
    for (size_t i = 0; i < count; i++)
        messages[i] = (NetMessage){group->source, group->destinations.items[i], words, start};
    for (size_t i = 0; method == MULTICAST_UNICAST && i < count; i++)
        network_send(network, messages[i]);
    if (method != MULTICAST_UNICAST)
        network_multicast(network, messages, routes, count);

    Arrival arrival;
    NetworkState state;
    while ((state = network_advance(network, INT64_MAX, &arrival)) == NETWORK_ARRIVAL)
        multicast->cycles = arrival.arrived - start;
    return state;
}
