// The preprocessor's directives.
#include "asm/riscv/preprocess.h"

#include <ctype.h>

static bool is_word(const char *text, const char *word) {
    return c_word_length(text) == strlen(word) && starts_with(text, word);
}

static const char *after_word(const char *text) {
    return after_blanks(text + c_word_length(text));
}

static const char *word_at(Assembler *as, const char *text) {
    return arena_copy(&as->arena, text, c_word_length(text));
}

Preprocessor riscv_start_preprocessor(Assembler *as, Block lines) {
    Preprocessor preprocessor = {as};
    for (size_t i = 0; i < lines.count; i++) {
        const char *sign = after_blanks(lines.lines[i].text);
        const char *word = *sign == '#' ? after_blanks(sign + 1) : "";
        if (*word != 'e' || !is_word(word, "endif"))
            continue;
        // Pseudocode in comments has `# endif` too, but no directive without the blank.
        preprocessor.has_endif |= word == sign + 1;
        preprocessor.has_spaced_endif |= word != sign + 1;
    }
    return preprocessor;
}

static bool names_file_by_macro(Assembler *as, const char *text) {
    const char *rest = after_word(text);
    return (!*rest || *rest == '(') && riscv_has_definition(as, word_at(as, text));
}

bool riscv_is_directive(const Preprocessor *preprocessor, const char *text) {
    const char *word = after_blanks(text);
    bool is_inside = preprocessor->conditions.count;
    if (word != text && !is_inside)
        return false;
    if (is_word(word, "define") || is_word(word, "undef"))
        return c_word_length(after_word(word));
    if (is_word(word, "include"))
        return *after_word(word) == '"' || *after_word(word) == '<' ||
               names_file_by_macro(preprocessor->as, after_word(word));
    if (is_word(word, "error"))
        return is_inside && (word == text || *after_word(word) == '"');
    if (word != text && !preprocessor->has_spaced_endif)
        return false;
    if (is_word(word, "ifdef") || is_word(word, "ifndef"))
        return true;
    if (is_word(word, "if"))
        return preprocessor->has_endif;
    return is_inside && (is_word(word, "elif") || is_word(word, "else") || is_word(word, "endif"));
}

bool riscv_is_skipping(const Preprocessor *preprocessor) {
    return preprocessor->conditions.count && !array_last(&preprocessor->conditions)->is_active;
}

static Span span_from(const Line *line, const char *text) {
    return (Span){(uint32_t)(text - line->text), (uint32_t)strlen(line->text)};
}

// A constant that -D or --n gives. It overrides a #define.
static Symbol *outside_symbol(Assembler *as, const char *name) {
    Symbol *symbol =
        strcmp(name, "N") == 0 && as->length ? as->length : find_exact_symbol(as, name);
    if (!symbol || symbol->definition != DEFINED_OUTSIDE ||
        array_last(&riscv(as)->units)->is_library)
        return NULL;
    symbol->used = true;
    return symbol;
}

static bool is_defined(Assembler *as, const char *text) {
    const char *name = word_at(as, text);
    return outside_symbol(as, name) || riscv_has_definition(as, name);
}

static void answer_defined(Assembler *as, const char *text, Buffer *out) {
    for (const char *at = text; *at;) {
        if (!is_word(at, "defined")) {
            buffer_append(out, at, c_token_length(at));
            at += c_token_length(at);
            continue;
        }
        at = after_word(at);
        bool is_bracketed = *at == '(';
        at = after_blanks(at + is_bracketed);
        buffer_add(out, is_defined(as, at) ? " 1 " : " 0 ");
        at = after_word(at);
        at += is_bracketed && *at == ')';
    }
}

// A name that is left is 0, unless it is given from outside.
static void write_as_numbers(Assembler *as, const char *text, Buffer *out) {
    for (const char *at = text; *at; at += c_token_length(at)) {
        const Symbol *given = c_word_length(at) ? outside_symbol(as, word_at(as, at)) : NULL;
        if (!c_word_length(at) || isdigit((unsigned char)*at))
            buffer_append(out, at, c_token_length(at));
        else
            buffer_printf(out, "(%lld)", given ? (long long)given->value.integer : 0);
    }
}

