#include "emu/machine/overrun.h"

#include <inttypes.h>

static const SafeRange anywhere = {0, UINT32_MAX};

OverrunWatch overrun_watch(const Image *image, Diagnostics *diagnostics) {
    return (OverrunWatch){image, allocate(image->code.count, sizeof(SafeRange)), diagnostics};
}

static const ImageSymbol *next_array(const Image *image, const ImageSymbol *array) {
    const ImageSymbol *next = array ? array + 1 : image->symbols.items;
    const ImageSymbol *end = image->symbols.items + image->symbols.count;
    while (next < end && (next->kind != SYMBOL_DATA || !next->size))
        next++;
    return next < end ? next : NULL;
}

void overrun_look_up(OverrunWatch *watch, uint32_t index, const Effect *effect) {
    const Image *image = watch->image;
    const Instruction *instruction = &image->code.items[index];
    SafeRange *safe = &watch->safe[index];
    if (effect->low > effect->high)
        return;
    if (!image->symbols.count || !(instruction->labelled || instruction_is_vector(instruction))) {
        *safe = anywhere;
        return;
    }
    uint64_t anchor = instruction->labelled ? (uint64_t)instruction->constant : effect->low;
    const ImageSymbol *array = image_symbol_at(image, SYMBOL_DATA, anchor);
    const ImageSymbol *next = next_array(image, array);
    *safe = (SafeRange){array && !instruction->labelled ? array->address : 0,
                        next ? next->address - 1 : UINT32_MAX};
    if (!array || !next || effect->high < next->address || anchor - array->address >= array->size)
        return;
    *safe = anywhere;
    diagnose_warning(watch->diagnostics, image_place(image, index),
                     "this %s reaches %s+%" PRIu64
                     ", past the end of '%s' (%u bytes) and into '%s'",
                     class_name(instruction_info(instruction)->unit_class), array->name,
                     effect->high - array->address, array->name, array->size, next->name);
    if (instruction_is_vector(instruction))
        diagnose_hint(watch->diagnostics, "the vector length is %u here", effect->length);
}
