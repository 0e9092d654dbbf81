#include "isa/item.h"

#include "isa/mask.h"

static const struct {
    char name[7];
    uint8_t bits;
} items[ITEM_TYPE_COUNT] = {{"double", 64}, {"float", 32}, {"int32", 32}, {"int64", 64},
                            {"int16", 16},  {"int8", 8},   {"uint8", 8},  {"mask", 1}};

const char *item_name(ItemType type) {
    return items[type].name;
}

unsigned item_bits(ItemType type) {
    return items[type].bits;
}

unsigned item_size(ItemType type) {
    return (item_bits(type) + 7) / 8;
}

ItemType item_of_width(unsigned bits, bool is_real) {
    for (ItemType type = is_real ? ITEM_DOUBLE : ITEM_INT32; type < ITEM_TYPE_COUNT; type++)
        if (item_bits(type) == bits)
            return type;
    return ITEM_INT64;
}

uint64_t item_widened(ItemType type, uint64_t bits) {
    uint64_t sign = type >= ITEM_UINT8 ? 0 : 1ULL << (item_bits(type) - 1);
    return ((bits & mask_first(item_bits(type))) ^ sign) - sign;
}
