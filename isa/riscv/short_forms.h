// How the `c.` mnemonics are written, and the way from four bytes to two.
#pragma once

#include "isa/riscv/compressed.h"

// Its row's operands, less the registers that it implies. The match has those that are fixed.
RvSyntax riscv_short_syntax(const RvShort *form);
// Whether its one register is both rd and rs1.
bool riscv_short_updates(const RvShort *form);
// The word is its row's. Returns 0 if the form cannot hold those operands.
uint16_t riscv_compress(const RvShort *form, uint32_t word);
