// Lets a formula or loop go wherever a source does: its assembly is assembled, and the image then
// points at the lines that the user wrote.
#include "asm/front_end.h"
#include "asm/loops/code/notation.h"

static uint32_t source_line(const Vectorization *result, uint32_t line) {
    return line && line <= result->lines.count ? result->lines.items[line - 1] : 0;
}

// `.space` has no type, but the source's arrays do.
static void describe_data(const Vectorization *result, Image *image) {
    array_each (symbol, &image->symbols)
        array_each (label, &result->labels)
            if (strcmp(symbol->name, label->name) == 0) {
                symbol->item_size = label->item_size;
                symbol->is_real = label->is_real;
            }
    array_each (scalar, &result->scalars) {
        array_push(&image->inputs, *scalar);
        array_last(&image->inputs)->name = arena_string(&image->strings, scalar->name);
    }
}

bool assemble_vectorized(const char *path, const Vectorization *result, const AsmOptions *options,
                         Image *image, Diagnostics *diagnostics) {
    // The length and the defines have had their effect.
    AsmOptions plain = *options;
    plain.has_length = false;
    plain.define_count = 0;
    FREED_BY(diagnostics_free) Diagnostics found = {0};
    const FrontEnd *assembler = result->notation->assembler;
    bool assembled =
        assembler->assemble(assembler, path, result->assembly.data, &plain, image, &found);
    array_each (error, &found.list)
        if (error->severity == SEVERITY_ERROR)
            diagnose_error(diagnostics, (Place){path, source_line(result, error->line)},
                           "in the generated assembly: %s", error->message);
    if (!assembled)
        return false;
    array_each (line, &image->lines)
        line->line = source_line(result, line->line);
    describe_data(result, image);
    image->uses_length = result->uses_length;
    image->length = result->uses_length ? result->length : 0;
    image->mvl = options->mvl;
    return true;
}

static bool assemble_loops(const FrontEnd *self, const char *path, const char *text,
                           const AsmOptions *options, Image *image, Diagnostics *diagnostics) {
    (void)self;
    *image = (Image){0};
    if (options->sandbox && !options->sandbox->takes_loops) {
        diagnose_error(diagnostics, (Place){.file = path},
                       "this is a formula or a loop, not assembly");
        diagnose_hint(diagnostics, "an assignment takes the instructions that you write for it");
        return false;
    }
    FREED_BY(vectorization_free) Vectorization result = {0};
    return vectorize(path, text, options, &(VectorizeOptions){0}, &result, diagnostics) &&
           assemble_vectorized(path, &result, options, image, diagnostics);
}

static bool name_instructions(const char *mnemonic, InstructionSet *set) {
    return front_end_at(0)->name_instructions(mnemonic, set);
}

const FrontEnd loops_front_end = {"loops", .title = "a formula or loop",
                                  .recognises = is_loop_source, .assemble = assemble_loops,
                                  .name_instructions = name_instructions};
