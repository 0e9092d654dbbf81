// Tells a remark in brackets, as in `V3 <- A (load)`, from a base register, as in `V3 <- A(R1)`.
// Whatever could be either is left to the parser, which takes it for an operand or refuses it.
#include "asm/dlxv/dlxv.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    size_t count;
    bool has_register, has_word, is_foreign;
    bool is_expression; // operators and values take turns
} Contents;

static bool is_register_name(const char *word) {
    return cray_register(word) != REGISTER_SINK || (strchr("RFV", word[0]) && strlen(word) == 2);
}

// A remark may have a semicolon in it.
static bool closes_in_comment(const Line *line, Token end) {
    const char *comment = line->text + end.span.begin;
    return *comment == ';' && (strchr(comment, ')') || strstr(comment, "）"));
}

// False if the bracket is not closed, or the statement goes on after it.
static bool read_contents(Assembler *as, const Line *line, const Token *token, Contents *contents) {
    *contents = (Contents){.is_expression = true};
    for (int depth = 1; (depth += (token[1].kind == '(') - (token[1].kind == ')')); token++) {
        if (token[1].kind == TOKEN_YYEOF)
            return closes_in_comment(line, token[1]);
        int kind = token[1].kind;
        const char *text = span_text(as, line, token[1].span);
        bool is_register = kind == TOKEN_REGISTER || (kind == TOKEN_NAME && is_register_name(text));
        bool is_foreign = !text_is_ascii(text, strlen(text));
        contents->count++;
        contents->has_register |= is_register;
        contents->has_word |=
            !is_register && text[1] && (kind == TOKEN_NAME || (kind == TOKEN_STRAY && is_foreign));
        contents->is_foreign |= kind == TOKEN_NAME && is_foreign;
        contents->is_expression &= kind != ':' && kind != TOKEN_ARROW && kind != TOKEN_STRAY &&
                                   !(is_value(kind) && is_value(token->kind));
    }
    token += 2;
    token += token->kind == ',' || token->kind == TOKEN_HERE;
    return token->kind == TOKEN_YYEOF || token->kind == '#';
}

static bool names_a_symbol(Assembler *as, const Line *line, const Token *token) {
    for (; token->kind != TOKEN_YYEOF && token->kind != '#'; token++)
        if (token->kind == TOKEN_NAME && !is_never_defined(as, span_text(as, line, token->span)))
            return true;
    return false;
}

// One English word, which could also be a fragment's name for an index or a base.
static bool word_is_remark(const char *word, bool follows_register) {
    if (strlen(word) < 3)
        return false;
    return follows_register || toupper((unsigned char)word[0]) != 'R' ||
           strcasecmp(word, "read") == 0;
}

// `/remark/` and `{remark}`, which no expression resembles.
static bool is_enclosed(const Assembler *as, const Line *line, const Token *open) {
    const Token *close = array_last(&as->scanned) - 1;
    const char *text = line->text + open->span.begin;
    for (const Token *token = open; token < close; token++)
        if (token->kind == '#')
            return false;
    return close > open + 1 && text[1] != '*' &&
           line->text[close->span.begin] == (*text == '/' ? '/' : '}');
}

bool opens_remark(Assembler *as, const Line *line, const Token *bracket, Surroundings before) {
    if (bracket->kind != '(')
        return is_enclosed(as, line, bracket);
    Contents contents;
    if (!read_contents(as, line, bracket, &contents))
        return false;
    if (contents.has_word && !contents.is_expression)
        return true;
    const Token *last = before.last;
    bool stands_apart = last->span.end < bracket->span.begin;
    bool follows_register =
        last->kind == TOKEN_REGISTER ||
        (last->kind == TOKEN_NAME && is_register_name(span_text(as, line, last->span)));
    bool may_be_address = mnemonic_has_operand(before.mnemonic, OPERAND_ADDRESS);
    if (before.is_full && follows_register && stands_apart &&
        !(may_be_address && contents.has_register))
        return true;
    bool follows_offset = may_be_address && last->kind == TOKEN_INTEGER && last[-1].kind != '#';
    if (contents.has_register || follows_offset ||
        mnemonic_has_operand(before.mnemonic, OPERAND_FUNCTION))
        return false;
    if (contents.is_foreign)
        return !names_a_symbol(as, line, bracket);
    if (before.is_directive || !(stands_apart || follows_register) || contents.count != 1)
        return false;
    if (bracket[1].kind == TOKEN_INTEGER)
        return follows_register && stands_apart && !before.mnemonic;
    return bracket[1].kind == TOKEN_NAME &&
           word_is_remark(span_text(as, line, bracket[1].span), follows_register) &&
           !names_a_symbol(as, line, bracket);
}
