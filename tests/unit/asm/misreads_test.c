// A statement that could be read in two ways gets the reading that its writer meant, or an error.
#include "tests/support/harness.h"

#define PROGRAM                                                                                    \
    ".equ N,16\n.data\nX: .double 1,2\nXend: .space 0\na: .double 3\nb: .double 4\n.text\n"

typedef struct {
    bool assembled;
    Buffer code, messages;
} Reading;

static Reading read_with(const char *source, AsmOptions options) {
    options.mvl = 64;
    options.memory_bytes = 1 << 30;
    Image image = {0};
    Diagnostics diagnostics = {0};
    Reading reading = {assemble("test.s", source, &options, &image, &diagnostics)};
    image_isa(&image)->disassemble_image(&image, &reading.code);
    diagnostics_render(&diagnostics, false, &reading.messages);
    buffer_add(&reading.messages, "");
    image_free(&image);
    diagnostics_free(&diagnostics);
    return reading;
}

static void reading_free(Reading *reading) {
    buffer_free(&reading->code);
    buffer_free(&reading->messages);
}

// A NULL message stands for none at all.
static void assert_outcome(const char *source, AsmOptions options, bool assembles,
                           const char *message) {
    Reading reading = read_with(source, options);
    const char *said = reading.messages.data;
    ck_assert_msg(reading.assembled == assembles &&
                      (message ? strstr(said, message) != NULL : !*said),
                  "`%s`: %s", source, said);
    reading_free(&reading);
}

