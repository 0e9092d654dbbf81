#include "emu/debug/names.h"

#include <inttypes.h>
#include <strings.h>

const char *register_label(const Image *image, Register id) {
    if (!isa_has_register(image_isa(image), id) && !register_is_packed(image, id))
        return NULL;
    return id == REGISTER_FLAG ? "FLAG" : image_register_name(image, id);
}

bool find_register(const Image *image, const char *name, Register *id) {
    const Isa *isa = image_isa(image);
    if (strcasecmp(name, "VL") == 0)
        name = isa->register_name(REGISTER_VLR);
    if (isa->register_spelt && (*id = isa->register_spelt(name)) != REGISTER_SINK)
        return true;
    for (*id = 0; *id < REGISTER_SINK; ++*id) {
        const char *label = register_label(image, *id);
        if (label && strcasecmp(name, label) == 0)
            return true;
    }
    // The set's own name, where the source spelt it another way.
    for (*id = 0; *id < REGISTER_SINK; ++*id)
        if (register_label(image, *id) && strcasecmp(name, isa->register_name(*id)) == 0)
            return true;
    // A fragment's own name for a register. One that an array shares means the array.
    NamedArray array;
    array_each (input, &image->inputs) {
        *id = input->target;
        if (*id != REGISTER_SINK && strcasecmp(name, input->name) == 0)
            return !find_array_named(image, name, &array);
    }
    return false;
}

static const ControlRegister *control_named(const Image *image, const char *name) {
    const Isa *isa = image_isa(image);
    for (size_t i = 0; i < isa->control_count; i++)
        if (strcasecmp(name, isa->controls[i].name) == 0)
            return &isa->controls[i];
    return NULL;
}

const ControlRegister *control_at(const Image *image, Location location) {
    const Isa *isa = image_isa(image);
    for (size_t i = 0; location.id == REGISTER_FLAG && i < isa->control_count; i++)
        if (location.first == isa->controls[i].element)
            return &isa->controls[i];
    return NULL;
}

Location whole_register(Register id) {
    bool is_array = register_has_elements(id);
    return (Location){id, ITEM_INT64, 0, 1, is_array, is_array, .follows_type = true};
}

Location control_location(const ControlRegister *control) {
    return (Location){REGISTER_FLAG, ITEM_INT64, control->element, 1};
}

bool locate_register(const Image *image, const char *name, Location *location) {
    Register id = REGISTER_SINK;
    const ControlRegister *control = control_named(image, name);
    if (!control && !find_register(image, name, &id))
        return false;
    *location = control ? control_location(control) : whole_register(id);
    return true;
}

static ItemType declared_type(const ImageSymbol *symbol) {
    switch (symbol->item_size) {
    case 1: return ITEM_INT8;
    case 2: return ITEM_INT16;
    case 4: return symbol->is_real ? ITEM_FLOAT : ITEM_INT32;
    case 8: return symbol->is_real ? ITEM_DOUBLE : ITEM_INT64;
    default: return ITEM_DOUBLE;
    }
}

static Location whole_array(ItemType type, uint64_t address, uint64_t count) {
    return (Location){IN_MEMORY, type, address, count, count != 1, count != 1};
}

static NamedArray array_of_symbol(const ImageSymbol *symbol) {
    ItemType type = declared_type(symbol);
    if (!symbol->item_size && symbol->size % 8)
        type = symbol->size % 4 ? ITEM_INT8 : ITEM_INT32;
    return (NamedArray){symbol->name,
                        whole_array(type, symbol->address, symbol->size / item_size(type)),
                        symbol->size, .is_untyped = !symbol->item_size};
}

static NamedArray array_of_input(const Image *image, const Input *input) {
    uint8_t narrow = input->pattern.narrow_size;
    ItemType type = !narrow ? (ItemType)input->pattern.type : narrow == 1 ? ITEM_INT8 : ITEM_INT16;
    uint64_t room = input->size / item_size(type);
    uint64_t count = image->length && image->length < room ? image->length : room;
    return (NamedArray){input->name, whole_array(type, input->address, count), input->size,
                        .is_assumed = true};
}

bool array_at_index(const Image *image, size_t index, NamedArray *array) {
    const ImageSymbol *last_code = image_symbol_at(image, SYMBOL_CODE, UINT64_MAX);
    index += last_code ? (size_t)(last_code - image->symbols.items) + 1 : 0;
    if (index < image->symbols.count) {
        *array = array_of_symbol(&image->symbols.items[index]);
        return true;
    }
    index -= image->symbols.count;
    array_each (input, &image->inputs)
        if (input->size && !index--) {
            *array = array_of_input(image, input);
            return true;
        }
    return false;
}

bool find_array_named(const Image *image, const char *name, NamedArray *array) {
    const ImageSymbol *symbol = image_find_symbol(image, name);
    if (symbol && symbol->kind == SYMBOL_DATA) {
        *array = array_of_symbol(symbol);
        return true;
    }
    array_each (input, &image->inputs)
        if (input->size && strcasecmp(input->name, name) == 0) {
            *array = array_of_input(image, input);
            return true;
        }
    return false;
}

bool find_array_holding(const Image *image, uint64_t address, NamedArray *array) {
    const ImageSymbol *symbol = image_symbol_at(image, SYMBOL_DATA, address);
    if (symbol && address - symbol->address < symbol->size) {
        *array = array_of_symbol(symbol);
        return true;
    }
    array_each (input, &image->inputs)
        if (address - input->address < input->size) {
            *array = array_of_input(image, input);
            return true;
        }
    return false;
}

// The register or array of which the location is some whole elements.
static bool find_owner(const Image *image, Location location, NamedArray *owner, uint64_t *index) {
    if (location.id != IN_MEMORY) {
        const ControlRegister *control = control_at(image, location);
        *owner = (NamedArray){control ? control->name : register_label(image, location.id),
                              {.is_array = register_has_elements(location.id)}};
        *index = location.first;
        return true;
    }
    unsigned size = item_size(location.type);
    if (!find_array_holding(image, location.first, owner) ||
        item_size(owner->location.type) != size || (location.first - owner->location.first) % size)
        return false;
    *index = (location.first - owner->location.first) / size;
    return true;
}

uint64_t first_index(const Image *image, Location location) {
    NamedArray owner;
    uint64_t index = 0;
    return find_owner(image, location, &owner, &index) ? index : 0;
}

void describe_location(const Image *image, Location location, Buffer *out) {
    NamedArray owner;
    uint64_t index = 0;
    if (!find_owner(image, location, &owner, &index)) {
        buffer_printf(out, "*0x%" PRIx64, location.first);
        if (location.is_array)
            buffer_printf(out, "@%" PRIu64, location.count);
    } else if (location.is_whole || (!owner.location.is_array && location.count == 1)) {
        buffer_add(out, owner.name);
    } else if (location.count > 1) {
        buffer_printf(out, "%s[%" PRIu64 "..%" PRIu64 "]", owner.name, index,
                      index + location.count - 1);
    } else {
        buffer_printf(out, "%s[%" PRIu64 "]", owner.name, index);
    }
}
