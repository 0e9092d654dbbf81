// The NYU ECE-GY 9413 dialect: its machine, and the rows of the instruction table behind its
// mnemonics. docs/dialects.md describes it.
//
// An image in this dialect holds DLXV's instructions, one for each line. Their addresses count
// words of two separate memories, which emu/core/nyu/ finds in the node's one.
#pragma once

#include "isa/dlxv/table.h"

enum {
    NYU_REGISTERS = 8,
    NYU_MVL = 64,
    NYU_WORD_BYTES = 4,
    NYU_FLOORS_DIVISION = 1, // as an image's variant
    NYU_SR0 = 8, // R0 always reads zero, so SR0 lives here; the others keep their numbers
};

typedef enum { NYU_SDMEM, NYU_VDMEM, NYU_MEMORY_COUNT } NyuMemoryId;

static const WordMemory nyu_memories[NYU_MEMORY_COUNT] = {{"SDMEM", 0, 1 << 13},
                                                          {"VDMEM", NYU_WORD_BYTES << 13, 1 << 17}};

// `operands` has a letter for each: d, a or b for a scalar register in that field, D, A or B for a
// vector register, i for an address's offset and t for a branch's.
typedef struct {
    const char *name, *operands;
    uint8_t opcode;
} NyuMnemonic;

extern const NyuMnemonic nyu_mnemonics[];
extern const size_t nyu_mnemonic_count;

// The mnemonic's instruction with every operand still zero.
Instruction nyu_blank_instruction(const NyuMnemonic *mnemonic);
// The field that an operand's letter names, or NULL for an offset.
uint8_t *nyu_operand_field(Instruction *instruction, char letter);
// As in "VRd SRa".
void nyu_describe_operands(const NyuMnemonic *mnemonic, Buffer *out);

static inline Register nyu_scalar(unsigned number) {
    return (Register)(number ? number : NYU_SR0);
}
