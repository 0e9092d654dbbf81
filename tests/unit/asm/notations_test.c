// Courses' and books' notations: which is chosen, what it computes, and what it is timed as.
#include "tests/support/harness.h"

static const char *notation_read(const char *source) {
    Settings settings = settings_default();
    AsmOptions options = asm_options_for(&settings);
    return notation_of(source, &options).name;
}

static const char *const choices[][2] = {
    {"LV V1,Rx\nADDV V2,V1,V1", "chime"},
    {"VLD V1, A\nVADD V2, V1, V1", "patt"},
    {"vadd v3,v1,v2", "patt"},
    {"> 1. VLD V0 = A", "patt"},
    {"vld v0,x5\nvadd v1,v0,v0", "hp6"},
    {"vmul v1,v0,f0", "hp6"},
    {"vld v0,A\nvdisable", "hp6"},
    {"l: fld f1,0(x5)\naddi x5,x5,8\nbne x5,x28,l", "hp6"},
    {"vle64 v0,(a0)\nvadd v1,v0,v0", "hp7"},
    {"vsetvl a3,a0,e64,m8,ta,ma", "hp7"},
    {"fld f0,a(x3)\nfld.v v0,0(x19)", "ph"},
    {"mul.vv v1,v2,v3", "mit"},
    {"lv v0, r1, 4", "mit"},
    {"LV V1,R1\nCLZM R2,VM", "mit"},
    // A slip among DLXV's mnemonics, and names of the source's own, change nothing.
    {"LV V1,Rx\nVADD V2,V1,V1", "chime"},
    {".macro vadd a\nADDV \\a,\\a,\\a\n.endm\nvadd V1", "chime"},
    {".include \"macros.s\"\nvadd V1", "chime"},
    {"vadd = 3\nvld equ 4\nvst <- V1\nvmul: NOP", "chime"},
    {"LV V1,R1 ; a, 2", "chime"},
    // The standard vector extension is no textbook's.
    {"vsetvli t0,a0,e64,m1,ta,ma\nvle64.v v0,(a1)\nvfadd.vv v1,v0,v0\nfld f0,0(a2)\nret", "riscv"},
    {"vsetvl t0,a0,a1\nvadd.vv v1,v2,v3\nvmul.vx v1,v1,a0\nvmfne.vf v0,v1,fa0", "riscv"},
    {".text\nfld f0,0(a0)\necall", "riscv"},
    {"_start: li a7,93; ecall", "riscv"},
    {"LV V1,R1 ; ecall", "chime"},
    {"la a0,r1\nlw a1,r2\necall\n.data\nr1: .word 1\nr2: .word 2", "riscv"},
    {"vsetvli t0,a0,e32\nvle32.v v1,(a1)\nvadd v1,v1,v1\nvse32.v v1,(a1)", "riscv"},
    {"#include \"macros.h\"\nBEGIN\nTEST(2, add, 3, 1, 2)", "riscv"},
};

TEST_EACH(the_mnemonics_choose_the_notation, COUNT_OF(choices)) {
    ck_assert_str_eq(notation_read(choices[_i][0]), choices[_i][1]);
}

#define INTEGERS ".data\nA: .word 4, 0, -6, 0\nB: .word 1, 2, 3, 5\nC: .word 0:8\n.text\n"
#define REALS ".data\nX: .double 1, 0, 3, 4\nY: .double 8, 6, 4, 2\nK: .dword 24, 0, 8, 16\n.text\n"
#define POINTERS "li a0,4\nla x5,X\nla x6,Y\nla x7,K\n"

