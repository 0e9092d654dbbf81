// Instructions of two bytes, each of which stands for one of four.
#pragma once

#include "isa/riscv/table.h"

// Where a compressed instruction has a register. The first three are always that register.
typedef enum {
    PLACE_ZERO,
    PLACE_RA,
    PLACE_SP,
    PLACE_HIGH,  // bits 11 to 7
    PLACE_SOME,  // the same, but never 0
    PLACE_LOW,   // bits 6 to 2
    PLACE_HIGH3, // bits 9 to 7, counting from x8
    PLACE_LOW3,  // bits 4 to 2, counting from x8
} RvPlace;

enum { SHORT_LAYOUT_BITS = 11 };

typedef struct {
    char spelling[12];
    uint16_t match, mask, opcode;
    uint8_t d, a, b; // RvPlace
    uint8_t sign;
    int8_t layout[SHORT_LAYOUT_BITS];
} RvShort;

extern const RvShort riscv_shorts[];
extern const size_t riscv_short_count;

// The first that fits, or NULL, as for any word of four bytes.
const RvShort *riscv_short_form(uint32_t word);
// The four-byte word that does the same as this one of either size, or 0 if it is illegal.
uint32_t riscv_expand(uint32_t word);
// The word is its row's. Returns 0 if the form cannot hold those operands.
uint16_t riscv_compress(const RvShort *form, uint32_t word);
// Its row's operands, less the registers that it implies. The match has those that are fixed.
RvSyntax riscv_short_syntax(const RvShort *form);
// Whether its one register is both rd and rs1.
bool riscv_short_updates(const RvShort *form);
