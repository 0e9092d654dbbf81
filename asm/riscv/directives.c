// GNU's directives, where they differ from the common ones. tokens.c drops those without effect.
#include "asm/riscv/riscv.h"

enum { LARGEST_ALIGNMENT_EXPONENT = 24 };

static void enter_named(Assembler *as, const char *name, bool is_code) {
    static const char *const unloaded[] = {".debug",    ".zdebug", ".note",   ".comment",
                                           ".eh_frame", ".llvm",   ".riscv.", ".gcc_except",
                                           ".stab",     ".GCC."};
    Section *section = riscv_section(as, name, is_code);
    for (size_t i = 0; i < COUNT_OF(unloaded); i++)
        section->is_discarded |= starts_with(name, unloaded[i]);
    as->has_data |= !section->is_code && !section->is_discarded && !section->is_library &&
                    !strstr(name, "rodata");
    riscv_enter_section(as, section);
}

// As in RARS, an operand is the section's address. A small one is GNU's subsection.
static void enter_usual(Assembler *as, const Statement *statement, int is_code) {
    const char *name = is_code ? ".text" : statement->name;
    int64_t address = 0;
    if (statement->operands &&
        !evaluate_now(as, statement->operands, 0, (Integer)as->options->memory_bytes, "an address",
                      &address))
        return;
    if (address)
        name = arena_printf(&as->arena, "%s %lld", name, (long long)address);
    Section *section = riscv_section(as, name, is_code);
    if (address >= LOWEST_ADDRESS) {
        section->is_fixed = true;
        section->address = (uint64_t)address;
    }
    enter_named(as, name, is_code);
}

static const char *operand_text(const Statement *statement) {
    return after_blanks(statement->line->text + statement->name_span.end);
}

static void enter_section(Assembler *as, const Statement *statement, int pushes) {
    const char *text = operand_text(statement);
    text += *text == '"';
    const char *name = arena_copy(&as->arena, text, strcspn(text, "\", \t"));
    if (!*name) {
        error_at(as, statement->line, statement->span, "%s needs a name", statement->name);
        return;
    }
    const char *comma = strchr(text, ',');
    const char *flags = comma && *after_blanks(comma + 1) == '"' ? after_blanks(comma + 1) + 1 : "";
    if (starts_with(name, ".init_array") || starts_with(name, ".ctors"))
        error_at(as, statement->line, statement->span,
                 "constructors are not run from source; link the program and run the ELF file");
    if (pushes)
        arena_push(&as->arena, &riscv(as)->pushed_sections, riscv(as)->section);
    enter_named(as, name,
                starts_with(name, ".text") || strcmp(name, ".init") == 0 ||
                    memchr(flags, 'x', strcspn(flags, "\"")));
}

static void go_back(Assembler *as, const Statement *statement, int pops) {
    Riscv *own = riscv(as);
    Section *section = !pops ? own->section_before
                       : own->pushed_sections.count
                           ? own->pushed_sections.items[--own->pushed_sections.count]
                           : NULL;
    if (section)
        riscv_enter_section(as, section);
    else
        error_at(as, statement->line, statement->span, "there is no section to go back to");
}

static void fill(Assembler *as, const Statement *statement, uint64_t size, Expr *filling) {
    if (!filling || !size || is_known_to_be(as, filling, 0)) {
        riscv_pad(as, statement->line, size);
        return;
    }
    Statement space = *statement;
    space.operands = riscv_number(as, statement->line, statement->span, size);
    space.operands->next = filling;
    emit_space(as, &space, 0);
}

static bool read_alignment(Assembler *as, const Expr *operand, bool in_bytes, uint64_t *alignment) {
    int64_t number = 0;
    if (!evaluate_now(as, operand, 0,
                      in_bytes ? 1 << LARGEST_ALIGNMENT_EXPONENT : LARGEST_ALIGNMENT_EXPONENT,
                      in_bytes ? "an alignment" : "an alignment's exponent", &number))
        return false;
    *alignment = !in_bytes ? 1ULL << number : number ? (uint64_t)number : 1;
    return !(*alignment & (*alignment - 1)) ||
           error_in(as, operand, "an alignment is a power of 2");
}

static void align(Assembler *as, const Statement *statement, int in_bytes) {
    Expr *filling = statement->operands->next;
    uint64_t alignment = 1;
    int64_t most = 0;
    if (!read_alignment(as, statement->operands, in_bytes, &alignment) ||
        (filling && filling->next &&
         !evaluate_now(as, filling->next, 0, INT32_MAX, "a size", &most)))
        return;
    uint64_t size = riscv_padding_for(as, alignment);
    if (!most || size <= (uint64_t)most)
        fill(as, statement, size, filling);
}

// The operand is a label's offset in the section, or the label's address.
static void move_ahead(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    const Section *section = riscv(as)->section;
    int64_t place = 0;
    Value value;
    if (!evaluate_now(as, statement->operands, 0, (Integer)as->options->memory_bytes, "an offset",
                      &place))
        return;
    bool is_address = (peek_value(as, statement->operands, &value) && value.label) ||
                      *operand_text(statement) == '.';
    uint64_t address = (uint64_t)place + (is_address ? 0 : section->address);
    if (address >= current_address(as))
        fill(as, statement, address - current_address(as), statement->operands->next);
    else
        error_in(as, statement->operands, "the section already has %llu bytes",
                 (unsigned long long)(current_address(as) - section->address));
}

