#include "emu/formats/yaml_text.h"

#include "emu/formats/table_reader.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>

enum { FULL_WIDTH_COLON = 0xff1a };

typedef struct {
    Buffer *out;
    size_t tab_width;
    const char *at, *end; // what is left of the line
    size_t line_start;    // in `out`
    size_t key_column;    // of the latest key or list item outside brackets
    size_t brackets;      // that are open
    bool in_list;         // the latest bracket was a `[`
    char quote;           // that is open, or NUL
    bool is_curly;        // it was opened with a typographic quote
    bool in_block;        // lines indented past `key_column` are the text of a `|` or `>`
    Buffer folded;
} Cleaner;

// The first byte of the character's plain form, or NUL for an invisible one.
static char fold_at(Cleaner *cleaner, const char *at, int32_t *character, size_t *length) {
    *character = (unsigned char)*at;
    *length = 1;
    if (*character < 0x80)
        return *at;
    *length = text_next(at, (size_t)(cleaner->end - at), character);
    buffer_truncate(&cleaner->folded, 0);
    text_fold_character(&cleaner->folded, *character);
    return *buffer_text(&cleaner->folded);
}

// The next visible character's plain form at or after `*at`, which moves past it. LF at the end.
static char take_plain(Cleaner *cleaner, const char **at, int32_t *character) {
    char plain = '\0';
    for (size_t length = 0; !plain && *at < cleaner->end; *at += length)
        plain = fold_at(cleaner, *at, character, &length);
    return (char)(plain ? plain : '\n');
}

static char peek(Cleaner *cleaner, const char *at) {
    int32_t character = 0;
    return take_plain(cleaner, &at, &character);
}

static void copy_rest(Cleaner *cleaner) {
    buffer_append(cleaner->out, cleaner->at, (size_t)(cleaner->end - cleaner->at));
    cleaner->at = cleaner->end;
}

static void copy_blanks(Cleaner *cleaner) {
    int32_t character = 0;
    for (char next = '\0'; isblank((unsigned char)(next = peek(cleaner, cleaner->at)));) {
        take_plain(cleaner, &cleaner->at, &character);
        buffer_repeat(cleaner->out, ' ', next == '\t' ? cleaner->tab_width : 1);
    }
}

// A string opened with a typographic quote may be closed with either kind.
static void copy_string(Cleaner *cleaner) {
    while (cleaner->quote && cleaner->at < cleaner->end) {
        int32_t character = 0;
        size_t length = 0;
        char plain = fold_at(cleaner, cleaner->at, &character, &length);
        bool escapes =
            cleaner->quote == '"' ? character == '\\' : character == '\'' && cleaner->at[1] == '\'';
        if (escapes && cleaner->at + 1 < cleaner->end && !(cleaner->at[1] & 0x80)) {
            length++;
        } else if (plain == cleaner->quote && (cleaner->is_curly || character == plain)) {
            buffer_add_char(cleaner->out, plain);
            cleaner->quote = '\0';
        }
        if (cleaner->quote)
            buffer_append(cleaner->out, cleaner->at, length);
        cleaner->at += length;
    }
}

static bool starts_comment(Cleaner *cleaner, const char *at, bool in_prose) {
    int32_t character = 0;
    char plain = take_plain(cleaner, &at, &character);
    return plain == '#' ||
           (!in_prose && (plain == ';' || (plain == '/' && peek(cleaner, at) == '/')));
}

// Whether a number ends at `end` and another follows, as in [1 -2] but not [1 000] or [1 - 2].
static bool lies_between_numbers(const Cleaner *cleaner, const char *end) {
    const char *next = end + strspn(end, " ");
    next += *next == '-';
    return end > cleaner->at && isdigit((unsigned char)end[-1]) &&
           strspn(cleaner->at, "+-.0123456789") == (size_t)(end - cleaner->at) &&
           isdigit((unsigned char)next[0]) && !(next[0] == '0' && isdigit((unsigned char)next[1]));
}

