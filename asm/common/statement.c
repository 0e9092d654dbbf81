// Scans and parses one line, and words its syntax errors.
#include "asm/common/assembler.h"

#include "isa/support/limits.h"
#include "isa/support/text.h"

static void find_register(const Assembler *as, const char *text, Token *token) {
    if (token->kind == TOKEN_NAME &&
        as->notation->names_register(text + token->span.begin, token->span.end - token->span.begin))
        token->kind = TOKEN_REGISTER;
}

void scan_line(Assembler *as, const Line *line, uint32_t start) {
    uint32_t limit = expansion_limit(as, LIMIT_EXPANDED_TOKENS);
    as->scanned.count = 0;
    if (!scan_text(&as->expr, SCAN_SOURCE, line->text, start, limit - as->tokens_read,
                   &as->scanned))
        stop_at_limit(as, line, "the source expands to too many tokens", limit);
    as->tokens_read += (uint32_t)as->scanned.count - 1;
    array_each (token, &as->scanned) {
        find_register(as, line->text, token);
        if (token->kind == TOKEN_BAD_NUMBER && !as->in_data &&
            is_local_reference(line->text + token->span.begin, token->span.end - token->span.begin))
            token->kind = TOKEN_NAME;
    }
}

int kind_of_word(Assembler *as, const char *text) {
    Tokens tokens = {0};
    scan_text(&as->expr, SCAN_SOURCE, text, 0, 1, &tokens);
    Token word = tokens.items[0];
    array_free(&tokens);
    find_register(as, text, &word);
    return word.span.begin || text[word.span.end] ? TOKEN_STRAY : word.kind;
}

// After a replaced array, `.` is that array's end where it is measured from or given a name.
static uint64_t address_here(const Assembler *as, const Token *dot) {
    const char *name = as->statement.name;
    bool measures = !name || text_is_one_of(name, ".equ|.set") || dot[1].kind == '-';
    return as->in_data && as->replaced && measures
               ? (uint64_t)as->replaced->value.integer + as->replaced->label.size
               : current_address(as);
}

bool read_word(void *owner, const Token *token, Expr *leaf) {
    Assembler *as = owner;
    if (token->kind == TOKEN_HERE) {
        leaf->kind = EXPR_INTEGER;
        leaf->integer = address_here(as, token);
        return true;
    }
    if (token->kind == TOKEN_NAME && is_local_reference(leaf->text, strlen(leaf->text)))
        return read_local_reference(as, leaf);
    if (token->kind == TOKEN_NAME)
        leaf->symbol = find_exact_symbol(as, leaf->text);
    return as->notation->read_word(as, token->kind, leaf);
}

static int open_brackets(const Assembler *as, const Token *end) {
    int depth = 0;
    for (const Token *token = as->tokens.items; token < end; token++)
        depth += (token->kind == '(') - (token->kind == ')');
    return depth;
}

static void report_stray(Assembler *as, const Token *token, const char *text) {
    int32_t character = 0;
    text_next(text, strlen(text), &character);
    error_at(as, as->statement.line, token->span, "the character '%s' (U+%04X) means nothing here",
             text, (unsigned)character);
    hint(as, character == '\033' ? "this is a terminal's colour code; copy the text without colour"
             : character == 0x2192 ? "the destination comes first, as in `V1 <- V2 + V3`"
             : character == '\\'   ? "a backslash names a parameter, inside a macro that has it"
             : character == '\''   ? "a string takes double quotes"
                                   : "a comment starts with ;");
}

static bool opens_block_comment(const Line *line, const Token *token) {
    uint32_t begin = token->span.begin - (token->kind == '*' && token->span.begin);
    return strncmp(line->text + begin, "/*", 2) == 0;
}

// `:=`, `->` or `=>`.
static bool is_other_arrow(const Line *line, const Token *token) {
    const char *at = line->text + token->span.begin;
    return strncmp(at, ":=", 2) == 0 || strncmp(at, "=>", 2) == 0 ||
           (token->kind == '>' && token->span.begin && strchr("-=", at[-1]));
}

