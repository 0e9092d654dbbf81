#include "asm/expr/syntax.h"

bool expr_error(ExprContext *context, const Expr *expression, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    context->report(context->owner, SEVERITY_ERROR, expression->line, expression->span, format,
                    arguments);
    va_end(arguments);
    return false;
}

bool expr_warning(ExprContext *context, const Expr *expression, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    context->report(context->owner, SEVERITY_WARNING, expression->line, expression->span, format,
                    arguments);
    va_end(arguments);
    return false;
}

bool expr_hint(ExprContext *context, const char *advice) {
    if (context->advise)
        context->advise(context->owner, advice);
    return false;
}

Expr *make_expression(Arena *arena, ExprKind kind, const Line *line, Span span) {
    Expr *expression = arena_allocate(arena, sizeof *expression);
    *expression = (Expr){kind, .span = span, .line = line};
    return expression;
}

Expr *make_operation(Arena *arena, int op, Expr *left, Expr *right, Span span) {
    Expr *operation = make_expression(arena, right ? EXPR_BINARY : EXPR_UNARY, left->line, span);
    operation->op = (uint16_t)op;
    operation->left = left;
    operation->right = right;
    operation->hashed = left->hashed;
    return operation;
}

size_t count_registers(const Expr *expression) {
    if (expression->kind < EXPR_UNARY)
        return expression->kind == EXPR_REGISTER;
    return count_registers(expression->left) +
           (expression->right ? count_registers(expression->right) : 0);
}
