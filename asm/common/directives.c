// The table of directives, and those that steer sections.
#include "asm/common/assembler.h"

#include "isa/support/limits.h"
#include "isa/support/suggest.h"

#include <strings.h>

uint64_t current_address(const Assembler *as) {
    return as->in_data ? as->data_address : as->image.code_address + as->code_size;
}

void place_leading_labels(Assembler *as) {
    if (as->code_size)
        return;
    array_each (symbol, &as->defined)
        if ((*symbol)->definition == DEFINED_LABEL && (*symbol)->label.kind == SYMBOL_CODE)
            (*symbol)->value.integer = as->image.code_address;
}

void extend_code(Assembler *as, unsigned size) {
    place_leading_labels(as);
    as->code_size += size;
}

// Before the first instruction this sets where code begins. Later it skips ahead.
static void move_code_address(Assembler *as, const Expr *operand, uint64_t address) {
    const Target *target = as->notation->target;
    uint64_t current = current_address(as);
    if (address % target->code_alignment)
        error_in(as, operand, "a code address is a multiple of %u", target->code_alignment);
    else if (!as->code_size)
        as->image.code_address = address;
    else if (address < current)
        error_in(as, operand, "the code has already reached 0x%llx", (unsigned long long)current);
    else
        target->pad_code(as, operand->line, address - current);
}

enum { SECTION_TEXT, SECTION_DATA, SECTION_SAME };

static void set_section(Assembler *as, const Statement *statement, int section) {
    if (section != SECTION_SAME)
        as->in_data = section == SECTION_DATA;
    as->has_data |= as->in_data;
    Integer highest = as->in_data ? (Integer)as->options->memory_bytes
                                  : LIMIT_MEMORY_BYTES - 2LL * LIMIT_INSTRUCTIONS *
                                                             as->notation->target->code_alignment;
    int64_t address = 0;
    if (!statement->operands ||
        !evaluate_now(as, statement->operands, 0, highest, "an address", &address))
        return;
    if (as->in_data)
        move_data_address(as, (uint64_t)address);
    else
        move_code_address(as, statement->operands, (uint64_t)address);
}

static void align(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    int64_t exponent = 0;
    if (evaluate_now(as, statement->operands, 0, 24, "an alignment's exponent", &exponent) &&
        as->in_data)
        align_data(as, 1ULL << exponent);
}

static void set_constant(Assembler *as, const Statement *statement, int may_repeat) {
    define_constant(as, statement->operands, statement->operands->next, may_repeat);
}

static void ignore(Assembler *as, const Statement *statement, int unused) {
    (void)as, (void)statement, (void)unused;
}

static void fail(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    const Expr *message = statement->operands;
    error_at(as, statement->line, statement->name_span, "%s",
             message->kind == EXPR_STRING ? message->text : "stopped by .error");
}

// The machine is chosen before anything is assembled (machine_line_of), so only one line can count.
static void note_machine(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    const Line *line = statement->line;
    if (as->options->sandbox)
        error_at(as, line, statement->name_span, "a graded program cannot choose its machine");
    else if (as->has_machine_line || as->nesting)
        error_at(as, line, statement->name_span,
                 "a program has one .machine line, outside any macro, block or included file");
    as->has_machine_line = true;
}

static const Directive directives[] = {
    {".text", set_section, SECTION_TEXT, 0, 1},
    {".code", set_section, SECTION_TEXT, 0, 1},
    {".data", set_section, SECTION_DATA, 0, 1},
    {".org", set_section, SECTION_SAME, 1, 1},
    {".align", align, 0, 1, 1},
    {".byte", emit_integers, 1, 1, ANY_NUMBER},
    {".half", emit_integers, 2, 1, ANY_NUMBER},
    {".short", emit_integers, 2, 1, ANY_NUMBER},
    {".word", emit_integers, 0, 1, ANY_NUMBER},
    {".word16", emit_integers, 2, 1, ANY_NUMBER},
    {".word32", emit_integers, 4, 1, ANY_NUMBER},
    {".word64", emit_integers, 8, 1, ANY_NUMBER},
    {".int", emit_integers, 4, 1, ANY_NUMBER},
    {".long", emit_integers, 4, 1, ANY_NUMBER},
    {".dword", emit_integers, 8, 1, ANY_NUMBER},
    {".quad", emit_integers, 8, 1, ANY_NUMBER},
    {".float", emit_reals, 4, 1, ANY_NUMBER},
    {".single", emit_reals, 4, 1, ANY_NUMBER},
    {".double", emit_reals, 8, 1, ANY_NUMBER},
    {".ascii", emit_strings, false, 1, ANY_NUMBER},
    {".asciiz", emit_strings, true, 1, ANY_NUMBER},
    {".asciz", emit_strings, true, 1, ANY_NUMBER},
    {".string", emit_strings, true, 1, ANY_NUMBER},
    {".space", emit_space, 0, 1, 2},
    {".fill", emit_fill, 0, 1, 3},
    {".equ", set_constant, false, 2, 2},
    {".set", set_constant, true, 2, 2},
    {".global", ignore, 0, 1, ANY_NUMBER},
    {".globl", ignore, 0, 1, ANY_NUMBER},
    {".end", ignore, 0, 0, 1},
    {".include", include_file, 0, 1, 1},
    {".error", fail, 0, 1, 1},
    {".machine", note_machine, 0, 0, ANY_NUMBER},
    // expand.c reads these with their blocks.
    {".macro", ignore, 0, 1, ANY_NUMBER},
    {".endm", ignore, 0, 0, 0},
    {".rept", ignore, 0, 1, 1},
    {".endr", ignore, 0, 0, 0},
    {".if", ignore, 0, 1, 1},
    {".elseif", ignore, 0, 1, 1},
    {".else", ignore, 0, 0, 0},
    {".endif", ignore, 0, 0, 0},
};

