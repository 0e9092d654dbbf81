// What the textbooks' RISC-V notations share: RV64's registers and scalar instructions, read as
// DLXV's. None of them is the standard vector extension. A register holds MVL elements of any type.
#pragma once

#include "asm/dlxv/words.h"

// A notation's state begins with this.
typedef struct {
    bool has_calls;
} Rv64State;

extern const Spelling rv64_spelling;

#define RV64_SPELLING(table, State)                                                                \
    WORDS(table), .parent = &rv64_spelling, .refuses = rv64_refuses, .state_size = sizeof(State),  \
                  .begin = rv64_begin, .review = rv64_review

#define RV64_NOTATION(spelling) DLXV_NOTATION(spelling, names_rv64_register, read_rv64_word)

bool rv64_refuses(const InstructionInfo *info);
void rv64_begin(Assembler *as);
void rv64_review(Assembler *as);
void rv64_lower(Assembler *as, Pending *pending);
bool names_rv64_register(const char *word, size_t length);
bool read_rv64_word(Assembler *as, int kind, Expr *leaf);
// Whether any operand is a scalar register by a name that only RISC-V has, such as x5 or a0.
bool uses_rv64_registers(const Vocabulary *vocabulary);
