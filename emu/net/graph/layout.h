// Where a topology's vertices lie in the plane. The unit is the distance between adjacent nodes of
// a mesh or ring, and y grows downwards.
#pragma once

#include "emu/net/graph/topology.h"

typedef struct {
    double x, y;
} Position;

typedef struct {
    Position from, to;
} Segment;

typedef struct {
    const Topology *topology;
    // A node is a point, a bus runs along its segment, and a switch has its ports along it.
    Segment *vertices;
    // Above 0 if links into the nodes end at a second column of them, as with switches.
    double outputs_x;
    Segment bounds; // the top left and bottom right corners
} Layout;

Layout layout_of(const Topology *topology);
Segment layout_wire(const Layout *layout, uint32_t link);
double segment_length(Segment segment);
// The straight length of the longest link or bus.
double layout_longest_wire(const Layout *layout);
void layout_free(Layout *layout);
