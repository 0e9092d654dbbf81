// The value of an expression. Each function returns false once it has reported a fault.
#pragma once

#include "asm/expr/syntax.h"
#include "isa/element.h"

typedef struct Value {
    Integer integer;
    double real;
    const struct Symbol *label; // what the value is an offset from, if anything
    struct Unknown *unknown;    // a fragment's undeclared symbol that went into it
    bool is_real;
    bool is_single;    // a real that was read from a float
    bool spans_labels; // it holds the distance between two labels
    bool rounded;      // an integer division in it left a remainder
    bool is_pattern;   // it was written as bits, so its highest bit may be a sign
} Value;

double real_of(const Value *value);
// With `real` set, division does not round.
bool evaluate(ExprContext *context, const Expr *expression, bool real, Value *value);
bool evaluate_integer(ExprContext *context, const Expr *expression, Integer low, Integer high,
                      const char *what, Value *value);
bool evaluate_element(ExprContext *context, const Expr *expression, ElementType type, Value *value,
                      uint64_t *bits);

// These check the value that the expression gave. A real must be whole.
bool make_integer(ExprContext *context, const Expr *expression, Value *value);
bool check_range(ExprContext *context, const Expr *expression, Integer value, Integer low,
                 Integer high, const char *what);
// Refuses a decimal above `highest`, which only an unsigned field could hold. A number written as
// bits may fill its field.
bool check_signed(ExprContext *context, const Expr *expression, const Value *value,
                  int64_t highest);
