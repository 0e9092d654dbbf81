// The assembler: what means the same, what values come out, and what is refused.
#include "isa/image_file.h"
#include "isa/support/decode.h"
#include "tests/support/harness.h"

#include <iconv.h>

// The image's bytes, or the messages if there is none.
static bool assemble_into(const char *source, Buffer *out) {
    AsmOptions options = {.mvl = 64, .memory_bytes = 1 << 30};
    Image image = {0};
    Diagnostics diagnostics = {0};
    bool assembled = assemble("test.s", source, &options, &image, &diagnostics);
    if (assembled)
        image_save(&image, out);
    else
        diagnostics_render(&diagnostics, false, out);
    image_free(&image);
    diagnostics_free(&diagnostics);
    return assembled;
}

static void assert_same_image(const char *typed, const char *clean) {
    Buffer a = {0};
    Buffer b = {0};
    ck_assert_msg(assemble_into(typed, &a), "%s", a.data);
    ck_assert_msg(assemble_into(clean, &b), "%s", b.data);
    ck_assert_msg(a.length == b.length && memcmp(a.data, b.data, a.length) == 0,
                  "`%s` differs from `%s`", typed, clean);
    buffer_free(&a);
    buffer_free(&b);
}

static const struct {
    const char *typed, *clean;
} synonyms[] = {
    // The books' spellings.
    {"ADDSV V1,F0,V2", "ADDVS.D V1,V2,F0"},
    {"ADDV V1,V2,V3", "ADDVV.D V1,V2,V3"},
    {"MULTSV V1,F0,V2", "MULVS.D V1,V2,F0"},
    {"SNESV F0,V1", "SNEVS.D V1,F0"},
    {"SV 0(R1),V1", "SV V1,R1"},
    {"LV V1,X+R1", "LV V1,X(R1)"},
    {"SVWS (R1,R2),V1", "SVWS R1,R2,V1"},
    {"LVI V1,(R1+V2)", "LVI V1,R1,V2"},
    {"SVI (V2+R1),V1", "SVI R1,V2,V1"},
    {"MOVI2S VLR,R1", "MTC1 VLR,R1"},
    {"li $VL,44", "LI VLR,44"},
    {"MOVS2I R1,VL", "MFC1 R1,VLR"},
    {"MOVF2S VM,F0", "MVTM VM,F0"},
    {"SD 0(R1),F0", "S.D F0,0(R1)"},
    {"top: BNZ R0,top", "top: BNEZ R0,top"},
    {"top: BNE R1,0,top", "top: BNE R1,R0,top"},
    // Arrows.
    {"V2←V0+V1", "ADDV V2,V0,V1"},
    {"V4 = V2 × V3", "MULV V4,V2,V3"},
    {"V4 <- V2 x V3", "MULV V4,V2,V3"},
    {"V1←V0*S1", "MULVS V1,V0,F1"},
    {"V1←1/V0", "RECIPV V1,V0"},
    {"V3←V2<A3", "SLLV V3,V2,R3"},
    {"V3←V2>A3", "SRLV V3,V2,R3"},
    {"V5←V3∧V4", "ANDV V5,V3,V4"},
    {"V3 ← A", "LV V3,A"},
    {"V3←存储器\n存储器←V3", "V3 <- memory\nmemory <- V3"},
    {"V₂←V₀＋V₁，\nV3←V2+V2。", "ADDV V2,V0,V1\nADDV V3,V2,V2"},
    {"VL <- A1\nA2 <- VL", "MTC1 VLR,R1\nMFC1 R2,VLR"},
    // Text as typed.
    {"mulvs.d $v1,$v2,$f0", "MULVS.D V1,V2,F0"},
    {"lv v1,$rx\nSV V1,RX", "LV V1,Rx\nSV V1,Rx"},
    {"Top: J TOP", "Top: J Top"},
    {"ＬＶ　Ｖ１，８（Ｒ１）；注", "LV V1,8(R1)"},
    {"LI\u00a0R\u200b1,\u22123", "LI R1,-3"},
    {"LI R1,\u20133", "LI R1,-3"},
    {".data\n.ascii “a;b”\n.byte ‘c’", ".data\n.ascii \"a;b\"\n.byte 'c'"},
    {"ADDI R1 R2 -8\nSW 0(R1) R2", "ADDI R1,R2,-8\nSW 0(R1),R2"},
    {"1. NOP\n② NOP\n(3) NOP\n4、NOP\n[5] NOP", "NOP\nNOP\nNOP\nNOP\nNOP"},
    {"ADDV V1,V2,V3.", "ADDV V1,V2,V3"},
    {"HALT #done", "HALT // done"},
    {"LI R1,#(2*8) #16 # more", "LI R1,16"},
    {"LVI Va,(Ra+Vk) #gather", "LVI Va,Ra,Vk"},
    {"LVWS V1,(R1,R2) #stride", "LVWS V1,R1,R2"},
    {"a: .b: add: J add", "a: .b: add: J a"},
};

TEST_EACH(synonyms_give_one_image, COUNT_OF(synonyms)) {
    assert_same_image(synonyms[_i].typed, synonyms[_i].clean);
}

// In GB18030 the second byte of 誠 is a backslash.
static const char chinese[] = ".data\ns: .asciiz \"誠\"\n.text\nV1←V2×V3 ； 向量\n";
static const char western[] = ".data\ns: .asciiz “größe”\n.text\nLI\u00a0R1,–3 ; café\n";
static const struct {
    const char *encoding, *text;
} encoded[] = {{"UTF-16", chinese},
               {"UTF-16LE", chinese},
               {"UTF-16BE", western},
               {"GB18030", chinese},
               {"WINDOWS-1252", western}};

