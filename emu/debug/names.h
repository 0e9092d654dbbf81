// What a program calls its registers and arrays, and what types they hold.
#pragma once

#include "emu/debug/location.h"

typedef struct {
    const char *name;
    Location location;
    uint64_t size;   // in bytes
    bool is_assumed; // a fragment's, whose size is only the room that it was given
    bool is_untyped; // made by `.space`
} NamedArray;

// In any letter case. False if no register has that name.
bool find_register(const Image *image, const char *name, Register *id);
// NULL for a register that this program cannot name.
const char *register_label(const Image *image, Register id);

// NULL unless the set has a control register there.
const ControlRegister *control_at(const Image *image, Location location);
// Of any register, control registers included. False if none has that name.
bool locate_register(const Image *image, const char *name, Location *location);
Location whole_register(Register id);
Location control_location(const ControlRegister *control);

// The data labels, then a fragment's arrays. False past the last.
bool array_at_index(const Image *image, size_t index, NamedArray *array);
bool find_array_named(const Image *image, const char *name, NamedArray *array);
bool find_array_holding(const Image *image, uint64_t address, NamedArray *array);
// As it would be typed: "V1[3]", "Y[64..127]" or "*0x2000".
void describe_location(const Image *image, Location location, Buffer *out);
// The index of the location's first element in the register or array that it is named after.
uint64_t first_index(const Image *image, Location location);
