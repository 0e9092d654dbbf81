#include "asm/common/source.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

size_t quoted_length(const char *text) {
    if (text[0] == '\'') {
        size_t length = text[1] == '\\' ? 3 : 2;
        return strnlen(text, length) == length && text[length] == '\'' ? length + 1 : 0;
    }
    if (text[0] != '"')
        return 0;
    size_t length = 1;
    while (text[length] && text[length] != '"')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

size_t list_number_length(const char *text) {
    const char *at = after_blanks(text);
    if (*at > '9' && *at != '[')
        return 0;
    bool bracketed = *at == '(' || *at == '[';
    if (!isdigit((unsigned char)at[bracketed]))
        return 0;
    at += bracketed + digits_at(at + bracketed);
    int separator = *at && strchr(bracketed ? ")]" : ".):,", *at) ? (unsigned char)*at++ : 0;
    size_t blanks = strspn(at, " \t");
    if (!separator && (bracketed || !blanks))
        return 0;
    at += blanks;
    if (!*at || *at == ';' || *at == '#')
        return separator && separator != ',' ? (size_t)(at - text) : 0;
    // `1.e5` and `1, .5` are numbers.
    bool statement_follows =
        is_name_byte(*at) && !isdigit((unsigned char)at[0]) &&
        !(strchr(blanks ? "." : ".eE", at[0]) && isdigit((unsigned char)at[1]));
    return statement_follows ? (size_t)(at - text) : 0;
}

// A string opened with a typographic quote may be closed with either kind. Inside a plain one,
// typographic quotes are text.
static size_t copy_string(Buffer *out, const char *text, size_t size, bool typographic) {
    size_t at = 0;
    while (at < size) {
        int32_t character = 0;
        size_t length = text_next(text + at, size - at, &character);
        if (character == '"' || (typographic && (character == 0xff02 ||
                                                 (character >= 0x201c && character <= 0x201f)))) {
            buffer_add_char(out, '"');
            return at + length;
        }
        if (character == '\\' && at + 1 < size && !(text[at + 1] & 0x80))
            length++;
        buffer_append(out, text + at, length);
        at += length;
    }
    return at;
}

static bool ends_with(const Buffer *out, const char *suffix) {
    size_t length = strlen(suffix);
    return out->length >= length && strcmp(out->data + out->length - length, suffix) == 0;
}

// Folds what people type to plain characters, leaving strings and comments as they are.
static void clean_line(Buffer *out, const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        int32_t character = 0;
        size_t length_before = out->length;
        size_t length = text_next(text + at, size - at, &character);
        // A stray byte stays, since only the tokenizer knows whether it is in a comment.
        if (length == 1)
            buffer_add_char(out, text[at]);
        else
            text_fold_character(out, character);
        at += length;
        if (out->length == length_before || ends_with(out, "'\"") || ends_with(out, "';") ||
            ends_with(out, "'\\\""))
            continue;
        if (ends_with(out, "\"")) {
            at += copy_string(out, text + at, size - at, character != '"');
        } else if (ends_with(out, ";") || ends_with(out, "//") || ends_with(out, "# ")) {
            buffer_append(out, text + at, size - at);
            return;
        }
    }
}

size_t count_lines(const char *text) {
    size_t count = 0;
    for (const char *end = NULL; (end = strchr(text, '\n')); text = end + 1)
        count++;
    return count + (*text != '\0');
}

// Overwrites the marks of a quote, a list item, a fence or code in backticks, so that columns stay.
static void blank_markdown(char *line) {
    if (isalpha((unsigned char)*after_blanks(line)))
        return;
    char *at = line + strspn(line, " \t>");
    if (*at && strchr("-*+", *at) && isblank((unsigned char)at[1]) &&
        !isdigit((unsigned char)at[strspn(at + 1, " \t") + 1]))
        at += 1 + strspn(at + 1, " \t");
    for (char *mark = line; mark < at; mark++)
        *mark = *mark == '\t' ? '\t' : ' ';
    if (strncmp(at, "```", 3) == 0 || strncmp(at, "~~~", 3) == 0) {
        memset(at, ' ', strcspn(at, " \t"));
        return;
    }
    at += strspn(at, "0123456789.) \t");
    char *closing = *at == '`' ? strchr(at + 1, '`') : NULL;
    if (closing)
        *at = *closing = ' ';
}

// The line is not terminated, and lies in the text unless it had to be cleaned.
static const char *next_line(const char **text, Buffer *cleaned, size_t *size) {
    const char *line = *text;
    const char *end = strchr(line, '\n');
    *size = end ? (size_t)(end - line) : strlen(line);
    *text += *size + (end != NULL);
    if (text_is_ascii(line, *size))
        return line;
    buffer_truncate(cleaned, 0);
    clean_line(cleaned, line, *size);
    *size = cleaned->length;
    return buffer_text(cleaned);
}

char *next_listed_line(const char **text, Buffer *line) {
    size_t size = 0;
    buffer_truncate(line, 0);
    const char *start = next_line(text, line, &size);
    if (!line->length)
        buffer_append(line, start, size);
    blank_markdown(line->data);
    return line->data;
}

