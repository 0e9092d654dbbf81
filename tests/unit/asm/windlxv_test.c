// Programs in the style of WinDLXV, and the delay slot that some of them assume.
#include "tests/support/harness.h"

static const struct {
    const char *file, *printed;
} examples[] = {
    {"programs/windlxv/daxpy.s", "Y[69] = 242\n"},
    {"programs/windlxv/delayed.s", "30\n"},
    {"programs/windlxv/scalars.s", "-15 2147483640 b\n-4 67108864 1001\n26 35 abc\nDLX says ok\n"
                                   "-130 65534 8000fffe\n-4.25 3.75\n16 21 1a\n"},
    {"programs/windlxv/vectors.s",
     "16 4 2 -4\n12 6 4.25 -4\n3 -2 -0.75 1\n-12 8 3 -4\n0.25 -1 4 0.5\n1 3 5 7\n8 2 -2 4\n"
     "mask 2 has 1\nmask d has 3\nmask 9 has 2\nmask 4 has 1\nmask b has 3\nmask 6 has 2\n"
     "mask 1 has 1\nmask e has 3\nmask a has 2\nmask 4 has 1\nmask b has 3\nmask 5 has 2\n"
     "4 -2 8 -1\n4 0 0 -1\n"},
};

TEST_EACH(examples_print_what_their_comments_say, COUNT_OF(examples)) {
    static const char *const machines[] = {"pipeline", "textbook", "cray1"};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        Run *run = run_file(examples[_i].file, machines[i], OWN_LENGTH);
        ck_assert_str_eq(buffer_text(run->result->output), examples[_i].printed);
        ck_assert(run->result->scalars_folded || !run->result->diagnostics.list.count);
        run_free(run);
    }
}

// The block starts on either half of a doubleword.
TEST_EACH(a_double_may_follow_a_format_at_any_word, 4) {
    Buffer source = {0};
    buffer_printf(&source,
                  ".data\nf: .asciiz \"%%g %%d %%g\"\n.align 3\n.space %d\np: .word f\n%s\n"
                  ".text\nL.D F0,#2.5\nLI R1,7\nSD v,F0\nSW v+8,R1\nLD F2,v\nADDD F2,F2,F2\n"
                  "SD v+12,F2\nLA R14,p\nTRAP 5",
                  _i % 2 * 4, _i / 2 ? "v: .space 20" : "v: .space 8\nn: .space 4\nw: .space 8");
    Run *run = run_source(source.data, "pipeline", OWN_LENGTH);
    ck_assert_str_eq(buffer_text(run->result->output), "2.5 7 5");
    run_free(run);
    buffer_free(&source);
}

TEST(any_other_misaligned_double_faults) {
    Run *run = run_source(".data\nn: .word 3\nv: .space 8\n.text\nSD v,F0", "pipeline", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_FAULT);
    run_free(run);
}

static const struct {
    const char *source, *plain, *delayed;
} slots[] = {
    {"J on\nPRINT 1\nPRINT 2\non: PRINT 3", "3\n", "1\n3\n"},
    {"BNEZ R0,on\nPRINT 1\nPRINT 2\non: PRINT 3", "1\n2\n3\n", "1\n2\n3\n"},
    // The condition and a register's target are read before the slot changes them.
    {"LI R1,0\nBEQZ R1,on\nLI R1,5\nPRINT 2\non: PRINT R1", "0\n", "5\n"},
    {"LI R1,on\nJR R1\nLI R1,0\nPRINT 2\non: PRINT 3", "3\n", "3\n"},
    {"JAL f\nNOP\nf: PRINT R31", "260\n", "264\n"},
    {"LI R1,f\nJALR R1\nPRINT R31\nf: NOP", "", "268\n"},
    // Reached by a jump, the instruction in a slot is an ordinary one.
    {"J in\nNOP\nJ out\nin: PRINT 1\nPRINT 2\nout: NOP", "1\n2\n", "1\n2\n"},
    {"LI R1,2\ntop: PRINT R1\nSUBI R1,R1,1\nBNEZ R1,top", "2\n1\n", "2\n1\n"},
};

TEST_EACH(the_slot_runs_before_the_branch_takes_effect, COUNT_OF(slots)) {
    Run *plain = run_source(slots[_i].source, "pipeline", OWN_LENGTH);
    Run *delayed = run_source(slots[_i].source, "pipeline asm.delay_slot=true", OWN_LENGTH);
    ck_assert_str_eq(buffer_text(plain->result->output), slots[_i].plain);
    ck_assert_str_eq(buffer_text(delayed->result->output), slots[_i].delayed);
    run_free(plain);
    run_free(delayed);
}

// With a latency of 3 the branch starts in cycle 0 and resolves in cycle 3. The slot takes cycle 1.
TEST(the_slot_overlaps_the_branch) {
    static const char source[] = "BNEZ R0,on\nNOP\non: NOP";
    ck_assert_int_eq(cycles_of(source, "pipeline scalar.branch=3", OWN_LENGTH), 5);
    ck_assert_int_eq(cycles_of(source, "pipeline scalar.branch=3 asm.delay_slot=on", OWN_LENGTH),
                     4);
    ck_assert_int_eq(cycles_of(source, "pipeline scalar.branch=2 asm.delay_slot=on", OWN_LENGTH),
                     3);
}

TEST(a_vector_in_the_slot_belongs_to_the_strip_that_ends) {
    Run *run = run_source("LI R1,2\ntop: LV V1,Rx\nSUBI R1,R1,1\nBNEZ R1,top\nADDV V2,V1,V1",
                          "pipeline asm.delay_slot=on", OWN_LENGTH);
    ck_assert_uint_eq(run->trace.events.count, 4);
    for (size_t i = 0; i < 4; i++)
        ck_assert_uint_eq(run->trace.events.items[i].schedule.strip, 1 + i / 2);
    run_free(run);
}
