#include "tests/support/classroom.h"

#define DAXPY_LAB                                                                                  \
    "format: 1\nreference: solution.s\ndata:\n  A: {values: [2.5]}\n"                              \
    "  X: {length: N, random: [-9, 9]}\n  Y: {length: N, random: [-9, 9]}\noutputs: [Y]\n"
#define TESTED(keys) DAXPY_LAB "tests: [{define: {N: 100}, " keys "}]\n"
#define PLAIN TESTED("points: 1")
#define ALONE(keys) "format: 1\ntests: [{" keys "}]\n"
#define TWO_NODES                                                                                  \
    "set: {net.topology: 'linear:2'}, data: {X: {values: [[1], [2]]}, Y: {length: 1}}, "
#define NYU                                                                                        \
    "machine: nyu, data: {A: {values: [1, 2], at: VDMEM+4}, SDMEM: {values: [4, 2, 8]}, "          \
    "B: {length: 2, at: VDMEM + 8}}, expect: {B: [2, 4]}"
#define NYU_DOUBLING                                                                               \
    "LS SR1 SR0 0\nLS SR2 SR0 1\nLS SR3 SR0 2\nMTCL SR2\nLV VR1 SR1\nADDVV VR1 VR1 VR1\n"

#define CALLED(keys)                                                                               \
    ALONE("set: {asm.dialect: riscv, memory_bytes: 1048576}, call: f, arguments: {a0: X, a1: Y}, " \
          "data: {X: {type: int64, values: [7, 8]}, Y: {type: int64, length: 2}}, expect: {Y: "    \
          "[7, 8]}" keys)
#define COPYING "f: vsetivli zero, 2, e64, m1, ta, ma\nvle64.v v8, (a0)\nvse64.v v8, (a1)\n"

#define MAXIMUM(keys)                                                                              \
    ALONE("data: {X: {values: [-1, 2]}, Y: {length: 2}}, expect: {Y: [0, 2]}, " keys)
#define BY_MAX "LI VLR,2\nLV V1,X\nMAXVS.D V1,V1,#0\nSV V1,Y\n"

