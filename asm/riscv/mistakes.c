// Says what is wrong with an instruction, and what may have been meant.
#include "asm/riscv/riscv.h"

#include "isa/support/suggest.h"

#include <ctype.h>
#include <fnmatch.h>
#include <strings.h>

#define OTHER_EXTENSION(name)                                                                      \
    "it belongs to " name ", and this machine is RV64GCV; compile with -march=rv64gcv"

// Each pattern of the shell's kind has a blank after it. The first row that fits speaks.
static const struct {
    const char *patterns, *advice;
} foreign_words[] = {
    {"th.v* ", "this is T-Head's RVV 0.7.1; drop `th.` and write RVV 1.0"},
    {"vl[bhwe].v vl[bhw]u.v vs[bhwe].v vl[bhwe]ff.v vl[bhw]uff.v ",
     "this is RVV 0.7.1; in 1.0 the name has the element's bits, as in vle32.v and vse32.v"},
    {"vls[bhwe].v vls[bhw]u.v vss[bhwe].v ",
     "this is RVV 0.7.1; in 1.0 write as in vlse32.v and vsse32.v"},
    {"vlx[bhwe].v vlx[bhw]u.v vsx[bhwe].v vsux[bhwe].v v[ls]xei*.v ",
     "this is an early RVV; in 1.0 write as in vluxei32.v and vsoxei32.v"},
    {"v[ls]*seg[2-8][bhwe].v v[ls]*seg[2-8][bhw]u.v ",
     "this is RVV 0.7.1; in 1.0 write as in vlseg2e32.v"},
    {"vnsr[al].v[vxi] vnclip.v[vxi] vnclipu.v[vxi] vfncvt.*.v ",
     "this is RVV 0.7.1; in 1.0 a narrowing instruction ends in .wv, .wx, .wi or .w"},
    {"vmpopc.m vmfirst.m ", "this is RVV 0.7.1; in 1.0 they are vcpop.m and vfirst.m"},
    {"vext.x.v ", "this is RVV 0.7.1; in 1.0 use vslidedown.vx and vmv.x.s"},
    {"vsub.vi vfsub.vi ", "there is no such form; add the negative, or use a register"},
    {"subi subiw ", "add the negative, as in `addi a0, a0, -1`"},
    {"muli divi remi ", "put the constant in a register with li"},
    {"move ", "RISC-V's name for it is mv"},
    {"syscall halt trap ",
     "a program ends with `li a7, 93` and `ecall`, or by returning from main"},
    {"rdcycleh rdtimeh rdinstreth c.jal c.f[ls]w c.f[ls]wsp ",
     "only RV32 has it, and this machine is RV64"},
    {"sh[123]add sh[123]add.uw add.uw slli.uw ", OTHER_EXTENSION("Zba")},
    {"andn orn xnor c[lt]z c[lt]zw cpop cpopw max maxu min minu ro[lr] ro[lr]w rori roriw rev8 "
     "orc.b ",
     OTHER_EXTENSION("Zbb")},
    {"bclr bclri bext bexti binv binvi bset bseti ", OTHER_EXTENSION("Zbs")},
    {"clmul clmul[hr] ", OTHER_EXTENSION("Zbc")},
    {"czero.* ", OTHER_EXTENSION("Zicond")},
    {"f[ls]h f*.h f*.h.* ", OTHER_EXTENSION("Zfh")},
    {"f[ls]q f*.q f*.q.* ", OTHER_EXTENSION("Q")},
    {"fli.? fminm.? fmaxm.? fround*.? ", OTHER_EXTENSION("Zfa")},
    {"vandn.* vbrev*.v vrev8.v vc[lt]z.v vcpop.v vro[lr].* vwsll.* ", OTHER_EXTENSION("Zvbb")},
    {"vaes* vsha2* vsm[34]* vghsh.* vgmul.* vclmul* ",
     OTHER_EXTENSION("the vector cryptography extensions")},
    {"cbo.* prefetch.* ", OTHER_EXTENSION("the cache-block extensions")},
};

static const char *advice_on_foreign(Assembler *as, const char *mnemonic) {
    char *lower = arena_string(&as->arena, mnemonic);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (size_t i = 0; i < COUNT_OF(foreign_words); i++)
        for (const char *at = foreign_words[i].patterns; *at; at = strchr(at, ' ') + 1) {
            char pattern[32] = "";
            memcpy(pattern, at, strcspn(at, " "));
            if (fnmatch(pattern, lower, 0) == 0)
                return foreign_words[i].advice;
        }
    return NULL;
}

