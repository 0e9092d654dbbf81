// Each kind of mistake is named at its line, and the right programs that resemble it draw nothing.
#include "tests/support/harness.h"

// This follows the code, which begins on line 2.
static const char data[] = ".data\n"
                           "X: .double 1.5, 2, 3, 4\n"
                           "Xend:\n"
                           "Y: .double 5, 6, 7, 8\n"
                           "Singles: .float 1.5, 2, 3, 4, 5, 6, 7, 8\n"
                           "Words: .word 1, 2, 3, 4, 5, 6, 7, 8\n"
                           "Longs: .dword 0, 8, 16, 24\n"
                           "Room: .space 64\n"
                           "Zeros: .fill 8, 8, 0\n"
                           "first: .double 1\n"
                           "second: .double 2\n"
                           "Table: .word X, Y\n"
                           "Real: .asciiz \"%g\\n\"\n"
                           "Whole: .asciiz \"%d\\n\"\n"
                           ".align 3\n"
                           "RealCall: .word Real\n"
                           "slot: .space 12\n"
                           "WholeCall: .word Whole, 0\n"
                           ".data 0x3000\n"
                           ".space 64\n";

typedef struct {
    const char *code;
    uint32_t line; // of the code, from 1; 0 for a right program
    const char *words;
} Case;

#define LOOP(count, body) "LI R9," count "\nagain: " body "\nSUBI R9,R9,1\nBNEZ R9,again\n"

