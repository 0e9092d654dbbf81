// From a mnemonic to the ways that it can be written, and to the instructions that it can mean.
#include "asm/riscv/riscv.h"

#include <strings.h>

static void add_form(Assembler *as, const RvSyntax *syntax, RvOpcode opcode, Form form) {
    form.syntax = syntax;
    form.word = syntax->match | riscv_rows[opcode].syntax.match;
    Form *added = arena_duplicate(&as->arena, &form, sizeof form);
    Form *last = names_find(&riscv(as)->forms, syntax->spelling);
    // A pseudo-instruction that takes an immediate looks like an alias, and must hide it.
    if (!last || (form.expand &&
                  (riscv_takes(syntax, ARG_IMM12) || riscv_takes(syntax, ARG_SIMM5_PLUS_1)))) {
        added->next = last;
        names_set(&riscv(as)->forms, syntax->spelling, added);
        return;
    }
    while (last->next)
        last = last->next;
    last->next = added;
}

static void list_forms(Assembler *as) {
    for (RvOpcode opcode = RV_illegal + 1; opcode < RV_COUNT; opcode++)
        add_form(as, &riscv_rows[opcode].syntax, opcode, (Form){0});
    for (const RvAlias *alias = riscv_aliases; alias < riscv_aliases + riscv_alias_count; alias++)
        add_form(as, &alias->syntax, alias->opcode, (Form){0});
    for (const RvShort *form = riscv_shorts; form < riscv_shorts + riscv_short_count; form++) {
        RvSyntax *syntax = arena_allocate(&as->arena, sizeof *syntax);
        *syntax = riscv_short_syntax(form);
        add_form(as, syntax, form->opcode, (Form){.short_form = form});
    }
    for (const Pseudo *row = riscv_pseudos; row < riscv_pseudos + riscv_pseudo_count; row++)
        add_form(as, &row->syntax, row->opcode, (Form){.expand = row->expand});
}

// The value of `.rl`, `.aq` or `.aqrl`, or 0.
static int ordering_of(const char *suffix) {
    for (int i = 1; suffix && i < (int)COUNT_OF(riscv_ordering_names); i++)
        if (strcasecmp(suffix, riscv_ordering_names[i]) == 0)
            return i;
    return 0;
}

const Form *riscv_find_forms(Assembler *as, const char *mnemonic, uint32_t *ordering) {
    if (!riscv(as)->forms.count)
        list_forms(as);
    const Form *forms = names_find(&riscv(as)->forms, mnemonic);
    const char *suffix = forms ? NULL : strrchr(mnemonic, '.');
    *ordering = riscv_place_operand(ARG_ORDERING, ordering_of(suffix));
    if (!suffix || !*ordering)
        return forms;
    forms = names_find(&riscv(as)->forms,
                       arena_copy(&as->arena, mnemonic, (size_t)(suffix - mnemonic)));
    return forms && riscv_takes(forms->syntax, ARG_ORDERING) ? forms : NULL;
}

const char *riscv_mnemonic_at(size_t index, uint16_t *opcode) {
    if (index < RV_COUNT - 1) {
        *opcode = (uint16_t)(index + 1);
        return riscv_rows[*opcode].syntax.spelling;
    }
    if ((index -= RV_COUNT - 1) < riscv_alias_count) {
        *opcode = riscv_aliases[index].opcode;
        return riscv_aliases[index].syntax.spelling;
    }
    if ((index -= riscv_alias_count) < riscv_pseudo_count) {
        *opcode = riscv_pseudos[index].opcode;
        return riscv_pseudos[index].syntax.spelling;
    }
    if ((index -= riscv_pseudo_count) >= riscv_short_count)
        return NULL;
    *opcode = riscv_shorts[index].opcode;
    return riscv_shorts[index].spelling;
}

// Without its ending a mnemonic names the family: `vfadd` is vfadd.vv and vfadd.vf. A row's own
// name means that row alone, so that `add` is not addi.
bool riscv_name_instructions(const char *mnemonic, InstructionSet *set) {
    size_t length = strlen(mnemonic);
    bool is_named = false;
    uint16_t opcode = 0;
    const char *spelling = NULL;
    for (size_t i = 0; (spelling = riscv_mnemonic_at(i, &opcode)); i++) {
        if (i == RV_COUNT - 1 && is_named)
            break;
        if (strncasecmp(spelling, mnemonic, length) != 0 ||
            (spelling[length] && (spelling[length] != '.' || length == 1)))
            continue;
        set->sources[opcode] = UINT8_MAX;
        is_named = true;
    }
    return is_named;
}
