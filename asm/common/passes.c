// Runs the passes. assembler.h says how the pieces fit.
#include "asm/common/assembler.h"

enum { MOST_PASSES = 8 };

Assembler *create_assembler(const Notation *notation, const AsmOptions *options,
                            const Assembler *previous) {
    Assembler *as = allocate(1, notation->target->size);
    as->notation = notation;
    as->options = options;
    as->previous = previous;
    as->expr = (ExprContext){as,
                             &as->arena,
                             report_at,
                             advise,
                             read_word,
                             evaluate_name,
                             notation->target->note_operation};
    as->files.heeds_case = true;
    as->generation = as->address_unit = 1;
    as->word_bytes = setting_is(options, "asm.word_bytes", "8") ? 8 : 4;
    as->data_address = DEFAULT_DATA_ADDRESS;
    as->image.code_address = DEFAULT_CODE_ADDRESS;
    notation->target->begin(as);
    return as;
}

void destroy_assembler(Assembler *as) {
    if (!as)
        return;
    as->notation->target->free(as);
    free_scanner(&as->expr);
    names_free(&as->macros);
    names_free(&as->files);
    names_free(&as->symbols);
    names_free(&as->local_labels);
    array_free(&as->forward_references);
    array_free(&as->scanned);
    array_free(&as->doubted_names);
    array_free(&as->tokens);
    array_free(&as->defined);
    array_free(&as->guesses);
    array_free(&as->open_labels);
    array_free(&as->regions);
    array_free(&as->data_items);
    image_free(&as->image);
    diagnostics_free(&as->diagnostics);
    arena_free(&as->arena);
    free(as);
}

static int by_kind_and_address(const void *left, const void *right) {
    const Symbol *a = *(Symbol *const *)left;
    const Symbol *b = *(Symbol *const *)right;
    if (a->label.kind != b->label.kind)
        return ORDER_OF(a->label.kind, b->label.kind);
    if (a->value.integer != b->value.integer)
        return ORDER_OF(a->value.integer, b->value.integer);
    if (a->label.size != b->label.size)
        return ORDER_OF(a->label.size, b->label.size);
    return a->line == b->line ? strcmp(a->name, b->name) : ORDER_OF(a->line->order, b->line->order);
}

void export_labels(Assembler *as) {
    Image *image = &as->image;
    ARRAY(Symbol *) labels = {0};
    array_each (symbol, &as->defined)
        if ((*symbol)->definition == DEFINED_LABEL && !has_moved(*symbol))
            array_push(&labels, *symbol);
    array_sort(&labels, by_kind_and_address);
    array_each (symbol, &labels) {
        ImageSymbol label = (*symbol)->label;
        label.name = arena_string(&image->strings, (*symbol)->name);
        label.address = (uint64_t)(*symbol)->value.integer;
        array_push(&image->symbols, label);
    }
    array_free(&labels);
}

SourceLine source_line_of(Assembler *as, const Statement *statement) {
    if (!statement->line)
        return (SourceLine){0};
    const Line *line = statement->line->caller ? statement->line->caller : statement->line;
    return (SourceLine){line->file, line->number,
                        arena_copy(&as->image.strings,
                                   statement->line->text + statement->span.begin,
                                   statement->span.end - statement->span.begin)};
}

static void run_pass(Assembler *as, const char *path, const char *text) {
    const Target *target = as->notation->target;
    (target->read ? target->read : read_program)(as, path, text);
    if (as->stopped)
        return;
    as->is_fragment = !as->has_data && !as->options->sandbox;
    // A fragment's constants may still use its inputs; their errors are reported once it has them.
    as->quiet = as->is_fragment;
    settle_constants(as);
    as->quiet = false;
    check_guesses(as);
    if (!as->repeat)
        target->finish(as);
}

bool assemble_in_passes(const FrontEnd *self, const char *path, const char *text,
                        const AsmOptions *options, Image *image, Diagnostics *diagnostics) {
    Assembler *as = NULL;
    for (int pass = 0; pass < MOST_PASSES && (!as || (as->repeat && !as->stopped)); pass++) {
        Assembler *previous = as;
        as = create_assembler(self->notation, options, previous);
        run_pass(as, path, text);
        destroy_assembler(previous);
    }
    if (as->repeat && !as->diagnostics.errors)
        error_at(as, NULL, (Span){0}, "the program's constants do not settle");
    bool assembled = !as->diagnostics.errors;
    diagnostics_sort(&as->diagnostics);
    diagnostics_adopt(diagnostics, &as->diagnostics);
    *image = assembled ? as->image : (Image){0};
    if (assembled)
        as->image = (Image){0};
    destroy_assembler(as);
    return assembled;
}
