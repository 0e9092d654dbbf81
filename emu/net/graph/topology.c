// From a specification such as "mesh:4x4" to a checked graph. The shapes are in wiring.c.
#include "emu/net/graph/topology.h"

#include "emu/net/graph/distances.h"
#include "emu/net/graph/wiring.h"
#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>

static const char *kind_name(Wiring *wiring, TopologyKind kind) {
    const char *usage = topology_rows[kind].usage;
    return arena_copy(&wiring->topology->arena, usage, strcspn(usage, ":"));
}

// In lower case, with × or * as x.
static char *plain_form(Arena *arena, const char *spec) {
    Buffer folded = {0};
    text_fold(&folded, spec, strlen(spec));
    char *plain = arena_allocate(arena, folded.length + 1), *end = plain;
    for (const char *at = buffer_text(&folded); *at; at++) {
        bool is_times = starts_with(at, "×");
        *end++ = (char)(is_times || *at == '*' ? 'x' : tolower((unsigned char)*at));
        at += is_times ? strlen("×") - 1 : 0;
    }
    buffer_free(&folded);
    return plain;
}

static bool find_kind(Wiring *wiring, const char *name) {
    Suggestion suggestion = suggestion_for(name);
    for (TopologyKind kind = 0; kind < TOPOLOGY_KIND_COUNT; kind++) {
        wiring->topology->kind = kind;
        if (strcmp(name, kind_name(wiring, kind)) == 0)
            return true;
        suggestion_offer(&suggestion, kind_name(wiring, kind));
    }
    diagnose_error(wiring->diagnostics, IN_REQUEST, "unknown topology '%s'",
                   wiring->topology->name);
    if (suggestion_likely(&suggestion))
        diagnose_hint(wiring->diagnostics, "did you mean '%s'?", suggestion_likely(&suggestion));
    Buffer all = {0};
    for (TopologyKind kind = 0; kind < TOPOLOGY_KIND_COUNT; kind++)
        buffer_printf(&all, " %s", topology_rows[kind].usage);
    diagnose_note(wiring->diagnostics, "the topologies are%s", buffer_text(&all));
    buffer_free(&all);
    return false;
}

// What must follow parameter `index`. The usage's last separator repeats.
static char separator_after(const char *usage, uint32_t index) {
    char separator = '\0';
    const char *at = strchr(usage, ':');
    for (uint32_t i = 0; i <= index && (at = strpbrk(at + 1, ":x,")); i++)
        separator = *at;
    return separator;
}

static bool read_parameters(Wiring *wiring, const TopologyRow *row, const char *at) {
    while (wiring->parameter_count < row->most_parameters) {
        at += strspn(at, " ");
        if (!isdigit((unsigned char)*at))
            return false;
        char *end = NULL;
        unsigned long long value = strtoull(at, &end, 10);
        wiring->parameters[wiring->parameter_count++] = value > INT32_MAX ? INT32_MAX : value;
        at = end + strspn(end, " ");
        if (!*at)
            return wiring->parameter_count >= row->fewest_parameters;
        if (*at++ != separator_after(row->usage, wiring->parameter_count - 1))
            return false;
    }
    return false;
}

static int compare_links(const void *left, const void *right) {
    const Link *a = left, *b = right;
    return a->source != b->source ? ORDER_OF(a->source, b->source) : ORDER_OF(a->target, b->target);
}

static void index_links(Wiring *wiring) {
    Topology *topology = wiring->topology;
    Arena *arena = &topology->arena;
    array_sort(&wiring->links, compare_links);
    topology->first_link = arena_allocate(arena, (topology->vertex_count + 1) * sizeof(uint32_t));
    topology->link_source = arena_allocate(arena, (wiring->links.count + 1) * sizeof(uint32_t));
    topology->link_target = arena_allocate(arena, (wiring->links.count + 1) * sizeof(uint32_t));
    array_each (link, &wiring->links) {
        if (link > wiring->links.items && compare_links(link, link - 1) == 0)
            continue;
        topology->link_source[topology->link_count] = link->source;
        topology->link_target[topology->link_count++] = link->target;
        topology->first_link[link->source + 1]++;
    }
    for (uint32_t vertex = 0; vertex < topology->vertex_count; vertex++)
        topology->first_link[vertex + 1] += topology->first_link[vertex];
}

