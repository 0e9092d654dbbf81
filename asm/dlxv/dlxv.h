// DLXV and VMIPS as books print them, arrows and fragments included. Start at dlxv.c, which follows
// an instruction from its statement to the image.
//
// Another course's notation for these instructions is one file in asm/dlxv/notations/ (words.h).
#pragma once

#include "asm/common/assembler.h"
#include "isa/dlxv/table.h"

typedef struct Unknown Unknown;
typedef struct Word Word;

// One way to read a mnemonic.
typedef struct {
    uint8_t opcode, type;
    char scalar_side; // 'l' for a suffix SV, 'r' for VS, else 0
    bool has_suffix;  // which gave the type
} Form;

typedef struct {
    Form forms[8];
    size_t count;
    size_t fewest_operands, most_operands;
    bool loads;       // some form reads memory, so a constant needs its #
    bool is_indexed;  // a gather or scatter
    const Word *word; // if it is one of the notation's own
} Mnemonic;

// An instruction that awaits its operands' values.
typedef struct {
    Statement statement; // without a line for padding
    const Mnemonic *mnemonic;
    bool untimed, delayed;
    bool is_helper;       // it takes no time, and serves the statement's own instruction
    bool counts_elements; // its constant does, and is to count bytes
    uint8_t usual_type;   // ElementType, for a vector mnemonic without a suffix
    Unknown *unknown;
    uint32_t anchor; // as in a SourceLine
} Pending;

// Something that a fragment uses without declaring or setting it.
struct Unknown {
    const char *name;
    const Expr *use;            // where it is first named; NULL for a numbered register
    bool is_right_operand;      // of some binary operator
    bool is_input;              // false for a register that is written before it is read
    Register target;            // REGISTER_SINK for a symbol
    unsigned roles, contents;   // how it, and what is loaded through it, are used
    uint8_t type, content_type; // ElementType
    int64_t value;
    int64_t step;           // the constant that a loop adds to it
    uint8_t access_size;    // how far apart the elements that it addresses are
    bool counts_elements;   // as an address or stride
    bool is_divided_up;     // more is worked out from it than sums, as a first strip's length is
    Unknown *compared_with; // another input
};

// A Notation's `spelling`. Every function may be NULL.
typedef struct Spelling {
    const Word *words; // they come before the parent's, and those before the instruction table's
    size_t word_count;
    const struct Spelling *parent;
    const char *endings; // that any of its words may have, with blanks between
    // Whether the table's own mnemonic for this row has no place in the notation.
    bool (*refuses)(const InstructionInfo *info);
    size_t state_size; // of what it remembers while reading
    void (*begin)(Assembler *as);
    // Changes as->scanned, in which the statement begins at `first`.
    void (*rescan)(Assembler *as, const Line *line, size_t first);
    // Sees each mnemonic before its word does, and answers as an Expander.
    bool (*prepare)(Assembler *as, Pending *pending);
    // Once all is read, and before the hidden registers are placed.
    void (*review)(Assembler *as);
    // In place of lower_arrow, once symbols are known.
    void (*lower)(Assembler *as, Pending *pending);
} Spelling;

typedef struct {
    Assembler as;
    ARRAY(Pending) pending;
    NameTable mnemonics, words, hidden_registers;
    const Mnemonic *mnemonic; // that the latest line begins with, or NULL
    bool has_numbered_lines, untimed, delayed;
    uint8_t usual_type; // as in a Pending
    void *state;        // the spelling's

    // Fragments.
    bool named_registers[REGISTER_COUNT];
    NameTable unknown_names[4]; // R, F and V registers, then symbols
    ARRAY(Unknown *) unknowns;
    uint32_t anonymous_arrays;
} Dlxv;

static inline Dlxv *dlxv(const Assembler *as) {
    return as->expr.owner;
}

static inline const Spelling *spelling_of(const Assembler *as) {
    return as->notation->spelling;
}

static inline const InstructionInfo *first_row(const Mnemonic *mnemonic) {
    return &instruction_table[mnemonic->forms[0].opcode];
}

// dlxv.c
extern const Target dlxv_target;
void add_instruction(Assembler *as, const Pending *pending);
void lower_statement(Assembler *as, Pending *pending);
// An arrow that defines a constant, or one instruction.
void read_dlxv_statement(Assembler *as, const Statement *statement);

