// Gives each array a label, a size that holds all that the loops reach, and each reference its
// offset. An array that they reach below its first element starts there.
#include "asm/loops/analysis/program.h"

#include "isa/support/text.h"

#include <inttypes.h>

// A subscript that the loop computes gets this many elements for each iteration, and a few more.
enum { ROOM_PER_ITERATION = 8, SPARE_ROOM = 64 };

static const Bounds NOTHING = {INT64_MAX, INT64_MIN};

static Bounds joined(Bounds a, Bounds b) {
    return (Bounds){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static bool runs(const Reference *reference) {
    for (const Loop *loop = reference->action->loop; loop; loop = loop->outer)
        if (!loop->trips)
            return false;
    return true;
}

static int64_t longest_loop(const Program *program) {
    int64_t trips = 1;
    array_each (loop, &program->loops)
        trips = (*loop)->trips > trips ? (*loop)->trips : trips;
    return trips;
}

// The greatest value of a subscript, on made-up index arrays. False if that is not known.
static bool estimate(const Program *program, const Term *term, const Loop *loop, int64_t *high) {
    int64_t a = 0;
    int64_t b = 0;
    if (term->kind == TERM_AFFINE)
        *high = bounds_of_affine(&term->affine, loop).high;
    else if (term->kind == TERM_READ && !term->reference->variable->is_written)
        *high = program->index_values;
    else if (term->calc == CALC_CONVERT)
        return estimate(program, term->a, loop, high);
    else if (term->calc == CALC_REMAINDER || term->calc == CALC_AND)
        return estimate(program, term->b, loop, high);
    else if (term->calc == CALC_DIVIDE || term->calc == CALC_SHIFT_RIGHT ||
             term->calc == CALC_SUBTRACT)
        return estimate(program, term->a, loop, high);
    else if ((term->calc == CALC_ADD || term->calc == CALC_MULTIPLY) &&
             estimate(program, term->a, loop, &a) && estimate(program, term->b, loop, &b))
        *high = term->calc == CALC_ADD ? a + b : a * b;
    else
        return false;
    return *high >= 0 && *high <= INT32_MAX;
}

typedef struct {
    Bounds sure, possible;
    const Reference *lowest, *highest;
} Coverage;

static Coverage reach_of(const Program *program, const Variable *array, int d) {
    Coverage reach = {NOTHING, NOTHING};
    array_each (entry, &program->references) {
        const Reference *reference = *entry;
        if (reference->variable != array || !runs(reference))
            continue;
        const Term *subscript = reference->subscripts[d];
        Bounds bounds = bounds_of_affine(&subscript->affine, reference->action->loop);
        if (subscript->kind != TERM_AFFINE &&
            !estimate(program, subscript, reference->action->loop, &bounds.high))
            bounds.high = ROOM_PER_ITERATION * longest_loop(program) + SPARE_ROOM;
        reach.possible = joined(reach.possible, bounds);
        if (subscript->kind != TERM_AFFINE || reference->is_conditional)
            continue;
        reach.lowest = bounds.low < reach.sure.low ? reference : reach.lowest;
        reach.highest = bounds.high > reach.sure.high ? reference : reach.highest;
        reach.sure = joined(reach.sure, bounds);
    }
    return reach;
}

// Books overstep their own declarations. The array can grow, unless that would move its other
// elements.
static void report_overstep(Program *program, const Reference *reference, int64_t element,
                            bool can_grow) {
    LoopSource *source = program->source;
    const char *problem =
        arena_printf(source->arena, "this subscript reaches %" PRId64 ", which is outside '%s'",
                     element, reference->variable->name);
    if (reference->variable->provided || (!can_grow && program->length_is_stated)) {
        reject_source(source, reference->stretch, NULL, "%s", problem);
    } else if (program->length_is_stated) {
        diagnose_warning(source->diagnostics, place_of_stretch(source, reference->stretch), "%s",
                         problem);
        diagnose_note(source->diagnostics, "the array has been extended to hold it");
    }
}

static void size_dimension(Program *program, Variable *array, int d) {
    Dimension *dimension = &array->dimensions[d];
    Coverage reach = reach_of(program, array, d);
    bool is_slowest = d == (array->is_by_columns ? array->rank - 1 : 0);
    if (array->provided && array->rank == 1)
        dimension->size = array->provided->size / type_size(array->type);
    bool is_declared = dimension->size;
    int64_t last = dimension->origin + dimension->size - 1;
    if (reach.lowest && reach.sure.low < dimension->origin) {
        if (is_declared || array->provided)
            report_overstep(program, reach.lowest, reach.sure.low, is_slowest);
        if (array->values.count)
            reject_source(program->source, reach.lowest->stretch, NULL,
                          "this is before the first of the array's values");
        dimension->origin = reach.sure.low;
    }
    if (is_declared && reach.highest && reach.sure.high > last) {
        report_overstep(program, reach.highest, reach.sure.high, is_slowest);
        is_declared = false;
    }
    if (!is_declared && reach.possible.high > last)
        last = reach.possible.high;
    dimension->size = last < dimension->origin ? 1 : last - dimension->origin + 1;
}

static void size_array(Program *program, Variable *array) {
    int64_t bytes = type_size(array->type);
    for (int i = 0; i < array->rank && bytes <= INT32_MAX; i++) {
        int d = array->is_by_columns ? i : array->rank - 1 - i;
        size_dimension(program, array, d);
        array->dimensions[d].bytes = bytes;
        bytes =
            array->dimensions[d].size > INT32_MAX ? INT64_MAX : bytes * array->dimensions[d].size;
    }
    array->elements = bytes / type_size(array->type);
    if (array->elements < (int64_t)array->values.count)
        array->elements = (int64_t)array->values.count;
    if (array->provided && bytes > array->provided->size)
        reject_source(program->source, array->stretch, NULL,
                      "the assignment's '%s' is too small for this loop", array->name);
}

// For any N, an array needs the largest growth of its subscripts, and the largest remainder.
static void size_for_any_length(Program *program, Variable *array) {
    int64_t rest = 0;
    array_each (entry, &program->references) {
        const Reference *reference = *entry;
        const Loop *loop = reference->action->loop;
        if (reference->variable != array)
            continue;
        const Affine *subscript = &reference->subscripts[0]->affine;
        int64_t per = loop && loop->follows_length ? subscript->per[0] : 0;
        program->is_for_one_length |= array->rank > 1 || reference->is_indirect || per < 0 ||
                                      !runs(reference) || array->values.count;
        int64_t own = bounds_of_affine(subscript, loop).high - array->dimensions[0].origin + 1 -
                      per * program->length;
        rest = own > rest ? own : rest;
        array->per_length = per > array->per_length ? per : array->per_length;
    }
    array->spare_elements = rest;
    if (array->elements > array->per_length * program->length + rest)
        array->spare_elements = array->elements - array->per_length * program->length;
}

static Term *plus(Program *program, Term *sum, Term *term) {
    return sum ? calculated_term(program, CALC_ADD, sum, term, term->stretch) : term;
}

static Term *times(Program *program, Term *term, int64_t bytes) {
    bool shifts = !(bytes & (bytes - 1));
    return calculated_term(
        program, shifts ? CALC_SHIFT_LEFT : CALC_MULTIPLY, term,
        whole_term(program, shifts ? __builtin_ctzll((uint64_t)bytes) : bytes, TYPE_INT64),
        term->stretch);
}

// What an indirect reference's other subscripts add in each iteration goes into its index too.
static void place_reference(Program *program, Reference *reference) {
    const Variable *array = reference->variable;
    const Loop *loop = reference->action->loop;
    for (int d = 0; d < array->rank; d++) {
        Term *subscript = reference->subscripts[d];
        Dimension dimension = array->dimensions[d];
        reference->offset.constant -= dimension.origin * dimension.bytes;
        if (subscript->kind != TERM_AFFINE ||
            (reference->is_indirect && loop && subscript->affine.per[loop->depth])) {
            reference->index =
                plus(program, reference->index, times(program, subscript, dimension.bytes));
            continue;
        }
        reference->offset.constant += subscript->affine.constant * dimension.bytes;
        for (int depth = 0; depth < DEEPEST_NEST; depth++)
            reference->offset.per[depth] += subscript->affine.per[depth] * dimension.bytes;
        if (llabs(reference->offset.constant) > INT32_MAX)
            break;
    }
    bool fits = llabs(reference->offset.constant) <= INT32_MAX / 2;
    for (int depth = 0; depth < DEEPEST_NEST; depth++)
        fits &= llabs(reference->offset.per[depth]) <= INT32_MAX;
    if (!fits)
        reject_source(program->source, reference->stretch, NULL,
                      "this is too far from the start of its array");
}

static bool can_be_label(const Program *program, const char *label) {
    array_each (variable, &program->variables)
        if ((*variable)->label && strcmp((*variable)->label, label) == 0)
            return false;
    size_t letters = strcspn(label, "0123456789");
    bool is_numbered = label[letters] && !label[letters + digits_at(label + letters)];
    char *stem = arena_copy(program->source->arena, label, is_numbered ? letters : strlen(label));
    const char *reserved = is_numbered ? "a|s|r|f|v|strip|next|outer|skip|spill"
                                       : "n|mvl|main|inf|nan|mem|memory|strip|next|outer|skip";
    bool (*reserves)(const char *) = program->reserves;
    return !text_is_one_of(stem, reserved) && !(reserves && reserves(label)) &&
           !provided_array(program->options, label) && is_label_name(label, program->options);
}

static void choose_label(Program *program, Variable *variable) {
    if (variable->provided) {
        variable->label = variable->provided->name;
        return;
    }
    char *label = arena_string(program->source->arena, variable->name);
    for (char *mark = label; (mark = strchr(mark, '\''));)
        *mark = '_';
    if (!is_label_name(arena_printf(program->source->arena, "%s_", label), program->options))
        label = arena_printf(program->source->arena, "data%u", variable->stretch.begin);
    while (!can_be_label(program, label))
        label = arena_printf(program->source->arena, "%s_", label);
    variable->label = label;
}

// Made-up indices must stay inside every array whose size is declared.
static void count_index_values(Program *program) {
    program->index_values = longest_loop(program);
    array_each (reference, &program->references)
        for (int d = 0; d < (*reference)->variable->rank; d++) {
            int64_t size = (*reference)->variable->dimensions[d].size;
            if ((*reference)->subscripts[d]->kind != TERM_AFFINE && size &&
                size < program->index_values)
                program->index_values = size;
        }
}

void lay_out_variables(Program *program) {
    count_index_values(program);
    array_each (loop, &program->loops)
        program->is_for_one_length |= (*loop)->depth > 0;
    uint64_t bytes = DEFAULT_DATA_ADDRESS;
    array_each (entry, &program->variables) {
        Variable *variable = *entry;
        if (!(variable->is_read || variable->is_written) || variable->is_temporary)
            continue;
        if (program->options->sandbox && !variable->provided && !variable->is_written &&
            !variable->values.count)
            reject_source(program->source, variable->stretch, NULL,
                          "the assignment has no data '%s'", variable->name);
        choose_label(program, variable);
        size_array(program, variable);
        bytes +=
            variable->provided ? 0 : (uint64_t)variable->elements * type_size(variable->type) + 8;
        if (bytes > program->options->memory_bytes && !variable->provided)
            reject_source(program->source, variable->stretch,
                          "make n smaller, or memory_bytes larger", "memory has no room for '%s'",
                          variable->name);
        if (program->source->failed)
            return;
        if (variable->rank)
            size_for_any_length(program, variable);
    }
    array_each (reference, &program->references)
        place_reference(program, *reference);
}
