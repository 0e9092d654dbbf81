// RISC-V source: what GNU's and the courses' forms mean, and that a disassembly assembles back.
#include "tests/support/harness.h"

#define MACHINE "pipeline asm.dialect=riscv"
#define KEEP "\n.text\nsd a0, result, t6\n.data\n.align 3\nresult: .dword 0\n"

// Each leaves its value in a0.
static const struct {
    const char *source;
    int64_t value;
} programs[] = {
    {"li a0, 1 + 2 << 3", 17},
    {"li a0, 4 | 1 + 3", 8},
    {"li a0, (2 > 1) + 010 + 'a' + 0b11 + 1UL", 108},
    {"li a0, -1 >> 60", 15},
    {"li a0, 0x8000000000000001", INT64_MIN + 1},
    {"li a0, 0x7fffffff", INT32_MAX},
    {"li a0, LATER\n.equ LATER, 0x123456789abcdef", 0x123456789abcdef},
    {"li a0, 2f - 1f\n1: li t0, 0x12345\n2:", 8},
    {"li a0, 1; addi a0, a0, 2 # ; addi a0, a0, 4\n/* li a0, 0\n*/ // li a0, 0", 3},
    {"li a0 -5\naddi a0 a0 -1\nsd a0 -8(sp)\nld a0 -8 (sp)", -6},
    {".equ x, 1\n.equ X, 2\nli a0, x - X", -1},
    {"j a1\nli t0, 1\na1: lw a0, v1\nadd a0, a0, t0\n.data\nv1: .word 7", 7},
    {".eqv COUNT t3\n.eqv TEN 10\nli COUNT, TEN\nmv a0, COUNT", 10},
    {".eqv K t0\n.eqv k t1\n.eqv J t2\n.eqv j 5\nli K, 4\nli k, 3\nli J, j\nsub a0, K, k\nmul a0, "
     "a0, J",
     5},
    {"#define R a0\n#define ADD(r, n) addi r, r, n##0\nADD(R, 2); ADD(R, 3)", 50},
    {"#if __riscv_xlen == 32\nli a0, 1\n#elif !defined X\nli a0, 2\n#else\nli a0, 3\n#endif", 2},
    {"# define the count\n#if it is zero, stop\nli a0, 4\n#else go on", 4},
    {".macro m a, b=2, c\naddi a0, a0, \\a * \\b \\c\n.endm\nm 1\nm 2 3\nm b=5, a=4, c=+1", 29},
    {".macro s n:req, r:vararg\naddi a0, a0, \\n\n.ifb \\r\n.exitm\n.endif\ns \\r\n.endm\ns 1, 2, "
     "3",
     6},
    {".irp n, 1, 20\n.irpc d, 12\naddi a0, a0, \\n * \\d\n.endr\n.endr", 63},
    {".macro up (%n)\nli t0, %n\nl: addi a0, a0, 1\nblt a0, t0, l\n.end_macro\nup (3)\nup(9)", 9},
    {".data\nx: .byte 1\n.section .rodata\n.word 9\n.data\n.half 2\n.text\nlw a0, x", 0x201},
    {".pushsection .t, \"a\"\nx: .word 5:2\n.popsection\nlga t0, x\nlw a0, 4(t0)", 5},
    {"lw a0, x\nb 1f\nx: .word 6\n1:", 6},
    {".comm x, 8, 64\n.weak none\nla a0, x\nandi a0, a0, 63\nlui t0, %hi(none)\nadd a0, a0, t0", 0},
    {"1: auipc t0, %got_pcrel_hi(x)\nld t0, %pcrel_lo(1b)(t0)\nlb a0, (t0)\n.data\nx: .ascii "
     "\";#\"",
     ';'},
    {"beqz zero, 1f\n.rept 2000\naddi a0, a0, 1\n.endr\n1: addi a0, a0, 3", 3},
    {"c.li a0, -3\nc.slli a0, 2\n.p2align 4\n.insn i OP_IMM, 0, a0, a0, 1", -11},
    {"la a0, s\ncall strlen@plt\n.data\ns: .string \"four\"", 4},
    {".section .debug_info,\"\",@progbits\n.uleb128 .Lnone\n.text\n.cfi_startproc\nli a0, 2", 2},
    {"f: li a0, 1\nret\nmain: li a0, 5\n.data\n.double 0.1, -0.0\ny: .float 0.1, inf", 5},
};