const char *directive_at(const Target *target, size_t index) {
    if (index < COUNT_OF(directives))
        return directives[index].name;
    index -= COUNT_OF(directives);
    return index < target->directive_count ? target->directives[index].name
                                           : block_directive_at(index - target->directive_count);
}

static const Directive *find_among(const Directive *rows, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (rows[i].name[1] == (name[1] | 0x20) && strcasecmp(rows[i].name, name) == 0)
            return &rows[i];
    return NULL;
}

static const Directive *find_directive(const Assembler *as, const char *name) {
    const Target *target = as->notation->target;
    const Directive *own = find_among(target->directives, target->directive_count, name);
    return own ? own : find_among(directives, COUNT_OF(directives), name);
}

int directive_operands_needed(const Assembler *as, const char *name) {
    const Directive *directive = find_directive(as, name);
    return directive ? directive->fewest : -1;
}

bool directive_lists_numbers(const Assembler *as, const char *name) {
    const Directive *directive = find_directive(as, name);
    return directive && (directive->run == emit_integers || directive->run == emit_reals);
}

static bool lays_out_data(const Directive *directive) {
    return directive && (directive->run == emit_integers || directive->run == emit_reals ||
                         directive->run == emit_strings || directive->run == emit_space ||
                         directive->run == emit_fill);
}

void follow_code_with_data(Assembler *as, const Line *line, size_t head) {
    const Token *token = &as->tokens.items[head];
    if (as->in_data || !as->code_size || token->kind != TOKEN_HEAD ||
        line->text[token->span.begin] != '.' ||
        !lays_out_data(find_directive(as, span_text(as, line, token->span))))
        return;
    Symbol *above = as->defined.count ? *array_last(&as->defined) : NULL;
    bool takes_label_above = !head && above && above->definition == DEFINED_LABEL && above->line &&
                             above->label.kind == SYMBOL_CODE &&
                             above->value.integer == current_address(as);
    as->in_data = as->has_data = true;
    if (!takes_label_above)
        return;
    above->label.kind = SYMBOL_DATA;
    above->value.integer = as->data_address;
    open_data_label(as, above);
}

static void report_unknown_directive(Assembler *as, const Statement *statement) {
    error_at(as, statement->line, statement->name_span, "unknown directive '%s'", statement->name);
    Suggestion nearest = suggestion_for(statement->name);
    for (size_t i = 0; i < COUNT_OF(directives) + as->notation->target->directive_count; i++)
        suggestion_offer(&nearest, directive_at(as->notation->target, i));
    if (suggestion_likely(&nearest))
        hint(as, "did you mean %s?", nearest.best);
}

void run_directive(Assembler *as, const Statement *statement) {
    const Directive *directive = find_directive(as, statement->name);
    int count = (int)statement->operand_count;
    if (!directive)
        report_unknown_directive(as, statement);
    else if (count < directive->fewest)
        error_at(as, statement->line, statement->span, "%s needs %s%d operand%s", directive->name,
                 directive->most == directive->fewest ? "" : "at least ", directive->fewest,
                 directive->fewest == 1 ? "" : "s");
    else if (directive->most != ANY_NUMBER && count > directive->most)
        error_at(as, statement->line, statement->span, "%s takes at most %d operand%s",
                 directive->name, directive->most, directive->most == 1 ? "" : "s");
    else
        directive->run(as, statement, directive->argument);
}
