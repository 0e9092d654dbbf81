#include "asm/dlxv/terms.h"

#include <strings.h>

bool is_named(const Expr *operand, const char *names) {
    return operand->kind == EXPR_NAME && text_is_one_of(operand->text, names);
}

bool is_length_or_cray_register(const char *name) {
    return strcasecmp(name, "VL") == 0 || cray_register(name) != REGISTER_SINK;
}

const Symbol *label_named(const Assembler *as, const Expr *operand) {
    const Symbol *symbol =
        operand->kind == EXPR_NAME && !operand->hashed ? find_symbol(as, operand->text) : NULL;
    return symbol ? symbol->value.label : NULL;
}

bool holds_one_value(const Symbol *label) {
    return label->label.size &&
           label->label.size <= (label->label.item_size ? label->label.item_size : sizeof(double));
}

bool is_numbered(Assembler *as, const Expr *operand) {
    return operand->kind == EXPR_REGISTER ||
           (operand->kind == EXPR_NAME && is_length_or_cray_register(operand->text) &&
            !is_declared(as, operand->text));
}

static Terms terms_of_leaf(Assembler *as, const Expr *leaf) {
    if (can_be_register(as, leaf, REGISTER_R0))
        return (Terms){.bases = 1};
    if (is_numbered(as, leaf))
        return (Terms){.has_register = true};
    if (is_named(leaf, "n|inf|nan"))
        return (Terms){.labels = label_named(as, leaf) != NULL};
    return (Terms){.labels = label_named(as, leaf) != NULL, .inputs = can_be_any_input(as, leaf)};
}

// `Xend-X` is a size, where `a-b` could mean two values and `X-Y` two vectors.
static bool is_distance(const Assembler *as, const Expr *difference, Register file) {
    const Symbol *to = label_named(as, difference->left);
    const Symbol *from = label_named(as, difference->right);
    return to && from &&
           (to == from || !to->label.size ||
            (file == REGISTER_R0 && !(holds_one_value(to) && holds_one_value(from))));
}

Terms terms_of(Assembler *as, const Expr *expression, Register file) {
    if (expression->kind < EXPR_UNARY)
        return terms_of_leaf(as, expression);
    bool subtracts = expression->kind == EXPR_BINARY && expression->op == '-';
    if (subtracts && is_distance(as, expression, file))
        return (Terms){0};
    Terms a = terms_of(as, expression->left, file);
    Terms b = expression->right ? terms_of(as, expression->right, file) : (Terms){0};
    Terms both = {a.labels + b.labels, a.inputs + b.inputs, a.bases + b.bases,
                  a.has_register || b.has_register};
    both.computes =
        a.computes || b.computes || (expression->op != '+' && !is_number(subtracts ? b : both));
    return both;
}
