#include "emu/service/service.h"

#include "emu/render/assumptions.h"
#include "emu/render/run_report.h"
#include "emu/service/output_files.h"
#include "isa/image_file.h"

static OPTION(LISTING, "listing", 0, NULL, "Show each instruction, those of a generated loop too");

static ExitStatus save_image(Invocation *call, const char *path) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    image_save(&call->image, &bytes);
    return write_output_file(call, OUTPUT_IMAGE, path, &bytes);
}

static json_t *image_as_json(Invocation *call, const char *output) {
    const Image *image = &call->image;
    json_t *json = result_object();
    put_integer(json, "instructions", (int64_t)image->code.count);
    put(json, "mvl", image->mvl ? json_integer(image->mvl) : json_null());
    put_text(json, "image", output);
    json_t *symbols = put_object(json, "symbols");
    array_each (symbol, &image->symbols)
        put_integer(symbols, symbol->name, (int64_t)symbol->address);
    put_assumptions(json, image, AT_ONE_LENGTH);
    if (option_value(call, OPTION_LISTING))
        listing_as_json(&call->report, image, json);
    return json;
}

static void image_as_text(Invocation *call, const char *output) {
    Report *report = &call->report;
    const Image *image = &call->image;
    if (option_value(call, OPTION_LISTING)) {
        listing_as_text(report, image);
        return;
    }
    report_line(report, formatted(report, "%s: %zu instruction%s, %s%s", call->operand,
                                  image->code.count, image->code.count == 1 ? "" : "s",
                                  output ? "written to " : "no errors; -o IMAGE saves them",
                                  output ? output : ""));
    assumptions_as_text(report, image, AT_ONE_LENGTH);
}

static ExitStatus run(Invocation *call) {
    const char *output = option_value(call, OPTION_OUTPUT);
    TRY(load_program(call));
    if (output)
        TRY(save_image(call, output));
    if (wants_data(call))
        give_data(call, image_as_json(call, output));
    if (wants_text(call))
        image_as_text(call, output);
    return EXIT_DONE;
}

const Command asm_command = {
    .name = "asm",
    .operand = "FILE...",
    .summary = "Check a source, list it, or save it as an image",
    .example = "chime asm programs/daxpy/fragment.s --n 200 --listing",
    .options = OPTIONS(SOURCE_OPTIONS, OPTION_OUTPUT, OPTION_LISTING, OPTION_IODIR),
    .run = run,
};
