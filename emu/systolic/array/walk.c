#include "emu/systolic/array/walk.h"

static void locate(WalkRange *range) {
    int64_t end = lesser(range->tile_start + range->tile, range->size);
    range->first = range->tile_start + range->offset;
    range->count = range->first < end ? lesser(range->unroll, end - range->first) : 0;
}

Walk walk_begin(const Layer *layer, const Settings *settings, int axes) {
    Nest nest = nest_of(layer, settings);
    Walk walk = {.axes = axes};
    int inside = 0;
    int between = 0;
    for (int i = 0; i < AXIS_COUNT; i++) {
        walk.along[i] = (WalkRange){nest.size[i], nest.tile[i], nest.unroll[i]};
        locate(&walk.along[i]);
        if ((int)nest.inside[i] < axes)
            walk.inside_tile[inside++] = nest.inside[i];
        if ((int)nest.between[i] < axes)
            walk.between_tiles[between++] = nest.between[i];
    }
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

int64_t walk_pixel(const Walk *walk, int64_t image, int64_t row, int64_t col) {
    const WalkRange *down = &walk->along[AXIS_OY];
    const WalkRange *across = &walk->along[AXIS_OX];
    return (image * down->size + down->first + row) * across->size + across->first + col;
}

int64_t walk_products(const Walk *walk) {
    return walk->along[AXIS_KX].count * walk->along[AXIS_KY].count * walk->along[AXIS_IF].count;
}

Tap walk_lane(const Walk *walk, int64_t product) {
    int64_t width = walk->along[AXIS_KX].count, height = walk->along[AXIS_KY].count;
    return (Tap){product / width / height, product / width % height, product % width};
}

Tap walk_tap(const Walk *walk, Tap lane) {
    const WalkRange *along = walk->along;
    return (Tap){along[AXIS_IF].first + lane.map, along[AXIS_KY].first + lane.ky,
                 along[AXIS_KX].first + lane.kx};
}
