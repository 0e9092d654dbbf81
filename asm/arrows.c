// Cray-style statements such as `V2 <- V0 + V1`, rewritten as the instruction that they mean.
#include "asm/parse.h"

#include <strings.h>

// `<` and `>` are shifts here, as on the Cray.
static const struct {
    int op;
    const char *vector, *real, *integer;
} operators[] = {
    {'+', "ADDV", "ADD.D", "DADD"},
    {'-', "SUBV", "SUB.D", "DSUB"},
    {'*', "MULV", "MUL.D", "DMUL"},
    {'/', "DIVV", "DIV.D", "DDIV"},
    {'&', "ANDV", NULL, "DAND"},
    {'|', "ORV", NULL, "DOR"},
    {'^', "XORV", NULL, "DXOR"},
    {'<', "SLLV", NULL, "DSLL"},
    {'>', "SRLV", NULL, "DSRL"},
    {TOKEN_SHIFT_LEFT, "SLLV", NULL, "DSLL"},
    {TOKEN_SHIFT_RIGHT, "SRLV", NULL, "DSRL"},
};

static bool is_named(const Expr *operand, const char *name) {
    return operand->kind == EXPR_NAME && strcasecmp(operand->text, name) == 0;
}

bool arrow_defines_constant(const Assembler *as, const Statement *statement) {
    const Expr *left = statement->operands;
    const Expr *right = left->next;
    // `=` or `equ` can define; a true arrow always makes an instruction.
    char arrow =
        left->line->text[left->span.end + strspn(left->line->text + left->span.end, " \t")];
    bool stores_symbolic_vector = right->kind == EXPR_NAME && strchr("vV", right->text[0]) &&
                                  !names_find(&as->symbols, right->text);
    return left->kind == EXPR_NAME && strchr("=eE.", arrow) && !count_registers(right) &&
           !stores_symbolic_vector;
}

static bool involves(Assembler *as, const Expr *expression, Register file) {
    if (expression->kind < EXPR_UNARY)
        return can_be_register(as, expression, file);
    return involves(as, expression->left, file) ||
           (expression->right && involves(as, expression->right, file));
}

// Each mention of "memory" is an array of its own, with a number.
static bool name_memory(Assembler *as, Expr *operand) {
    static const char *const words[] = {"存储器", "存儲器", "内存", "主存", "memory", "mem"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!is_named(operand, words[i]) || is_declared(as, operand->text))
            continue;
        if (!as->is_fragment) {
            error_in(as, operand, "a program with a data section must say which array");
            return hint(as, "write its label, as in `V3 <- X`");
        }
        operand->text = arena_printf(&as->arena, "memory.%u", ++as->anonymous_arrays);
        break;
    }
    return true;
}

static bool rewrite(Statement *statement, const char *mnemonic, Expr *first, Expr *second,
                    Expr *third) {
    statement->name = mnemonic;
    statement->operands = first;
    statement->operand_count = third ? 3 : 2;
    first->next = second;
    second->next = third;
    return true;
}

static bool translate_operation(Assembler *as, Statement *statement, Expr *target, Expr *operation,
                                Register file) {
    if (operation->kind == EXPR_UNARY && operation->op != '!' && file == REGISTER_V0) {
        Expr *one = make_expression(as, EXPR_INTEGER, operation->line, operation->span);
        one->integer = 1;
        return rewrite(statement, operation->op == '-' ? "MULV" : "XORV", target, operation->left,
                       make_operation(as, '-', one, NULL, operation->span));
    }
    const char *mnemonic = NULL;
    for (size_t i = 0; operation->kind == EXPR_BINARY && i < COUNT_OF(operators); i++)
        if (operators[i].op == operation->op)
            mnemonic = file == REGISTER_V0   ? operators[i].vector
                       : file == REGISTER_F0 ? operators[i].real
                                             : operators[i].integer;
    if (!mnemonic)
        return error_in(as, operation, "no instruction does this operation");
    Expr *left = operation->left;
    Expr *right = operation->right;
    if ((left->kind >= EXPR_UNARY && involves(as, left, file)) ||
        (right->kind >= EXPR_UNARY && involves(as, right, file))) {
        error_in(as, operation, "one statement is one instruction, so it has one operator");
        return hint(as, "use another register for the part computed first");
    }
    if (operation->op == '/' && file == REGISTER_V0 && is_known_to_be(as, left, 1))
        return rewrite(statement, "RECIPV", target, right, NULL);
    return rewrite(statement, mnemonic, target, left, right);
}

