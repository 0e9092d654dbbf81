// Once the two buffers' sizes are fixed, each layer can choose alone. So both searches sweep the
// weight buffer upwards, and a layer chooses again only at the few sizes at which its own choice
// can change.
#include "emu/systolic/space/tiling.h"

#include "emu/systolic/space/shapes.h"

#include <math.h>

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
        int64_t most = lesser(room.weights / filter_words,
                              (room.pixels - nest_input_tile(nest)) / (size[AXIS_OX] * toy));
        if (most < 1 || most < nest->unroll[AXIS_OF])
            break;
        int64_t least_as_good = count_pieces(size[AXIS_OF], count_pieces(size[AXIS_OF], most));
        keep_better(&best, tiled(nest, toy, greater(least_as_good, nest->unroll[AXIS_OF])), room);
    }
    return best;
}

static void add_layers(Tiling *tiling, LayerTiling choice, int64_t layers) {
    tiling->pixel_words = greater(tiling->pixel_words, choice.pixel_words);
    tiling->weight_words = greater(tiling->weight_words, choice.weight_words);
    tiling->dram_words = count_plus(tiling->dram_words, count_times(choice.dram_words, layers));
}

static Tiling tile_each_layer(const LayerList *list, const Settings *settings, Chooser *choose,
                              Room room) {
    Tiling tiling = {0};
    array_each (entry, &list->layers) {
        const Layer *layer = &entry->layer;
        Nest nest = untiled_nest(layer, settings);
        LayerTiling choice =
            layer->pools ? (LayerTiling){.dram_words = layer_cost(layer, settings).dram_words}
                         : choose(&nest, room);
        add_layers(&tiling, choice, 1);
        array_push(&tiling.layers, choice);
    }
    return tiling;
}

// Of some shapes' choices at one size of the weight buffer.
typedef struct {
    int64_t pixel_words, weight_words, dram_words;
    int64_t until; // the next size at which one may change
} Standing;

typedef Standing Reviser(Shape *shape, int64_t weight_words, int64_t budget_words);

// The standings are a binary tree: node n has children 2n and 2n + 1, the root is node 1, and the
// leaves are the shapes.
typedef struct {
    Shapes shapes;
    Standing *tree;
    Reviser *revise;
    int64_t weight_words, budget_words;
    Meter *meter;
} Sweep;

// At the least weight buffer with which every shape has a choice.
static Sweep sweep_begin(const LayerList *list, const Settings *settings, Reviser *revise) {
    Sweep sweep = {shapes_of(list, settings), .revise = revise};
    sweep.tree = allocate(2 * sweep.shapes.count, sizeof *sweep.tree);
    array_each (shape, &sweep.shapes)
        sweep.weight_words =
            greater(sweep.weight_words, with_all_pixels(&shape->nest).weight_words);
    return sweep;
}

static const Standing *bring_up_to_date(Sweep *sweep, size_t node) {
    Standing *standing = &sweep->tree[node];
    if (standing->until > sweep->weight_words || meter_is_stopped(sweep->meter))
        return standing;
    if (node >= sweep->shapes.count) {
        *standing = sweep->revise(&sweep->shapes.items[node - sweep->shapes.count],
                                  sweep->weight_words, sweep->budget_words);
        return standing;
    }
    const Standing *a = bring_up_to_date(sweep, 2 * node);
    const Standing *b = bring_up_to_date(sweep, 2 * node + 1);
    *standing = (Standing){greater(a->pixel_words, b->pixel_words),
                           greater(a->weight_words, b->weight_words),
                           count_plus(a->dram_words, b->dram_words), lesser(a->until, b->until)};
    return standing;
}

static void sweep_free(Sweep *sweep) {
    free(sweep->tree);
    array_free(&sweep->shapes);
}

static Standing revise_for_buffer(Shape *shape, int64_t weight_words, int64_t budget_words) {
    (void)budget_words;
    int64_t pixel_words = with_all_pixels(&shape->nest).pixel_words;
    LayerTiling other = with_all_weights(&shape->nest);
    if (other.weight_words > weight_words)
        return (Standing){pixel_words, .until = other.weight_words};
    return (Standing){lesser(pixel_words, other.pixel_words), .until = LARGEST_COST};
}