// Lists the mnemonics that differ from this one only after their first dot.
static void list_family(const char *mnemonic, Buffer *out) {
    enum { LONGEST_LIST = 70 };
    size_t stem = strcspn(mnemonic, ".");
    uint16_t opcode = 0;
    const char *previous = "";
    const char *spelling = NULL;
    for (size_t i = 0; stem > 1 && (spelling = riscv_mnemonic_at(i, &opcode)); i++) {
        if (strncasecmp(spelling, mnemonic, stem) != 0 || spelling[stem] != '.' ||
            strcasecmp(spelling, mnemonic) == 0 || strcmp(spelling, previous) == 0)
            continue;
        buffer_printf(out, "%s%s", out->length ? ", " : "", spelling);
        previous = spelling;
    }
    if (out->length > LONGEST_LIST)
        buffer_truncate(out, 0);
}

static void suggest_mnemonic(Assembler *as, const Statement *statement) {
    FREED_BY(buffer_free) Buffer family = {0};
    list_family(statement->name, &family);
    Suggestion nearest = suggestion_for(statement->name);
    uint16_t opcode = 0;
    for (size_t i = 0; riscv_mnemonic_at(i, &opcode); i++)
        suggestion_offer(&nearest, riscv_mnemonic_at(i, &opcode));
    if (family.length)
        hint(as, "did you mean %s%s?", strchr(family.data, ',') ? "one of " : "", family.data);
    else if (suggestion_likely(&nearest))
        hint(as, "did you mean %s?", nearest.best);
    else if (!statement->operands)
        hint(as, "a label ends in a colon");
}

void riscv_report_unknown(Assembler *as, const Statement *statement) {
    error_at(as, statement->line, statement->name_span, "unknown instruction '%s'",
             statement->name);
    if (!as->diagnostics.last_was_kept)
        return;
    const char *advice = advice_on_foreign(as, statement->name);
    if (advice)
        hint(as, "%s", advice);
    else if (as->follows_semicolon)
        hint(as, "a comment starts with #; a semicolon starts another statement");
    else
        suggest_mnemonic(as, statement);
}

static const char *description_of(RvOperand operand) {
    switch (riscv_operands[operand].file) {
    case FILE_X: return "an integer register, such as a0";
    case FILE_F: return "a floating-point register, such as fa0";
    case FILE_V: return "a vector register, v0 to v31";
    default: break;
    }
    switch (operand) {
    case ARG_LOAD_ADDRESS:
    case ARG_STORE_ADDRESS: return "an address, such as 8(a0)";
    case ARG_BASE: return "an address in a register, such as (a0)";
    case ARG_BRANCH:
    case ARG_JUMP: return "a label";
    case ARG_CSR: return "a control register, such as vl";
    case ARG_VTYPE10:
    case ARG_VTYPE11: return "a part of the vector type";
    case ARG_BEFORE:
    case ARG_AFTER: return "some of i, o, r and w";
    case ARG_V0: return "v0";
    case ARG_MASK: return "v0.t";
    case ARG_ROUNDING:
    case ARG_IDLE_ROUNDING: return "a rounding mode: rne, rtz, rdn, rup, rmm or dyn";
    default: return "a number";
    }
}

static void hint_at_forms(Assembler *as, const Form *forms) {
    enum { MOST_SHOWN = 3 };
    FREED_BY(buffer_free) Buffer list = {0};
    FREED_BY(buffer_free) Buffer one = {0};
    for (int shown = 0; forms && shown < MOST_SHOWN; forms = forms->next, shown++) {
        buffer_truncate(&one, 0);
        buffer_printf(&one, "`%s%s", forms->syntax->spelling, *forms->syntax->operands ? " " : "");
        riscv_print_operands(forms->syntax, &one);
        buffer_add_char(&one, '`');
        if (!strstr(buffer_text(&list), one.data))
            buffer_printf(&list, "%s%s", list.length ? " or " : "", one.data);
    }
    hint(as, "write %s", buffer_text(&list));
}

// The mnemonic that takes this kind of operand there: vadd.vx for vadd.vv, add for addi, or vsetvli
// for vsetivli. NULL if there is none.
static const char *sibling_for(Assembler *as, const char *mnemonic, const Expr *found) {
    Register id = riscv_register_in(found);
    int kind = id < REGISTER_F0 ? 'x' : id < REGISTER_V0 ? 'f' : id < REGISTER_VM ? 'v' : 'i';
    char *sibling = arena_printf(&as->arena, "%s ", mnemonic);
    size_t length = strlen(mnemonic);
    char *dot = strchr(sibling, '.');
    if (strncmp(mnemonic, "vset", 4) == 0)
        return kind == 'i' && found->kind != EXPR_NAME ? "vsetivli"
               : kind == 'x'                           ? "vsetvli"
                                                       : NULL;
    if (*mnemonic == 'v' && dot && strlen(dot) > 3)
        dot[dot[2] == '.' ? 3 : 2] = (char)kind;
    else if (kind == 'x' && strchr(sibling + 1, 'i'))
        memmove(strrchr(sibling, 'i'), strrchr(sibling, 'i') + 1, strlen(strrchr(sibling, 'i')));
    sibling[strcspn(sibling, " ")] = '\0';
    uint32_t ordering = 0;
    return length && riscv_find_forms(as, sibling, &ordering) ? sibling : NULL;
}