static const struct {
    const char *typed, *meant;
} readings[] = {
    // Constants are not addresses.
    {PROGRAM "A1 <- N*8\nA2 <- -8\nA3 <- (N+1)", PROGRAM "LI R1,128\nLI R2,-8\nLI R3,17"},
    {PROGRAM "S1 <- 1/2\nS2 <- -2.5\nS3 <- inf", PROGRAM "L.D F1,0.5\nL.D F2,-2.5\nL.D F3,#inf"},
    {PROGRAM "V1 <- N\nV2 <- -1\nV3 <- 1/N", PROGRAM "MOVV V1,16\nMOVV V2,-1\nMOVV V3,0.0625"},
    {PROGRAM "A1 <- (Xend-X)/8\nA2 <- #X\nA3 <- A2 + X", PROGRAM "LI R1,2\nLI R2,X\nDADD R3,R2,X"},
    {"A1 <- n*8\nA2 <- K*2\nV1 <- n", "LI R1,n*8\nLI R2,K*2\nMOVV V1,#n"},
    // Addresses are not constants.
    {PROGRAM "V1 <- X+N/2\nS1 <- a\nX+8 <- S1", PROGRAM "LV V1,X+8\nL.D F1,a\nS.D F1,X+8"},
    {"A1 <- [A2]\nS1 <- [4096]\n[A1] <- S1\n(A1) <- A2\n[8] <- V1",
     "LD R1,(R2)\nL.D F1,4096\nS.D F1,(R1)\nSD R2,(R1)\nSV V1,8"},
    {"V1 <- F\nV2 <- A(i)\nV3 <- A (Ri)\nS1 <- (A1)",
     "LV V1,F\nLV V2,A(i)\nLV V3,A(Ri)\nL.D F1,(R1)"},
    {"SW (R1),R2\nSD Rx,Fs\nSD S1,Ry", "SW R2,0(R1)\nS.D Fs,0(Rx)\nS.D F1,0(Ry)"},
    // An equals sign is an arrow when it has a register on either side.
    {"VL = 32\nA1 = 8\nS1 = 2.5\nS2 = S1 + S1\nc = S2",
     "LI VLR,32\nLI R1,8\nL.D F1,2.5\nADD.D F2,F1,F1\nS.D F2,c"},
    {"Va = A\nVc = Va + Vb\nC = Vc", "LV Va,A\nADDV Vc,Va,Vb\nSV C,Vc"},
    {"K = VALUE\nVALUE = 3\na1 = 2\nA2 equ 4\nPRINT K*a1*A2", "PRINT 24"},
    // The letter x.
    {"V4←V2xV3\nV5←V2XV3\nV6←V2 xV3\nV7←V2x V3",
     "MULV V4,V2,V3\nMULV V5,V2,V3\nMULV V6,V2,V3\nMULV V7,V2,V3"},
    {"V2←2xV1\nV3←V1x0.5\nV4←S1xV1\nV5←2.5xV1\nV6←V1x(1+2)",
     "V2←2*V1\nV3←V1*0.5\nV4←S1*V1\nV5←2.5*V1\nV6←V1*3"},
    {"V2←axV1\nVc←VaxVb\nV3←V1xx\nV4←x x V1", "V2←a*V1\nVc←Va*Vb\nV3←V1*x\nV4←x*V1"},
    {PROGRAM "A1←Nx8", PROGRAM "LI R1,128"},
    {"V1←exp\nV2←Ax2\nV3←Vx\nV4←x\nA1←0x10", "LV V1,exp\nLV V2,Ax2\nMOVV V3,Vx\nLV V4,x\nLI R1,16"},
    {"V1←AxB\n.data\nAxB: .space 512", "LV V1,AxB\n.data\nAxB: .space 512"},
    // Remarks in brackets.
    {"V3←A (访存)\nV2←V0+V1（浮点加，6拍）\nV4←V2×V3【乘】；注\nC←V4，（存数）。",
     "V3←A\nV2←V0+V1\nV4←V2*V3\nC←V4"},
    {"V3←存储器(访存取数：6拍)\nV4←V3<A3 (左移)\nV5←V3*2 (乘2)", "V3←存储器\nV4←V3<A3\nV5←V3*2"},
    {"V3←A (load)\nV1←B (read)\nV2←V3+V1 (6 cycles)\nV4←V2*V3 (3)",
     "V3←A\nV1←B\nV2←V3+V1\nV4←V2*V3"},
    {"LV V1,Rx (取向量X)\nMULTSV V2,F0,V1 (a*X)\nADDV V3,V1,V2 (V3=V1+V2)\nCVM (清屏蔽)\nLI R1,8 "
     "(step)",
     "LV V1,Rx\nMULTSV V2,F0,V1\nADDV V3,V1,V2\nCVM\nLI R1,8"},
    {"LVWS V1,(R1,R2) (strided load)\nLVI V2,(R1+V1) (gather)\nLD F0,0(R1) (load a)",
     "LVWS V1,R1,R2\nLVI V2,R1,V1\nLD F0,(R1)"},
    {"LD F0,8 (base)\nLD F2,8(基址)\nLV V1,X (R1)", "LD F0,8(base)\nLD F2,8(基址)\nLV V1,X(R1)"},
    {"V3←存储器 /访存取A向量/\nV2←V0+V1 {加}\nV4←A（访存；6拍）", "V3←存储器\nV2←V0+V1\nV4←A"},
    {"V1←M(A)\nV2←mem[B]\n存储器(R1)←V1\nV3←M(i)\nV4←[values]\n[vector]←V4",
     "LV V1,A\nLV V2,B\nSV V1,R1\nLV V3,M(i)\nLV V4,values\nSV V4,vector"},
    {"V1←V2/V3 #as in a/b/", "DIVV V1,V2,V3"},
    // A decimal is a bit pattern only where numbers have no sign.
    {"DIVU R1,R2,3000000000\nADDUI R1,R2,4294967295\nLHI R1,65535",
     "DIVU R1,R2,0xB2D05E00\nADDI R1,R2,0xFFFFFFFF\nLHI R1,0xFFFF"},
    {"LI R1,1<<63\nANDVS.W V1,V1,4294967295", "LI R1,0x8000000000000000\nANDVS.W V1,V1,-1"},
    {".data\nw: .word 4294967295\n.byte 255\n.text\nLWU R1,w",
     ".data\nw: .word -1\n.byte -1\n.text\nLWU R1,w"},
    // Comments in Shift-JIS, GBK and Big5, whose second bytes may be ASCII.
    {"NOP ; \x95\\\nNOP #\x95\\\"\nNOP // \xa3\xbb\n.if 0\n\xb3\\\n.endif", "NOP\nNOP\nNOP"},
    {"NOP ;\xb0\xa1\nNOP;\x95\\\nNOP //\xb3\xb3", "NOP\nNOP\nNOP"},
    {".macro m n\nPRINT n // \x95\\n\n.endm\nm 3 ; \xb3\\", "PRINT 3"},
};

TEST_EACH(a_statement_gets_the_reading_meant, COUNT_OF(readings)) {
    Reading typed = read_with(readings[_i].typed, (AsmOptions){0});
    Reading meant = read_with(readings[_i].meant, (AsmOptions){0});
    ck_assert_msg(typed.assembled && meant.assembled, "%s%s", typed.messages.data,
                  meant.messages.data);
    ck_assert_msg(strcmp(typed.code.data, meant.code.data) == 0, "`%s` gives %s",
                  readings[_i].typed, typed.code.data);
    reading_free(&typed);
    reading_free(&meant);
}

