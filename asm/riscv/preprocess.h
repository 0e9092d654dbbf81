// The part of C's preprocessor that assembly uses. `#` also starts a comment, so a line is a
// directive only where it can hardly be prose.
#pragma once

#include "asm/riscv/riscv.h"

typedef struct {
    const Line *line;
    bool is_active, was_taken;
} Condition;

// One file's state.
typedef struct {
    Assembler *as;
    ARRAY(Condition) conditions;
    bool has_endif, has_spaced_endif;
} Preprocessor;

Preprocessor riscv_start_preprocessor(Assembler *as, Block lines);
// Whether the text after a line's `#` is a directive.
bool riscv_is_directive(const Preprocessor *preprocessor, const char *text);
// The line has no comments left. Returns the file that it includes, or NULL.
const SourceFile *riscv_run_directive(Preprocessor *preprocessor, const Line *line);
bool riscv_is_skipping(const Preprocessor *preprocessor);
void riscv_end_preprocessor(Preprocessor *preprocessor);

// definitions.c. `text` is what follows `#define`.
void riscv_add_definition(Assembler *as, const Line *line, const char *text);
void riscv_remove_definition(Assembler *as, const char *name);
bool riscv_has_definition(Assembler *as, const char *name);
// The text with every defined name replaced.
const char *riscv_replace_definitions(Assembler *as, const Line *line, const char *text);

// Of a name of C, or of a number.
static inline size_t c_word_length(const char *text) {
    size_t length = 0;
    while (is_name_byte(text[length]) && text[length] != '.')
        length++;
    return length;
}

// A word, a quoted literal, or any other byte.
static inline size_t c_token_length(const char *text) {
    size_t length = quoted_length(text) + c_word_length(text);
    return length ? length : 1;
}
