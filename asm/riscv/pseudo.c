// Statements that may take several instructions. They expand as in GNU as, but that a near call is
// the one jal that its linker would leave.
#include "asm/riscv/riscv.h"

enum { JUMP_BYTES = 4, INVERTS_BRANCH = 0x1000 };

static int field(const Piece *piece, RvOperand operand) {
    return riscv_operand_value(operand, piece->word);
}

static void add_word(Assembler *as, const Piece *source, uint32_t word) {
    riscv_add_piece(as, (Piece){source->line, source->span, .word = word, .is_generated = true});
}

static void add_with_value(Assembler *as, const Piece *source, uint32_t word, RvOperand operand,
                           Part part) {
    riscv_add_piece(as, (Piece){source->line, source->span, source->value, .word = word,
                                .operand = (uint8_t)operand, .part = (uint8_t)part,
                                .is_generated = true});
}

// An auipc into `base`, and then the word with the rest of the distance.
static void add_pair(Assembler *as, const Piece *source, int base, uint32_t word,
                     RvOperand operand) {
    add_with_value(as, source, riscv_word_of(RV_auipc, base, 0, 0), ARG_UPPER, PART_FAR_HIGH);
    add_with_value(as, source, word | riscv_place_operand(ARG_RS1, base), operand, PART_FAR_LOW);
}

static void add_constant(Assembler *as, const Piece *source, int d, int64_t value) {
    int32_t low = sign_extend((uint32_t)value, 12);
    uint64_t high = (uint64_t)value - (uint64_t)low;
    uint32_t immediate = riscv_place_operand(ARG_IMM12, low);
    if (value == (int32_t)value) {
        if (high)
            add_word(as, source, riscv_word_of(RV_lui, d, 0, 0) | (uint32_t)high);
        if (low || !high)
            add_word(as, source, riscv_word_of(RV_addiw, d, high ? d : 0, 0) | immediate);
        return;
    }
    int shift = __builtin_ctzll(high);
    add_constant(as, source, d, (int64_t)high >> shift);
    add_word(as, source, riscv_word_of(RV_slli, d, d, 0) | riscv_place_operand(ARG_SHIFT6, shift));
    if (low)
        add_word(as, source, riscv_word_of(RV_addi, d, d, 0) | immediate);
}

static void load_constant(Assembler *as, const Piece *piece) {
    int64_t value = 0;
    Piece single = *piece;
    single.operand = ARG_IMM12;
    if (riscv_relocation_of(piece->value) == RELOCATION_FAR_LOW ||
        !evaluate_now(as, piece->value, INT64_MIN, INT64_MAX, "a number", &value) ||
        value == sign_extend((uint32_t)value, 12))
        riscv_add_piece(as, single);
    else
        add_constant(as, piece, field(piece, ARG_RD), value);
}

static void load_address(Assembler *as, const Piece *piece) {
    if (piece->value->kind == EXPR_INTEGER && piece->line->text[piece->value->span.begin] != '.')
        load_constant(as, piece);
    else
        add_pair(as, piece, field(piece, ARG_RD), piece->word, ARG_IMM12);
}

static void load_symbol(Assembler *as, const Piece *piece) {
    add_pair(as, piece, field(piece, ARG_RD), piece->word, ARG_LOAD_ADDRESS);
}

static void load_through_table(Assembler *as, const Piece *piece) {
    Piece entry = *piece;
    entry.value = riscv_table_entry(as, piece->value);
    load_symbol(as, &entry);
}

static void load_through(Assembler *as, const Piece *piece) {
    add_pair(as, piece, field(piece, ARG_RS1), piece->word, ARG_LOAD_ADDRESS);
}

static void store_through(Assembler *as, const Piece *piece) {
    add_pair(as, piece, field(piece, ARG_RS1), piece->word, ARG_STORE_ADDRESS);
}

// The piece has the link in rd and a spare register in rs1, or 0 if the link will serve.
static void call(Assembler *as, const Piece *piece) {
    int link = field(piece, ARG_RD);
    int spare = field(piece, ARG_RS1);
    Piece near = *piece;
    near.word = riscv_word_of(RV_jal, link, 0, 0);
    if (riscv(as)->relaxes && !riscv_next_is_far(as, &near))
        riscv_add_piece(as, near);
    else
        add_pair(as, piece, spare ? spare : link, riscv_word_of(RV_jalr, link, 0, 0),
                 ARG_LOAD_ADDRESS);
}

void riscv_add_branch(Assembler *as, const Piece *piece) {
    Piece near = *piece;
    if (!riscv_next_is_far(as, &near)) {
        riscv_add_piece(as, near);
        return;
    }
    add_word(as, piece,
             (piece->word ^ INVERTS_BRANCH) | riscv_place_operand(ARG_BRANCH, 4 + JUMP_BYTES));
    add_with_value(as, piece, riscv_word_of(RV_jal, 0, 0, 0), ARG_JUMP, PART_WHOLE);
}

// The piece is the shift right that ends it.
static void extend(Assembler *as, const Piece *piece) {
    int d = field(piece, ARG_RD);
    add_word(as, piece,
             riscv_word_of(RV_slli, d, field(piece, ARG_RS1), 0) |
                 riscv_place_operand(ARG_SHIFT6, field(piece, ARG_SHIFT6)));
    add_word(as, piece, (piece->word & ~FIELD_1) | riscv_place_operand(ARG_RS1, d));
}

