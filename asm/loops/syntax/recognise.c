// Tells formulas and loops from assembly by how their lines start. Assembly goes through this on
// every run, so the first line that could only be assembly ends the search.
#include "asm/loops/syntax/tokens.h"

#include "asm/common/source.h"
#include "isa/support/limits.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <strings.h>

enum { LINES_OF_DOUBT = 40, LONGEST_LINE = 400 };

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

// What follows the word, or NULL if the text starts with another.
static const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && !isalpha((unsigned char)text[length])
               ? after_blanks(text + length)
               : NULL;
}

// Past a list number or a label.
static const char *statement_start(const char *line) {
    line += strspn(line, " \t0123456789().");
    const char *colon = after_blanks(line + name_length(line));
    return *colon == ':' && colon[1] != '=' ? after_blanks(colon + 1) : line;
}

static bool sets_index(const char *text) {
    const char *sign = after_blanks(text + name_length(text));
    return sign != text && (*sign == '=' || strncmp(sign, ":=", 2) == 0);
}

static bool starts_do(const char *statement) {
    const char *rest = after_word(statement, "do");
    return rest && sets_index(rest + strspn(rest, "0123456789, \t"));
}

bool has_do_loop(const char *text) {
    for (TextLine line = {0}; text_next_line(text, &line);)
        if (starts_do(statement_start(line.text)))
            return true;
    return false;
}

static bool starts_loop_or_declaration(const char *statement) {
    static const char *const types[] = {"double", "float", "int", "long", "void", "const"};
    const char *rest = after_word(statement, "for");
    if (starts_do(statement) || (rest && (*rest == '(' || sets_index(rest))))
        return true;
    rest = after_word(statement, "while");
    for (size_t i = 0; i < COUNT_OF(types) && !rest; i++)
        rest = after_word(statement, types[i]);
    return rest && (isalpha((unsigned char)*rest) || *rest == '*' || *rest == '(');
}

// V1, VL and Vx. As a target, also R1, F0, S1, A1 and Rx.
static bool is_register(const char *name, size_t length, bool is_target) {
    if (length < 2)
        return false;
    if (strspn(name + 1, "_0123456789") == length - 1)
        return strchr(is_target ? "VvRrFfSsAa" : "Vv", *name);
    return *name == 'V' || (is_target && length == 2 && strchr("RF", *name)) ||
           after_word(name, "vl") || after_word(name, "vlr") || after_word(name, "vm");
}

typedef enum { LINE_OTHER, LINE_ASSEMBLY, LINE_CONSTANT, LINE_FORMULA, LINE_LOOP } LineKind;

static const char *after_assignment_sign(const char *text) {
    static const char *const signs[] = {"=", ":=", "←", "<-", "+=", "-=", "*="};
    int depth = 0;
    for (; *text && (depth || strchr("([ \t", *text)); text++)
        depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (starts_with(text, signs[i]))
            return text + strlen(signs[i]);
    return NULL;
}

// `Vx = A + B` is no instruction, though `Vx = A` and `Vx = M[A+8]` are.
static bool computes_named_vector(const char *name, size_t length, const char *value) {
    bool is_named = *name == 'V' && length > 1 && isalpha((unsigned char)name[1]) &&
                    !after_word(name, "vl") && !after_word(name, "vlr") && !after_word(name, "vm");
    return is_named && value[-1] == '=' && strcspn(value, "+-*/×•") < strcspn(value, ";#") &&
           !strchr(value, '[');
}

static LineKind kind_of_assignment(const char *statement) {
    size_t length = name_length(statement);
    const char *value = length ? after_assignment_sign(statement + length) : NULL;
    if (!value)
        return LINE_OTHER;
    bool is_named_vector = computes_named_vector(statement, length, value);
    if (is_register(statement, length, true) && !is_named_vector)
        return LINE_ASSEMBLY;
    LineKind kind = LINE_CONSTANT;
    for (const char *at = value; *at && !strchr(";#", *at) && strncmp(at, "//", 2) != 0;) {
        length = name_length(at);
        if (is_register(at, length, is_named_vector))
            return LINE_ASSEMBLY;
        kind = isalpha((unsigned char)*at) ? LINE_FORMULA : kind;
        at += length ? length : 1;
    }
    return kind;
}

static LineKind kind_of_line(const char *line) {
    const char *first = after_blanks(line);
    if (!*first || strchr("#!", *first) || strncmp(first, "//", 2) == 0 ||
        after_word(first, ".machine"))
        return LINE_CONSTANT;
    if (*first == ';' || (*first == '.' && isalpha((unsigned char)first[1])))
        return *first == ';' ? LINE_CONSTANT : LINE_ASSEMBLY;
    const char *statement = statement_start(line);
    if (starts_loop_or_declaration(statement))
        return LINE_LOOP;
    const char *condition = after_word(statement, "if");
    condition = condition ? condition : after_word(statement, "where");
    if (condition && *condition == '(')
        return LINE_FORMULA;
    if (after_word(statement, "else") || strncmp(first, "/*", 2) == 0 || strchr("{}", *first))
        return LINE_CONSTANT;
    LineKind kind = kind_of_assignment(statement);
    const char *rest = strchr(statement, ';');
    if (!rest || (kind != LINE_CONSTANT && kind != LINE_FORMULA))
        return kind;
    rest = after_blanks(rest + 1);
    return starts_loop_or_declaration(rest)           ? LINE_LOOP
           : kind_of_assignment(rest) == LINE_FORMULA ? LINE_FORMULA
                                                      : kind;
}

bool is_loop_source(const char *text) {
    size_t others = 0;
    bool has_formula = false;
    LineKind kind = LINE_CONSTANT;
    FREED_BY(buffer_free) Buffer line = {0};
    for (const char *at = text; *at && at - text < LIMIT_LOOP_BYTES && others < LINES_OF_DOUBT &&
                                kind != LINE_LOOP && kind != LINE_ASSEMBLY;) {
        size_t length = strcspn(at, "\n");
        buffer_truncate(&line, 0);
        text_fold(&line, at, length < LONGEST_LINE ? length : LONGEST_LINE);
        kind = kind_of_line(line.data);
        others += kind == LINE_OTHER;
        has_formula |= kind == LINE_FORMULA;
        at += length + (at[length] == '\n');
    }
    return kind == LINE_LOOP || (has_formula && !others && kind != LINE_ASSEMBLY);
}
