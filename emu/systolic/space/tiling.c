// Once the two buffers' sizes are fixed, each layer can choose alone. So both searches sweep the
// weight buffer over the few sizes at which some layer gains a choice.
#include "emu/systolic/space/tiling.h"

#include "emu/systolic/space/counts.h"
#include "emu/systolic/space/shapes.h"

typedef struct {
    int64_t pixels, weights;
} Room;

// A layer's best tiling that fits. Its `toy` is 0 if none does.
typedef LayerTiling Chooser(Nest *nest, Room room);

static LayerTiling tiled(Nest *nest, int64_t toy, int64_t tof) {
    nest->tile[AXIS_OY] = toy;
    nest->tile[AXIS_OF] = tof;
    DramTraffic traffic = nest_traffic(nest);
    return (LayerTiling){toy, tof, nest_pixel_words(nest), nest_weight_words(nest),
                         count_plus(traffic.pixels + traffic.weights, traffic.outputs)};
}

static LayerTiling with_all_weights(Nest *nest) {
    return tiled(nest, nest->unroll[AXIS_OY], nest->size[AXIS_OF]);
}

static LayerTiling with_all_pixels(Nest *nest) {
    return tiled(nest, nest->size[AXIS_OY], nest->unroll[AXIS_OF]);
}

static void keep_better(LayerTiling *best, LayerTiling other, Room room) {
    if (other.pixel_words <= room.pixels && other.weight_words <= room.weights &&
        (!best->toy || other.dram_words < best->dram_words))
        *best = other;
}

static LayerTiling choose_fetching_once(Nest *nest, Room room) {
    LayerTiling best = {0};
    keep_better(&best, with_all_pixels(nest), room);
    keep_better(&best, with_all_weights(nest), room);
    return best;
}

// At any Toy, more output maps a tile never add traffic, so only the most that fit are tried.
static LayerTiling choose_least_traffic(Nest *nest, Room room) {
    const int64_t *size = nest->size;
    int64_t filter_words = size[AXIS_IF] * size[AXIS_KX] * size[AXIS_KY];
    LayerTiling best = {0};
    for (int64_t toy = nest->unroll[AXIS_OY]; toy <= size[AXIS_OY];
         toy = next_useful_size(size[AXIS_OY], toy)) {
        nest->tile[AXIS_OY] = toy;
        int64_t most = count_min(room.weights / filter_words,
                                 (room.pixels - nest_input_tile(nest)) / (size[AXIS_OX] * toy));
        if (most < 1 || most < nest->unroll[AXIS_OF])
            break;
        int64_t least_as_good = count_pieces(size[AXIS_OF], count_pieces(size[AXIS_OF], most));
        keep_better(&best, tiled(nest, toy, count_max(least_as_good, nest->unroll[AXIS_OF])), room);
    }
    return best;
}

static void add_layers(Tiling *tiling, LayerTiling choice, int64_t layers) {
    tiling->pixel_words = count_max(tiling->pixel_words, choice.pixel_words);
    tiling->weight_words = count_max(tiling->weight_words, choice.weight_words);
    tiling->dram_words = count_plus(tiling->dram_words, count_times(choice.dram_words, layers));
}

static Tiling tile_each_layer(const LayerList *list, const Settings *settings, Chooser *choose,
                              Room room) {
    Tiling tiling = {0};
    array_each (entry, &list->layers) {
        Nest nest = untiled_nest(&entry->layer, settings);
        LayerTiling choice = choose(&nest, room);
        add_layers(&tiling, choice, 1);
        array_push(&tiling.layers, choice);
    }
    return tiling;
}

// LARGEST_COST if some layer has no choice.
static int64_t least_pixel_buffer(Shapes *shapes, int64_t weight_words) {
    int64_t largest = 0;
    array_each (shape, shapes) {
        const LayerTiling choices[] = {with_all_pixels(&shape->nest),
                                       with_all_weights(&shape->nest)};
        int64_t least = LARGEST_COST;
        for (size_t i = 0; i < COUNT_OF(choices); i++)
            if (choices[i].weight_words <= weight_words)
                least = count_min(least, choices[i].pixel_words);
        largest = count_max(largest, least);
    }
    return largest;
}

Tiling tiling_with_least_buffer(const LayerList *list, const Settings *settings) {
    Shapes shapes = shapes_of(list, settings);
    Sizes sizes = {0};
    array_each (shape, &shapes) {
        array_push(&sizes, with_all_pixels(&shape->nest).weight_words);
        array_push(&sizes, with_all_weights(&shape->nest).weight_words);
    }
    sizes_make_distinct(&sizes);
    Room best = {LARGEST_COST, LARGEST_COST};
    array_each (weights, &sizes) {
        int64_t pixels = least_pixel_buffer(&shapes, *weights);
        if (pixels + *weights < best.pixels + best.weights)
            best = (Room){pixels, *weights};
    }
    array_free(&sizes);
    array_free(&shapes);
    return tile_each_layer(list, settings, choose_fetching_once, best);
}

static Sizes useful_weight_buffers(const Shapes *shapes, int64_t budget_words) {
    Sizes sizes = {0};
    array_each (shape, shapes) {
        Nest nest = shape->nest;
        int64_t *tof = &nest.tile[AXIS_OF];
        for (*tof = nest.unroll[AXIS_OF];
             *tof <= nest.size[AXIS_OF] && nest_weight_words(&nest) < budget_words;
             *tof = next_useful_size(nest.size[AXIS_OF], *tof))
            array_push(&sizes, nest_weight_words(&nest));
    }
    sizes_make_distinct(&sizes);
    return sizes;
}

// Leaves the list of layers empty.
static bool fit_all(Shapes *shapes, Room room, Tiling *totals) {
    array_each (shape, shapes) {
        LayerTiling choice = choose_least_traffic(&shape->nest, room);
        if (!choice.toy)
            return false;
        add_layers(totals, choice, shape->layers);
    }
    return true;
}

Tiling tiling_with_least_traffic(const LayerList *list, const Settings *settings,
                                 int64_t budget_words) {
    Shapes shapes = shapes_of(list, settings);
    Sizes sizes = useful_weight_buffers(&shapes, budget_words);
    Tiling best = {.dram_words = INT64_MAX};
    array_each (weights, &sizes) {
        Tiling totals = {0};
        if (fit_all(&shapes, (Room){budget_words - *weights, *weights}, &totals) &&
            (totals.dram_words < best.dram_words ||
             (totals.dram_words == best.dram_words &&
              totals.pixel_words + totals.weight_words < best.pixel_words + best.weight_words)))
            best = totals;
    }
    array_free(&sizes);
    array_free(&shapes);
    return tile_each_layer(list, settings, choose_least_traffic,
                           (Room){best.pixel_words, best.weight_words});
}

int64_t smallest_budget(const LayerList *list, const Settings *settings) {
    Tiling totals = {0};
    array_each (entry, &list->layers) {
        Nest nest = untiled_nest(&entry->layer, settings);
        add_layers(&totals, tiled(&nest, nest.unroll[AXIS_OY], nest.unroll[AXIS_OF]), 1);
    }
    return totals.pixel_words + totals.weight_words;
}

void tiling_free(Tiling *tiling) {
    array_free(&tiling->layers);
}
