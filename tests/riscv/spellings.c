// Usage: riscv_spellings SEED
//
// Writes every row, alias, compressed form and pseudo-instruction, with seeded operands.
#include "isa/riscv/compressed.h"
#include "isa/riscv/names.h"
#include "isa/riscv/riscv.h"
#include "isa/support/random.h"

#include <inttypes.h>
#include <stdio.h>

enum { TIMES = 8, BRANCH_LINES = 20 };

typedef struct {
    Random random;
    int64_t line;
} Writer;

// A register is never x0, with which a compressed form is only a hint.
static uint32_t random_word(Writer *writer, const RvSyntax *syntax, uint32_t word) {
    for (const uint8_t *operand = syntax->operands; *operand; operand++) {
        const RvOperandInfo *info = &riscv_operands[*operand];
        bool is_set = *operand == ARG_BEFORE || *operand == ARG_AFTER;
        bool rounds = *operand == ARG_ROUNDING;
        int64_t value = random_between(&writer->random, is_set ? 1 : info->low, info->high);
        if (*operand == ARG_IDLE_ROUNDING || (rounds && !*riscv_rounding_names[value]))
            value = 0;
        if ((*operand == ARG_VTYPE10 || *operand == ARG_VTYPE11) && value % 3)
            value &= 0xdf;
        word |= riscv_place_operand(*operand, (int32_t)value);
        if (info->file == FILE_NUMBER && info->fields & FIELD_1 && strchr(info->syntax, '('))
            word |= (uint32_t)random_next(&writer->random) & FIELD_1;
    }
    return word;
}

static void write_line(Writer *writer, const RvSyntax *syntax, uint32_t word) {
    char target[32];
    int64_t line = writer->line + random_between(&writer->random, -BRANCH_LINES, BRANCH_LINES);
    snprintf(target, sizeof target, "L%" PRId64, line < 0 ? 0 : line);
    Buffer text = {0};
    riscv_print_as(syntax, word, target, &text);
    printf("L%" PRId64 ":\n    %s\n", writer->line++, text.data);
    buffer_free(&text);
}

static void write_syntax(Writer *writer, const RvSyntax *syntax, uint32_t match) {
    uint32_t major = match & 0x7f;
    if (major == 0x0b || major == 0x2b || major == 0x5b || major == 0x7b) // custom
        return;
    for (int i = 0; i < TIMES; i++)
        write_line(writer, syntax, random_word(writer, syntax, match));
}

// With x0 or a zero where none is implied, a form is only a hint, or is another form.
static bool is_usual(const RvShort *form, const RvSyntax *syntax, uint32_t half) {
    uint32_t word = riscv_expand(half);
    for (const uint8_t *operand = syntax->operands; *operand; operand++)
        if (!riscv_operand_value(*operand, word))
            return false;
    return word && (word & ~riscv_operand_fields(&riscv_rows[form->opcode].syntax)) ==
                       riscv_rows[form->opcode].syntax.match;
}

static void write_short(Writer *writer, const RvShort *form) {
    RvSyntax syntax = riscv_short_syntax(form);
    for (int written = 0; written < TIMES;) {
        uint32_t half =
            form->match | ((uint16_t)random_next(&writer->random) & ~(uint32_t)form->mask);
        if (is_usual(form, &syntax, half)) {
            write_line(writer, &syntax, riscv_expand(half));
            written++;
        }
    }
}

// Runs of like bits, at any place, reach every way of building a constant.
static void write_constants(Writer *writer) {
    for (int i = 0; i < 500; i++) {
        uint64_t bits = random_next(&writer->random) >> random_between(&writer->random, 0, 63);
        bits <<= i % 2 ? random_between(&writer->random, 0, 63) : 0;
        printf("    li a%d, 0x%" PRIx64 "\n", i % 8, i % 4 < 2 ? bits : ~bits);
    }
}

int main(int count, char **arguments) {
    Writer writer = {{count > 1 ? strtoull(arguments[1], NULL, 10) : 1}};
    for (const RvRow *row = riscv_rows + 1; row < riscv_rows + RV_COUNT; row++)
        write_syntax(&writer, &row->syntax, row->syntax.match);
    for (const RvAlias *alias = riscv_aliases; alias < riscv_aliases + riscv_alias_count; alias++)
        write_syntax(&writer, &alias->syntax,
                     alias->syntax.match | riscv_rows[alias->opcode].syntax.match);
    for (size_t i = 0; i < riscv_short_count; i++)
        write_short(&writer, &riscv_shorts[i]);
    for (int i = 0; i <= BRANCH_LINES; i++)
        write_line(&writer, &riscv_rows[RV_ecall].syntax, 0);
    write_constants(&writer);
    return 0;
}
