// The functions of riscv_isa. table.h is the place to start reading.
#pragma once

#include "isa/image.h"

Description riscv_describe(const Instruction *instruction);
void riscv_disassemble(const Image *image, size_t index, Buffer *out);
void riscv_disassemble_image(const Image *image, Buffer *out);
extern const ImageFormat riscv_format;