// Where a scalar without quotes ends. After a second word, `;` and `//` are part of the prose.
static const char *end_of_scalar(Cleaner *cleaner, bool is_value, bool *lacks_comma) {
    const char *at = cleaner->at, *last = at, *previous_word = NULL;
    for (bool after_blank = false;;) {
        if (after_blank && starts_comment(cleaner, at, previous_word))
            return last;
        int32_t character = 0;
        char plain = take_plain(cleaner, &at, &character);
        bool is_colon = plain == ':' && isspace((unsigned char)peek(cleaner, at));
        bool ends_key = !is_value && (is_colon || character == FULL_WIDTH_COLON);
        // As in {a: 1 b: 2}.
        if ((*lacks_comma = is_colon && is_value && cleaner->brackets && previous_word))
            return previous_word;
        if (plain == '\n' || ends_key || (cleaner->brackets && strchr(",[]{}", plain)))
            return last;
        bool is_blank = isblank((unsigned char)plain);
        if (is_blank && !after_blank && !previous_word && !is_value && cleaner->in_list)
            if ((*lacks_comma = lies_between_numbers(cleaner, last)))
                return last;
        previous_word = after_blank && !is_blank ? last : previous_word;
        after_blank = is_blank;
        last = is_blank ? last : at;
    }
}

// Returns whether it added a comma, which ends the entry.
static bool copy_scalar(Cleaner *cleaner, bool is_value) {
    bool lacks_comma = false;
    const char *end = end_of_scalar(cleaner, is_value, &lacks_comma);
    size_t start = cleaner->out->length, size = (size_t)(end - cleaner->at);
    text_fold(cleaner->out, cleaner->at, size);
    if (!text_is_ascii(cleaner->out->data + start, cleaner->out->length - start)) {
        buffer_truncate(cleaner->out, start);
        buffer_append(cleaner->out, cleaner->at, size);
    }
    buffer_add(cleaner->out, lacks_comma ? "," : "");
    cleaner->at = end;
    return lacks_comma;
}

static void copy_entries(Cleaner *cleaner) {
    bool is_value = false; // the entry has had its colon
    bool after_bracket = false;
    size_t column = 0; // of the latest scalar
    for (copy_string(cleaner), copy_blanks(cleaner); cleaner->at < cleaner->end;
         copy_blanks(cleaner)) {
        const char *after = cleaner->at;
        int32_t character = 0;
        char plain = take_plain(cleaner, &after, &character);
        bool stands_alone = isspace((unsigned char)peek(cleaner, after));
        size_t here = cleaner->out->length - cleaner->line_start;
        if (plain == '\n')
            return;
        // As in {a: [1] b: 2}.
        if (after_bracket && cleaner->brackets && isalpha((unsigned char)plain))
            buffer_add_char(cleaner->out, ',');
        after_bracket = plain == ']' || plain == '}';
        if (starts_comment(cleaner, cleaner->at, false)) {
            buffer_add(cleaner->out,
                       here && cleaner->out->data[cleaner->out->length - 1] != ' ' ? " #" : "#");
            // libyaml refuses stray bytes and control characters, even in a comment.
            text_add_visible(cleaner->out, after, (size_t)(cleaner->end - after));
            cleaner->at = cleaner->end;
        } else if (plain == '"' || plain == '\'') {
            column = here;
            buffer_add_char(cleaner->out, cleaner->quote = plain);
            cleaner->is_curly = character != plain;
            cleaner->at = after;
            copy_string(cleaner);
        } else if (plain == ':' && !is_value) {
            buffer_add(cleaner->out, character == FULL_WIDTH_COLON && !stands_alone ? ": " : ":");
            cleaner->key_column = cleaner->brackets ? cleaner->key_column : column;
            is_value = true;
            cleaner->at = after;
        } else if (strchr(cleaner->brackets ? ",[]{}" : "[{", plain)) {
            buffer_add_char(cleaner->out, plain);
            cleaner->brackets += strchr("[{", plain) ? 1 : plain == ',' ? 0 : SIZE_MAX;
            cleaner->in_list = plain == ',' ? cleaner->in_list : plain == '[';
            is_value = false;
            cleaner->at = after;
        } else if (plain == '-' && stands_alone && !is_value) {
            buffer_add_char(cleaner->out, plain);
            cleaner->key_column = here;
            cleaner->at = after;
        } else if (*cleaner->at == '&' || *cleaner->at == '!') {
            size_t length = strcspn(cleaner->at, " \t\n,]}");
            buffer_append(cleaner->out, cleaner->at, length);
            cleaner->at += length;
        } else {
            column = here;
            cleaner->in_block |= !cleaner->brackets && (plain == '|' || plain == '>');
            is_value &= !copy_scalar(cleaner, is_value);
        }
    }
}

