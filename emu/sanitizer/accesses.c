// Checks where loads and stores go, and carries types to and from memory.

#include "emu/sanitizer/mistakes.h"

// A store outside the data claims this much around it, so that a stack is not claimed word by word.
// Loads from there then pass.
enum { CLAIMED_BYTES = 256 };
enum { FRAME_BYTES = 4096 };

typedef struct {
    uint32_t index;
    ByteRange range; // of the active elements
    Register base;
    Origin origin;
    bool is_stored;
    bool has_gaps;     // between its elements
    bool is_scattered; // each element has an address of its own
    bool is_field;     // a scalar at a constant distance from the very address of a label
    bool is_vector;
    bool is_on_stack; // below its array, where check_array lets it go
    uint32_t length;  // VL, where that applies
} Visit;

static const char *verb_of(const Visit *visit) {
    return visit->is_stored ? "store" : "load";
}

static ByteRange bounds_of(const ImageSymbol *array) {
    return range_of(array->address, array->size);
}

static const ImageSymbol *array_holding(const Image *image, uint64_t address) {
    const ImageSymbol *array = image_symbol_at(image, SYMBOL_DATA, address);
    return array && address - array->address < array->size ? array : NULL;
}

static const ImageSymbol *array_of_origin(const Image *image, Origin origin) {
    const ImageSymbol *array = array_holding(image, origin_label(origin));
    return array && array->address == origin_label(origin) ? array : NULL;
}

static bool is_declared(const CheckPlan *plan, uint64_t address) {
    return type_map_at(&plan->declared, address, NULL) != TAG_UNDECLARED;
}

// Not every label starts an array of its own. One item may head a record, such as printf's
// arguments, or sit on top of a stack. A second label on the same data may end what lies below.
static bool may_leave(const CheckPlan *plan, const ImageSymbol *array, const Visit *visit) {
    if (!is_declared(plan, visit->range.low) || !is_declared(plan, visit->range.high))
        return false;
    bool is_one_item = !visit->is_vector && (array->size == array->item_size || array->size <= 4);
    if (visit->range.high < array->address)
        return is_one_item ||
               (array > plan->image->symbols.items && array[-1].kind == SYMBOL_DATA &&
                array[-1].address == array->address);
    return visit->is_field && visit->range.low > bounds_of(array).high &&
           (is_one_item || visit->base == image_isa(plan->image)->printf_arguments);
}

static bool ends_array_below(const CheckPlan *plan, const ImageSymbol *array, const Visit *visit) {
    const ImageSymbol *below = array_holding(plan->image, visit->range.low);
    return (visit->origin & WORKED_OUT) && below && below->address < array->address &&
           range_holds(bounds_of(below), visit->range);
}

// Returns the addresses that the same instruction, with the same origin, may reach.
static ByteRange check_array(Shadow *shadow, Visit *visit) {
    const CheckPlan *plan = plan_of(shadow);
    const ImageSymbol *array = array_of_origin(plan->image, visit->origin);
    // A bare number may point anywhere, but one vector still lies in one array.
    if (!array && visit->is_vector && !visit->is_scattered)
        array = array_holding(plan->image, visit->range.low);
    if (!array || is_reported(shadow, visit->index, MISTAKE_PLACE))
        return EVERYWHERE;
    if (range_holds(bounds_of(array), visit->range))
        return bounds_of(array);
    if (ends_array_below(plan, array, visit))
        return (ByteRange){visit->range.low, array->address - 1};
    if (!may_leave(plan, array, visit)) {
        report_overrun(shadow, visit->index, verb_of(visit), array, visit->range, visit->length);
    } else if (visit->range.high < array->address) {
        // A stack is free to move through all the data that it has reached.
        visit->is_on_stack = true;
        ByteRange below = {0, array->address - 1};
        type_map_at(&plan->declared, visit->range.low, &below);
        return range_hull(below, visit->range);
    }
    return visit->range;
}

static void retag(Shadow *shadow, ByteRange range, Tag tag) {
    type_map_set(&shadow->memory.types, range, tag);
    restamp(shadow);
}

