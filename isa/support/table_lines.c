#include "isa/support/table_lines.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WRAPPED_CELL = 1000 };

static const char digits[] = "0123456789";

size_t table_list_number(const char *line) {
    const char *at = line + strspn(line, " \t");
    bool bracketed = *at == '(';
    size_t length = strspn(at + bracketed, digits);
    at += bracketed + length;
    if (!length || !(*at == ')' || (*at == '.' && !bracketed)))
        return 0;
    size_t blanks = strspn(++at, " \t");
    return blanks && at[blanks] && at[blanks] != '\n' ? (size_t)(at + blanks - line) : 0;
}

bool table_starts_comment(const char *at) {
    if (*at != '#')
        return false;
    size_t word = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return strncmp(at, "#N/A", 4) != 0 && !(word == 2 && strncmp(at, "#NV", 3) == 0) &&
           !(word >= 3 && (at[word + 1] == '!' || at[word + 1] == '?'));
}

bool table_is_missing_value(const char *cell, size_t length) {
    static const char *const words[] = {"n/a",  "na",      "n.a.", "<na>", "null",
                                        "none", "missing", "?",    "∞",    "-∞"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strlen(words[i]) == length && strncasecmp(words[i], cell, length) == 0)
            return true;
    return false;
}

// The opening quote of a cell that this line leaves open, or NULL.
static const char *open_quote(const char *line, const char *end) {
    const char *open = NULL;
    for (const char *at = line; (at = memchr(at, '"', (size_t)(end - at))); at++)
        if (open && at[1] == '"')
            at++;
        else
            open = !open && (at == line || strchr(",;\t", at[-1])) ? at : NULL;
    return open;
}

// A row ends with its line, unless a quoted cell is closed soon on a later one.
static const char *end_of_row(const char *line) {
    const char *end = line + strcspn(line, "\n");
    while (*line != '#' && open_quote(line, end)) {
        const char *at = end;
        while (*at && at < end + LONGEST_WRAPPED_CELL && (*at != '"' || at[1] == '"'))
            at += *at == '"' ? 2 : 1;
        if (*at != '"' || !strchr(",;\t\n", at[1]))
            break;
        line = at + 1;
        end = line + strcspn(line, "\n");
    }
    return end;
}

// "① 5" is a numbered 5, but "①-②" and "① ②" are two numbers.
static const char *after_circled_number(const char *line, const char *end) {
    int32_t character = 0;
    const char *at = line + strspn(line, " \t");
    if (!(*at & 0x80))
        return line;
    at += text_next(at, (size_t)(end - at), &character);
    if (!text_is_list_number(character))
        return line;
    for (const char *later = at; later < end;) {
        later += text_next(later, (size_t)(end - later), &character);
        if (text_is_list_number(character))
            return line;
    }
    return at;
}

// Where the line's first comment or semicolon is, outside quotes.
static const char *first_mark(const char *line, bool finds_semicolon) {
    const char *at = line;
    for (bool quoted = false; *(at += strcspn(at, "\"#/;")); at++) {
        quoted ^= *at == '"';
        bool slashes = at[0] == '/' && at[1] == '/' && (at == line || at[-1] != ':');
        if (!quoted && (slashes || table_starts_comment(at) || (finds_semicolon && *at == ';')))
            break;
    }
    return at;
}

bool table_next_line(TableLines *lines) {
    if (!*lines->rest)
        return false;
    const char *end = end_of_row(lines->rest);
    const char *begin = after_circled_number(lines->rest, end);
    lines->rest = end + (*end == '\n');
    lines->number = ++lines->lines_read;
    buffer_truncate(&lines->typed, 0);
    buffer_append(&lines->typed, begin, (size_t)(end - begin));
    for (char *at = lines->typed.data; (at = strchr(at, '\n')); *at = ' ')
        lines->lines_read++;
    buffer_truncate(&lines->plain, 0);
    text_fold(&lines->plain, lines->typed.data, lines->typed.length);
    const char *mark = first_mark(lines->plain.data, lines->has_semicolon_comments);
    lines->has_comment = *mark && *mark != '#';
    if (lines->has_comment)
        buffer_truncate(&lines->plain, (size_t)(mark - lines->plain.data));
    return true;
}

static bool has_word(const char *text) {
    for (; *text; text++)
        if ((*text & 0x80) || (isalpha((unsigned char)*text) && tolower(*text) != 'e'))
            return true;
    return false;
}

static bool separates_values(const char *line, const char *semicolon) {
    const char *rest = semicolon + strspn(semicolon, "; \t");
    if (!has_word(rest))
        return strpbrk(rest, digits);
    bool begins_line = semicolon == line + strspn(line, " \t");
    if (!begins_line && !isblank((unsigned char)semicolon[-1]) && !isblank((unsigned char)rest[-1]))
        return true;
    char *end = NULL;
    (void)strtod(rest, &end);
    return !end[strspn(end, " \t")] || *rest == '"' || *rest == '#' ||
           table_is_missing_value(rest, strcspn(rest, " \t")) ||
           (strchr(rest, ';') && !(begins_line && isblank((unsigned char)rest[-1])));
}

TableLines table_lines(const char *text) {
    TableLines lines = {.rest = text};
    bool separates = !strchr(text, ';') && !strstr(text, "；");
    while (!separates && table_next_line(&lines)) {
        const char *mark = first_mark(lines.plain.data, true);
        separates = *mark == ';' && separates_values(lines.plain.data, mark);
    }
    table_lines_free(&lines);
    return (TableLines){.rest = text, .has_semicolon_comments = !separates};
}

void table_add_name(const TableLines *lines, size_t begin, size_t end, Buffer *out) {
    if (text_is_ascii(lines->plain.data + begin, end - begin)) {
        buffer_append(out, lines->plain.data + begin, end - begin);
        return;
    }
    Buffer folded = {0};
    for (size_t at = 0, length = 0; at < lines->typed.length && folded.length < end; at += length) {
        int32_t character = 0;
        length = text_next(lines->typed.data + at, lines->typed.length - at, &character);
        text_fold_character(&folded, character);
        if (folded.length > begin)
            buffer_append(out, lines->typed.data + at, length);
    }
    buffer_free(&folded);
}

void table_lines_free(TableLines *lines) {
    buffer_free(&lines->typed);
    buffer_free(&lines->plain);
}
