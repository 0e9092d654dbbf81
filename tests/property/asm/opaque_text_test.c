// Strings and comments may hold anything: it stays as typed, and means nothing to the assembler.
#include "tests/property/generate/runs.h"

// As written in a string, and the bytes that it stands for when those differ.
static const struct {
    const char *typed, *meant;
} pieces[] = {
    {"("},
    {")"},
    {"["},
    {"]"},
    {"#"},
    {"# "},
    {";"},
    {"//"},
    {","},
    {":"},
    {"'"},
    {" "},
    {"<-"},
    {"R1"},
    {"text"},
    {".endm"},
    {".endr"},
    {"x: .endif"},
    {"1."},
    {"\t"},
    {"\\\"", "\""},
    {"\\\\", "\\"},
    {"\\n", "\n"},
    {"\\\\text", "\\text"},
    {"\\\\@", "\\@"},
    {"é"},
    {"向量"},
    {"；"},
    {"，"},
    {"（"},
    {"＃"},
    {"−"},
    {"\u00a0"},
    {"\u200b"},
    {"①"},
    {"“"},
    {"”"},
    {"’"},
    {"←"},
    {"😀"},
    {"＂"},
    {"＼"},
};

// The first `%s` is the string with its quotes, and the second a comment.
static const char *const frames[] = {
    "S: .asciiz %s%s",
    "S：　.asciiz　%s%s",
    "S: .byte %s, 0%s",
    ".macro say text\nS: .asciiz \\text\n.endm\nsay %s%s",
    ".macro say text, end\nS: .byte text, end\n.endm\nsay %s 0%s",
    ".macro say text\nS: .asciiz %s%s\n.endm\nsay 1",
    ".rept 1\n.if 1\nS: .asciiz %s%s\n.endif\n.endr",
};

static void add_comment(Random *random, Buffer *out) {
    static const char *const starts[] = {";", " ;", "//", " # ", " #", "；"};
    buffer_add(out, PICK(random, starts));
    for (int64_t left = random_between(random, 0, 6); left; left--)
        buffer_add(out, one_in(random, 5) ? "\"" : PICK(random, pieces).typed);
}

static void check_string(Random *random, const char *frame) {
    Buffer source = {0};
    Buffer meant = {0};
    const char *first = strstr(frame, "%s");
    const char *second = strstr(first + 2, "%s");
    buffer_printf(&source, ".data\n%.*s\"", (int)(first - frame), frame);
    for (int64_t left = random_between(random, 0, 8); left; left--) {
        size_t piece = (size_t)random_between(random, 0, COUNT_OF(pieces) - 1);
        buffer_add(&source, pieces[piece].typed);
        buffer_add(&meant, pieces[piece].meant ? pieces[piece].meant : pieces[piece].typed);
    }
    buffer_printf(&source, "\"%.*s", (int)(second - first - 2), first + 2);
    add_comment(random, &source);
    buffer_printf(&source, "%s\nP: .word S\n.text\nLA R14,P", second + 2);
    add_comment(random, &source);
    buffer_add(&source, "\nTRAP 5");
    add_comment(random, &source);
    Run *run = run_source(source.data, "pipeline", OWN_LENGTH);
    ck_assert_msg(strcmp(buffer_text(run->result->output), buffer_text(&meant)) == 0,
                  "%s\nprinted %s", source.data, buffer_text(run->result->output));
    run_free(run);
    buffer_free(&source);
    buffer_free(&meant);
}

TEST_EACH(a_string_prints_as_typed, COUNT_OF(frames)) {
    Random random = {(uint64_t)_i};
    for (int i = 0; i < 200; i++)
        check_string(&random, frames[_i]);
}

// The comment holds a character that sends the line through the clean-up of typeset text.
TEST(a_character_may_be_any_sign) {
    for (int sign = ' '; sign <= '~'; sign++) {
        Arena arena = {0};
        const char *character =
            arena_printf(&arena, "'%s%c'", strchr("'\\", sign) ? "\\" : "", sign);
        Run *run = run_source(arena_printf(&arena,
                                           ".macro show a, b\nPRINT.L \\a+\\b\n.endm\n"
                                           "show %s，%s ; é\nLI R1，#%s ； é\nPRINT R1",
                                           character, character, character),
                              "pipeline", OWN_LENGTH);
        ck_assert_str_eq(buffer_text(run->result->output),
                         arena_printf(&arena, "%d\n%d\n", 2 * sign, sign));
        run_free(run);
        arena_free(&arena);
    }
}
