// The unrolled design's loop nest over one group of a layer. Each of six axes has a size N, is cut
// into tiles of T, and has P of its steps done at once.
#pragma once

#include "emu/systolic/space/cost.h"

typedef enum { AXIS_KX, AXIS_KY, AXIS_IF, AXIS_OX, AXIS_OY, AXIS_OF, AXIS_COUNT } Axis;

// Sets of axes.
enum {
    KERNEL_AXES = 1 << AXIS_KX | 1 << AXIS_KY,
    MAP_AXES = 1 << AXIS_OX | 1 << AXIS_OY,
    REDUCTION_AXES = KERNEL_AXES | 1 << AXIS_IF,
    OUTPUT_AXES = MAP_AXES | 1 << AXIS_OF,
    ALL_AXES = REDUCTION_AXES | OUTPUT_AXES,
};

typedef struct {
    int64_t size[AXIS_COUNT], tile[AXIS_COUNT], unroll[AXIS_COUNT];
    Axis between[AXIS_COUNT], inside[AXIS_COUNT]; // the loops, innermost first
    int64_t stride[2];                            // along AXIS_KX and AXIS_KY
    int64_t groups, images;                       // these run in turn, with the groups outermost
} Nest;

typedef struct {
    int64_t pixels, weights, outputs;
} DramTraffic;

// "kx", "ky", "if", ...
const char *axis_name(Axis axis);
int64_t axis_unroll(const Settings *settings, Axis axis);
int64_t axis_tile(const Settings *settings, Axis axis); // or AUTO
void axis_set(Settings *settings, Axis axis, int64_t unroll, int64_t tile);
// False unless the text lists each of the loops 1 to 4 once.
bool loop_order_parse(const char *text, Axis order[AXIS_COUNT]);

Nest nest_of(const Layer *layer, const Settings *settings);
// A pooling layer's outputs on the accumulators, untiled. A window's pixels run in turn, as groups.
Nest pooling_nest(const Layer *layer, const Settings *settings);
int64_t nest_input_tile(const Nest *nest);
// The input tile and the output tile.
int64_t nest_pixel_words(const Nest *nest);
int64_t nest_weight_words(const Nest *nest);
// Of all groups and images, with buffers that hold the tiles.
DramTraffic nest_traffic(const Nest *nest);
