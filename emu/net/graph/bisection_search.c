// Exact bisection by branch and bound. Nodes are given a side from the highest down, so those
// still open are always 0 to k - 1. The best splits of those smaller graphs are found first, and
// bound the search in the larger ones: that keeps dense graphs quick.
#include "emu/net/graph/figures.h"

enum { MOST = MOST_NODES_SEARCHED };

typedef struct {
    uint32_t neighbours[MOST];
    // least[k][a] is the least cut of nodes 0 to k - 1 that has a of them on the left.
    int least[MOST + 1][MOST + 1];
    int best;
} Search;

static int links_to(const Search *search, uint32_t node, uint32_t set) {
    return __builtin_popcount(search->neighbours[node] & set);
}

// The fewest cut links between open nodes and placed ones, when `wanted` more go to the left.
static int least_to_placed(const Search *search, uint32_t open, uint32_t wanted, uint32_t left,
                           uint32_t right) {
    uint8_t nodes_with_extra[2 * MOST] = {0};
    int total = 0, extra = MOST;
    for (uint32_t node = 0; node < open; node++) {
        int if_right = links_to(search, node, left);
        int more = links_to(search, node, right) - if_right;
        total += if_right;
        nodes_with_extra[MOST + more]++;
        extra = more < extra ? more : extra;
    }
    for (; wanted && extra < MOST; extra++) {
        uint32_t taken = nodes_with_extra[MOST + extra];
        taken = taken < wanted ? taken : wanted;
        total += (int)taken * extra;
        wanted -= taken;
    }
    return total;
}

static void place(Search *search, uint32_t open, uint32_t wanted, uint32_t left, uint32_t right,
                  int cut) {
    if (wanted > open)
        return;
    int bound =
        cut + search->least[open][wanted] + least_to_placed(search, open, wanted, left, right);
    if (bound >= search->best)
        return;
    if (wanted == 0 || wanted == open) {
        search->best = bound;
        return;
    }
    uint32_t node = open - 1;
    int if_left = links_to(search, node, right), if_right = links_to(search, node, left);
    bool left_first = if_left <= if_right;
    if (left_first)
        place(search, node, wanted - 1, left | 1U << node, right, cut + if_left);
    place(search, node, wanted, left, right | 1U << node, cut + if_right);
    if (!left_first)
        place(search, node, wanted - 1, left | 1U << node, right, cut + if_left);
}

uint32_t bisection_by_search(const Topology *topology) {
    Search search = {0};
    for (uint32_t link = 0; link < topology->link_count; link++) {
        search.neighbours[topology->link_source[link]] |= 1U << topology->link_target[link];
        search.neighbours[topology->link_target[link]] |= 1U << topology->link_source[link];
    }
    uint32_t count = topology->node_count, larger_half = count - count / 2;
    for (uint32_t open = 2; open <= count; open++)
        for (uint32_t wanted = open > larger_half ? open - larger_half : 1; wanted <= open / 2;
             wanted++) {
            search.best = INT32_MAX;
            place(&search, open, wanted, 0, 0, 0);
            search.least[open][wanted] = search.least[open][open - wanted] = search.best;
        }
    return (uint32_t)search.least[count][count / 2];
}
