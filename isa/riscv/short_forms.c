#include "isa/riscv/short_forms.h"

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

static uint32_t placed(uint32_t number, RvPlace place) {
    switch (place) {
    case PLACE_HIGH:
    case PLACE_SOME: return (number & 31) << 7;
    case PLACE_LOW: return (number & 31) << 2;
    case PLACE_HIGH3: return (number & 7) << 7;
    case PLACE_LOW3: return (number & 7) << 2;
    default: return 0;
    }
}

// Whatever does not fit is lost here, so the halfword then expands to something else.
uint16_t riscv_compress(const RvShort *form, uint32_t word) {
    uint32_t half = form->match | placed(word >> 7, form->d) | placed(word >> 15, form->a) |
                    placed(word >> 20, form->b);
    uint32_t immediate = 0;
    for (const uint8_t *operand = riscv_rows[form->opcode].syntax.operands; *operand; operand++)
        if (riscv_operands[*operand].file == FILE_NUMBER)
            immediate = (uint32_t)riscv_operand_value(*operand, word);
    for (unsigned i = 0; i < SHORT_LAYOUT_BITS; i++)
        if (form->layout[i] >= 0)
            half |= (immediate >> form->layout[i] & 1) << (12 - i);
    return riscv_expand(half) == word ? (uint16_t)half : 0;
}
