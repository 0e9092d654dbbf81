// Mnemonics and directives as regular expressions. Vim's "very magic" syntax and TextMate's differ
// here only in how a group opens, and neither needs a backslash.
#include "tools/generate/generate.h"

#include "asm/asm.h"
#include "isa/isa.h"

typedef enum { SCALAR, VECTOR, TELLTALE } Selection;

// A file that a compiler may have written is not chime's to claim, so its set has no telltales.
static void add_mnemonics(Buffer *out, Selection selection, const char *group) {
    Buffer all = {0};
    for (size_t id = 0; id < ISA_COUNT; id++)
        if (selection != TELLTALE || !isas[id]->puns_types)
            isas[id]->print_mnemonics(selection != SCALAR, group, &all);
    buffer_add(out, all.data + strlen("|"));
    buffer_free(&all);
}

void textmate_vector_mnemonics(Buffer *out) {
    add_mnemonics(out, VECTOR, "(?:");
}

void textmate_scalar_mnemonics(Buffer *out) {
    add_mnemonics(out, SCALAR, "(?:");
}

void vim_vector_mnemonics(Buffer *out) {
    add_mnemonics(out, VECTOR, "%(");
}

void vim_telltale_mnemonics(Buffer *out) {
    add_mnemonics(out, TELLTALE, "%(");
}

void vim_scalar_mnemonics(Buffer *out) {
    add_mnemonics(out, SCALAR, "%(");
}

// Without their dots, and each once.
void directive_names(Buffer *out) {
    Buffer all = {0};
    Buffer word = {0};
    buffer_add_char(&all, '|');
    const char *name = NULL;
    for (size_t id = 0; id < ISA_COUNT; id++)
        for (size_t i = 0; (name = directive_name_at(isas[id], i)); i++) {
            buffer_truncate(&word, 0);
            buffer_printf(&word, "|%s|", name + 1);
            if (!strstr(all.data, word.data))
                buffer_add(&all, word.data + 1);
        }
    buffer_append(out, all.data + 1, all.length - 2);
    buffer_free(&word);
    buffer_free(&all);
}
