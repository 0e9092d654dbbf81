// `#define`, and the replacing of what it names.
#include "asm/riscv/preprocess.h"

#include "isa/support/limits.h"

enum { MOST_PARAMETERS = 32, DEEPEST_REPLACEMENT = 100 };

typedef struct {
    const char *text;
    size_t length;
} Slice;

typedef struct {
    const char *name;
    const char *body; // NULL once it is removed
    Slice parameters[MOST_PARAMETERS];
    size_t count;
    bool takes_arguments, takes_rest;
    bool is_replacing; // so it stands for itself
} Replacement;

typedef struct {
    Assembler *as;
    const Line *line;
    unsigned depth;
} Replacer;

// As gcc and clang have them for rv64gcv.
static const char *const predefined[] = {
    "__ASSEMBLER__ 1",   "__riscv 1",         "__riscv_xlen 64",      "__riscv_flen 64",
    "__riscv_mul 1",     "__riscv_div 1",     "__riscv_atomic 1",     "__riscv_vector 1",
    "__riscv_v 1000000", "__riscv_v_elen 64", "__riscv_v_elen_fp 64", "__riscv_float_abi_double 1",
};

static Replacement *find(const Assembler *as, const char *name) {
    return names_find(&riscv(as)->definitions, name);
}

static void predefine(Assembler *as) {
    for (size_t i = 0; i < COUNT_OF(predefined); i++)
        riscv_add_definition(as, NULL, predefined[i]);
}

// Returns what follows the list, or NULL.
static const char *read_parameters(Replacement *definition, const char *at) {
    for (at = after_blanks(at); *at != ')'; at = after_blanks(at + (*at == ','))) {
        bool is_rest = strncmp(at, "...", 3) == 0;
        size_t length = is_rest ? 3 : c_word_length(at);
        if (!length || definition->takes_rest || definition->count == MOST_PARAMETERS)
            return NULL;
        definition->takes_rest = is_rest;
        definition->parameters[definition->count++] =
            is_rest ? (Slice){"__VA_ARGS__", strlen("__VA_ARGS__")} : (Slice){at, length};
        at = after_blanks(at + length);
    }
    return at + 1;
}