static const struct {
    const char *source, *message;
} refusals[] = {
    {"V1 <- 2*A", "values in memory"},
    {"V1 <- a*X+Y", "values in memory"},
    {"V1 <- A+B+C", "values in memory"},
    {"V1 <- AxB", "values in memory"},
    {"V1 <- -A", "values in memory"},
    {"V3←A /访存", "values in memory"},
    {"A+B <- V1", "values in memory"},
    {"V1 <- V2 + [A]", "values in memory"},
    {PROGRAM "S1 <- a-b", "values in memory"},
    {PROGRAM "S1 <- a+8", "values in memory"},
    {PROGRAM "V1 <- X*2", "values in memory"},
    {PROGRAM "V1 <- V2 < a", "values in memory"},
    {PROGRAM "A1 <- A2 + a", "values in memory"},
    {PROGRAM "N <- V1", "this is a number"},
    {PROGRAM "V1 <- Y", "'Y' is not defined"},
    {PROGRAM "V1 <- X (N)", "base register"},
    {"V1 <- X (step)\n.equ step,8", "base register"},
    {"V1 <- S1 + S2", "kinds of register"},
    {"S1 <- A1 + A2", "kinds of register"},
    {"S1 <- V1", "kinds of register"},
    {"A1 <- S1", "S1 is a register"},
    {"A1 <- A2 + S1", "S1 is a register"},
    {"ADDI R1,R1,VL", "VL is a register"},
    {"V1 <- V2 * (S1+S2)", "one operator"},
    {"V4 <- S1(V1+V2)", "cannot use a V register"},
    {"A1 <- (A2)", "could mean"},
    {"S1 <- A1", "could mean"},
    {"A1<--8", "long arrow"},
    {"V1←V2^2", "not a power"},
    {"V1←values", "a register or an array"},
    {"vector←V1", "a register or an array"},
    {"V3←A\nV1←V2+A", "would be a scalar"},
    {"ADDI R1,R1,8 % step", "a comment starts"},
    {"ADDI R1,R1,8 -- step", "a comment starts"},
    {"LV V1,Rx -load", "a comment starts"},
    {"LI R1,8 /步长", "a comment starts"},
    // Near misses.
    {"LV V1,Rx\nMULVS.D V2,Vl,F0", "did you mean 'V1'"},
    {"LV V1,Rx\nADDV V2,V1,V1\nMULV V3,V2,Vl", "did you mean V1"},
    {"LV Vl,Rx\nADDV V2,V1,V1", "did you mean V1"},
    {"Vl←A\nV2←V1+V0", "did you mean V1"},
    {"LD F0,a\nMULTSV V2,FO,V1", "did you mean 'F0'"},
    {"S1←a\nV2←Sl*V1", "did you mean 'S1'"},
    {"LV V10,Rx\nADDV V2,V1O,V3", "did you mean 'V10'"},
    {"ADDV Vsum,V1,V2\nSV Rx,Vsmu", "did you mean 'Vsum'"},
    {".equ LEN,5\nLI R1,LENN", "did you mean 'LEN'"},
    {".equ K,5\nLI R1,KK", "did you mean 'K'"},
    {".equ FACTOR,5\nMULVS V1,V2,FACTR", "did you mean 'FACTOR'"},
    {"LI R1,MLV", "did you mean 'MVL'"},
    {"V4←V2V3", "one name"},
    {"V2←aV1", "one name"},
    {"V2←V0+V1浮点加", "one name"},
    {"V4←V1xV2xV3", "one name"},
    // Powers, other languages' arrows, and a backslash that is not escaped.
    {"S1←2^3", "multiply instead"},
    {"V1←1/(3^4)", "multiply instead"},
    {"V1 := V2 + V3", "an arrow is <-"},
    {"N:=8", "an arrow is <-"},
    {"V1+V2->V3", "destination comes first"},
    {"V1+V2 => V3", "destination comes first"},
    {"LI R1,'\\'", "means nothing here"},
    // Decimals that would wrap.
    {"ADDI R1,R0,3000000000", "would become -1294967296"},
    {".equ K,2147483647\nMULT R1,R2,K+1", "would become -2147483648"},
    {"LI R1,9223372036854775808", "signed integer of 64 bits"},
    {"PRINT 18446744073709551615", "would become -1"},
    {"ADDVS.W V1,V1,4294967295", "would become -1"},
    {"LW R1,4294967292(R2)", "would become -4"},
    {".data\n.word 3000000000", "0xB2D05E00"},
    {".data\n.fill 2,8,9223372036854775808", "64 bits"},
    // A store is blamed for its register, in either order.
    {"SF 0(R3),R12", "'R12'"},
    {"SF R12,0(R3)", "'R12'"},
    {"SV R1,F0", "'F0'"},
    {"SVWS (R1,R2),F0", "'F0'"},
    // Stray bytes, among them GBK's and Big5's full-width semicolons.
    {"NOP \xa3\xbb note", "--encoding"},
    {"NOP\nNOP \xa1\x46 note", "test.s:2:5"},
    {"LV V1,\xcf\xf2", "--encoding"},
    {"\xcf\xf2: NOP", "--encoding"},
    {".data\n.ascii \"\xb3\\\" ; note", "--encoding"},
    {".equ N,-1\nLV V1,Rx", "a fragment's length"},
};

