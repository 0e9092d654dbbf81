// `.insn`: an instruction given as its word, or by its format and fields.
#include "asm/riscv/riscv.h"

#include <strings.h>

enum { FUNCT3_AT = 12, FUNCT7_AT = 25 };

static const struct {
    const char *name;
    int funct3_bits, funct7_bits;
    RvSyntax syntaxes[2];
} formats[] = {
    {"r",
     3,
     7,
     {{".insn r", 0, {ARG_RD, ARG_RS1, ARG_RS2}},
      {".insn r", 0, {ARG_RD, ARG_RS1, ARG_RS2, ARG_FS3}}}},
    {"r4", 3, 2, {{".insn r4", 0, {ARG_RD, ARG_RS1, ARG_RS2, ARG_FS3}}}},
    {"i",
     3,
     0,
     {{".insn i", 0, {ARG_RD, ARG_RS1, ARG_IMM12}}, {".insn i", 0, {ARG_RD, ARG_LOAD_ADDRESS}}}},
    {"s", 3, 0, {{".insn s", 0, {ARG_RS2, ARG_STORE_ADDRESS}}}},
    {"b", 3, 0, {{".insn b", 0, {ARG_RS1, ARG_RS2, ARG_BRANCH}}}},
    {"sb", 3, 0, {{".insn sb", 0, {ARG_RS1, ARG_RS2, ARG_BRANCH}}}},
    {"u", 0, 0, {{".insn u", 0, {ARG_RD, ARG_UPPER}}}},
    {"j", 0, 0, {{".insn j", 0, {ARG_RD, ARG_JUMP}}}},
    {"uj", 0, 0, {{".insn uj", 0, {ARG_RD, ARG_JUMP}}}},
};

// By bits 6 to 2.
static const char *const major_opcodes[32] = {
    "LOAD",   "LOAD_FP",  "CUSTOM_0", "MISC_MEM", "OP_IMM", "AUIPC", "OP_IMM_32", "",
    "STORE",  "STORE_FP", "CUSTOM_1", "AMO",      "OP",     "LUI",   "OP_32",     "",
    "MADD",   "MSUB",     "NMSUB",    "NMADD",    "OP_FP",  "OP_V",  "CUSTOM_2",  "",
    "BRANCH", "JALR",     "",         "JAL",      "SYSTEM", "",      "CUSTOM_3",  ""};

static bool read_field(Assembler *as, Statement *rest, int bits, int at, uint32_t *word) {
    const Expr *field = rest->operands;
    int64_t value = -1;
    if (!bits)
        return true;
    if (!field)
        return error_at(as, rest->line, rest->span, "this format has more fields");
    rest->operands = field->next;
    for (int i = 0; !at && field->kind == EXPR_NAME && i < (int)COUNT_OF(major_opcodes); i++)
        value = strcmp(field->text, major_opcodes[i]) == 0 ? i << 2 | 3 : value;
    if (value < 0 && !evaluate_now(as, field, 0, (1 << bits) - 1, "this field", &value))
        return false;
    *word |= (uint32_t)value << at;
    return at || riscv_word_size(*word) == 4 ||
           error_in(as, field, "an opcode's two lowest bits are ones");
}

// A field takes a register of any file.
static void read_fields(Assembler *as, Statement rest, size_t format) {
    uint32_t word = 0;
    if (!read_field(as, &rest, 7, 0, &word) ||
        !read_field(as, &rest, formats[format].funct3_bits, FUNCT3_AT, &word) ||
        !read_field(as, &rest, formats[format].funct7_bits, FUNCT7_AT, &word))
        return;
    int position = 0;
    for (Expr *operand = rest.operands; operand; operand = operand->next, position++)
        if (riscv_register_in(operand) != REGISTER_SINK)
            operand->id =
                (Register)(operand->id % REGISTERS_PER_FILE + (position == 3 ? FILE_F : FILE_X));
    const RvSyntax *syntaxes = formats[format].syntaxes;
    Form second = {&syntaxes[1]};
    Form first = {&syntaxes[0], .next = *syntaxes[1].spelling ? &second : NULL};
    riscv_read_instruction(as, &rest, &first, word);
}

static void read_whole_word(Assembler *as, const Statement *statement) {
    const Expr *first = statement->operands;
    int64_t word = 0;
    int64_t size = 0;
    if (!evaluate_now(as, first->next ? first->next : first, 0, UINT32_MAX, "an instruction",
                      &word) ||
        (first->next && !evaluate_now(as, first, 2, 4, "an instruction's size", &size)))
        return;
    Piece piece = piece_for(statement);
    piece.word = (uint32_t)word;
    piece.size = riscv_word_size(piece.word);
    if ((size && size != piece.size) || word >> 8 * piece.size)
        error_at(as, statement->line, statement->span,
                 "by its lowest bits this instruction has %u bytes", piece.size);
    else
        riscv_add_piece(as, piece);
}

void riscv_read_raw_instruction(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    const Expr *first = statement->operands;
    if (!riscv_is_in_code(as, statement))
        return;
    if (statement->operand_count <= 2) {
        read_whole_word(as, statement);
        return;
    }
    Statement rest = *statement;
    rest.operands = first->next;
    for (size_t i = 0; first->kind == EXPR_NAME && i < COUNT_OF(formats); i++)
        if (strcasecmp(first->text, formats[i].name) == 0) {
            read_fields(as, rest, i);
            return;
        }
    error_in(as, first, "expected a format: r, r4, i, s, b, u or j");
}
