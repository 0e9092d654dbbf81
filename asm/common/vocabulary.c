// A first look at a source, for what must be known before it is assembled: the mnemonics that show
// its notation, and its `.machine` line.
#include "asm/common/source.h"
#include "asm/front_end.h"
#include "isa/support/limits.h"
#include "isa/support/names.h"
#include "isa/support/text.h"

#include <strings.h>

enum { MOST_MNEMONICS = 500, LONGEST_MNEMONIC = 15 };

static bool starts_with_word(const char *text, const char *word) {
    return starts_in_any_case(text, word) && !is_name_byte(text[strlen(word)]);
}

static const char *without_comment(Arena *arena, const char *text) {
    size_t length = strcspn(text, ";");
    for (const char *const *sign = (const char *const[]){"//", "# ", NULL}; *sign; sign++) {
        const char *at = strstr(text, *sign);
        length = at && (size_t)(at - text) < length ? (size_t)(at - text) : length;
    }
    return arena_copy(arena, text, length);
}

// As in `vadd = 3`, `vld: ...` or `vst+8 <- V1`.
static bool names_a_value(const char *rest) {
    return (*rest && strchr("=<+", *rest)) || starts_with(rest, "←") ||
           starts_with_word(rest + (*rest == '.'), "equ");
}

static bool is_too_long(const char *text) {
    return strlen(text) > LIMIT_EXPANDED_LINES && count_lines(text) > LIMIT_EXPANDED_LINES;
}

// A macro's name is seen, but not listed.
static void note_word(Arena *arena, const char *word, NameTable *seen, Vocabulary *found) {
    bool is_macro = *word == '.' && starts_with_word(word, ".macro");
    word = is_macro ? after_blanks(word + identifier_length(word)) : word;
    size_t length = identifier_length(word);
    if (!length || length > LONGEST_MNEMONIC)
        return;
    char name[LONGEST_MNEMONIC + 1] = "";
    memcpy(name, word, length);
    const char *rest = after_blanks(word + length);
    if (names_find(seen, name) || names_a_value(rest))
        return;
    char *kept = arena_string(arena, name);
    names_set(seen, kept, kept);
    if (!is_macro)
        array_push(found, (UsedMnemonic){kept, without_comment(arena, rest)});
}

Vocabulary vocabulary_of(Arena *arena, const char *text) {
    Vocabulary found = {0};
    NameTable seen = {0};
    Buffer line = {0};
    bool is_known = !is_too_long(text);
    while (*text && found.count < MOST_MNEMONICS && is_known) {
        const char *word = first_word(next_listed_line(&text, &line));
        is_known = *word != '.' || !starts_with_word(word, ".include");
        note_word(arena, word, &seen, &found);
    }
    buffer_free(&line);
    names_free(&seen);
    if (!is_known)
        array_free(&found);
    return found;
}

// Typeset letters are only folded as lines are split.
static bool may_name_machine(const char *text) {
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++)
        if (starts_with_word(dot, ".machine"))
            return true;
    return !text_is_ascii(text, strlen(text));
}

MachineLine machine_line_of(Arena *arena, const char *path, const char *text) {
    Block block =
        may_name_machine(text) && !is_too_long(text) ? split_listing(arena, text, 0) : (Block){0};
    for (size_t i = 0; i < block.count; i++) {
        const SourceText *line = &block.lines[i];
        const char *word = first_word(line->text);
        if (!starts_with_word(word, ".machine"))
            continue;
        const char *rest = after_blanks(word + identifier_length(word));
        const char *words = without_comment(arena, rest);
        uint32_t begin = (uint32_t)(rest - line->text);
        return (MachineLine){
            words, {path, line->number, line->text, begin, begin + (uint32_t)strlen(words)}};
    }
    return (MachineLine){0};
}
