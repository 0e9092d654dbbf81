// Runs the scanner and the grammar, and words their errors.
#include "asm/loops/syntax/tokens.h"

#include "isa/support/decode.h"
#include "isa/support/limits.h"

#include <errno.h>
#include <math.h>
#include <strings.h>

Place place_of_stretch(const LoopSource *source, Stretch stretch) {
    if (!stretch.line)
        return (Place){.file = source->path};
    uint32_t start = stretch.begin;
    while (start && source->text[start - 1] != '\n')
        start--;
    uint32_t length = (uint32_t)strcspn(source->text + start, "\n");
    uint32_t end = stretch.end - start;
    return (Place){source->path, stretch.line, source->text + start, stretch.begin - start,
                   end < length ? end : length};
}

bool reject_source(LoopSource *source, Stretch stretch, const char *hint, const char *format, ...) {
    if (source->failed)
        return false;
    source->failed = true;
    va_list arguments;
    va_start(arguments, format);
    diagnose(source->diagnostics, SEVERITY_ERROR, place_of_stretch(source, stretch), format,
             arguments);
    va_end(arguments);
    if (hint)
        diagnose_hint(source->diagnostics, "%s", hint);
    return false;
}

const char *text_of_stretch(const LoopSource *source, Stretch stretch) {
    enum { LONGEST = 200 };
    FREED_BY(buffer_free) Buffer line = {0};
    uint32_t at = stretch.begin;
    for (; at < stretch.end && (line.length < LONGEST || (source->text[at] & 0xc0) == 0x80); at++)
        if ((unsigned char)source->text[at] > ' ')
            buffer_add_char(&line, source->text[at]);
        else if (line.length && line.data[line.length - 1] != ' ')
            buffer_add_char(&line, ' ');
    buffer_add(&line, at < stretch.end ? "..." : "");
    Buffer visible = {0};
    text_add_visible(&visible, line.data, line.length);
    return arena_take(source->arena, &visible);
}

Node *new_loop_node(LoopSource *source, Node node) {
    each_child (child, &node)
        node.height = child->height < node.height ? node.height : child->height + 1;
    if (node.height > LIMIT_LOOP_NESTING)
        reject_source(source, node.stretch, NULL, "this is nested too deeply: the limit is %d",
                      LIMIT_LOOP_NESTING);
    return arena_duplicate(source->arena, &node, sizeof node);
}

NodeList append_loop_node(NodeList list, Node *node) {
    *(list.last ? &list.last->next : &list.first) = node;
    for (; node; node = node->next)
        list.last = node;
    return list;
}

Node *declared_as(Node *declarators, ElementType type, bool has_type) {
    for (Node *node = declarators; node; node = node->next) {
        node->type = type;
        node->has_type = has_type;
    }
    return declarators;
}

void check_define(LoopSource *source, const Node *body) {
    const Node *last = body->kind == NODE_CHOICE ? body->c : body->b;
    if (last && last->stretch.end == body->stretch.end)
        reject_source(
            source, body->stretch,
            arena_printf(source->arena, "write (%s)", text_of_stretch(source, body->stretch)),
            "this #define needs brackets: C would paste it in as text");
}

bool same_loop_name(const LoopSource *source, const char *a, const char *b) {
    return (source->is_fortran ? strcasecmp(a, b) : strcmp(a, b)) == 0;
}

bool is_listed_name(const LoopSource *source, const char *list, const char *name) {
    size_t length = strlen(name);
    while (list && *(list += strspn(list, ", "))) {
        size_t size = strcspn(list, ", ");
        if (size == length && (source->is_fortran ? strncasecmp : strncmp)(list, name, size) == 0)
            return true;
        list += size;
    }
    return false;
}

