// Where GNU's expressions differ from the common ones: numbers, precedence and `%hi` with its kin.
#include "asm/riscv/riscv.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <strings.h>

// The evaluator hands these two operators back, since it knows them only from queries.
enum { RELOCATES = TOKEN_CAST, SHIFTS_IN_ZEROS = '@' };

Relocation riscv_relocation_named(const char *text) {
    // The thread pointer is 0, so a thread's own data is found as any other is.
    static const struct {
        const char *name;
        Relocation relocation;
    } names[] = {
        {"hi", RELOCATION_HIGH},
        {"lo", RELOCATION_LOW},
        {"pcrel_hi", RELOCATION_FAR_HIGH},
        {"pcrel_lo", RELOCATION_FAR_LOW},
        {"got_pcrel_hi", RELOCATION_TABLE_HIGH},
        {"tprel_hi", RELOCATION_HIGH},
        {"tprel_lo", RELOCATION_LOW},
        {"tprel_add", RELOCATION_MARK},
        {"tls_ie_pcrel_hi", RELOCATION_TABLE_HIGH},
        {"tls_gd_pcrel_hi", RELOCATION_FAR_HIGH},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i].name);
        if (strncasecmp(names[i].name, text, length) == 0 && !is_name_byte(text[length]))
            return names[i].relocation;
    }
    return RELOCATION_NONE;
}

Relocation riscv_relocation_of(const Expr *expression) {
    return expression->kind == EXPR_UNARY && expression->op == RELOCATES
               ? riscv_relocation_named(expression->line->text + expression->type_at + 1)
               : RELOCATION_NONE;
}

Register riscv_register_in(const Expr *expression) {
    bool is_word = expression->kind == EXPR_NAME && !isdigit((unsigned char)*expression->text);
    return is_word ? expression->id : REGISTER_SINK;
}

Expr *riscv_number(Assembler *as, const Line *line, Span span, uint64_t number) {
    Expr *leaf = make_expression(&as->arena, EXPR_INTEGER, line, span);
    leaf->integer = number;
    return leaf;
}

// Octal, or with C's suffixes. An operand that is left out is 0.
static bool read_number(Assembler *as, Expr *leaf) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(leaf->text, &end, 0);
    if (errno == ERANGE)
        return error_in(as, leaf, "this number does not fit in 64 bits");
    if (end[strspn(end, "uUlL")]) {
        error_in(as, leaf, "'%s' is not a number", leaf->text);
        return hint(as, isdigit((unsigned char)*end)
                            ? "a number that starts with 0 is octal"
                            : "hexadecimal is written 0x1F, and a name cannot start with a digit");
    }
    leaf->kind = EXPR_INTEGER;
    leaf->integer = number;
    return true;
}

bool riscv_read_word(Assembler *as, int kind, Expr *leaf) {
    (void)kind;
    const char *name = leaf->text;
    if (!*name || isdigit((unsigned char)name[*name == '.']))
        return read_number(as, leaf);
    const Expr *alias = names_find(&riscv(as)->register_aliases, name);
    // In capitals, a symbol such as A1 comes before the register.
    bool is_symbol = leaf->symbol && isupper((unsigned char)*name);
    leaf->id = alias       ? alias->next->id
               : is_symbol ? REGISTER_SINK
                           : riscv_register_named(name, leaf->span.end - leaf->span.begin);
    if (!leaf->symbol && leaf->id == REGISTER_SINK)
        arena_push(&as->arena, &riscv(as)->later_names, leaf);
    return true;
}

static int rank_of(int op) {
    switch (op) {
    case TOKEN_EITHER: return 1;
    case TOKEN_BOTH: return 2;
    case '+':
    case '-': return 4;
    case '|':
    case '&':
    case '^': return 5;
    case '*':
    case '/':
    case '%':
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return 6;
    default: return 3; // a comparison
    }
}

// Terms and the operators between them, of rising rank, that wait for their right sides.
typedef struct {
    Expr *terms[7];
    int operators[6];
    size_t count; // of operators
} Chain;

// A comparison that holds is -1.
static void reduce(Assembler *as, Chain *chain, int rank) {
    for (; chain->count && rank_of(chain->operators[chain->count - 1]) >= rank; chain->count--) {
        Expr **left = &chain->terms[chain->count - 1];
        int op = chain->operators[chain->count - 1];
        Span span = {left[0]->span.begin, left[1]->span.end};
        *left = make_operation(&as->arena, op == TOKEN_SHIFT_RIGHT ? SHIFTS_IN_ZEROS : op, left[0],
                               left[1], span);
        if (rank_of(op) == rank_of('<'))
            *left = make_operation(&as->arena, '-', *left, NULL, span);
    }
}

