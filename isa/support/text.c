#include "isa/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

size_t text_next(const char *text, size_t size, int32_t *character) {
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, character);
    if (length > 0)
        return (size_t)length;
    *character = REPLACEMENT_CHARACTER;
    return 1;
}

bool text_is_ascii(const char *text, size_t size) {
    uint64_t bits = 0;
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        bits |= word;
    }
    for (; at < size; at++)
        bits |= (unsigned char)text[at];
    return !(bits & 0x8080808080808080U);
}

const char *text_first_stray(const char *text, size_t size) {
    if (text_is_ascii(text, size))
        return NULL;
    for (size_t at = 0; at < size;) {
        int32_t character = 0;
        size_t length = text_next(text + at, size - at, &character);
        if (character == REPLACEMENT_CHARACTER && length == 1)
            return text + at;
        at += length;
    }
    return NULL;
}

bool text_is_utf8(const char *text, size_t size) {
    return !text_first_stray(text, size);
}

// Printable ASCII, which is most of any text, takes a column for each byte and needs no care.
static size_t plain_length(const char *text, size_t size) {
    size_t length = 0;
    while (length < size && text[length] >= ' ' && text[length] <= '~')
        length++;
    return length;
}

size_t text_width(const char *text, size_t size) {
    size_t width = plain_length(text, size);
    for (size_t at = width; at < size;) {
        int32_t character = 0;
        at += text_next(text + at, size - at, &character);
        width += (size_t)utf8proc_charwidth(character);
    }
    return width;
}

bool text_is_one_of(const char *text, const char *words) {
    for (const char *word = words;; word++) {
        const char *at = text;
        while (*at && *word != '|' && tolower((unsigned char)*at) == tolower((unsigned char)*word))
            at++, word++;
        if (!*at && (!*word || *word == '|'))
            return true;
        if (!(word = strchr(word, '|')))
            return false;
    }
}

bool text_next_line(const char *text, TextLine *line) {
    line->text = line->text ? line->text + line->length + (line->text[line->length] != '\0') : text;
    line->length = (int)strcspn(line->text, "\n");
    return *line->text;
}

static void add_character(Buffer *out, int32_t character) {
    utf8proc_uint8_t bytes[4];
    buffer_append(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

// What Unicode's compatibility mappings leave alone.
static char plain_punctuation(int32_t character) {
    static const struct {
        int32_t first, last;
        char plain;
    } ranges[] = {
        {0x2010, 0x2015, '-'}, {0x2212, 0x2212, '-'}, {0x2018, 0x201b, '\''}, {0x201c, 0x201f, '"'},
        {0x3001, 0x3001, ','}, {0x3002, 0x3002, '.'}, {0x3010, 0x3010, '['},  {0x3011, 0x3011, ']'},
        {0x2217, 0x2217, '*'}, {0x2236, 0x2236, ':'}, {0x2028, 0x2029, ' '},  {0x0085, 0x0085, ' '},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (character >= ranges[i].first && character <= ranges[i].last)
            return ranges[i].plain;
    return '\0';
}

bool text_is_list_number(int32_t character) {
    return (character >= 0x2460 && character <= 0x2473) ||
           (character >= 0x2776 && character <= 0x2793);
}

// Raised and fraction digits keep their form: 2³ must not become 23.
static bool keeps_its_form(int32_t character) {
    int form = utf8proc_get_property(character)->decomp_type;
    return form == 0 || form == UTF8PROC_DECOMP_TYPE_SUPER || form == UTF8PROC_DECOMP_TYPE_FRACTION;
}

void text_fold_character(Buffer *out, int32_t character) {
    if (character < 0x80) {
        buffer_add_char(out, (char)character);
    } else if (plain_punctuation(character)) {
        buffer_add_char(out, plain_punctuation(character));
    } else if (text_is_list_number(character)) {
        int number = character < 0x2776 ? character - 0x245f : (character - 0x2776) % 10 + 1;
        buffer_printf(out, "%d.", number);
    } else if (utf8proc_category(character) == UTF8PROC_CATEGORY_CF) {
        return;
    } else if (keeps_its_form(character)) {
        add_character(out, character);
    } else {
        utf8proc_int32_t parts[20];
        int boundary = 0;
        utf8proc_ssize_t count = utf8proc_decompose_char(
            character, parts, COUNT_OF(parts), UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE, &boundary);
        for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT_OF(parts); i++)
            add_character(out,
                          plain_punctuation(parts[i]) ? plain_punctuation(parts[i]) : parts[i]);
    }
}

void text_fold(Buffer *out, const char *text, size_t size) {
    if (text_is_ascii(text, size)) {
        buffer_append(out, text, size);
        return;
    }
    buffer_add(out, "");
    for (size_t at = 0; at < size;) {
        int32_t character = 0;
        size_t length = text_next(text + at, size - at, &character);
        if (length == 1)
            buffer_add_char(out, text[at]);
        else
            text_fold_character(out, character);
        at += length;
    }
}

static bool steers_terminal(int32_t character) {
    return (character < 0x20 && character != '\n' && character != '\t') ||
           (character >= 0x7f && character <= 0x9f) ||
           (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void add_checked(Buffer *out, const char *text, size_t size, bool escape_controls) {
    for (size_t at = 0; at < size;) {
        size_t plain = plain_length(text + at, size - at);
        buffer_append(out, text + at, plain);
        at += plain;
        if (at == size)
            break;
        int32_t character = 0;
        at += text_next(text + at, size - at, &character);
        if (escape_controls && steers_terminal(character))
            buffer_printf(out, character < 0x100 ? "\\x%02x" : "\\u%04x", (unsigned)character);
        else
            add_character(out, character);
    }
}

void text_add_valid(Buffer *out, const char *text, size_t size) {
    add_checked(out, text, size, false);
}

void text_add_visible(Buffer *out, const char *text, size_t size) {
    add_checked(out, text, size, true);
}

static void add_shortest(Buffer *out, double value, bool single) {
    char digits[40] = "nan";
    for (int precision = single ? 6 : 15; precision <= 17 && !isnan(value); precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (single ? strtof(digits, NULL) == (float)value : strtod(digits, NULL) == value)
            break;
    }
    buffer_add(out, digits);
}

void text_add_double(Buffer *out, double value) {
    add_shortest(out, value, false);
}

void text_add_float(Buffer *out, float value) {
    add_shortest(out, value, true);
}

bool text_to_integer(const char *text, int64_t *value) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (!isdigit((unsigned char)*digits))
        return false;
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, digits[0] == '0' && tolower(digits[1]) == 'x' ? 16 : 10);
    return errno == 0 && *end == '\0';
}