static const Case cases[] = {
    // A store to a stack gives no type to the words around it.
    {".data 0x800\n.space 64\nRoomEnd:\nTop: .word 0\n.align 3\n.text\n"
     "LA R29,Top\nLI R4,5\nSW -8(R29),R4\nLV V1,-32(R29)\nADDV.W V2,V1,V1"},
    // Types.
    {"LV V1,Singles\nADDV V2,V1,V1", 2, "8 bytes at a time from singles"},
    {"LV V1,Singles\nADDV.S V2,V1,V1", 2, "8 bytes at a time from singles"},
    {"LV.S V1,Singles\nADDV V2,V1,V1", 2, "V1 as doubles, but it holds singles"},
    {"LV.S V1,Y\nADDV.S V2,V1,V1", 2, "4 bytes at a time from doubles"},
    {"LV V1,Words\nMULV V2,V1,V1", 2, "from 32-bit integers"},
    {"LV V1,X\nADDV.L V2,V1,V1", 2, "it holds doubles"},
    {"LV V1,X\nSRAVS V2,V1,#1", 2, "it holds doubles"},
    {"CVI V1,#8\nSUMV F0,V1", 2, "it holds 64-bit integers"},
    {"LV V1,Longs\nPRINT V1", 2, "it holds 64-bit integers"},
    {"LF F0,Singles\nLV V1,X\nMULSV V2,F0,V1", 3, "F0 as a double, but it holds a single"},
    {"LF F0,X\nADDF F2,F0,F0", 2, "4 bytes at a time from doubles"},
    {"LI R1,3\nMOVI2FP F0,R1\nMULTD F2,F0,F0", 3, "it holds an integer"},
    {"LI R1,-3\nMOVI2FP F0,R1\nMOVD F4,F0\nADDF F2,F4,F4", 4, "it holds an integer"},
    {"LD F0,X\nCVTI2D F2,F0", 2, "it holds a double"},
    {"LD F0,X\nMOVFP2I R1,F0\nADDI R2,R1,1", 3, "it holds a double"},
    {"LW R1,Singles\nMULT R2,R1,R1", 2, "it holds a single"},
    {"LD R1,Words\nDSUB R2,R1,R1", 2, "from 32-bit integers"},
    {"LD F0,X\nCVTD2I F0,F0\nLV V1,X\nADDSV V2,F0,V1", 4, "it holds a 32-bit integer"},
    {"LV.S V1,Singles\nSV.S V1,Room\nLV V2,Room\nADDV V2,V2,V2", 4, "from singles"},
    {"LV V1,Singles\nSV V1,Room\nLV V2,Room\nADDV V2,V2,V2", 4, "from singles"},
    {"LA R1,Room\n" LOOP("4", "SD 0(R1),R9\nADDI R1,R1,8") "LV V1,Room\nMULV V1,V1,V1", 8,
     "integers"},
    {"LV.S V1,Singles\nSV V1,Room", 2, "stores singles in 8 bytes"},
    {"LD F0,X\nSF Room,F0", 2, "stores a double in 4 bytes"},
    {"LV.W V1,Words\nSV V1,Words", 2, "stores 32-bit integers in 8 bytes"},
    {"CVI V1,#1\nSV V1,Y", 2, "where doubles are declared"},
    {"LV V1,X\nSV V1,Singles", 2, "where singles are declared"},
    {"LF F0,Singles\nSF slot,F0\nLA R14,RealCall\nTRAP 5", 4, "printf as a double"},
    {"LF F0,Singles\nSF WholeCall+4,F0\nLA R14,WholeCall\nTRAP 5", 4, "holds a single"},
    {"LA R1,Singles\nLA R2,Room\nLI R3,4\nADDM R2,R1,R1,R3", 4, "Singles as doubles"},
    {"LV.S V1,Singles\nSENDV.S R0,V1\nRECVV V2,R0\nADDV V2,V2,V2", 4, "holds singles"},
    {"LV V1,Longs\nALLREDUCEV V2,V1", 2, "holds 64-bit integers"},
    {"LV V1,X\n" LOOP("50000", "ADDV V2,V1,V1") "CVI V1,#1\nADDV V2,V1,V1", 7, "integers"},
    {"LV V1,Singles\nSV V1,Room\nLV.S V2,Room\nADDV.S V2,V2,V2"},
    {"LW R1,X\nLW R2,X+4\nSW Room,R1\nSW Room+4,R2\nLD F0,Room\nADDD F0,F0,F0"},
    {"LD R1,X\nSD Y,R1\nMOVI2FP F0,R1\nADDD F0,F0,F0"},
    {"LI R1,0x4000000000000000\nMOVI2FP F0,R1\nADDD F0,F0,F0"},
    {"MOVI2FP F0,R0\nADDD F0,F0,F0\nSD Y,R0\nSW Singles,R0"},
    {"MOVV V1,#0\nSV V1,Room\nLV.S V2,Room\nADDV.S V2,V2,V2\nADDV.L V3,V1,V1"},
    {"LV V1,X\nANDVS V2,V1,#0x7fffffffffffffff\nADDV V2,V2,V2"},
    {"LV V1,X\nSV V1,Zeros\nLV V2,Zeros\nADDV V2,V2,V2"},
    {"LV V1,Longs\nSV V1,Room\nLV V1,X\nSV V1,Room\nLV V2,Room\nADDV V2,V2,V2"},
    {"LV.W V1,Words\nADDV.L V2,V1,V1\nSV.W V2,Room\nLV.W V3,Room\nADDV.W V3,V3,V3"},
    {"LF F0,Singles\nSD Room,F0\nLD F2,Room\nADDF F2,F2,F2"},
    {"LF F0,Words\nCVTI2D F0,F0\nLW R1,Words\nLV V1,X\nMULVS V1,V1,R1\nMULVS V1,V1,F0"},
    {"MOVS2F F2,VM\nSD first,F2\nLD F4,first\nMOVF2S VM,F4"},
    {"LW R1,Longs+8\nADDI R1,R1,1"},
    {"ANDV V7,V6,V6\nSUMV F1,V7\nLV V1,X\nADDV V1,V1,V7"},
    // Pointers.
    {"LA R1,X\n" LOOP("5", "LD F0,0(R1)\nADDI R1,R1,8"), 3,
     "X+39, past the end of 'X' (32 bytes) and into 'Y'"},
    {"LI R1,0\n" LOOP("5", "LD F0,X(R1)\nADDI R1,R1,8"), 3, "past the end of 'X'"},
    {"LA R1,Longs+24\n" LOOP("3", "LD F0,0(R1)\nSUBI R1,R1,24"), 3, "before the start of 'Longs'"},
    {"LD F0,first+8", 1, "past the end of 'first'"},
    {"LD F0,X+32", 1, "past the end of 'X'"},
    {"LI R1,0\nLD F0,Singles-8(R1)", 2, "before the start of 'Singles'"},
    {"ADDI R1,R0,X\nLI R2,32\nADD R3,R2,R1\nMOVE R4,R3\nSD 0(R4),F0", 5, "past the end of 'X'"},
    {"LA R1,X\nSW Room,R1\nLI R1,0\nLW R2,Room\nLD F0,32(R2)", 5, "past the end of 'X'"},
    {"LW R1,Table\nADDI R1,R1,32\nLV V1,R1", 3, "past the end of 'X'"},
    {"LA R1,Y\nJAL get\nLA R1,X+32\nJAL get\nHALT\nget: LV V1,R1\nJR R31", 6, "the end of 'X'"},
    {"LI R2,16\nLA R1,X\nLVWS V1,(R1,R2)", 3, "past the end of 'X'"},
    {"CVI V2,#16\nLA R1,X\nLVI V1,(R1+V2)", 3, "past the end of 'X'"},
    {"MOVV.L V2,#40\nLA R1,X\nSVI (R1+V2),V1", 3, "past the end of 'X'"},
    {"LI R1,17\nMVTM VM,R1\nLI VLR,5\nSV V1,X", 4, "past the end of 'X'"},
    {"LI R1,0x1008\nLV V1,R1", 2, "past the end of 'X'"},
    {"LA R1,X\nLA R2,Room\nLI R3,5\nADDM R2,R1,R1,R3", 4, "past the end of 'X'"},
    {"LD R1,WholeCall+8", 1, "past the end of 'WholeCall'"},
    {"LA R1,X\nLA R2,Y\nSUB R3,R2,R1\nADD R1,R1,R3\nLV V1,R1"},
    {"LA R1,X\nADDI R2,R1,8\nSUB R3,R2,R1\nLD F0,Y(R3)"},
    {"LA R1,X\nADDI R1,R1,Y-X\nLV V1,R1"},
    {"LA R1,X\nADDI R1,R1,Y-X\nLD F0,32(R1)", 3, "past the end of 'Y'"},
    {"LA R1,X\nLA R2,Y\nSUB R3,R2,R1\nADD R1,R1,R3\nLD F0,32(R1)", 5, "past the end of 'Y'"},
    {"LA R1,X\n" LOOP("5", "LD F0,Y-X(R1)\nADDI R1,R1,8"), 3, "past the end of 'Y'"},
    {"LA R1,Singles\nSUBI R1,R1,Singles-Y\nLD F0,32(R1)", 3, "past the end of 'Y'"},
    {"LA R1,Singles\nADDI R1,R1,Words-Singles\n" LOOP("8", "SUBI R1,R1,4\nLF F0,0(R1)")},
    {"LHI R1,X>>16\nORI R1,R1,X&0xffff\nLD F0,32(R1)", 3, "past the end of 'X'"},
    {"LHI R1,Y>>16\nNOP\nADDUI R2,R1,Y&0xffff\nLD F0,32(R2)", 4, "past the end of 'Y'"},
    {"LHI R1,(Y+32)>>16\nORI R1,R1,(Y+32)&0xffff\nLV V1,-32(R1)"},
    {"LA R1,X\nLV V1,Y-X(R1)"},
    {"LI R1,Longs-Words\n" LOOP("8", "LW R2,Words-4(R1)\nSUBI R1,R1,4")},
    {"LA R1,Xend\n" LOOP("4", "SUBI R1,R1,8\nLD F0,0(R1)")},
    {"LA R1,X-8\n" LOOP("4", "ADDI R1,R1,8\nLD F0,0(R1)")},
    {"LA R1,X\nJAL get\nLA R1,Y\nJAL get\nHALT\nget: LV V1,R1\nJR R31"},
    {"LA R1,first\nLD F0,0(R1)\nLD F2,8(R1)"},
    {"LI R1,15\nMVTM VM,R1\nLI VLR,64\nLV V1,X\nSV V1,Y"},
    {"LI VLR,0\nLV V1,Y+64"},
    {"LD F0,X\nLA R14,RealCall\nSD 4(R14),F0\nTRAP 5"},
    {"LD F0,X\nSD RealCall+4,F0\nLA R14,RealCall\nTRAP 5"},
    {"LI R1,0x1000\nLV V1,R1\nADDI R1,R1,32\nLV V2,R1"},
    // Memory that is not declared.
    {"LD F0,16", 1, "load at address 0x10 is outside all declared data"},
    {"LI R1,0x9000\nLV V1,R1", 2, "outside all declared data"},
    {"LV V1,X\nLI R1,0x9000\nSV V1,R1", 3, "store at address 0x9000"},
    {"SD 8,F0", 1, "store at address 0x8"},
    {"LA R14,0x303c\nLA R1,Whole\nSW 0(R14),R1\nTRAP 5", 4, "argument of printf at address 0x3040"},
    {"LV V1,0x3000"},
    {"LV V1,X\nLI R1,0x9000\nSV V1,R1\nLV V2,R1", 3, "store at address 0x9000"},
    {"LD F0,X\nSD 0x9000,F0\nLI R29,0x8000\nSD -8(R29),F0\nLD F0,-8(R29)", 2, "at address 0x9000"},
    {"LV V1,X\nLI R29,0x8000\nADDI R1,R29,512\nSV V1,R1\nLV V2,R1"},
    {"LD F0,X\nLI R5,0x8000\nSUBI R5,R5,8\nSD 0(R5),F0\nLD F0,0(R5)\nADDI R5,R5,8"},
    {"LD F0,X\nLI R5,0x8000\nSW -4(R5),R31\nLW R31,-4(R5)"},
    {"LV V1,0x1000\nSV V1,0x9000"},
    {"LD F0,X\nLI R29,0x8000\nSUBI R29,R29,8\nSD 0(R29),F0"},
    {"LA R29,Room+64\nSW -4(R29),R31\nLW R31,-4(R29)"},
    {"LI R14,0x8000\nLA R1,Whole\nSW 0(R14),R1\nSW 4(R14),R1\nTRAP 5"},
    // Calls.
    {"JAL work\nHALT\nwork: NOP", 3, "the call on line 2 has not returned"},
    {"JAL work\nHALT\nleaf: JR R31\nwork: JAL leaf\nNOP", 5, "has not returned"},
    {"JAL work\nwork: HALT"},
    {"J start\nwork: MOVE R5,R31\nJR R5\nstart: JAL work\nNOP"},
};

