// Source text to an image. docs/language.md describes the language.
//
// This header is all that other folders need. To see how it is done, read front_end.h, which every
// language implements, then common/assembler.h for the passes that most of them share, and
// expr/syntax.h for expressions. The other folders each hold one family of languages.
#pragma once

#include "isa/image.h"
#include "isa/support/host.h"

typedef struct {
    const char *name;
    const char *value; // an expression
} Define;

// A graded program. It is never a fragment, cannot use .untimed or .input, and has lower limits.
typedef struct {
    // Data labels that replace the source's own. They lie above AsmOptions.memory_bytes.
    const ImageSymbol *arrays;
    size_t array_count;
    // Appends decoded text, or returns why not. When NULL, includes are the host's files.
    const char *(*read_include)(void *context, const char *path, Buffer *text);
    void *context;
    bool takes_loops; // the reference may be a formula or a loop; a submission may not
    // The entry, if the program is a function, and any values for its registers.
    const char *function;
    const Input *arguments;
    size_t argument_count;
} Sandbox;

// What one of a machine's fixed memories holds from its start, for a language that has no data
// directives. The rest of it is zero.
typedef struct {
    const int32_t *words;
    size_t count; // at most the memory's size
} MemoryWords;

enum { MOST_MEMORIES = 2 };

// How a formula or loop is read. The lists are of names, separated by commas, or NULL.
typedef struct {
    const char *scalars;      // capitals that are not arrays
    const char *in_registers; // arrays that are not in memory
    bool is_scalar;           // no vector instruction is to be used
} LoopOptions;

// A further file of the program, already decoded.
typedef struct {
    const char *path, *text;
} NamedText;

// The notation that a source looks like, for whoever assembles it more than once.
typedef struct {
    const char *text; // the guess holds for no other
    const struct FrontEnd *front_end;
} NotationGuess;

typedef struct {
    // Of the machine that will run the program.
    uint32_t mvl;
    uint64_t memory_bytes;
    bool short_strip_last;
    bool delay_slots;
    // Appends a setting's value as a user writes it. A front end looks up its own, and
    // `asm.dialect` names the front end. When NULL, every setting has its default.
    void (*print_setting)(const void *settings, const char *key, Buffer *value);
    const void *settings;
    const MemoryWords *memories; // MOST_MEMORIES of them, or NULL

    // The constant N, or a fragment's vector length. It wins over a define of N.
    bool has_length;
    uint32_t length;
    const Define *defines; // these override `.equ`
    size_t define_count;
    const NamedText *more_sources; // only for a notation that links files
    size_t more_source_count;
    const char *function; // the entry of a source that has none of its own, or NULL
    LoopOptions loops;
    const Sandbox *sandbox; // or NULL
    const Host *host;       // for includes
    NotationGuess guess;    // may be zero
} AsmOptions;

// `text` is already decoded (isa/support/decode.h); `path` names it and locates its includes.
// Reports every error and warning. Leaves the image empty on failure.
bool assemble(const char *path, const char *text, const AsmOptions *options, Image *image,
              Diagnostics *diagnostics);

// Zero where the options name a dialect, so that nothing need be guessed.
NotationGuess guess_notation(const char *text, const AsmOptions *options);
// The notation that `assemble` reads this source in.
NotationName notation_of(const char *text, const AsmOptions *options);

// What follows `.machine` on a source's first such line, without its comment.
typedef struct {
    const char *words; // NULL if there is no such line
    Place place;
} MachineLine;

MachineLine machine_line_of(Arena *arena, const char *path, const char *text);

// One expression, which may use MVL and the options' defines, as an element. Anything doubtful in
// it, such as 2^6, is an error.
bool evaluate_constant(const char *text, const AsmOptions *options, ElementType type,
                       uint64_t *bits, Diagnostics *diagnostics);
bool is_label_name(const char *name, const AsmOptions *options);
// The register that the language also calls by this name, as the Cray's S1, or REGISTER_SINK.
Register register_alias(const char *name, const AsmOptions *options);
// A set's directives with their dots, for editors. A name may come twice. NULL past the last.
const char *directive_name_at(const Isa *isa, size_t index);
