// The values in a test's arrays.
#include "emu/grade/assignment/reader.h"

uint64_t array_element(const DataArray *array, const uint8_t *bytes, size_t index) {
    uint64_t bits = 0;
    memcpy(&bits, bytes + index * array->size, array->size);
    return array->size == 2 ? (uint64_t)(int16_t)bits : array->size == 4 ? widen32(bits) : bits;
}

void put_element(const DataArray *array, uint8_t *bytes, size_t index, uint64_t bits) {
    memcpy(bytes + index * array->size, &bits, array->size);
}

const char *array_type_name(const DataArray *array) {
    return array->size == 2 ? "int16" : type_name(array->type);
}

// Not zero, so that a sum over too many elements is wrong; and as an index it is still valid.
uint64_t guard_element(const DataArray *array) {
    return element_from_integer(array->type, type_is_real(array->type) ? 7777 : 8);
}

static uint64_t random_element(const DataArray *array, Random *random) {
    uint64_t bits = random_next(random);
    if (!type_is_real(array->type)) {
        uint64_t span = array->high - array->low + 1;
        return (array->low + (span ? bits % span : bits)) * (uint64_t)array->scale;
    }
    double share = (double)(bits >> 11) * 0x1p-53;
    double value = as_double(array->low) * (1 - share) + as_double(array->high) * share;
    return array->type == TYPE_DOUBLE ? double_bits(value) : float_bits((float)value);
}

static void shuffle_indices(const DataArray *array, uint8_t *bytes, Random *random) {
    for (int64_t i = 0; i < array->length; i++) {
        size_t other = (size_t)random_between(random, 0, i);
        put_element(array, bytes, (size_t)i, array_element(array, bytes, other));
        put_element(array, bytes, other, element_from_integer(array->type, i * array->scale));
    }
}

void generate_array(DataArray *array, uint64_t seed, uint32_t nodes) {
    uint64_t own_seed = seed_from(seed, array->name);
    Random random = {own_seed};
    for (uint32_t node = 0; node < nodes; node++) {
        uint8_t *bytes = array->initial + node * array_bytes(array);
        if (array->shared)
            random.state = own_seed;
        if (array->fill == FILL_PERMUTATION)
            shuffle_indices(array, bytes, &random);
        for (size_t i = 0; array->fill == FILL_RANDOM && i < array->length; i++)
            put_element(array, bytes, i, random_element(array, &random));
    }
}
