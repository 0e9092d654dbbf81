// Every place that takes a number treats it alike, however it is written, and loses none of it.
#include "asm/instruction_set.h"
#include "isa/dlxv/table.h"
#include "tests/support/harness.h"

#include <inttypes.h>
#include <stdio.h>

// `@` stands for the number. Those from `low` to `high` fit, and `bits` is the field's width if a
// pattern may also be written unsigned.
typedef struct {
    const char *text;
    int64_t low, high;
    unsigned bits;
} Field;

#define DATA(text) ".data\n" text
static const Field fields[] = {
    {"ADDI R1,R0,@", INT32_MIN, INT32_MAX, 32},
    {"ANDI R1,R0,#@", INT32_MIN, INT32_MAX, 32},
    {"SLTUI R1 R0 @", INT32_MIN, INT32_MAX, 32},
    {"LHI R1,@", INT16_MIN, INT16_MAX, 16},
    {"DADDUI R1,R0,#@", INT64_MIN, INT64_MAX, 64},
    {"LI R1,@", INT64_MIN, INT64_MAX, 64},
    {"A1 <- A2 + @", INT64_MIN, INT64_MAX, 64},
    {"SLLI R1,R0,@", 0, 31},
    {"DSRA R1,R0,#@", 0, 63},
    {"SLLV.W V1,V1,#@", 0, 31},
    {"ADDVS.W V1,V1,#@", INT32_MIN, INT32_MAX, 32},
    {"SEQVS.L V1,@", INT64_MIN, INT64_MAX, 64},
    {"CVI V1,#@", INT64_MIN, INT64_MAX, 64},
    {"PRINT.W @", INT32_MIN, INT32_MAX, 32},
    {"LW R1,@(R2)", INT32_MIN, INT32_MAX, 32},
    {"SD @(R2),F0", INT32_MIN, INT32_MAX, 32},
    {"LVWS V1,@(R1),R2", INT32_MIN, INT32_MAX, 32},
    {"LA R1,@", INT32_MIN, INT32_MAX, 32},
    {"top: BNE R1,@,top", INT64_MIN, INT64_MAX, 64},
    {"TRAP @", 5, 6},
    {".delayslot @\nJ on\non: NOP", 0, 1},
    {DATA(".byte 1, @"), INT8_MIN, INT8_MAX, 8},
    {DATA(".half @"), INT16_MIN, INT16_MAX, 16},
    {DATA(".word @, 1"), INT32_MIN, INT32_MAX, 32},
    {DATA(".dword @"), INT64_MIN, INT64_MAX, 64},
    {DATA(".space 3, @"), INT8_MIN, INT8_MAX, 8},
    {DATA(".fill 3, 2, @"), INT16_MIN, INT16_MAX, 16},
    {DATA(".byte 1\n.align @\n.byte 2"), 0, 24},
};

// These take a number too, with limits that are tested elsewhere.
static const struct {
    const char *text, *number;
} uses[] = {
    {"L.D F0,@", "2.5"},          {"L.D F0,-@", "2.5"},
    {"L.S F0,#@", "2"},           {"MULVS V1,V1,@", "0.5"},
    {"V1 <- V2 * @", "0.5"},      {"V1 <- @/V2", "1"},
    {"S1 <- @", "2.5"},           {"LI VLR,@", "8"},
    {"J @\nNOP", "0x104"},        {".rept @\nNOP\n.endr", "3"},
    {".if @\nNOP\n.endif", "1"},  {".text @\nJ .", "0x400"},
    {".data @\n.byte 1", "0x40"}, {DATA(".double @"), "1e-3"},
    {DATA(".float -@"), "2"},     {DATA(".fill 2, 8, @"), "1.5"},
    {DATA(".fill @, @, 1"), "4"}, {DATA(".space @\n.byte 1"), "9"},
};