static Run *run_code(const char *code, const char *machine) {
    Buffer source = {0};
    buffer_printf(&source, "LI VLR,4\n%s\n%s", code, data);
    Run *run = run_source(source.data, machine, OWN_LENGTH);
    buffer_free(&source);
    return run;
}

static void expect_warning(const Case *expected, const RunResult *result) {
    const Diagnostic *found = result->diagnostics.list.items;
    size_t count = result->diagnostics.list.count;
    ck_assert_msg(result->status == STATUS_HALTED && count == (expected->line != 0),
                  "%s: %zu messages, the first: %s", expected->code, count,
                  count ? found->message : "");
    if (count)
        ck_assert_msg(found->line == expected->line + 1 && strstr(found->message, expected->words),
                      "%s: line %u: %s", expected->code, found->line - 1, found->message);
}

// The harness listens to its run, and a run without a listener takes another loop.
TEST_EACH(mistakes_are_named_and_nothing_else, COUNT_OF(cases)) {
    Run *run = run_code(cases[_i].code, "pipeline");
    expect_warning(&cases[_i], run->result);
    Machine *quick = machine_create(&run->image, &run->settings, &(RunOptions){0});
    expect_warning(&cases[_i], machine_run(quick));
    machine_destroy(quick);
    run_free(run);
}

