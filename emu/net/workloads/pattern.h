// Where synthetic traffic goes.
#pragma once

#include "emu/net/graph/topology.h"
#include "isa/interconnection.h"
#include "isa/support/random.h"

enum { HOTSPOT_NODE = 0, HOTSPOT_PERCENT = 10 };

typedef enum {
    PATTERN_UNIFORM,
    PATTERN_TRANSPOSE,
    PATTERN_HOTSPOT,
    PATTERN_NEIGHBOUR,
    PATTERN_FUNCTION,
} PatternKind;

typedef struct {
    const char *name; // as it was given
    PatternKind kind;
    uint32_t nodes;
    uint32_t row; // its length, for transpose and neighbour
    Interconnection function;
} TrafficPattern;

bool pattern_parse(const char *text, const Topology *topology, TrafficPattern *pattern,
                   Buffer *problem);
uint32_t pattern_destination(const TrafficPattern *pattern, uint32_t source, Random *random);