static void report_syntax_error(Assembler *as, const Token *token) {
    const Line *line = as->statement.line;
    const char *text = span_text(as, line, token->span);
    if (as->notation->report_syntax_error && as->notation->report_syntax_error(as, token))
        return;
    if (token->kind == TOKEN_BAD_NUMBER) {
        error_at(as, line, token->span, "'%s' is not a number", text);
        hint(as, "hexadecimal is written 0x1F, and a name cannot start with a digit");
    } else if (token->kind == TOKEN_OPEN_STRING) {
        error_at(as, line, token->span, "this string has no closing quote");
    } else if (token->kind == TOKEN_STRAY) {
        report_stray(as, token, text);
    } else if (token->kind == TOKEN_YYEOF && open_brackets(as, token) > 0) {
        error_at(as, line, token->span, "a closing bracket is missing");
    } else if (!as->statement.name && !as->statement.operand_count &&
               (token->kind == TOKEN_YYEOF || token->kind == ',')) {
        error_at(as, line, as->statement.span, "this is not a complete statement");
        hint(as, as->in_data
                     ? "each line of data needs its directive, such as .double"
                     : "write a mnemonic and its operands, or an arrow such as V1 <- V2 + V3");
    } else if (token->kind == TOKEN_YYEOF) {
        error_at(as, line, token->span, "the statement ends where an operand should follow");
    } else if (token->kind == ',') {
        error_at(as, line, token->span, "an operand is missing before this point");
    } else if (opens_block_comment(line, token)) {
        error_at(as, line, token->span, "there are no /* */ comments");
        hint(as, "a comment starts with ; and runs to the end of the line");
    } else if (is_other_arrow(line, token)) {
        error_at(as, line, token->span, "unexpected '%s'", text);
        hint(as, "an arrow is <- or =, and its destination comes first, as in `V1 <- V2 + V3`");
    } else if (token->kind == ':') {
        error_at(as, line, token->span, "unexpected ':'");
        hint(as, "a label is one word at the start of a line, and a comment starts with ;");
    } else {
        error_at(as, line, token->span, "unexpected '%s'", text);
        if (as->statement.arrow && token->kind == TOKEN_NAME)
            hint(as, "a comment starts with ;");
    }
}

static void regroup_operands(Assembler *as) {
    for (Expr **link = &as->statement.operands; *link; link = &(*link)->next) {
        Expr *next = (*link)->next;
        *link = as->notation->regroup(as, *link);
        (*link)->next = next;
    }
}

bool parse_statement(Assembler *as, const Line *line, size_t first) {
    const Token *head = &as->tokens.items[first];
    as->statement = (Statement){.line = line,
                                .span = {head->span.begin, array_last(&as->tokens)->span.end},
                                .name_span = head->span,
                                .comment = as->comment};
    if (head->kind == TOKEN_HEAD || head->kind == TOKEN_LONE)
        as->statement.name = span_text(as, line, head->span);
    for (const Token *token = head;
         !as->statement.name && !as->statement.arrow && token->kind != TOKEN_YYEOF; token++)
        if (token->kind == TOKEN_ARROW)
            as->statement.arrow = strchr("=eE.", line->text[token->span.begin]) ? '=' : '<';
    SyntaxError error;
    bool parsed = parse_tokens(&as->expr, head, &as->statement, &error);
    if (error.token)
        report_syntax_error(as, error.token);
    if (parsed && as->notation->regroup)
        regroup_operands(as);
    return parsed;
}

static const Expr *parse_alone(Assembler *as, const char *text) {
    Block cleaned = split_source(&as->arena, text, 0);
    Line *line = arena_allocate(&as->arena, sizeof *line);
    *line = (Line){cleaned.count ? cleaned.lines[0].text : "", .number = 1};
    if (cleaned.count > 1) {
        error_at(as, line, (Span){0}, "an expression has one line");
        return NULL;
    }
    scan_line(as, line, 0);
    as->tokens.count = 0;
    array_push(&as->tokens, (Token){TOKEN_LONE});
    array_each (token, &as->scanned)
        array_push(&as->tokens, *token);
    // `8 // 2` is not 8.
    Span end = array_last(&as->tokens)->span;
    if (line->text[end.end])
        error_at(as, line, end, "unexpected '%s'", span_text(as, line, end));
    warn_about_numbers(as, line, false);
    return parse_statement(as, line, 0) ? as->statement.operands : NULL;
}

bool evaluate_alone(Assembler *as, const char *text, ElementType type, uint64_t *bits) {
    array_push(&as->image.files, "");
    define_outside_symbols(as);
    settle_constants(as);
    const Expr *expression = parse_alone(as, text);
    Value value;
    check_local_labels(as);
    if (expression && evaluate_element(&as->expr, expression, type, &value, bits) &&
        !type_is_real(type))
        check_signed(&as->expr, expression, &value, type == TYPE_INT32 ? INT32_MAX : INT64_MAX);
    // A define has no line. Doubts about one are for the program that uses it.
    array_each (doubt, &as->diagnostics.list)
        if (doubt->line && doubt->severity == SEVERITY_WARNING) {
            doubt->severity = SEVERITY_ERROR;
            as->diagnostics.errors++;
        }
    return !as->diagnostics.errors;
}
