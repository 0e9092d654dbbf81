// What a program computes depends on MVL and on no other setting.
#include "isa/dlxv/table.h"
#include "tests/property/generate/runs.h"

enum { MACHINES = 6 };

TEST_EACH(values_do_not_depend_on_timing, 200) {
    Random random = {(uint64_t)_i};
    Settings plain = settings_default();
    plain.mvl = random_between(&random, 1, MOST_MVL);
    Image image = random_program_image(&random, &plain);
    Finished expected = run_image(&image, &plain, (RunOptions){.kernels = portable_kernels});
    for (int i = 0; i < MACHINES; i++) {
        Settings settings = random_machine(&random, plain.mvl);
        RunOptions options = {0};
        Trace trace = {.scope = TRACE_EVERYTHING};
        if (i % 2)
            trace_listen(&trace, &options);
        Finished actual = run_image(&image, &settings, options);
        const char *difference = value_difference(expected, actual, &image, plain.mvl);
        ck_assert_msg(!difference, "machine %d changes the %s", i, difference);
        machine_destroy(actual.machine);
        trace_free(&trace);
    }
    machine_destroy(expected.machine);
    image_free(&image);
}

// The properties would say little if the programs faulted early or left instructions out.
TEST(random_programs_mostly_halt_and_run_every_vector_instruction) {
    enum { PROGRAMS = 200 };
    bool ran[OPCODE_LIMIT][TYPE_COUNT] = {0};
    int halted = 0;
    for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
        Random random = {seed};
        Settings settings = random_machine(&random, 8);
        Image image = random_program_image(&random, &settings);
        RunOptions options = {0};
        Trace trace = {.scope = TRACE_VECTORS};
        trace_listen(&trace, &options);
        Finished run = run_image(&image, &settings, options);
        halted += run.result->status == STATUS_HALTED;
        array_each (event, &trace.events) {
            const Instruction *instruction = &image.code.items[event->instruction];
            ran[instruction->opcode][instruction->type] = true;
        }
        machine_destroy(run.machine);
        trace_free(&trace);
        image_free(&image);
    }
    ck_assert_int_gt(halted, PROGRAMS * 3 / 4);
    for (size_t opcode = 0; opcode < OPCODE_LIMIT; opcode++) {
        const InstructionInfo *info = &instruction_table[opcode];
        for (ElementType type = 0;
             type < TYPE_COUNT && ((info->traits & (TRAIT_VECTOR | TRAIT_STREAM)) == TRAIT_VECTOR);
             type++)
            if (info->unit_class < CLASS_NET &&
                (info_takes_type(info, type) || type == info_default_type(info)))
                ck_assert_msg(ran[opcode][type], "no %s of %s", info->spellings, type_name(type));
    }
}
