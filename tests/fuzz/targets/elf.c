// An ELF file, through the loader, the writer and a short run with its system calls.
#include "emu/machine/machine.h"
#include "tests/fuzz/images.h"

#include "isa/image_file.h"

static void run_briefly(const Image *image) {
    RunOptions brief = {.max_instructions = 2000,
                        .max_elements = 50000,
                        .max_memory_bytes = 8 << 20,
                        .max_output_bytes = 1 << 14};
    if (image->symbols.count % 2)
        brief.function = image->symbols.items[0].name;
    Settings settings = settings_default();
    Buffer problem = {0};
    if (machine_accepts(image, &settings, &problem)) {
        Machine *machine = machine_create(image, &settings, &brief);
        const RunResult *result = machine_run(machine);
        Diagnostics diagnostics = {0};
        diagnostics_adopt(&diagnostics, &result->diagnostics);
        expect_explained(result->status == STATUS_HALTED, &diagnostics);
        machine_destroy(machine);
    }
    buffer_free(&problem);
}

FUZZ_TARGET(elf, NULL) {
    Image image = {0};
    Diagnostics diagnostics = {0};
    bool loaded = image_load("a.out", bytes, size, &image, &diagnostics);
    expect_explained(loaded, &diagnostics);
    if (!loaded)
        return;
    // Its writer fills gaps with zeros, at times.
    if (image_memory_needed(&image) - image.lowest_address < LIMIT_INITIALISED_BYTES)
        expect_sound_image(&image);
    run_briefly(&image);
    image_free(&image);
}