TEST_EACH(encodings_give_one_image, COUNT_OF(encoded)) {
    char bytes[400];
    char *in = (char *)encoded[_i].text;
    char *out = bytes;
    size_t left = strlen(in);
    size_t room = sizeof bytes;
    iconv_t converter = iconv_open(encoded[_i].encoding, "UTF-8");
    ck_assert_uint_eq(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    Buffer text = {0};
    ck_assert_ptr_null(decode_text(bytes, sizeof bytes - room, encoded[_i].encoding, &text));
    assert_same_image(text.data, encoded[_i].text);
    buffer_free(&text);
}

static const struct {
    const char *source, *printed;
} programs[] = {
    {"PRINT.L 010+0x10+0b10+'a'", "125\n"},
    {"PRINT.L 1+2*3<<1|1", "15\n"},
    {"PRINT.L -7/2*10+-7%2", "-31\n"},
    {"PRINT.L (1<2)+(2<=1)+!0+(~0==-1)+(0&&1/0)", "3\n"},
    {"PRINT 1/2", "0.5\n"},
    {"PRINT MVL", "64\n"},
    {"K = 3\nL equ K+1\n.equ M = L*2\nPRINT M", "8\n"},
    {".set i,0\n.rept 3\nPRINT i\n.set i,i+1\n.endr", "0\n1\n2\n"},
    {".if K==1\nPRINT 1\n.elseif K==2\nPRINT 2\n.else\nPRINT 3\n.endif\n.equ K,2", "2\n"},
    {".ifndef K\n.equ K,4\n.endif\n.ifdef K\nPRINT K\n.endif", "4\n"},
    {".macro down n\n.if \\n\nPRINT \\n\ndown \\n-1\n.endif\n.endm\ndown 2", "2\n1\n"},
    {".macro show a, b=5\nPRINT a*b\n.endm\nshow 2\nSHOW 2 3", "10\n6\n"},
    {".data\nX: .space K*8\nY: .byte 1\n.equ K,L+1\n.equ L,2\n.text\nPRINT.L Y-X", "24\n"},
    {".data\nb: .byte 1\nh: .half 2\nd:\n.double 1\n.text\nPRINT.L h-b\nPRINT.L d-b", "2\n8\n"},
    {".data 0x2001\n.align 4\nX: .org 0x3000\nY:\n.text\nPRINT.L X\nPRINT.L Y", "8208\n12288\n"},
    {".data\nX: .fill 2,8,K\n.equ K,1.5\n.text\nL.D F0,X+8\nPRINT F0", "1.5\n"},
    {".data\nX: .double 1 -2\n.text\nL.D F0,X+8\nPRINT F0", "-2\n"},
    {".data\na: .word 1\nA: .word 2\n.text\nLW R1,A\nPRINT R1", "2\n"},
    {".data\ns: .ascii \"；#\\x41\"\n.text\nLBU R1,s+4\nPRINT R1", "65\n"},
    {"top:\n.text 0x400\nPRINT.L top", "1024\n"},
    {"PRINT 1\nmain: PRINT 2", "2\n"},
};

TEST_EACH(expressions_and_directives, COUNT_OF(programs)) {
    Run *run = run_source(programs[_i].source, "pipeline", OWN_LENGTH);
    ck_assert_str_eq(buffer_text(run->result->output), programs[_i].printed);
    run_free(run);
}

TEST(a_length_overrides_the_source) {
    static const char *const sources[] = {".equ N,4\nPRINT N", ".equ n,4\nPRINT n",
                                          ".ifndef N\n.equ N,4\n.endif\nPRINT N"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        Run *run = run_source(sources[i], "pipeline", 7);
        ck_assert_str_eq(buffer_text(run->result->output), "7\n");
        run_free(run);
    }
}

// Each is a head, a part repeated many times, and a tail.
static const struct {
    const char *head, *part;
    int times;
    const char *tail, *message;
} refused[] = {
    {"LI R1,", "(", 1001, "1", "nested more than 1000"},
    {"LI R1,", "-", 5000, "1", "nested more than 1000"},
    {"LI R1,", "1+", 5000, "1", "more than 4000 operators"},
    {".macro m\n", "m\n", 2, ".endm\nm", "nested too deeply"},
    {".rept 1<<40\n", "NOP\n", 1, ".endr", "too many lines"},
    {".rept 100000\n.if 0\n.endif", "(", 1500, "\n.endr", "too many tokens"},
    {"", "\n", 2000000, "NOP", "test.s:2000001:1: error: the file has too many lines"},
    {".macro m\nLV V1,X\\@\n.endm\n", "m\n", 500, "", "undeclared symbols: the limit is 416"},
    {".data\n.fill 1<<27,1,1", "", 0, "", "too many bytes of data"},
    {".data\n.space 1<<60", "", 0, "", "does not fit in memory"},
    {".data\nX: .space Y-X+1\nY:", "", 0, "", "depends on its own effect"},
};

TEST_EACH(excess_meets_a_limit, COUNT_OF(refused)) {
    Buffer source = {0};
    Buffer messages = {0};
    buffer_add(&source, refused[_i].head);
    for (int i = 0; i < refused[_i].times; i++)
        buffer_add(&source, refused[_i].part);
    buffer_add(&source, refused[_i].tail);
    ck_assert(!assemble_into(source.data, &messages));
    ck_assert_msg(strstr(messages.data, refused[_i].message), "%.500s", messages.data);
    buffer_free(&source);
    buffer_free(&messages);
}
