// A source with no `_start` or `main`: a bare function, or a few lines of one. What it reads
// without setting becomes Image.inputs.
//
// flow.c finds its paths and loops. walk.c follows each argument along them, and uses.c notes what
// each instruction does with it. roles.c then says what each is for, and inputs.c gives each a
// value. strips.c puts a loop around lines that have none.
#pragma once

#include "asm/common/assembler.h"

// The first mention of each name that nothing defines.
typedef struct {
    ARRAY(const Expr *) arrays;
    const Expr *length; // an n that is used as a number
    bool may_be_array;  // where the name that is being evaluated stands
} Undeclared;

// Whether an undeclared N here is a compiled function's global, and so not the length.
bool riscv_names_global(const Assembler *as);
// As a Target's. Where an address may stand, the name gets an array of its own.
bool riscv_evaluate_undeclared(Assembler *as, const Expr *name, Value *value);
// Once the code is decoded and the labels are exported. Sets Assembler.is_fragment.
void riscv_complete_fragment(Assembler *as, bool has_entry);
