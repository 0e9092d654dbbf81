// Gives a parsed expression (asm/expr) its meaning in the debugger: names become registers and
// arrays, and pointers get their types.
#include "emu/debug/expression.h"

#include "asm/expr/parse.h"
#include "emu/debug/names.h"
#include "isa/support/suggest.h"

#include <inttypes.h>
#include <strings.h>

// It bounds the depth of recursion too.
enum { MOST_TERMS = 500 };

static bool make_constant(Expr *name, uint64_t value) {
    name->kind = EXPR_INTEGER;
    name->integer = value;
    return true;
}

static bool give_meaning(const Vocabulary *vocabulary, Expr *name, Meaning meaning) {
    name->meaning = arena_duplicate(vocabulary->arena, &meaning, sizeof meaning);
    return true;
}

static bool unknown_name(const Vocabulary *vocabulary, const char *name) {
    Suggestion nearest = suggestion_for(name);
    NamedArray array;
    for (size_t i = 0; array_at_index(vocabulary->image, i, &array); i++)
        suggestion_offer(&nearest, array.name);
    buffer_printf(vocabulary->problem, "'%s' is not a register or a label", name);
    if (suggestion_likely(&nearest))
        buffer_printf(vocabulary->problem, "; did you mean '%s'?", nearest.best);
    return false;
}

static bool bind_name(const Vocabulary *vocabulary, Expr *leaf) {
    static const char *const counters[] = {[MEANS_NODE] = "node", "cycle", "pc"};
    const Image *image = vocabulary->image;
    const char *name = leaf->text;
    const char *bare = name + (*name == '$');
    Location location;
    if (locate_register(image, bare, &location))
        return give_meaning(vocabulary, leaf, (Meaning){MEANS_LOCATION, location});
    NamedArray array;
    if (find_array_named(image, name, &array))
        return give_meaning(vocabulary, leaf, (Meaning){MEANS_LOCATION, array.location});
    const ImageSymbol *symbol = image_find_symbol(image, name);
    if (symbol)
        return make_constant(leaf, symbol->address);
    uint32_t length = image->length ? image->length : image->declared_length;
    if (strcasecmp(bare, "N") == 0 && length)
        return make_constant(leaf, length);
    if (strcasecmp(bare, "MVL") == 0)
        return make_constant(leaf, vocabulary->mvl);
    for (unsigned kind = MEANS_NODE; kind < COUNT_OF(counters); kind++)
        if (strcasecmp(bare, counters[kind]) == 0)
            return give_meaning(vocabulary, leaf, (Meaning){kind});
    return unknown_name(vocabulary, name);
}

static Expr *scaled(Arena *arena, Expr *operand, int op, const Expr *pointer) {
    Expr *size = make_expression(arena, EXPR_INTEGER, operand->line, operand->span);
    size->integer = item_size(pointer->item);
    return make_operation(arena, op, operand, size, operand->span);
}

// Pointers count in items, as in C.
static void scale_sum(Arena *arena, Expr *sum) {
    bool is_turned = sum->op == '+' && !is_pointer(sum->left);
    Expr *pointer = is_turned ? sum->right : sum->left;
    Expr *other = is_turned ? sum->left : sum->right;
    if (!is_pointer(pointer))
        return;
    if (sum->op == '-' && is_pointer(other)) {
        *sum = *scaled(arena, make_operation(arena, '-', pointer, other, sum->span), '/', pointer);
        return;
    }
    sum->left = pointer;
    sum->right = scaled(arena, other, '*', pointer);
    sum->item = pointer->item;
    sum->is_pointer = true;
}

// The scanner knows that a cast names a type.
static void read_cast(Expr *cast) {
    static const char *const c_names[ITEM_TYPE_COUNT] = {
        [ITEM_INT32] = "int", [ITEM_INT64] = "long", [ITEM_INT16] = "short", [ITEM_INT8] = "char"};
    const char *text = cast->line->text + cast->type_at;
    cast->is_pointer = text[strcspn(text, "*)")] == '*';
    text += strspn(text, "( \t");
    size_t length = strcspn(text, "_*) \t");
    for (ItemType type = 0; type < ITEM_TYPE_COUNT; type++) {
        const char *names[] = {item_name(type), c_names[type]};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (names[i] && strlen(names[i]) == length && strncmp(names[i], text, length) == 0)
                cast->item = (uint8_t)type;
    }
}

static void type_operation(Arena *arena, Expr *tree) {
    if (tree->op == TOKEN_CAST) {
        read_cast(tree);
    } else if ((tree->op == '+' || tree->op == '-') && tree->right) {
        scale_sum(arena, tree);
    } else if ((tree->op == '[' || tree->op == TOKEN_RANGE) && is_pointer(tree->left)) {
        tree->left = make_operation(arena, TOKEN_CONTENTS, tree->left, NULL, tree->span);
    } else if (tree->op == '?' && tree->right && is_pointer(tree->right->left)) {
        tree->item = tree->right->left->item;
        tree->is_pointer = is_pointer(tree->right->right);
    }
}

