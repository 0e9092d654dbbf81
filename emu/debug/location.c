#include "emu/debug/location.h"

#include "emu/core/operations.h"

double number_as_real(Number number) {
    return number.type == TYPE_DOUBLE  ? as_double(number.bits)
           : number.type == TYPE_FLOAT ? as_float(number.bits)
                                       : (double)(int64_t)number.bits;
}

int64_t number_as_integer(Number number) {
    if (!type_is_real(number.type))
        return (int64_t)number.bits;
    return saturate(number_as_real(number), INT64_MIN, INT64_MAX);
}

bool number_to_item(Number number, ItemType type, uint64_t *bits) {
    double real = number_as_real(number);
    if (type == ITEM_DOUBLE || type == ITEM_FLOAT) {
        *bits = type == ITEM_DOUBLE ? double_bits(real) : float_bits((float)real);
        return true;
    }
    uint64_t integer = (uint64_t)number_as_integer(number);
    *bits = item_widened(type, integer);
    bool fits_unsigned = item_bits(type) < 64 && !(integer >> item_bits(type));
    return (double)(int64_t)integer == real && (*bits == integer || fits_unsigned);
}

Location location_element(Location location, uint64_t index) {
    uint64_t step = location.id == IN_MEMORY ? item_size(location.type) : 1;
    return (Location){location.id, location.type, location.first + index * step, 1,
                      .follows_type = location.follows_type};
}

RegisterView location_view(Scope scope, Location location) {
    const Node *node = machine_thread(scope.machine, scope.thread);
    node = node ? node : machine_thread(scope.machine, (Thread){scope.thread.node});
    return location.follows_type ? register_view(node, location.id)
                                 : register_view_as(node, location.id, location.type);
}

Location location_now(Scope scope, Location location) {
    if (location.id == IN_MEMORY)
        return location;
    RegisterView view = location_view(scope, location);
    location.type = view.type;
    location.count = location.is_whole ? view.capacity : location.count;
    return location;
}

Location location_fixed(Scope scope, Location location) {
    location = location_now(scope, location);
    location.follows_type = false;
    return location;
}

Location register_read_as(Scope scope, Location location, ItemType type) {
    if (register_is_packed(machine_storage(scope.machine, 0)->image, location.id)) {
        uint64_t end = (location.first + location.count) * item_bits(location.type);
        location.first = location.first * item_bits(location.type) / item_bits(type);
        location.count = location.is_array ? (end - 1) / item_bits(type) + 1 - location.first : 1;
    }
    location.type = type;
    location.follows_type = false;
    return location;
}

Number location_read(Scope scope, Location location, uint64_t index) {
    if (location.follows_type)
        location = location_now(scope, location);
    uint64_t at = location_element(location, index).first;
    uint64_t bits = 0;
    const Node *node = machine_thread(scope.machine, scope.thread);
    if (location.id == IN_MEMORY)
        memory_peek(&machine_storage(scope.machine, scope.thread.node)->memory, at, &bits,
                    item_size(location.type));
    else if (node)
        bits = register_read(&node->core, location.id, location.type, (uint32_t)at);
    return (Number){item_handled_as(location.type), item_widened(location.type, bits)};
}

bool location_write(Scope scope, Location location, const uint64_t *bits) {
    if (location.id != IN_MEMORY) {
        register_write(machine_thread(scope.machine, scope.thread), location.id, location.type,
                       (uint32_t)location.first, bits, (uint32_t)location.count);
        return true;
    }
    for (uint64_t i = 0; i < location.count; i++)
        if (!machine_write(scope.machine, scope.thread.node, location_element(location, i).first,
                           &bits[i], item_size(location.type)))
            return false;
    return true;
}
