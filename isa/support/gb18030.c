// Each run of two-byte characters votes: above zero for Chinese, below for Western text.
#include "isa/support/gb18030.h"

typedef struct {
    const unsigned char *bytes;
    size_t size;
} Text;

// Zero outside the text, before its start too.
static int byte_at(Text text, size_t at) {
    return at < text.size ? text.bytes[at] : 0;
}

static bool is_between(int byte, int low, int high) {
    return byte >= low && byte <= high;
}

static bool is_capital(int byte) {
    return is_between(byte, 'A', 'Z');
}

static bool is_letter(int byte) {
    return is_capital(byte) || is_between(byte, 'a', 'z');
}

// Windows-1252's no-break space, ellipsis, quotes, bullet and dashes.
static bool is_western_punctuation(int byte) {
    return byte == 0xa0 || byte == 0x85 || is_between(byte, 0x91, 0x97);
}

// GB2312's punctuation, numbers and 3,755 commonest characters make up nearly all Chinese text.
static bool is_common(int lead, int trail) {
    return trail >= 0xa1 && (is_between(lead, 0xa1, 0xa3) || is_between(lead, 0xb0, 0xd7));
}

static bool is_in_gb2312(int lead, int trail) {
    return trail >= 0xa1 && (is_between(lead, 0xa1, 0xa9) || is_between(lead, 0xb0, 0xf7));
}

// As the ÇÃ of SOLUÇÃO.
static bool is_inside_capitals(Text text, size_t at) {
    return is_between(byte_at(text, at), 0xc0, 0xdf) &&
           is_between(byte_at(text, at + 1), 0xc0, 0xdf) && is_capital(byte_at(text, at - 1)) &&
           is_capital(byte_at(text, at + 2));
}

// For a character with no common one beside it.
static int vote_of_rare(Text text, size_t at, bool touches_letter) {
    int lead = byte_at(text, at), trail = byte_at(text, at + 1), next = byte_at(text, at + 2);
    if (trail == '\\')
        return is_letter(byte_at(text, at - 1)) || (lead >= 0xe0 && next == 'n') ? -2 : 1;
    if (touches_letter || is_western_punctuation(lead) || is_western_punctuation(trail))
        return -2;
    // Such as él, µs and °C.
    return trail < 0x80 && (lead >= 0xc0 || lead == 0xb5 || lead == 0xb0) ? -1 : 1;
}

static bool has_three_high_bytes(Text text, size_t begin, size_t end) {
    size_t count = 0;
    for (size_t at = begin; at < end; at++)
        count += byte_at(text, at) >= 0x80 && byte_at(text, at) != 0xa0;
    return count >= 3;
}

static long vote_of_run(Text text, size_t begin, size_t end) {
    long common = 0, listed = 0, rare = 0;
    bool touches_letter = is_letter(byte_at(text, begin - 1)) || is_letter(byte_at(text, end));
    if (end - begin == 2 && is_inside_capitals(text, begin))
        return -1;
    for (size_t at = begin; at < end; at += 2) {
        common += is_common(byte_at(text, at), byte_at(text, at + 1));
        listed += is_in_gb2312(byte_at(text, at), byte_at(text, at + 1));
        rare += vote_of_rare(text, at, touches_letter);
    }
    if (common || listed > 1)
        return common + listed;
    // Western text seldom has three such bytes together, spaces apart.
    return !touches_letter && has_three_high_bytes(text, begin, end) ? 1 : rare;
}

static bool starts_four_bytes(Text text, size_t at) {
    return is_between(byte_at(text, at + 1), '0', '9');
}

bool looks_like_gb18030(const char *bytes, size_t size) {
    Text text = {(const unsigned char *)bytes, size};
    long votes = 0;
    for (size_t at = 0, end = 0; at < size; at = end) {
        int lead = byte_at(text, at);
        if (lead < 0x80) {
            end = at + 1;
        } else if (starts_four_bytes(text, at)) {
            // These leads hold the rest of Unicode's first plane, and the emoji.
            votes += is_between(lead, 0x81, 0x84) || lead == 0x94 ? 2 : -1;
            end = at + 4;
        } else {
            for (end = at; byte_at(text, end) >= 0x80 && !starts_four_bytes(text, end);)
                end += 2;
            votes += vote_of_run(text, at, end);
        }
    }
    return votes >= 0;
}
