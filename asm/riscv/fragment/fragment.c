#include "asm/riscv/fragment/parts.h"

#include <strings.h>

// --n, else the constant N, else `usual`.
static uint32_t fragment_length(Assembler *as, uint32_t usual) {
    const Symbol *n = length_constant(as);
    if (as->options->has_length || !n)
        return as->options->has_length ? as->options->length : usual;
    Value value;
    return evaluate_integer(&as->expr, n->expression, 0, INT32_MAX, "a fragment's length", &value)
               ? (uint32_t)value.integer
               : 0;
}

bool riscv_names_global(const Assembler *as) {
    return riscv(as)->undeclared.may_be_array && names_find(&riscv(as)->section_names, ".got") &&
           !riscv_find_anywhere(as, "main") && !riscv_find_anywhere(as, "_start");
}

// `li` needs its number while the source is still being read.
static bool names_length(Assembler *as, const Expr *name) {
    Undeclared *names = &riscv(as)->undeclared;
    if (strcasecmp(name->text, "n") != 0 || (as->binding && !names->length))
        return false;
    names->length = names->length ? names->length : name;
    return true;
}

bool riscv_evaluate_undeclared(Assembler *as, const Expr *name, Value *value) {
    Undeclared *names = &riscv(as)->undeclared;
    bool was_quiet = as->quiet;
    as->quiet = true;
    bool is_weak = riscv_report_undefined(as, name, value);
    as->quiet = was_quiet;
    if (is_weak || as->options->sandbox || riscv_register_in(name) != REGISTER_SINK)
        return riscv_report_undefined(as, name, value);
    if (names_length(as, name)) {
        value->integer = as->options->has_length ? as->options->length : as->options->mvl;
        return true;
    }
    size_t number = 0;
    while (number < names->arrays.count &&
           strcmp(names->arrays.items[number]->text, name->text) != 0)
        number++;
    if (!names->may_be_array || !riscv_symbol_address(as, number))
        return riscv_report_undefined(as, name, value);
    if (number == names->arrays.count)
        arena_push(&as->arena, &names->arrays, name);
    value->integer = riscv_symbol_address(as, number);
    return true;
}

// A label that a branch of the file's own goes to, or that the compiler made, begins no function.
static bool begins_function(const Image *image, const ImageSymbol *label) {
    uint32_t index = 0;
    if (label->kind != SYMBOL_CODE || label->name[0] == '.' ||
        !riscv_code_index(image, label->address, &index) || index == image->code.count)
        return false;
    while (index &&
           (!image->lines.items[index - 1].line || image_describe(image, index - 1).is_idle))
        index--;
    if (!index)
        return true;
    if (riscv_falls_through(&image->code.items[index - 1]))
        return false;
    riscv_code_index(image, label->address, &index);
    for (size_t i = 0; i < index; i++)
        if (riscv_has_target(&image->code.items[i]) && image->code.items[i].constant == index)
            return false;
    return true;
}

static void name_first_function(Image *image) {
    const ImageSymbol *first = NULL;
    array_each (label, &image->symbols) {
        if (label->name[0] != '.' && !first)
            first = label;
        else if (first && label->address != first->address && begins_function(image, label)) {
            if (first->address == riscv_code_address(image, image->entry))
                array_push(&image->assumptions, (Assumption){"--function", first->name});
            return;
        }
    }
}

static bool enter_at(Image *image, const char *function) {
    const ImageSymbol *label = image_find_symbol(image, function);
    return label && label->kind == SYMBOL_CODE &&
           riscv_code_index(image, label->address, &image->entry);
}

// The grader calls the function, whatever else the file has.
static void enter_graded_function(Assembler *as, const Sandbox *sandbox) {
    if (!enter_at(&as->image, sandbox->function)) {
        error_at(as, NULL, (Span){0}, "there is no function '%s'", sandbox->function);
        hint(as, "its first line needs the label `%s:`", sandbox->function);
    }
    for (size_t i = 0; i < sandbox->argument_count; i++)
        array_push(&as->image.inputs, sandbox->arguments[i]);
}

// RARS starts a program at its first instruction too, with zeros in the registers.
static bool is_whole_program(const Fragment *fragment) {
    if (fragment->flow.returns)
        return false;
    array_each (block, &fragment->flow.blocks)
        if (fragment->as->image.code.items[block->end - 1].opcode == RV_ecall)
            return true;
    return fragment->as->has_data;
}

// One full strip, so that a compiler's vector loop is entered.
static uint32_t usual_length(const Fragment *fragment) {
    const Assembler *as = fragment->as;
    uint32_t longest = 0;
    array_each (block, &fragment->flow.blocks)
        for (uint32_t i = block->first; i < block->end; i++) {
            uint32_t own = mode_vlmax(as->image.code.items[i].mode, as->options->mvl * 8);
            if (fragment->flow.described[i].is_vector && own > longest)
                longest = own;
        }
    return longest ? longest : as->options->mvl;
}

static void complete(Fragment *fragment) {
    Assembler *as = fragment->as;
    if (fragment->flow.blocks.count > MOST_BLOCKS) {
        error_at(as, NULL, (Span){0}, "this function has too many branches to infer its arguments");
        hint(as, "call it from a `main`");
        return;
    }
    uint8_t mode = 0;
    bool is_loose = riscv_is_loose(&fragment->flow);
    if (is_loose && !riscv_choose_mode(fragment, &mode))
        return;
    if (is_loose) {
        Buffer text = {0};
        riscv_print_mode(mode, &text);
        array_push(&as->image.assumptions,
                   (Assumption){"vtype", arena_take(&as->image.strings, &text)});
    }
    if (!as->options->function)
        name_first_function(&as->image);
    fragment->n =
        fragment_length(as, fragment->names->length ? as->options->mvl : usual_length(fragment));
    riscv_find_loops(&fragment->flow);
    riscv_choose_inputs(fragment);
    if (is_loose)
        riscv_strip_mine(fragment, mode);
    as->image.uses_length |= fragment->names->length != NULL;
    as->image.length = as->image.uses_length ? fragment->n : 0;
}

static void report_undeclared(Assembler *as, const Undeclared *names) {
    if (names->length)
        riscv_report_undefined(as, names->length, &(Value){0});
    array_each (name, &names->arrays)
        riscv_report_undefined(as, *name, &(Value){0});
}

void riscv_complete_fragment(Assembler *as, bool has_entry) {
    const Sandbox *sandbox = as->options->sandbox;
    Fragment fragment = {as, &riscv(as)->undeclared};
    as->is_fragment = !has_entry && !sandbox && as->image.code.count;
    if (sandbox && sandbox->function)
        enter_graded_function(as, sandbox);
    // A name that is no function's is reported by whoever counts it.
    if (as->is_fragment && as->options->function)
        enter_at(&as->image, as->options->function);
    if (as->is_fragment)
        fragment.flow = riscv_find_flow(&as->image, &as->arena);
    as->is_fragment = as->is_fragment && !is_whole_program(&fragment);
    if (as->is_fragment)
        complete(&fragment);
    else
        report_undeclared(as, fragment.names);
    free(fragment.flow.described);
}
