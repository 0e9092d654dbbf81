#include "emu/grade/stage/test.h"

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

double element_as_real(ElementType type, uint64_t bits) {
    return type == TYPE_DOUBLE ? as_double(bits) : as_float(bits);
}
