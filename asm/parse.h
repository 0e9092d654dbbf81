// What the tokenizer and the generated parser call.
#pragma once

#include "asm/assembler.h"
#include "asm/parser.h"

int asm_yylex(Expr **value, Span *span, Assembler *as);
void asm_yyerror(const Span *span, Assembler *as, const char *message);
void report_syntax_error(Assembler *as);
// Looks over the tokens of the line so far.
void warn_about_notation(Assembler *as, const Line *line, bool lists_numbers);

Expr *make_expression(Assembler *as, ExprKind kind, const Line *line, Span span);
// `right` is NULL for a unary operator.
Expr *make_operation(Assembler *as, int op, Expr *left, Expr *right, Span span);
// Appends to the statement's operands after `last`, and returns the new last.
Expr *add_operand(Assembler *as, Expr *last, Expr *operand);
