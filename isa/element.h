// The four element types. A register holds any of them in 64 bits; 32-bit types are sign-extended.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Stored in images, so the numbers never change.
typedef enum { TYPE_DOUBLE, TYPE_FLOAT, TYPE_INT32, TYPE_INT64, TYPE_COUNT } ElementType;

static inline unsigned type_size(ElementType type) {
    return type == TYPE_FLOAT || type == TYPE_INT32 ? 4 : 8;
}

static inline bool type_is_real(ElementType type) {
    return type == TYPE_DOUBLE || type == TYPE_FLOAT;
}

// The letter after the dot in a mnemonic.
static inline char type_suffix(ElementType type) {
    return "DSWL"[type];
}

static inline uint64_t widen32(uint64_t bits) {
    return (uint64_t)(int64_t)(int32_t)(uint32_t)bits;
}

static inline double as_double(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float as_float(uint64_t bits) {
    uint32_t low = (uint32_t)bits;
    float value = 0;
    memcpy(&value, &low, sizeof value);
    return value;
}

// For a real type.
static inline double element_as_real(ElementType type, uint64_t bits) {
    return type == TYPE_DOUBLE ? as_double(bits) : as_float(bits);
}

// Hosts disagree on the sign and payload of a NaN, so every NaN becomes the same one.
static inline uint64_t double_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return value == value ? bits : 0x7ff8000000000000U;
}

static inline uint64_t float_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return widen32(value == value ? bits : 0x7fc00000U);
}

static inline uint64_t element_from_integer(ElementType type, int64_t value) {
    switch (type) {
    case TYPE_DOUBLE: return double_bits((double)value);
    case TYPE_FLOAT: return float_bits((float)value);
    case TYPE_INT32: return widen32((uint64_t)value);
    default: return (uint64_t)value;
    }
}

// "double", "float", "int32" or "int64".
const char *type_name(ElementType type);
// ".byte", ".double" and so on, for items of 1, 2, 4 or 8 bytes.
const char *data_directive(size_t size, bool is_real);
bool type_from_name(const char *name, ElementType *type);
void element_print(Buffer *out, ElementType type, uint64_t bits);
