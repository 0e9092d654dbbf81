// MIT 6.823: VMIPS without type suffixes, in which a load or store may have a stride in elements.
#include "asm/dlxv/words.h"

static bool access_with_stride(Assembler *as, Pending *pending) {
    const Expr *stride = operand_at(pending, 2);
    if (pending->statement.operand_count != 3)
        return true;
    const Expr *first = operand_at(pending, 0);
    if (stride->kind == EXPR_INTEGER && stride->integer == 1)
        return rewrite_as(as, pending, NULL, first, first->next, NULL);
    const char *strided = pending->mnemonic->loads ? "LVWS" : "SVWS";
    if (!is_constant_so_far(as, stride))
        return rewrite_as(as, pending, strided, first, first->next, stride);
    const Expr *holder = hidden_register(
        as, pending,
        arena_printf(&as->arena, "stride(%s)", span_text(as, stride->line, stride->span)));
    Pending setter = *pending;
    setter.counts_elements = true;
    add_helper(as, &setter, "DLI", holder, stride, NULL);
    return rewrite_as(as, pending, strided, first, first->next, holder);
}

static bool set_length(Assembler *as, Pending *pending) {
    return has_operands(as, pending, 1, "Rs") &&
           rewrite_as(as, pending, NULL, register_operand(as, pending, REGISTER_VLR),
                      operand_at(pending, 0), NULL);
}

#define DOTTED(stem)                                                                               \
    {stem ".VV", stem "VV"}, {stem ".VS", stem "VS"}, {                                            \
        stem ".SV", stem "SV"                                                                      \
    }

static const Word words[] = {
    {"LV SV", NULL, access_with_stride, .is_shared = true},
    {"SETVLR", "MOVI2S", set_length, 1},
    {"CLZM", "CLZVM"},
    DOTTED("ADD"),
    DOTTED("SUB"),
    DOTTED("MUL"),
    DOTTED("DIV"),
    DOTTED("AND"),
    DOTTED("OR"),
    DOTTED("XOR"),
    DOTTED("SEQ"),
    DOTTED("SNE"),
    DOTTED("SGT"),
    DOTTED("SLT"),
    DOTTED("SGE"),
    DOTTED("SLE"),
};

static const Spelling spelling = {WORDS(words), .parent = &dlxv_spelling};

// As in `v0, r1, 1`.
static bool ends_in_stride(const char *operands) {
    const char *first = strchr(operands, ',');
    const char *second = first ? strchr(first + 1, ',') : NULL;
    return second && digits_at(second + 1 + strspn(second + 1, " \t#-")) &&
           !memchr(first + 1, '#', (size_t)(second - first - 1));
}

static size_t weigh(const FrontEnd *self, const Vocabulary *vocabulary) {
    size_t weight = weigh_words(self, vocabulary);
    array_each (used, vocabulary)
        weight += own_word(&spelling, used->name, NULL) == words && ends_in_stride(used->operands);
    return weight;
}

const FrontEnd mit_front_end = {"mit",
                                DLXV_NOTATION(&spelling, names_dlxv_register, read_dlxv_word),
                                .weigh = weigh, .title = "MIT 6.823", .preset = "mit"};
