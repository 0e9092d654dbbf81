#include "isa/element.h"

#include "isa/support/text.h"

#include <inttypes.h>
#include <strings.h>

const char *type_name(ElementType type) {
    static const char *const names[TYPE_COUNT] = {"double", "float", "int32", "int64"};
    return names[type];
}

const char *data_directive(size_t size, bool is_real) {
    static const char *const integers[] = {
        [1] = ".byte", [2] = ".half", [4] = ".word", [8] = ".dword"};
    return !is_real ? integers[size] : size == 8 ? ".double" : ".float";
}

bool type_from_name(const char *name, ElementType *type) {
    for (*type = 0; *type < TYPE_COUNT; ++*type)
        if (strcasecmp(name, type_name(*type)) == 0)
            return true;
    return false;
}

void element_print(Buffer *out, ElementType type, uint64_t bits) {
    if (type == TYPE_DOUBLE)
        text_add_double(out, as_double(bits));
    else if (type == TYPE_FLOAT)
        text_add_float(out, as_float(bits));
    else
        buffer_printf(out, "%" PRId64, (int64_t)(type == TYPE_INT32 ? widen32(bits) : bits));
}
