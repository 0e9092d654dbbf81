// Reads lines in the order that includes, macros, `.rept` and `.if` give them.
#include "asm/common/macro.h"
#include "isa/support/host.h"
#include "isa/support/limits.h"

#include <strings.h>

static const char too_many_lines[] = "the source expands to too many lines";

static void read_block(Assembler *as, Block block, const Line *caller);

static void read_nested(Assembler *as, const Line *line, Block block, const Line *caller) {
    if (as->nesting == LIMIT_NESTING) {
        if (!as->stopped) {
            stop_at_limit(as, line, "macros, includes and blocks are nested too deeply",
                          LIMIT_NESTING);
            hint(as, "does a macro call itself, or a file include itself, without end?");
        }
        return;
    }
    as->nesting++;
    read_block(as, block, caller);
    as->nesting--;
}

// Tokenizes a line and defines its labels. `*head` is the first token after them.
static const Line *begin_line(Assembler *as, const SourceText *text, const Line *caller,
                              size_t *head) {
    Line *line = arena_allocate(&as->arena, sizeof *line);
    *line = (Line){text->text, text->file, text->number, ++as->lines_read, caller};
    as->bytes_expanded += text->length;
    as->follows_semicolon = text->follows_semicolon;
    is_within_limit(as, line, as->lines_read, LIMIT_EXPANDED_LINES, too_many_lines);
    is_within_limit(as, line, as->bytes_expanded, LIMIT_EXPANDED_BYTES,
                    "the source expands to too many bytes");
    *head = as->notation->tokenize(as, line);
    if (as->notation->target->begin_line)
        as->notation->target->begin_line(as, line, *head);
    for (size_t i = 0; i < *head; i++)
        define_label(as, line, as->tokens.items[i].span);
    return line;
}

static Block inside(SourceText *opener) {
    return (Block){opener + 1, opener->distance - 1};
}

static void report_unclosed(Assembler *as, const Line *line, size_t head, BlockMark mark) {
    error_at(as, line, as->tokens.items[head].span, "this block has no %s",
             mark == BLOCK_MACRO    ? ".endm"
             : mark == BLOCK_REPEAT ? ".endr"
                                    : ".endif");
}

// Returns the last line that belongs to the conditional.
static SourceText *read_conditional(Assembler *as, SourceText *branch, const Line *line,
                                    size_t head) {
    for (bool taken = false; branch->distance && !as->stopped;) {
        if (!taken && branch_is_taken(as, line, head)) {
            taken = true;
            read_nested(as, line, inside(branch), line->caller);
        }
        branch += branch->distance;
        line = begin_line(as, branch, line->caller, &head);
    }
    if (branch->mark != BLOCK_END_IF && !as->stopped)
        report_unclosed(as, line, head, branch->mark);
    return branch;
}

static void read_repeat(Assembler *as, const Line *line, size_t head, Block body) {
    int64_t count = 0;
    if (!parse_block_line(as, line, head, 1) ||
        !evaluate_now(as, as->statement.operands, 0, INT64_MAX, "a repeat count", &count) ||
        !body.count)
        return;
    is_within_limit(as, line, (uint64_t)count, LIMIT_EXPANDED_LINES, too_many_lines);
    for (; count && !as->stopped; count--)
        read_nested(as, line, body, line->caller);
}

// `.irp` and `.irpc`.
static void read_for_each(Assembler *as, const Line *line, size_t head, Block body) {
    Names values = {0};
    const Macro *macro = define_iteration(as, line, head, body, &values);
    Block expanded = {0};
    array_each (value, &values)
        if (expand_iteration(as, macro, *value, &expanded))
            read_nested(as, line, expanded, line->caller);
    array_free(&values);
}

// Returns the last line that belongs to the block.
static SourceText *read_structure(Assembler *as, SourceText *text, const Line *line, size_t head) {
    if (text->mark == BLOCK_IF)
        return read_conditional(as, text, line, head);
    if (text->mark != BLOCK_MACRO && text->mark != BLOCK_REPEAT) {
        Span span = as->tokens.items[head].span;
        error_at(as, line, span, "this %s closes no open block", span_text(as, line, span));
        return text;
    }
    if (!text->distance) {
        report_unclosed(as, line, head, text->mark);
        return text;
    }
    if (text->mark == BLOCK_MACRO)
        define_macro(as, line, head, inside(text));
    else if (strncasecmp(line->text + as->tokens.items[head].span.begin, ".irp", 4) == 0)
        read_for_each(as, line, head, inside(text));
    else
        read_repeat(as, line, head, inside(text));
    return text + text->distance;
}

