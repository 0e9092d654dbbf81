// Names that are registers only if the source does not define them, which is known after reading:
// MIPS's $t0 and the V_0 of typed solutions. Hidden registers (words.h) are placed last, in those
// that are then left.
#include "asm/dlxv/dlxv.h"

#include <strings.h>

static Register mips_register(const char *name) {
    static const char *const names[REGISTERS_PER_FILE] = {
        "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3", "t0", "t1", "t2",
        "t3",   "t4", "t5", "t6", "t7", "s0", "s1", "s2", "s3", "s4", "s5",
        "s6",   "s7", "t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra"};
    for (size_t id = 0; id < COUNT_OF(names); id++)
        if (strcasecmp(name, names[id]) == 0)
            return (Register)id;
    return strcasecmp(name, "s8") == 0 ? REGISTER_FRAME : REGISTER_SINK;
}

Register register_of_alias(const char *name) {
    if (*name == '$')
        return mips_register(name + 1);
    // In lower case, a_1 and s_1 are likelier to be arrays and scalars.
    if (!*name || name[1] != '_' || strchr("as", *name) || !name[2] || (name[3] && name[4]))
        return REGISTER_SINK;
    return numbered_register((char[]){name[0], name[2], name[3], '\0'});
}

void spell_register(Assembler *as, Register id, const char *name) {
    if (!as->image.register_names[id] && !as->is_reading_comments)
        as->image.register_names[id] = arena_string(&as->image.strings, name);
}

static void make_register(Assembler *as, Expr *leaf, Register id, const char *name) {
    leaf->kind = EXPR_REGISTER;
    leaf->id = id;
    dlxv(as)->named_registers[id] = true;
    spell_register(as, id, name);
}

static bool is_mips_result(const Expr *leaf) {
    return leaf->kind == EXPR_REGISTER &&
           (leaf->id == REGISTER_V0 || leaf->id == REGISTER_V0 + 1) &&
           leaf->line->text[leaf->span.begin + (leaf->bracket != 0)] == '$';
}

// $v0 and $v1 are vectors to VMIPS, and R2 and R3 to MIPS.
static void resolve_aliases(Assembler *as, Expr *part, bool is_scalar) {
    if (part->kind >= EXPR_UNARY) {
        resolve_aliases(as, part->left, is_scalar);
        if (part->right)
            resolve_aliases(as, part->right, is_scalar);
    } else if (is_scalar && is_mips_result(part)) {
        const char *name = part->id == REGISTER_V0 ? "$v0" : "$v1";
        make_register(as, part, register_of_alias(name), name);
    } else if (part->kind == EXPR_NAME && register_of_alias(part->text) != REGISTER_SINK &&
               !is_declared(as, part->text)) {
        make_register(as, part, register_of_alias(part->text), part->text);
    }
}

static void place_hidden(Assembler *as, Expr *leaf) {
    if (leaf->kind != EXPR_REGISTER || leaf->id != REGISTER_SINK)
        return;
    const Expr *first = names_find(&dlxv(as)->hidden_registers, leaf->text);
    Register id = first ? first->id : take_spare_register(as, REGISTER_R0);
    if (id == REGISTER_SINK) {
        error_in(as, leaf, "this needs an R register that the program does not use, for %s",
                 leaf->text);
        id = REGISTER_R0;
    }
    make_register(as, leaf, id, leaf->text);
    names_set(&dlxv(as)->hidden_registers, leaf->text, leaf);
}

void resolve_registers(Assembler *as) {
    bool has_vectors = false;
    array_each (pending, &dlxv(as)->pending)
        has_vectors |= pending->mnemonic && (first_row(pending->mnemonic)->traits & TRAIT_VECTOR);
    array_each (pending, &dlxv(as)->pending)
        for (Expr *operand = pending->statement.operands; operand; operand = operand->next)
            resolve_aliases(as, operand, pending->mnemonic && !has_vectors);
    array_each (pending, &dlxv(as)->pending)
        for (Expr *operand = pending->statement.operands; operand; operand = operand->next)
            place_hidden(as, operand);
}
