// Cray-style statements such as `V2 <- V0 + V1`, rewritten as the instruction that they mean.
#include "asm/dlxv/terms.h"

#include <ctype.h>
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

// While reading, it is not yet known whether the source is a fragment, so only a name's shape
// tells.
static bool mentions_register(Assembler *as, const Expr *expression) {
    if (expression->kind >= EXPR_UNARY)
        return mentions_register(as, expression->left) ||
               (expression->right && mentions_register(as, expression->right));
    if (expression->kind != EXPR_NAME)
        return expression->kind == EXPR_REGISTER;
    const char *name = expression->text;
    return (is_length_or_cray_register(name) || is_symbolic_register(name) ||
            register_of_alias(name) != REGISTER_SINK) &&
           is_never_defined(as, name);
}

// `=` or `equ` can define; a true arrow always makes an instruction.
bool arrow_defines_constant(Assembler *as, const Statement *statement) {
    const Expr *left = statement->operands;
    const Expr *right = left->next;
    if (left->kind != EXPR_NAME || statement->arrow != '=' || count_registers(right))
        return false;
    const char *sign = left->line->text + left->span.end;
    if (as->in_data || sign[strspn(sign, " \t")] != '=')
        return true;
    const char *name = left->text;
    bool is_register =
        strcasecmp(name, "VL") == 0 ||
        ((cray_register(name) != REGISTER_SINK || register_of_alias(name) != REGISTER_SINK) &&
         isupper((unsigned char)name[0]));
    if ((is_register && is_never_defined(as, name)) || mentions_register(as, right))
        return false;
    bool moves_vector =
        right->kind == EXPR_NAME &&
        (strchr("vV", right->text[0]) || (name[0] == 'V' && is_symbolic_register(name)));
    return !moves_vector || !is_never_defined(as, right->text);
}

static bool involves(Assembler *as, const Expr *expression, Register file) {
    if (expression->kind < EXPR_UNARY)
        return can_be_register(as, expression, file);
    return involves(as, expression->left, file) ||
           (expression->right && involves(as, expression->right, file));
}

static bool means_memory(Assembler *as, const Expr *operand) {
    return is_named(operand, "存储器|存儲器|内存|主存|memory|mem") &&
           !is_declared(as, operand->text);
}

// Each mention of "memory" is an array of its own, with a number.
static bool name_memory(Assembler *as, Expr *operand) {
    if (!means_memory(as, operand))
        return true;
    if (!as->is_fragment) {
        error_in(as, operand, "a program with a data section must say which array");
        return hint(as, "write its label, as in `V3 <- X`");
    }
    operand->text = arena_printf(&as->arena, "memory.%u", ++dlxv(as)->anonymous_arrays);
    return true;
}

