// Macros: their definitions, and their bodies with arguments put in.
//
// Arguments replace `\name` as text. A body that has no such name may use bare ones. `\@` is a
// number unique to the call, and `\()` ends a name.
#pragma once

#include "asm/common/assembler.h"

typedef struct Macro Macro;

// These read the `.macro` line or the call from as->tokens, beginning at its head.
void define_macro(Assembler *as, const Line *line, size_t head, Block body);
bool expand_macro(Assembler *as, const Macro *macro, const Line *line, size_t head, Block *body);
// The body of `.irp` or `.irpc` is a macro of one parameter. After an error there are no values.
const Macro *define_iteration(Assembler *as, const Line *line, size_t head, Block body,
                              Names *values);
bool expand_iteration(Assembler *as, const Macro *macro, const char *value, Block *body);
// The text up to the next comma outside brackets. Leaves `*token` on that comma or at the end.
const char *take_to_comma(Assembler *as, const Line *line, const Token **token);
