// Decoding and folding, which every reader shares.
#include "isa/support/array.h"
#include "isa/support/decode.h"
#include "isa/support/suggest.h"
#include "isa/support/text.h"
#include "tests/support/test.h"

#define BYTES(text) text, sizeof(text) - 1

typedef struct {
    const char *bytes;
    size_t size;
    const char *expected;
} Decoding;

static const Decoding texts[] = {
    {BYTES("\xef\xbb\xbfx\r\ny\rz\x1a"), "x\ny\nz"},
    {BYTES("x\u2028y\u2029"), "x\ny\n"},
    {BYTES("\xff\xfex\0\r\0\n\0"), "x\n"},
    {BYTES("\xfe\xff\0x\x21\x90"), "x←"},
    {BYTES("V1←V2 ; caf\xe9"), "V1←V2 ; caf\xe9"},
    {BYTES("```csv\r\n1\r\n```\r\n"), "\n1\n"},
    {BYTES("```\n1\n"), "```\n1\n"},
    {BYTES("x\n\x1a"), "x\n"},
    {BYTES(".byte 0 # \0\n.byte 0 # \0\n"), ".byte 0 #  \n.byte 0 #  \n"},
    {BYTES(""), ""},
};

TEST_EACH(text_is_decoded, COUNT_OF(texts)) {
    Buffer text = {0};
    ck_assert_ptr_null(decode_text(texts[_i].bytes, texts[_i].size, NULL, &text));
    ck_assert_str_eq(buffer_text(&text), texts[_i].expected);
    buffer_free(&text);
}

static const char *const named[][2] = {
    {"gbk", "LV V1，R1 ;取数"}, {"big5", "許功蓋"},   {"cp1251", "длина"},
    {"cp1252", "Größe"},        {"utf-16be", "V1←A"}, {"cp932", "\"表\\n\""},
};

TEST_EACH(a_named_encoding_is_used_and_none_is_guessed, COUNT_OF(named)) {
    const char *encoding = named[_i][0], *typed = named[_i][1];
    Buffer bytes = {0}, text = {0};
    ck_assert(convert_encoding("UTF-8", encoding, typed, strlen(typed), &bytes));
    ck_assert_ptr_null(decode_text(bytes.data, bytes.length, encoding, &text));
    ck_assert_str_eq(text.data, typed);
    buffer_truncate(&text, 0);
    ck_assert(decode_text(bytes.data, bytes.length, NULL, &text) ||
              text_first_stray(text.data, text.length));
    buffer_free(&bytes);
    buffer_free(&text);
}

static const char *const renamed[][3] = {
    {"shift_jis", "\x95\\\\n", "表\\n"},
    {"gbk", "\xef\xbb\xbf表", "表"},
    {"gbk", "a\x81\nb", "a\xff\nb"},
};

TEST_EACH(a_mark_wins_and_bad_bytes_stay_stray, COUNT_OF(renamed)) {
    Buffer text = {0};
    const char *const *row = renamed[_i];
    ck_assert_ptr_null(decode_text(row[1], strlen(row[1]), row[0], &text));
    ck_assert_str_eq(text.data, row[2]);
    buffer_free(&text);
}

TEST(only_real_encodings_are_known) {
    ck_assert(encoding_is_known("GB2312") && encoding_is_known("utf-8"));
    ck_assert(!encoding_is_known("ansi?") && !encoding_is_known("") &&
              !encoding_is_known("gbk//IGNORE"));
}

static const Decoding others[] = {
    {BYTES("PK\3\4"), "zip archive"},
    {BYTES("%PDF-1.7"), "PDF"},
    {BYTES("{\\rtf1"), "rich text"},
    {BYTES("\xff\xfex\0y"), "cut short"},
    {BYTES("some text\0and more text"), "binary"},
};

TEST_EACH(other_files_are_named, COUNT_OF(others)) {
    Buffer text = {0};
    const char *problem = decode_text(others[_i].bytes, others[_i].size, NULL, &text);
    ck_assert_ptr_nonnull(problem);
    ck_assert_msg(strstr(problem, others[_i].expected), "%s", problem);
    buffer_free(&text);
}

static const char *const foldings[][2] = {
    {"Ａ１，：（）", "A1,:()"}, {"−–—", "---"}, {"‘’“”", "''\"\""},
    {"a\u200b\u00a0b", "a b"},  {"⑫", "12."},   {"2³½", "2³½"},
    {"存储器", "存储器"},
};

TEST_EACH(typed_forms_fold, COUNT_OF(foldings)) {
    Buffer plain = {0};
    text_fold(&plain, foldings[_i][0], strlen(foldings[_i][0]));
    ck_assert_str_eq(plain.data, foldings[_i][1]);
    buffer_free(&plain);
}

TEST_EACH(one_high_byte_anywhere_is_not_ascii, 19) {
    char text[] = "nineteen characters";
    ck_assert(text_is_ascii(BYTES(text)));
    text[_i] = '\x80';
    ck_assert(!text_is_ascii(BYTES(text)));
}

TEST(shown_text_is_measured_and_cannot_steer_a_terminal) {
    Buffer shown = {0};
    text_add_visible(&shown, BYTES("\033[2J\xff"));
    ck_assert_str_eq(shown.data, "\\x1b[2J\ufffd");
    ck_assert_uint_eq(text_width(BYTES("a存")), 3);
    buffer_free(&shown);
}

TEST(only_a_near_word_is_suggested) {
    Suggestion nearest = suggestion_for("lnaes");
    suggestion_offer(&nearest, "chaining");
    ck_assert_ptr_null(suggestion_likely(&nearest));
    suggestion_offer(&nearest, "lanes");
    ck_assert_str_eq(suggestion_likely(&nearest), "lanes");
}

TEST(a_word_is_found_whole_in_a_list) {
    ck_assert(text_is_one_of("MEM", "memory|mem") && text_is_one_of("内存", "内存|mem"));
    ck_assert(!text_is_one_of("memo", "memory|mem") && !text_is_one_of("", "a|b"));
    ck_assert(!text_is_one_of("a|b", "a|b"));
}
