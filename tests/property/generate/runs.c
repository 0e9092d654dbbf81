#include "tests/property/generate/runs.h"
#include "emu/machine/stepping.h"
#include "tests/support/harness.h"

// Of a fragment's large arrays, the part that a test's vector lengths can reach.
enum { COMPARED_ARRAY_BYTES = 1 << 14 };

Image assembled(const char *path, const char *source, const Settings *settings, int64_t length) {
    Image image = {0};
    Diagnostics diagnostics = {0};
    Experiment experiment = {.path = path, .text = source, .run.host = real_host()};
    if (!experiment_assemble(&experiment, settings, length, &image, &diagnostics)) {
        Buffer messages = {0};
        diagnostics_render(&diagnostics, false, &messages);
        ck_abort_msg("%.1500s", buffer_text(&messages));
    }
    diagnostics_free(&diagnostics);
    return image;
}

Image random_program_image(Random *random, const Settings *settings) {
    Buffer source = {0};
    random_program(random, settings->mvl, &source);
    Image image = assembled("random.s", source.data, settings, OWN_LENGTH);
    buffer_free(&source);
    return image;
}

Finished run_image(const Image *image, const Settings *settings, RunOptions options) {
    Machine *machine = machine_create(image, settings, &options);
    return (Finished){machine, machine_run(machine)};
}

// It only peeks, since a run may have ended at its memory limit.
static bool same_memory(Finished one, Finished other, uint64_t address, size_t size) {
    char *bytes = allocate(2, size + 1);
    bool same =
        memory_peek(&machine_storage(one.machine, 0)->memory, address, bytes, size) &&
        memory_peek(&machine_storage(other.machine, 0)->memory, address, bytes + size, size) &&
        memcmp(bytes, bytes + size, size) == 0;
    free(bytes);
    return same;
}

static bool same_data(Finished one, Finished other, const Image *image) {
    bool same = same_memory(one, other, image->lowest_address, DATA_END);
    array_each (segment, &image->segments)
        same = same && same_memory(one, other, segment->address, segment->bytes.length);
    array_each (symbol, &image->symbols)
        if (symbol->kind == SYMBOL_DATA && !image->inputs.count)
            same = same && same_memory(one, other, symbol->address, symbol->size);
    array_each (input, &image->inputs)
        if (input->target == REGISTER_SINK)
            same = same && same_memory(one, other, input->address, COMPARED_ARRAY_BYTES);
    return same;
}

const char *value_difference(Finished one, Finished other, const Image *image, int64_t mvl) {
    if (one.result->status != other.result->status)
        return "status";
    if (one.result->instructions != other.result->instructions)
        return "instruction count";
    if (one.result->flops != other.result->flops)
        return "flops";
    if (strcmp(buffer_text(one.result->output), buffer_text(other.result->output)) != 0)
        return "output";
    for (Register id = 0; id != REGISTER_SINK; id++)
        for (uint32_t i = 0; i < (register_is_v(id) || id == REGISTER_VM ? mvl : 1); i++)
            if (machine_register(one.machine, 0, id, i) !=
                machine_register(other.machine, 0, id, i))
                return register_name(id);
    return same_data(one, other, image) ? NULL : "memory";
}
