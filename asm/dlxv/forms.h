// Chooses a mnemonic's form by the kinds of its operands.
#pragma once

#include "asm/dlxv/terms.h"

typedef struct {
    const Expr *items[MOST_OPERANDS + 1];
    size_t count;
} Operands;

typedef struct {
    Assembler *as;
    Pending *pending;
    const Form *form;
    ElementType type; // the form's, or without a suffix the one that is usual there
    const InstructionInfo *info;
    Operands operands; // in the table's order
    bool swapped;
    Instruction *instruction;
} Binder;

// Sets the binder's form and operands, or reports why no form fits.
bool choose_form(Binder *binder);

const Expr *base_of(Assembler *as, const Expr *address);
// The sum with zero in place of `term`.
Expr *without(Assembler *as, const Expr *sum, const Expr *term);
bool stands_for_r0(const Binder *binder, OperandKind kind, const Expr *operand);