static Run *run_program(size_t index) {
    Buffer source = {0};
    buffer_printf(&source, "%s" KEEP, programs[index].source);
    Run *run = run_source(source.data, MACHINE, OWN_LENGTH);
    buffer_free(&source);
    return run;
}

TEST_EACH(each_form_gives_its_value, COUNT_OF(programs)) {
    Run *run = run_program(_i);
    ck_assert_int_eq(int64_at(run, "result", 0), programs[_i].value);
    run_free(run);
}

static uint8_t byte_at(const Image *image, uint64_t address) {
    array_each (segment, &image->segments)
        if (address - segment->address < segment->bytes.length)
            return (uint8_t)segment->bytes.data[address - segment->address];
    return 0;
}

TEST_EACH(a_disassembly_is_the_same_program, COUNT_OF(programs)) {
    Run *run = run_program(_i);
    Buffer source = {0};
    image_isa(&run->image)->disassemble_image(&run->image, &source);
    Run *again = run_source(source.data, "pipeline", OWN_LENGTH);
    size_t differences = 0;
    array_each (segment, &run->image.segments)
        for (size_t i = 0; i < segment->bytes.length; i++)
            differences +=
                byte_at(&again->image, segment->address + i) != (uint8_t)segment->bytes.data[i];
    ck_assert_uint_eq(differences, 0);
    array_each (symbol, &run->image.symbols)
        ck_assert_uint_eq(image_find_symbol(&again->image, symbol->name)->address, symbol->address);
    ck_assert_int_eq(int64_at(again, "result", 0), programs[_i].value);
    buffer_free(&source);
    run_free(again);
    run_free(run);
}

// The library's strdup would call this strlen if it were global.
TEST(a_local_name_stays_local_beside_its_other_case) {
    Run *run =
        run_source(".globl strlen\n.local strlen, STRLEN\nstrlen: ebreak\n"
                   "main: la a0, s\ncall strdup\nlb a0, 1(a0)\n.data\ns: .string \"ab\"" KEEP,
                   MACHINE, OWN_LENGTH);
    ck_assert_int_eq(int64_at(run, "result", 0), 'b');
    run_free(run);
}

TEST(only_the_usual_sections_ignore_letter_case) {
    Run *run = run_source(".section own, \"aw\"\nv: .dword 4\n.section .TEXT\nmain: j get\n"
                          ".section OWN, \"ax\"\nget: ld a0, v\nsd a0, result, t6\n"
                          ".data\nresult: .dword 0\n",
                          MACHINE, OWN_LENGTH);
    ck_assert_int_eq(int64_at(run, "result", 0), 4);
    run_free(run);
}

TEST(labels_of_data_have_sizes_and_types) {
    Run *run = run_source(
        "ret\nt: .half 1, 2\n.data\nx: .float 1, 2, 3\n.zero 4\n.size x, 12\ny: .zero 40", MACHINE,
        OWN_LENGTH);
    const ImageSymbol *x = image_find_symbol(&run->image, "x");
    const ImageSymbol *t = image_find_symbol(&run->image, "t");
    ck_assert(x->size == 12 && x->item_size == 4 && x->is_real);
    ck_assert(t->kind == SYMBOL_DATA && t->size == 4 && t->item_size == 2);
    ck_assert_uint_eq(image_find_symbol(&run->image, "y")->size, 40);
    run_free(run);
}
