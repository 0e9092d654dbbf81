// The front end, and the end of each pass.
#include "asm/riscv/riscv.h"

static bool names_no_register(const char *word, size_t length) {
    (void)word, (void)length;
    return false;
}

static void begin(Assembler *as) {
    as->expr.evaluate_name = riscv_evaluate_name;
    as->expr.wraps = true;
    as->word_bytes = 4;
    Riscv *own = riscv(as);
    own->globals.heeds_case = own->section_names.heeds_case = true;
    own->definitions.heeds_case = own->register_aliases.heeds_case = true;
    as->image.set = ISA_RISCV;
    as->image.lowest_address = LOWEST_ADDRESS;
}

static const Symbol *entry_label(const Assembler *as) {
    const Symbol *label = riscv_find_anywhere(as, "_start");
    label = label ? label : riscv_find_anywhere(as, "main");
    return label && label->value.label && label->label.kind == SYMBOL_CODE ? label : NULL;
}

// The pieces are still in the order read, so a library's come last.
static uint64_t entry_address(const Assembler *as) {
    if (entry_label(as))
        return (uint64_t)entry_label(as)->value.integer;
    array_each (piece, &riscv(as)->pieces)
        if (!piece->is_data && piece->span.end)
            return piece->address;
    return 0;
}

// A compiler's `.size` leaves out the padding that follows an object.
static void apply_sizes(Assembler *as) {
    array_each (name, &riscv(as)->sizes) {
        Symbol *symbol = riscv_find_symbol(as, *name);
        Value size;
        if (symbol && symbol->label.size && peek_value(as, (*name)->next, &size) &&
            size.integer > 0 && size.integer < symbol->label.size)
            symbol->label.size = (uint32_t)size.integer;
    }
}

// A label on data among the instructions is data, unless control goes there. A compiler's own
// labels of code are kept only if something uses them.
static void sort_out_labels(Assembler *as, uint64_t entry) {
    bool *is_target = allocate(as->image.code.count + 1, sizeof *is_target);
    array_each (instruction, &as->image.code)
        if (riscv_has_target(instruction) && instruction->constant != NO_TARGET)
            is_target[instruction->constant] = true;
    array_each (defined, &as->defined) {
        Symbol *symbol = *defined;
        uint64_t address = (uint64_t)symbol->value.integer;
        uint32_t index = 0;
        if (symbol->definition != DEFINED_LABEL || symbol->label.kind != SYMBOL_CODE)
            continue;
        if (symbol->label.size && address != entry &&
            !(riscv_code_index(&as->image, address, &index) && is_target[index]))
            symbol->label.kind = SYMBOL_DATA;
        else if (strncmp(symbol->name, ".L", 2) == 0 && !symbol->used)
            symbol->value.label = NULL;
        else
            symbol->label = (ImageSymbol){.kind = SYMBOL_CODE};
    }
    free(is_target);
}

static void finish(Assembler *as) {
    settle_constants(as);
    uint64_t entry = entry_address(as);
    riscv_bind(as);
    if (as->diagnostics.errors)
        return;
    riscv_code_index(&as->image, entry, &as->image.entry);
    apply_sizes(as);
    sort_out_labels(as, entry);
    export_labels(as);
    riscv_complete_fragment(as, entry_label(as));
    check_outside_symbols_used(as);
    if (!riscv(as)->pieces.count && !as->has_data)
        warn_at(as, NULL, (Span){0}, "the file has no instructions and no data");
}

static void free_own(Assembler *as) {
    Riscv *own = riscv(as);
    array_each (unit, &own->units)
        if (unit->symbols.entries != as->symbols.entries)
            names_free(&unit->symbols);
    array_free(&own->pieces);
    names_free(&own->forms);
    names_free(&own->register_aliases);
    names_free(&own->definitions);
    names_free(&own->section_names);
    names_free(&own->globals);
}

static const Target target = {
    .size = sizeof(Riscv),
    .code_alignment = 2,
    .directives = riscv_directives,
    .directive_count = RISCV_DIRECTIVE_COUNT,
    .begin = begin,
    .pad_code = riscv_pad,
    .evaluate_undeclared = riscv_evaluate_undeclared,
    .note_operation = note_measure,
    .finish = finish,
    .free = free_own,
    .has_gnu_macros = true,
    .heeds_case = true,
    .read = riscv_read_files,
    .split = riscv_split,
    .add_data_to_code = riscv_add_data_to_code,
};

static const Notation notation = {
    .target = &target,
    .names_register = names_no_register,
    .read_word = riscv_read_word,
    .tokenize = riscv_tokenize,
    .read_statement = riscv_read_statement,
    .regroup = riscv_regroup,
    .report_syntax_error = riscv_report_syntax_error,
};

const FrontEnd riscv_front_end = {"riscv",
                                  .recognises = riscv_recognises,
                                  .assemble = assemble_in_passes,
                                  .name_instructions = riscv_name_instructions,
                                  .notation = &notation,
                                  .weigh = riscv_weigh,
                                  .title = "RISC-V",
                                  .links_files = true};