static const char *const programs[][2] = {
    {INTEGERS "MOVI VLEN = 4\nVLD V0 = A\nVLD V1 ← (B + 0)\nVADD V2 = V0 + V1\n"
              "VSHFR V3 = V2 >> 1\nVST V3 → mem[C]\nVLD VR4, C\nPRINT V4",
     "2 1 -2 2\n"},
    {INTEGERS "SET Vln, 4\nVLD V1, A\nVLD V2, B\nVCMPZ V3, V1\nLDM V3\nVST C, V2\nVNOT V3\n"
              "LDM V3\nVMUL V4, V2, V1\nVST V4, C\nCVM\nV5 <- C\nPRINT V5",
     "4 2 -18 5\n"},
    {INTEGERS "LD VLEN, 2\nLD VSTR, 2\nMOVA R0 = B\nADD R0 = R0 + 1\nVLD V0 <- mem[R0]\n"
              "VST C = V0\nLD VSTR, 1\nVLD V1, C\nVMASK = (V1 != 0)\nPRINT V0\nPRINT VMASK",
     "2 5\n10\n"},
    {INTEGERS "MOVI R0 = 4\nMOVA R1 = B\nMOVA R3 = C\nMOVI R6 = 0\nX: LD R4 = MEM[R1++]\n"
              "ADD R6 = R6 + R4\nST MEM[R3++] = R6\nDECBNZ R0, X\nLD R5 = MEM[C+3]\n"
              "SHFR R5 = R5 >> 1\nPRINT R5",
     "5\n"},
    {".data\nX: .double 1, 0, 3, 0, 8, 0, 4\n.text\nla r1,X\nli r2,4\nsetvlr r2\nlv v0, r1, 2\nli "
     "r3,2\nsgt.vs v0, r3\n"
     "mul.vv v0, v0, v0\nclzm r4, vm\nPRINT v0\nPRINT r4",
     "1 9 64 16\n1\n"},
    {REALS POINTERS "vsetdcfg 2*FP64\nvsetpcfgi 1\nsetvl t3,a0\nvld v0,x5\nvld v1,x6\n"
                    "fmv.d.x f0,x0\nvpne p0,v0,f0\nvsub v0,v0,v1\nvpdisable\nvdisable\nPRINT v0",
     "-7 0 -1 2\n"},
    {REALS POINTERS "vsetdcfg 1*I64, 1 DP FP\nsetvl t3,a0\nvld v0,x7\nvldx v1, x6, v0)\n"
                    "vadd v0,v0,v0\nPRINT v1\nPRINT v0",
     "2 8 6 4\n48 0 16 32\n"},
    // Only `v0.t` masks, and the mask comes back after an instruction without it.
    {REALS POINTERS "vsetvl t3,a0,e64,m8,ta,ma\nvle64 v8,(x5)\nfmv.d.x f0,x0\nvfne v0,v8,f0\n"
                    "vle64 v16,x6\nvfsub v8,v8,v16,v0.t\nvfadd v16,v16,v16\nPRINT v8\nPRINT v16",
     "-7 0 -1 2\n16 12 8 4\n"},
    {REALS POINTERS "vsetvl t3,a0,e64\nvle64 v8,(x5)\nfmv.d.x f0,x0\nvfne v0,v8,f0\nli t4,2\n"
                    "l: vfadd v8,v8,1,v0.t\naddi t4,t4,-1\nbnez t4,l\nPRINT v8",
     "3 0 5 6\n"},
    {REALS POINTERS "setvl t3,a0\nfld f0,Y(x0)\nfld.v v0,0(x5)\nfmul.d.vs v0,v0,f0\n"
                    "fld.v v1,0(x6)\nfadd.d.v v1,v1,v0\nPRINT v1",
     "16 6 28 34\n"},
    {"li t6,3\nlui a0,1\njal ra,f\nfcvt.d.l fa0,a0\nPRINT fa0\nj e\nf: add a0,a0,t6\nret\ne:",
     "4099\n"},
    {"daddi $t0,$zero,-17\ndaddi $v0,$zero,5\nddiv $t0,$v0 #both\nmflo $s0\nmfhi $ra\n"
     "PRINT R16\nPRINT R31\nPRINT R2\nsyscall 0\nPRINT 1",
     "-3\n-2\n5\n"},
    {"li r1,0x40000000\nli r2,12\nmult r1,r2\nmfhi r3\nMULT R4 R2 #2\nPRINT r3\nPRINT r4",
     "3\n24\n"},
    {"L.D F1,#1\nL.D F2,#2\nc.lt.d 3,F1,F2\nc.lt.d 0,F2,F1\nc.eq.d 4,F1,F2\nbc1t 0,no\n"
     "bc1t 4,no\nbc1f 3,no\nPRINT 1\nno:",
     "1\n"},
    {"LI R1,0\n1: ADDI R1,R1,5\nBLT R1,12,1b\nJ 1f\nPRINT 0\n1: PRINT R1", "15\n"},
    {"LD R1,t+8\nLH R2,u+4\nPRINT R1\nPRINT R2\nHALT\nt:\n.word64 1, 2\nu: .word16 7:3", "2\n7\n"},
    {"```asm\n- LI R1,2\n> * `ADDI R1,R1,1`\n2. `PRINT R1`\n```", "3\n"},
    {"f_1 = 4\nR_1 = R0 + 2\nA_2 <- R_1 + f_1\nPRINT R2", "6\n"},
};