static const struct {
    const char *assignment, *source;
    Verdict verdict;
    const char *says;
} cases[] = {
    {PLAIN, RIGHT_DAXPY, VERDICT_PASSED, ""},
    // The grader's labels and defines replace the student's, in any letter case.
    {PLAIN, ".equ n, 2\n.data\na: .double 1\nx: .double 1, 2\ny: .space 16\n.text\n" RIGHT_DAXPY,
     VERDICT_PASSED, ""},
    {PLAIN, ".data\nx: .double 3\nX: .space 8\n.text\nS.D F9,x\n" RIGHT_DAXPY, VERDICT_PASSED, ""},
    {PLAIN, ".equ X, 0x1000\n" RIGHT_DAXPY, VERDICT_PASSED, ""},
    {PLAIN, "X: " RIGHT_DAXPY, VERDICT_ERROR, "cannot label code"},
    {PLAIN, "LV V1,Rx\n", VERDICT_ERROR, "'Rx'"},
    {PLAIN, ".untimed\n" RIGHT_DAXPY, VERDICT_ERROR, "cannot use .untimed"},
    {PLAIN, ".macro m\nm\nm\n.endm\nm\n", VERDICT_ERROR, "nested too deeply"},
    {PLAIN, ".rept 60000\n.rept 60000\nNOP\n.endr\n.endr\n", VERDICT_ERROR, "the limit is 62500"},
    {PLAIN, "LI R1,1\nLV V1,R1\n", VERDICT_FAULT, "misaligned"},
    {PLAIN, "top: J top\n", VERDICT_LIMIT, "after 100000 instructions"},
    {PLAIN, "top: PRINT V1\nJ top\n", VERDICT_LIMIT, "printed more than"},
    {PLAIN, "top: SD R1,0(R1)\nDADDI R1,R1,#16384\nJ top\n", VERDICT_LIMIT, "no more memory"},
    {TESTED("max_instructions: 10"), RIGHT_DAXPY, VERDICT_LIMIT, "after 10 instructions"},
    {ALONE("max_instructions: 5, data: {Y: {length: 1}}, expect: {Y: 0}"),
     "LI R1,8\nLI R2,100000\nADDM R1,R1,R1,R2\nHALT\n", VERDICT_PASSED, ""},
    {PLAIN, ".data\nN: .word 5\n", VERDICT_ERROR, "a constant of the assignment"},
    // A store counts even if it changes nothing, and a masked-off element does not.
    {PLAIN, DAXPY_WITH("SV V1,R1\n", ""), VERDICT_OVERRUN, "into the input X, at X[0]"},
    {PLAIN, RIGHT_DAXPY "SB R0,Y-1\n", VERDICT_OVERRUN, "before the start of Y, at Y[-1]"},
    {PLAIN, RIGHT_DAXPY "S.D F0,Y+8*(N+63)\n", VERDICT_OVERRUN, "past the end of Y, at Y[163]"},
    {PLAIN, RIGHT_DAXPY "SNEVV V1,V1\nSV V1,X\n", VERDICT_PASSED, ""},
    {TESTED("scratch: [X]"), DAXPY_WITH("SV V2,R1\n", ""), VERDICT_PASSED, ""},
    {PLAIN, RIGHT_DAXPY "S.D F0,Y+8*70\n", VERDICT_WRONG, "Y[70] is 2.5 and should be"},
    {PLAIN, RIGHT_DAXPY "S.D F0,Y+8*70\n", VERDICT_WRONG, "last written by s.s:16"},
    {PLAIN, DAXPY_WITH("ADDVS V4,V4,#1e-6\n", ""), VERDICT_WRONG, "100 of 100"},
    {PLAIN, DAXPY_WITH("ADDVS V4,V4,#1e-10\n", ""), VERDICT_PASSED, ""},
    {TESTED("tolerance: 1e-5"), DAXPY_WITH("ADDVS V4,V4,#1e-6\n", ""), VERDICT_PASSED, ""},
    {TESTED("tolerance: 1e9"), DAXPY_WITH("DIVVV V4,V9,V9\n", ""), VERDICT_WRONG, "is nan"},
    {PLAIN, DAXPY_WITH("", "HALT\n"), VERDICT_WRONG, "remainder after the full strips"},
    {ALONE("define: {W: 16}, data: {M: {length: W*W, random: [1, 2]}, C: {length: W}}, expect: {C: "
           "0}"),
     "LI VLR,W\nLI R2,W\nLA R1,M\nLVWS V1,(R1,R2)\nSV V1,C\n", VERDICT_WRONG, "counts words"},
    // Rules count what ran, under any spelling.
    {TESTED("forbid: [MULTSV]"), RIGHT_DAXPY, VERDICT_RULE, "s.s:7"},
    {TESTED("forbid: [MULVV.D, MUL.D]"), RIGHT_DAXPY, VERDICT_PASSED, ""},
    {TESTED("forbid: [LVI]"), RIGHT_DAXPY "HALT\nLVI V1,(R1+V2)\n", VERDICT_PASSED, ""},
    {TESTED("require: [LVI]"), RIGHT_DAXPY "HALT\nLVI V1,(R1+V2)\n", VERDICT_RULE, "no LVI"},
    {MAXIMUM("require: SGTV"), BY_MAX "LI VLR,0\nSGTVS.D V1,#0\n", VERDICT_RULE, "no elements"},
    {MAXIMUM("require: MULV"), BY_MAX "SNEVV V1,V1\nMULV V2,V1,V1\n", VERDICT_RULE, "no elements"},
    {MAXIMUM("require: ADDM"), BY_MAX "ADDM R1,R1,R1,R0\n", VERDICT_RULE, "no elements"},
    {MAXIMUM("require: SGTV"), "LI VLR,2\nLV V1,X\nSLTVV.D V0,V1\nSV V1,Y\n", VERDICT_PASSED, ""},
    {MAXIMUM("require: SGTVS"), "LI VLR,2\nLV V1,X\nSLTSV.D F0,V1\nSV V1,Y\n", VERDICT_PASSED, ""},
    {MAXIMUM("require: BGTZ"), BY_MAX "BLTZ R0,end\nend: HALT\n", VERDICT_RULE, "no BGTZ"},
    {MAXIMUM("require: [[SGTV, MAXV], SV]"), BY_MAX, VERDICT_PASSED, ""},
    {MAXIMUM("require: [[SGTV, MINV], SV]"), BY_MAX, VERDICT_RULE, "no SGTV/MINV"},
    // The reference has nothing to multiply either.
    {DAXPY_LAB "tests: [{define: {N: 0}, require: MULV}]\n", RIGHT_DAXPY, VERDICT_PASSED, ""},
    {TESTED("forbid: vector"), RIGHT_DAXPY, VERDICT_RULE, "s.s:6"},
    {TESTED("max_cycle_ratio: 1"), RIGHT_DAXPY, VERDICT_PASSED, ""},
    {TESTED("max_cycle_ratio: 1"), DAXPY_WITH("LV V9,R1\n", ""), VERDICT_SLOW, "at most"},
    {TESTED("max_cycles: 100, max_cycle_ratio: 2"), RIGHT_DAXPY, VERDICT_SLOW, "at most 100."},
    // A sum that takes in a guard is wrong.
    {ALONE("data: {X: {values: [1, 2]}, S: {length: 1}}, expect: {S: 3}"),
     "LI VLR,3\nLV V1,X\nSUMV F0,V1\nS.D F0,S\n", VERDICT_WRONG, "S[0] is 7780"},
    {ALONE("data: {H: {type: int16, values: [-2, 5], at: 0x2000}}, expect: {H: [-2, -2]}"),
     "LH R1,0x2000(R0)\nSH R1,H+2\n", VERDICT_PASSED, ""},
    {ALONE(TWO_NODES "expect: {Y: [[1], [2]]}"), "L.D F0,X\nS.D F0,Y\n", VERDICT_PASSED, ""},
    {ALONE(TWO_NODES "expect: {Y: [1]}"), "L.D F0,X\nS.D F0,Y\n", VERDICT_WRONG,
     "Y[0] on node 1 is 2"},
    {ALONE(TWO_NODES "expect: {Y: [1]}, outputs: {Y: [0]}"), "L.D F0,X\nS.D F0,Y\n", VERDICT_PASSED,
     ""},
    {ALONE(TWO_NODES "expect: {Y: [0]}"), "RECV R1,R0\n", VERDICT_DEADLOCK, "nobody sends"},
    // In a small memory, a function's stack and heap are still clear of the data.
    {CALLED(""),
     COPYING
     "li t0, 1000\nmv t1, sp\n1: addi t1, t1, -8\nsd t0, (t1)\naddi t0, t0, -1\nbnez t0, 1b\nret\n",
     VERDICT_PASSED, ""},
    {CALLED(""),
     COPYING "li a0, 0\nli a7, 214\necall\nmv t0, a0\nli t1, 200000\nadd a0, a0, t1\necall\n"
             "sd t0, -8(a0)\nbne a0, t0, 1f\nebreak\n1: ret\n",
     VERDICT_PASSED, ""},
    // Every field of a segment is a store, and so is an atomic update.
    {CALLED(""),
     COPYING "addi a1, a1, 8\nvsetivli zero, 1, e64, m1, ta, ma\nvle64.v v8, (a1)\nvmv.v.i v4, "
             "0\nvsuxseg2ei64.v v8, (a1), v4\nret\n",
     VERDICT_OVERRUN, "past the end of Y, at Y[2]"},
    {CALLED(""), COPYING "amoadd.d t0, zero, (a0)\nret\n", VERDICT_OVERRUN, "into the input X"},
    {CALLED(", forbid: [ecall]"),
     COPYING
     "li a0, 33\naddi sp, sp, -16\nsd ra, (sp)\ncall putchar\nld ra, (sp)\naddi sp, sp, 16\nret\n",
     VERDICT_RULE, "ecall"},
    // A system call cannot do the work.
    {CALLED(""), "f: mv t0, a0\nmv a0, a1\nmv a1, t0\ntail sprintf\n", VERDICT_FAULT,
     "system call write memory"},
    {CALLED(""), "f: mv a0, a1\nli a1, 8\nli a7, 278\necall\nret\n", VERDICT_FAULT,
     "system call write memory"},
    // A handler is watched too.
    {ALONE(TWO_NODES "expect: {Y: [0]}"), "SENDAM R0,h,R0\nHALT\nh: SD R0,X\nRETAM\n",
     VERDICT_OVERRUN, "s.s:3"},
    {ALONE(TWO_NODES "forbid: [SUMV]"), "SENDAM R0,h,R0\nHALT\nh: SUMV F0,V1\nRETAM\n",
     VERDICT_RULE, "s.s:3"},
    {ALONE(NYU ", require: [MTCL, ADDVV], forbid: [ADDVS]"), NYU_DOUBLING "SV VR1 SR3\n",
     VERDICT_PASSED, ""},
    {ALONE(NYU), NYU_DOUBLING "SV VR1 SR1\n", VERDICT_OVERRUN, "into the input A"},
    {ALONE(NYU), NYU_DOUBLING, VERDICT_WRONG, "B[0] is 0 and should be 2"},
};

