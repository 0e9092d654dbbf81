// Whatever a program prints in an endless loop, it stops at the limit on output, and soon.
#include "tests/support/harness.h"

enum { OUTPUT_BYTES = 5000 };

static const struct {
    const char *format, *statement;
    bool prints;
} loops[] = {
    {"", "PRINT R1", true},     {"", "PRINT F1", true},     {"", "PRINT V1", true},
    {"", "PRINT VLR", true},    {"", "PRINT VM", true},     {"", "LI VLR,0\nPRINT V1", true},
    {"x", "TRAP 5", true},      {"%1000d", "TRAP 5", true}, {"%s", "TRAP 5", true},
    {"%.900f", "TRAP 5", true}, {"", "TRAP 5", false},      {"%.0s%.0s", "TRAP 5", false},
};

TEST_EACH(the_loop_stops_at_the_limit, COUNT_OF(loops)) {
    Buffer source = {0};
    buffer_printf(&source,
                  ".data\nF: .asciiz \"%s\"\nS: .space 100000,'s'\n.byte 0\nP: .word F, S, S, S\n"
                  ".text\nLA R14,P\ntop: %s\nJ top",
                  loops[_i].format, loops[_i].statement);
    Settings settings = settings_default();
    Image image = {0};
    Diagnostics diagnostics = {0};
    ck_assert(experiment_assemble(&(Experiment){"test.s", source.data}, &settings, OWN_LENGTH,
                                  &image, &diagnostics));
    Machine *machine =
        machine_create(&image, &settings, &(RunOptions){.max_output_bytes = OUTPUT_BYTES});
    const RunResult *result = machine_run(machine);
    ck_assert_int_eq(result->status, STATUS_LIMIT);
    ck_assert_uint_eq(result->output->length, loops[_i].prints ? OUTPUT_BYTES : 0);
    ck_assert_uint_le(result->instructions, 6ULL * OUTPUT_BYTES);
    ck_assert_str_eq(array_last(&result->diagnostics.list)->hint,
                     "is it printing in an endless loop?");
    machine_destroy(machine);
    image_free(&image);
    diagnostics_free(&diagnostics);
    buffer_free(&source);
}