TEST_EACH(a_doubtful_statement_is_refused, COUNT_OF(refusals)) {
    assert_outcome(refusals[_i].source, (AsmOptions){0}, false, refusals[_i].message);
}

static const char *const lost[] = {
    "LV V1,Rx ; MULTSV V2,F0,V1",
    "LV V1,Rx; LV V2,Ry; ADDV V3,V1,V2",
    "LV V1,Rx ; multsv v1,f0,v1 ; scale",
    "LV V1,Rx；ＡＤＤＶ V2，V1，V1",
    "LD F0,alpha ; LD F2,beta",
    "ADDI R1,R1,8 ; ADDI R2,R2,8",
    "LW R1,0(R2) ; ADDI R1,R1,1",
    "top: SUBI R1,R1,1 ; BNEZ R1,top",
    "SV Ry,V4 ; HALT",
    "subv v1,v1,v2 ; cvm",
    "PRINT R1 ; PRINT R2",
    "V1←A；V2←V1+V0",
    "① V1←A；② V2←存储器",
    "V3←V1+V2; V3←V4*V5",
    "V2←V0+V1; V1←A",
    "V4←V2xV3; C←V4",
    "S1←a; S2←b",
    "LV V1,Rx ; V2←V1+V0",
};

TEST_EACH(a_statement_behind_a_semicolon_is_named, COUNT_OF(lost)) {
    const char *arrow = strstr(lost[_i], "←");
    bool has_two_arrows = arrow && strstr(arrow + 1, "←");
    assert_outcome(lost[_i], (AsmOptions){0}, !has_two_arrows, "follows a semicolon");
}

static const char *const harmless[] = {
    "; LV V1,Rx\nNOP\nend: ; ADDV V1,V2,V3",
    "LV V1,Rx // ADDV V2,V1,V1\nLV V1,Rx # a; ADDV V2,V1,V1",
    "MULVS.D V2,V1,F0 ; MULTSV V2,F0,V1\nSV V1,Ry ; SV Ry,V1\nSNEVS V1,F0 ; SNESV F0,V1",
    "ADDI R1,R0,8 ; LI R1,8\nSLL R1,R1,3 ; MULT R1,R1,8\nSETVL R4,R3 ; MTC1 VLR,R4",
    "top: BNEZ R1,top ; BNE R1,R0,top\nTRAP 0 ; HALT",
    "ADDV V3,V1,V2 ; add V1, V2\nMOVE R2,R1 ; move result, r1\nSUBI R3,R3,1 ; sub 1",
    "SD sum,F0 ; print sum\nLV V1,Rx ; halt\nNOP ; NOP",
    "print f0 ; print result\nmtc1 vlr,r1 ; move r2 r1\nlv v1,rx ; lv vector",
    "LV V1,Rx ; LV V2,Ry would be next\nLV V1,Rx ; was: LV V2,Rx",
    "LV V1,Rx ; V1 <- X\nADDV V3,V1,V2 ; V1 = a*X\nSV Ry,V3 ; Y <- V3\nLI R1,8 ; R2 = 8",
    "V2←V0+V1 ; V2←B+C\nV3←V2*S1 ; S1←2.5\nV4←V2*V3 ; D=V4\nV1←A ; V1←向量A",
    "ADDI R1,R1, -step\nLI R2,8 * rows\nLI R3,total/rows\nADDI R4 R4 -back",
    // Inputs whose names are merely alike.
    "LV Vk,Rk\nLV Vl,Rl\nADDV Vo,Vk,Vl\nADDV V2,V0,Vi",
    "MULV Vc_re,Va_re,Vb_re\nADDV Vsum2,Vsum,V1",
    ".equ N,200\n.equ K,3\nmain: LV V1,A\nMULVS V2,V1,gain\nSV M,V2",
    "V1←A1a\nV2←向量\nADDV V3,V1a,V2",
};

TEST_EACH(a_right_fragment_draws_no_message, COUNT_OF(harmless)) {
    assert_outcome(harmless[_i], (AsmOptions){0}, true, NULL);
}