TEST_EACH(a_program_gets_the_first_verdict_that_applies, COUNT_OF(cases)) {
    Assignment assignment = assignment_from(cases[_i].assignment);
    Buffer message = {0};
    Mark mark = judge_program(&(Program){"s.s", cases[_i].source}, assignment.tests.items,
                              (Judging){0}, &message);
    ck_assert_msg(mark.verdict == cases[_i].verdict &&
                      strstr(buffer_text(&message), cases[_i].says),
                  "%s: %s", verdict_names[mark.verdict], buffer_text(&message));
    ck_assert_double_eq(mark.score, mark.verdict == VERDICT_PASSED);
    buffer_free(&message);
    assignment_free(&assignment);
}

// The only digits left are the line number's.
TEST_EACH(a_hidden_test_shows_no_data, 7) {
    static const char *const sources[] = {
        "S.D F0,Y+N*8-8\n",
        "S.D F0,Y+N*8\n",
        "L.D F0,X+N\n",
        "SLL R0,R0,#N\n",
        "top: J top\n",
        ".macro m\n.endm\n.rept N\nm\n.endr\n.macro n\nJ at\\@\n.endm\nn\n",
        ".macro m\n.endm\n.rept N\nm\n.endr\n.macro n\nat\\@: SD R0,X+0*at\\@\n.endm\nn\n"};
    Assignment assignment = assignment_from(TESTED("hidden: true"));
    for (int reveal = 0; reveal <= 1; reveal++) {
        Buffer message = {0};
        Mark mark = judge_program(&(Program){"s.s", sources[_i]}, assignment.tests.items,
                                  (Judging){reveal}, &message);
        ck_assert_int_ne(mark.verdict, VERDICT_PASSED);
        ck_assert_msg((strstr(message.data, "100") != NULL) == reveal, "%s", message.data);
        const char *place = strstr(message.data, "s.s:");
        const char *rest = place ? place + strlen("s.s:7") : message.data;
        ck_assert_msg(reveal || !strpbrk(rest, "0123456789"), "%s", message.data);
        buffer_free(&message);
    }
    assignment_free(&assignment);
}

