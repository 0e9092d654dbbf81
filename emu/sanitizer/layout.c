// The types that a program's data starts with.
#include "emu/sanitizer/plan.h"

static Tag declared_tag(unsigned item_size, bool is_real) {
    if (item_size < 4)
        return item_size ? TAG_NONE : TAG_FRESH;
    if (is_real)
        return tag_of(item_size == 4 ? TYPE_FLOAT : TYPE_DOUBLE);
    return tag_of(item_size == 4 ? TYPE_INT32 : TYPE_INT64);
}

// The padding up to the next multiple of 8 counts as data too.
static void declare(CheckPlan *plan, uint64_t address, uint64_t size, Tag tag) {
    uint64_t end = address + size;
    if (size)
        type_map_set(&plan->declared, range_of(address, size), tag);
    if (size && end % 8 && type_map_at(&plan->declared, end, NULL) == TAG_UNDECLARED) {
        ByteRange padding = {end, end | 7};
        type_map_at(&plan->declared, end, &padding);
        type_map_set(&plan->declared, padding, TAG_FRESH);
    }
}

static void declare_labels(CheckPlan *plan) {
    plan->labelled = NOWHERE;
    array_each (symbol, &plan->image->symbols) {
        if (symbol->kind != SYMBOL_DATA || !symbol->size)
            continue;
        declare(plan, symbol->address, symbol->size,
                declared_tag(symbol->item_size, symbol->is_real));
        plan->labelled = range_hull(plan->labelled, range_of(symbol->address, 1));
    }
}

static bool holds_zeros(const Segment *segment, const ImageSymbol *array) {
    if (!range_holds(range_of(segment->address, segment->bytes.length),
                     range_of(array->address, array->size)))
        return false;
    const char *bytes = segment->bytes.data + (array->address - segment->address);
    return !bytes[0] && memcmp(bytes, bytes + 1, array->size - 1) == 0;
}

// `.fill N, 8, 0` reserves room for any type. As fresh memory it takes its type at the first store,
// and not an element at a time, which is several times slower.
static void free_reserved_room(CheckPlan *plan) {
    const Image *image = plan->image;
    size_t segment = 0;
    array_each (array, &image->symbols) {
        if (array->item_size != 8 || array->is_real || array->size <= 8 || !image->segments.count)
            continue;
        while (segment + 1 < image->segments.count &&
               image->segments.items[segment + 1].address <= array->address)
            segment++;
        if (holds_zeros(&image->segments.items[segment], array))
            declare(plan, array->address, array->size, TAG_FRESH);
    }
}

// A saved image has no declarations, so they only refine what the segments and labels say.
void map_declared_data(CheckPlan *plan) {
    const Image *image = plan->image;
    bool has_data = image->segments.count || image->declarations.count;
    array_each (symbol, &image->symbols)
        has_data |= symbol->size != 0;
    plan->declared = type_map_of(has_data ? TAG_UNDECLARED : TAG_FRESH);
    array_each (input, &image->inputs)
        declare(plan, input->address - input->before, (uint64_t)input->before + input->size,
                input->pattern.narrow_size ? TAG_NONE : tag_of(input->pattern.type));
    array_each (segment, &image->segments)
        declare(plan, segment->address, segment->bytes.length, TAG_NONE);
    declare_labels(plan);
    array_each (data, &image->declarations)
        declare(plan, data->address, data->size, declared_tag(data->item_size, data->is_real));
    free_reserved_room(plan);
}