static Block split(Arena *arena, const char *text, uint32_t file, bool may_be_markdown) {
    Block block = {arena_allocate(arena, count_lines(text) * sizeof(SourceText)), 0};
    Buffer cleaned = {0};
    for (uint32_t number = 1; *text; number++) {
        bool is_empty = *text == '\n';
        size_t size = 0;
        const char *line = next_line(&text, &cleaned, &size);
        if (is_empty)
            continue;
        char *copy = arena_copy(arena, line, size);
        if (may_be_markdown)
            blank_markdown(copy);
        block.lines[block.count++] =
            (SourceText){.text = copy, .length = (uint32_t)size, .file = file, .number = number};
    }
    buffer_free(&cleaned);
    match_blocks(block);
    return block;
}

Block split_source(Arena *arena, const char *text, uint32_t file) {
    return split(arena, text, file, false);
}

Block split_listing(Arena *arena, const char *text, uint32_t file) {
    return split(arena, text, file, true);
}

typedef struct {
    const char *name;
    BlockMark mark;
} Mark;

static const Mark marks[] = {
    {".macro", BLOCK_MACRO},  {".endm", BLOCK_END_MACRO},  {".endmacro", BLOCK_END_MACRO},
    {".rept", BLOCK_REPEAT},  {".endr", BLOCK_END_REPEAT}, {".if", BLOCK_IF},
    {".ifdef", BLOCK_IF},     {".ifndef", BLOCK_IF},       {".elseif", BLOCK_ELSE_IF},
    {".elif", BLOCK_ELSE_IF}, {".else", BLOCK_ELSE},       {".endif", BLOCK_END_IF},
};

// GNU's and RARS's further words for the same blocks.
static const Mark other_marks[] = {
    {".end_macro", BLOCK_END_MACRO},
    {".irp", BLOCK_REPEAT},
    {".irpc", BLOCK_REPEAT},
    {".ifnotdef", BLOCK_IF},
    {".ifeq", BLOCK_IF},
    {".ifne", BLOCK_IF},
    {".iflt", BLOCK_IF},
    {".ifle", BLOCK_IF},
    {".ifgt", BLOCK_IF},
    {".ifge", BLOCK_IF},
    {".ifb", BLOCK_IF},
    {".ifnb", BLOCK_IF},
    {".ifc", BLOCK_IF},
    {".ifnc", BLOCK_IF},
    {".ifeqs", BLOCK_IF},
    {".ifnes", BLOCK_IF},
};

const char *block_directive_at(size_t index) {
    return index < COUNT_OF(marks) ? marks[index].name : NULL;
}

static BlockMark mark_among(const Mark *rows, size_t count, const char *directive, size_t length) {
    for (size_t i = 0; i < count; i++)
        if (rows[i].name[1] == (directive[1] | 0x20) &&
            strncasecmp(rows[i].name, directive, length) == 0 && !rows[i].name[length])
            return rows[i].mark;
    return BLOCK_NONE;
}

BlockMark block_mark_of(const char *directive, size_t length) {
    if (directive[0] != '.')
        return BLOCK_NONE;
    BlockMark mark = mark_among(marks, COUNT_OF(marks), directive, length);
    return mark ? mark : mark_among(other_marks, COUNT_OF(other_marks), directive, length);
}

const char *first_word(const char *text) {
    text += list_number_length(text);
    for (;;) {
        const char *word = after_blanks(text);
        size_t length = 0;
        // A label inside a macro may hold \name or \@.
        while (is_name_byte(word[length]) || word[length] == '\\' || word[length] == '@')
            length++;
        text = after_blanks(word + length);
        if (*text++ != ':')
            return word;
    }
}

static BlockMark mark_of_line(const char *text) {
    const char *word = first_word(text);
    if (*word != '.')
        return BLOCK_NONE;
    size_t length = identifier_length(word);
    return word[length] == '\\' ? BLOCK_NONE : block_mark_of(word, length);
}

static bool closes(BlockMark mark, BlockMark open) {
    if (open == BLOCK_IF || open == BLOCK_ELSE_IF)
        return mark >= BLOCK_ELSE_IF;
    return mark == open + 1;
}

void match_blocks(Block block) {
    ARRAY(size_t) open = {0};
    for (size_t i = 0; i < block.count; i++) {
        SourceText *line = &block.lines[i];
        BlockMark mark = mark_of_line(line->text);
        line->mark = (uint8_t)mark;
        line->distance = 0;
        bool continues = open.count && closes(mark, block.lines[*array_last(&open)].mark);
        if (continues) {
            size_t opener = open.items[--open.count];
            block.lines[opener].distance = (uint32_t)(i - opener);
        }
        if (mark == BLOCK_MACRO || mark == BLOCK_REPEAT || mark == BLOCK_IF ||
            (continues && (mark == BLOCK_ELSE_IF || mark == BLOCK_ELSE)))
            array_push(&open, i);
    }
    array_free(&open);
}
