// A RISC-V source, its includes, and a second file. The input's size chooses the options.
#include "asm/asm.h"
#include "isa/support/limits.h"
#include "tests/fuzz/images.h"

static void print_setting(const void *settings, const char *key, Buffer *value) {
    (void)settings;
    buffer_add(value, strcmp(key, "asm.dialect") == 0 ? "riscv" : "");
}

FUZZ_TARGET(riscv_source, NULL) {
    static const ImageSymbol array = {"X", SYMBOL_DATA, 8, true, 512, DEFAULT_MEMORY_BYTES};
    static const Sandbox sandbox = {&array, 1};
    static const Define define = {"K", "3"};
    provide_files("main.s", bytes, size);
    Buffer text = {0}, second = {0}, source = {0};
    bool has_second = !host_read_text(fuzz_host(), "second.s", &second);
    AsmOptions options = {.host = fuzz_host(),
                          .mvl = 64,
                          .memory_bytes = DEFAULT_MEMORY_BYTES,
                          .print_setting = print_setting,
                          .has_length = size % 3 == 0,
                          .length = 200,
                          .defines = &define,
                          .define_count = size % 11 == 0,
                          .more_sources = &(NamedText){"second.s", buffer_text(&second)},
                          .more_source_count = has_second,
                          .sandbox = size % 5 ? NULL : &sandbox};
    if (!host_read_text(fuzz_host(), "main.s", &text)) {
        Image image = {0};
        Diagnostics diagnostics = {0};
        bool assembled = assemble("main.s", buffer_text(&text), &options, &image, &diagnostics);
        expect_explained(assembled, &diagnostics);
        if (assembled) {
            expect_sound_image(&image);
            image_isa(&image)->disassemble_image(&image, &source);
        }
        image_free(&image);
    }
    buffer_free(&source);
    buffer_free(&second);
    buffer_free(&text);
}
