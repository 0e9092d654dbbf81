#include "tests/fuzz/images.h"

#include "emu/render/run_report.h"
#include "isa/image_file.h"
#include "tests/property/generate/generate.h"

enum { CHECKSUM_SIZE = 8, FEW_REGISTERS = 6, LONGEST_LISTING = 2000 };

bool load_resealed(const char *bytes, size_t size, Image *image) {
    char *copy = memcpy(allocate(size, 1), bytes, size);
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i + CHECKSUM_SIZE < size; i++)
        sum = (sum ^ (uint8_t)bytes[i]) * 0x100000001b3U;
    if (size >= CHECKSUM_SIZE)
        memcpy(copy + size - CHECKSUM_SIZE, &sum, CHECKSUM_SIZE);
    Diagnostics diagnostics = {0};
    *image = (Image){0};
    bool loaded = image_load("image", copy, size, image, &diagnostics);
    expect_explained(loaded, &diagnostics);
    free(copy);
    return loaded;
}

void expect_sound_image(const Image *image) {
    Buffer saved = {0}, saved_again = {0};
    Image loaded = {0};
    Diagnostics diagnostics = {0};
    image_save(image, &saved);
    if (!image_load("saved", saved.data, saved.length, &loaded, &diagnostics))
        fail("a saved image loads", diagnostics.list.items[0].message);
    image_save(&loaded, &saved_again);
    expect(saved.length == saved_again.length &&
               memcmp(saved.data, saved_again.data, saved.length) == 0,
           "an image is loaded as it was saved");
    if (image->code.count <= LONGEST_LISTING) {
        Report report = {0};
        listing_as_text(&report, image);
        expect_printable(&report.text);
        report_free(&report);
    }
    image_free(&loaded);
    diagnostics_free(&diagnostics);
    buffer_free(&saved_again);
    buffer_free(&saved);
}

static Opcode random_opcode(Random *random) {
    static const Opcode opcodes[] = {
#define OP(name, ...) OP_##name,
#include "isa/dlxv/instructions.def"
#undef OP
    };
    return opcodes[random_between(random, 0, COUNT_OF(opcodes) - 1)];
}

bool mutate_code(Buffer *input, size_t start, Random *random) {
    Image image;
    if (input->length < start || !load_resealed(input->data + start, input->length - start, &image))
        return false;
    bool inserts = !image.code.count || random_between(random, 0, 1);
    if (inserts) {
        array_push(&image.code, (Instruction){0});
        array_push(&image.lines, (SourceLine){0});
    }
    size_t at = (size_t)random_between(random, 0, (int64_t)image.code.count - 1);
    Instruction *place = &image.code.items[at];
    if (inserts)
        memmove(place + 1, place, (image.code.count - 1 - at) * sizeof *place);
    *place = random_instruction(random, random_opcode(random), FEW_REGISTERS);
    if (info_has_operand(instruction_info(place), OPERAND_TARGET))
        place->constant = random_between(random, 0, (int64_t)image.code.count);
    else if (info_has_operand(instruction_info(place), OPERAND_ADDRESS))
        place->constant = 8 * random_between(random, 0, 1024);
    Buffer saved = {0};
    image_save(&image, &saved);
    buffer_truncate(input, start);
    buffer_append(input, saved.data, saved.length);
    buffer_free(&saved);
    image_free(&image);
    return true;
}
