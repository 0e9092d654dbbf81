// Reads a simple text file a line, and then a word, at a time. Typeset characters are folded to
// plain ones, and a comment, from `#`, `;` or `//`, holds no words.
#pragma once

#include "isa/support/diagnostics.h"
#include "isa/support/text.h"

typedef struct {
    const char *rest, *separators;
    Place place;    // the current line, with its text
    size_t at, end; // where the next word is looked for, and where any comment begins
    Buffer line, word;
} WordLines;

// Valid until the next word or line is read.
typedef struct {
    const char *text;
    Place place;
} Word;

// `text` is already decoded. `separators` lists the characters that lie between words.
WordLines word_lines_of(const char *path, const char *text, const char *separators);
// Each returns false when there is no more.
bool word_lines_next(WordLines *lines);
bool word_lines_word(WordLines *lines, Word *word);
void word_lines_free(WordLines *lines);
