// What lower.c, which takes statements, shares with expressions.c and headers.c.
#pragma once

#include "asm/loops/analysis/program.h"

// Where in the source a node stands. Whatever goes further in makes its own copy.
typedef struct {
    Program *program;
    Action **actions; // the list that its actions join
    Loop *loop;
    Action *guard;
    bool is_else;
    bool is_conditional; // as a Reference's
    bool in_short_circuit, in_whole_place;
} Lowering;

static inline bool is_inside(const Loop *loop, const Loop *outer) {
    while (loop && loop != outer)
        loop = loop->outer;
    return loop == outer;
}

// expressions.c. After an error these give harmless values.
Term *lower_value(const Lowering *l, const Node *node);
Term *lower_condition(const Lowering *l, const Node *node);
Reference lower_reference(const Lowering *l, const Node *node);
// `what` names it in the error.
Affine lower_affine(const Lowering *l, const Node *node, const char *what);
int64_t lower_constant(const Lowering *l, const Node *node, const char *what);

// headers.c: fills in a loop's trips, and returns the value of its index.
Term *lower_header(const Lowering *l, const Node *node, Loop *loop);
bool names_length(const Lowering *l, const Node *statements);

// lower.c: an `if` that assigns one of two values to a new temporary, which it returns.
Term *lower_choice(const Lowering *l, const Node *choice);