// Only at the left margin, where the number can have no other meaning.
static void skip_list_number(Cleaner *cleaner) {
    int32_t character = 0;
    const char *after = cleaner->at;
    take_plain(cleaner, &after, &character);
    after = text_is_list_number(character) ? after + strspn(after, " ")
                                           : cleaner->at + table_list_number(cleaner->at);
    if (isalpha((unsigned char)*after) || strchr("#\n", *after))
        cleaner->at = after;
}

static void clean_line(Cleaner *cleaner) {
    cleaner->line_start = cleaner->out->length;
    copy_blanks(cleaner);
    size_t indent = cleaner->out->length - cleaner->line_start;
    cleaner->in_block &= indent > cleaner->key_column || cleaner->at == cleaner->end;
    if (!indent && !cleaner->quote && !cleaner->brackets)
        skip_list_number(cleaner);
    (cleaner->in_block ? copy_rest : copy_entries)(cleaner);
    buffer_add_char(cleaner->out, '\n');
}

// What a line's indentation is checked by.
typedef struct {
    size_t indent, key_column; // a key is past any dashes
    bool is_item, is_entry, has_key, has_value, opens_block;
    long brackets; // opened less closed
} Outline;

static size_t skip_blanks(const char **at, size_t tab_width) {
    size_t width = 0;
    for (; isblank((unsigned char)**at); ++*at)
        width += **at == '\t' ? tab_width : 1;
    return width;
}

static Outline outline_of(const char *at, size_t tab_width) {
    Outline line = {.indent = skip_blanks(&at, tab_width)};
    for (line.key_column = line.indent; *at == '-' && isblank((unsigned char)at[1]);) {
        at++;
        line.key_column += 1 + skip_blanks(&at, tab_width);
        line.is_item = line.is_entry = true;
    }
    const char *end = at + strcspn(at, "#\n"), *colon = memchr(at, ':', (size_t)(end - at));
    const char *value = colon ? colon + 1 + strspn(colon + 1, " \t") : at;
    line.is_entry |= colon && isspace((unsigned char)colon[1]);
    line.has_value = (colon || line.is_entry) && value < end && !strchr("&!;/", *value);
    line.opens_block = *value == '|' || *value == '>';
    line.has_key = colon && *at != '{' && *at != '[';
    line.key_column = line.has_key ? line.key_column : line.indent;
    for (; at < end; at++)
        line.brackets += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    return line;
}

// Whether every entry either returns to an open level, or is deeper than a line without a value.
static bool indents_agree(const char *text, size_t tab_width) {
    enum { DEEPEST = 62 };
    uint64_t levels = 0;
    Outline last = {0};
    size_t block_indent = 0;
    long brackets = 0;
    for (TextLine typed = {0}; text_next_line(text, &typed);) {
        Outline line = outline_of(typed.text, tab_width);
        if (strchr("#;\n", typed.text[strspn(typed.text, " \t")]) || line.key_column > DEEPEST)
            continue;
        bool is_deeper = !levels || line.indent > last.key_column;
        if (last.opens_block && is_deeper) {
            block_indent = block_indent ? block_indent : line.indent;
            if (line.indent < block_indent)
                return false;
            continue;
        }
        bool is_continued = brackets > 0;
        brackets = (is_continued ? brackets : 0) + line.brackets;
        if (is_continued || !line.is_entry)
            continue;
        // A list may stand level with its key, so a dash there opens a level too.
        is_deeper |= line.is_item && line.indent == last.key_column && last.has_key;
        if (is_deeper ? last.has_value : !(levels >> line.indent & 1))
            return false;
        levels &= (1ULL << line.indent) - 1;
        levels |= 1ULL << line.indent | 1ULL << line.key_column;
        last = line;
        block_indent = 0;
    }
    return true;
}

// A tab is 4 spaces, or 2 or 8 if only that lines up.
static size_t tab_width_of(const char *text) {
    if (!strchr(text, '\t') || indents_agree(text, 4))
        return 4;
    return indents_agree(text, 2) ? 2 : indents_agree(text, 8) ? 8 : 4;
}

void yaml_clean(const char *text, Buffer *out) {
    Cleaner cleaner = {.out = out, .tab_width = tab_width_of(text)};
    for (TextLine line = {0}; text_next_line(text, &line);) {
        cleaner.at = line.text;
        cleaner.end = line.text + line.length;
        clean_line(&cleaner);
    }
    buffer_free(&cleaner.folded);
}
