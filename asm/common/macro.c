#include "asm/common/macro.h"

#include "isa/support/limits.h"

#include <strings.h>

enum { MOST_PARAMETERS = 64 };

typedef enum {
    STYLE_OWN,
    STYLE_GNU,  // blanks separate arguments too, which may be left out, and reach into strings
    STYLE_RARS, // `name (%a, %b)`, and each call has labels of its own
} Style;

struct Macro {
    const char *name;
    const Line *line;
    Block body;
    size_t count, needed;
    const char *parameters[MOST_PARAMETERS];
    const char *defaults[MOST_PARAMETERS];
    bool bare_parameters; // the body names them without a backslash
    bool takes_rest;      // the last parameter is `:vararg`
    Style style;
    const char *labels[MOST_PARAMETERS]; // each ends at its colon
    size_t label_count;
};

int macro_arguments_needed(const Assembler *as, const char *name) {
    const Macro *macro = names_find(&as->macros, name);
    return macro ? (int)macro->needed : -1;
}

typedef enum { UP_TO_END, UP_TO_COMMA, UP_TO_BLANK } Extent;

static bool starts_argument(const Token *token) {
    return token[-1].span.end < token->span.begin && ends_operand(token[-1].kind) &&
           (is_value(token->kind) || token->kind == '(' || token->kind == TOKEN_CAST);
}

static const char *take_text(Assembler *as, const Line *line, const Token **token, Extent extent) {
    const Token *first = *token;
    Span span = {first->span.begin, first->span.begin};
    for (int depth = 0; (*token)->kind != TOKEN_YYEOF; ++*token) {
        bool is_over = ((*token)->kind == ',' && extent != UP_TO_END) ||
                       (extent == UP_TO_BLANK && *token != first && starts_argument(*token));
        if (is_over && depth <= 0)
            break;
        depth += ((*token)->kind == '(') - ((*token)->kind == ')');
        span.end = (*token)->span.end;
    }
    return span_text(as, line, span);
}

const char *take_to_comma(Assembler *as, const Line *line, const Token **token) {
    return take_text(as, line, token, UP_TO_COMMA);
}

// In GNU's, quotes only hold an argument together.
static const char *take_argument(Assembler *as, const Macro *macro, const Line *line,
                                 const Token **token) {
    const Token *first = *token;
    const char *text =
        take_text(as, line, token, macro->style != STYLE_OWN ? UP_TO_BLANK : UP_TO_COMMA);
    bool is_quoted = first->kind == TOKEN_STRING && *token == first + 1;
    return is_quoted && macro->style == STYLE_GNU
               ? arena_copy(&as->arena, text + 1, strlen(text) - 2)
               : text;
}

// Passes over the brackets round a list, if it has them.
static const Token *open_list(Assembler *as, const Macro *macro, const Token *token) {
    Token *end = array_last(&as->tokens);
    if (macro->style != STYLE_RARS || token->kind != '(' || end[-1].kind != ')')
        return token;
    end[-1].kind = TOKEN_YYEOF;
    return token + 1;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_name_byte(text[length]) && text[length] != '.')
        length++;
    return length;
}

// Its position, or -1. Letter case decides only between parameters that differ in nothing else.
static int parameter_named(const Macro *macro, const char *word, size_t length) {
    int similar = -1;
    for (size_t i = 0; i < macro->count; i++) {
        const char *parameter = macro->parameters[i];
        if (strncasecmp(parameter, word, length) != 0 || parameter[length])
            continue;
        if (strncmp(parameter, word, length) == 0)
            return (int)i;
        similar = (int)i;
    }
    return similar;
}

static bool starts_comment(const char *text) {
    return *text == ';' || strncmp(text, "//", 2) == 0 || strncmp(text, "# ", 2) == 0;
}

static bool uses_backslashes(const Macro *macro) {
    for (size_t i = 0; i < macro->body.count; i++)
        for (const char *at = macro->body.lines[i].text; *at && !starts_comment(at);
             at += quoted_length(at) ? quoted_length(at) : 1)
            if (*at == '\\' && parameter_named(macro, at + 1, word_length(at + 1)) >= 0)
                return true;
    return false;
}

