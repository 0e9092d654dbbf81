// A file's text to one statement a line: without comments, preprocessed, and split at semicolons.
#include "asm/riscv/preprocess.h"

#include "isa/support/limits.h"

// Further along a line than this, a statement does not keep its column.
enum { LAST_KEPT_COLUMN = 200, DEEPEST_INCLUDE = 64 };

typedef ARRAY(SourceText) Lines;

typedef struct {
    Preprocessor preprocessor;
    Lines *out;
    unsigned depth;
    Line comment; // where the open /* is; its text is NULL if there is none
} Splitter;

static void split_file(Assembler *as, const char *text, uint32_t file, unsigned depth, Lines *out);

// Overwrites a block comment as far as this line has it, and returns what follows.
static char *blank_comment(Splitter *splitter, char *from, const char *inside) {
    const char *closing = strstr(inside, "*/");
    size_t length = closing ? (size_t)(closing + 2 - from) : strlen(from);
    memset(from, ' ', length);
    splitter->comment.text = closing ? NULL : splitter->comment.text;
    return from + length;
}

// Returns whether the line is a directive, in which `#` is an operator.
static bool remove_comments(Splitter *splitter, const Line *line, char *text) {
    char *at = splitter->comment.text ? blank_comment(splitter, text, text) : text;
    const char *first = after_blanks(at);
    bool is_directive = *first == '#' && riscv_is_directive(&splitter->preprocessor, first + 1);
    while (*(at += strcspn(at, "#/\"'"))) {
        bool is_comment =
            *at == '#' && (!is_directive || (at != first && at[1] == ' ' && at[-1] == ' '));
        if (is_comment || strncmp(at, "//", 2) == 0) {
            *at = '\0';
        } else if (strncmp(at, "/*", 2) == 0) {
            splitter->comment = *line;
            splitter->comment.text = "/*";
            at = blank_comment(splitter, at, at + 2);
        } else {
            at += quoted_length(at) ? quoted_length(at) : 1;
        }
    }
    return is_directive;
}

static bool has_room(Assembler *as, const Line *line, const Lines *out) {
    uint32_t limit = expansion_limit(as, LIMIT_EXPANDED_LINES);
    return out->count < limit ||
           stop_at_limit(as, line, "the source expands to too many lines", limit);
}

static void add_statements(Assembler *as, const Line *line, const char *text, Lines *out) {
    for (const char *begin = text; *after_blanks(begin) && has_room(as, line, out);) {
        const char *end = begin;
        while (*(end += strcspn(end, ";\"'")) && *end != ';')
            end += quoted_length(end) ? quoted_length(end) : 1;
        const char *from = begin - text > LAST_KEPT_COLUMN ? begin : text;
        const char *statement = from;
        if (*end || from != begin) {
            char *copy = arena_copy(&as->arena, from, (size_t)(end - from));
            memset(copy, ' ', (size_t)(begin - from));
            statement = copy;
        }
        array_push(out, (SourceText){statement, (uint32_t)(end - from), line->file, line->number,
                                     .follows_semicolon = begin != text});
        begin = end + (*end == ';');
    }
}

// Joins on the lines that a backslash continues. Leaves `*index` at the last of them.
static char *join_lines(Assembler *as, Block block, size_t *index) {
    const SourceText *line = &block.lines[*index];
    if (!line->length || line->text[line->length - 1] != '\\')
        return (char *)line->text;
    Buffer joined = {0};
    for (bool continues = true; continues; line++) {
        continues = line->length && line->text[line->length - 1] == '\\';
        buffer_append(&joined, line->text, line->length - continues);
        continues &= *index + 1 < block.count && line[1].number == line->number + 1;
        *index += continues;
    }
    return arena_take(&as->arena, &joined);
}

static void take_directive(Splitter *splitter, const Line *line) {
    Assembler *as = splitter->preprocessor.as;
    const Line *kept = arena_duplicate(&as->arena, line, sizeof *line);
    const SourceFile *file = riscv_run_directive(&splitter->preprocessor, kept);
    if (!file || as->stopped)
        return;
    as->bytes_expanded += strlen(file->text) + count_lines(file->text) * sizeof(SourceText) + 256;
    if (splitter->depth == DEEPEST_INCLUDE)
        stop_at_limit(as, line, "includes are nested too deeply", DEEPEST_INCLUDE);
    else if (as->bytes_expanded > expansion_limit(as, LIMIT_EXPANDED_BYTES))
        stop_at_limit(as, line, "the source expands to too many bytes",
                      expansion_limit(as, LIMIT_EXPANDED_BYTES));
    else
        split_file(as, file->text, file->index, splitter->depth + 1, splitter->out);
}

// A comment that ends in a backslash, as a drawing may, does not swallow the next line.
static bool may_continue(const Splitter *splitter, const char *text) {
    const char *first = after_blanks(text);
    return *first == '#' ? riscv_is_directive(&splitter->preprocessor, first + 1)
                         : !strchr(text, '#') && !strstr(text, "//");
}

static void split_file(Assembler *as, const char *text, uint32_t file, unsigned depth, Lines *out) {
    // Its lines are fresh copies, which may be overwritten.
    Block block = split_listing(&as->arena, text, file);
    Splitter splitter = {riscv_start_preprocessor(as, block), out, depth};
    for (size_t i = 0; i < block.count && !as->stopped; i++) {
        const SourceText *source = &block.lines[i];
        bool continues = source->length && source->text[source->length - 1] == '\\' &&
                         may_continue(&splitter, source->text);
        char *cleaned = continues ? join_lines(as, block, &i) : (char *)source->text;
        Line line = {cleaned, file, source->number};
        if (remove_comments(&splitter, &line, cleaned))
            take_directive(&splitter, &line);
        else if (!riscv_is_skipping(&splitter.preprocessor))
            add_statements(as, &line, riscv_replace_definitions(as, &line, cleaned), out);
    }
    if (splitter.comment.text)
        error_at(as, &splitter.comment, (Span){0, 2}, "this comment has no */");
    riscv_end_preprocessor(&splitter.preprocessor);
}

Block riscv_split(Assembler *as, const char *text, uint32_t file) {
    Lines lines = {0};
    split_file(as, text, file, 0, &lines);
    Block block = {arena_duplicate(&as->arena, lines.items, lines.count * sizeof(SourceText)),
                   lines.count};
    array_free(&lines);
    match_blocks(block);
    return block;
}
