// An instruction in a chosen one of its spellings.
#pragma once

#include "isa/riscv/table.h"

// The word has four bytes. `target` stands for a branch's operand.
void riscv_print_as(const RvSyntax *syntax, uint32_t word, const char *target, Buffer *out);
// Without a syntax, in the usual one. The instruction must be legal. A target that has no label is
// an address, or if `is_relative` as in `.+8`.
void riscv_disassemble_as(const Image *image, size_t index, const RvSyntax *syntax,
                          bool is_relative, Buffer *out);
