// Numbers as labels: `1b` means the nearest `1:` above or on the line, and `1f` the nearest below.
// They stay out of the image, since `1:` is also how a listing numbers its lines.
#include "asm/common/assembler.h"

#include <ctype.h>

typedef struct LocalLabel {
    Symbol symbol;
    struct LocalLabel *previous; // of the same number
} LocalLabel;

static LocalLabel *await_label(Assembler *as, const char *number, LocalLabel *previous) {
    LocalLabel *label = arena_allocate(&as->arena, sizeof *label);
    *label = (LocalLabel){{.name = number, .failed = true}, previous};
    names_set(&as->local_labels, number, label);
    return label;
}

// The label of this number that is still to come.
static LocalLabel *next_label(Assembler *as, const char *text) {
    const char *number = arena_copy(&as->arena, text, digits_at(text));
    LocalLabel *label = names_find(&as->local_labels, number);
    return label ? label : await_label(as, number, NULL);
}

void define_number_label(Assembler *as, const char *digits) {
    LocalLabel *label = next_label(as, digits);
    label->symbol.failed = false;
    label->symbol.value = (Value){.integer = current_address(as), .label = &label->symbol};
    as->labelled_code = as->code_size;
    await_label(as, label->symbol.name, label);
}

void define_local_label(Assembler *as, const Line *line) {
    const char *text = line->text + strspn(line->text, " \t");
    if (isdigit((unsigned char)*text) && text[digits_at(text)] == ':' && !as->in_data)
        define_number_label(as, text);
}

bool is_local_reference(const char *word, size_t length) {
    return length > 1 && digits_at(word) == length - 1 && strchr("bf", word[length - 1]);
}

bool read_local_reference(Assembler *as, Expr *leaf) {
    LocalLabel *label = next_label(as, leaf->text);
    if (leaf->text[digits_at(leaf->text)] == 'f')
        array_push(&as->forward_references, leaf);
    else if (!(label = label->previous))
        return error_in(as, leaf, "'%s' is not a number, and no line above has the label `%.*s:`",
                        leaf->text, (int)digits_at(leaf->text), leaf->text);
    leaf->symbol = &label->symbol;
    return true;
}

void check_local_labels(Assembler *as) {
    array_each (use, &as->forward_references)
        if ((*use)->symbol->failed && !as->stopped)
            error_in(as, *use, "'%s' is not a number, and no line below has the label `%s:`",
                     (*use)->text, (*use)->symbol->name);
}
