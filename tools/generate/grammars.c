// Mnemonics and directives as regular expressions. Vim's "very magic" syntax and TextMate's differ
// here only in how a group opens, and neither needs a backslash.
#include "tools/generate/generate.h"

#include "isa/nyu.h"

// A row that works on bits reads a real type's suffix as a width.
static void add_suffixes(Buffer *out, const InstructionInfo *info, const char *group) {
    char letters[TYPE_COUNT + 1] = "";
    for (ElementType type = 0; type < TYPE_COUNT; type++)
        if (info_takes_type(info, info->traits & TRAIT_BITS ? TYPE_INT64 : type))
            letters[strlen(letters)] = type_suffix(type);
    if (letters[0])
        buffer_printf(out, "%s[.][%s])?", group, letters);
}

static void add_spellings(Buffer *out, const char *spellings, const char *group) {
    for (const char *at = spellings; *at; at++)
        if (*at == '*')
            buffer_printf(out, "%sV[VS]?|SV)", group);
        else if (*at == '.')
            buffer_add(out, "[.]");
        else
            buffer_add_char(out, (char)(*at == ' ' ? '|' : *at));
}

static bool works_on_vectors(const InstructionInfo *info) {
    return info->traits & (TRAIT_VECTOR | TRAIT_STREAM);
}

static void add_mnemonics(Buffer *out, bool vector, const char *group) {
    const char *separator = "";
    for (const InstructionInfo *info = instruction_table; info < instruction_table + OPCODE_LIMIT;
         info++) {
        if (!info->spellings || vector != works_on_vectors(info))
            continue;
        buffer_printf(out, "%s%s", separator, group);
        add_spellings(out, info->spellings, group);
        buffer_add_char(out, ')');
        add_suffixes(out, info, group);
        separator = "|";
    }
    for (size_t i = 0; i < nyu_mnemonic_count; i++)
        if (vector == works_on_vectors(&instruction_table[nyu_mnemonics[i].opcode]))
            buffer_printf(out, "|%s", nyu_mnemonics[i].name);
}

void textmate_vector_mnemonics(Buffer *out) {
    add_mnemonics(out, true, "(?:");
}

void textmate_scalar_mnemonics(Buffer *out) {
    add_mnemonics(out, false, "(?:");
}

void vim_vector_mnemonics(Buffer *out) {
    add_mnemonics(out, true, "%(");
}

void vim_scalar_mnemonics(Buffer *out) {
    add_mnemonics(out, false, "%(");
}

// Without their dots.
void directive_names(Buffer *out) {
    const char *name = NULL;
    for (size_t i = 0; (name = directive_name_at(i)); i++)
        buffer_printf(out, "%s%s", i ? "|" : "", name + 1);
}
