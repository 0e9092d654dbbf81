// Takes a source through the stages that loops.h describes.
#include "asm/loops/code/notation.h"

#include <strings.h>

// Spilling needs two registers, and the work at least one.
enum { WORKING_REGISTERS = 3 };

static const LoopNotation *const loop_notations[] = {
#define LOOP_NOTATION(name) &name##_notation,
#include "asm/loops/notations.def"
#undef LOOP_NOTATION
};

const char *loop_notation_at(size_t index) {
    return index < COUNT_OF(loop_notations) ? loop_notations[index]->name : NULL;
}

static const LoopNotation *notation_named(const char *name) {
    for (size_t i = 1; name && i < COUNT_OF(loop_notations); i++)
        if (strcasecmp(name, loop_notations[i]->name) == 0)
            return loop_notations[i];
    return loop_notations[0];
}

// A name in an option that the source does not have is a slip, which would change the answer.
static void check_listed_names(Program *program, const char *option, const char *list) {
    while (list && *(list += strspn(list, ", "))) {
        const char *name = arena_copy(program->source->arena, list, strcspn(list, ", "));
        bool is_known = false;
        array_each (variable, &program->variables)
            is_known |= same_loop_name(program->source, (*variable)->name, name);
        if (!is_known)
            reject_source(program->source, (Stretch){0}, NULL,
                          "%s names '%s', which the source does not have", option, name);
        list += strlen(name);
    }
}

static void warn_of_unused_options(const Program *program) {
    const AsmOptions *options = program->options;
    Place file = {.file = program->source->path};
    if (options->has_length && !program->result->uses_length)
        diagnose_warning(program->source->diagnostics, file,
                         "--n has no effect: no loop depends on it");
    for (const Define *define = options->defines;
         define && define < options->defines + options->define_count; define++) {
        bool is_used = options->sandbox ||
                       (strcasecmp(define->name, "n") == 0 && program->result->uses_length);
        array_each (variable, &program->variables)
            is_used |= (*variable)->define == define && !(*variable)->assignments &&
                       !(*variable)->rank && !(*variable)->is_index;
        if (!is_used)
            diagnose_warning(program->source->diagnostics, file,
                             "-D has no effect: %s is not a constant here", define->name);
    }
}

// A register holds one strip of an array, so a statement must take its elements in order.
static void keep_in_registers(Program *program) {
    int count = 0;
    array_each (entry, &program->references) {
        const Reference *reference = *entry;
        Variable *array = reference->variable;
        const Loop *loop = reference->action->loop;
        if (!array->rank ||
            !is_listed_name(program->source, program->options->loops.in_registers, array->name))
            continue;
        count += !array->is_in_registers;
        array->is_in_registers = true;
        if (!loop || !loop->is_innermost || !loop->parts.items[reference->action->part].is_vector)
            reject_source(program->source, reference->stretch, NULL,
                          "'%s' cannot be in a register: this statement is scalar", array->name);
        else if (reference->is_indirect || loop->depth ||
                 !same_affine(&reference->offset, &(Affine){0, {type_size(array->type)}}))
            reject_source(program->source, reference->stretch, NULL,
                          "'%s' cannot be in a register: this does not take its elements in order",
                          array->name);
        else if (count >
                 program->result->notation->registers[BANK_VECTOR].count - WORKING_REGISTERS)
            reject_source(program->source, reference->stretch, NULL,
                          "there are too few vector registers to keep '%s' in one", array->name);
    }
    if (count && program->length > program->options->mvl) {
        diagnose_warning(program->source->diagnostics, (Place){.file = program->source->path},
                         "a register holds %u elements, so every strip uses the same ones",
                         program->options->mvl);
        diagnose_note(program->source->diagnostics, "the cycles are right, but not the values");
    }
}

static void plan_loops(Program *program) {
    bool is_scalar = program->options->loops.is_scalar;
    program->result->vectorized = !is_scalar;
    array_each (entry, &program->loops) {
        Loop *loop = *entry;
        if (loop->is_innermost && !is_scalar) {
            plan_loop(program, loop);
        } else if (loop->is_innermost) {
            PUSH_IN(program, &loop->parts, (Part){0});
            for (Action *action = loop->body; action; action = action->next)
                PUSH_IN(program, &loop->parts.items[0].actions, action);
        }
    }
}

static int by_statement(const void *left, const void *right) {
    const LoopFinding *a = left;
    const LoopFinding *b = right;
    if (a->statement != b->statement || a->kind != b->kind)
        return a->statement != b->statement ? ORDER_OF(a->statement, b->statement)
                                            : ORDER_OF(a->kind, b->kind);
    return strcmp(a->subject, b->subject);
}

static bool read_program(Program *program, const char *text) {
    LoopSource *source = program->source;
    Node *statements = parse_loops(source, text);
    if (statements && !source->has_loops)
        statements = loops_for_formulas(source, statements, program->options);
    if (!source->failed)
        survey_names(program, statements);
    check_listed_names(program, "--in-registers", program->options->loops.in_registers);
    check_listed_names(program, "--scalars", program->options->loops.scalars);
    if (!source->failed)
        lower_statements(program, statements);
    if (!program->loops.count)
        reject_source(source, (Stretch){0}, NULL, "the file has no formula and no loop");
    if (!source->failed)
        find_idioms(program);
    return !source->failed;
}

static bool analyse(Program *program, bool lists_dependences) {
    list_statements(program);
    find_dependences(program, lists_dependences);
    if (program->source->failed)
        return false;
    plan_loops(program);
    array_sort(&program->result->findings, by_statement);
    lay_out_variables(program);
    if (!program->source->failed && !program->options->loops.is_scalar)
        keep_in_registers(program);
    return !program->source->failed;
}

bool vectorize(const char *path, const char *text, const AsmOptions *options,
               const VectorizeOptions *wanted, Vectorization *result, Diagnostics *diagnostics) {
    *result = (Vectorization){notation_named(wanted->notation), .plain_cycles = -1, .cycles = -1};
    LoopSource source = {path, &result->arena, diagnostics};
    Program program = {&source, options, result, result->notation->reserves};
    if (read_program(&program, text) && analyse(&program, wanted->lists_dependences)) {
        warn_of_unused_options(&program);
        Code code = generate_code(&program, usual_style(&program));
        write_assembly(&program, &code);
        if (wanted->stopwatch)
            schedule_code(&program, wanted);
        if (wanted->lists_dependences)
            list_dependences(&program);
    }
    array_free(&program.dependences);
    return !source.failed;
}

void vectorization_free(Vectorization *result) {
    buffer_free(&result->assembly);
    array_free(&result->dependences);
    arena_free(&result->arena);
}
