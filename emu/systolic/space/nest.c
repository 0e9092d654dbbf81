// Building the nest from the settings, and what its tiles need of the buffers and of DRAM.
#include "emu/systolic/space/nest.h"

#include <stddef.h>
#include <string.h>

static const struct {
    const char *name;
    char loop;
    size_t unroll, tile;
} axes[AXIS_COUNT] = {
    {"kx", '1', offsetof(Settings, conv_pkx), offsetof(Settings, conv_tkx)},
    {"ky", '1', offsetof(Settings, conv_pky), offsetof(Settings, conv_tky)},
    {"if", '2', offsetof(Settings, conv_pif), offsetof(Settings, conv_tif)},
    {"ox", '3', offsetof(Settings, conv_pox), offsetof(Settings, conv_tox)},
    {"oy", '3', offsetof(Settings, conv_poy), offsetof(Settings, conv_toy)},
    {"of", '4', offsetof(Settings, conv_pof), offsetof(Settings, conv_tof)},
};

const char *axis_name(Axis axis) {
    return axes[axis].name;
}

int64_t axis_unroll(const Settings *settings, Axis axis) {
    return *(const int64_t *)((const char *)settings + axes[axis].unroll);
}

int64_t axis_tile(const Settings *settings, Axis axis) {
    return *(const int64_t *)((const char *)settings + axes[axis].tile);
}

void axis_set(Settings *settings, Axis axis, int64_t unroll, int64_t tile) {
    *(int64_t *)((char *)settings + axes[axis].unroll) = unroll;
    *(int64_t *)((char *)settings + axes[axis].tile) = tile;
}

bool loop_order_parse(const char *text, Axis order[AXIS_COUNT]) {
    size_t count = 0;
    for (; *text; text++) {
        if (*text == ',' || *text == ' ')
            continue;
        if (*text < '1' || *text > '4' || strchr(text + 1, *text))
            return false;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            if (axes[axis].loop == *text)
                order[count++] = axis;
    }
    return count == AXIS_COUNT;
}

Nest nest_of(const Layer *layer, const Settings *settings) {
    Nest nest = {.size = {layer->nkx, layer->nky, layer->nif / layer->groups, layer_nox(layer),
                          layer_noy(layer), layer->nof / layer->groups},
                 .stride = {layer_across(layer).stride, layer_down(layer).stride},
                 .groups = layer->groups,
                 .images = layer_images(layer)};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t tile = axis_tile(settings, axis);
        nest.tile[axis] = tile == AUTO ? nest.size[axis] : lesser(tile, nest.size[axis]);
        nest.unroll[axis] = lesser(axis_unroll(settings, axis), nest.size[axis]);
    }
    loop_order_parse(settings->conv_inter_order, nest.between);
    loop_order_parse(settings->conv_intra_order, nest.inside);
    return nest;
}

Nest pooling_nest(const Layer *layer, const Settings *settings) {
    Nest nest = nest_of(layer, settings);
    nest.groups = layer->nky * layer->nkx;
    nest.size[AXIS_KX] = nest.size[AXIS_KY] = 1;
    nest.size[AXIS_OF] = layer->nof;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        nest.tile[axis] = nest.size[axis];
        nest.unroll[axis] = lesser(axis_unroll(settings, axis), nest.size[axis]);
    }
    return nest;
}

// The input rows or columns under `outputs` outputs that are cut into `tiles` tiles.
static int64_t input_span(const Nest *nest, Axis kernel, int64_t outputs, int64_t tiles) {
    return (outputs - tiles) * nest->stride[kernel] + tiles * nest->size[kernel];
}

int64_t nest_input_tile(const Nest *nest) {
    return input_span(nest, AXIS_KX, nest->tile[AXIS_OX], 1) *
           input_span(nest, AXIS_KY, nest->tile[AXIS_OY], 1) * nest->tile[AXIS_IF];
}

int64_t nest_pixel_words(const Nest *nest) {
    return nest_input_tile(nest) + nest->tile[AXIS_OX] * nest->tile[AXIS_OY] * nest->tile[AXIS_OF];
}

int64_t nest_weight_words(const Nest *nest) {
    return nest->tile[AXIS_OF] * nest->tile[AXIS_IF] * nest->tile[AXIS_KX] * nest->tile[AXIS_KY];
}

// How often each tile of an operand that changes along `own_axes` is brought in: whenever the next
// differs. So rows that two tiles share come twice, and unfinished outputs go out and come back.
static int64_t fetches(const Nest *nest, const int64_t *trips, unsigned own_axes) {
    int64_t count = 1;
    bool replaced = false;
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        Axis axis = nest->between[i];
        if (own_axes >> axis & 1)
            replaced |= trips[axis] > 1;
        else if (replaced)
            count *= trips[axis];
    }
    return count;
}

DramTraffic nest_traffic(const Nest *nest) {
    const int64_t *size = nest->size;
    int64_t trips[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        trips[axis] =
            nest->tile[axis] == size[axis] ? 1 : count_pieces(size[axis], nest->tile[axis]);
    int64_t map = count_times(input_span(nest, AXIS_KX, size[AXIS_OX], trips[AXIS_OX]),
                              input_span(nest, AXIS_KY, size[AXIS_OY], trips[AXIS_OY]));
    int64_t filters = nest->groups * size[AXIS_OF];
    // Weights outlast an image only as a single tile.
    bool weights_stay = trips[AXIS_KX] * trips[AXIS_KY] * trips[AXIS_IF] * trips[AXIS_OF] == 1;
    // An input tile spans the whole kernel, so the kernel's own tiles do not replace it.
    return (DramTraffic){
        .pixels = count_times(count_times(map, nest->images * nest->groups * size[AXIS_IF]),
                              fetches(nest, trips, MAP_AXES | 1 << AXIS_IF)),
        .weights = (weights_stay ? 1 : nest->images) * filters * size[AXIS_IF] * size[AXIS_KX] *
                   size[AXIS_KY] * fetches(nest, trips, REDUCTION_AXES | 1 << AXIS_OF),
        .outputs = nest->images * filters * size[AXIS_OX] * size[AXIS_OY] *
                   (2 * fetches(nest, trips, OUTPUT_AXES) - 1),
    };
}