// Between the stack and frame pointers, or not far above the first.
static bool is_in_frame(const Core *core, uint64_t address) {
    uint64_t top = core_scalar(core, image_isa(core->image)->stack);
    return top && address >= top &&
           (address < core_scalar(core, image_isa(core->image)->frame) ||
            address - top < FRAME_BYTES);
}

// A stack needs no declaring, and printf's arguments may lie on it. A program that names no label
// keeps its results where it likes, but neither below its data nor just past the end.
static bool is_stray(const CheckPlan *plan, const Core *core, const Visit *visit,
                     uint64_t address) {
    if (is_in_frame(core, address))
        return false;
    if (!visit->is_vector && visit->base == image_isa(plan->image)->printf_arguments)
        return false;
    if (register_is_r(visit->base) && (plan->stack_pointers >> visit->base & 1))
        return false;
    ByteRange gap = EVERYWHERE;
    type_map_at(&plan->declared, address, &gap);
    return plan->names_data || gap.low == 0 || gap.low == address;
}

static void check_declared(Shadow *shadow, const Core *core, const Visit *visit, uint64_t address) {
    ByteRange around = range_of(address - address % CLAIMED_BYTES, CLAIMED_BYTES);
    if (type_map_at(&shadow->memory.types, address, &around) != TAG_UNDECLARED)
        return;
    if (!visit->is_stored || is_stray(plan_of(shadow), core, visit, address))
        report_undeclared(shadow, visit->index, verb_of(visit), address);
    if (visit->is_stored)
        retag(shadow, around, TAG_FRESH);
}

static ByteRange check_place(Shadow *shadow, const Core *core, Visit *visit) {
    ByteRange allowed = check_array(shadow, visit);
    check_declared(shadow, core, visit, visit->range.low);
    if (visit->is_vector)
        check_declared(shadow, core, visit, visit->range.high);
    return allowed;
}

// Zeros are of every type, so the first store into fresh memory gives its type to the whole array.
// A stack holds many types. Returns the addresses, among those allowed, that now have the tag.
static ByteRange write_tag(Shadow *shadow, const Visit *visit, Tag tag, ByteRange allowed) {
    const TypeMap *types = &shadow->memory.types;
    ByteRange same = allowed;
    Tag old = type_map_at(types, visit->range.low, &same);
    if (types->has_given_up || (old == tag && range_holds(same, visit->range)))
        return same;
    if (old == TAG_FRESH && range_holds(same, visit->range)) {
        same = visit->is_on_stack ? visit->range : same;
        const ImageSymbol *array = array_holding(plan_of(shadow)->image, visit->range.low);
        retag(shadow,
              array && range_holds(bounds_of(array), visit->range)
                  ? range_overlap(same, bounds_of(array))
                  : same,
              tag);
    } else if (!visit->has_gaps) {
        retag(shadow, visit->range, tag);
    } else if (old != TAG_NONE || !range_holds(same, visit->range)) {
        retag(shadow, visit->range, TAG_NONE);
    }
    type_map_at(types, visit->range.low, &allowed);
    return allowed;
}

// False if only these values, such as zeros, make the store harmless.
static bool check_stored(Shadow *shadow, const Visit *visit, TaggedValues values, unsigned size,
                         ByteRange *allowed) {
    const CheckPlan *plan = plan_of(shadow);
    Tag stored = tag_stored(values.tag, size);
    Tag declared = type_map_at(&plan->declared, visit->range.low, allowed);
    if (!stored || is_reported(shadow, visit->index, MISTAKE_TYPE))
        return true;
    // One single can be saved in 8 bytes, and come back whole.
    bool is_misfit = (stored & TAG_MISFIT) && (size == 4 || values.mask);
    is_misfit |=
        values.mask && size == 8 && values.tag == tag_of(TYPE_INT32) && declared == values.tag;
    if (!is_misfit)
        values.tag = tag_of(tag_type(stored));
    // Integers are often declared only to reserve room, and a listing's inputs are invented.
    bool is_mistyped =
        tag_is_real(declared) && values.tag != declared && !plan->image->inputs.count;
    if (!is_misfit && !is_mistyped)
        return true;
    if (is_mistyped ? !values_are_misread(values, tag_type(declared)) : values_are_zero(values))
        return false;
    report_misstored(shadow, visit->index, values, size, is_mistyped ? declared : TAG_NONE);
    return true;
}

