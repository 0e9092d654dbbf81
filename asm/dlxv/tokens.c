// Turns a line into the tokens that its writer meant: it finds the labels, decides whether a `#`
// starts an operand or a comment, supplies missing commas and leaves out a closing remark.
#include "asm/dlxv/dlxv.h"
#include "isa/support/text.h"

#include <strings.h>

typedef struct {
    Assembler *as;
    const Line *line;
    size_t next; // in as->scanned
    const Mnemonic *mnemonic;
    bool is_macro;
    size_t operands_needed, operands_begun;
    int depth;
    bool lists_numbers; // a data directive, in which `1 -2` is two values
    bool has_commas;
    bool equals_is_comma; // in `.equ N = 8`
} Tokenizer;

static Token scan(Tokenizer *tokenizer) {
    const Tokens *scanned = &tokenizer->as->scanned;
    return tokenizer->next < scanned->count ? scanned->items[tokenizer->next++]
                                            : *array_last(scanned);
}

static bool spells(const Tokenizer *tokenizer, Token token, const char *word) {
    return token.span.end - token.span.begin == strlen(word) &&
           starts_in_any_case(tokenizer->line->text + token.span.begin, word);
}

// In `MULT R1 R2 #4` the third operand is optional, so only a number or a constant is taken for it.
static bool may_be_third_factor(const Tokenizer *tokenizer) {
    const Mnemonic *mnemonic = tokenizer->mnemonic;
    const Token *next = &tokenizer->as->scanned.items[tokenizer->next];
    return mnemonic && mnemonic->word && tokenizer->operands_begun == 2 &&
           mnemonic->most_operands == 3 && mnemonic->fewest_operands == 2 &&
           (next->kind != TOKEN_NAME ||
            !is_never_defined(tokenizer->as,
                              span_text(tokenizer->as, tokenizer->line, next->span)));
}