static const struct {
    const char *code;
    bool faults;
} pairs[] = {
    {"LHI R1,0x4004\nMOVI2FP F0,R0\nMOVI2FP F1,R1\nADDD F2,F0,F0", true},
    {"LHI R1,0x4004\nMOVI2FP F1,R1\nSD Room,F0", true},
    {"LHI R1,0x4004\nMOVI2FP F0,R0\nMOVI2FP F1,R1\nMOVD F2,F0\nADDD F2,F2,F2", true},
    {"LF F0,X\nLF F1,X+4\nMOVF F2,F0\nMOVF F3,F1\nADDD F2,F2,F2", true},
    {"LF F2,X\nLF F3,X+4\nMULTSV V1,F2,V1", true},
    {"LI R1,-1\nMOVI2FP F0,R1\nMOVI2FP F1,R0\nMOVF2S VM,F0", true},
    {"LI R1,5\nMOVI2FP F0,R1\nMOVI2FP F1,R1\nMOVF2S VM,F0", true},
    {"MOVS2F F0,VM\nMOVFP2I R1,F0\nMOVFP2I R2,F1", true},
    {"LD F0,X\nSF Room+4,F1", true},
    {"LI R1,5\nMOVI2FP F0,R1\nMOVI2FP F1,R0\nMOVF2S VM,F0", false},
    {"LI R1,5\nMOVI2FP F0,R1\nMOVI2FP F1,R1\nMOVF2S VM,F0\nMOVF2S VM,F1", false},
    {"LD F0,X\nLF F1,Singles\nADDD F2,F0,F0", false},
};

