#include "emu/formats/number_text.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 400 };

static const char digits[] = "0123456789";

// The length of a whole part such as 1,234,567 that one of `separators` divides, or 0.
static size_t grouped_length(const char *text, const char *separators) {
    size_t sign = *text == '-' || *text == '+';
    size_t lead = strspn(text + sign, digits);
    size_t at = sign + lead;
    char separator = text[at];
    if (!lead || lead > 3 || text[sign] == '0' || !separator || !strchr(separators, separator))
        return 0;
    while (text[at] == separator && strspn(text + at + 1, digits) == 3)
        at += 4;
    return text[at] != separator ? at : 0;
}

// Rewrites the text as C would have it. Blanks group digits only beside a decimal comma, since
// "1 234; 5 678" may as well be a matrix.
static bool make_plain(const char *text, DecimalMark mark, char *plain) {
    bool is_comma = mark == DECIMAL_COMMA;
    size_t grouped = grouped_length(text, is_comma ? ".' " : ",'"), length = 0;
    for (size_t at = 0; text[at]; at++) {
        if (at == LONGEST_NUMBER || (is_comma && at >= grouped && text[at] == '.'))
            return false;
        if (at >= grouped || !strchr(".,' ", text[at]))
            plain[length++] = (char)(is_comma && text[at] == ',' ? '.' : text[at]);
    }
    plain[length] = '\0';
    return length;
}

static bool read_plain(const char *plain, double *real) {
    char *end = NULL;
    errno = 0;
    *real = strtod(plain, &end);
    return !*end;
}

static bool is_number_with(const char *text, DecimalMark mark) {
    char plain[LONGEST_NUMBER + 1];
    double real = 0;
    return make_plain(text, mark, plain) && read_plain(plain, &real);
}

// Most cells are whole numbers or words, and converting them would take most of a table's time.
DecimalMark number_marks(const char *text) {
    size_t whole = strspn(text, digits);
    if (whole && whole <= LONGEST_NUMBER && !text[whole])
        return DECIMAL_EITHER;
    if (isalpha((unsigned char)*text) && !strchr("iInN", *text))
        return 0;
    return (is_number_with(text, DECIMAL_POINT) ? DECIMAL_POINT : 0) |
           (is_number_with(text, DECIMAL_COMMA) ? DECIMAL_COMMA : 0);
}

const char *number_read(const char *text, DecimalMark mark, ElementType type, uint64_t *bits) {
    char plain[LONGEST_NUMBER + 1];
    double real = 0;
    if (!make_plain(text, mark, plain) || !read_plain(plain, &real))
        return "is not a number";
    if (type_is_real(type)) {
        real = type == TYPE_FLOAT ? strtof(plain, NULL) : real;
        *bits = type == TYPE_FLOAT ? float_bits((float)real) : double_bits(real);
        return errno && isinf(real) ? "is too large for the array's type" : NULL;
    }
    int64_t integer = 0;
    if (!text_to_integer(plain, &integer)) {
        if (real != floor(real) || fabs(real) >= 0x1p53)
            return "is not a whole number that the array can hold";
        integer = (int64_t)real;
    }
    *bits = element_from_integer(type, integer);
    // Hexadecimal gives bits, which may include the sign's.
    int64_t most = strpbrk(plain, "xX") ? UINT32_MAX : INT32_MAX;
    return type == TYPE_INT32 && (integer < INT32_MIN || integer > most)
               ? "does not fit in an int32; use int64, or write the bits in hexadecimal"
               : NULL;
}

bool number_is_missing(const char *text) {
    return text_is_one_of(text, "n/a|na|n.a.|<na>|null|none|missing|?|∞|-∞");
}
