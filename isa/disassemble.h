// Instructions and images as assembly that assembles back to the same program.
#pragma once

#include "isa/image.h"

// In the NYU dialect, whose branches are relative, it must be one of the image's own.
void disassemble_instruction(const Image *image, const Instruction *instruction, Buffer *out);
// The statement as it was typed when the image still has it, else its disassembly.
void describe_instruction(const Image *image, size_t index, Buffer *out);
void disassemble_image(const Image *image, Buffer *out);
// The operands that a row of the table takes, as the manual writes them: "Vd, Va, Vb|Fb|Rb|value".
void describe_operands(const InstructionInfo *info, Buffer *out);