// `mem[A]` and `M(A)` are the array A, while `M(R1)` and `M(i)` lie in an array called M.
static Expr *without_memory_word(Assembler *as, Expr *operand) {
    if (!operand->indexed)
        return operand;
    Expr *inside = operand->right;
    bool names_array = inside->kind == EXPR_NAME && isupper((unsigned char)inside->text[0]) &&
                       !can_be_register(as, inside, REGISTER_R0);
    if (!means_memory(as, operand->left) &&
        !(names_array && is_named(operand->left, "M") && !is_declared(as, "M")))
        return operand;
    inside->bracket = '[';
    return inside;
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

static bool refuse_arithmetic_on_memory(Assembler *as, const Expr *expression) {
    error_in(as, expression, "arithmetic works on registers, not on values in memory");
    return hint(as, "load each first, as in `V1 <- X`; write # before an address that is a number");
}

static bool check_source(Assembler *as, const Expr *operation, const Expr *source, Register file) {
    Terms terms = terms_of(as, source, file);
    if (source->kind >= EXPR_UNARY &&
        (involves(as, source, file) || terms.has_register || terms.bases)) {
        error_in(as, operation, "one statement is one instruction, so it has one operator");
        return hint(as, "use another register for the part computed first");
    }
    const Symbol *label = label_named(as, source);
    bool makes_pointer = file == REGISTER_R0 && (operation->op == '+' || operation->op == '-') &&
                         !(label && holds_one_value(label));
    return source->hashed ||
           !(source->bracket == '[' || source->indexed || (terms.labels && !makes_pointer)) ||
           refuse_arithmetic_on_memory(as, source);
}

static bool is_typed_caret(const Expr *operation) {
    const char *sign = operation->line->text + operation->left->span.end;
    return operation->kind == EXPR_BINARY && sign[strspn(sign, " \t")] == '^';
}

static bool refuse_power(Assembler *as, const Expr *power) {
    error_in(as, power, "^ is exclusive or, not a power");
    return hint(as, "multiply instead; for an exclusive or, write the number in hexadecimal");
}

// As in `S1 <- 2^3`: nobody wants an exclusive or of decimals as a real.
static bool check_real_constant(Assembler *as, const Expr *part) {
    if (part->kind < EXPR_UNARY)
        return true;
    if (is_typed_caret(part) && !part->left->is_pattern && !part->right->is_pattern)
        return refuse_power(as, part);
    return check_real_constant(as, part->left) &&
           (!part->right || check_real_constant(as, part->right));
}

// As in `V2^2`.
static bool is_power(const Expr *operation) {
    const Expr *exponent = operation->right;
    return is_typed_caret(operation) && exponent->kind == EXPR_INTEGER && !exponent->is_pattern &&
           (exponent->integer == 2 || exponent->integer == 3);
}

static bool translate_operation(Assembler *as, Statement *statement, Expr *target, Expr *operation,
                                Register file) {
    if (operation->kind == EXPR_UNARY && operation->op != '!' && file == REGISTER_V0) {
        Expr *one = make_expression(&as->arena, EXPR_INTEGER, operation->line, operation->span);
        one->integer = 1;
        return rewrite(statement, operation->op == '-' ? "MULV" : "XORV", target, operation->left,
                       make_operation(&as->arena, '-', one, NULL, operation->span));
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
    if (!check_source(as, operation, left, file) || !check_source(as, operation, right, file))
        return false;
    if (is_power(operation))
        return refuse_power(as, operation);
    if (operation->op == '/' && file == REGISTER_V0 && is_known_to_be(as, left, 1))
        return rewrite(statement, "RECIPV", target, right, NULL);
    return rewrite(statement, mnemonic, target, left, right);
}

static bool is_in_memory(const Expr *operand) {
    return operand->indexed || operand->bracket == '[';
}

// Unlike `involves`, this takes a word such as `values` for an array.
static bool has_vector(Assembler *as, const Expr *expression) {
    if (expression->kind >= EXPR_UNARY)
        return has_vector(as, expression->left) ||
               (expression->right && has_vector(as, expression->right));
    return can_be_register(as, expression, REGISTER_V0) &&
           (expression->kind == EXPR_REGISTER || strlen(expression->text) == 2);
}

static bool check_address(Assembler *as, Expr *address, Register file) {
    if (is_in_memory(address) && has_vector(as, address)) {
        error_in(as, address, "an address in an arrow cannot use a V register");
        return hint(as, "gather with LVI, and scatter with SVI; a remark needs ; before it");
    }
    if (is_in_memory(address))
        return true;
    Terms terms = terms_of(as, address, file);
    if (terms.has_register || terms.bases > 1 || (terms.bases && terms.computes)) {
        error_in(as, address, "no instruction moves this between these kinds of register");
        return hint(as, "compute it into a register of its own kind first");
    }
    const Symbol *label = address->kind == EXPR_BINARY ? label_named(as, address->left) : NULL;
    bool leaves_scalar = label && file != REGISTER_V0 && holds_one_value(label) && !terms.bases;
    if (!is_address(terms) || leaves_scalar)
        return refuse_arithmetic_on_memory(as, address);
    return name_memory(as, address);
}

static bool translate_load(Assembler *as, Statement *statement, Expr *target, Expr *source,
                           Register file) {
    return check_address(as, source, file) &&
           rewrite(statement, file == REGISTER_V0 ? "LV" : "LD", target, source, NULL);
}

// A name that nothing defines is left to be an array, so that it is reported as one.
static bool is_constant(Assembler *as, const Expr *source, Register file) {
    Terms terms = terms_of(as, source, file);
    if (source->kind == EXPR_NAME && !as->is_fragment && !is_declared(as, source->text))
        return source->hashed || is_named(source, "inf|nan");
    bool scales_input = file == REGISTER_R0 && terms.computes && !terms.labels && !terms.bases &&
                        !terms.has_register;
    return source->hashed || is_number(terms) || scales_input;
}

static bool refuse_register_or_address(Assembler *as, const Expr *source) {
    error_in(as, source, "this could mean the register's value, or the memory that it points to");
    return hint(
        as,
        "write memory in square brackets, as in `[A1]`, and a value in none; MTC1 copies A to S");
}

static bool translate_into_register(Assembler *as, Statement *statement, Expr *target, Expr *source,
                                    Register file) {
    if (is_in_memory(source))
        return translate_load(as, statement, target, source, file);
    bool is_pointer = can_be_register(as, source, REGISTER_R0);
    bool is_offset = source->kind == EXPR_BINARY && (source->op == '+' || source->op == '-') &&
                     involves(as, source, REGISTER_R0);
    if (file == REGISTER_R0
            ? source->bracket && (is_pointer || is_offset)
            : file == REGISTER_F0 && is_pointer && !source->bracket && is_numbered(as, source))
        return refuse_register_or_address(as, source);
    if (source->kind >= EXPR_UNARY && involves(as, source, file))
        return translate_operation(as, statement, target, source, file);
    // The exercises' arrays run from A to F and beyond.
    bool fills =
        file == REGISTER_V0 && can_be_register(as, source, REGISTER_F0) && !is_named(source, "F");
    if (fills || can_be_register(as, source, file) ||
        (file != REGISTER_V0 && !is_pointer && is_numbered(as, source)))
        return rewrite(statement, file == REGISTER_V0 ? "MOVV" : "MOVE", target, source, NULL);
    if (!is_constant(as, source, file))
        return translate_load(as, statement, target, source, file);
    if (file != REGISTER_R0 && !check_real_constant(as, source))
        return false;
    source->hashed = true;
    return rewrite(statement, file == REGISTER_V0 ? "MOVV" : "LI", target, source, NULL);
}

static bool translate_store(Assembler *as, Statement *statement, Expr *target, Expr *source,
                            Register file) {
    if (!is_in_memory(target) && !target->bracket && is_constant(as, target, file)) {
        error_in(as, target, "this is a number, so nothing can be stored in it");
        return hint(as, "write an address in square brackets, as in `[4096] <- V1`");
    }
    return check_address(as, target, file) &&
           rewrite(statement, file == REGISTER_V0 ? "SV" : "SD", source, target, NULL);
}

// `Vl <- A` loads an array, most likely into a misspelt V1, while `Vl <- 8` sets the length.
static bool sets_length(Assembler *as, const Expr *target, const Expr *source) {
    bool is_doubtful = target->kind == EXPR_NAME && strcmp(target->text, "Vl") == 0;
    return can_be_register(as, target, REGISTER_VLR) &&
           !(is_doubtful && as->is_fragment && !is_constant(as, source, REGISTER_V0) &&
             !can_be_register(as, source, REGISTER_R0));
}

static bool translate_arrow(Assembler *as, Statement *statement) {
    static const Register files[] = {REGISTER_V0, REGISTER_F0, REGISTER_R0};
    Expr *target = without_memory_word(as, statement->operands);
    Expr *source = without_memory_word(as, statement->operands->next);
    if (can_be_register(as, target, REGISTER_VM)) {
        error_in(as, target, "an arrow cannot set the mask");
        return hint(as, "use a compare such as `SGTV V1,V2`, or MVTM");
    }
    if (sets_length(as, target, source))
        return (source->hashed ||
                !(is_in_memory(source) || terms_of(as, source, REGISTER_R0).labels) ||
                refuse_arithmetic_on_memory(as, source)) &&
               rewrite(statement, "MTC1", target, source, NULL);
    if (can_be_register(as, source, REGISTER_VLR) && can_be_register(as, target, REGISTER_R0))
        return rewrite(statement, "MFC1", target, source, NULL);
    bool is_register =
        !is_in_memory(target) && !(target->bracket && can_be_register(as, target, REGISTER_R0));
    if (!is_in_memory(source) && can_be_register(as, source, REGISTER_V0) &&
        (is_in_memory(target) || !can_be_register(as, target, REGISTER_V0)) &&
        (!is_numbered(as, target) || source->kind == EXPR_REGISTER ||
         can_be_register(as, target, REGISTER_R0)))
        return translate_store(as, statement, target, source, REGISTER_V0);
    for (size_t i = 0; is_register && i < COUNT_OF(files); i++)
        if (can_be_register(as, target, files[i]))
            return translate_into_register(as, statement, target, source, files[i]);
    if (!is_in_memory(source) &&
        (can_be_register(as, source, REGISTER_F0) || can_be_register(as, source, REGISTER_R0)))
        return translate_store(as, statement, target, source, REGISTER_F0);
    error_in(as, source, "only a register can be stored");
    return hint(as, "compute into a register first, then store that");
}

void lower_arrow(Assembler *as, Pending *pending) {
    if (!pending->statement.name && translate_arrow(as, &pending->statement))
        pending->mnemonic = table_mnemonic(as, pending->statement.name);
}
