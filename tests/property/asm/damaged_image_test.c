// A damaged image is refused with a message, or is safe to use. The sanitizers judge "safe".
#include "isa/dlxv/encoding.h"
#include "isa/image_file.h"
#include "tests/property/generate/runs.h"

enum { CHECKSUM_SIZE = 8 };

// Between them these fill every section of the file.
static const char *const sources[] = {
    ".data\n"
    "X: .double 1,2,3,4\n"
    "gap: .space 64\n"
    "format: .asciiz \"%d\\n\"\n"
    "arguments: .word format,7\n"
    ".text\n"
    "main: L.D F0,#0.1\n LI R1,2\n"
    "again: LV V1,X\n MULVS V2,V1,F0\n CVI V3,#8\n SVI (R0+V3),V2\n JAL show\n"
    " SUBI R1,R1,1\n BNEZ R1,again\n HALT\n"
    "show: LA R14,arguments\n TRAP 5\n JR R31\n",
    "LVWS V1,(Rx,Rs)\n ADDVS V2,V1,Fa\n SV Y,V2\n",
};

static Settings small_machine(void) {
    return machine_named("pipeline mvl=4 banks=4");
}

static Buffer saved_image(const char *source) {
    Settings settings = small_machine();
    Image image = assembled("damaged.s", source, &settings, OWN_LENGTH);
    Buffer saved = {0};
    image_save(&image, &saved);
    image_free(&image);
    return saved;
}

static void use_briefly(const Image *image) {
    array_each (instruction, &image->code)
        if (instruction_flaw(instruction))
            ck_abort_msg("loaded an instruction although %s", instruction_flaw(instruction));
    Buffer text = {0};
    image_isa(image)->disassemble_image(image, &text);
    Settings settings = small_machine();
    if (machine_accepts(image, &settings, &text))
        machine_destroy(run_image(image, &settings, (RunOptions){.max_instructions = 60}).machine);
    buffer_free(&text);
}

// Works on a copy of the exact size, so that reading one byte too many is caught.
static bool loads(const char *bytes, size_t size) {
    char *copy = memcpy(allocate(size ? size : 1, 1), bytes, size);
    Image image = {0};
    Diagnostics diagnostics = {0};
    bool loaded = image_load("damaged", copy, size, &image, &diagnostics);
    free(copy);
    if (loaded)
        use_briefly(&image);
    else if (!diagnostics.errors || image.code.count)
        ck_abort_msg("a refusal must say why and leave the image empty");
    diagnostics_free(&diagnostics);
    image_free(&image);
    return loaded;
}

// Ends the bytes with their FNV-1a checksum, so that only the field checks can refuse them.
static bool loads_resealed(const char *bytes, size_t size) {
    Buffer sealed = {0};
    buffer_append(&sealed, bytes, size);
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ (uint8_t)bytes[i]) * 0x100000001b3U;
    for (int i = 0; i < CHECKSUM_SIZE; i++)
        buffer_add_char(&sealed, (char)(sum >> 8 * i));
    bool loaded = loads(sealed.data, sealed.length);
    buffer_free(&sealed);
    return loaded;
}

TEST_EACH(a_shortened_image_is_refused, COUNT_OF(sources)) {
    Buffer saved = saved_image(sources[_i]);
    ck_assert(loads(saved.data, saved.length));
    for (size_t size = 0; size < saved.length; size++)
        if (loads(saved.data, size) ||
            (size < saved.length - CHECKSUM_SIZE && loads_resealed(saved.data, size)))
            ck_abort_msg("the first %zu of %zu bytes loaded", size, saved.length);
    buffer_free(&saved);
}

TEST_EACH(a_changed_byte_is_refused, COUNT_OF(sources)) {
    Random random = {(uint64_t)_i};
    Buffer saved = saved_image(sources[_i]);
    uint8_t *bytes = (uint8_t *)saved.data;
    for (size_t at = 0; at < saved.length; at++) {
        uint8_t flipped = (uint8_t)random_between(&random, 1, UINT8_MAX);
        bytes[at] ^= flipped;
        if (loads(saved.data, saved.length))
            ck_abort_msg("a change to byte %zu went unnoticed", at);
        bytes[at] ^= flipped;
    }
    buffer_free(&saved);
}

TEST_EACH(a_resealed_change_is_refused_or_harmless, COUNT_OF(sources)) {
    Random random = {(uint64_t)_i};
    Buffer saved = saved_image(sources[_i]);
    uint8_t *bytes = (uint8_t *)saved.data;
    size_t size = saved.length - CHECKSUM_SIZE;
    ck_assert(loads_resealed(saved.data, size));
    size_t accepted = 0;
    size_t refused = 0;
    for (size_t at = 0; at < size; at++) {
        uint8_t original = bytes[at];
        uint8_t changes[] = {0, UINT8_MAX, original ^ 1, original ^ 0x80,
                             (uint8_t)random_next(&random)};
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            bytes[at] = changes[i];
            if (changes[i] != original)
                ++*(loads_resealed(saved.data, size) ? &accepted : &refused);
        }
        bytes[at] = original;
    }
    ck_assert_uint_gt(accepted, 0);
    ck_assert_uint_gt(refused, 0);
    buffer_free(&saved);
}
