#include "isa/support/decode.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *bytes;
    size_t size;
    const char *meaning;
} Signature;

#define SIGNATURE(bytes, meaning)                                                                  \
    { bytes, sizeof(bytes) - 1, meaning }

static const Signature byte_order_marks[] = {
    SIGNATURE("\xff\xfe\0\0", "UTF-32LE"), SIGNATURE("\0\0\xfe\xff", "UTF-32BE"),
    SIGNATURE("\xff\xfe", "UTF-16LE"),     SIGNATURE("\xfe\xff", "UTF-16BE"),
    SIGNATURE("\xef\xbb\xbf", "UTF-8"),
};

static const Signature documents[] = {
    SIGNATURE("PK\3\4", "this is a zip archive or an Office document; save it as plain text"),
    SIGNATURE("\xd0\xcf\x11\xe0", "this is an Office document; save it as plain text"),
    SIGNATURE("%PDF-", "this is a PDF document; copy its text into a plain text file"),
    SIGNATURE("{\\rtf", "this is a rich text document; save it as plain text"),
    SIGNATURE("\177ELF", "this is a compiled program, not text"),
    SIGNATURE("\x1f\x8b", "this is a gzip archive; unpack it first"),
};

static const char *find_signature(const Signature *table, size_t count, const char *bytes,
                                  size_t size) {
    for (size_t i = 0; i < count; i++)
        if (size >= table[i].size && memcmp(bytes, table[i].bytes, table[i].size) == 0)
            return table[i].meaning;
    return NULL;
}

const char *encoding_of(const char *bytes, size_t size, const char *named) {
    const char *marked = find_signature(byte_order_marks, COUNT_OF(byte_order_marks), bytes, size);
    if (marked || !named)
        return marked ? marked : "UTF-8";
    // iconv's Shift-JIS has a yen sign where Windows' has the backslash of "\n".
    bool is_shift_jis = strncasecmp(named, "shift", 5) == 0 || strcasecmp(named, "sjis") == 0;
    return is_shift_jis ? "CP932" : named;
}

bool encoding_is_known(const char *name) {
    Buffer nothing = {0};
    return *name && !strchr(name, '/') &&
           convert_encoding(encoding_of("", 0, name), "UTF-8", "", 0, &nothing);
}

bool convert_encoding(const char *from, const char *to, const char *bytes, size_t size,
                      Buffer *out) {
    if (strcasecmp(from, to) == 0) {
        if (size)
            buffer_append(out, bytes, size);
        return true;
    }
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes;
    bool whole = true;
    // The last call, with no input, gives up a letter that was waiting for an accent.
    for (bool last = !size; !last;) {
        char chunk[4096];
        char *output = chunk;
        size_t room = sizeof chunk;
        last = !size;
        size_t result = iconv(converter, last ? NULL : &input, &size, &output, &room);
        bool is_stray = !last && result == (size_t)-1 && errno != E2BIG;
        buffer_append(out, chunk, sizeof chunk - room);
        if (is_stray) {
            buffer_add_char(out, '\xff');
            input++;
            size--;
            whole = false;
        }
    }
    iconv_close(converter);
    return whole;
}

bool diagnose_stray_bytes(Diagnostics *diagnostics, Place place) {
    diagnose_error(diagnostics, place,
                   "this is not UTF-8, nor in an encoding that --encoding names");
    diagnose_hint(diagnostics,
                  "save the file as UTF-8, or try --encoding gbk (Simplified Chinese), "
                  "big5, shift_jis, cp1251 (Cyrillic) or cp1252 (Western)");
    return false;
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

// With -g, clang repeats each byte of a constant in a comment, even a zero.
static void blank_zeros_in_comments(Buffer *text) {
    for (size_t at = strlen(buffer_text(text)); at < text->length; at += strlen(text->data + at)) {
        if (at < 2 || memcmp(text->data + at - 2, "# ", 2) != 0)
            return;
        text->data[at] = ' ';
    }
}

const char *decode_text(const char *bytes, size_t size, const char *named, Buffer *text) {
    const char *document = find_signature(documents, COUNT_OF(documents), bytes, size);
    if (document)
        return document;
    const char *encoding = encoding_of(bytes, size, named);
    bool whole = convert_encoding(encoding, "UTF-8", bytes, size, text);
    // After a stray byte, the rest of such a file would be read out of step.
    if (!whole && size && memchr(bytes, '\0', size))
        return "this is UTF-16 or UTF-32 text that is cut short or damaged, or a binary file";
    blank_zeros_in_comments(text);
    if (memchr(buffer_text(text), '\0', text->length))
        return "this is a binary file, not text; for UTF-16 without a byte order mark, give "
               "--encoding utf-16le or utf-16be";
    normalise(text);
    drop_code_fence(text);
    return NULL;
}
