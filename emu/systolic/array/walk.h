// The unrolled design's loop nest, walked one cycle at a time.
#pragma once

#include "emu/systolic/array/operands.h"
#include "emu/systolic/space/nest.h"

// The axes before this one are summed over.
enum { SUMMED_AXES = AXIS_OX };

typedef struct {
    int64_t size, tile, unroll; // N of one group, and T and P clamped to it
    int64_t tile_start, offset;
    // What this cycle covers. A short last tile takes as long as the rest, so `count` can be 0.
    int64_t first, count;
} WalkRange;

typedef struct {
    WalkRange along[AXIS_COUNT];
    Axis inside_tile[AXIS_COUNT], between_tiles[AXIS_COUNT]; // innermost first
    int axes;
} Walk;

// At the first cycle. `axes` is AXIS_COUNT, or SUMMED_AXES for the cycles that one output sees.
Walk walk_begin(const Layer *layer, const Settings *settings, int axes);
// False after the last cycle, and the walk is then back at the first.
bool walk_advance(Walk *walk);
// The output pixel that a row and column of registers serve in this cycle.
int64_t walk_pixel(const Walk *walk, int64_t image, int64_t row, int64_t col);
// The products that each output gets in this cycle.
int64_t walk_products(const Walk *walk);
// Where one of those products lies among the cycle's taps, and then in the kernel.
Tap walk_lane(const Walk *walk, int64_t product);
Tap walk_tap(const Walk *walk, Tap lane);