TEST_EACH(a_value_in_two_registers_faults, COUNT_OF(pairs)) {
    Run *run = run_code(pairs[_i].code, "pipeline");
    ck_assert_msg((run->result->status == STATUS_FAULT) == pairs[_i].faults, "%s", pairs[_i].code);
    if (pairs[_i].faults)
        ck_assert(strstr(array_last(&run->result->diagnostics.list)->message, "halves"));
    run_free(run);
}

TEST(a_register_has_the_type_of_what_it_holds) {
    Run *run = run_code("LA R1,Longs\nLV V1,R1\nMOVV V2,V1\nLV.S V3,Singles\nLF F1,Words\n"
                        "MOVD F2,F1\nCVTI2F F3,F2\nLV V4,Room\n"
                        "LI R2,0x40000000\nMTC1 R2,F4\nCVT.D.L F5,F4",
                        "pipeline");
    static const struct {
        Register id;
        ElementType type;
    } held[] = {{REGISTER_V0 + 2, TYPE_INT64},  {REGISTER_V0 + 3, TYPE_FLOAT},
                {REGISTER_F0 + 2, TYPE_INT32},  {REGISTER_F0 + 3, TYPE_FLOAT},
                {REGISTER_V0 + 4, TYPE_DOUBLE}, {1, TYPE_INT64},
                {REGISTER_F0 + 4, TYPE_INT64},  {REGISTER_F0 + 5, TYPE_DOUBLE}};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        ck_assert_int_eq(machine_register_type(run->machine, 0, held[i].id), held[i].type);
    run_free(run);
}

static const char *const fragments[] = {
    "LV V1,Rx\nADDV.L V2,V1,V1\nSV Ry,V2", "LF F0,k\nCVTI2D F2,F0\nCVTF2D F4,F6\nCVTI2D F8,F10",
    "V1 <- A\nV2 <- V1 < A3\nV3 <- V2 + V1", "LI R1,1000\nLV V1,R1\nMULTV V2,V1,V1"};

TEST_EACH(a_fragment_is_not_blamed_for_what_was_assumed, COUNT_OF(fragments)) {
    Run *run = run_source(fragments[_i], "pipeline", OWN_LENGTH);
    expect_warning(&(Case){fragments[_i]}, run->result);
    run_free(run);
}

TEST(many_nodes_get_one_warning) {
    Run *run = run_code("LV V1,Longs\nROUTEV V2,V1,shuffle\nADDV V2,V2,V2",
                        "pipeline net.topology=ring:4");
    expect_warning(&(Case){"", 3, "holds 64-bit integers"}, run->result);
    run_free(run);
}
