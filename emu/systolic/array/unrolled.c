// The unrolled design: Pof by Poy by Pox accumulators, each behind a tree of adders that sums the
// cycle's Pif by Pky by Pkx products. Weights are broadcast, and pixels come from the router.
#include "emu/systolic/array/router.h"

typedef struct {
    bool in_use;
    int64_t map, pixel;
    Sum sum;
} Accumulator;

typedef struct {
    Bench *bench;
    Walk walk;
    PixelRouter *router;
    Accumulator *accumulators; // [map][row][col]
    double *weights;           // of one output map
    Sum *tree;
    CellView *views;
    bool spills;
} Design;

// Level by level. An odd one out goes up unchanged.
static Sum add_in_pairs(Sum *sums, int64_t count) {
    for (; count > 1; count = (count + 1) / 2)
        for (int64_t i = 0; i < count; i += 2)
            sums[i / 2] = i + 1 < count ? sum_plus(sums[i], sums[i + 1]) : sums[i];
    return sums[0];
}

// Whether the loops move on to other outputs before a sum is finished. The accumulators then keep
// nothing, and every cycle reads and writes the output buffer.
static bool sums_are_interleaved(const Walk *walk) {
    bool outputs_change = false;
    for (int level = 0; level < 2 * AXIS_COUNT; level++) {
        bool inside = level < AXIS_COUNT;
        Axis axis = inside ? walk->inside_tile[level] : walk->between_tiles[level - AXIS_COUNT];
        const WalkRange *range = &walk->along[axis];
        bool repeats = inside ? range->unroll < range->tile : range->tile < range->size;
        if (repeats && (int)axis >= SUMMED_AXES)
            outputs_change = true;
        else if (repeats && outputs_change)
            return true;
    }
    return false;
}

static void write_back(Bench *bench, Accumulator *accumulator) {
    if (accumulator->in_use)
        bench_write_sum(bench, accumulator->map, accumulator->pixel, accumulator->sum);
    accumulator->in_use = false;
}

// A sum stays in its register until another output needs the place.
static Accumulator *claim_accumulator(const Design *design, int64_t map, int64_t row, int64_t col) {
    const WalkRange *along = design->walk.along;
    Accumulator *held =
        &design->accumulators[(map * along[AXIS_OY].unroll + row) * along[AXIS_OX].unroll + col];
    map += along[AXIS_OF].first;
    int64_t pixel = walk_pixel(&design->walk, design->bench->image, row, col);
    if (!held->in_use || held->map != map || held->pixel != pixel) {
        write_back(design->bench, held);
        *held = (Accumulator){true, map, pixel, bench_read_sum(design->bench, map, pixel)};
    }
    return held;
}

static void multiply_map(const Design *design, int64_t map) {
    const Layer *layer = design->bench->layer;
    const WalkRange *along = design->walk.along;
    int64_t leaves = walk_products(&design->walk);
    for (int64_t leaf = 0; leaf < leaves; leaf++) {
        Tap tap = walk_tap(&design->walk, walk_lane(&design->walk, leaf));
        design->weights[leaf] =
            bench_read_weight(design->bench, along[AXIS_OF].first + map, tap_number(layer, tap));
    }
    for (int64_t row = 0; row < along[AXIS_OY].count; row++)
        for (int64_t col = 0; col < along[AXIS_OX].count; col++) {
            for (int64_t leaf = 0; leaf < leaves; leaf++) {
                RouterSeat seat = {row, col, walk_lane(&design->walk, leaf)};
                design->tree[leaf] = sum_of_product(layer, pixel_router_value(design->router, seat),
                                                    design->weights[leaf]);
                design->bench->counts.macs++;
            }
            Accumulator *held = claim_accumulator(design, map, row, col);
            held->sum = sum_plus(held->sum, add_in_pairs(design->tree, leaves));
            if (design->spills)
                write_back(design->bench, held);
        }
}

static void run_cycle(const Design *design) {
    const WalkRange *along = design->walk.along;
    bool busy = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        busy = busy && along[axis].count > 0;
    if (busy) {
        pixel_router_step(design->router);
        for (int64_t map = 0; map < along[AXIS_OF].count; map++)
            multiply_map(design, map);
    }
    ArrayView view = {.rows = along[AXIS_OY].unroll,
                      .cols = along[AXIS_OX].unroll,
                      .cells = design->views,
                      .map = along[AXIS_IF].first,
                      .ky = along[AXIS_KY].first,
                      .kx = along[AXIS_KX].first};
    for (int64_t row = 0; row < view.rows; row++)
        for (int64_t col = 0; col < view.cols; col++)
            design->views[row * view.cols + col].activity =
                busy && row < along[AXIS_OY].count && col < along[AXIS_OX].count
                    ? pixel_router_source(design->router, (RouterSeat){row, col})
                    : CELL_IDLE;
    bench_end_cycle(design->bench, view);
}

void run_unrolled_design(Bench *bench) {
    FREED_BY(arena_free) Arena arena = {0};
    Design design = {bench, walk_begin(bench->layer, bench->settings, AXIS_COUNT)};
    const WalkRange *along = design.walk.along;
    size_t plane = (size_t)(along[AXIS_OY].unroll * along[AXIS_OX].unroll);
    size_t outputs = plane * (size_t)along[AXIS_OF].unroll;
    size_t leaves = (size_t)walk_products(&design.walk);
    design.spills = sums_are_interleaved(&design.walk);
    design.router = pixel_router_new(bench, &design.walk, &arena);
    design.accumulators = arena_allocate(&arena, outputs * sizeof(Accumulator));
    design.weights = arena_allocate(&arena, leaves * sizeof(double));
    design.tree = arena_allocate(&arena, leaves * sizeof(Sum));
    design.views = arena_allocate(&arena, plane * sizeof(CellView));
    do
        run_cycle(&design);
    while (!bench->stopped && walk_advance(&design.walk));
    for (size_t i = 0; i < outputs; i++)
        write_back(bench, &design.accumulators[i]);
}
