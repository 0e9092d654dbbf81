// Instructions and images as assembly that assembles back to the same program.
#pragma once

#include "isa/dlxv/table.h"

void disassemble_instruction(const Image *image, const Instruction *instruction, Buffer *out);
void disassemble_image(const Image *image, Buffer *out);
