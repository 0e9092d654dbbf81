// Text to tokens, and tokens to trees.
#pragma once

#include "asm/expr/parser.h"
#include "asm/expr/syntax.h"

static inline bool is_value(int kind) {
    return kind >= TOKEN_INTEGER && kind <= TOKEN_HERE;
}

static inline bool is_numeral(int kind) {
    return kind == TOKEN_INTEGER || kind == TOKEN_REAL;
}

static inline bool ends_operand(int kind) {
    return is_value(kind) || kind == ')' || kind == ']';
}

// In a source, square brackets are round ones and `<-` is an arrow. A query is about a running
// machine: it also has `a[i]`, `a[i..j]`, `a@n`, `?:`, casts and unary `*` and `&`, and ends at
// the first character that is no part of an expression.
typedef enum { SCAN_SOURCE, SCAN_QUERY } ScanMode;

// Appends the tokens from `start` on, the last of them TOKEN_YYEOF. A register is still a name.
// False if there were more than `most` others, which are left out.
bool scan_text(ExprContext *context, ScanMode mode, const char *text, uint32_t start, size_t most,
               Tokens *tokens);
void free_scanner(ExprContext *context);

typedef struct {
    const Token *token; // NULL if the fault was of another kind, and has been reported
    // Of a lone expression: TOKEN_INTEGER for any value, else ')', ']', ':' or TOKEN_YYEOF.
    int expected;
} SyntaxError;

// Adds the operands to a statement that has its line. After TOKEN_LONE comes one expression. The
// caller words a syntax error, since only it knows what the writer may have meant.
bool parse_tokens(ExprContext *context, const Token *first, Statement *statement,
                  SyntaxError *error);

// The rest is for parser.y.
typedef struct Parser {
    ExprContext *context;
    const Token *first, *next;
    Statement *statement;
    SyntaxError *error;
} Parser;

int asm_yylex(Expr **value, Span *span, Parser *parser);
void asm_yyerror(const Span *span, Parser *parser, const char *message);
// Appends to the statement's operands after `last`, and returns the new last.
Expr *add_operand(Parser *parser, Expr *last, Expr *operand);
