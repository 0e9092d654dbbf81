// Elements of a register or of memory, and the numbers in them.
#pragma once

#include "emu/machine/register_view.h"
#include "emu/machine/stepping.h"

typedef struct {
    ElementType type;
    uint64_t bits; // as a register holds them
} Number;

#define IN_MEMORY REGISTER_SINK

typedef struct {
    Register id; // or IN_MEMORY
    ItemType type;
    uint64_t first; // an element's index, or in memory its address
    uint64_t count;
    bool is_array;     // even if it has one element
    bool is_whole;     // all of a vector or array, named without an index
    bool follows_type; // a register without a cast, whose type is that of what it holds just now
} Location;

// Whose registers and memory are meant, and when.
typedef struct {
    Machine *machine;
    Thread thread;
    const int64_t *cycle; // NULL for the thread's own clock
} Scope;

// The location, with the type that it has in this scope, and for a whole register the count.
Location location_now(Scope scope, Location location);
// The same, for reading now and no later.
Location location_fixed(Scope scope, Location location);
// The same bits of a register, as another type.
Location register_read_as(Scope scope, Location location, ItemType type);
// Of a register, at the location's type.
RegisterView location_view(Scope scope, Location location);

static inline Number integer_number(int64_t value) {
    return (Number){TYPE_INT64, (uint64_t)value};
}
double number_as_real(Number number);
// Reals are cut towards zero, and saturate.
int64_t number_as_integer(Number number);
// False if an integer type cannot hold it.
bool number_to_item(Number number, ItemType type, uint64_t *bits);

// Of a location in memory.
static inline ByteRange location_bytes(Location location) {
    return range_of(location.first, location.count * item_size(location.type));
}

Location location_element(Location location, uint64_t index);
// The location must lie inside its register, or inside memory.
Number location_read(Scope scope, Location location, uint64_t index);
// False if the run has no memory left for it.
bool location_write(Scope scope, Location location, const uint64_t *bits);
