// Counting one function alone, in an instruction set that was not made for it.
#include "emu/machine/stepping.h"
#include "tests/support/harness.h"

#define DATA ".data\nX: .space 4096\n.text\n"
// It begins with its loop.
#define SCALE "scale: LV V1,R1\nMULTSV V2,F0,V1\nSV R1,V2\nSUBI R2,R2,1\nBNEZ R2,scale\n"
#define CALL "ADDI R1,R0,X\nADDI R2,R0,3\nJAL scale\nLV V3,R1\nADDV V3,V3,V3\nADDD F2,F2,F2\n"

static Run *run_focused(const char *source, const char *machine, const char *function) {
    Run *run = run_source(source, machine, OWN_LENGTH);
    machine_destroy(run->machine);
    run->machine = machine_create(&run->image, &run->settings, &(RunOptions){.function = function});
    run->result = machine_run(run->machine);
    return run;
}

TEST_EACH(each_call_costs_what_the_function_does_alone, 2) {
    int64_t alone = cycles_of(DATA "ADDI R1,R0,X\nADDI R2,R0,3\n" SCALE, "textbook", OWN_LENGTH);
    Run *run = run_focused(_i ? DATA CALL CALL "HALT\n" SCALE "JR R31\n"
                              : DATA CALL "HALT\n" SCALE "JR R31\n",
                           "textbook", "scale");
    const RunResult *result = run->result;
    uint64_t calls = (uint64_t)_i + 1;
    ck_assert_uint_eq(result->calls, calls);
    ck_assert_int_eq(result->timing.cycles, alone * (_i + 1));
    ck_assert_uint_eq(result->instructions, 16 * calls);
    ck_assert_uint_eq(result->vector_instructions, 9 * calls);
    ck_assert_uint_eq(result->flops, calls * 3 * 64);
    ck_assert_uint_eq(result->timing.strips, 3 * calls);
    run_free(run);
}

// `down` calls `again`, and so its inner calls return to the same place as the outer one.
static const char recursive[] = ".data\nstack: .space 256\n.text\n"
                                "ADDI R29,R0,stack+256\nADDI R1,R0,3\nJAL again\nHALT\n"
                                "again: SUBI R29,R29,4\nSW 0(R29),R31\nJAL down\n"
                                "LW R31,0(R29)\nADDI R29,R29,4\nJR R31\n"
                                "down: SUBI R1,R1,1\nBNEZ R1,again\nJR R31\n";

TEST(a_call_from_within_is_part_of_the_first) {
    Run *run = run_focused(recursive, "pipeline", "down");
    ck_assert_uint_eq(run->result->calls, 1);
    ck_assert_uint_eq(run->result->instructions, 3 * 2 + 1 + 2 * 6);
    run_free(run);
}

TEST(a_run_in_single_steps_and_copies_counts_the_same) {
    Run *run = run_focused(DATA CALL CALL "HALT\n" SCALE "JR R31\n", "pipeline banks=8", "scale");
    Machine *first =
        machine_create(&run->image, &run->settings, &(RunOptions){.function = "scale"});
    machine_start(first);
    Machine *machine = machine_copy(first, NULL);
    while (!machine_result(machine)) {
        Machine *copy = machine_copy(machine, NULL);
        machine_destroy(machine);
        machine = copy;
        machine_advance(machine, 1, NULL);
    }
    ck_assert_int_eq(machine_result(machine)->timing.cycles, run->result->timing.cycles);
    ck_assert_uint_eq(machine_result(machine)->instructions, run->result->instructions);
    machine_destroy(machine);
    machine_destroy(first);
    run_free(run);
}

static const struct {
    const char *source, *function, *says;
    bool refused;
} mistakes[] = {
    {DATA "HALT\n" SCALE, "scale", "never called", false},
    {DATA "HALT\n" SCALE, "scales", "no function", true},
    {DATA "HALT\n" SCALE, "X", "labels data", true},
    {"main: BARRIER\n", "main", "network", true},
};

TEST_EACH(what_cannot_be_counted_is_explained, COUNT_OF(mistakes)) {
    Run *run = run_focused(mistakes[_i].source, "pipeline", mistakes[_i].function);
    ck_assert_int_eq(run->result->refused, mistakes[_i].refused);
    ck_assert_int_eq(run->result->timing.cycles, 0);
    ck_assert_ptr_nonnull(
        strstr(run->result->diagnostics.list.items[0].message, mistakes[_i].says));
    run_free(run);
}