static bool names_array(Assembler *as, const Expr *operand) {
    if (operand->kind != EXPR_NAME || can_be_register(as, operand, REGISTER_R0))
        return false;
    const Symbol *symbol = names_find(&as->symbols, operand->text);
    return symbol ? symbol->definition == DEFINED_LABEL : can_be_any_input(as, operand);
}

static bool translate_into_register(Assembler *as, Statement *statement, Expr *target, Expr *source,
                                    Register file) {
    if (source->kind >= EXPR_UNARY && !source->indexed && involves(as, source, file))
        return translate_operation(as, statement, target, source, file);
    if (source->indexed && involves(as, source, REGISTER_V0)) {
        error_in(as, source, "an address in an arrow cannot use a V register");
        return hint(as, "gather with LVI; a remark in brackets needs ; before it");
    }
    if (source->kind == EXPR_BINARY && !source->indexed && names_array(as, source->left) &&
        names_array(as, source->right)) {
        error_in(as, source, "arithmetic works on registers, not on arrays in memory");
        return hint(as, "load each first, as in `V1 <- %s`", source->left->text);
    }
    bool number = source->hashed || source->kind == EXPR_REAL || source->kind == EXPR_INTEGER;
    if (file == REGISTER_V0 &&
        (number || can_be_register(as, source, file) || can_be_register(as, source, REGISTER_F0)))
        return rewrite(statement, "MOVV", target, source, NULL);
    if (file != REGISTER_V0 && (source->kind == EXPR_REGISTER || can_be_register(as, source, file)))
        return rewrite(statement, "MOVE", target, source, NULL);
    const Symbol *symbol =
        source->kind == EXPR_NAME ? names_find(&as->symbols, source->text) : NULL;
    if (file != REGISTER_V0 && (number || (symbol && !symbol->value.label)))
        return rewrite(statement, "LI", target, source, NULL);
    return name_memory(as, source) &&
           rewrite(statement, file == REGISTER_V0 ? "LV" : "LD", target, source, NULL);
}

bool translate_arrow(Assembler *as, Statement *statement) {
    static const Register files[] = {REGISTER_V0, REGISTER_F0, REGISTER_R0};
    Expr *target = statement->operands;
    Expr *source = target->next;
    if (can_be_register(as, target, REGISTER_VM)) {
        error_in(as, target, "an arrow cannot set the mask");
        return hint(as, "use a compare such as `SGTV V1,V2`, or MVTM");
    }
    if (can_be_register(as, target, REGISTER_VLR))
        return rewrite(statement, "MTC1", target, source, NULL);
    if (can_be_register(as, source, REGISTER_VLR) && can_be_register(as, target, REGISTER_R0))
        return rewrite(statement, "MFC1", target, source, NULL);
    if (can_be_register(as, source, REGISTER_V0) && !can_be_register(as, target, REGISTER_V0))
        return name_memory(as, target) && rewrite(statement, "SV", source, target, NULL);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (can_be_register(as, target, files[i]))
            return translate_into_register(as, statement, target, source, files[i]);
    if (can_be_register(as, source, REGISTER_F0) || can_be_register(as, source, REGISTER_R0))
        return name_memory(as, target) && rewrite(statement, "SD", source, target, NULL);
    error_in(as, source, "only a register can be stored");
    return hint(as, "compute into a register first, then store that");
}
