#include "isa/support/decode.h"

#include "isa/support/gb18030.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_STRAY_BYTES = 1000 };

typedef struct {
    const char *bytes;
    size_t size;
    const char *meaning;
} Signature;

#define SIGNATURE(bytes, meaning)                                                                  \
    { bytes, sizeof(bytes) - 1, meaning }

static const Signature byte_order_marks[] = {
    SIGNATURE("\xff\xfe\0\0", "UTF-32LE"),
    SIGNATURE("\0\0\xfe\xff", "UTF-32BE"),
    SIGNATURE("\xff\xfe", "UTF-16LE"),
    SIGNATURE("\xfe\xff", "UTF-16BE"),
};

static const Signature documents[] = {
    SIGNATURE("PK\3\4", "this is a zip archive or an Office document; save it as plain text"),
    SIGNATURE("\xd0\xcf\x11\xe0", "this is an Office document; save it as plain text"),
    SIGNATURE("%PDF-", "this is a PDF document; copy its text into a plain text file"),
    SIGNATURE("{\\rtf", "this is a rich text document; save it as plain text"),
    SIGNATURE("\x1f\x8b", "this is a gzip archive; unpack it first"),
};

static const char *find_signature(const Signature *table, size_t count, const char *bytes,
                                  size_t size) {
    for (size_t i = 0; i < count; i++)
        if (size >= table[i].size && memcmp(bytes, table[i].bytes, table[i].size) == 0)
            return table[i].meaning;
    return NULL;
}

// Each ASCII character of UTF-16 has its zero on the same side. Where few are ASCII, the bytes must
// also fail as UTF-8.
static const char *unmarked_utf16(const char *bytes, size_t size) {
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += bytes[i] == '\0';
    bool is_little = zeros[1] > zeros[0];
    size_t most = zeros[is_little];
    if (size % 2 || zeros[!is_little] > most / 4 ||
        (most <= size / 8 && (most < 4 || text_is_utf8(bytes, size))))
        return NULL;
    return is_little ? "UTF-16LE" : "UTF-16BE";
}

static bool convert(const char *encoding, const char *bytes, size_t size, Buffer *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes;
    bool valid = true;
    while (size && valid) {
        char chunk[4096];
        char *output = chunk;
        size_t room = sizeof chunk;
        valid = iconv(converter, &input, &size, &output, &room) != (size_t)-1 || errno == E2BIG;
        buffer_append(text, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    if (!valid)
        buffer_truncate(text, 0);
    return valid;
}

// UTF-8 into which a few Windows-1252 bytes were pasted. Other encodings seldom hold a valid
// sequence of three bytes.
static bool convert_mixed(const char *bytes, size_t size, Buffer *text) {
    size_t long_sequences = 0;
    size_t strays = 0;
    int32_t character = 0;
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = text_next(bytes + at, size - at, &character);
        long_sequences += length >= 3;
        strays += length == 1 && character == REPLACEMENT_CHARACTER;
    }
    if (long_sequences < 2 * strays || strays > MOST_STRAY_BYTES)
        return false;
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = text_next(bytes + at, size - at, &character);
        if (length > 1 || character != REPLACEMENT_CHARACTER)
            buffer_append(text, bytes + at, length);
        else if (!convert("WINDOWS-1252", bytes + at, 1, text))
            return false;
    }
    return true;
}

static bool convert_unmarked(const char *bytes, size_t size, Buffer *text) {
    if (text_is_utf8(bytes, size)) {
        buffer_append(text, bytes, size);
        return true;
    }
    if (convert_mixed(bytes, size, text))
        return true;
    if (looks_like_gb18030(bytes, size) && convert("GB18030", bytes, size, text))
        return true;
    return convert("WINDOWS-1252", bytes, size, text) || convert("GB18030", bytes, size, text);
}

// U+2028 and U+2029.
static bool is_unicode_line_end(const char *text) {
    return text[0] == '\xe2' && text[1] == '\x80' && (text[2] == '\xa8' || text[2] == '\xa9');
}

// Drops byte order marks and DOS's end-of-file mark, and turns every line end into LF.
static void normalise(Buffer *text) {
    char *data = buffer_extend(text, 0) - text->length;
    size_t from = 0;
    size_t to = 0;
    while (strncmp(data + from, "\xef\xbb\xbf", 3) == 0)
        from += 3;
    // Most files have nothing to change.
    if (!from && !memchr(data, '\r', text->length) && !memchr(data, '\xe2', text->length))
        from = to = text->length;
    for (; from < text->length; from++) {
        if (is_unicode_line_end(data + from)) {
            data[to++] = '\n';
            from += 2;
        } else if (data[from] != '\r')
            data[to++] = data[from];
        else if (data[from + 1] != '\n')
            data[to++] = '\n';
    }
    buffer_truncate(text, to && data[to - 1] == '\x1a' ? to - 1 : to);
}

// Text copied from a web page or a chat may keep the ``` lines around it. They become empty.
static void drop_code_fence(Buffer *text) {
    char *first = text->data + strspn(text->data, " \t\n");
    if (strncmp(first, "```", 3) != 0)
        return;
    char *body = first + strcspn(first, "\n");
    char *last = text->data + text->length;
    while (last > body && isspace((unsigned char)last[-1]))
        last--;
    if (last - body < 4 || strncmp(last - 4, "\n```", 4) != 0)
        return;
    memmove(first, body, (size_t)(last - 3 - body));
    buffer_truncate(text, (size_t)(first - text->data) + (size_t)(last - 3 - body));
}

const char *decode_text(const char *bytes, size_t size, Buffer *text) {
    const char *document = find_signature(documents, COUNT_OF(documents), bytes, size);
    if (document)
        return document;
    const char *encoding =
        find_signature(byte_order_marks, COUNT_OF(byte_order_marks), bytes, size);
    if (!encoding && size && memchr(bytes, '\0', size))
        encoding = unmarked_utf16(bytes, size);
    if (encoding && !convert(encoding, bytes, size, text))
        return "this starts as UTF-16 or UTF-32 text but is cut short or damaged";
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        bytes += 3;
        size -= 3;
    }
    if (!encoding && !convert_unmarked(bytes, size, text))
        return "this is not text in UTF-8, UTF-16, GB18030 or Windows-1252";
    if (memchr(buffer_text(text), '\0', text->length))
        return "this is a binary file, not text";
    normalise(text);
    drop_code_fence(text);
    return NULL;
}
