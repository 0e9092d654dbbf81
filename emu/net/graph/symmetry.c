// Individualisation and refinement. Two colourings of the graph are kept, and an automorphism must
// take each node of the left one to a node of the same colour on the right. Colours are hashes of
// what a node sees, so a collision can only slow the search: every automorphism is checked.
#include "emu/net/graph/figures.h"

#include "emu/net/graph/distances.h"
#include "isa/support/random.h"

#include <string.h>

enum { WORK_BUDGET = 400000000, SORTING_WORK = 40 };

typedef struct {
    uint64_t colour;
    uint32_t node;
} Member;

// Nodes in order of colour, so that each class is a run.
typedef Member *Colouring;

typedef struct {
    const Topology *topology;
    uint32_t count;
    uint32_t *image, *distances;
    uint64_t *colours, *seen;
    int64_t work_left;
} Search;

static uint64_t mixed(uint64_t value) {
    return random_next(&(Random){value});
}

static int compare_members(const void *left, const void *right) {
    const Member *a = left, *b = right;
    return a->colour != b->colour ? ORDER_OF(a->colour, b->colour) : ORDER_OF(a->node, b->node);
}

// Gives each node a colour that tells its neighbours' too. Returns the number of classes.
static uint32_t refine(Search *search, Colouring colouring) {
    const Topology *topology = search->topology;
    uint64_t *colours = search->colours, *seen = search->seen;
    memset(seen, 0, search->count * sizeof *seen);
    for (uint32_t link = 0; link < topology->link_count; link++) {
        uint32_t source = topology->link_source[link], target = topology->link_target[link];
        seen[source] += colours[target];
        seen[target] += colours[source] >> 1;
    }
    for (uint32_t node = 0; node < search->count; node++) {
        colours[node] = mixed(mixed(colours[node]) + seen[node]);
        colouring[node] = (Member){colours[node], node};
    }
    qsort(colouring, search->count, sizeof *colouring, compare_members);
    search->work_left -= topology->link_count + SORTING_WORK * search->count;
    uint32_t classes = 1;
    for (uint32_t i = 1; i < search->count; i++)
        classes += colouring[i].colour != colouring[i - 1].colour;
    return classes;
}

// A new colouring in which `node` is alone in its class.
static Colouring single_out(Search *search, const Member *before, uint32_t node) {
    distances_from(search->topology, node, search->distances);
    for (uint32_t i = 0; i < search->count; i++)
        search->colours[before[i].node] =
            mixed(before[i].colour + search->distances[before[i].node]);
    Colouring after = allocate(search->count, sizeof *after);
    for (uint32_t classes = 0, more = refine(search, after); more > classes;) {
        classes = more;
        more = refine(search, after);
    }
    return after;
}

static bool image_keeps_links(const Search *search) {
    const Topology *topology = search->topology;
    for (uint32_t link = 0; link < topology->link_count; link++)
        if (link_between(topology, search->image[topology->link_source[link]],
                         search->image[topology->link_target[link]]) == NO_LINK)
            return false;
    return true;
}

// On success the automorphism is in search->image.
static bool match(Search *search, const Member *left, const Member *right) {
    for (uint32_t i = 0; i < search->count; i++) {
        if (left[i].colour != right[i].colour)
            return false;
        search->image[left[i].node] = right[i].node;
    }
    // Pairing the classes in order often works at once, and always among interchangeable nodes.
    if (image_keeps_links(search))
        return true;
    uint32_t first = 0;
    while (first + 1 < search->count && left[first].colour != left[first + 1].colour)
        first++;
    if (first + 1 >= search->count)
        return false;
    Colouring next_left = single_out(search, left, left[first].node);
    bool found = false;
    for (uint32_t i = first; !found && search->work_left > 0 && i < search->count &&
                             right[i].colour == right[first].colour;
         i++) {
        Colouring next_right = single_out(search, right, right[i].node);
        found = match(search, next_left, next_right);
        free(next_right);
    }
    free(next_left);
    return found;
}

static uint32_t orbit_of(uint32_t *parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

Symmetry symmetry_by_search(const Topology *topology) {
    uint32_t count = topology->node_count;
    FREED_BY(arena_free) Arena arena = {0};
    Search search = {topology,
                     count,
                     .image = arena_allocate(&arena, count * sizeof(uint32_t)),
                     .distances = arena_allocate(&arena, count * sizeof(uint32_t)),
                     .colours = arena_allocate(&arena, count * sizeof(uint64_t)),
                     .seen = arena_allocate(&arena, count * sizeof(uint64_t)),
                     .work_left = WORK_BUDGET};
    uint32_t *parents = arena_allocate(&arena, count * sizeof *parents);
    Colouring plain = arena_allocate(&arena, count * sizeof *plain);
    Symmetry symmetry = SYMMETRY_YES;
    for (uint32_t node = 0; node < count; node++) {
        parents[node] = plain[node].node = node;
        if (topology->first_link[node + 1] - topology->first_link[node] != topology->first_link[1])
            symmetry = SYMMETRY_NO;
    }
    Colouring left = single_out(&search, plain, 0);
    for (uint32_t node = count; node-- && symmetry == SYMMETRY_YES;) {
        if (orbit_of(parents, node) == orbit_of(parents, 0))
            continue;
        Colouring right = single_out(&search, plain, node);
        if (search.work_left > 0 && match(&search, left, right))
            for (uint32_t i = 0; i < count; i++) {
                uint32_t orbit = orbit_of(parents, search.image[i]);
                parents[orbit_of(parents, i)] = orbit;
            }
        else
            symmetry = search.work_left > 0 ? SYMMETRY_NO : SYMMETRY_UNDECIDED;
        free(right);
    }
    free(left);
    return symmetry;
}

Symmetry topology_symmetry(const Topology *topology) {
    switch (topology->kind) {
    case TOPOLOGY_LINEAR:
    case TOPOLOGY_MESH:
    case TOPOLOGY_STAR:
    case TOPOLOGY_TREE:
    case TOPOLOGY_CHORDAL:
    case TOPOLOGY_SHUFFLE_EXCHANGE:
    case TOPOLOGY_EDGES: return symmetry_by_search(topology);
    // Cayley graphs, and networks whose inputs are all alike, as are their outputs.
    default: return SYMMETRY_YES;
    }
}
