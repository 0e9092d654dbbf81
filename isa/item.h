// The types that registers and memory are shown as and set as. Narrow ones are handled as int64.
#pragma once

#include "isa/element.h"

// The first four are the ElementTypes.
typedef enum {
    ITEM_DOUBLE,
    ITEM_FLOAT,
    ITEM_INT32,
    ITEM_INT64,
    ITEM_INT16,
    ITEM_INT8,
    ITEM_UINT8,
    ITEM_BIT, // of a mask that is packed in a V register
    ITEM_TYPE_COUNT
} ItemType;

static inline ElementType item_handled_as(ItemType type) {
    return type > ITEM_INT64 ? TYPE_INT64 : (ElementType)type;
}

const char *item_name(ItemType type);
unsigned item_bits(ItemType type);
// A bit takes a byte.
unsigned item_size(ItemType type);
// Reals have 32 or 64 bits, so any other width gives an integer.
ItemType item_of_width(unsigned bits, bool is_real);
// An item's value, from the low end of `bits`.
uint64_t item_widened(ItemType type, uint64_t bits);
