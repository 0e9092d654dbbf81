// Turns a line into the tokens that its writer meant: it finds the labels, decides whether a `#`
// starts an operand or a comment, and supplies missing commas.
#include "asm/parse.h"
#include "asm/source.h"
#include "isa/support/limits.h"

#include "asm/lexer.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    Assembler *as;
    const Line *line;
    Span position;
    size_t head; // the statement's first token
    size_t operands_needed, operands_begun;
    int depth;
    bool lists_numbers; // a data directive, in which `1 -2` is two values
    bool has_commas;
    bool equals_is_comma; // in `.equ N = 8`
} Tokenizer;

static Token scan(Tokenizer *tokenizer) {
    Assembler *as = tokenizer->as;
    int kind = scannerlex(as->scanner);
    if (kind != TOKEN_YYEOF && ++as->tokens_read > expansion_limit(as, LIMIT_EXPANDED_TOKENS)) {
        stop_at_limit(as, tokenizer->line, "the source expands to too many tokens",
                      expansion_limit(as, LIMIT_EXPANDED_TOKENS));
        kind = TOKEN_YYEOF;
    }
    return (Token){kind, tokenizer->position};
}

static bool spells(const Tokenizer *tokenizer, Token token, const char *word) {
    return token.span.end - token.span.begin == strlen(word) &&
           strncasecmp(tokenizer->line->text + token.span.begin, word, strlen(word)) == 0;
}

static bool is_value(int kind) {
    return kind >= TOKEN_INTEGER && kind <= TOKEN_HERE;
}

static bool ends_operand(int kind) {
    return is_value(kind) || kind == ')';
}

static bool is_number(int kind) {
    return kind == TOKEN_INTEGER || kind == TOKEN_REAL;
}

// A sign with a blank before it and none after starts an operand in `ADDI R1 R2 -8` and in
// `.double 1 -2`. Elsewhere, as in `N -1`, it subtracts.
static bool sign_starts_operand(Tokenizer *tokenizer, Token previous, Token sign) {
    char following = tokenizer->line->text[sign.span.end];
    if (previous.span.end == sign.span.begin || following == ' ' || following == '\t')
        return false;
    if (previous.kind == TOKEN_REGISTER)
        return !tokenizer->depth && tokenizer->operands_begun < tokenizer->operands_needed;
    if (tokenizer->depth)
        return false;
    if (!tokenizer->lists_numbers)
        return tokenizer->operands_begun < tokenizer->operands_needed && !tokenizer->has_commas;
    bool splits = is_number(previous.kind) && following && strchr("0123456789.", following);
    if (splits && tokenizer->has_commas) {
        warn_at(tokenizer->as, tokenizer->line, sign.span,
                "this sign is read as starting a new value");
        hint(tokenizer->as, "add the comma, or put blanks on both sides to subtract or add");
    }
    return splits;
}

static bool comma_is_missing(Tokenizer *tokenizer, Token previous, Token token) {
    if (!ends_operand(previous.kind))
        return false;
    if (token.kind == '-' || token.kind == '+')
        return sign_starts_operand(tokenizer, previous, token);
    if (token.kind == '(')
        return previous.kind == TOKEN_REGISTER && previous.span.end < token.span.begin;
    if (token.kind == '#')
        return true;
    return (is_value(token.kind) || token.kind == '~') &&
           (previous.span.end < token.span.begin || previous.kind == ')');
}

static bool hash_starts_operand(const Tokenizer *tokenizer, Token previous, Token hash) {
    if (!tokenizer->line->text[hash.span.end])
        return false;
    if (previous.kind == TOKEN_HEAD || ends_operand(previous.kind))
        return tokenizer->operands_begun < tokenizer->operands_needed;
    return true;
}

// Only an arrow statement has an arrow: in `.if N<-1` it is a comparison and a sign.
static void add_false_arrow(Tokenizer *tokenizer, Token token) {
    Tokens *tokens = &tokenizer->as->tokens;
    const char *text = tokenizer->line->text;
    if (text[token.span.begin] != '<') {
        array_push(tokens, token);
        return;
    }
    for (uint32_t at = token.span.begin; at < token.span.end; at++)
        array_push(tokens, (Token){text[at], {at, at + 1}});
}

// The full stop that closes a listing set as a sentence.
static bool is_full_stop(const Tokenizer *tokenizer, Token previous, Token token) {
    if (token.kind != TOKEN_HERE || previous.span.end != token.span.begin)
        return false;
    const char *rest = tokenizer->line->text + token.span.end;
    rest += strspn(rest, " \t");
    return (ends_operand(previous.kind) || previous.kind == TOKEN_HEAD) &&
           (!*rest || *rest == ';' || *rest == '#' || strncmp(rest, "//", 2) == 0);
}

// Exercises print `V1←A; V2←V1+V0` on one line, where the semicolon would hide the second.
static void warn_about_hidden_arrow(Tokenizer *tokenizer, Token end) {
    if (tokenizer->line->text[end.span.begin] != ';')
        return;
    Token target = scan(tokenizer);
    if (target.kind != TOKEN_REGISTER ||
        toupper((unsigned char)tokenizer->line->text[target.span.begin]) != 'V' ||
        scan(tokenizer).kind != TOKEN_ARROW)
        return;
    Token own = tokenizer->as->tokens.items[tokenizer->head];
    if (spells(tokenizer, own, span_text(tokenizer->as, tokenizer->line, target.span)))
        return;
    warn_at(tokenizer->as, tokenizer->line, target.span,
            "this statement follows a semicolon, so it is a comment and does not run");
    hint(tokenizer->as, "put each statement on a line of its own");
}