static void read_statement(Assembler *as, const Line *line, size_t head) {
    const Token *first = &as->tokens.items[head];
    const Macro *macro = first->kind == TOKEN_HEAD && as->macros.count
                             ? names_find(&as->macros, span_text(as, line, first->span))
                             : NULL;
    Block body = {0};
    if (macro) {
        if (expand_macro(as, macro, line, head, &body))
            read_nested(as, line, body, line->caller ? line->caller : line);
        as->is_leaving_macro = false;
        return;
    }
    if (first->kind == TOKEN_YYEOF || !parse_statement(as, line, head))
        return;
    Statement statement = as->statement;
    if (statement.name && statement.name[0] == '.')
        run_directive(as, &statement);
    else
        as->notation->read_statement(as, &statement);
}

static void read_block(Assembler *as, Block block, const Line *caller) {
    // A file that was refused for its length has no lines to point at.
    if (!block.count)
        return;
    for (SourceText *text = block.lines; text < block.lines + block.count && !as->stopped; text++) {
        if (as->is_leaving_macro)
            return;
        size_t head = 0;
        const Line *line = begin_line(as, text, caller, &head);
        if (as->stopped)
            return;
        if (text->mark)
            text = read_structure(as, text, line, head);
        else
            read_statement(as, line, head);
    }
}

SourceFile *add_file(Assembler *as, const char *path, const char *text) {
    SourceFile *file = arena_allocate(&as->arena, sizeof *file);
    file->path = arena_string(&as->image.strings, path);
    names_set(&as->files, file->path, file);
    file->text = text;
    file->index = (uint32_t)as->image.files.count;
    array_push(&as->image.files, file->path);
    // Checked before the lines are split, which takes memory for each.
    uint32_t limit = expansion_limit(as, LIMIT_EXPANDED_LINES);
    if (count_lines(text) > limit)
        stop_at_limit(as, &(Line){.text = "", .file = file->index, .number = limit + 1},
                      "the file has too many lines", limit);
    return file;
}

static Block lines_of(Assembler *as, SourceFile *file) {
    const Target *target = as->notation->target;
    if (!file->block.lines && !as->stopped)
        file->block = target->split ? target->split(as, file->text, file->index)
                                    : split_listing(&as->arena, file->text, file->index);
    return file->block;
}

void read_file(Assembler *as, SourceFile *file) {
    read_block(as, lines_of(as, file), NULL);
}

static const char *read_include(const AsmOptions *options, const char *path, Buffer *text) {
    const Sandbox *sandbox = options->sandbox;
    if (sandbox && sandbox->read_include)
        return sandbox->read_include(sandbox->context, path, text);
    return host_read_regular_text(options->host, path, text);
}

static SourceFile *load_file(Assembler *as, const Expr *name, const char *path) {
    SourceFile *file = names_find(&as->files, path);
    if (file)
        return file;
    if (as->image.files.count > LIMIT_INCLUDED_FILES) {
        stop_at_limit(as, name->line, "too many files are included", LIMIT_INCLUDED_FILES);
        return NULL;
    }
    FREED_BY(buffer_free) Buffer text = {0};
    const char *problem = read_include(as->options, path, &text);
    if (!problem)
        return add_file(as, path, arena_take(&as->arena, &text));
    error_in(as, name, "cannot include '%s': %s", path, problem);
    return NULL;
}

SourceFile *find_included(Assembler *as, const Expr *name) {
    if (name->kind != EXPR_STRING) {
        error_in(as, name, "expected a file name in double quotes");
        return NULL;
    }
    FREED_BY(buffer_free) Buffer path = {0};
    file_beside(&path, as->image.files.items[name->line->file], name->text);
    return load_file(as, name, buffer_text(&path));
}

void include_file(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    SourceFile *file = find_included(as, statement->operands);
    if (file)
        read_nested(as, statement->line, lines_of(as, file), statement->line->caller);
}

void read_program(Assembler *as, const char *path, const char *text) {
    SourceFile *file = add_file(as, path, text);
    define_outside_symbols(as);
    read_file(as, file);
    place_leading_labels(as);
    check_local_labels(as);
}
