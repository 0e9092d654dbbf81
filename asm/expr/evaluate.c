// Evaluates expressions as C would, except that nothing overflows silently.
#include "asm/expr/evaluate.h"

#include "asm/expr/parser.h"
#include "isa/support/limits.h"

#include <math.h>

// A constant's definition is evaluated inside the expression that first uses it.
enum { DEEPEST_EVALUATION = LIMIT_EXPRESSION_TERMS + 2 * LIMIT_NESTING };

double real_of(const Value *value) {
    return value->is_real ? value->real : (double)value->integer;
}

static bool is_query_operation(const Expr *expression) {
    int op = expression->op;
    return op == '[' || op == '@' || op == '?' || (op >= TOKEN_CAST && op <= TOKEN_RANGE);
}

static bool fit_64_bits(ExprContext *context, const Expr *operation, Integer *value) {
    if (context->wraps)
        *value = (int64_t)*value;
    return (*value >= INT64_MIN && *value <= (Integer)UINT64_MAX) ||
           expr_error(context, operation, "this does not fit in 64 bits");
}

bool make_integer(ExprContext *context, const Expr *expression, Value *value) {
    if (!value->is_real)
        return true;
    if (context->wraps)
        return expr_error(context, expression, "an integer is needed here, not %g", value->real);
    if (value->real != floor(value->real) || fabs(value->real) > 0x1p64)
        return expr_error(context, expression, "expected a whole number, but this is %g",
                          value->real);
    value->integer = (Integer)value->real;
    value->is_real = false;
    return true;
}

// Sets `*holds` if the operator is a comparison. A float is compared in its own precision, so that
// it equals the 0.1 that it is printed as.
static bool compare(int op, const Value *a, const Value *b, bool *holds) {
    bool is_real = a->is_real || b->is_real;
    double x = is_real ? real_of(a) : ORDER_OF(a->integer, b->integer);
    double y = is_real ? real_of(b) : 0;
    if (a->is_single || b->is_single) {
        x = (float)x;
        y = (float)y;
    }
    switch (op) {
    case '<': *holds = x < y; return true;
    case '>': *holds = x > y; return true;
    case TOKEN_AT_MOST: *holds = x <= y; return true;
    case TOKEN_AT_LEAST: *holds = x >= y; return true;
    case TOKEN_EQUAL: *holds = x == y; return true;
    case TOKEN_UNEQUAL: *holds = x != y; return true;
    default: return false;
    }
}

static bool real_arithmetic(ExprContext *context, const Expr *operation, double a, double b,
                            Value *value) {
    int op = operation->op;
    if (op == '/' && b == 0 && !context->wraps)
        return expr_error(context, operation, "division by zero");
    value->is_real = true;
    value->real = op == '+' ? a + b : op == '-' ? a - b : op == '*' ? a * b : a / b;
    if (isinf(value->real) && !isinf(a) && !isinf(b) && !context->wraps)
        return expr_error(context, operation, "this is too large for a double");
    return true;
}

static bool integer_arithmetic(ExprContext *context, const Expr *operation, Integer a, Integer b,
                               Integer *result) {
    int op = operation->op;
    if ((op == '/' || op == '%') && b == 0)
        return expr_error(context, operation, "division by zero");
    if ((op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT) && (b < 0 || b > 63))
        return expr_error(context, operation->right, "a shift count runs from 0 to 63");
    // Both fit 65 bits, so only a product can overflow the arithmetic itself.
    bool overflow = op == '*' && !context->wraps && fabs((double)a * (double)b) > 0x1p100;
    switch (op) {
    case '+': *result = a + b; break;
    case '-': *result = a - b; break;
    case '*': *result = overflow ? (Integer)1 << 64 : a * b; break;
    case '/': *result = a / b; break;
    case '%': *result = a % b; break;
    case '&': *result = a & b; break;
    case '|': *result = a | b; break;
    case '^': *result = a ^ b; break;
    case TOKEN_SHIFT_LEFT: *result = a * ((Integer)1 << b); break;
    default: *result = a >> b; break;
    }
    return fit_64_bits(context, operation, result);
}

static bool evaluate_binary(ExprContext *context, const Expr *operation, bool real, Value *value) {
    int op = operation->op;
    bool arithmetic = op == '+' || op == '-' || op == '*' || op == '/';
    Value a = {0};
    Value b = {0};
    bool valid = evaluate(context, operation->left, real && arithmetic, &a);
    if (op == TOKEN_BOTH || op == TOKEN_EITHER) {
        bool decided = (real_of(&a) != 0) == (op == TOKEN_EITHER);
        valid = valid && (decided || evaluate(context, operation->right, false, &b));
        *value = (Value){.integer = real_of(decided ? &a : &b) != 0};
        return valid;
    }
    if (!evaluate(context, operation->right, real && arithmetic, &b) || !valid)
        return false;
    *value = (Value){.unknown = a.unknown ? a.unknown : b.unknown,
                     .rounded = arithmetic && (a.rounded || b.rounded),
                     .is_pattern = a.is_pattern || b.is_pattern || (!arithmetic && op != '%')};
    if (context->note_operation)
        context->note_operation(context->owner, operation, &b);
    if (op == '+' || op == '-')
        value->spans_labels =
            a.spans_labels || b.spans_labels || (a.label && b.label && a.label != b.label);
    if (op == '+' ? !a.label != !b.label : op == '-' && !b.label)
        value->label = a.label ? a.label : b.label;
    bool holds = false;
    if (compare(op, &a, &b, &holds)) {
        value->integer = holds;
        return true;
    }
    if (arithmetic && (a.is_real || b.is_real || (real && op == '/')))
        return real_arithmetic(context, operation, real_of(&a), real_of(&b), value);
    if (context->wraps && (a.is_real || b.is_real))
        return expr_error(context, operation, "the operators %% & | ^ << and >> take integers");
    value->rounded |= op == '/' && b.integer && a.integer % b.integer;
    return make_integer(context, operation->left, &a) &&
           make_integer(context, operation->right, &b) &&
           integer_arithmetic(context, operation, a.integer, b.integer, &value->integer);
}

