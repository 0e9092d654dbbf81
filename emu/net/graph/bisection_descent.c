// An upper bound on the bisection: Kernighan and Lin's swaps, from several natural splits.
#include "emu/net/graph/figures.h"

#include "emu/net/graph/distances.h"
#include "emu/net/graph/layout.h"

#include <string.h>

enum { CENTRES = 6, MOST_PASSES = 12, FRUITLESS_MOVES = 200 };

typedef struct {
    double key;
    uint32_t node;
} Ranked;

typedef struct {
    const Topology *topology;
    uint32_t count;
    // Each node's neighbours, whichever way the links go, from first[node] on.
    uint32_t *first, *neighbours;
    Ranked *ranks;
    bool *is_left, *is_locked;
    int *gain; // the fall in the cut if this node changed sides
    uint32_t *moves;
    int cut, best;
} Descent;

static void list_neighbours(Descent *descent) {
    const Topology *topology = descent->topology;
    uint32_t listed = 0;
    for (uint32_t node = 0; node < descent->count; descent->first[++node] = listed) {
        for (uint32_t i = topology->first_link[node]; i < topology->first_link[node + 1]; i++)
            descent->neighbours[listed++] = topology->link_target[i];
        for (uint32_t i = topology->first_inward[node]; i < topology->first_inward[node + 1]; i++)
            if (topology_link_is_one_way(topology, topology->inward_link[i]))
                descent->neighbours[listed++] = topology->inward_source[i];
    }
}

static void move(Descent *descent, uint32_t node) {
    descent->cut -= descent->gain[node];
    descent->gain[node] = -descent->gain[node];
    descent->is_left[node] = !descent->is_left[node];
    for (uint32_t i = descent->first[node]; i < descent->first[node + 1]; i++) {
        uint32_t other = descent->neighbours[i];
        descent->gain[other] += descent->is_left[other] == descent->is_left[node] ? -2 : 2;
    }
}

static uint32_t best_to_move(const Descent *descent, bool from_left) {
    uint32_t best = 0;
    int most = INT32_MIN;
    for (uint32_t node = 0; node < descent->count; node++)
        if (descent->gain[node] > most && descent->is_left[node] == from_left &&
            !descent->is_locked[node]) {
            most = descent->gain[node];
            best = node;
        }
    return best;
}

// Swaps the best pairs even at a loss, then goes back to the lowest cut on the way.
static bool improve(Descent *descent) {
    memset(descent->is_locked, 0, descent->count * sizeof(bool));
    uint32_t made = 0, kept = 0;
    int lowest = descent->cut;
    while (made < descent->count / 2 * 2 && made < kept + FRUITLESS_MOVES) {
        uint32_t node = descent->moves[made] = best_to_move(descent, made % 2);
        descent->is_locked[node] = true;
        move(descent, node);
        if (++made % 2 == 0 && descent->cut < lowest) {
            lowest = descent->cut;
            kept = made;
        }
    }
    while (made > kept)
        move(descent, descent->moves[--made]);
    return kept > 0;
}

static int compare_ranks(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    return a->key != b->key ? ORDER_OF(a->key, b->key) : ORDER_OF(a->node, b->node);
}

// Starts with the nodes of the lowest keys on the left.
static void descend(Descent *descent) {
    descent->cut = 0;
    for (uint32_t node = 0; node < descent->count; node++) {
        descent->ranks[node].node = node;
        descent->is_left[node] = false;
        descent->gain[node] = -(int)(descent->first[node + 1] - descent->first[node]);
    }
    qsort(descent->ranks, descent->count, sizeof(Ranked), compare_ranks);
    for (uint32_t i = 0; i < descent->count / 2; i++)
        move(descent, descent->ranks[i].node);
    for (int pass = 0; pass < MOST_PASSES && improve(descent);)
        pass++;
    descent->best = descent->cut < descent->best ? descent->cut : descent->best;
}

static void try_straight_cuts(Descent *descent) {
    const Topology *topology = descent->topology;
    for (uint32_t node = 0; node < descent->count; node++)
        descent->ranks[node].key = node;
    descend(descent);
    for (uint32_t d = 0, weight = 1; d + 1 < topology->dimensions; weight *= topology->radix[d++]) {
        for (uint32_t node = 0; node < descent->count; node++) {
            uint32_t digit = node / weight % topology->radix[d];
            descent->ranks[node].key = digit;
        }
        descend(descent);
    }
    if (topology->kind == TOPOLOGY_TREE) {
        Layout layout = layout_of(topology);
        for (uint32_t node = 0; node < descent->count; node++)
            descent->ranks[node].key = layout.vertices[node].from.x;
        layout_free(&layout);
        descend(descent);
    }
}

// Splits by nearness to the two ends of a long path, which needs no helpful numbering.
static void try_cuts_between_poles(Descent *descent, uint32_t *near, uint32_t *far) {
    for (uint32_t centre = 0; centre < CENTRES; centre++) {
        uint32_t pole = centre * descent->count / CENTRES;
        distances_from(descent->topology, pole, near);
        for (uint32_t node = 0; node < descent->count; node++)
            pole = near[node] > near[pole] ? node : pole;
        distances_from(descent->topology, pole, far);
        for (uint32_t node = 0; node < descent->count; node++)
            descent->ranks[node].key = (double)near[node] - far[node];
        descend(descent);
    }
}

uint32_t bisection_by_descent(const Topology *topology) {
    uint32_t count = topology->node_count;
    FREED_BY(arena_free) Arena arena = {0};
    Descent descent = {
        topology,
        count,
        .first = arena_allocate(&arena, (count + 1) * sizeof(uint32_t)),
        .neighbours = arena_allocate(&arena, (2 * topology->link_count + 1) * sizeof(uint32_t)),
        .ranks = arena_allocate(&arena, count * sizeof(Ranked)),
        .is_left = arena_allocate(&arena, count * sizeof(bool)),
        .is_locked = arena_allocate(&arena, count * sizeof(bool)),
        .gain = arena_allocate(&arena, count * sizeof(int)),
        .moves = arena_allocate(&arena, count * sizeof(uint32_t)),
        .best = INT32_MAX};
    list_neighbours(&descent);
    try_straight_cuts(&descent);
    uint32_t *distances = arena_allocate(&arena, 2 * count * sizeof *distances);
    try_cuts_between_poles(&descent, distances, distances + count);
    return (uint32_t)descent.best;
}
