// One spelling for a name, however a system stored it or a person typed it.
#include "emu/grade/names/names.h"

#include "isa/support/decode.h"
#include "isa/support/text.h"

#include <utf8proc.h>

static const char *mapped(Arena *arena, const char *text, utf8proc_option_t options) {
    utf8proc_uint8_t *result = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &result,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | options);
    const char *copy = arena_string(arena, result ? (const char *)result : text);
    free(result);
    return copy;
}

// Two names that differ only in their stray bytes must stay two. The byte after a stray one may be
// the rest of its character, even if it looks like a backslash.
static void add_escaped(Buffer *name, const char *raw) {
    bool follows_stray = false;
    for (size_t size = strlen(raw), length = 0; size; raw += length, size -= length) {
        int32_t character = 0;
        length = text_next(raw, size, &character);
        bool is_stray = length == 1 && character == REPLACEMENT_CHARACTER;
        if (is_stray || (follows_stray && character == '\\'))
            buffer_printf(name, "[%02X]", (unsigned char)*raw);
        else
            buffer_append(name, character == '\\' ? "/" : raw, length);
        follows_stray = is_stray;
    }
}

const char *decode_name(Arena *arena, const char *raw, const char *encoding) {
    FREED_BY(buffer_free) Buffer converted = {0};
    FREED_BY(buffer_free) Buffer name = {0};
    bool is_converted = encoding && !text_is_utf8(raw, strlen(raw)) &&
                        convert_encoding(encoding, "UTF-8", raw, strlen(raw), &converted);
    add_escaped(&name, is_converted ? buffer_text(&converted) : raw);
    return text_is_ascii(name.data, name.length) ? arena_take(arena, &name)
                                                 : mapped(arena, name.data, 0);
}

bool is_undecoded(const char *name) {
    for (const char *at = name; (at = strchr(at, '[')); at++)
        if (strspn(at + 1, "0123456789ABCDEF") == 2 && at[1] >= '8' && at[3] == ']')
            return true;
    return false;
}

const char *folded_id(Arena *arena, const char *text) {
    return mapped(arena, text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

static const char *joined_words(Arena *arena, const char *text, const char *blank) {
    const char *plain = mapped(
        arena, text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STRIPMARK);
    Buffer words = {0};
    bool follows_gap = false;
    for (size_t size = strlen(plain), length = 0; size; plain += length, size -= length) {
        int32_t character = 0;
        length = text_next(plain, size, &character);
        char category = *utf8proc_category_string(character);
        bool is_gap = category != 'L' && category != 'N';
        if (!is_gap) {
            buffer_add(&words, follows_gap && words.length ? blank : "");
            buffer_append(&words, plain, length);
        }
        follows_gap = is_gap;
    }
    return arena_take(arena, &words);
}

const char *name_words(Arena *arena, const char *text) {
    return joined_words(arena, text, " ");
}

const char *name_key(Arena *arena, const char *text) {
    return joined_words(arena, text, "");
}

static size_t work_word_at(const char *text) {
    static const char *const words[] = {
        "assignment", "homework", "exercise", "experiment", "project", "practical", "problem",
        "submission", "week",     "task",     "final",      "lab",     "hw",        "exp",
        "ex",         "proj",     "实验",     "作业",       "上机",    "报告",      "實驗",
        "作業",       "第",       "次",       "一",         "二",      "三",        "四"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (starts_with(text, words[i]))
            return strlen(words[i]);
    return digits_at(text) < SHORTEST_STUDENT_NUMBER ? digits_at(text) : 0;
}

bool names_only_work(const char *words) {
    while (*words == ' ' || work_word_at(words))
        words += *words == ' ' ? 1 : work_word_at(words);
    return !*words;
}