// The code and data as text, or the messages after "refused".
static Buffer outcome(const char *before, const char *text, const char *number, const char *after) {
    Buffer source = {0};
    buffer_printf(&source, ".data 0x100000\n%s\n.data 0x1000\n.text\n", before);
    for (; *text; text++)
        buffer_append(&source, *text == '@' ? number : text, *text == '@' ? strlen(number) : 1);
    buffer_printf(&source, "\n%s\n", after);
    Image image = {0};
    Diagnostics diagnostics = {0};
    Buffer out = {0};
    if (!assemble("test.s", source.data, &(AsmOptions){64, 1 << 30}, &image, &diagnostics)) {
        buffer_add(&out, "refused\n");
        diagnostics_render(&diagnostics, false, &out);
    }
    buffer_add(&out, "code");
    array_each (code, &image.code)
        buffer_printf(&out, " %d,%d,%d,%d,%d,%d,%d,%" PRId64, code->opcode, code->type, code->d,
                      code->a, code->b, code->source, code->delayed, code->constant);
    array_each (segment, &image.segments)
        for (size_t i = 0; i < segment->bytes.length; i++)
            buffer_printf(&out, " %zx=%d", segment->address + i, segment->bytes.data[i]);
    image_free(&image);
    diagnostics_free(&diagnostics);
    buffer_free(&source);
    return out;
}

static bool is_refused(const Buffer *out) {
    return strncmp(out->data, "refused", strlen("refused")) == 0;
}

// Frees `actual`.
static void assert_same(const char *text, const Buffer *expected, Buffer actual) {
    ck_assert_msg(!is_refused(expected) && strcmp(expected->data, actual.data) == 0,
                  "%s: %.400s, and then %.400s", text, expected->data, actual.data);
    buffer_free(&actual);
}

static void assert_names_will_do(const char *text, const char *number) {
    Arena arena = {0};
    Buffer literal = outcome("", text, number, "");
    const char *constant = arena_printf(&arena, ".equ K,%s", number);
    assert_same(text, &literal, outcome(constant, text, "K", ""));
    assert_same(text, &literal, outcome("", text, "K", constant));
    assert_same(text, &literal, outcome(".equ L,K", text, "L", constant));
    buffer_free(&literal);
    arena_free(&arena);
}

TEST_EACH(a_constant_does_for_any_number, COUNT_OF(uses)) {
    assert_names_will_do(uses[_i].text, uses[_i].number);
}

TEST_EACH(a_constant_or_label_does_for_a_literal, COUNT_OF(fields)) {
    const Field *field = &fields[_i];
    Arena arena = {0};
    assert_names_will_do(field->text, arena_printf(&arena, "%" PRId64, field->low));
    const char *number = arena_printf(&arena, "%" PRId64, field->high < 100 ? field->high : 100);
    const char *label = arena_printf(&arena, ".data %s\nX:\n.org 0x200000", number);
    Buffer literal = outcome("", field->text, number, "");
    assert_same(field->text, &literal, outcome(label, field->text, "X", ""));
    assert_same(field->text, &literal, outcome("", field->text, "X", label));
    buffer_free(&literal);
    arena_free(&arena);
}

TEST_EACH(hexadecimal_may_be_negative, COUNT_OF(fields)) {
    const Field *field = &fields[_i];
    Arena arena = {0};
    Buffer decimal = outcome("", field->text, arena_printf(&arena, "%" PRId64, field->low), "");
    const char *hex = field->low < 0 ? arena_printf(&arena, "-0x%" PRIX64, -(uint64_t)field->low)
                                     : arena_printf(&arena, "0X%" PRIx64, (uint64_t)field->low);
    assert_same(field->text, &decimal, outcome("", field->text, hex, ""));
    buffer_free(&decimal);
    arena_free(&arena);
}