// directives.c
extern const Directive dlxv_directives[5];

// tokens.c
size_t tokenize_dlxv(Assembler *as, const Line *line);
// times.c: rewrites as->scanned.
void find_times_signs(Assembler *as, const Line *line);

// What comes before a bracket, in a statement that already has the operands that it needs.
typedef struct {
    const Token *last;
    const Mnemonic *mnemonic; // NULL for an arrow or a directive
    bool is_directive;
    bool is_full; // no form of the mnemonic has more operands
} Surroundings;

// remarks.c. `bracket` is one of as->scanned.
bool opens_remark(Assembler *as, const Line *line, const Token *bracket, Surroundings before);

// mnemonics.c. This one's mnemonic may be NULL.
bool mnemonic_has_operand(const Mnemonic *mnemonic, OperandKind kind);
// The rows that have this spelling, by rising opcode. The next remembers them.
Mnemonic forms_of(const char *name);
// As the instruction table spells it, whatever the notation.
const Mnemonic *table_mnemonic(Assembler *as, const char *name);
bool name_dlxv_instructions(const char *mnemonic, InstructionSet *set);
// What a scalar mnemonic that was given a V register probably meant, or NULL.
const char *vector_counterpart(Assembler *as, const Pending *pending);
void report_unknown_mnemonic(Assembler *as, const Statement *statement);

// words.c: the forms that a typed name can mean in the source's notation, or NULL.
const Mnemonic *find_mnemonic(Assembler *as, const char *name);

// aliases.c
// The register that a name such as $t0 or V_0 means unless the source defines it, or REGISTER_SINK.
Register register_of_alias(const char *name);
// Makes registers of those names, and of the hidden ones (words.h).
void resolve_registers(Assembler *as);
// Reports then call the register by this name, unless it has one already.
void spell_register(Assembler *as, Register id, const char *name);

// arrows.c: gives an arrow statement its mnemonic and operands, and leaves any other as it is.
void lower_arrow(Assembler *as, Pending *pending);
// Whether an arrow statement defines a constant, as in `N = 64`.
bool arrow_defines_constant(Assembler *as, const Statement *statement);

// operands.c
bool bind_instruction(Assembler *as, Pending *pending, Instruction *instruction);

// register_names.c. `file` is the first register of a file.
bool names_dlxv_register(const char *word, size_t length);
bool read_dlxv_word(Assembler *as, int kind, Expr *leaf);
// The register that a name such as S1 or A3 means, or REGISTER_SINK.
Register cray_register(const char *name);
// The same, or a name such as R1, F2 or V3.
Register numbered_register(const char *name);
bool evaluate_input(Assembler *as, const Expr *name, Value *value);
// A name such as Va, Rx or Fs.
bool is_symbolic_register(const char *name);
bool can_be_register(Assembler *as, const Expr *operand, Register file);
bool can_be_any_input(Assembler *as, const Expr *operand);
bool bind_register(Assembler *as, const Expr *operand, Register file, uint8_t *number);
// The books gather with `LV Vm,Rm`. In a fragment, a Vm that is loaded or used as an index is a
// symbolic vector register, except to the instructions that move the mask.
void tell_vm_from_mask(Assembler *as);
// A register that the source does not name, or REGISTER_SINK.
Register take_spare_register(Assembler *as, Register file);
Unknown *find_unknown(Assembler *as, const char *name, Register file);
Unknown *add_unknown(Assembler *as, const char *name, Register target);

// flow.c: for each register, the first instruction that reads it before anything can have written
// it, or -1.
void find_unset_reads(const Image *image, int32_t first_read[REGISTER_COUNT]);

// element_size.c: after a trial binding. True if that must be repeated.
bool take_element_size_from_steps(Assembler *as);

// fragment.c
// A fragment's n: --n, else the constant N, else MVL.
uint32_t fragment_length(Assembler *as);
void choose_inputs(Assembler *as);
// near_misses.c
void check_for_near_misses(Assembler *as);
// lost_statements.c. It reads comments as statements, so it comes after all else.
void warn_about_lost_statements(Assembler *as);
// strip_mine.c
void strip_mine(Assembler *as);
// loop_bounds.c
void note_loop_bounds(Assembler *as);