static bool is_name(Assembler *as, const Expr *operand) {
    return (operand->kind == EXPR_NAME && !operand->bracket) ||
           error_in(as, operand, "expected a name");
}

static void set_linkage(Assembler *as, const Statement *statement, int linkage) {
    for (const Expr *name = statement->operands; name && is_name(as, name); name = name->next)
        arena_push(&as->arena, &riscv(as)->exports, (Export){name, (Linkage)linkage});
}

// Several files may each reserve one common block.
static void reserve(Assembler *as, const Statement *statement, int is_shared) {
    const Expr *name = statement->operands;
    Expr *size = name->next;
    uint64_t alignment = 16;
    if (!is_name(as, name) || (size->next && !read_alignment(as, size->next, true, &alignment)))
        return;
    Section *section = riscv(as)->section;
    size->next = NULL;
    enter_named(as, ".bss", false);
    riscv_pad(as, statement->line, riscv_padding_for(as, alignment));
    define_label(as, statement->line, name->span);
    emit_space(as, &(Statement){statement->line, statement->span, .operands = size}, 0);
    riscv_enter_section(as, section);
    if (is_shared)
        arena_push(&as->arena, &riscv(as)->exports, (Export){name, LINK_WEAK});
}

static void note_size(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    if (is_name(as, statement->operands))
        arena_push(&as->arena, &riscv(as)->sizes, statement->operands);
}

void riscv_define(Assembler *as, const Statement *statement, int may_repeat) {
    Expr *name = statement->operands;
    Expr *value = name->next;
    if (riscv(as)->section->is_discarded || !is_name(as, name))
        return;
    bool is_register = riscv_register_in(value) != REGISTER_SINK && !value->symbol;
    if (is_register || names_find(&riscv(as)->register_aliases, name->text))
        names_set(&riscv(as)->register_aliases, name->text, is_register ? name : NULL);
    if (!is_register)
        define_constant(as, name, value, may_repeat);
}

// The other options choose encodings and extensions, which are fixed here.
static void set_option(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    Riscv *own = riscv(as);
    const char *option = operand_text(statement);
    if (starts_with(option, "relax") || starts_with(option, "norelax"))
        own->relaxes = *option == 'r';
    else if (starts_with(option, "push"))
        arena_push(&as->arena, &own->pushed_options, own->relaxes);
    else if (starts_with(option, "pop") && own->pushed_options.count)
        own->relaxes = own->pushed_options.items[--own->pushed_options.count];
    else if (starts_with(option, "pop"))
        error_at(as, statement->line, statement->span, "there is no `.option push` above");
}

static void leave_macro(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    as->is_leaving_macro = statement->line->caller ||
                           error_at(as, statement->line, statement->span, "this is in no macro");
}

static void remove_macro(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    if (is_name(as, statement->operands))
        names_set(&as->macros, statement->operands->text, NULL);
}

static void warn(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    const Expr *message = statement->operands;
    warn_at(as, statement->line, statement->name_span, "%s",
            message->kind == EXPR_STRING ? message->text : "warned by .warning");
}

const Directive riscv_directives[] = {
    {".text", enter_usual, true, 0, 1},
    {".code", enter_usual, true, 0, 1},
    {".data", enter_usual, false, 0, 1},
    {".rodata", enter_usual, false, 0, 1},
    {".bss", enter_usual, false, 0, 1},
    {".section", enter_section, false, 0, 0},
    {".pushsection", enter_section, true, 0, 0},
    {".popsection", go_back, true, 0, 0},
    {".previous", go_back, false, 0, 0},
    {".align", align, false, 1, 3},
    {".p2align", align, false, 1, 3},
    {".balign", align, true, 1, 3},
    {".org", move_ahead, 0, 1, 2},
    {".2byte", emit_integers, 2, 1, ANY_NUMBER},
    {".hword", emit_integers, 2, 1, ANY_NUMBER},
    {".4byte", emit_integers, 4, 1, ANY_NUMBER},
    {".8byte", emit_integers, 8, 1, ANY_NUMBER},
    {".zero", emit_space, 0, 1, 2},
    {".skip", emit_space, 0, 1, 2},
    {".comm", reserve, true, 2, 3},
    {".common", reserve, true, 2, 3},
    {".lcomm", reserve, false, 2, 3},
    {".globl", set_linkage, LINK_GLOBAL, 1, ANY_NUMBER},
    {".global", set_linkage, LINK_GLOBAL, 1, ANY_NUMBER},
    {".weak", set_linkage, LINK_WEAK, 1, ANY_NUMBER},
    {".local", set_linkage, LINK_LOCAL, 1, ANY_NUMBER},
    {".size", note_size, 0, 2, 2},
    {".set", riscv_define, true, 2, 2},
    {".equ", riscv_define, true, 2, 2},
    {".eqv", riscv_define, false, 2, 2},
    {".equiv", riscv_define, false, 2, 2},
    {".option", set_option, 0, 0, 0},
    {".insn", riscv_read_raw_instruction, 0, 1, 8},
    {".exitm", leave_macro, 0, 0, 0},
    {".purgem", remove_macro, 0, 1, 1},
    {".warning", warn, 0, 1, 1},
};

_Static_assert(COUNT_OF(riscv_directives) == RISCV_DIRECTIVE_COUNT, "the count is in riscv.h");