static void index_inward_links(Topology *topology) {
    Arena *arena = &topology->arena;
    uint32_t *first = arena_allocate(arena, (topology->vertex_count + 2) * sizeof *first);
    topology->first_inward = first;
    topology->inward_link = arena_allocate(arena, topology->link_count * sizeof(uint32_t));
    topology->inward_source = arena_allocate(arena, topology->link_count * sizeof(uint32_t));
    for (uint32_t link = 0; link < topology->link_count; link++)
        first[topology->link_target[link] + 2]++;
    for (uint32_t vertex = 0; vertex < topology->vertex_count; vertex++)
        first[vertex + 2] += first[vertex + 1];
    for (uint32_t link = 0; link < topology->link_count; link++) {
        uint32_t place = first[topology->link_target[link] + 1]++;
        topology->inward_link[place] = link;
        topology->inward_source[place] = topology->link_source[link];
    }
}

uint32_t link_between(const Topology *topology, uint32_t source, uint32_t target) {
    uint32_t low = topology->first_link[source], high = topology->first_link[source + 1];
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (topology->link_target[middle] == target)
            return middle;
        if (topology->link_target[middle] < target)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_LINK;
}

// The first node that node 0 cannot reach, or that cannot reach it; 0 if there is none.
static uint32_t first_cut_off(const Topology *topology, Direction direction) {
    uint32_t *distances = allocate(topology->vertex_count, sizeof *distances), node = 0;
    free(search_from(topology, 0, direction, distances).items);
    while (node < topology->node_count && distances[node] != UNREACHED)
        node++;
    free(distances);
    return node < topology->node_count ? node : 0;
}

static bool check_connected(Wiring *wiring, const char *path) {
    const Topology *topology = wiring->topology;
    uint32_t target = first_cut_off(topology, OUTWARDS);
    uint32_t source = target ? 0 : first_cut_off(topology, INWARDS);
    if (source == target)
        return true;
    if (!path)
        return wiring_error(wiring, "is not connected: node %u cannot reach node %u", source,
                            target);
    uint32_t line = wiring->first_mention[source + target];
    diagnose_error(wiring->diagnostics, (Place){.file = path, .line = line},
                   "the graph is not connected: node %u cannot reach node %u", source, target);
    if (!line || !wiring->first_mention[0])
        diagnose_hint(wiring->diagnostics,
                      "no edge has node %u; number the nodes from 0, without gaps",
                      wiring->first_mention[0] ? source + target : 0);
    return false;
}

static bool build(Wiring *wiring, const char *spec) {
    Topology *topology = wiring->topology;
    char *name = plain_form(&topology->arena, spec);
    char *parameters = name + strcspn(name, ":");
    if (*parameters)
        *parameters++ = '\0';
    if (!find_kind(wiring, name))
        return false;
    const TopologyRow *row = &topology_rows[topology->kind];
    // A path is taken as it was typed.
    const char *path = !row->wire && strchr(spec, ':') ? strchr(spec, ':') + 1 : NULL;
    if (path ? !*path : !row->wire || !read_parameters(wiring, row, parameters))
        return wiring_error(wiring, "should be written %s, as in %s:%s", row->usage, name,
                            row->example);
    if (!(path ? wire_edge_list(wiring, path) : row->wire(wiring)))
        return false;
    index_links(wiring);
    index_inward_links(topology);
    return check_connected(wiring, path);
}

bool topology_build(const char *spec, const Host *host, Topology *topology,
                    Diagnostics *diagnostics) {
    *topology = (Topology){0};
    topology->name = arena_string(&topology->arena, spec);
    Wiring wiring = {.topology = topology, .diagnostics = diagnostics, .host = host};
    bool built = build(&wiring, spec);
    array_free(&wiring.links);
    free(wiring.first_mention);
    if (!built)
        topology_free(topology);
    return built;
}

void topology_free(Topology *topology) {
    arena_free(&topology->arena);
    *topology = (Topology){0};
}