TEST(the_nyu_dialect_treats_comments_alike) {
    const Settings settings = machine_named("nyu");
    const AsmOptions nyu = asm_options_for(&settings);
    assert_outcome("LV VR1 SR0 # \x95\\\nCVM ; halt\nLV VR1 SR0 ; LV VR1 SR1", nyu, true, NULL);
    assert_outcome("LV VR1 SR0 \xa3\xbb note", nyu, false, "--encoding");
    assert_outcome("LV VR1 SR0 ; ADDVV VR2 VR1 VR1", nyu, true, "follows a semicolon");
}

TEST(a_fragment_takes_its_length_from_n) {
    static const char *const sources[] = {".equ N,200\nLV V1,Rx", "LV V1,Rx\nn = 2*K\nK = 100"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        ck_assert_int_eq(cycles_of(sources[i], "textbook", OWN_LENGTH),
                         cycles_of("LV V1,Rx", "textbook", 200));
        ck_assert_int_eq(cycles_of(sources[i], "textbook", 70),
                         cycles_of("LV V1,Rx", "textbook", 70));
    }
    Reading defined =
        read_with("LV V1,Rx", (AsmOptions){.defines = &(Define){"N", "200"}, .define_count = 1});
    Reading given = read_with("LV V1,Rx", (AsmOptions){.has_length = true, .length = 200});
    ck_assert_str_eq(defined.messages.data, "");
    ck_assert_str_eq(defined.code.data, given.code.data);
    reading_free(&defined);
    reading_free(&given);
}

enum {
    X_AT = 1 << 30,
    X_SIZE = 800,
    Y_AT = X_AT + 4096,
    Y_SIZE = 1600,
    OWN = DEFAULT_DATA_ADDRESS
};

// Each source's first instruction loads the value.
static const struct {
    const char *data, *code;
    int64_t value;
} graded[] = {
    {"X: src: .double 1\nY: .double 2", "LA R1,src", X_AT},
    {"X: .double 1\ndst:\nY: .double 2", "LA R1,dst\nLV V1,R1", Y_AT},
    {"X: .double 1\nY:\nXend: .double 2", "LA R1,Xend", Y_AT},
    {"X: .double 1\nXend:\nY: .double 2", "LA R1,Xend", X_AT + X_SIZE},
    {"X: .double 1\n.double 1\nend_x: .align 6\nown: .word 2", "LA R1,end_x-8", X_AT + X_SIZE - 8},
    {"X: .double 1\nY: .double 2\ntail:", "LA R1,tail", Y_AT + Y_SIZE},
    {"X: .double 1\ntail: .space 0\nY: .double 2", "LA R1,tail", X_AT + X_SIZE},
    {"X: .double 1\nmark:\nY: .double 2", "LI R1,(mark-X)/8", X_SIZE / 8},
    {".equ L,mark-X\nX: .double 1\nmark:\nY: .double 2\nt: .space L\nu:", "LI R1,u-t", X_SIZE},
    {"X: .double 1\nmark:\nY: .double 2", "LA R5,mark\nl: ADDI R1,R1,8\nBNE R1,R5,l",
     X_AT + X_SIZE},
    {"X: .double 1\n.equ L,(.-X)/8\nY: .double 2", "LI R1,L", X_SIZE / 8},
    {"X: .double 1\nX_end: .word 0", "LI R1,X_end-X", X_SIZE},
    {"X: .double 1\nend: .word 0", "LA R1,end", OWN + 8},
    {"X: .double 1\nfirst:\nown: .word 0", "LA R1,first", OWN + 8},
    {"X: .double 1\nY: .double 2", "LI R1,Y-X", Y_AT - X_AT},
};

TEST_EACH(a_label_moves_with_its_replaced_array, COUNT_OF(graded)) {
    static const ImageSymbol arrays[] = {{"X", SYMBOL_DATA, 8, true, X_SIZE, X_AT},
                                         {"Y", SYMBOL_DATA, 8, true, Y_SIZE, Y_AT}};
    Buffer source = {0};
    buffer_printf(&source, ".data\n%s\n.text\n%s", graded[_i].data, graded[_i].code);
    AsmOptions options = {64, X_AT, .sandbox = &(Sandbox){arrays, COUNT_OF(arrays)}};
    Image image = {0};
    Diagnostics diagnostics = {0};
    ck_assert_msg(assemble("test.s", source.data, &options, &image, &diagnostics), "%s",
                  source.data);
    ck_assert_int_eq(image.code.items[0].constant, graded[_i].value);
    image_free(&image);
    diagnostics_free(&diagnostics);
    buffer_free(&source);
}
