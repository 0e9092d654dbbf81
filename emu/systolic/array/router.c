// With stride S, a register takes its pixel from the first of these that has it:
//   a register that gets the same pixel in this cycle, when Pkx or Pky is above S;
//   its neighbour to the east, if that had it S kernel columns ago and Pkx divides S;
//   a queue from the row below, if that had it S kernel rows ago and Pky divides S;
//   a zero, for padding; or else the buffer.
// Neighbours and queues serve one sweep of a kernel tile, and only if the kernel is the innermost
// loop that repeats. With Pkx = Pky = 1, a sweep then reads no pixel from the buffer twice.
#include "emu/systolic/array/router.h"

// It is empty again after each sweep of the kernel, and its slots are then used afresh.
typedef struct {
    ARRAY(double) slots;
    size_t popped;
} Queue;

typedef struct {
    double pixel;
    CellActivity source;
    Queue from_east, from_south;
} PixelRegister;

struct PixelRouter {
    Bench *bench;
    const Walk *walk;
    const WalkRange *along;
    int64_t stride_x, stride_y;
    bool sweeps_kernel; // no other loop interrupts the kernel's, so the queues can be used
    PixelRegister *registers;
    Arena *arena;
};

static double queue_pop(Queue *queue) {
    double pixel = queue->slots.items[queue->popped++];
    if (queue->popped == queue->slots.count)
        queue->popped = queue->slots.count = 0;
    return pixel;
}

static bool kernel_is_innermost(const Walk *walk) {
    for (const Axis *axis = walk->inside_tile; *axis != AXIS_KX; axis++)
        if (walk->along[*axis].unroll < walk->along[*axis].tile)
            return false;
    return true;
}

PixelRouter *pixel_router_new(Bench *bench, const Walk *walk, Arena *arena) {
    size_t count = 1;
    for (int axis = 0; axis < AXIS_OF; axis++)
        count *= (size_t)walk->along[axis].unroll;
    PixelRouter router = {bench,
                          walk,
                          walk->along,
                          layer_across(bench->layer).stride,
                          layer_down(bench->layer).stride,
                          kernel_is_innermost(walk),
                          arena_allocate(arena, count * sizeof(PixelRegister)),
                          arena};
    return arena_duplicate(arena, &router, sizeof router);
}

static PixelRegister *register_at(const PixelRouter *router, RouterSeat seat) {
    const WalkRange *along = router->along;
    int64_t index = seat.row * along[AXIS_OX].unroll + seat.col;
    index = index * along[AXIS_IF].unroll + seat.lane.map;
    index = index * along[AXIS_KY].unroll + seat.lane.ky;
    return &router->registers[index * along[AXIS_KX].unroll + seat.lane.kx];
}

// Whether this lane's registers serve, in the same sweep, the tap `distance` away along an axis.
static bool lane_visits(const PixelRouter *router, Axis axis, int64_t lane, int64_t distance) {
    const WalkRange *range = &router->along[axis];
    int64_t tap = range->first + lane + distance;
    return router->sweeps_kernel && distance % range->unroll == 0 && tap >= range->tile_start &&
           tap < lesser(range->tile_start + range->tile, range->size);
}

// Where windows overlap within a cycle, one register reads the pixel and its twins are wired to it.
static bool find_twin(const PixelRouter *router, RouterSeat seat, RouterSeat *twin) {
    *twin = seat;
    if (seat.col > 0 && seat.lane.kx + router->stride_x < router->along[AXIS_KX].count) {
        twin->col--;
        twin->lane.kx += router->stride_x;
    } else if (seat.row > 0 && seat.lane.ky + router->stride_y < router->along[AXIS_KY].count) {
        twin->row--;
        twin->lane.ky += router->stride_y;
    }
    return twin->col != seat.col || twin->row != seat.row;
}

static void read_buffer(const PixelRouter *router, RouterSeat seat, PixelRegister *target) {
    const Layer *layer = router->bench->layer;
    int64_t pixel = walk_pixel(router->walk, router->bench->image, seat.row, seat.col);
    Tap tap = walk_tap(router->walk, seat.lane);
    KernelPlace at = kernel_place(layer, pixel);
    bool inside = !is_padding(layer, at.y + tap.ky, at.x + tap.kx);
    target->pixel = bench_read_pixel(router->bench, pixel, tap);
    target->source = inside ? CELL_FROM_BUFFER : CELL_PADDING;
    router->bench->counts.padded += !inside;
}

static void fill_register(const PixelRouter *router, RouterSeat seat) {
    ArrayCounts *counts = &router->bench->counts;
    PixelRegister *target = register_at(router, seat);
    RouterSeat twin;
    if (find_twin(router, seat, &twin)) {
        target->pixel = register_at(router, twin)->pixel;
        target->source = CELL_FROM_TWIN;
    } else if (seat.col + 1 < router->along[AXIS_OX].count &&
               lane_visits(router, AXIS_KX, seat.lane.kx, -router->stride_x)) {
        target->pixel = queue_pop(&target->from_east);
        target->source = CELL_FROM_NEIGHBOUR;
        counts->pixel_reads++;
        counts->shifted++;
    } else if (seat.row + 1 < router->along[AXIS_OY].count &&
               lane_visits(router, AXIS_KY, seat.lane.ky, -router->stride_y)) {
        target->pixel = queue_pop(&target->from_south);
        target->source = CELL_FROM_FIFO;
        counts->pixel_reads++;
        counts->queued++;
    } else {
        read_buffer(router, seat, target);
    }
}

// Only what fill_register will take. A neighbour that has a twin, or that shifts, in this cycle
// does so too when the pixel falls due.
static void pass_on(const PixelRouter *router, RouterSeat seat) {
    double pixel = register_at(router, seat)->pixel;
    RouterSeat west = {seat.row, seat.col - 1, seat.lane};
    RouterSeat north = {seat.row - 1, seat.col, seat.lane};
    if (seat.col > 0 && lane_visits(router, AXIS_KX, seat.lane.kx, router->stride_x)) {
        PixelRegister *taker = register_at(router, west);
        if (taker->source != CELL_FROM_TWIN)
            arena_push(router->arena, &taker->from_east.slots, pixel);
    }
    if (seat.row > 0 && lane_visits(router, AXIS_KY, seat.lane.ky, router->stride_y)) {
        PixelRegister *taker = register_at(router, north);
        if (taker->source != CELL_FROM_TWIN && taker->source != CELL_FROM_NEIGHBOUR)
            arena_push(router->arena, &taker->from_south.slots, pixel);
    }
}

static void for_each_seat(const PixelRouter *router,
                          void (*visit)(const PixelRouter *, RouterSeat)) {
    const WalkRange *along = router->along;
    RouterSeat seat;
    for (seat.row = 0; seat.row < along[AXIS_OY].count; seat.row++)
        for (seat.col = 0; seat.col < along[AXIS_OX].count; seat.col++)
            for (seat.lane.map = 0; seat.lane.map < along[AXIS_IF].count; seat.lane.map++)
                for (seat.lane.ky = 0; seat.lane.ky < along[AXIS_KY].count; seat.lane.ky++)
                    for (seat.lane.kx = 0; seat.lane.kx < along[AXIS_KX].count; seat.lane.kx++)
                        visit(router, seat);
}

void pixel_router_step(PixelRouter *router) {
    for_each_seat(router, fill_register);
    for_each_seat(router, pass_on);
}

double pixel_router_value(const PixelRouter *router, RouterSeat seat) {
    return register_at(router, seat)->pixel;
}

CellActivity pixel_router_source(const PixelRouter *router, RouterSeat seat) {
    return register_at(router, seat)->source;
}
