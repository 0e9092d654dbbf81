#include "isa/riscv/compressed.h"

enum { SIGNED = 1, NONZERO = 2, _ = -1 };

const RvShort riscv_shorts[] = {
#define SHORT(spelling, match, mask, row, d, a, b, sign, ...)                                      \
    {spelling, match, mask, RV_##row, PLACE_##d, PLACE_##a, PLACE_##b, sign, {__VA_ARGS__}},
#include "isa/riscv/compressed.def"
#undef SHORT
};
const size_t riscv_short_count = COUNT_OF(riscv_shorts);

static uint32_t register_in(uint32_t half, RvPlace place) {
    switch (place) {
    case PLACE_HIGH:
    case PLACE_SOME: return half >> 7 & 31;
    case PLACE_LOW: return half >> 2 & 31;
    case PLACE_HIGH3: return 8 + (half >> 7 & 7);
    case PLACE_LOW3: return 8 + (half >> 2 & 7);
    default: return place;
    }
}

// Bit 12 is always the sign.
static int32_t immediate_in(uint32_t half, const RvShort *form) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < SHORT_LAYOUT_BITS; i++)
        if (form->layout[i] != _)
            bits |= (half >> (12 - i) & 1) << form->layout[i];
    return form->sign & SIGNED ? sign_extend(bits, (unsigned)form->layout[0] + 1) : (int32_t)bits;
}

static uint32_t expand_as(uint32_t half, const RvShort *form) {
    int32_t immediate = immediate_in(half, form);
    bool lacks_register =
        (form->d == PLACE_SOME || form->a == PLACE_SOME) && !register_in(half, PLACE_SOME);
    if (lacks_register || (form->sign & NONZERO && !immediate))
        return 0;
    const RvSyntax *syntax = &riscv_rows[form->opcode].syntax;
    uint32_t word = syntax->match | register_in(half, form->d) << 7 |
                    register_in(half, form->a) << 15 | register_in(half, form->b) << 20;
    for (const uint8_t *operand = syntax->operands; *operand; operand++)
        if (riscv_operands[*operand].file == FILE_NUMBER)
            word |= riscv_place_operand(*operand, immediate);
    return word;
}

uint32_t riscv_expand(uint32_t word) {
    if (riscv_word_size(word) == 4)
        return word;
    for (const RvShort *form = riscv_shorts; form < riscv_shorts + riscv_short_count; form++)
        if ((word & form->mask) == form->match)
            return expand_as(word, form);
    return 0;
}
