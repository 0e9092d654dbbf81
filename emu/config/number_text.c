#include "emu/config/number_text.h"

#include "isa/support/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 400 };

static const char digits[] = "0123456789";

// The length of a whole part such as 1,234,567 whose groups `separator` divides, or 0.
static size_t grouped_length(const char *text, char separator) {
    size_t sign = *text == '-' || *text == '+';
    size_t lead = strspn(text + sign, digits);
    size_t at = sign + lead;
    if (!lead || lead > 3 || text[sign] == '0')
        return 0;
    while (text[at] == separator && strspn(text + at + 1, digits) == 3)
        at += 4;
    return at > sign + lead && text[at] != separator ? at : 0;
}

// Whether the number is like 1,234 or 1.234, where the one mark could be of either kind.
static bool is_doubtful(const char *text, char mark) {
    size_t length = grouped_length(text, mark);
    return length && !text[length] && strchr(text, mark) == strrchr(text, mark);
}

// The decimal mark that the number itself shows, or NUL.
static char own_mark(const char *text) {
    const char *comma = strrchr(text, ','), *point = strrchr(text, '.');
    if (comma && point)
        return comma > point ? ',' : '.';
    char mark = comma ? ',' : '.';
    if ((!comma && !point) || is_doubtful(text, mark))
        return '\0';
    return (char)(!grouped_length(text, mark) ? mark : comma ? '.' : ',');
}

static void copy_number(char copy[LONGEST_NUMBER + 1], const char *text, size_t length) {
    length = length <= LONGEST_NUMBER ? length : 0;
    memcpy(copy, text, length);
    copy[length] = '\0';
}

// Rewrites the number as C reads it.
static void make_plain(char *text, char mark, bool blanks_group) {
    size_t grouped = grouped_length(text, mark == ',' ? '.' : ',');
    grouped = grouped ? grouped : grouped_length(text, '\'');
    grouped = grouped || !blanks_group ? grouped : grouped_length(text, ' ');
    char *out = text;
    for (size_t at = 0; text[at]; at++)
        if (at >= grouped || !strchr(".,' ", text[at]))
            *out++ = (char)(text[at] == mark ? '.' : text[at]);
    *out = '\0';
}

void number_note_marks(const char *text, size_t length, DecimalMarks *marks) {
    char copy[LONGEST_NUMBER + 1];
    copy_number(copy, text, length);
    char mark = own_mark(copy);
    if (!mark)
        return;
    make_plain(copy, mark, true);
    char *end = NULL;
    (void)strtod(copy, &end);
    *(mark == ',' ? &marks->comma : &marks->point) |= !*end;
}

static const char *convert(const char *text, ElementType type, uint64_t *bits) {
    char *end = NULL;
    errno = 0;
    double real = strtod(text, &end);
    if (end == text || *end)
        return "is not a number";
    if (type_is_real(type)) {
        *bits = type == TYPE_DOUBLE ? double_bits(real) : float_bits((float)real);
        bool overflows = type == TYPE_DOUBLE ? errno && isinf(real)
                                             : isinf((float)real) && (errno || !isinf(real));
        return overflows ? "is too large for the array's type" : NULL;
    }
    int64_t integer = 0;
    if (!text_to_integer(text, &integer)) {
        if (real != floor(real) || fabs(real) > 0x1p53)
            return "is not a whole number that the array can hold";
        integer = (int64_t)real;
    }
    *bits = element_from_integer(type, integer);
    return type == TYPE_INT32 && (integer < INT32_MIN || integer > UINT32_MAX)
               ? "does not fit in 32 bits"
               : NULL;
}

const char *number_read(const char *text, size_t length, DecimalMarks marks, ElementType type,
                        uint64_t *bits) {
    char copy[LONGEST_NUMBER + 1];
    copy_number(copy, text, length);
    if (!marks.comma && !strpbrk(copy, ",'"))
        return convert(copy, type, bits);
    if (marks.comma == marks.point && is_doubtful(copy, ','))
        return "could have a decimal comma or a thousands separator; write a decimal point, or no "
               "separator";
    if (marks.comma && marks.point && is_doubtful(copy, '.'))
        return "could have a decimal point or a thousands separator; use one decimal mark in the "
               "whole file";
    char mark = own_mark(copy);
    // Without decimal commas, "1 234; 5 678" may as well be a matrix.
    make_plain(copy, (char)(mark ? mark : marks.comma ? ',' : '.'), marks.comma);
    return convert(copy, type, bits);
}
