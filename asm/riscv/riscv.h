// RISC-V as GNU as reads it, on the passes of asm/common. docs/riscv.md describes the language.
//
// Each file is split into statements (lines.c, preprocess.c) and tokens (tokens.c), and has its own
// symbols (units.c). A statement is matched to a row of the table, an alias or a pseudo-instruction
// (mnemonics.c, instructions.c, pseudo.c) and becomes Pieces of a section (sections.c). Where each
// section lies and which branches are far are guesses, like any other, that a later pass puts
// right. Then bind.c works out the constants, and the bytes are decoded as an ELF file's are.
#pragma once

#include "asm/riscv/fragment/fragment.h"
#include "isa/riscv/code.h"
#include "isa/riscv/compressed.h"
#include "isa/riscv/names.h"

enum { LOWEST_ADDRESS = 0x1000 };

// What an instruction takes of its value. The last two are of its distance from the auipc.
typedef enum { PART_WHOLE, PART_FAR_HIGH, PART_FAR_LOW } Part;

// One instruction, or some data among the instructions.
typedef struct {
    const Line *line;
    Span span;
    const Expr *value; // the operand that is not yet in the word, or NULL
    const RvShort *short_form;
    uint32_t address, size;
    uint32_t word;
    uint32_t anchor; // as in a SourceLine
    uint32_t reach;  // 1 + its place in Riscv.is_far, if it has a longer form; else 0
    uint8_t operand; // RvOperand, of the value
    uint8_t part;    // Part
    bool is_data;
    bool is_generated; // it is not all of its statement
    bool is_library;
} Piece;

typedef struct {
    const char *name;
    uint64_t address, size, alignment;
    size_t units; // how many had been begun when it was last entered
    bool is_code, is_fixed, is_library;
    bool is_discarded; // debugging information and the like
} Section;

// A file of the program, with all that it includes.
typedef struct {
    NameTable symbols;
    uint32_t first_order; // of its lines
    bool is_library, is_read;
} Unit;

typedef enum { LINK_GLOBAL, LINK_WEAK, LINK_LOCAL } Linkage;

typedef struct {
    const Expr *name;
    Linkage linkage;
} Export;

// One way to write a mnemonic.
typedef struct Form {
    const RvSyntax *syntax;
    uint32_t word; // with every operand zero
    const RvShort *short_form;
    // For a pseudo-instruction: adds its instructions. The piece has the operands.
    void (*expand)(Assembler *as, const Piece *piece);
    struct Form *next;
} Form;

// Its arrays are in the arena, but for the pieces.
typedef struct {
    Assembler base;
    ARRAY(Piece) pieces;
    uint64_t code_bytes;
    size_t labels_seen; // of Assembler.defined, by the latest data among the instructions
    NameTable forms;
    NameTable register_aliases;
    NameTable definitions; // of the preprocessor

    ARRAY(Section *) sections; // in the order first named
    NameTable section_names;
    Section *section, *section_before;
    ARRAY(Section *) pushed_sections;

    ARRAY(bool) is_far;  // for each branch and call, in the order read
    unsigned far_rounds; // the passes so far that found new ones
    bool relaxes;        // a near call is one jal
    ARRAY(bool) pushed_options;

    ARRAY(Unit) units; // the last is being read, and its symbols are still the Assembler's
    ARRAY(Export) exports;
    NameTable globals;
    ARRAY(const Expr *) later_names; // that meant nothing where they were written
    ARRAY(const Expr *) sizes;       // each `.size`'s name, and after it the size
    Undeclared undeclared;
} Riscv;

static inline Riscv *riscv(const Assembler *as) {
    return (Riscv *)as;
}

static inline Piece piece_for(const Statement *statement) {
    return (Piece){statement->line, statement->span};
}

// lines.c
Block riscv_split(Assembler *as, const char *text, uint32_t file);

// tokens.c
size_t riscv_tokenize(Assembler *as, const Line *line);
bool riscv_report_syntax_error(Assembler *as, const Token *token);
// Octal, `1b` and a number with C's suffix become names, which riscv_read_word reads.
Token riscv_settle_number(const Line *line, Token token);

// expressions.c. A register is a name with an `id`, since any name may be a symbol's too.
typedef enum {
    RELOCATION_NONE,
    RELOCATION_HIGH,
    RELOCATION_LOW,
    RELOCATION_FAR_HIGH,
    RELOCATION_FAR_LOW,
    RELOCATION_TABLE_HIGH, // of a word that holds the address
    RELOCATION_MARK,       // only for a linker
} Relocation;

