// Branch and bound, an axis at a time. Only a factor that shortens some layer's loop is worth
// trying.
#include "emu/systolic/space/unrolling.h"

#include "emu/systolic/space/shapes.h"

#include <string.h>

const UnrollingType unrolling_types[UNROLLING_TYPES] = {
    {"A", "1, 2, 4", REDUCTION_AXES | 1 << AXIS_OF},
    {"B", "2, 4", 1 << AXIS_IF | 1 << AXIS_OF},
    {"C", "1, 3", KERNEL_AXES | MAP_AXES},
    {"D", "3, 4", OUTPUT_AXES},
};

typedef ARRAY(int64_t) Sizes;

typedef struct {
    Shapes shapes;
    Sizes factors[AXIS_COUNT];
    int64_t multipliers;
    // Row a has each shape's cycles with the axes before a unrolled as in `trial`, and the rest
    // not.
    int64_t *cycles;
    int64_t trial[AXIS_COUNT], best[AXIS_COUNT];
    int64_t best_cycles, best_used;
    Meter *meter;
} Search;

// Fills the next row of cycles, and returns their sum.
static int64_t unroll_axis(Search *search, Axis axis, int64_t factor) {
    size_t count = search->shapes.count;
    int64_t *before = search->cycles + axis * count;
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const Shape *shape = &search->shapes.items[i];
        int64_t size = shape->nest.size[axis];
        before[count + i] = before[i] / size * count_pieces(size, factor);
        total = count_plus(total, count_times(before[count + i], shape->layers));
    }
    search->trial[axis] = factor;
    return total;
}

// `share` is this branch's part of the whole search.
static void explore(Search *search, Axis axis, int64_t used, double share) {
    const Sizes *factors = &search->factors[axis];
    size_t affordable = 0;
    while (affordable < factors->count && factors->items[affordable] * used <= search->multipliers)
        affordable++;
    for (size_t i = affordable; i-- > 0 && !meter_is_stopped(search->meter);) {
        int64_t now_used = used * factors->items[i];
        int64_t cycles = unroll_axis(search, axis, factors->items[i]);
        if (axis + 1 < AXIS_COUNT) {
            // At best, all the remaining multipliers are always busy.
            if (cycles / (search->multipliers / now_used) <= search->best_cycles)
                explore(search, axis + 1, now_used, share / (double)affordable);
            else
                meter_advance(search->meter, share / (double)affordable);
            continue;
        }
        if (cycles < search->best_cycles ||
            (cycles == search->best_cycles && now_used <= search->best_used)) {
            search->best_cycles = cycles;
            search->best_used = now_used;
            memcpy(search->best, search->trial, sizeof search->best);
        }
        meter_advance(search->meter, share);
        // On the last axis, every smaller factor is slower.
        break;
    }
}

static Sizes useful_factors(const Shapes *shapes, Axis axis, int64_t most) {
    Sizes factors = {0};
    for (int64_t factor = 1, next = 0; factor <= most; factor = next) {
        array_push(&factors, factor);
        next = INT64_MAX;
        array_each (shape, shapes)
            if (factor < shape->nest.size[axis])
                next = lesser(next, next_useful_size(shape->nest.size[axis], factor));
    }
    return factors;
}

Settings best_unrolling(const LayerList *list, const Settings *settings, unsigned axes,
                        int64_t multipliers, Meter *meter) {
    Search search = {.shapes = shapes_of(list, settings),
                     .multipliers = multipliers,
                     .best_cycles = INT64_MAX,
                     .meter = meter};
    array_each (entry, &list->layers)
        if (entry->layer.pools)
            array_push(&search.shapes, (Shape){pooling_nest(&entry->layer, settings), 1});
    search.cycles = allocate((AXIS_COUNT + 1) * search.shapes.count, sizeof *search.cycles);
    for (size_t i = 0; i < search.shapes.count; i++) {
        const Nest *nest = &search.shapes.items[i].nest;
        search.cycles[i] = nest->groups * nest->images;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            search.cycles[i] *= nest->size[axis];
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        search.factors[axis] =
            useful_factors(&search.shapes, axis, axes >> axis & 1 ? multipliers : 1);
    explore(&search, AXIS_KX, 1, SEARCH_STEPS);

    Settings best = *settings;
    best.conv_dataflow = DATAFLOW_UNROLLED;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        axis_set(&best, axis, greater(search.best[axis], 1), AUTO);
        array_free(&search.factors[axis]);
    }
    free(search.cycles);
    array_free(&search.shapes);
    return best;
}