static bool bind(const Vocabulary *vocabulary, Expr *tree) {
    if (tree->kind == EXPR_NAME)
        return bind_name(vocabulary, tree);
    if (tree->kind == EXPR_INTEGER && !tree->is_pattern && tree->integer > 1ULL << 63) {
        buffer_printf(vocabulary->problem, "%" PRIu64 " is too large", tree->integer);
        return false;
    }
    if (tree->kind < EXPR_UNARY)
        return true;
    if (!bind(vocabulary, tree->left) || (tree->right && !bind(vocabulary, tree->right)))
        return false;
    type_operation(vocabulary->arena, tree);
    return true;
}

bool reads_state(const Expr *expression) {
    if (expression->kind < EXPR_UNARY)
        return expression->kind == EXPR_NAME && expression->meaning->kind != MEANS_NODE;
    return expression->op == TOKEN_CONTENTS || reads_state(expression->left) ||
           (expression->right && reads_state(expression->right));
}

PRINTF_LIKE(5, 0)
static void report(void *problem, Severity severity, const Line *line, Span span,
                   const char *format, va_list arguments) {
    (void)severity;
    size_t digits = strspn(line->text + span.begin, "0123456789");
    if (digits == span.end - span.begin)
        buffer_printf(problem, "%.*s is too large", (int)digits, line->text + span.begin);
    else
        buffer_vprintf(problem, format, arguments);
}

static void report_syntax_error(const char *text, SyntaxError error, Buffer *problem) {
    const Token *token = error.token;
    const char *at = text + token->span.begin;
    if (token->kind == TOKEN_BAD_NUMBER) {
        buffer_printf(problem, "'%.*s' is not a number", (int)(token->span.end - token->span.begin),
                      at);
        return;
    }
    if (error.expected != TOKEN_INTEGER)
        buffer_printf(problem, "expected '%c'", error.expected);
    else
        buffer_add(problem, *at == '\'' ? "expected one character in quotes" : "expected a value");
    if (token->kind == TOKEN_YYEOF)
        buffer_add(problem, " at the end");
    else
        buffer_printf(problem, " before '%.20s'", at);
}

// An unknown name is the likelier cause of a syntax error after it, as in `(flaot*)R1`.
static bool knows_names(const Vocabulary *vocabulary, const char *text, const Token *token,
                        const Token *end) {
    for (; token < end; token++)
        if (token->kind == TOKEN_NAME &&
            !bind_name(vocabulary,
                       &(Expr){.text = arena_copy(vocabulary->arena, text + token->span.begin,
                                                  token->span.end - token->span.begin)}))
            return false;
    return true;
}

// Where an expression is complete but the text goes on, it is parsed again as if it ended there.
static Expr *parse_leading(const Vocabulary *vocabulary, ExprContext *context, const Line *line,
                           Tokens *tokens, size_t *length) {
    Statement statement = {line};
    SyntaxError error;
    if (parse_tokens(context, tokens->items, &statement, &error))
        return statement.operands;
    if (!error.token)
        return NULL;
    if (error.expected != TOKEN_YYEOF) {
        if (knows_names(vocabulary, line->text, tokens->items, error.token))
            report_syntax_error(line->text, error, vocabulary->problem);
        return NULL;
    }
    *length = error.token->span.begin;
    tokens->items[error.token - tokens->items].kind = TOKEN_YYEOF;
    return parse_leading(vocabulary, context, line, tokens, length);
}

const Expr *parse_leading_expression(const Vocabulary *vocabulary, const char **text) {
    ExprContext context = {vocabulary->problem, vocabulary->arena, report};
    Line *line = arena_allocate(vocabulary->arena, sizeof *line);
    line->text = *text;
    size_t length = strlen(*text);
    Tokens tokens = {0};
    array_push(&tokens, (Token){TOKEN_LONE});
    Expr *tree = NULL;
    if (scan_text(&context, SCAN_QUERY, *text, 0, (size_t)2 * MOST_TERMS, &tokens))
        tree = parse_leading(vocabulary, &context, line, &tokens, &length);
    else
        buffer_printf(vocabulary->problem, "the expression has over %d terms", MOST_TERMS);
    *text += length;
    array_free(&tokens);
    free_scanner(&context);
    return tree && bind(vocabulary, tree) ? tree : NULL;
}

bool take_assignment(const char **text, int *op) {
    const char *at = *text + strspn(*text, " \t");
    *op = *at && strchr("+-*/%&|^", *at) ? *at++ : 0;
    if (!*op && (*at == '<' || *at == '>') && at[1] == *at) {
        *op = *at == '<' ? TOKEN_SHIFT_LEFT : TOKEN_SHIFT_RIGHT;
        at += 2;
    }
    if (*at == '=')
        *text = at + 1;
    return *at == '=';
}

const Expr *parse_expression(const Vocabulary *vocabulary, const char *text) {
    const Expr *expression = parse_leading_expression(vocabulary, &text);
    if (!expression || !*text)
        return expression;
    if (take_assignment(&text, &(int){0}))
        buffer_add(vocabulary->problem, "'==' compares, and `set` changes a value");
    else
        buffer_printf(vocabulary->problem, "expected an operator before '%.20s'", text);
    return NULL;
}