TEST_EACH(partial_credit_falls_in_a_straight_line, 5) {
    static const struct {
        int instructions;
        double score;
    } points[] = {{10, 4}, {11, 3.86}, {25, 2}, {39, 0.13}, {40, 0}};
    Assignment assignment = assignment_from(ALONE("points: 4, max_cycles: 10, zero_cycles: 40"));
    Buffer source = {0};
    Buffer message = {0};
    buffer_printf(&source, ".rept %d\nNOP\n.endr\n", points[_i].instructions);
    Mark mark = judge_program(&(Program){"s.s", source.data}, assignment.tests.items, (Judging){0},
                              &message);
    ck_assert_int_eq(mark.cycles, points[_i].instructions);
    ck_assert_double_eq(mark.score, points[_i].score);
    buffer_free(&source);
    buffer_free(&message);
    assignment_free(&assignment);
}

static Mark judge_text(const char *source, const Test *test, Judging judging, const char *says) {
    Buffer message = {0};
    Mark mark = judge_program(&(Program){"s.s", source}, test, judging, &message);
    ck_assert_msg(strstr(buffer_text(&message), says), "%s", buffer_text(&message));
    buffer_free(&message);
    return mark;
}

static const char *printed(Arena *arena, const Test *test, size_t index) {
    const DataArray *array = array_last(&test->arrays);
    Buffer text = {0};
    element_print(&text, array->type, array_element(array, array->expected, index));
    const char *kept = arena_string(arena, text.data);
    buffer_free(&text);
    return kept;
}

