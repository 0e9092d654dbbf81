// What `.if` and its kin ask.
#include "asm/common/macro.h"

#include <strings.h>

bool parse_block_line(Assembler *as, const Line *line, size_t head, size_t operands) {
    if (!parse_statement(as, line, head))
        return false;
    const Statement *statement = &as->statement;
    if (!statement->name || statement->operand_count != operands)
        return error_at(as, line, statement->span, "%s takes %s",
                        span_text(as, line, statement->name_span),
                        operands ? "one operand" : "no operand");
    return true;
}

// Each test gives one of these.
enum { BELOW = 1, ZERO = 2, ABOVE = 4, NO = ZERO, YES = ABOVE, FAILED = 0 };

static int test_value(Assembler *as, const Line *line, size_t head) {
    int64_t value = 0;
    if (!parse_block_line(as, line, head, 1) ||
        !evaluate_now(as, as->statement.operands, INT64_MIN, UINT64_MAX, "a condition", &value))
        return FAILED;
    return value < 0 ? BELOW : value ? ABOVE : ZERO;
}

static int test_nothing(Assembler *as, const Line *line, size_t head) {
    return parse_block_line(as, line, head, 0) ? YES : FAILED;
}

static int test_defined(Assembler *as, const Line *line, size_t head) {
    if (!parse_block_line(as, line, head, 1))
        return FAILED;
    const Expr *name = as->statement.operands;
    if (name->kind != EXPR_NAME)
        return error_in(as, name, "expected a name");
    bool has_other_case = as->notation->target->heeds_case && !name->symbol;
    return !has_other_case && is_declared(as, name->text) ? YES : NO;
}

static int test_blank(Assembler *as, const Line *line, size_t head) {
    (void)line;
    return as->tokens.items[head + 1].kind == TOKEN_YYEOF ? YES : NO;
}

static int test_same_text(Assembler *as, const Line *line, size_t head) {
    const Token *token = &as->tokens.items[head + 1];
    const char *first = take_to_comma(as, line, &token);
    if (token->kind != ',')
        return error_at(as, line, token->span, "expected a comma and a second text");
    token++;
    return strcmp(first, take_to_comma(as, line, &token)) == 0 ? YES : NO;
}

static const struct {
    const char *name;
    int (*test)(Assembler *as, const Line *line, size_t head);
    int holds_for;
} conditions[] = {
    {".else", test_nothing, YES},        {".ifdef", test_defined, YES},
    {".ifndef", test_defined, NO},       {".ifnotdef", test_defined, NO},
    {".ifeq", test_value, ZERO},         {".iflt", test_value, BELOW},
    {".ifle", test_value, BELOW | ZERO}, {".ifgt", test_value, ABOVE},
    {".ifge", test_value, ABOVE | ZERO}, {".ifb", test_blank, YES},
    {".ifnb", test_blank, NO},           {".ifc", test_same_text, YES},
    {".ifnc", test_same_text, NO},       {".ifeqs", test_same_text, YES},
    {".ifnes", test_same_text, NO},
};

bool branch_is_taken(Assembler *as, const Line *line, size_t head) {
    const char *name = span_text(as, line, as->tokens.items[head].span);
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (strcasecmp(conditions[i].name, name) == 0)
            return conditions[i].test(as, line, head) & conditions[i].holds_for;
    return test_value(as, line, head) & (BELOW | ABOVE);
}