static bool holds(Assembler *as, const Line *line, const char *text) {
    Buffer condition = {0};
    answer_defined(as, text, &condition);
    const char *replaced = arena_take(&as->arena, &condition);
    write_as_numbers(as, riscv_replace_definitions(as, line, replaced), &condition);
    Line numbers = *line;
    numbers.text = arena_take(&as->arena, &condition);
    scan_line(as, &numbers, 0);
    as->tokens.count = 0;
    array_push(&as->tokens, (Token){TOKEN_LONE});
    array_each (token, &as->scanned)
        array_push(&as->tokens, riscv_settle_number(&numbers, *token));
    Statement statement = {&numbers};
    SyntaxError error;
    Value value = {0};
    size_t later_names = riscv(as)->later_names.count;
    size_t forward_references = as->forward_references.count;
    as->quiet = true;
    bool is_valid = parse_tokens(&as->expr, as->tokens.items, &statement, &error) &&
                    evaluate(&as->expr, statement.operands, false, &value);
    as->quiet = false;
    riscv(as)->later_names.count = later_names;
    as->forward_references.count = forward_references;
    if (is_valid)
        return value.integer;
    error_at(as, line, span_from(line, text), "this condition has no value");
    return hint(as, "if the line is a comment, put a blank after its #");
}

static void take_branch(Preprocessor *preprocessor, const Line *line, const char *word) {
    Assembler *as = preprocessor->as;
    Condition *condition = array_last(&preprocessor->conditions);
    const char *rest = after_word(word);
    condition->is_active =
        !condition->was_taken &&
        (is_word(word, "ifdef")    ? is_defined(as, rest)
         : is_word(word, "ifndef") ? !is_defined(as, rest)
                                   : is_word(word, "else") || holds(as, line, rest));
    condition->was_taken |= condition->is_active;
}

static const SourceFile *include(Assembler *as, const Line *line, const char *text) {
    const char *path =
        c_word_length(text) ? after_blanks(riscv_replace_definitions(as, line, text)) : text;
    path += *path == '"' || *path == '<';
    Expr name = {EXPR_STRING, .span = span_from(line, text), .line = line,
                 .text = arena_copy(&as->arena, path, strcspn(path, "\">"))};
    return find_included(as, &name);
}

const SourceFile *riscv_run_directive(Preprocessor *preprocessor, const Line *line) {
    Assembler *as = preprocessor->as;
    const char *word = after_blanks(strchr(line->text, '#') + 1);
    const char *rest = after_word(word);
    bool is_skipping = riscv_is_skipping(preprocessor);
    if (strncmp(word, "if", 2) == 0)
        array_push(&preprocessor->conditions, (Condition){line, .was_taken = is_skipping});
    if (strncmp(word, "if", 2) == 0 || strncmp(word, "el", 2) == 0)
        take_branch(preprocessor, line, word);
    else if (is_word(word, "endif"))
        preprocessor->conditions.count--;
    else if (is_skipping)
        return NULL;
    else if (is_word(word, "include"))
        return include(as, line, rest);
    else if (is_word(word, "error"))
        error_at(as, line, span_from(line, word), "%s", *rest ? rest : "stopped by #error");
    else if (is_word(word, "undef"))
        riscv_remove_definition(as, word_at(as, rest));
    else if (!outside_symbol(as, word_at(as, rest)))
        riscv_add_definition(as, line, rest);
    return NULL;
}

void riscv_end_preprocessor(Preprocessor *preprocessor) {
    array_each (condition, &preprocessor->conditions)
        if (!preprocessor->as->stopped)
            error_at(preprocessor->as, condition->line,
                     span_from(condition->line, after_blanks(condition->line->text)),
                     "this has no #endif");
    array_free(&preprocessor->conditions);
}
