#include "emu/formats/yaml_text.h"
#include "tests/support/test.h"

static const struct {
    const char *typed, *cleaned; // NULL if it stays as it is
} cases[] = {
    {"a：mesh：４x4\n", "a: mesh:4x4\n"},
    {"a: ［1，−2］ // 二\n", "a: [1,-2] #/ 二\n"},
    {"a: “x，y” ; note\n", "a: \"x，y\" # note\n"},
    {"- ｛a：‘b’，c：d：e｝\n", "- {a: 'b',c: d:e}\n"},
    {"\t-\u00a0a:\u200b 1\n", "    - a: 1\n"},
    {"a:\n\tb: 1\n        c: 2\n", "a:\n        b: 1\n        c: 2\n"},
    {"a:\n        b: 1\n\tc: 2\n", "a:\n        b: 1\n        c: 2\n"},
    {"a:\n  b:\n\tc: 1\n", "a:\n  b:\n    c: 1\n"},
    {"a: |\n\tx\n        y: 1\n", "a: |\n    x\n        y: 1\n"},
    {"a: {name: one strip n: 1 m: 2}\n", "a: {name: one strip, n: 1, m: 2}\n"},
    {"a: {b: [-1 2.5 -3] c: {d: 1} e: 2}\n", "a: {b: [-1, 2.5, -3] ,c: {d: 1} ,e: 2}\n"},
    {"a: [1 000, 1 - 2, 2 N, V1 2, {b: 1 2}]\n"},
    {"a:\n\t- b: 1\n\t\tc: 2\n", "a:\n  - b: 1\n    c: 2\n"},
    {"a:\n  - b: 1\n\tc: 2\n", "a:\n  - b: 1\n    c: 2\n"},
    {"a:\n  b: 1\n\tc: 2\n", "a:\n  b: 1\n  c: 2\n"},
    {"a:\n  - {b: 1}\n\t- {b: 2}\n", "a:\n  - {b: 1}\n  - {b: 2}\n"},
    {"a:\n  - b: 1\n\t- b: 2\n", "a:\n  - b: 1\n  - b: 2\n"},
    {"a:\n  - x\n\t- y\n", "a:\n  - x\n  - y\n"},
    {"name: 测试：一，二\n"},
    {"hint: set VLR ; then load // twice\n"},
    {"url: http://a;b\n"},
    {"a: \"“x” \\\" ； \n  ， y\"\n"},
    {"a: 'it''s ，'\n"},
    {"a: it's # “so”\n"},
    {"- a: &x |\n    ; “kept”\n\n    // ，\"\n  b: 1\n"},
    {"a: >\n  ，\nb：1\n", "a: >\n  ，\nb: 1\n"},
};

TEST_EACH(only_structure_and_plain_words_are_folded, COUNT_OF(cases)) {
    Buffer cleaned = {0};
    yaml_clean(cases[_i].typed, &cleaned);
    ck_assert_str_eq(cleaned.data, cases[_i].cleaned ? cases[_i].cleaned : cases[_i].typed);
    buffer_free(&cleaned);
}
