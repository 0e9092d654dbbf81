#include "emu/analysis/loading.h"

#include "isa/image_file.h"
#include "isa/support/decode.h"

bool experiment_take_source(Experiment *experiment, const Buffer *bytes, Arena *arena,
                            Diagnostics *diagnostics) {
    Buffer text = {0};
    const char *problem =
        decode_text(buffer_text(bytes), bytes->length, host_encoding(experiment->run.host), &text);
    experiment->text = arena_copy(arena, buffer_text(&text), text.length);
    buffer_free(&text);
    return !problem ||
           diagnose_error(diagnostics, (Place){.file = experiment->path}, "%s", problem);
}

LoadOutcome experiment_load(Experiment *experiment, const Buffer *bytes, const Settings *settings,
                            int64_t length, Arena *arena, Image *image, Buffer *problem,
                            Diagnostics *diagnostics) {
    if (!is_image_file(buffer_text(bytes), bytes->length))
        return (experiment->text ||
                experiment_take_source(experiment, bytes, arena, diagnostics)) &&
                       experiment_assemble(experiment, settings, length, image, diagnostics)
                   ? LOAD_DONE
                   : LOAD_INVALID;
    if (!image_load(experiment->path, bytes->data, bytes->length, image, diagnostics))
        return LOAD_INVALID;
    if (experiment->define_count || length != OWN_LENGTH)
        return LOAD_NEEDS_SOURCE;
    return machine_accepts(image, settings, problem) ? LOAD_DONE : LOAD_UNFIT;
}