// In GNU's, a parameter is blank unless it is given or is `:req`.
static const Token *read_default(Assembler *as, Macro *macro, const Token *token) {
    const char **value = &macro->defaults[macro->count - 1];
    *value = macro->style == STYLE_GNU ? "" : NULL;
    if (token->kind == ':' && token[1].kind == TOKEN_NAME && macro->style != STYLE_OWN) {
        macro->takes_rest = strcmp(span_text(as, macro->line, token[1].span), "vararg") == 0;
        *value = macro->takes_rest ? "" : NULL;
        token += 2;
    }
    if (token->kind == TOKEN_ARROW) {
        token++;
        *value = take_argument(as, macro, macro->line, &token);
    }
    macro->needed = *value ? macro->needed : macro->count;
    return token;
}

static bool read_parameters(Assembler *as, Macro *macro, const Token *token) {
    while (token->kind != TOKEN_YYEOF) {
        token += token->kind == ',';
        token += token->kind == '%' && macro->style == STYLE_RARS;
        if (token->kind != TOKEN_NAME && token->kind != TOKEN_REGISTER)
            return error_at(as, macro->line, token->span, "expected the name of a parameter");
        const char *name = span_text(as, macro->line, token->span);
        int earlier = parameter_named(macro, name, strlen(name));
        if (earlier >= 0 && strcmp(macro->parameters[earlier], name) == 0)
            return error_at(as, macro->line, token->span, "'%s' is already a parameter", name);
        if (macro->count == MOST_PARAMETERS)
            return error_at(as, macro->line, token->span, "a macro has at most %d parameters",
                            MOST_PARAMETERS);
        macro->parameters[macro->count++] = name;
        token = read_default(as, macro, token + 1);
    }
    return true;
}

static void list_labels(Macro *macro) {
    for (size_t i = 0; i < macro->body.count && macro->label_count < MOST_PARAMETERS; i++) {
        const char *word = after_blanks(macro->body.lines[i].text);
        if (word_length(word) && word[word_length(word)] == ':' && (*word < '0' || *word > '9'))
            macro->labels[macro->label_count++] = word;
    }
}

static Style style_of(const Assembler *as, const Token *name, Block body) {
    if (!as->notation->target->has_gnu_macros)
        return STYLE_OWN;
    bool ends_as_rars = strncasecmp(first_word(body.lines[body.count].text), ".end_", 5) == 0;
    return name[1].kind == '(' || name[1].kind == '%' || ends_as_rars ? STYLE_RARS : STYLE_GNU;
}

void define_macro(Assembler *as, const Line *line, size_t head, Block body) {
    const Token *name = &as->tokens.items[head + 1];
    if (name->kind != TOKEN_NAME) {
        error_at(as, line, name->span, "expected the macro's name");
        return;
    }
    Macro macro = {.name = span_text(as, line, name->span), .line = line, .body = body};
    const Macro *earlier = names_find(&as->macros, macro.name);
    if (earlier) {
        error_at(as, line, name->span, "the macro '%s' is already defined at %s:%u", macro.name,
                 as->image.files.items[earlier->line->file], earlier->line->number);
        return;
    }
    macro.style = style_of(as, name, body);
    if (!read_parameters(as, &macro, open_list(as, &macro, name + 1)))
        return;
    if (macro.style == STYLE_RARS)
        list_labels(&macro);
    macro.bare_parameters = macro.style == STYLE_OWN && !uses_backslashes(&macro);
    names_set(&as->macros, macro.name, arena_duplicate(&as->arena, &macro, sizeof macro));
}

typedef struct {
    const Macro *macro;
    const char *arguments[MOST_PARAMETERS];
    uint32_t number;
} Call;

static bool read_arguments(Assembler *as, Call *call, const Line *line, const Token *head) {
    const Macro *macro = call->macro;
    const Token *token = open_list(as, macro, head + 1);
    for (size_t count = 0; token->kind != TOKEN_YYEOF; count++) {
        int named =
            macro->style != STYLE_OWN && token->kind == TOKEN_NAME && token[1].kind == TOKEN_ARROW
                ? parameter_named(macro, line->text + token->span.begin,
                                  token->span.end - token->span.begin)
                : -1;
        if (named >= 0) {
            count = (size_t)named;
            token += 2;
        }
        if (count == macro->count)
            return error_at(as, line, token->span, "too many arguments: '%s' takes %zu",
                            macro->name, macro->count);
        call->arguments[count] = macro->takes_rest && count + 1 == macro->count
                                     ? take_text(as, line, &token, UP_TO_END)
                                     : take_argument(as, macro, line, &token);
        token += token->kind == ',';
    }
    for (size_t i = 0; i < macro->count; i++) {
        if (!call->arguments[i] || !*call->arguments[i])
            call->arguments[i] = macro->defaults[i];
        if (!call->arguments[i])
            return error_at(as, line, head->span, "'%s' needs an argument for '%s'", macro->name,
                            macro->parameters[i]);
    }
    return true;
}

