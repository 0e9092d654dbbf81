// Finds the letter x typed for a times sign in an arrow statement: `V2 x V3`, `V2xV3` or `2xV1`.
#include "asm/dlxv/dlxv.h"

#include <ctype.h>

// What stands on one side of an x, from the least sign of a product to the surest.
typedef enum {
    FACTOR_NONE,
    FACTOR_OUTSIDE, // the neighbouring token
    FACTOR_SMALL_LETTER,
    FACTOR_CAPITAL,
    FACTOR_NUMBER,
    FACTOR_SYMBOL, // a defined name, or one like Va
    FACTOR_REGISTER,
} Factor;

// Fills in the token's kind from its span.
static Factor read_factor(Assembler *as, const Line *line, Token *token, bool has_neighbour) {
    if (token->span.begin == token->span.end)
        return has_neighbour ? FACTOR_OUTSIDE : FACTOR_NONE;
    const char *text = span_text(as, line, token->span);
    token->kind = kind_of_word(as, text);
    if (is_numeral(token->kind))
        return FACTOR_NUMBER;
    if (token->kind != TOKEN_NAME)
        return token->kind == TOKEN_REGISTER ? FACTOR_REGISTER : FACTOR_NONE;
    if (cray_register(text) != REGISTER_SINK)
        return FACTOR_REGISTER;
    if (is_symbolic_register(text) || !is_never_defined(as, text))
        return FACTOR_SYMBOL;
    if (text[1])
        return FACTOR_NONE;
    return isupper((unsigned char)text[0]) ? FACTOR_CAPITAL : FACTOR_SMALL_LETTER;
}

// `AxB` and `Nx8` are products, while `exp`, `Ax2` and `Vx` are names.
static bool is_product(Factor a, Factor b, char letter) {
    Factor least = a < b ? a : b;
    Factor most = a < b ? b : a;
    if (least == FACTOR_NONE)
        return false;
    if (most == FACTOR_REGISTER || most == FACTOR_OUTSIDE)
        return true;
    if (least == FACTOR_OUTSIDE)
        return most == FACTOR_NUMBER;
    return letter == 'x' && least >= FACTOR_CAPITAL &&
           !(least == FACTOR_CAPITAL && most == FACTOR_NUMBER);
}

// Appends the token's parts, if it has an x for a sign.
static bool split(Assembler *as, const Line *line, const Token *token, Tokens *out) {
    enum { LONGEST_PRODUCT = 64 };
    Span span = token->span;
    if ((token->kind != TOKEN_NAME && token->kind != TOKEN_BAD_NUMBER) ||
        span.end - span.begin > LONGEST_PRODUCT)
        return false;
    for (uint32_t at = span.begin; at < span.end; at++) {
        if (tolower((unsigned char)line->text[at]) != 'x')
            continue;
        Token left = {.span = {span.begin, at}};
        Token right = {.span = {at + 1, span.end}};
        Factor a = read_factor(as, line, &left, ends_operand(array_last(out)->kind));
        Factor b = read_factor(as, line, &right,
                               is_value(token[1].kind) || span.end == span.begin + 1 ||
                                   token[1].kind == '(' || token[1].kind == '#');
        if (!is_product(a, b, line->text[at]) ||
            (span.end > span.begin + 1 && !is_never_defined(as, span_text(as, line, span))))
            continue;
        if (a != FACTOR_OUTSIDE)
            array_push(out, left);
        array_push(out, (Token){'*', {at, at + 1}});
        if (b != FACTOR_OUTSIDE)
            array_push(out, right);
        return true;
    }
    return false;
}

void find_times_signs(Assembler *as, const Line *line) {
    if (!strpbrk(line->text, "xX"))
        return;
    Tokens tokens = {0};
    bool is_right_side = false;
    array_each (token, &as->scanned) {
        if (!is_right_side || !split(as, line, token, &tokens))
            array_push(&tokens, *token);
        is_right_side |= token->kind == TOKEN_ARROW;
    }
    array_free(&as->scanned);
    as->scanned = tokens;
}