static bool evaluate_unary(ExprContext *context, const Expr *operation, bool real, Value *value) {
    if (!evaluate(context, operation->left, real && operation->op == '-', value))
        return false;
    value->label = NULL;
    value->is_single = false;
    if (operation->op == '!') {
        *value = (Value){.integer = real_of(value) == 0};
        return true;
    }
    if (operation->op == '-' && (value->is_real || real)) {
        value->real = -real_of(value);
        value->is_real = true;
        return true;
    }
    if (!make_integer(context, operation->left, value))
        return false;
    if (operation->op == '-')
        value->integer = -value->integer;
    else
        value->integer = (int64_t) ~(uint64_t)value->integer;
    return fit_64_bits(context, operation, &value->integer);
}

static bool evaluate_node(ExprContext *context, const Expr *expression, bool real, Value *value) {
    if (is_query_operation(expression))
        return context->evaluate_name(context->owner, expression, real, value);
    switch (expression->kind) {
    case EXPR_INTEGER:
        *value = (Value){.integer = expression->integer, .is_pattern = expression->is_pattern};
        return fit_64_bits(context, expression, &value->integer);
    case EXPR_REAL: *value = (Value){.is_real = true, .real = expression->real}; return true;
    case EXPR_NAME: return context->evaluate_name(context->owner, expression, real, value);
    case EXPR_UNARY: return evaluate_unary(context, expression, real, value);
    case EXPR_BINARY:
        if (!expression->indexed)
            return evaluate_binary(context, expression, real, value);
        return expr_error(context, expression, "expected a number, but this is an address");
    case EXPR_REGISTER:
        return expr_error(context, expression, "expected a number, but %s is a register",
                          expression->text);
    default: return expr_error(context, expression, "expected a number");
    }
}

bool evaluate(ExprContext *context, const Expr *expression, bool real, Value *value) {
    *value = (Value){0};
    if (context->depth == DEEPEST_EVALUATION)
        return expr_error(context, expression,
                          "constants are nested too deeply here: the limit is %d levels",
                          DEEPEST_EVALUATION);
    context->depth++;
    bool valid = evaluate_node(context, expression, real, value);
    context->depth--;
    return valid;
}

static const char *decimal(ExprContext *context, Integer value) {
    return arena_printf(context->arena, "%s%llu", value < 0 ? "-" : "",
                        (unsigned long long)(value < 0 ? -value : value));
}

bool check_range(ExprContext *context, const Expr *expression, Integer value, Integer low,
                 Integer high, const char *what) {
    return (value >= low && value <= high) ||
           expr_error(context, expression, "%s is out of range for %s, which runs from %s to %s",
                      decimal(context, value), what, decimal(context, low), decimal(context, high));
}

bool evaluate_integer(ExprContext *context, const Expr *expression, Integer low, Integer high,
                      const char *what, Value *value) {
    return evaluate(context, expression, false, value) &&
           make_integer(context, expression, value) &&
           check_range(context, expression, value->integer, low, high, what);
}

bool check_signed(ExprContext *context, const Expr *expression, const Value *value,
                  int64_t highest) {
    if (value->integer <= highest || value->is_pattern)
        return true;
    expr_error(context, expression,
               "%s does not fit in a signed integer of %d bits, and would become %s",
               decimal(context, value->integer), highest == INT64_MAX ? 64 : 32,
               decimal(context, value->integer - 2 * ((Integer)highest + 1)));
    return expr_hint(context,
                     arena_printf(context->arena, "%sif the bits are what is meant, write 0x%llX",
                                  highest == INT64_MAX ? "" : "use a 64-bit instruction or type; ",
                                  (unsigned long long)value->integer));
}

bool evaluate_element(ExprContext *context, const Expr *expression, ElementType type, Value *value,
                      uint64_t *bits) {
    if (!type_is_real(type)) {
        bool narrow = type == TYPE_INT32;
        bool valid = evaluate_integer(context, expression, narrow ? INT32_MIN : INT64_MIN,
                                      narrow ? UINT32_MAX : UINT64_MAX, type_name(type), value);
        *bits = element_from_integer(type, (int64_t)value->integer);
        return valid;
    }
    if (!evaluate(context, expression, true, value))
        return false;
    double real = real_of(value);
    *bits = type == TYPE_DOUBLE ? double_bits(real) : float_bits((float)real);
    if (type == TYPE_FLOAT && isinf(as_float(*bits)) && !isinf(real))
        return expr_error(context, expression, "%g is too large for a single", real);
    if (type == TYPE_FLOAT && as_float(*bits) == 0 && real != 0)
        return expr_error(context, expression, "%g is too small for a single", real);
    if (value->rounded) {
        expr_warning(context, expression,
                     "this is %g, because a constant in it divides whole numbers", real);
        expr_hint(context,
                  "write a decimal point in the constant, as in 1.0/2, to keep the fraction");
    }
    return true;
}
