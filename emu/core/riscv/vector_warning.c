// Words the warning that a program depends on an agnostic element.
#include "emu/core/riscv/vector_twins.h"

#include <inttypes.h>

// For a message about something in `file`.
static void name_instruction(const Image *image, uint32_t index, const char *file, Buffer *out) {
    Place place = image_place(image, index);
    buffer_add(out, riscv_row(&image->code.items[index])->syntax.spelling);
    if (!place.line)
        buffer_printf(out, " at 0x%" PRIx64, image_code_address(image, index));
    else if (strcmp(place.file, file) == 0)
        buffer_printf(out, " on line %u", (unsigned)place.line);
    else
        buffer_printf(out, " on line %u of %s", (unsigned)place.line, place.file);
}

static const char *hint_for(const Image *image, RvCause cause) {
    if (cause.is_inactive)
        return "hardware may overwrite masked-off elements under `ma`; `mu` in the vsetvli keeps "
               "them";
    Description writer = image_describe(image, cause.index);
    return writer.writes[0].bits == 1
               ? "hardware may overwrite a mask's bits past vl, even under `tu`; make the mask "
                 "with the vl that uses it"
               : "hardware may overwrite elements past vl under `ta`; `tu` in the vsetvli keeps "
                 "them";
}

void riscv_warn_of_agnostic(Core *core, const Operation *user, const char *use, RvCause cause) {
    uint32_t index = riscv_index_of(user);
    FREED_BY(buffer_free) Buffer writer = {0};
    name_instruction(core->image, cause.index, image_place(core->image, index).file, &writer);
    core_warn(core, index, hint_for(core->image, cause),
              "this %s, which depends on a %s element that the %s left agnostic", use,
              cause.is_inactive ? "masked-off" : "tail", writer.data);
}
