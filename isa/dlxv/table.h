// DLXV: the rows of instructions.def, and how they read the fields of an Instruction.
#pragma once

#include "isa/image.h"

// Code lives apart from data. Its addresses advance by 4, as DLX programs expect.
enum { CODE_STEP = 4 };

enum {
    REGISTER_HANDLER_VALUE = 1,
    REGISTER_HANDLER_SENDER = 2,
    REGISTER_PRINTF = 14,
    REGISTER_STACK = 29,
    REGISTER_FRAME = 30,
    REGISTER_LINK = 31,
};

typedef enum {
#define OP(name, opcode, ...) OP_##name = (opcode),
#include "isa/dlxv/instructions.def"
#undef OP
    OPCODE_LIMIT = 256
} Opcode;

// D, A, B and C name the field that an operand occupies. S is field D, read by a store.
typedef enum {
    OPERAND_NONE,
    OPERAND_RD,
    OPERAND_RS,
    OPERAND_RA,
    OPERAND_RB,
    OPERAND_FD,
    OPERAND_FS,
    OPERAND_FA,
    OPERAND_FB,
    OPERAND_VD,
    OPERAND_VS,
    OPERAND_VA,
    OPERAND_VB,
    OPERAND_RC,
    OPERAND_ANY_D,         // Fd or Rd
    OPERAND_ANY_B,         // Vb, Fb, Rb or a constant of the element type
    OPERAND_RB_INT,        // Rb or a 32-bit constant
    OPERAND_RB_LONG,       // Rb or a 64-bit constant
    OPERAND_RB_SHIFT,      // Rb or 0 to 31
    OPERAND_RB_LONG_SHIFT, // Rb or 0 to 63
    OPERAND_HALF,          // a 16-bit constant
    OPERAND_FLOAT,
    OPERAND_DOUBLE,
    OPERAND_TRAP_CODE,
    OPERAND_FUNCTION, // the constant is an Interconnection
    OPERAND_ADDRESS,  // Ra plus a constant
    OPERAND_TARGET,   // the constant is an instruction's index
    OPERAND_SETS_VLR,
    OPERAND_READS_VLR,
    OPERAND_SETS_VM,
    OPERAND_READS_VM,
    // The rest are implied by the mnemonic and not written.
    OPERAND_SETS_FLAG,
    OPERAND_READS_FLAG,
    OPERAND_CLEARS_VM,
    OPERAND_COMPARES,
    OPERAND_LINKS,
    OPERAND_REREADS, // the destination is a source too
    OPERAND_KIND_COUNT
} OperandKind;

enum {
    TRAIT_VECTOR = 1,
    TRAIT_FLOP = 2,       // counts as floating-point work, for a vector when its type is real
    TRAIT_ORDERED = 4,    // its two sources cannot change places
    TRAIT_BITS = 8,       // works on integer types only
    TRAIT_REAL = 16,      // works on real types only
    TRAIT_STREAM = 32,    // goes from memory to memory
    TRAIT_UNMASKED = 64,  // a compare or shuffle, which ignores the mask
    TRAIT_ELEMENTS = 128, // its address and stride count elements of ELEMENT_BYTES
};

enum { MOST_OPERANDS = 4, TRAP_PRINTF = 5, ELEMENT_BYTES = 8 };

typedef struct {
    const char *spellings; // NULL for an opcode that is not in use
    const char *meaning;
    uint8_t operands[MOST_OPERANDS]; // OperandKind
    uint8_t unit_class;              // UnitClass
    uint8_t traits;
    uint8_t access_size; // bytes that a scalar load or store moves
    uint8_t service;     // Service
    ValueRule values;
} InstructionInfo;

extern const InstructionInfo instruction_table[OPCODE_LIMIT];

// Where an operand with a choice (ANY_ or RB_) comes from. Stored in images.
typedef enum { SOURCE_R, SOURCE_F, SOURCE_V, SOURCE_CONSTANT } Source;

// The registers behind an instruction's fields. An unused source is R0; an unused destination, or
// R0 as one, is REGISTER_SINK.
typedef struct {
    Register a, b, c;
    Register stored;
    Register written;
    bool also_sets_length;
} RegisterUse;

RegisterUse instruction_registers(const Instruction *instruction);

static inline bool use_reads(RegisterUse use, Register id) {
    return use.a == id || use.b == id || use.c == id || use.stored == id;
}

static inline const InstructionInfo *instruction_info(const Instruction *instruction) {
    return &instruction_table[instruction->opcode];
}

static inline bool instruction_is_vector(const Instruction *instruction) {
    return instruction_info(instruction)->traits & TRAIT_VECTOR;
}

static inline bool instruction_is_stream(const Instruction *instruction) {
    return instruction_info(instruction)->traits & TRAIT_STREAM;
}

static inline bool instruction_counts_elements(const Instruction *instruction) {
    return instruction_info(instruction)->traits & TRAIT_ELEMENTS;
}

// The machine carries these out, with the network or the coprocessor, and not the core alone.
static inline bool instruction_leaves_core(const Instruction *instruction) {
    return instruction_info(instruction)->unit_class >= CLASS_NET;
}

// A load or store, which a stream is not.
static inline bool instruction_accesses_memory(const Instruction *instruction) {
    return instruction_info(instruction)->unit_class <= CLASS_STORE;
}

static inline bool info_has_operand(const InstructionInfo *info, OperandKind kind) {
    const uint8_t *kinds = info->operands;
    return kinds[0] == kind || kinds[1] == kind || kinds[2] == kind || kinds[3] == kind;
}

// How many operands are written out.
static inline size_t info_operand_count(const InstructionInfo *info) {
    size_t count = 0;
    while (count < MOST_OPERANDS && info->operands[count] != OPERAND_NONE &&
           info->operands[count] < OPERAND_SETS_FLAG)
        count++;
    return count;
}

// The first register of the file for an operand that is always a register, else REGISTER_SINK.
Register operand_file(OperandKind kind);
// The field of `instruction` that holds the operand's register number, or NULL.
uint8_t *operand_field(Instruction *instruction, OperandKind kind);
// The constants that an integer operand accepts. False for operands that take none.
bool operand_range(OperandKind kind, int64_t *low, int64_t *high);
// The operands that a row takes, as the manual writes them: "Vd, Va, Vb/Fb/Rb/constant".
void info_print_operands(const InstructionInfo *info, Buffer *out);
// Whether the mnemonic takes a suffix for this type.
bool info_takes_type(const InstructionInfo *info, ElementType type);
ElementType info_default_type(const InstructionInfo *info);
bool instruction_counts_flops(const Instruction *instruction);
bool instruction_halts(const Instruction *instruction);
// Anything can but a branch, or an instruction that leaves the core.
bool can_fill_delay_slot(const Instruction *instruction);

// These are as in an Isa, for it and for the sets that borrow its rows.
Description dlxv_describe(const Instruction *instruction);
bool dlxv_make_slip(Instruction *instruction, SlipKind slip);
uint64_t dlxv_code_address(const Image *image, size_t index);
bool dlxv_code_index(const Image *image, uint64_t address, uint32_t *index);
void dlxv_print_word(const Instruction *instruction, ConstantPool *pool, Buffer *out);
