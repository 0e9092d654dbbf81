// An assembled program: the only thing that the assembler and the simulator share.
#pragma once

#include "isa/isa.h"
#include "isa/support/arena.h"
#include "isa/support/array.h"
#include "isa/support/diagnostics.h"

enum { DEFAULT_CODE_ADDRESS = 0x100, DEFAULT_DATA_ADDRESS = 0x1000 };

typedef struct {
    uint32_t file; // index into Image.files
    uint32_t line; // 0 for a generated instruction
    // The statement as typed, or NULL. It is not saved, so that spelling cannot change an image.
    const char *text;
    // The address of the data label that the constant was written from, as X in `X-8(R1)`, or 0.
    // Not saved.
    uint32_t anchor;
    bool is_built_in; // it is from a library that the user cannot open. Not saved.
} SourceLine;

// The anchor of a constant such as `Y-X`.
#define ANCHOR_BETWEEN_LABELS UINT32_MAX

typedef struct {
    uint64_t address;
    Buffer bytes;
} Segment;

// Data of one kind, labelled or not. The last two fields are as in an ImageSymbol.
typedef struct {
    uint64_t address;
    uint32_t size;
    uint8_t item_size;
    bool is_real;
} Declaration;

// Stored in images, so the numbers never change.
typedef enum { SYMBOL_CODE, SYMBOL_DATA } SymbolKind;

typedef struct {
    const char *name;
    uint8_t kind; // SymbolKind
    // Bytes in each item of a data label's first directive; 0 for `.space`, which has no type.
    uint8_t item_size;
    bool is_real;
    uint32_t size;
    uint64_t address;
} ImageSymbol;

// Element i is first + step * (i mod period). Real types count in 1/256ths.
typedef struct {
    uint8_t type; // ElementType
    int64_t first, step;
    uint32_t period;
    uint8_t narrow_size; // 1 or 2 for integers of so many bytes; else 0
    bool is_bits;        // a real's `first` is its bits
} Pattern;

enum { PATTERN_FRACTION = 256 };

// What an input is taken to be for. Stored in images, so the numbers never change.
typedef enum {
    INPUT_PLAIN,
    INPUT_COUNT,
    INPUT_INNER_COUNT, // one that is taken from n, as a filter's taps are
    INPUT_START,       // of a loop's index
    INPUT_END,         // of an array
    INPUT_STRIDE,
    INPUT_ROW, // the stride between a matrix's rows
    INPUT_OFFSET,
    INPUT_INDICES,
    INPUT_STRING,
    INPUT_POINTERS,
    INPUT_ROLE_COUNT
} InputRole;

// A value that a fragment reads without having set it: a register's, or an array's.
typedef struct {
    const char *name;
    Register target; // REGISTER_SINK for an array
    // An array's element 0 is at `address`. Its pattern also covers `before` bytes below that.
    uint32_t address, before, size;
    Pattern pattern;
    bool follows_length;    // another n would give it another value; not saved
    uint8_t role;           // InputRole
    bool is_scalar;         // one value in memory, such as an argument on the stack
    uint32_t string_length; // the element at which a string has its zero
} Input;

// Something that was chosen for a fragment, in words.
typedef struct {
    const char *name, *value;
} Assumption;

typedef struct {
    const char *name; // as asm.dialect spells it
    const char *title;
    const char *preset; // the machine of the course that writes it, or NULL
    bool is_default;
} NotationName;

// A zeroed image is empty.
struct Image {
    ARRAY(Instruction) code;
    ARRAY(SourceLine) lines; // one for each instruction
    // Where each instruction ends, from code_address. Empty in a set whose code is not in memory.
    ARRAY(uint32_t) code_ends;
    ARRAY(const char *) files;
    ARRAY(Segment) segments;    // by rising address, without overlap
    ARRAY(ImageSymbol) symbols; // by kind, then by rising address
    ARRAY(Input) inputs;
    ARRAY(Declaration) declarations; // in the source's order; not saved
    uint64_t code_address;
    uint64_t lowest_address;  // an access below it is a fault
    uint64_t reserved_end;    // of memory that it needs though nothing else here covers it, or 0
    uint32_t entry;           // the first instruction to run
    uint32_t mvl;             // the MVL that the code assumes, or 0 if it runs on any
    uint32_t length;          // the n that a fragment was strip-mined to, else 0
    bool uses_length;         // assembling with another n would give another program; not saved
    uint32_t declared_length; // the constant N, if it is used, else 0; not saved
    uint8_t set;              // IsaId
    uint32_t variant;         // the set's own choices
    bool is_linked;           // other tools made it, so it has no lines
    bool has_delay_slots;     // some branch is delayed; not saved
    // These are not saved either.
    NotationName notation; // that the source was read in
    uint8_t stepped_size;  // of a fragment's elements, if its pointers' steps gave that; else 0
    ARRAY(Assumption) assumptions;              // beside its inputs
    const char *register_names[REGISTER_COUNT]; // as typed, or NULL for the set's own
    Arena strings;
};

uint64_t pattern_element(const Pattern *pattern, uint64_t index);
static inline unsigned pattern_size(const Pattern *pattern) {
    return pattern->narrow_size ? pattern->narrow_size : type_size(pattern->type);
}

// Returns NULL, or why the emulator could not apply this input.
const char *input_flaw(const Input *input);

// An exact match, else the only one that differs in letter case, else NULL.
const ImageSymbol *image_find_symbol(const Image *image, const char *name);
// The symbol of that kind with the highest address not above `address`, or NULL.
const ImageSymbol *image_symbol_at(const Image *image, SymbolKind kind, uint64_t address);
// One past the highest data address that the image declares.
uint64_t image_memory_needed(const Image *image);
// The first that does not end by this address, or NULL. `*next` is where to look from, and moves
// on.
const Segment *image_segment_from(const Image *image, uint64_t address, size_t *next);
// Where an instruction came from. A generated one stands at the nearest line of the source, and
// one of a linked program in its function.
Place image_place(const Image *image, size_t index);
// The instruction that decides what runs after this one: itself, or in a delay slot the branch
// before it. A delayed branch gives a NOP.
const Instruction *image_flow_after(const Image *image, size_t index);
// One for each instruction. The caller frees them.
Description *image_describe_all(const Image *image);
// The statement as it was typed when the image still has it, else its disassembly.
void describe_instruction(const Image *image, size_t index, Buffer *out);
void image_free(Image *image);

static inline const Isa *image_isa(const Image *image) {
    return isas[image->set];
}

static inline Description image_describe(const Image *image, size_t index) {
    return image_isa(image)->describe(&image->code.items[index]);
}

static inline Description image_describe_in(const Image *image, size_t index, uint8_t mode) {
    Instruction instruction = image->code.items[index];
    instruction.mode = mode;
    return image_isa(image)->describe(&instruction);
}

// The most that VL can be.
static inline uint32_t image_longest_vector(const Image *image, uint32_t mvl) {
    return mvl * (image_isa(image)->length_factor ? image_isa(image)->length_factor : 1);
}

static inline Description image_describe_flow_after(const Image *image, size_t index) {
    return image_isa(image)->describe(image_flow_after(image, index));
}

static inline const char *image_register_name(const Image *image, Register id) {
    const char *typed = image->register_names[id];
    return typed ? typed : image_isa(image)->register_name(id);
}

static inline uint64_t image_code_address(const Image *image, size_t index) {
    return image_isa(image)->code_address(image, index);
}

static inline bool image_code_index(const Image *image, uint64_t address, uint32_t *index) {
    return image_isa(image)->code_index(image, address, index);
}