TEST_EACH(each_notation_computes_what_it_says, COUNT_OF(programs)) {
    Run *run = run_source(programs[_i][0], "pipeline", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_str_eq(buffer_text(run->result->output), programs[_i][1]);
    ck_assert_uint_eq(run->result->diagnostics.list.count, 0);
    run_free(run);
}

#define DAXPY "LV V1,R5\nMULVS V2,V1,F0\nLV V3,R6\nADDV V4,V2,V3\nSV V4,R6"

static const char *const twins[][2] = {
    {"VLD V1, X\nVMUL V2, V1, V0\nVLD V3, Y\nVADD V4, V2, V3\nVST V4, Y", DAXPY},
    {"lv v1,r5,1\nmul.vs v2,v1,f0\nlv v3,r6,1\nadd.vv v4,v2,v3\nsv v4,r6,1", DAXPY},
    {"vld v1,x5\nvmul v2,v1,f0\nvld v3,x6\nvadd v4,v2,v3\nvst v4,x6", DAXPY},
    {"vle64 v1,x5\nvfmul v2,v1,f0\nvle64 v3,x6\nvfadd v4,v2,v3\nvse64 v4,x6", DAXPY},
    {"fld.v v1,0(x5)\nfmul.d.vs v2,v1,f0\nfld.v v3,0(x6)\nfadd.d.v v4,v2,v3\nfsd.v v4,0(x6)",
     DAXPY},
    {"vfne v0,v1,f0\nvfsub v1,v1,v2,v0.t", "SNEVS V1,F0\nSUBV V1,V1,V2"},
    {"lv v0, r1, 16", ".untimed\nLI R2,128\n.timed\nLVWS V0,R1,R2"},
    {"dmult r1,r2\nmfhi r3", "DMUL R4,R1,R2\nMOVE R3,R4"},
    {"BLT R1,5,e\ne:", "BLT R1,R2,e\ne:"},
};

TEST_EACH(a_notation_does_not_change_the_time, COUNT_OF(twins)) {
    static const char *const machines[] = {"pipeline banks=16", "mit", "patt", "textbook"};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        Run *run = run_source(twins[_i][0], machines[i], 150);
        Run *twin = run_source(twins[_i][1], machines[i], 150);
        ck_assert_int_eq(run->result->timing.cycles, twin->result->timing.cycles);
        ck_assert_uint_eq(run->result->instructions, twin->result->instructions);
        run_free(run);
        run_free(twin);
    }
}

#define LOOP(steps) "l: LV V1,R1\nADDV V1,V1,V1\nSV V1,R1\n" steps "\nSUBI R5,R5,32\nBNEZ R5,l"

static const struct {
    const char *source;
    ElementType type;
} steps[] = {
    {LOOP("ADDI R1,R1,128"), TYPE_FLOAT},
    {LOOP("ADDI R1,R1,256"), TYPE_DOUBLE},
    {LOOP("MFC1 R2,VLR\nSLL R2,R2,2\nADD R1,R1,R2"), TYPE_FLOAT},
    {LOOP("MFC1 R2,VLR\nSLL R2,R2,3\nADD R1,R2,R1"), TYPE_DOUBLE},
    {"LI VLR,16\n" LOOP("ADDI R1,R1,128"), TYPE_DOUBLE},
    {"LI VLR,16\nLI R2,64\n" LOOP("SUB R1,R1,R2"), TYPE_FLOAT},
    {LOOP("ADDV.W V2,V1,V1\nADDI R1,R1,128"), TYPE_INT32},
    {LOOP("ADDV.D V2,V1,V1\nADDI R1,R1,128"), TYPE_DOUBLE},
};

// 70 is no multiple of the loop's step either.
TEST_EACH(a_fragments_pointers_give_its_element_size, COUNT_OF(steps)) {
    Run *run = run_source(steps[_i].source, "mit", 70);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    array_each (instruction, &run->image.code)
        if (image_describe(&run->image, (size_t)(instruction - run->image.code.items)).access)
            ck_assert_int_eq(instruction->type, steps[_i].type);
    run_free(run);
}

TEST(a_fragment_may_count_in_t0_and_point_with_x5) {
    Run *run = run_source("l: setvl t0,a0\nvld v0,x5\nslli t1,t0,3\nadd x5,x5,t1\nvadd v0,v0,v0\n"
                          "sub a0,a0,t0\nbnez a0,l",
                          "pipeline", 150);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_uint_eq(run->result->flops, 150);
    run_free(run);
}

TEST(a_word_has_the_size_that_the_setting_gives) {
    Run *run =
        run_source(".data\nw: .word -1, 5000000000", "pipeline asm.word_bytes=8", OWN_LENGTH);
    ck_assert_int_eq(int64_at(run, "w", 1), 5000000000);
    run_free(run);
}
