// Machine code to an image's instructions. Source and ELF files both come this way.
#pragma once

#include "isa/riscv/table.h"

enum { CODE_ADDRESS = 0x10000 }; // unless a source says otherwise

// Finds a word's row. Make one for a whole program: it takes some microseconds.
typedef struct {
    uint16_t first[256], next[RV_COUNT]; // rows, by opcode and funct3
    uint32_t masks[RV_COUNT];
} RvDecoder;

void riscv_start_decoder(RvDecoder *decoder);
// A branch's constant is still its target's address. An unknown word gives RV_illegal.
Instruction riscv_decode_word(const RvDecoder *decoder, uint32_t word, uint64_t address);

// `end` is as in Image.code_ends.
void riscv_append(Image *image, Instruction instruction, SourceLine line, uint32_t end);
// Decodes a run of bytes onto the end of the code, giving each instruction `line`. Runs come by
// rising address, within 4 GiB of the first; a gap becomes one illegal instruction. The caller puts
// the bytes in a segment too.
void riscv_add_code(Image *image, const RvDecoder *decoder, uint64_t address, const void *bytes,
                    size_t size, SourceLine line);
// After the last run: finds the branches' targets and each vector instruction's likeliest mode.
void riscv_finish_code(Image *image);

// As in an Isa.
uint64_t riscv_code_address(const Image *image, size_t index);
bool riscv_code_index(const Image *image, uint64_t address, uint32_t *index);

static inline bool riscv_has_target(const Instruction *instruction) {
    if (instruction->opcode == RV_sendam)
        return true;
    return riscv_row(instruction)->unit_class == CLASS_BRANCH && instruction->opcode != RV_jalr &&
           instruction->opcode != RV_mret;
}

// Whether the next instruction can follow it, at once or when a call returns.
static inline bool riscv_falls_through(const Instruction *instruction) {
    bool jumps = instruction->opcode == RV_jal || instruction->opcode == RV_jalr;
    return instruction->opcode != RV_illegal && !(jumps && !instruction->d);
}
