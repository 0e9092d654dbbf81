#include "emu/systolic/space/shapes.h"

#include <string.h>

Nest untiled_nest(const Layer *layer, const Settings *settings) {
    Nest nest = nest_of(layer, settings);
    memcpy(nest.tile, nest.size, sizeof nest.tile);
    return nest;
}

static int compare_shapes(const void *one, const void *other) {
    const Nest *a = &((const Shape *)one)->nest, *b = &((const Shape *)other)->nest;
    if (a->groups != b->groups)
        return ORDER_OF(a->groups, b->groups);
    if (a->images != b->images)
        return ORDER_OF(a->images, b->images);
    int order = memcmp(a->size, b->size, sizeof a->size);
    return order ? order : memcmp(a->stride, b->stride, sizeof a->stride);
}

Shapes shapes_of(const LayerList *list, const Settings *settings) {
    Shapes shapes = {0};
    array_each (entry, &list->layers)
        if (!entry->layer.pools)
            array_push(&shapes, (Shape){untiled_nest(&entry->layer, settings), 1});
    array_sort(&shapes, compare_shapes);
    size_t kept = 0;
    array_each (shape, &shapes)
        if (kept && compare_shapes(&shapes.items[kept - 1], shape) == 0)
            shapes.items[kept - 1].layers++;
        else
            shapes.items[kept++] = *shape;
    shapes.count = kept;
    return shapes;
}
