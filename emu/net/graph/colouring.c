// First fit gives a colouring, and a clique a lower bound. While they differ, each connected part
// is searched for a colouring with one colour less, most constrained vertex first (DSATUR).
#include "emu/net/graph/colouring.h"

#include "isa/support/arena.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_BUDGET = 300000000, CLIQUE_STARTS = 64 };

#define UNCOLOURED UINT32_MAX

typedef struct {
    const ClashGraph *graph;
    uint32_t *members, size; // of the part in hand
    // The rest is indexed by place among the members.
    uint32_t limit; // colours allowed
    uint32_t *trial, *degree;
    uint16_t *neighbours_with; // size × limit
    uint32_t *barred;          // colours that a vertex's neighbours have
    int64_t work_left;
} Search;

static const bool *row_of(const ClashGraph *graph, uint32_t vertex) {
    return graph->joined + (size_t)vertex * graph->count;
}

static void first_fit(const ClashGraph *graph, uint32_t *colours) {
    uint32_t *barred_for = allocate(graph->count + 1, sizeof *barred_for);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        for (uint32_t other = 0; other < vertex; other++)
            if (row_of(graph, vertex)[other])
                barred_for[colours[other]] = vertex + 1;
        for (colours[vertex] = 0; barred_for[colours[vertex]] == vertex + 1;)
            colours[vertex]++;
    }
    free(barred_for);
}

static void gather_part(Search *search, uint32_t start, bool *gathered) {
    search->members[0] = start;
    search->size = 1;
    gathered[start] = true;
    for (uint32_t i = 0; i < search->size; i++) {
        const bool *row = row_of(search->graph, search->members[i]);
        uint32_t degree = 0;
        for (uint32_t other = 0; other < search->graph->count; other++) {
            degree += row[other];
            if (row[other] && !gathered[other]) {
                gathered[other] = true;
                search->members[search->size++] = other;
            }
        }
        search->degree[i] = degree;
    }
}

static uint32_t clique_from(Search *search, uint32_t start) {
    uint32_t *clique = search->trial, size = 0;
    for (uint32_t i = 0; i < search->size; i++) {
        uint32_t vertex = search->members[(start + i) % search->size], joined = 0;
        while (joined < size && row_of(search->graph, vertex)[clique[joined]])
            joined++;
        if (joined == size)
            clique[size++] = vertex;
    }
    return size;
}

// `change` is 1 as the vertex takes the colour, and -1 as it gives it up.
static void tell_neighbours(Search *search, uint32_t vertex, uint32_t colour, int change) {
    const bool *row = row_of(search->graph, search->members[vertex]);
    for (uint32_t other = 0; other < search->size; other++)
        if (row[search->members[other]]) {
            uint16_t *count = &search->neighbours_with[(size_t)other * search->limit + colour];
            search->barred[other] -= *count > 0;
            *count += change;
            search->barred[other] += *count > 0;
        }
    search->work_left -= 2 * search->size;
}

static bool extend(Search *search, uint32_t used) {
    uint32_t vertex = UNCOLOURED, tightest = 0;
    for (uint32_t i = 0; i < search->size; i++) {
        uint32_t tightness = search->barred[i] * search->size + search->degree[i] + 1;
        if (search->trial[i] == UNCOLOURED && tightness > tightest) {
            tightest = tightness;
            vertex = i;
        }
    }
    if (vertex == UNCOLOURED)
        return true;
    // Unused colours are interchangeable, so only the first is tried.
    for (uint32_t colour = 0; colour <= used && colour < search->limit; colour++) {
        if (search->work_left <= 0 ||
            search->neighbours_with[(size_t)vertex * search->limit + colour])
            continue;
        search->trial[vertex] = colour;
        tell_neighbours(search, vertex, colour, 1);
        if (extend(search, used + (colour == used)))
            return true;
        tell_neighbours(search, vertex, colour, -1);
    }
    search->trial[vertex] = UNCOLOURED;
    return false;
}

static bool recolour(Search *search, uint32_t limit, uint32_t *colours) {
    search->limit = limit;
    search->neighbours_with = allocate((size_t)search->size * limit, sizeof(uint16_t));
    memset(search->trial, 0xff, search->size * sizeof *search->trial);
    memset(search->barred, 0, search->size * sizeof *search->barred);
    bool found = extend(search, 0);
    for (uint32_t i = 0; found && i < search->size; i++)
        colours[search->members[i]] = search->trial[i];
    free(search->neighbours_with);
    return found;
}

static uint32_t colours_in_part(const Search *search, const uint32_t *colours) {
    uint32_t used = 0;
    for (uint32_t i = 0; i < search->size; i++)
        used = colours[search->members[i]] >= used ? colours[search->members[i]] + 1 : used;
    return used;
}

static void improve_part(Search *search, ColourCount *count, uint32_t *colours) {
    uint32_t used = colours_in_part(search, colours);
    for (uint32_t i = 0; i < CLIQUE_STARTS && count->needed < used; i++) {
        uint32_t clique = clique_from(search, i * search->size / CLIQUE_STARTS);
        count->needed = clique > count->needed ? clique : count->needed;
    }
    while (used > count->needed && search->work_left > 0)
        if (recolour(search, used - 1, colours))
            used = colours_in_part(search, colours);
        else if (search->work_left > 0)
            count->needed = used;
    count->used = used > count->used ? used : count->used;
}

ColourCount colour_graph(const ClashGraph *graph, uint32_t needed, uint32_t *colours) {
    FREED_BY(arena_free) Arena arena = {0};
    Search search = {graph,
                     .members = arena_allocate(&arena, graph->count * sizeof(uint32_t)),
                     .trial = arena_allocate(&arena, graph->count * sizeof(uint32_t)),
                     .degree = arena_allocate(&arena, graph->count * sizeof(uint32_t)),
                     .barred = arena_allocate(&arena, graph->count * sizeof(uint32_t)),
                     .work_left = WORK_BUDGET};
    bool *gathered = arena_allocate(&arena, graph->count * sizeof *gathered);
    ColourCount count = {0, needed};
    first_fit(graph, colours);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        if (!gathered[vertex]) {
            gather_part(&search, vertex, gathered);
            improve_part(&search, &count, colours);
        }
    return count;
}