static void add_rest(Tokenizer *tokenizer, Token token, bool is_arrow_statement) {
    Tokens *tokens = &tokenizer->as->tokens;
    bool arrow_expected = is_arrow_statement;
    for (; token.kind != TOKEN_YYEOF; token = scan(tokenizer)) {
        Token previous = *array_last(tokens);
        if ((token.kind == '#' && !hash_starts_operand(tokenizer, previous, token)) ||
            is_full_stop(tokenizer, previous, token))
            return;
        if (is_arrow_statement && ends_operand(previous.kind) && spells(tokenizer, token, "x"))
            token.kind = '*';
        if (token.kind == TOKEN_ARROW && tokenizer->equals_is_comma &&
            tokenizer->operands_begun == 1)
            token.kind = ',';
        tokenizer->has_commas |= token.kind == ',';
        if (!is_arrow_statement && comma_is_missing(tokenizer, previous, token))
            array_push(tokens, (Token){',', {token.span.begin, token.span.begin}});
        int before = array_last(tokens)->kind;
        tokenizer->operands_begun += before == TOKEN_HEAD || before == ',';
        tokenizer->depth += (token.kind == '(') - (token.kind == ')');
        if (token.kind == TOKEN_ARROW && !arrow_expected)
            add_false_arrow(tokenizer, token);
        else
            array_push(tokens, token);
        arrow_expected &= token.kind != TOKEN_ARROW;
    }
    if (is_arrow_statement)
        warn_about_hidden_arrow(tokenizer, token);
}

// False when the name is not a macro, directive or mnemonic.
static bool learn_about_head(Tokenizer *tokenizer, Token head) {
    Assembler *as = tokenizer->as;
    const char *name = span_text(as, tokenizer->line, head.span);
    int needed = macro_arguments_needed(as, name);
    if (needed < 0 && name[0] == '.') {
        needed = directive_operands_needed(name);
        tokenizer->lists_numbers = directive_lists_numbers(name);
        tokenizer->equals_is_comma =
            spells(tokenizer, head, ".equ") || spells(tokenizer, head, ".set");
    } else if (needed < 0) {
        const Mnemonic *mnemonic = find_mnemonic(as, name);
        // `(R1+V2)` stands for two operands.
        needed = mnemonic ? (int)mnemonic->fewest_operands - mnemonic->is_indexed : -1;
    }
    tokenizer->operands_needed = needed < 0 ? 0 : (size_t)needed;
    return needed >= 0;
}

static void add_statement(Tokenizer *tokenizer, Token head, Token second) {
    Tokens *tokens = &tokenizer->as->tokens;
    if (spells(tokenizer, second, "equ") || spells(tokenizer, second, ".equ"))
        second.kind = TOKEN_ARROW;
    bool is_arrow = head.kind != TOKEN_NAME || second.kind == TOKEN_ARROW;
    // A name that is nothing else may begin an address, as in `Y+8 <- V1`.
    if (!is_arrow && !learn_about_head(tokenizer, head))
        is_arrow = second.span.begin == head.span.end && second.kind != TOKEN_YYEOF &&
                   second.kind < 128 && strchr("+-(", second.kind);
    tokenizer->head = tokens->count;
    array_push(tokens, (Token){is_arrow ? head.kind : TOKEN_HEAD, head.span});
    add_rest(tokenizer, second, is_arrow);
    warn_about_notation(tokenizer->as, tokenizer->line, tokenizer->lists_numbers);
}

// Among data, a lone `3.` is a value that has lost its directive, unless the lines are numbered.
static uint32_t statement_start(Assembler *as, const char *text) {
    size_t start = list_number_length(text);
    bool stands_alone = strchr(";#", text[start]);
    as->has_numbered_lines |= start && !stands_alone;
    return as->in_data && !as->has_numbered_lines && memchr(text, '.', start) ? 0 : (uint32_t)start;
}

size_t tokenize(Assembler *as, const Line *line) {
    uint32_t start = statement_start(as, line->text);
    Tokenizer tokenizer = {.as = as, .line = line, .position = {start, start}};
    scannerset_extra(&tokenizer.position, as->scanner);
    YY_BUFFER_STATE buffer = scanner_scan_string(line->text + start, as->scanner);
    as->tokens.count = 0;
    size_t labels = 0;
    for (Token head = scan(&tokenizer); head.kind != TOKEN_YYEOF && head.kind != '#';
         head = scan(&tokenizer)) {
        Token second = scan(&tokenizer);
        if (second.kind != ':' || (head.kind != TOKEN_NAME && head.kind != TOKEN_REGISTER)) {
            add_statement(&tokenizer, head, second);
            break;
        }
        array_push(&as->tokens, head);
        labels++;
    }
    scanner_delete_buffer(buffer, as->scanner);
    uint32_t end = as->tokens.count ? array_last(&as->tokens)->span.end : 0;
    array_push(&as->tokens, (Token){TOKEN_YYEOF, {end, end}});
    return labels;
}