static bool doubles_are_zero(const Core *core, ByteRange range) {
    for (uint64_t address = range.low - range.low % 8; address <= range.high; address += 8) {
        uint64_t bits = 0;
        if (memory_peek(&core->memory, address, &bits, sizeof bits) && bits)
            return false;
    }
    return true;
}

static ByteRange active_range(const Core *core, unsigned size) {
    ByteRange range = NOWHERE;
    for (uint32_t i = 0; i < core->effect.length; i++) {
        uint64_t address = core->effect.addresses ? core->effect.addresses[i]
                                                  : core->effect.low + (uint64_t)i * size;
        if (mask_has(core->effect.active, i))
            range = range_hull(range, range_of(address, size));
    }
    return range;
}

static bool is_one_word(const Image *image, uint64_t address) {
    const ImageSymbol *array = array_holding(image, address);
    return array && array->size == 4 && !array->is_real;
}

static Visit describe_visit(const Shadow *shadow, const Core *core, const Operation *operation,
                            uint32_t index, bool loads) {
    const Effect *effect = &core->effect;
    unsigned size = operation->item_size;
    Origin anchor = plan_of(shadow)->checks[index].anchor;
    Visit visit = {.index = index,
                   .range = {effect->low, effect->high},
                   .base = operation->a,
                   .origin = origin_sum(shadow->origins[operation->a], anchor),
                   .is_stored = !loads};
    if (!operation->is_vector) {
        // A label itself heads a record only if it is one word, as printf's format is.
        visit.is_field =
            anchor ? operation->a == REGISTER_R0 && is_one_word(core->image, origin_label(anchor))
                   : effect->low - operation->constant == origin_label(visit.origin);
        return visit;
    }
    bool is_masked = effect->active;
    if (is_masked)
        visit.range = active_range(core, size);
    visit.is_vector = true;
    visit.length = effect->length;
    visit.is_scattered = register_is_v(operation->b);
    visit.has_gaps =
        is_masked || visit.range.high - visit.range.low >= (uint64_t)visit.length * size;
    return visit;
}

// Sets the register's tag. False if it holds only for these values.
static bool load_tag(Shadow *shadow, const Core *core, const Operation *operation,
                     const Visit *visit, unsigned size, ByteRange *allowed) {
    Tag tag = tag_loaded(type_map_at(&shadow->memory.types, visit->range.low, allowed), size);
    bool is_zero = tag == (tag_of(TYPE_DOUBLE) | TAG_MISFIT) && !visit->has_gaps &&
                   doubles_are_zero(core, visit->range);
    if (!tag || is_zero)
        tag = visit->is_vector ? operation->type : size == 4 ? TYPE_FLOAT : TYPE_DOUBLE;
    shadow->tags[operation->d] =
        register_is_r(operation->d) && tag == tag_of(TYPE_INT32) ? TAG_INTEGER : tag;
    return !is_zero;
}

static bool store_tag(Shadow *shadow, const Core *core, const Operation *operation,
                      const Visit *visit, unsigned size, ByteRange *allowed) {
    TaggedValues values = values_in(shadow, core, operation->d);
    *allowed = write_tag(shadow, visit, tag_stored(values.tag, size), *allowed);
    return check_stored(shadow, visit, values, size, allowed);
}

