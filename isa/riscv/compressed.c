#include "isa/riscv/compressed.h"

enum { SIGNED = 1, NONZERO = 2, _ = -1 };

const RvShort riscv_shorts[] = {
#define SHORT(spelling, match, mask, row, d, a, b, sign, ...)                                      \
    {spelling, match, mask, RV_##row, PLACE_##d, PLACE_##a, PLACE_##b, sign, {__VA_ARGS__}},
#include "isa/riscv/compressed.def"
#undef SHORT
};
const size_t riscv_short_count = COUNT_OF(riscv_shorts);

// A place holds `base` plus the bits of `mask`, which lie in the halfword from bit `at` up.
static const struct {
    uint8_t base, mask, at;
} places[] = {[PLACE_RA] = {1},          [PLACE_SP] = {2},         [PLACE_HIGH] = {0, 31, 7},
              [PLACE_SOME] = {0, 31, 7}, [PLACE_LOW] = {0, 31, 2}, [PLACE_HIGH3] = {8, 7, 7},
              [PLACE_LOW3] = {8, 7, 2}};

static int register_in(uint32_t half, RvPlace place) {
    return places[place].base + (int)(half >> places[place].at & places[place].mask);
}

static uint32_t placed(uint32_t number, RvPlace place) {
    return (number & places[place].mask) << places[place].at;
}

// Of its row, or ARG_NONE.
static RvOperand number_operand(const RvShort *form) {
    const uint8_t *operand = riscv_rows[form->opcode].syntax.operands;
    while (riscv_operands[*operand].file != FILE_NUMBER)
        operand++;
    return *operand;
}

// Bit 12 is always the sign.
static int32_t immediate_in(uint32_t half, const RvShort *form) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < SHORT_LAYOUT_BITS; i++)
        if (form->layout[i] != _)
            bits |= (half >> (12 - i) & 1) << form->layout[i];
    return form->sign & SIGNED ? sign_extend(bits, (unsigned)form->layout[0] + 1) : (int32_t)bits;
}

const RvShort *riscv_short_form(uint32_t word) {
    for (size_t i = 0; riscv_word_size(word) == 2 && i < riscv_short_count; i++)
        if ((word & riscv_shorts[i].mask) == riscv_shorts[i].match)
            return &riscv_shorts[i];
    return NULL;
}

uint32_t riscv_expand(uint32_t word) {
    const RvShort *form = riscv_short_form(word);
    if (!form)
        return riscv_word_size(word) == 4 ? word : 0;
    int32_t immediate = immediate_in(word, form);
    bool lacks_register =
        (form->d == PLACE_SOME || form->a == PLACE_SOME) && !register_in(word, PLACE_SOME);
    if (lacks_register || (form->sign & NONZERO && !immediate))
        return 0;
    return riscv_word_of(form->opcode, register_in(word, form->d), register_in(word, form->a),
                         register_in(word, form->b)) |
           riscv_place_operand(number_operand(form), immediate);
}

bool riscv_short_updates(const RvShort *form) {
    return form->d == form->a && form->d != PLACE_ZERO;
}

static bool has_immediate(const RvShort *form) {
    return form->layout[0] >= 0;
}

static bool is_written(const RvShort *form, RvOperand operand) {
    const RvOperandInfo *info = &riscv_operands[operand];
    if (info->file == FILE_NUMBER)
        return has_immediate(form);
    if (info->fields == FIELD_D)
        return form->d > PLACE_RA;
    return info->fields == FIELD_1 ? form->a != PLACE_ZERO && !riscv_short_updates(form)
                                   : form->b != PLACE_ZERO;
}

RvSyntax riscv_short_syntax(const RvShort *form) {
    const RvSyntax *row = &riscv_rows[form->opcode].syntax;
    RvSyntax syntax = {.match = row->match | riscv_place_operand(ARG_RD, form->d == PLACE_RA)};
    memcpy(syntax.spelling, form->spelling, sizeof form->spelling);
    uint8_t *next = syntax.operands;
    for (const uint8_t *operand = row->operands; *operand; operand++)
        if (*operand == ARG_LOAD_ADDRESS && !has_immediate(form))
            *next++ = ARG_RS1;
        else if (is_written(form, *operand))
            *next++ = *operand;
    return syntax;
}

// Whatever does not fit is lost here, so the halfword then expands to something else.
uint16_t riscv_compress(const RvShort *form, uint32_t word) {
    uint32_t half = form->match | placed(word >> 7, form->d) | placed(word >> 15, form->a) |
                    placed(word >> 20, form->b);
    uint32_t immediate = (uint32_t)riscv_operand_value(number_operand(form), word);
    for (unsigned i = 0; i < SHORT_LAYOUT_BITS; i++)
        if (form->layout[i] >= 0)
            half |= (immediate >> form->layout[i] & 1) << (12 - i);
    return riscv_expand(half) == word ? (uint16_t)half : 0;
}
