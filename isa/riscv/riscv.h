// The functions of riscv_isa. table.h is the place to start reading.
#pragma once

#include "isa/riscv/table.h"

Description riscv_describe(const Instruction *instruction);
void riscv_disassemble(const Image *image, size_t index, Buffer *out);
void riscv_disassemble_image(const Image *image, Buffer *out);
extern const ImageFormat riscv_format;

// The word has four bytes. `target` stands for a branch's operand.
void riscv_print_as(const RvSyntax *syntax, uint32_t word, const char *target, Buffer *out);
// A legal instruction as a source would have it: compressed if it is, and with `.+8` for a target
// that has no label.
void riscv_disassemble_exactly(const Image *image, size_t index, Buffer *out);
