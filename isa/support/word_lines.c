#include "isa/support/word_lines.h"

#include <string.h>

WordLines word_lines_of(const char *path, const char *text, const char *separators) {
    return (WordLines){.rest = text, .separators = separators, .place.file = path};
}

static size_t comment_start(const char *line) {
    size_t at = strcspn(line, "#;/");
    while (line[at] == '/' && line[at + 1] != '/')
        at += 1 + strcspn(line + at + 1, "#;/");
    return at;
}

bool word_lines_next(WordLines *lines) {
    if (!*lines->rest)
        return false;
    size_t size = strcspn(lines->rest, "\n");
    buffer_truncate(&lines->line, 0);
    text_fold(&lines->line, lines->rest, size);
    lines->rest += size + (lines->rest[size] == '\n');
    lines->place.order = ++lines->place.line;
    lines->place.text = buffer_text(&lines->line);
    lines->at = 0;
    lines->end = comment_start(lines->place.text);
    return true;
}

bool word_lines_word(WordLines *lines, Word *word) {
    const char *text = lines->place.text;
    size_t begin = lines->at + strspn(text + lines->at, lines->separators);
    if (begin >= lines->end)
        return false;
    size_t end = begin + strcspn(text + begin, lines->separators);
    lines->at = end < lines->end ? end : lines->end;
    buffer_truncate(&lines->word, 0);
    buffer_append(&lines->word, text + begin, lines->at - begin);
    *word = (Word){buffer_text(&lines->word), lines->place};
    word->place.begin = (uint32_t)begin;
    word->place.end = (uint32_t)lines->at;
    return true;
}

void word_lines_free(WordLines *lines) {
    buffer_free(&lines->line);
    buffer_free(&lines->word);
}