// A sign with a blank before it and none after starts an operand in `ADDI R1 R2 -8` and in
// `.double 1 -2`. Elsewhere, as in `N -1`, it subtracts.
static bool sign_starts_operand(Tokenizer *tokenizer, Token previous, Token sign) {
    char following = tokenizer->line->text[sign.span.end];
    if (previous.span.end == sign.span.begin || following == ' ' || following == '\t')
        return false;
    if (previous.kind == TOKEN_REGISTER)
        return !tokenizer->depth && (tokenizer->operands_begun < tokenizer->operands_needed ||
                                     may_be_third_factor(tokenizer));
    if (tokenizer->depth)
        return false;
    if (!tokenizer->lists_numbers)
        return tokenizer->operands_begun < tokenizer->operands_needed && !tokenizer->has_commas;
    bool splits = is_numeral(previous.kind) && following && strchr("0123456789.", following);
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
        return tokenizer->operands_begun < tokenizer->operands_needed ||
               may_be_third_factor(tokenizer);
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

// `A1<--8` holds either a long arrow or a minus sign.
static void check_long_arrow(Tokenizer *tokenizer, Token arrow) {
    const Token *next = &tokenizer->as->scanned.items[tokenizer->next];
    if (!spells(tokenizer, arrow, "<--") || next->span.begin != arrow.span.end ||
        !(is_numeral(next->kind) || (next->kind == TOKEN_REGISTER && next[1].kind == TOKEN_YYEOF)))
        return;
    error_at(tokenizer->as, tokenizer->line, arrow.span,
             "this could be a long arrow, or an arrow and a minus sign");
    hint(tokenizer->as, "put a blank after the arrow");
}

static bool may_open_remark(char first) {
    return first == '(' || first == '[' || first == '{' || first == '/';
}

static bool is_remark(Tokenizer *tokenizer, bool is_arrow_statement) {
    Assembler *as = tokenizer->as;
    const Token *last = array_last(&as->tokens);
    last -= is_arrow_statement && last->kind == ',';
    if (tokenizer->depth || tokenizer->is_macro ||
        tokenizer->operands_begun < tokenizer->operands_needed ||
        !(ends_operand(last->kind) || last->kind == TOKEN_HEAD))
        return false;
    const Mnemonic *mnemonic = tokenizer->mnemonic;
    return opens_remark(as, tokenizer->line, &as->scanned.items[tokenizer->next - 1],
                        (Surroundings){last, mnemonic,
                                       .is_directive = !is_arrow_statement && !mnemonic,
                                       .is_full = mnemonic && tokenizer->operands_begun >=
                                                                  mnemonic->most_operands});
}

static void add_rest(Tokenizer *tokenizer, Token token, bool is_arrow_statement) {
    Tokens *tokens = &tokenizer->as->tokens;
    bool arrow_expected = is_arrow_statement;
    for (; token.kind != TOKEN_YYEOF; token = scan(tokenizer)) {
        Token previous = *array_last(tokens);
        if (token.kind == '#' && !hash_starts_operand(tokenizer, previous, token))
            return;
        if (is_full_stop(tokenizer, previous, token) ||
            (may_open_remark(tokenizer->line->text[token.span.begin]) && !arrow_expected &&
             is_remark(tokenizer, is_arrow_statement)))
            break;
        if (token.kind == TOKEN_ARROW && arrow_expected)
            check_long_arrow(tokenizer, token);
        if (token.kind == TOKEN_ARROW && tokenizer->equals_is_comma &&
            tokenizer->operands_begun == 1)
            token.kind = ',';
        if (token.kind == ':' && tokenizer->lists_numbers && !tokenizer->depth)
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
    Span end = array_last(&tokenizer->as->scanned)->span;
    tokenizer->as->comment = tokenizer->line->text[end.begin] == ';' ? end.end : 0;
}

// False when the name is not a macro, directive or mnemonic.
static bool learn_about_head(Tokenizer *tokenizer, Token head) {
    Assembler *as = tokenizer->as;
    const char *name = span_text(as, tokenizer->line, head.span);
    int needed = macro_arguments_needed(as, name);
    tokenizer->is_macro = needed >= 0 || spells(tokenizer, head, ".macro");
    if (needed < 0 && name[0] == '.') {
        needed = directive_operands_needed(as, name);
        tokenizer->lists_numbers = directive_lists_numbers(as, name);
        tokenizer->equals_is_comma =
            spells(tokenizer, head, ".equ") || spells(tokenizer, head, ".set");
    } else if (needed < 0) {
        const Mnemonic *mnemonic = tokenizer->mnemonic = find_mnemonic(as, name);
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
    if (is_arrow)
        find_times_signs(tokenizer->as, tokenizer->line);
    array_push(tokens, (Token){is_arrow ? head.kind : TOKEN_HEAD, head.span});
    // A machine's settings are no expressions.
    if (spells(tokenizer, head, ".machine"))
        return;
    add_rest(tokenizer, second, is_arrow);
    warn_about_numbers(tokenizer->as, tokenizer->line, tokenizer->lists_numbers);
}

// Among data, a lone `3.` is a value that has lost its directive, unless the lines are numbered.
static uint32_t statement_start(Assembler *as, const char *text) {
    size_t start = list_number_length(text);
    bool stands_alone = strchr(";#", text[start]);
    dlxv(as)->has_numbered_lines |= start && !stands_alone;
    return as->in_data && !dlxv(as)->has_numbered_lines && memchr(text, '.', start)
               ? 0
               : (uint32_t)start;
}

static size_t first_after_labels(const Tokens *tokens) {
    size_t first = 0;
    while (first + 2 < tokens->count && tokens->items[first + 1].kind == ':')
        first += 2;
    return first;
}

size_t tokenize_dlxv(Assembler *as, const Line *line) {
    scan_line(as, line, statement_start(as, line->text));
    if (spelling_of(as)->rescan)
        spelling_of(as)->rescan(as, line, first_after_labels(&as->scanned));
    Tokenizer tokenizer = {.as = as, .line = line};
    as->comment = 0;
    as->tokens.count = 0;
    size_t labels = 0;
    for (Token head = scan(&tokenizer); head.kind != TOKEN_YYEOF && head.kind != '#';
         head = scan(&tokenizer)) {
        Token second = scan(&tokenizer);
        if (second.kind != ':' || line->text[second.span.end] == '=' ||
            (head.kind != TOKEN_NAME && head.kind != TOKEN_REGISTER)) {
            add_statement(&tokenizer, head, second);
            break;
        }
        array_push(&as->tokens, head);
        labels++;
    }
    dlxv(as)->mnemonic = tokenizer.mnemonic;
    uint32_t end = as->tokens.count ? array_last(&as->tokens)->span.end : 0;
    const char *stray = text_first_stray(line->text, end);
    if (stray) {
        stop_at_stray_byte(as, line, (uint32_t)(stray - line->text));
        as->tokens.count = labels = 0;
    }
    array_push(&as->tokens, (Token){TOKEN_YYEOF, {end, end}});
    return labels;
}
