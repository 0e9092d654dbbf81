// The unrolled design's pixel router: Poy rows of Pox registers for each tap of a cycle.
//
// As the kernel slides, a register needs the pixel that its neighbour to the east had `stride`
// columns of the kernel ago, or the one that the row to the south had `stride` kernel rows ago.
// Queues carry these over, so that the buffer supplies only pixels that are new.
#pragma once

#include "emu/systolic/array/bench.h"
#include "emu/systolic/array/walk.h"

typedef struct PixelRouter PixelRouter;

// A register: the output it serves and its tap, each counted from the first of the cycle.
typedef struct {
    int64_t row, col;
    Tap lane;
} RouterSeat;

// The router follows `walk`, which must be at its first cycle and outlive it.
PixelRouter *pixel_router_new(Bench *bench, const Walk *walk, Arena *arena);
// Fills the registers for the walk's cycle.
void pixel_router_step(PixelRouter *router);
double pixel_router_value(const PixelRouter *router, RouterSeat seat);
CellActivity pixel_router_source(const PixelRouter *router, RouterSeat seat);
