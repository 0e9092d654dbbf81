// A source's lines, cleaned once and with their blocks matched, before any is assembled.
#pragma once

#include "asm/expr/syntax.h"
#include "isa/support/text.h"

typedef enum {
    BLOCK_NONE,
    BLOCK_MACRO,
    BLOCK_END_MACRO,
    BLOCK_REPEAT,
    BLOCK_END_REPEAT,
    BLOCK_IF,
    BLOCK_ELSE_IF,
    BLOCK_ELSE,
    BLOCK_END_IF,
} BlockMark;

typedef struct {
    const char *text;
    uint32_t length;
    uint32_t file, number;
    uint8_t mark; // BlockMark
    bool follows_semicolon;
    uint32_t distance; // to the line that ends this one's block or branch; 0 if there is none
} SourceText;

typedef struct {
    SourceText *lines;
    size_t count;
} Block;

size_t count_lines(const char *text);
Block split_source(Arena *arena, const char *text, uint32_t file);
// The same for a whole file, which may be quoted, listed or fenced as in Markdown.
Block split_listing(Arena *arena, const char *text, uint32_t file);
// Takes the next line as split_listing would give it, and moves `*text` on.
char *next_listed_line(const char **text, Buffer *line);
// Where a line's statement begins, after any list number and labels.
const char *first_word(const char *text);
// Sets each line's `mark` and `distance`.
void match_blocks(Block block);
// NULL past the last.
const char *block_directive_at(size_t index);
BlockMark block_mark_of(const char *directive, size_t length);
// The size of a leading `1.`, `(1)` or the like; 0 if there is none.
size_t list_number_length(const char *text);
// The size of the string or character literal at `text`; 0 if none starts there.
size_t quoted_length(const char *text);

static inline bool is_name_byte(char byte) {
    return (unsigned)(byte | 0x20) - 'a' < 26 || (unsigned)byte - '0' < 10 || byte == '_' ||
           byte == '.' || byte == '$' || (byte & 0x80);
}

static inline size_t identifier_length(const char *text) {
    size_t length = 0;
    while (is_name_byte(text[length]))
        length++;
    return length;
}

// Every line passes through this several times, and strspn is slow to start.
static inline const char *after_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}