// The text follows the `%`.
Relocation riscv_relocation_named(const char *text);
Relocation riscv_relocation_of(const Expr *expression);
bool riscv_read_word(Assembler *as, int kind, Expr *leaf);
Expr *riscv_regroup(Assembler *as, Expr *operand);
bool riscv_evaluate_name(void *owner, const Expr *name, bool real, Value *value);
// REGISTER_SINK for anything else. It may stand in brackets.
Register riscv_register_in(const Expr *expression);
Expr *riscv_number(Assembler *as, const Line *line, Span span, uint64_t number);

// units.c
void riscv_read_files(Assembler *as, const char *path, const char *text);
// What a name means in the file that has it, or NULL.
Symbol *riscv_find_symbol(const Assembler *as, const Expr *name);
// The same in the pass before, for a name in the file being read.
const Symbol *riscv_earlier_symbol(const Assembler *as, const char *name);
// A global, or else the first user's file's that has one.
Symbol *riscv_find_anywhere(const Assembler *as, const char *name);
bool riscv_report_undefined(Assembler *as, const Expr *name, Value *value);

// library.c: the text of the member that defines a global name, or NULL.
const char *riscv_library_member(const char *name, const char **path);

// sections.c
Section *riscv_section(Assembler *as, const char *name, bool is_code);
void riscv_enter_section(Assembler *as, Section *section);
// Puts in a section of its own a word that holds the value, and gives the word's address.
Expr *riscv_table_entry(Assembler *as, const Expr *value);
// Code is filled with instructions that do nothing.
void riscv_pad(Assembler *as, const Line *line, uint64_t size);
uint64_t riscv_padding_for(Assembler *as, uint64_t alignment);
void riscv_add_piece(Assembler *as, Piece piece);
void riscv_add_data_to_code(Assembler *as, const Statement *statement, uint64_t size);
// Whether the next branch or call takes its long form. Gives the piece its `reach`.
bool riscv_next_is_far(Assembler *as, Piece *piece);
// Asks for another pass if a section or a branch was guessed wrongly.
void riscv_lay_out(Assembler *as);

// directives.c
enum { RISCV_DIRECTIVE_COUNT = 36 };
extern const Directive riscv_directives[];
void riscv_define(Assembler *as, const Statement *statement, int may_repeat);

// mnemonics.c
// The mnemonic's forms, or NULL. `*ordering` gets the bits of an atomic's suffix.
const Form *riscv_find_forms(Assembler *as, const char *mnemonic, uint32_t *ordering);
// Every mnemonic, some more than once, with its main instruction. NULL past the last.
const char *riscv_mnemonic_at(size_t index, uint16_t *opcode);
bool riscv_name_instructions(const char *mnemonic, InstructionSet *set);

// instructions.c
// Where a form stopped fitting: at an operand, or at NULL if there are too few.
typedef struct {
    const Form *form;
    const Expr *found;
    RvOperand wanted; // ARG_NONE if there are too many
    size_t progress;
} Mismatch;

void riscv_read_statement(Assembler *as, const Statement *statement);
// Reports an instruction that is not.
bool riscv_is_in_code(Assembler *as, const Statement *statement);
// Adds the instruction, if one of the forms fits, or else says why not.
void riscv_read_instruction(Assembler *as, const Statement *statement, const Form *forms,
                            uint32_t bits);

// pseudo.c
typedef struct {
    RvSyntax syntax;
    uint16_t opcode;                                   // its main instruction
    void (*expand)(Assembler *as, const Piece *piece); // NULL if that is all
} Pseudo;

extern const Pseudo riscv_pseudos[];
extern const size_t riscv_pseudo_count;
void riscv_add_branch(Assembler *as, const Piece *piece);

// raw_instruction.c
void riscv_read_raw_instruction(Assembler *as, const Statement *statement, int unused);

// bind.c
// How far a branch goes. False, after an error unless the assembler is quiet, if that is unknown.
bool riscv_distance(Assembler *as, const Piece *piece, Value *target, int64_t *distance);
// The value of `%pcrel_lo(label)`.
bool riscv_far_low(Assembler *as, const Expr *operation, Value *value);
// Writes the code and the data into the image.
void riscv_bind(Assembler *as);

// mistakes.c
void riscv_report_unknown(Assembler *as, const Statement *statement);
void riscv_report_mismatch(Assembler *as, const Statement *statement, const Form *forms,
                           const Mismatch *mismatch);
bool riscv_check_range(Assembler *as, const Expr *expression, RvOperand operand, int64_t value);

// detection.c
bool riscv_recognises(const char *text);
size_t riscv_weigh(const FrontEnd *self, const Vocabulary *vocabulary);
