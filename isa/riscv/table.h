// RISC-V's instructions as rows, and how operands lie in a word. Read instructions.def first.
//
// An Instruction of this set keeps its word, and the fields rd, rs1, rs2 and rs3 in d, a, b and c.
// Its constant is its immediate, but for three kinds: lui's and auipc's is their result, and that
// of a branch or jal is the index of its target, or NO_TARGET if no instruction starts there.
//
// code.h decodes bytes, by way of compressed.h for those of two. groups.h has a vector
// instruction's registers, elf.h the files, and riscv.h what the rest of the program is told.
#pragma once

#include "isa/image.h"

typedef enum {
    RV_illegal,
#define OP(name, ...) RV_##name,
#include "isa/riscv/instructions.def"
#undef OP
    RV_COUNT
} RvOpcode;

_Static_assert((int)RV_COUNT <= (int)MOST_OPCODES, "sets of opcodes have a fixed size");

enum { NO_TARGET = -1, FIRST_CUSTOM = RV_nodeid };

#define FIELD_D 0x00000f80U
#define FIELD_1 0x000f8000U
#define FIELD_2 0x01f00000U
#define FIELD_3 0xf8000000U
#define FIELD_UNMASKED 0x02000000U

typedef enum {
#define OPERAND(name, ...) ARG_##name,
#include "isa/riscv/operands.def"
#undef OPERAND
} RvOperand;

// But for the last, each is the file's first Register.
typedef enum {
    FILE_X = REGISTER_R0,
    FILE_F = REGISTER_F0,
    FILE_V = REGISTER_V0,
    FILE_NUMBER = REGISTER_SINK
} RvFile;

typedef struct {
    char syntax[12];
    uint8_t file; // RvFile
    uint32_t fields;
    int32_t low, high;
} RvOperandInfo;

typedef enum {
    RV_SCALAR,
#define SHAPE(name, ...) RV_##name,
#include "isa/riscv/shapes.def"
#undef SHAPE
} RvShape;

enum { RV_MOST_OPERANDS = 5 };

// One way to write an instruction: a row's own, or an alias.
typedef struct {
    char spelling[20];
    uint32_t match;
    uint8_t operands[RV_MOST_OPERANDS + 1]; // RvOperand, up to ARG_NONE
} RvSyntax;

typedef struct {
    RvSyntax syntax;
    uint8_t unit_class; // UnitClass
    uint8_t shape;      // RvShape
    uint8_t service;    // Service
    ValueRule values;
} RvRow;

typedef struct {
    RvSyntax syntax; // its match lacks the row's
    uint16_t opcode;
    bool is_shown;
} RvAlias;

extern const RvRow riscv_rows[RV_COUNT];
extern const RvAlias riscv_aliases[];
extern const size_t riscv_alias_count;
extern const RvOperandInfo riscv_operands[];

// The bits of a word that the syntax's operands take.
uint32_t riscv_operand_fields(const RvSyntax *syntax);
bool riscv_takes(const RvSyntax *syntax, RvOperand operand);
// The value must be in the operand's range.
uint32_t riscv_place_operand(RvOperand operand, int32_t value);
int32_t riscv_operand_value(RvOperand operand, uint32_t word);
// What an operand that may be left out then is, or -1 for any other.
int32_t riscv_usual_value(RvOperand operand);
// As `rd, rs1, imm`.
void riscv_print_operands(const RvSyntax *syntax, Buffer *out);

static inline const RvRow *riscv_row(const Instruction *instruction) {
    return &riscv_rows[instruction->opcode];
}

// From a four-byte word, and without its constant.
static inline Instruction riscv_instruction_of(uint16_t opcode, uint32_t word) {
    return (Instruction){.opcode = opcode,
                         .d = word >> 7 & 31,
                         .a = word >> 15 & 31,
                         .b = word >> 20 & 31,
                         .c = (uint8_t)(word >> 27),
                         .word = word};
}

static inline uint32_t riscv_word_of(RvOpcode opcode, int d, int a, int b) {
    return riscv_rows[opcode].syntax.match | (uint32_t)(d << 7 | a << 15 | b << 20);
}

// Of the elements that a load or store names, in bytes.
ALWAYS_INLINE unsigned riscv_encoded_size(uint64_t word) {
    return 1U << (word >> 12 & 3);
}

// Of a segment, or the whole registers that a load or store moves.
ALWAYS_INLINE unsigned riscv_encoded_fields(uint64_t word) {
    return (word >> 29 & 7) + 1;
}

// In bytes. The lowest byte tells.
static inline unsigned riscv_word_size(uint32_t word) {
    return (word & 3) == 3 ? 4 : 2;
}

static inline int32_t sign_extend(uint32_t bits, unsigned count) {
    uint32_t sign = 1U << (count - 1);
    return (int32_t)(((bits & (sign + (sign - 1))) ^ sign) - sign);
}
