// A front end turns one language into an image. To add one, define a FrontEnd in its family's
// folder, and give it a row in front_ends.def and a word in the setting asm.dialect.
//
// A language with labels, macros and data gives a Notation (common/assembler.h) and leaves the rest
// to assemble_in_passes. Any other has its own `assemble`, which may hand text to another's.
#pragma once

#include "asm/instruction_set.h"

typedef struct FrontEnd FrontEnd;

// A mnemonic that a source uses, with the operands of its first use.
typedef struct {
    const char *name, *operands;
} UsedMnemonic;

typedef ARRAY(UsedMnemonic) Vocabulary;

struct FrontEnd {
    const char *name; // as asm.dialect spells it
    // Whether a source is surely in this language. NULL if it is chosen only by name.
    bool (*recognises)(const char *text);
    // These are as in asm.h and instruction_set.h. The set starts empty.
    bool (*assemble)(const FrontEnd *self, const char *path, const char *text,
                     const AsmOptions *options, Image *image, Diagnostics *diagnostics);
    bool (*name_instructions)(const char *mnemonic, InstructionSet *set);
    Register (*register_alias)(const char *name); // or NULL
    const struct Notation *notation;              // or NULL
    // How strongly a source that nothing recognises points to this language, or 0. May be NULL.
    size_t (*weigh)(const FrontEnd *self, const Vocabulary *vocabulary);
    const char *title;  // for people
    const char *preset; // the machine of the course that writes it, or NULL
    bool links_files;   // it takes AsmOptions.more_sources
};

#define FRONT_END(name) extern const FrontEnd name##_front_end;
#include "asm/front_ends.def"
#undef FRONT_END

// Lists the source's mnemonics, without its macros. One that includes a file, which could define
// any of them as a macro, has none.
Vocabulary vocabulary_of(Arena *arena, const char *text);
// In the order of front_ends.def. NULL past the last.
const FrontEnd *front_end_at(size_t index);
// False when the options have no settings, so `value` should not be the default.
bool setting_is(const AsmOptions *options, const char *key, const char *value);