static const char *trimmed(Assembler *as, const char *text, size_t length) {
    const char *begin = after_blanks(text);
    const char *end = text + length;
    while (end > begin && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return arena_copy(&as->arena, begin, end > begin ? (size_t)(end - begin) : 0);
}

void riscv_add_definition(Assembler *as, const Line *line, const char *text) {
    if (line && !riscv(as)->definitions.count)
        predefine(as);
    const char *body = text + c_word_length(text);
    Replacement fresh = {arena_copy(&as->arena, text, (size_t)(body - text)),
                         .takes_arguments = *body == '('};
    if (fresh.takes_arguments && !(body = read_parameters(&fresh, body + 1))) {
        error_at(as, line, (Span){0}, "expected at most %d parameters and a closing bracket",
                 MOST_PARAMETERS);
        return;
    }
    fresh.body = trimmed(as, body, strlen(body));
    Replacement *place = find(as, fresh.name);
    if (!place) {
        place = arena_allocate(&as->arena, sizeof *place);
        names_set(&riscv(as)->definitions, fresh.name, place);
    }
    *place = fresh;
}

void riscv_remove_definition(Assembler *as, const char *name) {
    if (riscv_has_definition(as, name))
        find(as, name)->body = NULL;
}

bool riscv_has_definition(Assembler *as, const char *name) {
    if (!riscv(as)->definitions.count)
        predefine(as);
    return find(as, name) && find(as, name)->body;
}

static void replace(Replacer *replacer, const char *text, Buffer *out);

// Returns what follows the closing bracket, or NULL after an error.
static const char *read_arguments(Replacer *replacer, const Replacement *definition, const char *at,
                                  const char **arguments) {
    size_t count = 0;
    const char *begin = at;
    for (int depth = 0; *at; at += quoted_length(at) ? quoted_length(at) : 1) {
        depth += (*at == '(') - (*at == ')');
        bool is_rest = definition->takes_rest && count + 1 == definition->count;
        if (depth >= 0 && (depth || *at != ',' || is_rest))
            continue;
        const char *argument = trimmed(replacer->as, begin, (size_t)(at - begin));
        if (count < definition->count)
            arguments[count] = argument;
        count += definition->count || *argument;
        begin = at + 1;
        if (depth < 0)
            break;
    }
    if (definition->takes_rest && count + 1 == definition->count)
        arguments[count++] = "";
    if (*at && count == definition->count)
        return at + 1;
    error_at(replacer->as, replacer->line, (Span){0}, "'%s' takes %zu argument%s, on one line",
             definition->name, definition->count, definition->count == 1 ? "" : "s");
    return NULL;
}

static const char *argument_named(const Replacement *definition, const char **arguments,
                                  const char *word) {
    for (size_t i = 0; i < definition->count; i++)
        if (definition->parameters[i].length == c_word_length(word) &&
            strncmp(definition->parameters[i].text, word, definition->parameters[i].length) == 0)
            return arguments[i];
    return NULL;
}

static bool is_within_limits(Replacer *replacer, size_t more) {
    Assembler *as = replacer->as;
    uint32_t limit = expansion_limit(as, LIMIT_EXPANDED_BYTES);
    as->bytes_expanded += more;
    if (replacer->depth > DEEPEST_REPLACEMENT)
        stop_at_limit(as, replacer->line, "definitions are nested too deeply", DEEPEST_REPLACEMENT);
    if (as->bytes_expanded > limit)
        stop_at_limit(as, replacer->line, "definitions expand to too many bytes", limit);
    return !as->stopped;
}

// An argument beside `#` or `##` goes in as it was written.
static void fill_in(Replacer *replacer, const Replacement *definition, const char **arguments,
                    Buffer *out) {
    bool is_pasted = false;
    for (const char *at = definition->body; *at && !replacer->as->stopped;) {
        if (strncmp(after_blanks(at), "##", 2) == 0) {
            at = after_blanks(after_blanks(at) + 2);
            is_pasted = true;
            continue;
        }
        const char *word = *at == '#' ? after_blanks(at + 1) : at;
        const char *argument = argument_named(definition, arguments, word);
        const char *next = argument ? word + c_word_length(word) : at + c_token_length(at);
        is_within_limits(replacer, argument ? strlen(argument) : 0);
        if (!argument)
            buffer_append(out, at, (size_t)(next - at));
        else if (*at == '#')
            buffer_printf(out, "\"%s\"", argument);
        else if (is_pasted || strncmp(after_blanks(next), "##", 2) == 0)
            buffer_add(out, argument);
        else
            replace(replacer, argument, out);
        is_pasted = false;
        at = next;
    }
}

// `after` follows the name. Returns what follows the whole use.
static const char *replace_use(Replacer *replacer, Replacement *definition, const char *after,
                               Buffer *out) {
    const char *arguments[MOST_PARAMETERS] = {NULL};
    if (definition->takes_arguments &&
        !(after = read_arguments(replacer, definition, after_blanks(after) + 1, arguments)))
        return "";
    FREED_BY(buffer_free) Buffer body = {0};
    replacer->depth++;
    if (is_within_limits(replacer, strlen(definition->body) + sizeof(SourceText)))
        fill_in(replacer, definition, arguments, &body);
    definition->is_replacing = true;
    replace(replacer, buffer_text(&body), out);
    definition->is_replacing = false;
    replacer->depth--;
    return after;
}

static void replace(Replacer *replacer, const char *text, Buffer *out) {
    while (*text && !replacer->as->stopped) {
        size_t length = c_word_length(text);
        size_t start = out->length;
        size_t taken = c_token_length(text);
        buffer_append(out, text, taken);
        text += taken;
        Replacement *definition = length ? find(replacer->as, out->data + start) : NULL;
        if (!definition || !definition->body || definition->is_replacing ||
            (definition->takes_arguments && *after_blanks(text) != '('))
            continue;
        buffer_truncate(out, start);
        text = replace_use(replacer, definition, text, out);
    }
}

const char *riscv_replace_definitions(Assembler *as, const Line *line, const char *text) {
    if (!riscv(as)->definitions.count && strstr(text, "__riscv"))
        predefine(as);
    if (!riscv(as)->definitions.count)
        return text;
    FREED_BY(buffer_free) Buffer replaced = {0};
    replace(&(Replacer){as, line}, text, &replaced);
    return strcmp(text, buffer_text(&replaced)) == 0 ? text : arena_take(&as->arena, &replaced);
}