// All that DEPTH_BOUNDS does. Library code reads whole words past a string's end, and spills whole
// registers, so only a vector of VL elements is held to its array.
static ByteRange check_bounds(Shadow *shadow, const Core *core, const Operation *operation,
                              uint32_t index, bool loads) {
    if (loads)
        shadow->tags[operation->d] = plan_of(shadow)->checks[index].makes;
    if (!operation->is_vector)
        return EVERYWHERE;
    Description instruction = image_describe(core->image, index);
    if (instruction.looks_ahead || !instruction.reads[READ_LENGTH].count)
        return EVERYWHERE;
    Visit visit = describe_visit(shadow, core, operation, index, loads);
    return range_is_empty(visit.range) ? visit.range : check_array(shadow, &visit);
}

void sanitize_new_access(Shadow *shadow, const Core *core, const Operation *operation,
                         uint32_t index, bool loads) {
    ByteRange allowed = EVERYWHERE;
    if (plan_of(shadow)->depth == DEPTH_BOUNDS) {
        allowed = check_bounds(shadow, core, operation, index, loads);
    } else {
        unsigned size = operation->item_size;
        Visit visit = describe_visit(shadow, core, operation, index, loads);
        if (range_is_empty(visit.range)) {
            // A compare may still read the elements that a wholly masked load left behind.
            shadow->tags[operation->d] = loads ? TAG_NONE : shadow->tags[operation->d];
            return;
        }
        allowed = check_place(shadow, core, &visit);
        if (!(visit.is_stored ? store_tag : load_tag)(shadow, core, operation, &visit, size,
                                                      &allowed))
            return;
    }
    SafeWindow *window = &shadow->windows[index];
    window->key = shadow->origins[operation->a] + shadow->memory.stamp;
    window->range = allowed;
    window->tag = shadow->tags[operation->d];
}

// A sample of the elements decides, since a block may be very long.
static void check_block_type(Shadow *shadow, const Core *core, MemoryBlock block, uint32_t index) {
    uint64_t bits[16] = {0};
    Tag tag = type_map_at(&shadow->memory.types, block.range.low, NULL);
    if (!block.tag || tag == block.tag || !(tag & TAG_KNOWN))
        return;
    uint64_t size = block.range.high - block.range.low + 1;
    memory_peek(&core->memory, block.range.low, bits, size < sizeof bits ? size : sizeof bits);
    TaggedValues values = {(Tag)(tag & ~TAG_MISFIT), bits, .count = COUNT_OF(bits)};
    const ImageSymbol *array = array_holding(core->image, block.range.low);
    if (values_are_misread(values, tag_type(block.tag)))
        report_misread_block(shadow, index, array, tag_type(tag), tag_type(block.tag));
}

void sanitize_block(Shadow *shadow, const Core *core, MemoryBlock block, uint32_t index) {
    Origin anchor = plan_of(shadow)->checks[index].anchor;
    Visit visit = {.index = index,
                   .range = block.range,
                   .base = block.base,
                   .origin = origin_sum(shadow->origins[block.base], anchor),
                   .is_stored = block.is_stored,
                   .is_vector = true};
    ByteRange allowed = check_place(shadow, core, &visit);
    if (block.is_stored)
        write_tag(shadow, &visit, block.tag, allowed);
    else
        check_block_type(shadow, core, block, index);
}

void sanitize_stream(Shadow *shadow, const Core *core, const Operation *operation, uint32_t index) {
    const Effect *effect = &core->effect;
    if (effect->low > effect->high)
        return;
    uint64_t size = effect->high - effect->low + 1;
    Tag tag = tag_of(operation->type);
    const MemoryBlock blocks[] = {
        {range_of(effect->sources[0], size), operation->a, tag},
        {range_of(effect->sources[1], size), operation->b, tag},
        {range_of(effect->low, size), operation->d, tag, .is_stored = true}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        sanitize_block(shadow, core, blocks[i], index);
}

// Declared types stay, since the host fills an array with values of its type.
void shadow_fill(Shadow *shadow, ByteRange range) {
    for (uint64_t at = range.low; at <= range.high;) {
        ByteRange same = {at, range.high};
        if (type_map_at(&shadow->memory.types, at, &same) >= TAG_FRESH)
            retag(shadow, same, TAG_NONE);
        at = same.high + 1;
    }
}
