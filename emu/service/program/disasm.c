#include "emu/service/service.h"

#include "emu/render/run_report.h"
#include "isa/support/text.h"

static ExitStatus run(Invocation *call) {
    TRY(load_image(call));
    FREED_BY(buffer_free) Buffer source = {0};
    image_isa(&call->image)->disassemble_image(&call->image, &source);
    if (wants_data(call)) {
        json_t *json = result_object();
        put_text(json, "source", buffer_text(&source));
        listing_as_json(&call->report, &call->image, json);
        give_data(call, json);
    }
    if (wants_text(call))
        text_add_visible(&call->report.text, source.data, source.length);
    return EXIT_DONE;
}

const Command disasm_command = {
    .name = "disasm",
    .operand = "IMAGE",
    .summary = "Print an image as a source that assembles back to it",
    .example = "chime disasm daxpy.img",
    .run = run,
};
