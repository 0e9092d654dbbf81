// A line's tokens as the parser is to read them.
#include "asm/riscv/riscv.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <strings.h>

// Lists have a blank after each word.
static const char ignored[] =
    ".loc .file .type .attribute .ident .addrsig .addrsig_sym .hidden .internal .protected "
    ".variant_cc .reloc .gnu_attribute .symver .func .endfunc .loc_mark_labels .extern .list "
    ".nolist .title .sbttl .psize .eject .print .noaltmacro .stabs .stabn .cg_profile ";
// These read their own text, in which a name may hold a minus sign.
static const char unscanned[] = ".section .pushsection .option ";
static const char leave_sections[] = ".text .data .bss .rodata .popsection .previous .comm .lcomm "
                                     ".local .globl .global .weak .set .equ ";

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_name_byte(text[length]))
        length++;
    return length;
}

static bool is_among(const char *list, const char *word, size_t length) {
    for (const char *at = list; *at; at = strchr(at, ' ') + 1)
        if (at[1] == (word[1] | 0x20) && strncasecmp(at, word, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

Token riscv_settle_number(const Line *line, Token token) {
    const char *text = line->text + token.span.begin;
    if (token.kind == TOKEN_BAD_NUMBER ||
        (token.kind == TOKEN_INTEGER && text[0] == '0' && isdigit((unsigned char)text[1])))
        token.kind = TOKEN_NAME;
    return token;
}

static Span span_at(const Line *line, const char *text, size_t length) {
    return (Span){(uint32_t)(text - line->text), (uint32_t)((size_t)(text - line->text) + length)};
}

// Returns what follows them. Numbers are defined here, and names left as tokens.
static const char *take_labels(Assembler *as, const Line *line, bool is_discarded) {
    const char *at = after_blanks(line->text);
    size_t digits = isdigit((unsigned char)*at) || *at == '(' ? list_number_length(at) : 0;
    at += digits && !memchr(at, ':', digits) ? digits : 0;
    for (size_t length = 0; (length = word_length(at)) && *after_blanks(at + length) == ':';) {
        bool is_number = isdigit((unsigned char)*at);
        if ((is_number && digits_at(at) != length) || !text_is_utf8(at, length))
            break;
        if (is_number && !is_discarded)
            define_number_label(as, at);
        else if (!is_discarded)
            array_push(&as->tokens, (Token){TOKEN_NAME, span_at(line, at, length)});
        at = after_blanks(after_blanks(at + length) + 1);
    }
    return at;
}

static bool has_gap_before(const Token *token) {
    return token[-1].span.end < token->span.begin;
}

static bool is_register_token(const Line *line, const Token *token) {
    return token->kind == TOKEN_NAME &&
           riscv_register_named(line->text + token->span.begin,
                                token->span.end - token->span.begin) != REGISTER_SINK;
}

static bool follows_operand(const Token *token) {
    return has_gap_before(token) && ends_operand(token[-1].kind);
}

// RARS and Venus let blanks separate operands. A sign starts one only if it cannot join two.
static void supply_commas(Assembler *as, const Line *line, size_t first) {
    bool lists_by_blanks = false;
    for (size_t i = first; i < as->tokens.count; i++) {
        const Token *token = &as->tokens.items[i];
        if (token->kind == ',')
            return;
        lists_by_blanks |= i > first && is_value(token->kind) && follows_operand(token);
    }
    as->scanned.count = 0;
    for (size_t i = first; i < as->tokens.count; i++) {
        const Token *token = &as->tokens.items[i];
        bool after_register = i > first && is_register_token(line, token - 1);
        bool is_sign = (token->kind == '-' || token->kind == '+' || token->kind == '~') &&
                       !has_gap_before(token + 1);
        if (i > first && follows_operand(token) &&
            (is_value(token->kind) || token->kind == TOKEN_CAST ||
             (token->kind == '(' && after_register) ||
             (is_sign && (after_register || lists_by_blanks))))
            array_push(&as->scanned, (Token){',', {token->span.begin, token->span.begin}});
        array_push(&as->scanned, *token);
    }
    as->tokens.count = first;
    array_each (token, &as->scanned)
        array_push(&as->tokens, *token);
}

static bool is_stray_byte(const Line *line, const Token *token) {
    return token->kind == TOKEN_STRAY &&
           !text_is_utf8(line->text + token->span.begin, token->span.end - token->span.begin);
}

// Adds the token in its GNU meaning, and returns how many more it took with it.
static size_t add_token(Assembler *as, const Line *line, const Token *token) {
    const char *text = line->text + token->span.begin;
    if (token->kind == '%' && token[1].kind == TOKEN_NAME && token[2].kind == '(' &&
        riscv_relocation_named(text + 1)) {
        array_push(&as->tokens, (Token){TOKEN_CAST, {token->span.begin, token[1].span.end}});
        return 1;
    }
    if (*text == '@' && strncasecmp(text, "@plt", 4) == 0 && word_length(text + 1) == 3)
        return 1;
    if (token->kind == TOKEN_ARROW && strncmp(text, "<-", 2) == 0) {
        array_push(&as->tokens, (Token){'<', {token->span.begin, token->span.begin + 1}});
        for (uint32_t at = token->span.begin + 1; at < token->span.end; at++)
            array_push(&as->tokens, (Token){'-', {at, at + 1}});
        return 0;
    }
    if (is_stray_byte(line, token))
        stop_at_stray_byte(as, line, token->span.begin);
    array_push(&as->tokens, riscv_settle_number(line, *token));
    return 0;
}

// `7:3` is three sevens, an alignment may leave out its filling, and no comma need follow the first
// word of `.insn` or `.eqv`.
static void punctuate_directive(Assembler *as, const char *word, size_t length, size_t first) {
    bool lists_numbers = directive_lists_numbers(as, arena_copy(&as->arena, word, length));
    bool has_loose_word = is_among(".insn .eqv ", word, length);
    bool may_leave_out = is_among(".align .p2align .balign ", word, length);
    as->scanned.count = 0;
    for (size_t i = first; i < as->tokens.count; i++) {
        Token token = as->tokens.items[i];
        Span before = {token.span.begin, token.span.begin};
        if (may_leave_out && i > first && token.kind == ',' && as->tokens.items[i - 1].kind == ',')
            array_push(&as->scanned, (Token){TOKEN_NAME, before});
        if (has_loose_word && i == first + 1 && as->tokens.items[first].kind == TOKEN_NAME &&
            token.kind != ',' && token.kind != TOKEN_YYEOF && has_gap_before(&as->tokens.items[i]))
            array_push(&as->scanned, (Token){',', before});
        token.kind = lists_numbers && token.kind == ':' ? ',' : token.kind;
        array_push(&as->scanned, token);
    }
    as->tokens.count = first;
    array_each (token, &as->scanned)
        array_push(&as->tokens, *token);
}

static bool is_passed_over(const char *word, size_t length, bool is_discarded) {
    if (*word != '.')
        return is_discarded;
    if (is_discarded)
        return !block_mark_of(word, length) && !is_among(unscanned, word, length) &&
               !is_among(leave_sections, word, length);
    return strncmp(word, ".cfi_", 5) == 0 || is_among(ignored, word, length);
}

size_t riscv_tokenize(Assembler *as, const Line *line) {
    bool is_discarded = riscv(as)->section && riscv(as)->section->is_discarded;
    as->tokens.count = 0;
    const char *word = take_labels(as, line, is_discarded);
    size_t labels = as->tokens.count;
    size_t length = word_length(word);
    const char *rest = after_blanks(word + length);
    bool has_head =
        length && *rest != '=' && !isdigit((unsigned char)*word) && text_is_utf8(word, length);
    bool is_macro = has_head && as->macros.count &&
                    names_find(&as->macros, arena_copy(&as->arena, word, length));
    bool is_read = *word && (is_macro || !is_passed_over(word, length, is_discarded));
    if (is_read && has_head)
        array_push(&as->tokens, (Token){TOKEN_HEAD, span_at(line, word, length)});
    Token end = {TOKEN_YYEOF, span_at(line, word + length, 0)};
    if (!is_read || (has_head && *word == '.' && is_among(unscanned, word, length))) {
        array_push(&as->tokens, end);
        return labels;
    }
    scan_line(as, line, (uint32_t)((has_head ? rest : word) - line->text));
    for (size_t i = 0; i + 1 < as->scanned.count; i++)
        i += add_token(as, line, &as->scanned.items[i]);
    end.span.begin = end.span.end = as->tokens.count ? array_last(&as->tokens)->span.end : 0;
    array_push(&as->tokens, end);
    if (!has_head || is_macro || block_mark_of(word, length))
        return labels;
    if (*word == '.')
        punctuate_directive(as, word, length, labels + 1);
    supply_commas(as, line, labels + 1);
    return labels;
}

static const char *advice_for(const Assembler *as, const Token *token) {
    char first = as->statement.line->text[token->span.begin];
    if (as->follows_semicolon)
        return "a comment starts with #; a semicolon starts another statement";
    if (first == '%')
        return "the operators are %hi, %lo, %pcrel_hi, %pcrel_lo and %got_pcrel_hi, as in %hi(x)";
    if (first == '\\')
        return "a backslash names a parameter, inside a macro that has it";
    if (first == '\'')
        return "a string takes double quotes";
    if (first == ':')
        return "a label is one word at the start of a line";
    return as->statement.name ? "a comment starts with #"
           : as->in_data      ? "each line of data needs its directive, such as .word"
                              : "write a mnemonic and its operands, as in `add a0, a1, a2`";
}

bool riscv_report_syntax_error(Assembler *as, const Token *token) {
    const Line *line = as->statement.line;
    bool has_head = as->statement.name;
    if (token->kind == TOKEN_OPEN_STRING || line->text[token->span.begin] == '\033' ||
        (has_head && !as->follows_semicolon && (token->kind == TOKEN_YYEOF || token->kind == ',')))
        return false;
    if (has_head && is_value(token->kind) && ends_operand(token[-1].kind) &&
        !as->follows_semicolon) {
        error_at(as, line, token->span, "a comma is missing before '%s'",
                 span_text(as, line, token->span));
        hint(as, "commas separate the operands, and a comment starts with #");
        return true;
    }
    if (token->kind == TOKEN_YYEOF || token->kind == ',')
        error_at(as, line, as->statement.span, "this is not a complete statement");
    else
        error_at(as, line, token->span, "unexpected '%s'", span_text(as, line, token->span));
    hint(as, "%s", advice_for(as, token));
    return true;
}
