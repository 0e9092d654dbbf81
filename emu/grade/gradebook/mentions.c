// Finds a roster's ids and names inside a file's name, as in 计科2101-2021001-张三. From left to
// right, the longest one that begins and ends where a word does is taken.
#include "emu/grade/gradebook/people.h"

#include <ctype.h>

enum { LONGEST_MENTION = 100, SHORTEST_FREE_ID = 4 };

typedef enum { SIGN, DIGIT, LETTER, IDEOGRAPH } Class;

// Of the character that this byte is part of. Chinese has no blanks, so each character is a word.
static Class class_at(const char *text, size_t at) {
    const unsigned char first_ideograph_byte = 0xe3;
    while (at && (text[at] & 0xc0) == 0x80)
        at--;
    unsigned char byte = (unsigned char)text[at];
    if (byte >= 0x80)
        return byte >= first_ideograph_byte ? IDEOGRAPH : LETTER;
    return isdigit(byte) ? DIGIT : isalpha(byte) ? LETTER : SIGN;
}

static bool is_edge(const char *text, size_t at) {
    if (!at || !text[at])
        return true;
    Class kind = class_at(text, at);
    return (text[at] & 0xc0) != 0x80 &&
           (kind != class_at(text, at - 1) || kind == SIGN || kind == IDEOGRAPH);
}

static const Hit *longest_at(const NameTable *table, const char *text, size_t begin,
                             bool drops_blanks, size_t *end) {
    char key[LONGEST_MENTION + 1];
    size_t length = 0;
    const Hit *longest = NULL;
    for (size_t at = begin; text[at] && length < LONGEST_MENTION && text[begin] != ' '; at++) {
        if (text[at] == ' ' && drops_blanks)
            continue;
        key[length++] = text[at];
        key[length] = '\0';
        const Hit *hit = is_edge(text, at + 1) ? names_find(table, key) : NULL;
        longest = hit ? hit : longest;
        *end = hit ? at + 1 : *end;
    }
    return longest;
}

static bool continues_username(const char *text, size_t at) {
    return text[at] == '.' || class_at(text, at) == DIGIT || class_at(text, at) == LETTER;
}

// The 3 of lab_3 is nobody's id, and neither is the ann of ann2 or ann.lee.
static bool id_stands_alone(const char *text, size_t begin, size_t end) {
    if (!begin && !text[end])
        return true;
    if (digits_at(text + begin) >= end - begin)
        return end - begin >= SHORTEST_STUDENT_NUMBER ||
               (!begin && end >= SHORTEST_FREE_ID && end == student_number_length(text));
    return end - begin >= SHORTEST_FREE_ID && !(begin && continues_username(text, begin - 1)) &&
           !continues_username(text, end);
}

Mentions ids_mentioned(const People *people, const char *text) {
    text = folded_id(people->arena, text);
    Mentions mentions = {0};
    for (size_t at = 0, end = 0; text[at]; at = end > at ? end : at + 1) {
        const Hit *hit = is_edge(text, at) ? longest_at(&people->ids, text, at, false, &end) : NULL;
        if (hit)
            arena_push(people->arena, &mentions, (Mention){hit, id_stands_alone(text, at, end)});
    }
    return mentions;
}

// Ann Lee is in Mary Ann Lee, and 张三 in 张三丰, so a name is enough only with no other beside it.
static bool is_only_work(Arena *arena, const char *text, size_t length, const char *assignment) {
    char *rest = arena_string(arena, name_key(arena, arena_copy(arena, text, length)));
    char *own = *assignment ? strstr(rest, assignment) : NULL;
    if (own)
        memset(own, ' ', strlen(assignment));
    return names_only_work(rest);
}

Mentions names_mentioned(const People *people, const char *text, const char *assignment) {
    Arena *arena = people->arena;
    text = name_words(arena, text);
    assignment = name_key(arena, assignment);
    Mentions mentions = {0};
    for (size_t at = 0, end = 0; text[at]; at = end > at ? end : at + 1) {
        const Hit *hit =
            is_edge(text, at) ? longest_at(&people->names, text, at, true, &end) : NULL;
        if (hit)
            arena_push(people->arena, &mentions,
                       (Mention){hit, is_only_work(arena, text, at, assignment) &&
                                          is_only_work(arena, text + end, strlen(text + end),
                                                       assignment)});
    }
    return mentions;
}
