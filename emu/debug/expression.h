// C's expressions over registers and labels, with slices: Y[60..70] or Y[60]@11.
#pragma once

#include "asm/expr/syntax.h"
#include "emu/debug/location.h"

// What a name stands for, unless that is a constant.
typedef struct Meaning {
    enum { MEANS_LOCATION, MEANS_NODE, MEANS_CYCLE, MEANS_PC } kind;
    Location location;
} Meaning;

typedef struct {
    bool is_location;
    Location location;
    Number number; // if it is no location
} Datum;

// What an expression's names mean, and where its terms are kept.
typedef struct {
    const Image *image;
    uint32_t mvl;
    Arena *arena;
    Buffer *problem;
} Vocabulary;

// Reads as far as it can, and moves `*text` on. NULL after a problem.
const Expr *parse_leading_expression(const Vocabulary *vocabulary, const char **text);
const Expr *parse_expression(const Vocabulary *vocabulary, const char *text);
// Moves past `=`, `+=` or the like, and gives its operator: 0 for `=`.
bool take_assignment(const char **text, int *op);
// Whether its value can change as the program runs.
bool reads_state(const Expr *expression);

static inline bool is_pointer(const Expr *expression) {
    return expression->kind >= EXPR_UNARY && expression->is_pointer;
}

// evaluate.c: these return false after a problem, which may be NULL. A location that they give can
// be read.
bool evaluate_value(Scope scope, const Expr *expression, Datum *value, Buffer *problem);
// An array in memory stands for its address, as in C.
bool evaluate_number(Scope scope, const Expr *expression, Number *number, Buffer *problem);
// `*number` becomes `left op *number`.
bool apply_operator(Number left, int op, Number *number, Buffer *problem);
// `count` items from the address.
bool locate_memory(Scope scope, ItemType type, int64_t address, int64_t count, Location *location,
                   Buffer *problem);