static bool is_chain(const Expr *expression) {
    return expression->kind == EXPR_BINARY && !expression->indexed;
}

static void add_to_chain(Assembler *as, Chain *chain, Expr *expression, bool is_whole) {
    if (!is_chain(expression) || (expression->bracket && !is_whole)) {
        chain->terms[chain->count] = riscv_regroup(as, expression);
        return;
    }
    add_to_chain(as, chain, expression->left, false);
    reduce(as, chain, rank_of(expression->op));
    chain->operators[chain->count++] = expression->op;
    add_to_chain(as, chain, expression->right, false);
}

Expr *riscv_regroup(Assembler *as, Expr *operand) {
    if (operand->kind < EXPR_UNARY)
        return operand;
    if (!is_chain(operand)) {
        operand->left = riscv_regroup(as, operand->left);
        return operand;
    }
    Chain chain = {0};
    add_to_chain(as, &chain, operand, true);
    reduce(as, &chain, 0);
    chain.terms[0]->span = operand->span;
    return chain.terms[0];
}

static bool evaluate_shift(Assembler *as, const Expr *operation, Value *value) {
    Value count;
    if (!evaluate_integer(&as->expr, operation->left, INT64_MIN, INT64_MAX, "a number", value) ||
        !evaluate_integer(&as->expr, operation->right, 0, 63, "a shift count", &count))
        return false;
    *value = (Value){.integer = (int64_t)((uint64_t)value->integer >> (int)count.integer)};
    return true;
}

static bool evaluate_relocation(Assembler *as, const Expr *operation, Value *value) {
    Relocation relocation = riscv_relocation_of(operation);
    if (relocation == RELOCATION_FAR_LOW)
        return riscv_far_low(as, operation, value);
    if (relocation != RELOCATION_HIGH && relocation != RELOCATION_LOW)
        return error_in(as, operation, "this belongs in an auipc, as its whole operand");
    if (!evaluate_integer(&as->expr, operation->left, INT32_MIN, UINT32_MAX, "%hi and %lo", value))
        return false;
    uint32_t bits = (uint32_t)value->integer;
    if (relocation == RELOCATION_HIGH)
        value->integer = (bits + 0x800) >> 12;
    else
        value->integer = sign_extend(bits, 12);
    return true;
}

// While the source is being read, what comes later is as the pass before found it.
static const Symbol *guess_symbol(const Assembler *as, const Expr *name) {
    if (!name->symbol)
        return riscv_earlier_symbol(as, name->text);
    for (size_t i = as->forward_references.count; as->previous && i--;)
        if (as->forward_references.items[i] == name)
            return i < as->previous->forward_references.count
                       ? as->previous->forward_references.items[i]->symbol
                       : NULL;
    return NULL;
}

static bool evaluate_unknown(Assembler *as, const Expr *name, bool real, Value *value) {
    bool is_nan = strcasecmp(name->text, "nan") == 0;
    if (!real || !(is_nan || strcasecmp(name->text, "inf") == 0))
        return as->notation->target->evaluate_undeclared(as, name, value);
    *value = (Value){.is_real = true, .real = is_nan ? NAN : INFINITY};
    return true;
}

bool riscv_evaluate_name(void *owner, const Expr *name, bool real, Value *value) {
    Assembler *as = owner;
    if (name->kind != EXPR_NAME)
        return (name->op == RELOCATES ? evaluate_relocation : evaluate_shift)(as, name, value);
    Expr bound = *name;
    bound.symbol = riscv_find_symbol(as, name);
    const Symbol *guess = as->generation == 1 && (!bound.symbol || bound.symbol->failed)
                              ? guess_symbol(as, name)
                              : NULL;
    if (guess && !guess->failed) {
        *value = guess->value;
        value->label = NULL; // it belongs to the pass before
        return true;
    }
    if (!bound.symbol && strcmp(name->text, "MVL") == 0)
        bound.symbol = as->mvl;
    if (!bound.symbol && strcmp(name->text, "N") == 0 && !riscv_names_global(as))
        bound.symbol = as->length;
    return bound.symbol ? evaluate_name(as, &bound, real, value)
                        : evaluate_unknown(as, name, real, value);
}
