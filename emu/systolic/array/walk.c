#include "emu/systolic/array/walk.h"

#include "emu/systolic/array/operands.h"

static void read_order(const char *text, int axes, WalkAxis *order) {
    static const char loop_of_axis[AXIS_COUNT] = {'1', '1', '2', '3', '3', '4'};
    int found = 0;
    for (; *text; text++)
        for (int axis = 0; axis < axes && found < axes; axis++)
            if (loop_of_axis[axis] == *text)
                order[found++] = (WalkAxis)axis;
}

static void locate(WalkRange *range) {
    int64_t end = lesser(range->tile_start + range->tile, range->size);
    range->first = range->tile_start + range->offset;
    range->count = range->first < end ? lesser(range->unroll, end - range->first) : 0;
}

static WalkRange range_of(int64_t size, int64_t tile, int64_t unroll) {
    WalkRange range = {size, tile == AUTO ? size : lesser(tile, size), lesser(unroll, size)};
    locate(&range);
    return range;
}

Walk walk_begin(const Layer *layer, const Settings *settings, int axes) {
    Walk walk = {
        .along = {range_of(layer->nkx, settings->conv_tkx, settings->conv_pkx),
                  range_of(layer->nky, settings->conv_tky, settings->conv_pky),
                  range_of(group_inputs(layer), settings->conv_tif, settings->conv_pif),
                  range_of(layer_nox(layer), settings->conv_tox, settings->conv_pox),
                  range_of(layer_noy(layer), settings->conv_toy, settings->conv_poy),
                  range_of(group_outputs(layer), settings->conv_tof, settings->conv_pof)},
        .axes = axes,
    };
    read_order(settings->conv_intra_order, axes, walk.inside_tile);
    read_order(settings->conv_inter_order, axes, walk.between_tiles);
    return walk;
}

// False if the counter wrapped round.
static bool count_up(WalkRange *range, int64_t *counter, int64_t step, int64_t limit) {
    *counter = *counter + step < limit ? *counter + step : 0;
    locate(range);
    return *counter != 0;
}

bool walk_advance(Walk *walk) {
    for (int i = 0; i < walk->axes; i++) {
        WalkRange *range = &walk->along[walk->inside_tile[i]];
        if (count_up(range, &range->offset, range->unroll, range->tile))
            return true;
    }
    for (int i = 0; i < walk->axes; i++) {
        WalkRange *range = &walk->along[walk->between_tiles[i]];
        if (count_up(range, &range->tile_start, range->tile, range->size))
            return true;
    }
    return false;
}

int64_t walk_products(const Walk *walk) {
    return walk->along[AXIS_KX].count * walk->along[AXIS_KY].count * walk->along[AXIS_IF].count;
}
