// An instruction set, as all but its own folders see it. It has three parts, which a row of
// sets.def joins: this one says what its instructions are, Semantics (emu/core/core.h) what they
// do, and a loop (emu/machine/loop.h) runs them.
#pragma once

#include "isa/instruction.h"
#include "isa/support/array.h"
#include "isa/support/diagnostics.h"

typedef struct Image Image;

typedef enum {
#define SET(NAME, name, loop) ISA_##NAME,
#include "isa/sets.def"
#undef SET
    ISA_COUNT
} IsaId;

// A kind of file that holds programs. The functions are as in image_file.h.
typedef struct {
    bool (*recognises)(const char *bytes, size_t size);
    bool (*load)(const char *path, const char *bytes, size_t size, Image *image,
                 Diagnostics *diagnostics);
    void (*save)(const Image *image, Buffer *out);
} ImageFormat;

// A memory of its own, whose addresses count words. It lies at `address` in the node's.
typedef struct {
    const char *name; // of its data symbol
    uint32_t address, words;
} WordMemory;

// The slips of a student's that change one instruction.
typedef enum {
    SLIP_NO_STRIDE,  // consecutive elements
    SLIP_NO_SCALING, // elements counted for bytes
    SLIP_SWAPPED,    // operands whose order matters
} SlipKind;

// Software reads these by name. Each is an element of REGISTER_FLAG.
typedef struct {
    char name[8];
    uint16_t element;
    uint16_t most;  // that a user may set it to; 0 if it is only read
    bool is_listed; // among all the registers, and not only when it is asked for
    void (*explain)(uint64_t value, Buffer *out); // or NULL
} ControlRegister;

// Constants that are too long for an instruction's own word.
typedef ARRAY(int64_t) ConstantPool;

typedef struct Isa {
    const char *name; // as asm.dialect spells it
    const ImageFormat *format;

    const char *(*register_name)(Register id);
    // Its registers, in the order that they are listed, and then REGISTER_SINK.
    Register (*register_at)(size_t place);
    // By any of its spellings, else REGISTER_SINK. NULL where each has only one.
    Register (*register_spelt)(const char *word);
    const ControlRegister *controls;
    size_t control_count;
    // What its conventions use some of them for.
    Register link, stack, frame, printf_arguments, handler_value, handler_sender;
    // A bit for each scalar Register. Both are 0 if it has no calling convention.
    uint64_t argument_registers, saved_registers;
    bool pairs_registers; // programs may take two F registers for the halves of a double
    bool puns_types;      // compilers write its programs, and take bits for any type at will
    bool boxes_floats; // an F register holds a float if its upper half is all ones, else a double
    bool names_mvl;    // so one program can be right for many

    unsigned word_bytes; // by which banks are interleaved
    ElementType usual_type;
    // Narrow elements in groups of registers let VL reach this many times MVL. 0 is as 1.
    unsigned length_factor;
    // A set that has these has no other memory, no other type, and no labels.
    const WordMemory *memories;
    size_t memory_count;

    Description (*describe)(const Instruction *instruction);
    // Both take the index just past the last instruction too. False if none starts there.
    uint64_t (*code_address)(const Image *image, size_t index);
    bool (*code_index)(const Image *image, uint64_t address, uint32_t *index);
    // Why a loaded image cannot have the instruction, or for NULL its own header; else NULL.
    const char *(*flaw)(const Image *image, const Instruction *instruction);
    Instruction nop;
    // False, with the instruction unchanged, if the slip cannot be made in it.
    bool (*make_slip)(Instruction *instruction, SlipKind slip);

    // These append text. A listing passes one pool, at first empty, for all its words.
    void (*print_word)(const Instruction *instruction, ConstantPool *pool, Buffer *out);
    void (*disassemble)(const Image *image, size_t index, Buffer *out);
    // As source that assembles back to the same program.
    void (*disassemble_image)(const Image *image, Buffer *out);
    // Its vector or scalar mnemonics as regular expressions, each after a bar. `group` opens one.
    void (*print_mnemonics)(bool vector, const char *group, Buffer *out);
    const char *halt;    // a statement that ends a program
    const char *starter; // a program to begin from; NULL if that needs the data to be declared
} Isa;

extern const Isa *const isas[ISA_COUNT];

#define SET(NAME, name, loop) extern const Isa name##_isa;
#include "isa/sets.def"
#undef SET

// Whether its registers and lanes hold more elements the narrower these are.
static inline bool isa_packs_elements(const Isa *isa) {
    return isa->length_factor > 1;
}

// The set behind a word of asm.dialect. A word that names none is a notation of the first.
const Isa *isa_of_dialect(const char *word);
bool isa_has_register(const Isa *isa, Register id);