TEST_EACH(a_bit_pattern_may_be_unsigned, COUNT_OF(fields)) {
    const Field *field = &fields[_i];
    if (!field->bits)
        return;
    Arena arena = {0};
    Buffer negative = outcome("", field->text, "-2", "");
    const char *pattern =
        arena_printf(&arena, "0x%" PRIx64, (UINT64_MAX >> (64 - field->bits)) - 1);
    Buffer unsigned_form = outcome("", field->text, pattern, "");
    ck_assert_msg(!is_refused(&unsigned_form), "%.400s", unsigned_form.data);
    // These keep the constant as written, and drop its high bits when they run.
    char *wide = strstr(unsigned_form.data, field->bits == 16 ? ",65534" : ",4294967294");
    if (wide) {
        buffer_truncate(&unsigned_form, (size_t)(wide - unsigned_form.data));
        buffer_add(&unsigned_form, ",-2");
    }
    assert_same(field->text, &negative, unsigned_form);
    buffer_free(&negative);
    arena_free(&arena);
}

TEST(an_unsigned_pattern_runs_as_the_negative_number) {
    Run *run = run_source(".data\nX: .word 7\nY:\n.text\nADDI R1,R0,0xFFFFFFFE\nPRINT R1\n"
                          "SEQI R2,R1,0xFFFFFFFE\nPRINT R2\nDIVI R2,R1,0xFFFFFFFF\nPRINT R2\n"
                          "LHI R1,0xFFFF\nPRINT R1\nLA R1,Y\nLW R1,0xFFFFFFFC(R1)\nPRINT R1",
                          "pipeline", OWN_LENGTH);
    ck_assert_str_eq(buffer_text(run->result->output), "-2\n1\n2\n-65536\n7\n");
    run_free(run);
}

static void assert_refused(const char *text, const char *number, const char *message) {
    Arena arena = {0};
    Buffer outcomes[] = {outcome("", text, number, ""),
                         outcome("", text, "K", arena_printf(&arena, ".equ K,%s", number))};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        ck_assert_msg(is_refused(&outcomes[i]) && strstr(outcomes[i].data, message),
                      "%s with %s: %.400s", text, number, outcomes[i].data);
        buffer_free(&outcomes[i]);
    }
    arena_free(&arena);
}

