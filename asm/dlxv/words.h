// What a course's notation is made of. It lists its own mnemonics as Words, each of which means one
// of the instruction table's, and may rearrange the operands. The statement keeps its typed name
// and spans, so messages and listings stay in the user's words.
//
// One statement is one timed instruction. What else it does, such as stepping a pointer, is left to
// helpers, which take no time and are not counted. A register that the notation has and DLXV lacks
// is hidden in an R register that the source does not name.
#pragma once

#include "asm/dlxv/terms.h"

// Called as the line is read. Returns whether the instruction is still to be added, so not after an
// error, nor if it was added already to put a helper behind it.
typedef bool Expander(Assembler *as, Pending *pending);

struct Word {
    const char *spellings; // in capitals, with blanks between
    const char *means;
    Expander *expand; // or NULL
    uint8_t fewest;   // operands, if that is not as for `means`
    bool is_shared;   // other notations have it too, so it is no sign of this one
};

#define WORDS(table) .words = (table), .word_count = COUNT_OF(table)

// The fields of a FrontEnd that every notation fills alike.
#define DLXV_NOTATION(spelling, names_register, read_word)                                         \
    .assemble = assemble_in_passes, .name_instructions = name_dlxv_instructions,                   \
    .notation = &(const Notation) {                                                                \
        &dlxv_target, names_register, read_word, tokenize_dlxv, read_dlxv_statement, spelling,     \
            name_instructions_of_word                                                              \
    }

// words.c
// Without the parent's. `*has_ending` may be NULL.
const Word *own_word(const Spelling *spelling, const char *name, bool *has_ending);
// How many of the mnemonics are signs of the notation. Each that it refuses takes one away.
size_t weigh_words(const FrontEnd *self, const Vocabulary *vocabulary);
bool name_instructions_of_word(const Notation *notation, const char *mnemonic, InstructionSet *set);
// `*word` is NULL for one of the table's mnemonics, which are the default notation's.
bool notation_has(const Notation *notation, const char *name, const Word **word);

// NULL past the last.
Expr *operand_at(const Pending *pending, size_t index);
// Otherwise reports that the statement should read like `example`, after its name.
bool has_operands(Assembler *as, const Pending *pending, size_t count, const char *example);
// Copies the operands, of which the last may be NULL. A NULL mnemonic keeps the present one.
bool rewrite_as(Assembler *as, Pending *pending, const char *mnemonic, const Expr *first,
                const Expr *second, const Expr *third);
void add_helper(Assembler *as, const Pending *pending, const char *mnemonic, const Expr *first,
                const Expr *second, const Expr *third);
Expr *number_operand(Assembler *as, const Pending *pending, uint64_t number);
Expr *register_operand(Assembler *as, const Pending *pending, Register id);
// The same name gives the same register.
Expr *hidden_register(Assembler *as, const Pending *pending, const char *name);
// Whether it is surely a number, though the symbols below are not known yet.
bool is_constant_so_far(Assembler *as, const Expr *operand);

// mips.c: the words that every notation has.
extern const Spelling dlxv_spelling;
