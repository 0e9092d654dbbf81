// Feeds tokens to the parser as values.
#include "asm/expr/parse.h"

#include "isa/support/limits.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

static bool read_integer(ExprContext *context, Expr *number, const char *text) {
    int prefix = text[0] == '0' && number->span.end - number->span.begin > 2 ? tolower(text[1]) : 0;
    int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
    number->is_pattern = base != 10;
    const char *end = number->line->text + number->span.end;
    Integer value = 0;
    for (text += base == 10 ? 0 : 2; text < end && value <= UINT64_MAX; text++)
        value = value * base + (*text <= '9' ? *text - '0' : (*text | 0x20) - 'a' + 10);
    number->integer = (uint64_t)value;
    if (value <= UINT64_MAX)
        return true;
    expr_error(context, number, "this number does not fit in 64 bits");
    return expr_hint(context, "a real number needs a decimal point or an exponent");
}

static bool read_real(ExprContext *context, Expr *number, const char *text) {
    number->kind = EXPR_REAL;
    errno = 0;
    number->real = strtod(text, NULL);
    if (errno == ERANGE && number->real == 0)
        return expr_error(context, number, "this number is too small for a double");
    return !isinf(number->real) ||
           expr_error(context, number, "this number is too large for a double");
}

// Reads what follows a backslash. Returns -1 for an escape that does not exist.
static int read_escape(const char **at) {
    static const char letters[] = "abfnrtve\\\"'?";
    static const char meanings[] = "\a\b\f\n\r\t\v\033\\\"'?";
    const char *letter = **at ? strchr(letters, **at) : NULL;
    if (letter) {
        ++*at;
        return meanings[letter - letters];
    }
    bool hex = **at == 'x';
    char digits[4] = "";
    size_t count = strspn(*at + hex, hex ? "0123456789abcdefABCDEF" : "01234567");
    count = count < 3U - hex ? count : 3U - hex;
    memcpy(digits, *at + hex, count);
    *at += hex + count;
    long value = strtol(digits, NULL, hex ? 16 : 8);
    return count && value <= UINT8_MAX ? (int)value : -1;
}

static bool read_string(ExprContext *context, Expr *string, const char *text) {
    const char *end = string->line->text + string->span.end - 1;
    char *bytes = arena_allocate(context->arena, (size_t)(end - text));
    string->kind = EXPR_STRING;
    string->text = bytes;
    for (const char *at = text + 1; at < end;) {
        uint32_t offset = (uint32_t)(at - string->line->text);
        int byte = (unsigned char)*at++;
        if (byte == '\\' && (byte = read_escape(&at)) < 0) {
            expr_error(context, &(Expr){.line = string->line, .span = {offset, offset + 1}},
                       "unknown escape in a string");
            return expr_hint(context, "write \\\\ for a backslash");
        }
        bytes[string->length++] = (char)byte;
    }
    return true;
}

static bool read_character(ExprContext *context, Expr *character, const char *text) {
    if (!read_string(context, character, text))
        return false;
    int32_t code = (unsigned char)character->text[0];
    if (character->length > 1 &&
        text_next(character->text, character->length, &code) != character->length)
        return expr_error(context, character, "single quotes hold one character");
    character->kind = EXPR_INTEGER;
    character->integer = (uint64_t)code;
    return true;
}

static bool read_value(ExprContext *context, const Token *token, Expr *value) {
    const char *text = value->line->text + value->span.begin;
    switch (token->kind) {
    case TOKEN_INTEGER: return read_integer(context, value, text);
    case TOKEN_REAL: return read_real(context, value, text);
    case TOKEN_STRING: return read_string(context, value, text);
    case TOKEN_CHARACTER: return read_character(context, value, text);
    default:
        value->kind = EXPR_NAME;
        value->text = arena_copy(context->arena, text, value->span.end - value->span.begin);
        return !context->read_word || context->read_word(context->owner, token, value);
    }
}

int asm_yylex(Expr **value, Span *span, Parser *parser) {
    const Token *token = parser->next++;
    *span = token->span;
    if (!is_value(token->kind))
        return token->kind;
    *value =
        make_expression(parser->context->arena, EXPR_INTEGER, parser->statement->line, token->span);
    return read_value(parser->context, token, *value) ? token->kind : TOKEN_ASM_YYerror;
}

void asm_yyerror(const Span *span, Parser *parser, const char *message) {
    (void)message;
    expr_error(parser->context, &(Expr){.line = parser->statement->line, .span = *span},
               "this statement is too complicated to parse");
}

Expr *add_operand(Parser *parser, Expr *last, Expr *operand) {
    *(last ? &last->next : &parser->statement->operands) = operand;
    parser->statement->operand_count++;
    return operand;
}

static bool within_limits(const Parser *parser) {
    uint32_t depth = 0;
    uint32_t prefixes = 0;
    uint32_t terms = 0;
    for (const Token *token = parser->first; token->kind != TOKEN_YYEOF; token++) {
        bool is_value = token->kind >= TOKEN_HEAD && token->kind <= TOKEN_HERE;
        depth += (token->kind == '(') - (token->kind == ')' && depth);
        prefixes = is_value || token->kind == ','
                       ? 0
                       : prefixes + (token->kind != '(' && token->kind != ')');
        terms = token->kind == ',' && !depth
                    ? 0
                    : terms + (!is_value && token->kind != '(' && token->kind != ')');
        if (depth > LIMIT_NESTING || prefixes > LIMIT_NESTING + 1)
            return expr_error(parser->context,
                              &(Expr){.line = parser->statement->line, .span = token->span},
                              "this expression is nested more than %d deep", LIMIT_NESTING);
        if (terms > LIMIT_EXPRESSION_TERMS)
            return expr_error(parser->context,
                              &(Expr){.line = parser->statement->line, .span = token->span},
                              "this expression has more than %d operators", LIMIT_EXPRESSION_TERMS);
    }
    return true;
}

// As most statements are. The grammar would give them the same meaning, at several times the cost.
static bool is_list_of_values(const Token *token) {
    for (int before = TOKEN_HEAD; token->kind == before && is_value(token[1].kind); before = ',') {
        token += 2;
        if (token->kind == TOKEN_YYEOF)
            return true;
    }
    return false;
}

static bool read_list_of_values(Parser *parser) {
    for (Expr *last = NULL; parser->next++->kind != TOKEN_YYEOF;) {
        Expr *value = NULL;
        if (asm_yylex(&value, &(Span){0}, parser) == TOKEN_ASM_YYerror)
            return false;
        last = add_operand(parser, last, value);
    }
    return true;
}

bool parse_tokens(ExprContext *context, const Token *first, Statement *statement,
                  SyntaxError *error) {
    Parser parser = {context, first, first, statement, error};
    *error = (SyntaxError){0};
    if (is_list_of_values(first))
        return read_list_of_values(&parser);
    return within_limits(&parser) && asm_yyparse(&parser) == 0;
}