// False if there is nothing more particular to say than the forms.
static bool hint_at_operand(Assembler *as, const Mismatch *mismatch, const char *found) {
    const char *mnemonic = mismatch->form->syntax->spelling;
    RvOperand wanted = mismatch->wanted;
    Register id = riscv_register_in(mismatch->found);
    bool is_source = mismatch->progress > 1 && wanted != ARG_VS2;
    const char *sibling = is_source ? sibling_for(as, mnemonic, mismatch->found) : NULL;
    if (wanted == ARG_MASK && fnmatch("[vV][0-9]*", found, 0) == 0)
        hint(as, "the mask is always v0, and is written v0.t, with a dot");
    else if (wanted == ARG_V0)
        hint(as, "this instruction takes its mask as plain v0");
    else if (wanted == ARG_VTYPE10 || wanted == ARG_VTYPE11)
        hint(as, "the parts are e8 to e64, then mf8 to m8, ta or tu, and ma or mu, as in `e32, m1, "
                 "ta, ma`");
    else if (wanted == ARG_BASE && id < REGISTER_F0)
        hint(as, "put it in brackets: (%s)", found);
    else if (wanted == ARG_BASE && !mismatch->found->indexed)
        hint(as, "put the address in a register first, as in `la a0, %s`", found);
    else if (*found == '$')
        hint(as, "RISC-V's registers have no $");
    else if (sibling && strcmp(sibling, mnemonic) != 0)
        hint(as, "with this operand it is %s", sibling);
    else
        return false;
    return true;
}

void riscv_report_mismatch(Assembler *as, const Statement *statement, const Form *forms,
                           const Mismatch *mismatch) {
    const char *mnemonic = mismatch->form->syntax->spelling;
    const Expr *found = mismatch->found;
    const char *text = found ? span_text(as, found->line, found->span) : "";
    if (!found)
        error_at(as, statement->line, statement->span, "%s needs another operand: %s", mnemonic,
                 description_of(mismatch->wanted));
    else if (mismatch->wanted)
        error_in(as, found, "expected %s, not '%s'", description_of(mismatch->wanted), text);
    else if (strcasecmp(text, "v0.t") == 0)
        error_in(as, found, "%s cannot be masked", mnemonic);
    else
        error_in(as, found, "%s has too many operands", mnemonic);
    if (as->follows_semicolon)
        hint(as, "a comment starts with #; a semicolon starts another statement");
    else if (!found || !mismatch->wanted || !hint_at_operand(as, mismatch, text))
        hint_at_forms(as, forms);
}

static const char *advice_on_range(RvOperand operand, int64_t value) {
    switch (operand) {
    case ARG_IMM12:
        return value > 0 && value < 4096
                   ? "the 12 bits are signed; put a larger number in a register with li"
                   : "put it in a register first, with li, or with la for an address";
    case ARG_LOAD_ADDRESS:
    case ARG_STORE_ADDRESS: return "put the address in a register first, with la, or li and add";
    case ARG_UPPER: return "this is the upper 20 bits: write %hi(x), or li for a whole number";
    case ARG_SIMM5:
    case ARG_SIMM5_PLUS_1:
    case ARG_UIMM5: return "put it in a register with li, and use the form that takes one";
    default: return NULL;
    }
}

bool riscv_check_range(Assembler *as, const Expr *expression, RvOperand operand, int64_t value) {
    const RvOperandInfo *info = &riscv_operands[operand];
    if (value >= info->low && value <= info->high)
        return true;
    if (operand == ARG_BASE) {
        error_in(as, expression, "this instruction takes no offset");
        return hint(as, "add it to the register first, with addi");
    }
    if (operand == ARG_BRANCH || operand == ARG_JUMP) {
        error_in(as, expression, "this is %lld bytes away, and a jump reaches 1 MiB",
                 (long long)value);
        return hint(as, "call and tail reach anywhere");
    }
    bool is_shift = operand == ARG_SHIFT5 || operand == ARG_SHIFT6;
    bool is_offset = operand == ARG_LOAD_ADDRESS || operand == ARG_STORE_ADDRESS;
    check_range(&as->expr, expression, value, info->low, info->high,
                is_shift    ? "this shift"
                : is_offset ? "an offset"
                            : "this immediate");
    return advice_on_range(operand, value) && hint(as, "%s", advice_on_range(operand, value));
}