const Function *find_loop_function(const char *name) {
    static const Function functions[] = {
        {"abs|fabs|fabsf|labs|dabs|iabs", CALC_ABS},
        {"sqrt|sqrtf|dsqrt", CALC_SQRT},
        {"max|fmax|fmaxf|amax1|dmax1|max0|maxval", CALC_MAX},
        {"min|fmin|fminf|amin1|dmin1|min0|minval", CALC_MIN},
        {"mod", CALC_REMAINDER},
        {"pow", CALC_POWER},
        {"sum", CALC_ADD},
        {"dot|dot_product", CALC_MULTIPLY},
        {"dble|dfloat", CALC_CONVERT, TYPE_DOUBLE},
        {"float|real|sngl", CALC_CONVERT, TYPE_FLOAT},
        {"int|ifix", CALC_CONVERT, TYPE_INT32},
        {"sin|cos|tan|asin|acos|atan|atan2|sinh|cosh|tanh|dsin|dcos|exp|dexp|log|alog|dlog|log2|"
         "log10|ln|floor|ceil|round|fmod|sign|rand|printf|print|write"},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (text_is_one_of(name, functions[i].names))
            return &functions[i];
    return NULL;
}

static Node *read_integer(LoopSource *source, Stretch stretch, const char *digits) {
    Node node = {NODE_INTEGER, .stretch = stretch};
    bool is_hexadecimal = strpbrk(digits, "xX");
    errno = 0;
    node.integer = strtoll(digits, NULL, is_hexadecimal ? 16 : 10);
    node.type = strpbrk(digits, "lL") || node.integer > INT32_MAX ? TYPE_INT64 : TYPE_INT32;
    node.has_type = true;
    if (errno)
        reject_source(source, stretch, NULL, "this number does not fit in 64 bits");
    if (digits[0] == '0' && node.integer > 7 && !is_hexadecimal && !source->is_fortran)
        reject_source(source, stretch, "leave the 0 out", "C reads a leading 0 as octal");
    return new_loop_node(source, node);
}

static Node *read_real(LoopSource *source, Stretch stretch, char *digits) {
    char *exponent = strpbrk(digits, "dD");
    if (exponent)
        *exponent = 'e';
    bool is_single = strpbrk(digits, "fF");
    Node node = {NODE_REAL, .stretch = stretch, .type = is_single ? TYPE_FLOAT : TYPE_DOUBLE,
                 .has_type = is_single || exponent || (source->has_loops && !source->is_fortran),
                 .real = is_single ? strtof(digits, NULL) : strtod(digits, NULL)};
    if (isinf(node.real))
        reject_source(source, stretch, NULL, "this number is too large");
    return new_loop_node(source, node);
}

int loop_yylex(LOOP_YYSTYPE *value, Stretch *stretch, LoopParser *parser) {
    LoopSource *source = parser->source;
    if (source->failed)
        return LOOP_LOOP_YYerror;
    Lexeme lexeme = parser->lexemes.items[parser->next++];
    *stretch = lexeme.stretch;
    value->detail = lexeme.detail;
    if (lexeme.kind != LOOP_NAME && lexeme.kind != LOOP_LABEL && lexeme.kind != LOOP_INTEGER &&
        lexeme.kind != LOOP_REAL)
        return lexeme.kind;
    uint32_t length = stretch->end - stretch->begin;
    char *text = arena_copy(source->arena, source->text + stretch->begin, length);
    if (length > LIMIT_LOOP_WORD)
        reject_source(source, *stretch, NULL, "this is too long: the limit is %d bytes",
                      LIMIT_LOOP_WORD);
    if (lexeme.kind == LOOP_INTEGER)
        value->node = read_integer(source, *stretch, text);
    else if (lexeme.kind == LOOP_REAL)
        value->node = read_real(source, *stretch, text);
    else
        value->name = text;
    return lexeme.kind;
}

void loop_yyerror(const Stretch *stretch, LoopParser *parser, const char *message) {
    (void)message; // bison's stack is full
    reject_source(parser->source, *stretch, NULL, "this is nested too deeply");
}

// What C and Fortran have and this language leaves out. False if the lexeme is none of those.
static bool refuse_unsupported(LoopSource *source, Lexeme found, int before, bool wants_operand) {
    static const struct {
        int kind;
        const char *message, *hint;
    } refusals[] = {
        {LOOP_JUMP, "cannot be vectorized: it jumps", "put the statements under an if"},
        {LOOP_WHILE, "cannot be vectorized: its trip count is not known at its start",
         "write a counted loop, such as for (i = 0; i < n; i++)"},
        {LOOP_CALL, "cannot be vectorized: calls are not supported", "write the work in the loop"},
        {LOOP_OTHER_TYPE, "is not an element type here", "use double, float, int or long"},
        {LOOP_OPEN_COMMENT, "starts a comment that never ends"},
        {LOOP_BY_ONE, "must be a statement of its own"},
    };
    const char *text = text_of_stretch(source, found.stretch);
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        if (found.kind == refusals[i].kind)
            return !reject_source(source, found.stretch, refusals[i].hint, "'%s' %s", text,
                                  refusals[i].message);
    bool starts_statement = before == ';' || before == '{' || before == '}' || before == ')';
    bool is_prefix = (found.kind == '*' || found.kind == '&') &&
                     ((wants_operand && source->has_loops) || starts_statement);
    if (!is_prefix && !(before == '*' && found.kind == LOOP_NAME))
        return false;
    return !reject_source(source, found.stretch, "use arrays, as in double x[] and x[i]",
                          "pointers are not supported: two of them might reach the same elements");
}

void refuse_lexeme(LoopParser *parser, bool wants_operand, const char *wanted) {
    LoopSource *source = parser->source;
    Lexeme found = parser->lexemes.items[parser->next - 1];
    int before = parser->next > 1 ? parser->lexemes.items[parser->next - 2].kind : ';';
    uint32_t length = found.stretch.end - found.stretch.begin;
    if (source->failed || refuse_unsupported(source, found, before, wants_operand))
        return;
    if (text_first_stray(source->text + found.stretch.begin, length)) {
        source->failed = true;
        diagnose_stray_bytes(source->diagnostics, place_of_stretch(source, found.stretch));
        return;
    }
    bool follows_operand = before == LOOP_INTEGER || before == LOOP_REAL || before == LOOP_NAME ||
                           before == ')' || before == ']';
    const char *hint = NULL;
    if (follows_operand && (found.kind == LOOP_NAME || found.kind == '('))
        hint = "write * for a product, and ; between statements";
    else if (found.kind == '=' && follows_operand)
        hint = "compare with ==, and assign one thing in each statement";
    if (length)
        reject_source(source, found.stretch, hint, "expected %s, not '%s'", wanted,
                      text_of_stretch(source, found.stretch));
    else if (found.kind == LOOP_YYEOF && !wants_operand)
        reject_source(source, found.stretch, NULL, "the source ends before its loop or block does");
    else
        reject_source(source, found.stretch, NULL, "expected %s after this", wanted);
}

// The machine has been chosen by now.
static void blank_machine_line(const LoopSource *source, char *text) {
    MachineLine line = machine_line_of(source->arena, source->path, text);
    if (!line.words)
        return;
    for (uint32_t number = 1; *text && number < line.place.line; text++)
        number += *text == '\n';
    memset(text, ' ', strcspn(text, "\n"));
}

Node *parse_loops(LoopSource *source, const char *text) {
    size_t size = strlen(text);
    if (size > LIMIT_LOOP_BYTES) {
        reject_source(source, (Stretch){0}, NULL, "a formula or loop may have at most %d bytes",
                      LIMIT_LOOP_BYTES);
        return NULL;
    }
    FREED_BY(buffer_free) Buffer folded = {0};
    text_fold(&folded, text, size);
    blank_machine_line(source, folded.data);
    source->text = arena_printf(source->arena, "%s\n", folded.data);
    source->is_fortran = has_do_loop(source->text);

    LoopParser parser = {source};
    Lexemes raw = scan_loops(source, LIMIT_LOOP_TOKENS + 1);
    if (raw.count > LIMIT_LOOP_TOKENS + 1)
        reject_source(source, array_last(&raw)->stretch, NULL, "too many tokens: the limit is %d",
                      LIMIT_LOOP_TOKENS);
    else
        punctuate(source, &raw, &parser.lexemes);
    if (!source->failed && loop_yyparse(&parser) == 0 && !parser.statements)
        reject_source(source, (Stretch){0}, NULL, "the file has no formula and no loop");
    array_free(&parser.lexemes);
    return source->failed ? NULL : parser.statements;
}
