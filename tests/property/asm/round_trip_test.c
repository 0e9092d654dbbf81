// Instructions and images survive encoding, saving and disassembly.
#include "emu/host/file.h"
#include "isa/dlxv/disassemble.h"
#include "isa/dlxv/encoding.h"
#include "isa/image_file.h"
#include "tests/property/generate/runs.h"
#include "tests/support/harness.h"

#include <glob.h>

enum { SAMPLES = 60 };

static const Opcode opcodes[] = {
#define OP(name, ...) OP_##name,
#include "isa/dlxv/instructions.def"
#undef OP
};

static bool same_fields(const Instruction *a, const Instruction *b) {
    return a->opcode == b->opcode && a->type == b->type && a->d == b->d && a->a == b->a &&
           a->b == b->b && a->source == b->source && a->reversed == b->reversed &&
           a->untimed == b->untimed && a->delayed == b->delayed && a->labelled == b->labelled &&
           a->constant == b->constant;
}

static void assert_same_instruction(const Image *image, const Instruction *expected,
                                    const Instruction *actual) {
    if (same_fields(expected, actual))
        return;
    Buffer text = {0};
    disassemble_instruction(image, expected, &text);
    buffer_add(&text, " came back as ");
    disassemble_instruction(image, actual, &text);
    ck_abort_msg("%s", text.data);
}

TEST_EACH(instructions_decode_as_encoded, COUNT_OF(opcodes)) {
    Random random = {(uint64_t)_i};
    ConstantPool pool = {0};
    for (int i = 0; i < SAMPLES; i++) {
        Instruction original = random_instruction(&random, opcodes[_i], REGISTERS_PER_FILE);
        original.untimed = !instruction_is_vector(&original) &&
                           !instruction_leaves_core(&original) && one_in(&random, 2);
        original.labelled = original.constant && one_in(&random, 2);
        Instruction decoded;
        const char *flaw =
            decode_instruction(encode_instruction(&original, &pool), &pool, &decoded);
        if (flaw)
            ck_abort_msg("%s: %s", instruction_info(&original)->spellings, flaw);
        assert_same_instruction(&(Image){0}, &original, &decoded);
    }
    array_free(&pool);
}

TEST_EACH(instructions_assemble_as_disassembled, COUNT_OF(opcodes)) {
    Random random = {(uint64_t)_i};
    Image empty = {.code_address = DEFAULT_CODE_ADDRESS};
    Instruction originals[SAMPLES];
    Buffer source = {0};
    buffer_add(&source, ".data\n.text\n"); // not a fragment, so that nothing is added
    for (int i = 0; i < SAMPLES; i++) {
        originals[i] = random_instruction(&random, opcodes[_i], REGISTERS_PER_FILE);
        disassemble_instruction(&empty, &originals[i], &source);
        buffer_add_char(&source, '\n');
    }
    Settings settings = settings_default();
    settings.memory_bytes = LIMIT_MEMORY_BYTES;
    Image image = assembled("row.s", source.data, &settings, OWN_LENGTH);
    ck_assert_uint_eq(image.code.count, SAMPLES);
    for (int i = 0; i < SAMPLES; i++)
        assert_same_instruction(&empty, &originals[i], &image.code.items[i]);
    image_free(&image);
    buffer_free(&source);
}

static Image saved_and_loaded(const Image *image) {
    Buffer saved = {0};
    Buffer saved_again = {0};
    Image loaded = {0};
    Diagnostics diagnostics = {0};
    image_save(image, &saved);
    ck_assert_msg(image_load("saved", saved.data, saved.length, &loaded, &diagnostics), "%s",
                  diagnostics.list.items[0].message);
    image_save(&loaded, &saved_again);
    ck_assert(saved.length == saved_again.length &&
              memcmp(saved.data, saved_again.data, saved.length) == 0);
    diagnostics_free(&diagnostics);
    buffer_free(&saved_again);
    buffer_free(&saved);
    return loaded;
}

static void assert_same_program(const Image *original, const Image *copy,
                                const Settings *settings) {
    ck_assert_uint_eq(copy->code.count, original->code.count);
    ck_assert_uint_eq(copy->entry, original->entry);
    ck_assert_uint_eq(copy->mvl, original->mvl);
    for (size_t i = 0; i < original->code.count; i++)
        assert_same_instruction(original, &original->code.items[i], &copy->code.items[i]);

    // Stopping after one instruction shows the memory that a run begins with.
    static const uint64_t limits[] = {1, DEFAULT_INSTRUCTION_LIMIT};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        RunOptions options = {.max_instructions = limits[i]};
        Finished expected = run_image(original, settings, options);
        Finished actual = run_image(copy, settings, options);
        const char *difference = value_difference(expected, actual, original, settings->mvl);
        ck_assert_msg(!difference, "the copy's %s differs", difference);
        ck_assert_int_eq(actual.result->timing.cycles, expected.result->timing.cycles);
        machine_destroy(expected.machine);
        machine_destroy(actual.machine);
    }
}

// Frees the image.
static void assert_round_trip(Image original, const Settings *settings) {
    Image loaded = saved_and_loaded(&original);
    assert_same_program(&original, &loaded, settings);
    Buffer text = {0};
    image_isa(&loaded)->disassemble_image(&loaded, &text);
    Image rebuilt = assembled("disassembly.s", text.data, settings, OWN_LENGTH);
    assert_same_program(&original, &rebuilt, settings);
    buffer_free(&text);
    image_free(&rebuilt);
    image_free(&loaded);
    image_free(&original);
}

TEST_EACH(random_programs_round_trip, 60) {
    Random random = {(uint64_t)_i};
    Settings settings = random_machine(&random, random_between(&random, 1, MOST_MVL));
    assert_round_trip(random_program_image(&random, &settings), &settings);
}

TEST_EACH(random_fragments_round_trip, 60) {
    Random random = {(uint64_t)_i};
    Settings settings = random_machine(&random, random_between(&random, 1, MOST_MVL));
    Buffer source = {0};
    random_fragment(&random, &source);
    int64_t length = one_in(&random, 4) ? OWN_LENGTH : random_between(&random, 1, 100);
    assert_round_trip(assembled("fragment.s", source.data, &settings, length), &settings);
    buffer_free(&source);
}

TEST(example_programs_round_trip) {
    Settings settings = settings_default();
    glob_t found;
    ck_assert_int_eq(glob(SOURCE_ROOT "/programs/*/*.s", 0, NULL, &found), 0);
    for (char **path = found.gl_pathv; *path; path++) {
        Buffer source = {0};
        ck_assert_ptr_null(host_read_text(real_host(), *path, &source));
        assert_round_trip(assembled(*path, source.data, &settings, OWN_LENGTH), &settings);
        buffer_free(&source);
    }
    globfree(&found);
}
