#include "emu/systolic/space/shapes.h"

#include <string.h>

Nest untiled_nest(const Layer *layer, const Settings *settings) {
    Nest nest = nest_of(layer, settings);
    memcpy(nest.tile, nest.size, sizeof nest.tile);
    return nest;
}

static bool is_same_shape(const Nest *a, const Nest *b) {
    return a->stride == b->stride && a->groups == b->groups &&
           memcmp(a->size, b->size, sizeof a->size) == 0;
}

Shapes shapes_of(const LayerList *list, const Settings *settings) {
    Shapes shapes = {0};
    array_each (entry, &list->layers) {
        Nest nest = untiled_nest(&entry->layer, settings);
        size_t i = 0;
        while (i < shapes.count && !is_same_shape(&shapes.items[i].nest, &nest))
            i++;
        if (i == shapes.count)
            array_push(&shapes, (Shape){nest});
        shapes.items[i].layers++;
    }
    return shapes;
}

static int compare_sizes(const void *a, const void *b) {
    return ORDER_OF(*(const int64_t *)a, *(const int64_t *)b);
}

void sizes_make_distinct(Sizes *sizes) {
    array_sort(sizes, compare_sizes);
    size_t kept = 0;
    array_each (size, sizes)
        if (!kept || sizes->items[kept - 1] != *size)
            sizes->items[kept++] = *size;
    sizes->count = kept;
}
