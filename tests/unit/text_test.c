// Decoding and folding, which every reader shares.
#include "isa/support/array.h"
#include "isa/support/decode.h"
#include "isa/support/suggest.h"
#include "isa/support/text.h"
#include "tests/support/test.h"

#include <iconv.h>

#define BYTES(text) text, sizeof(text) - 1
#define TEN(text) text text text text text text text text text text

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
    {BYTES("x\0y\0"), "xy"},
    {BYTES(";\0 \0" TEN(TEN("\xf4\x8b")) "\0\x4e"
                                         "\n\0x\0"),
     "; " TEN(TEN("说")) "一\nx"},
    {BYTES("V1\xa1\xfb\xb4\xe6\xb4\xa2\xc6\xf7"), "V1←存储器"},
    {BYTES("LI\xa0R1,\x96"
           "3"),
     "LI\u00a0R1,–3"},
    {BYTES("V1←V2−V3 ; caf\xe9"), "V1←V2−V3 ; café"},
    {BYTES("```csv\r\n1\r\n```\r\n"), "\n1\n"},
    {BYTES("```\n1\n"), "```\n1\n"},
    {BYTES("x\n\x1a"), "x\n"},
    {BYTES(""), ""},
};

TEST_EACH(text_is_decoded, COUNT_OF(texts)) {
    Buffer text = {0};
    ck_assert_ptr_null(decode_text(texts[_i].bytes, texts[_i].size, &text));
    ck_assert_str_eq(buffer_text(&text), texts[_i].expected);
    buffer_free(&text);
}

// Short texts whose bytes could pass for the other encoding.
static const char *const western[] = {".asciiz \"Solução: %d\\n\"",
                                      "Größe",
                                      "Añadir él",
                                      "10 µs",
                                      "Müßig",
                                      "\"ação\\n\" \"aquí\\n\"",
                                      "SOLUÇÃO",
                                      "; élève",
                                      "20 °C",
                                      "\"voilà\\n\"",
                                      "1\u00a02\u00a03",
                                      "–1–2",
                                      "\u00a0\u00a0LV V1,R1",
                                      "Gonçalves,João,1001",
                                      "päätös",
                                      "it’s"};
static const char *const chinese[] = {
    "张三",      "2021001-张三", "LV V1,R1;取数", "; 把V1加到V2", "R1加R2", "VL和VM",
    "LV V1，R1", "李鑫",         "張三",          "; 向量處理",   "\"衆\"", "V3←A",
    "鑫",        "王喆",         "; 乘",          "① LV",         "<選項>"};

static void expect_read_back(const char *typed, const char *encoding) {
    char bytes[100], *input = (char *)typed, *output = bytes;
    size_t left = strlen(typed), room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    ck_assert_uint_eq(iconv(converter, &input, &left, &output, &room), 0);
    iconv_close(converter);
    Buffer text = {0};
    ck_assert_ptr_null(decode_text(bytes, sizeof bytes - room, &text));
    ck_assert_str_eq(text.data, typed);
    buffer_free(&text);
}

TEST_EACH(western_text_is_not_taken_for_chinese, COUNT_OF(western)) {
    expect_read_back(western[_i], "WINDOWS-1252");
}

TEST_EACH(chinese_text_is_not_taken_for_western, COUNT_OF(chinese)) {
    expect_read_back(chinese[_i], "GB18030");
}

static const Decoding others[] = {
    {BYTES("PK\3\4"), "zip archive"},
    {BYTES("%PDF-1.7"), "PDF"},
    {BYTES("{\\rtf1"), "rich text"},
    {BYTES("\xff\xfex"), "cut short"},
    {BYTES("some text\0and more text"), "binary"},
};

TEST_EACH(other_files_are_named, COUNT_OF(others)) {
    Buffer text = {0};
    const char *problem = decode_text(others[_i].bytes, others[_i].size, &text);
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