// There is no 0 - 1 to compare an unsigned number with, but the answer is always the same.
static void compare_unsigned(Assembler *as, const Piece *piece) {
    int64_t value = 0;
    Piece compare = *piece;
    if (evaluate_now(as, piece->value, INT64_MIN, INT64_MAX, "a number", &value) && !value) {
        uint32_t others = FIELD_D | FIELD_2 | FIELD_UNMASKED;
        bool is_never = (piece->word & ~others) == riscv_rows[RV_vmsleu_vi].syntax.match;
        compare.word =
            riscv_word_of(is_never ? RV_vmsne_vv : RV_vmseq_vv, 0, field(piece, ARG_VS2), 0) |
            (piece->word & others);
        compare.value = NULL;
    }
    riscv_add_piece(as, compare);
}

// The piece is the opposite compare.
static void compare_at_least(Assembler *as, const Piece *piece) {
    int d = field(piece, ARG_VD);
    bool is_masked = !field(piece, ARG_MASK);
    if (is_masked && !d) {
        error_at(as, piece->line, piece->span,
                 "this needs a spare register, since it writes its mask");
        hint(as, "name one last, as in `vmsge.vx v0, v8, a0, v0.t, v1`");
    }
    add_word(as, piece, piece->word);
    add_word(as, piece,
             is_masked ? riscv_word_of(RV_vmxor_mm, d, 0, d)
                       : riscv_word_of(RV_vmnand_mm, d, d, d));
}

static void compare_with_spare(Assembler *as, const Piece *piece) {
    int d = field(piece, ARG_VD);
    Register spare = riscv_register_in(piece->value);
    if (spare <= REGISTER_V0 || spare >= REGISTER_VM) {
        error_in(as, piece->value, "expected a spare vector register, from v1 to v31");
        return;
    }
    int t = spare - REGISTER_V0;
    uint32_t compare = (piece->word & ~FIELD_D) | riscv_place_operand(ARG_VD, t);
    add_word(as, piece, compare);
    if (d)
        add_word(as, piece, riscv_word_of(RV_vmandn_mm, t, t, 0));
    add_word(as, piece, riscv_word_of(RV_vmandn_mm, d, d ? 0 : t, d));
    if (d)
        add_word(as, piece, riscv_word_of(RV_vmor_mm, d, d, t));
}

static void add_short_illegal(Assembler *as, const Piece *piece) {
    riscv_add_piece(as, (Piece){piece->line, piece->span, .size = 2});
}

#define LINKS (X_RA << 7)
#define SPARES_T1 (X_T1 << 15)
#define LOAD(name)                                                                                 \
    { {#name, 0, {ARG_RD, ARG_JUMP}}, RV_##name, load_symbol }
#define THROUGH(name, data, expand)                                                                \
    { {#name, 0, {ARG_##data, ARG_JUMP, ARG_RS1}}, RV_##name, expand }
#define EXTEND(spelling, row, bits)                                                                \
    { {spelling, (64U - (bits)) << 20, {ARG_RD, ARG_RS1}}, row, extend }
#define AT_LEAST(spelling, row)                                                                    \
    {{spelling, 0, {ARG_VD, ARG_VS2, ARG_RS1, ARG_MASK}}, row, compare_at_least}, {                \
        {spelling, 0, {ARG_VD, ARG_VS2, ARG_RS1, ARG_MASK, ARG_JUMP}}, row, compare_with_spare     \
    }
#define UNSIGNED(spelling, row)                                                                    \
    { {spelling, 0, {ARG_VD, ARG_VS2, ARG_SIMM5_PLUS_1, ARG_MASK}}, row, compare_unsigned }

const Pseudo riscv_pseudos[] = {
    {{"li", 0, {ARG_RD, ARG_IMM12}}, RV_addi, load_constant},
    {{"la", 0, {ARG_RD, ARG_JUMP}}, RV_addi, load_address},
    {{"lla", 0, {ARG_RD, ARG_JUMP}}, RV_addi, load_address},
    {{"la.tls.gd", 0, {ARG_RD, ARG_JUMP}}, RV_addi, load_address},
    {{"lga", 0, {ARG_RD, ARG_JUMP}}, RV_ld, load_through_table},
    {{"la.tls.ie", 0, {ARG_RD, ARG_JUMP}}, RV_ld, load_through_table},
    {{"call", LINKS, {ARG_JUMP}}, RV_jal, call},
    {{"call", SPARES_T1, {ARG_RD, ARG_JUMP}}, RV_jal, call},
    {{"b", 0, {ARG_JUMP}}, RV_jal}, // as in RARS
    {{"tail", SPARES_T1, {ARG_JUMP}}, RV_jal, call},
    {{"jump", 0, {ARG_JUMP, ARG_RS1}}, RV_jal, call},
    LOAD(lb),
    LOAD(lbu),
    LOAD(lh),
    LOAD(lhu),
    LOAD(lw),
    LOAD(lwu),
    LOAD(ld),
    THROUGH(flw, FD, load_through),
    THROUGH(fld, FD, load_through),
    THROUGH(sb, RS2, store_through),
    THROUGH(sh, RS2, store_through),
    THROUGH(sw, RS2, store_through),
    THROUGH(sd, RS2, store_through),
    THROUGH(fsw, FS2, store_through),
    THROUGH(fsd, FS2, store_through),
    EXTEND("sext.b", RV_srai, 8),
    EXTEND("sext.h", RV_srai, 16),
    EXTEND("zext.h", RV_srli, 16),
    EXTEND("zext.w", RV_srli, 32),
    AT_LEAST("vmsge.vx", RV_vmslt_vx),
    AT_LEAST("vmsgeu.vx", RV_vmsltu_vx),
    UNSIGNED("vmsltu.vi", RV_vmsleu_vi),
    UNSIGNED("vmsgeu.vi", RV_vmsgtu_vi),
    {{"c.unimp"}, RV_illegal, add_short_illegal},
};
const size_t riscv_pseudo_count = COUNT_OF(riscv_pseudos);