TEST(the_handouts_answers_earn_nothing_and_only_they_are_quoted) {
    Assignment assignment = assignment_from(DAXPY_LAB "tests: [{define: {N: 1}}]\n");
    const Test *test = assignment.tests.items;
    Arena arena = {0};
    const char *known = printed(&arena, test->practice, 0);
    const char *pasted = arena_printf(&arena, "LI.D F0,%s\nS.D F0,Y\n", known);
    ck_assert_int_eq(judge_text(pasted, test->practice, (Judging){0}, "").verdict, VERDICT_PASSED);
    ck_assert_double_eq(judge_text(pasted, test, (Judging){0}, "An element of Y").score, 0);
    judge_text("HALT\n", test, (Judging){0}, known);
    judge_text("HALT\n", test, (Judging){.reveal = true}, printed(&arena, test, 0));
    judge_text("HALT\n", test, (Judging){.language = LANGUAGE_CHINESE}, "没有任何一行写过它");
    arena_free(&arena);
    assignment_free(&assignment);
}

// S = the sum of X[i]^2 or of X[i], from one end or the other, less any that are skipped.
static const char *float_sum(Arena *arena, bool squares, bool backwards, int skipped) {
    return arena_printf(arena,
                        "LA R1,X+%s\nLI R2,N-%d\nnext: L.S F2,0(R1)\n%sADD.S F0,F0,F2\n"
                        "DADDI R1,R1,#%d\nDSUBI R2,R2,#1\nBNEZ R2,next\nS.S F0,S\n",
                        backwards ? "4*N-4" : "0", skipped, squares ? "MUL.S F2,F2,F2\n" : "",
                        backwards ? -4 : 4);
}

TEST_EACH(the_tolerance_allows_another_order_and_no_less_work, 60) {
    static const char *const data[] = {"random: [-1, 1]", "random: [1e-12, 9e-12]",
                                       "random: [-1e12, 1e12]", "random: [-1e-15, 1e-15]",
                                       "values: 0.1"};
    enter_scratch();
    Arena arena = {0};
    bool squares = _i % 2;
    put_file("sum.s", float_sum(&arena, squares, false, 0));
    put_file("a.yaml", arena_printf(&arena,
                                    "{format: 1, reference: sum.s, seed: %d, outputs: S, data: {X: "
                                    "{type: float, length: N, %s}, S: {type: float, length: 1}}, "
                                    "tests: [{define: {N: %d}}]}",
                                    _i, data[_i % COUNT_OF(data)], 20 + _i * _i));
    Assignment assignment = assignment_at("a.yaml");
    const char *const sources[] = {float_sum(&arena, squares, true, 0),
                                   float_sum(&arena, squares, false, 9), "HALT\n"};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        ck_assert_int_eq(judge_text(sources[i], assignment.tests.items, (Judging){0}, "").verdict,
                         i ? VERDICT_WRONG : VERDICT_PASSED);
    assignment_free(&assignment);
    arena_free(&arena);
    leave_scratch();
}

TEST(the_tolerance_allows_for_terms_that_cancel) {
    enter_scratch();
    Arena arena = {0};
    put_file("sum.s", float_sum(&arena, false, false, 0));
    put_file("a.yaml", "{format: 1, reference: sum.s, outputs: S, tests: [{define: {N: 4}}], data: "
                       "{X: {type: float, values: [1000.1, 0.2, -1000.1, -0.2]}, S: {type: float, "
                       "length: 1}}}");
    Assignment assignment = assignment_at("a.yaml");
    const Test *test = assignment.tests.items;
    ck_assert_double_eq(judge_text(float_sum(&arena, false, true, 0), test, (Judging){0}, "").score,
                        1);
    ck_assert_double_eq(
        judge_text(float_sum(&arena, false, false, 1), test, (Judging){0}, "").score, 0);
    assignment_free(&assignment);
    arena_free(&arena);
    leave_scratch();
}