TEST_EACH(nothing_is_truncated, COUNT_OF(fields)) {
    const Field *field = &fields[_i];
    Arena arena = {0};
    uint64_t highest = field->bits ? UINT64_MAX >> (64 - field->bits) : (uint64_t)field->high;
    const char *numbers[] = {arena_printf(&arena, "(%" PRId64 "-1)", field->low),
                             arena_printf(&arena, "(%" PRIu64 "+1)", highest), "0.5",
                             "18446744073709551616", "0x10000000000000005"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        assert_refused(field->text, numbers[i], "error");
    arena_free(&arena);
}

TEST(no_real_or_character_is_truncated) {
    static const char *const texts[] = {
        DATA(".float 1e39"),      DATA(".float 1e-50"), DATA(".double 1e309"),
        DATA(".double 1e-400"),   DATA(".byte 'ab'"),   DATA(".byte '向'"),
        DATA(".ascii \"\\400\""), DATA(".half \"ab\""), "L.S F0,#1e39",
        "ADDVS.S V1,V1,#1e39",    "ADD R32,R0,R0",      "ADD R257,R0,R0",
        "ADD R4294967297,R0,R0"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_refused(texts[i], "0", "error");
}

static void assert_bad_arithmetic_is_named(const char *text) {
    assert_refused(text, "(1/0)", "division by zero");
    assert_refused(text, "(1%0)", "division by zero");
    assert_refused(text, "(1<<64)", "shift count");
    assert_refused(text, "(1>>-1)", "shift count");
    assert_refused(text, "(1<<(1<<40))", "shift count");
    assert_refused(text, "(4<<63)", "64 bits");
}

TEST(bad_arithmetic_is_an_error_everywhere) {
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        assert_bad_arithmetic_is_named(fields[i].text);
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        assert_bad_arithmetic_is_named(uses[i].text);
}

TEST(no_instruction_jumps_to_data) {
    static const char *const targets[] = {"X", "X+4", "K"};
    for (const InstructionInfo *info = instruction_table; info < instruction_table + OPCODE_LIMIT;
         info++) {
        if (!info_has_operand(info, OPERAND_TARGET))
            continue;
        Buffer text = {0};
        buffer_printf(&text, "%.*s ", (int)strcspn(info->spellings, " "), info->spellings);
        for (size_t i = 0; i < info_operand_count(info); i++)
            buffer_printf(&text, "%s%s", i ? "," : "",
                          info->operands[i] == OPERAND_TARGET ? "@" : "R1");
        // The data has the address of the code, so only its being data can tell.
        buffer_add(&text, "\nNOP\n.data 0x100\nX: .word 1, 2\n.equ K,X");
        for (size_t i = 0; i < COUNT_OF(targets); i++) {
            Buffer out = outcome("", text.data, targets[i], "");
            ck_assert_msg(strstr(out.data, "'X' labels data"), "%s: %s", text.data, out.data);
            buffer_free(&out);
        }
        buffer_free(&text);
    }
}

TEST_EACH(no_register_jumps_to_data, 4) {
    Arena arena = {0};
    Run *run = run_source(arena_printf(&arena, ".data\nX: .word 1, 2\n.text\nLA R1,X+%d\n%s R1",
                                       _i % 2 * 4, _i / 2 ? "JR" : "JALR"),
                          "pipeline", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_FAULT);
    ck_assert_ptr_nonnull(
        strstr(run->result->diagnostics.list.items[0].message, "'X', which labels data"));
    run_free(run);
    arena_free(&arena);
}

// An error is part of the first message.
static const struct {
    const char *text;
    int64_t value;
    const char *error;
} constants[] = {
    {"k * MVL + 1", 6 * 64 + 1},
    {"（Ｊ−1）×2", 4},
    {"0b11 << '\\b'", 3 << 8},
    {"J / 2", 1},
    {"2^6", .error = "not a power"},
    {"8 // 2", .error = "unexpected '//'"},
    {"8 ; 2", .error = "unexpected ';'"},
    {"1) + (2", .error = "unexpected ')'"},
    {"1, 2", .error = "operand"},
    {"1\n2", .error = "one line"},
    {"", .error = "operand should follow"},
    {"J ? 1 : 2", .error = "'?'"},
    {"2.5", .error = "whole number"},
    {"R1", .error = "is a register"},
    {"MLV", .error = "not defined"},
    {"9223372036854775808", .error = "signed integer"},
};

TEST_EACH(a_constant_needs_no_program, COUNT_OF(constants)) {
    static const Define defines[] = {{"K", "2*J"}, {"J", "3"}};
    AsmOptions options = {.mvl = 64, .defines = defines, .define_count = COUNT_OF(defines)};
    Diagnostics found = {0};
    uint64_t bits = 0;
    ck_assert(evaluate_constant(constants[_i].text, &options, TYPE_INT64, &bits, &found) ==
              !constants[_i].error);
    if (constants[_i].error)
        ck_assert_msg(strstr(found.list.items[0].message, constants[_i].error), "%s",
                      found.list.items[0].message);
    else
        ck_assert_int_eq((int64_t)bits, constants[_i].value);
    diagnostics_free(&found);
}

TEST(a_label_is_one_name_that_is_no_register) {
    static const char *const good[] = {"X", "a.re", ".L1", "向量", "Rx", "LV", "R1x"};
    static const char *const bad[] = {"",    " X", "X ", "X Y", "X:", "X;",
                                      "X\n", "1X", "r1", "$VM", "Ｘ", "X."};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        ck_assert_msg(is_label_name(good[i], &(AsmOptions){0}), "%s", good[i]);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!is_label_name(bad[i], &(AsmOptions){0}), "%s", bad[i]);
}

TEST(every_spelling_names_its_row) {
    for (size_t opcode = 0; opcode < OPCODE_LIMIT; opcode++)
        for (const char *at = instruction_table[opcode].spellings; at && *at;) {
            int stem = (int)strcspn(at, " *");
            char name[32];
            snprintf(name, sizeof name, "%.*s%s", stem, at, at[stem] == '*' ? "vs" : "");
            InstructionSet set;
            ck_assert_msg(instruction_set_named(name, &(AsmOptions){0}, &set) &&
                              set.sources[opcode],
                          "%s is not found", name);
            at += stem + strspn(at + stem, " *");
        }
}