Tiling tiling_with_least_buffer(const LayerList *list, const Settings *settings) {
    Sweep sweep = sweep_begin(list, settings, revise_for_buffer);
    Room best = {LARGEST_COST, LARGEST_COST};
    while (sweep.weight_words < LARGEST_COST) {
        const Standing *all = bring_up_to_date(&sweep, 1);
        if (all->pixel_words + sweep.weight_words < best.pixels + best.weights)
            best = (Room){all->pixel_words, sweep.weight_words};
        sweep.weight_words = all->until;
    }
    sweep_free(&sweep);
    return tile_each_layer(list, settings, choose_fetching_once, best);
}

// A choice stands until the pixel buffer shrinks below it, or the weight buffer holds enough maps
// to save a tile. With no choice left, the pixel words pass any budget.
static Standing revise_for_traffic(Shape *shape, int64_t weight_words, int64_t budget_words) {
    const int64_t *size = shape->nest.size;
    LayerTiling choice =
        choose_least_traffic(&shape->nest, (Room){budget_words - weight_words, weight_words});
    if (!choice.toy)
        return (Standing){LARGEST_COST, .until = LARGEST_COST};
    int64_t filter_words = size[AXIS_IF] * size[AXIS_KX] * size[AXIS_KY];
    int64_t more_maps = next_useful_size(size[AXIS_OF], weight_words / filter_words);
    int64_t until = budget_words - choice.pixel_words + 1;
    return (Standing){choice.pixel_words, choice.weight_words,
                      count_times(choice.dram_words, shape->layers),
                      more_maps > size[AXIS_OF] ? until : lesser(until, more_maps * filter_words)};
}

static bool is_cheaper(const Standing *one, const Standing *other) {
    if (one->dram_words != other->dram_words)
        return one->dram_words < other->dram_words;
    return one->pixel_words + one->weight_words < other->pixel_words + other->weight_words;
}

Tiling tiling_with_least_traffic(const LayerList *list, const Settings *settings,
                                 int64_t budget_words, Meter *meter) {
    Sweep sweep = sweep_begin(list, settings, revise_for_traffic);
    sweep.budget_words = budget_words;
    sweep.meter = meter;
    // Past the largest layer's weights, nothing gains a choice.
    int64_t end = 0;
    array_each (shape, &sweep.shapes)
        end = greater(end, lesser(with_all_weights(&shape->nest).weight_words + 1, budget_words));
    double steps_a_word = SEARCH_STEPS / (double)(end - sweep.weight_words);
    Standing best = {.dram_words = INT64_MAX};
    while (sweep.weight_words < end && !meter_is_stopped(meter)) {
        const Standing *all = bring_up_to_date(&sweep, 1);
        bool fits = all->pixel_words < LARGEST_COST;
        if (fits && is_cheaper(all, &best))
            best = *all;
        int64_t next = fits ? lesser(all->until, end) : end;
        meter_advance(meter, steps_a_word * (double)(next - sweep.weight_words));
        sweep.weight_words = next;
    }
    sweep_free(&sweep);
    if (meter_is_stopped(meter))
        return (Tiling){0};
    return tile_each_layer(list, settings, choose_least_traffic,
                           (Room){best.pixel_words, best.weight_words});
}

int64_t smallest_budget(const LayerList *list, const Settings *settings) {
    Tiling totals = {0};
    array_each (entry, &list->layers) {
        Nest nest = untiled_nest(&entry->layer, settings);
        if (!entry->layer.pools)
            add_layers(&totals, tiled(&nest, nest.unroll[AXIS_OY], nest.unroll[AXIS_OF]), 1);
    }
    return totals.pixel_words + totals.weight_words;
}

void tiling_free(Tiling *tiling) {
    array_free(&tiling->layers);
}

TrafficCurve traffic_curve(const LayerList *list, const Settings *settings, const Tiling *chosen,
                           Meter *meter) {
    Tiling once = tiling_with_least_buffer(list, settings);
    TrafficCurve curve = {.fetched_once = once.pixel_words + once.weight_words};
    tiling_free(&once);
    double least = (double)smallest_budget(list, settings);
    double most =
        2 * (double)greater(curve.fetched_once, chosen->pixel_words + chosen->weight_words);
    for (size_t i = 0; i < CURVE_BUDGETS && !meter_is_stopped(meter); i++) {
        curve.budget_words[i] = llround(least * pow(most / least, (double)i / (CURVE_BUDGETS - 1)));
        Tiling tiling = tiling_with_least_traffic(list, settings, curve.budget_words[i], meter);
        curve.dram_words[i] = tiling.dram_words;
        tiling_free(&tiling);
    }
    return curve;
}
