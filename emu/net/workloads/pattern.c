#include "emu/net/workloads/pattern.h"

#include "isa/support/suggest.h"

#include <strings.h>

static const struct {
    const char *name;
    PatternKind kind;
} named_patterns[] = {{"uniform", PATTERN_UNIFORM},
                      {"transpose", PATTERN_TRANSPOSE},
                      {"hotspot", PATTERN_HOTSPOT},
                      {"neighbour", PATTERN_NEIGHBOUR},
                      {"neighbor", PATTERN_NEIGHBOUR}};

static bool parse_function(TrafficPattern *pattern, Buffer *problem) {
    Buffer fault = {0};
    if (interconnection_parse(pattern->name, &pattern->function, &fault))
        return interconnection_fits(pattern->function, pattern->nodes, problem);
    Suggestion nearest = suggestion_for(pattern->name);
    for (size_t i = 0; i < COUNT_OF(named_patterns); i++)
        suggestion_offer(&nearest, named_patterns[i].name);
    if (suggestion_likely(&nearest))
        buffer_printf(problem, "unknown pattern '%s'; did you mean %s?", pattern->name,
                      nearest.best);
    else
        buffer_printf(problem, "the pattern is not uniform, transpose, hotspot or neighbour: %s",
                      buffer_text(&fault));
    buffer_free(&fault);
    return false;
}

static bool find_square_side(TrafficPattern *pattern, Buffer *problem) {
    pattern->row = 1;
    while (pattern->row * pattern->row < pattern->nodes)
        pattern->row++;
    if (pattern->row * pattern->row == pattern->nodes)
        return true;
    buffer_printf(problem, "transpose needs a square number of nodes, not %u", pattern->nodes);
    return false;
}

bool pattern_parse(const char *text, const Topology *topology, TrafficPattern *pattern,
                   Buffer *problem) {
    *pattern = (TrafficPattern){text, PATTERN_FUNCTION, topology->node_count, topology->node_count};
    for (size_t i = 0; i < COUNT_OF(named_patterns); i++)
        if (strcasecmp(text, named_patterns[i].name) == 0)
            pattern->kind = named_patterns[i].kind;
    if (topology_is_grid(topology) && topology->radix[0] > 1)
        pattern->row = topology->radix[0];
    if (pattern->kind == PATTERN_TRANSPOSE)
        return find_square_side(pattern, problem);
    return pattern->kind != PATTERN_FUNCTION || parse_function(pattern, problem);
}

static uint32_t any_other(uint32_t nodes, uint32_t source, Random *random) {
    return nodes > 1 ? (source + (uint32_t)random_between(random, 1, nodes - 1)) % nodes : source;
}

uint32_t pattern_destination(const TrafficPattern *pattern, uint32_t source, Random *random) {
    switch (pattern->kind) {
    case PATTERN_TRANSPOSE: return source % pattern->row * pattern->row + source / pattern->row;
    case PATTERN_NEIGHBOUR: return source - source % pattern->row + (source + 1) % pattern->row;
    case PATTERN_FUNCTION: return interconnection_apply(pattern->function, pattern->nodes, source);
    case PATTERN_HOTSPOT:
        if (source != HOTSPOT_NODE && random_between(random, 1, 100) <= HOTSPOT_PERCENT)
            return HOTSPOT_NODE;
        break;
    case PATTERN_UNIFORM: break;
    }
    return any_other(pattern->nodes, source, random);
}