static bool is_own_label(const Macro *macro, const char *word, size_t length) {
    for (size_t i = 0; i < macro->label_count; i++)
        if (strncmp(macro->labels[i], word, length) == 0 && macro->labels[i][length] == ':')
            return true;
    return false;
}

// Appends what the text at `at` stands for, and returns how much of it that was.
static size_t substitute(const Call *call, const char *at, Buffer *out) {
    const Macro *macro = call->macro;
    // GNU's reach into strings, and their comments are gone by now.
    size_t length = macro->style == STYLE_GNU ? 0
                    : starts_comment(at)      ? strlen(at)
                                              : quoted_length(at);
    if (length) {
        buffer_append(out, at, length);
        return length;
    }
    if (strncmp(at, "\\()", 3) == 0)
        return 3;
    if (strncmp(at, "\\@", 2) == 0) {
        buffer_printf(out, "%u", call->number);
        return 2;
    }
    bool marked = *at == '\\' || (*at == '%' && macro->style == STYLE_RARS);
    // The D of `L.D` is part of a mnemonic, whatever the parameters are called.
    bool is_suffix = *at == '.';
    length = word_length(at + (marked || is_suffix));
    int parameter = marked || (macro->bare_parameters && !is_suffix)
                        ? parameter_named(macro, at + marked, length)
                        : -1;
    length += marked || is_suffix || !length;
    if (parameter >= 0)
        buffer_add(out, call->arguments[parameter]);
    else
        buffer_append(out, at, length);
    if (macro->style == STYLE_RARS && is_own_label(macro, at, length))
        buffer_printf(out, "_M%u", call->number);
    return length;
}

static bool expand(Assembler *as, const Call *call, const Line *line, Block *body) {
    const Macro *macro = call->macro;
    *body = (Block){arena_allocate(&as->arena, macro->body.count * sizeof(SourceText)),
                    macro->body.count};
    Buffer text = {0};
    for (size_t i = 0; i < body->count && !as->stopped; i++) {
        buffer_truncate(&text, 0);
        for (const char *at = macro->body.lines[i].text;
             *at && text.length < expansion_limit(as, LIMIT_EXPANDED_BYTES);)
            at += substitute(call, at, &text);
        as->bytes_expanded += text.length + sizeof(SourceText);
        if (!is_within_limit(as, line, as->bytes_expanded, LIMIT_EXPANDED_BYTES,
                             "macros expand to too many bytes"))
            break;
        body->lines[i] = macro->body.lines[i];
        body->lines[i].text = arena_copy(&as->arena, text.data, text.length);
        body->lines[i].length = (uint32_t)text.length;
    }
    buffer_free(&text);
    if (!as->stopped)
        match_blocks(*body);
    return !as->stopped;
}

bool expand_macro(Assembler *as, const Macro *macro, const Line *line, size_t head, Block *body) {
    Call call = {.macro = macro, .number = as->macro_calls++};
    return read_arguments(as, &call, line, &as->tokens.items[head]) &&
           expand(as, &call, line, body);
}

const Macro *define_iteration(Assembler *as, const Line *line, size_t head, Block body,
                              Names *values) {
    const Token *token = &as->tokens.items[head + 1];
    if (token->kind != TOKEN_NAME) {
        error_at(as, line, token->span, "expected the name of a parameter");
        return NULL;
    }
    Macro *macro = arena_allocate(&as->arena, sizeof *macro);
    *macro = (Macro){.line = line, .body = body, .count = 1, .style = STYLE_GNU};
    macro->parameters[0] = span_text(as, line, token->span);
    as->bytes_expanded += sizeof *macro;
    bool by_character = (line->text[token[-1].span.end - 1] | 0x20) == 'c';
    token++;
    do {
        token += token->kind == ',';
        const char *value = take_argument(as, macro, line, &token);
        for (; by_character && value[0] && value[1]; value++)
            array_push(values, arena_copy(&as->arena, value, 1));
        array_push(values, value);
    } while (token->kind != TOKEN_YYEOF);
    return macro;
}

bool expand_iteration(Assembler *as, const Macro *macro, const char *value, Block *body) {
    return expand(as, &(Call){macro, {value}, as->macro_calls}, macro->line, body);
}
