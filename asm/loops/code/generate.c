// The shape of the code: scalars live in registers from the start to the end, and each loop counts
// its trips down. References that move alike share one register, which holds bytes from their
// labels.
#include "asm/loops/code/generator.h"

#include "asm/loops/code/notation.h"

#include <inttypes.h>

Arg new_code_register(Generator *g, Bank bank, ElementType type) {
    PUSH_IN(g->program, &g->code.registers, (VirtualRegister){bank, type});
    return (Arg){ARG_REGISTER, bank, (int)g->code.registers.count - 1};
}

Arg new_scalar(Generator *g, ElementType type) {
    return new_code_register(g, type_is_real(type) ? BANK_REAL : BANK_WHOLE, type);
}

static Arg new_whole(Generator *g) {
    return new_code_register(g, BANK_WHOLE, TYPE_INT64);
}

Arg emit_step(Generator *g, Step step) {
    step.line = g->line;
    PUSH_IN(g->program, g->out, step);
    return step.d;
}

void move_step(Steps *steps, size_t from, size_t to) {
    Step moving = steps->items[from];
    if (from < to)
        memmove(&steps->items[from], &steps->items[from + 1], (to - from) * sizeof moving);
    else
        memmove(&steps->items[to + 1], &steps->items[to], (from - to) * sizeof moving);
    steps->items[to] = moving;
}

static Arg set_whole(Generator *g, Arg d, Arg value, const char *comment) {
    return emit_step(g,
                     (Step){STEP_MOVE, .type = TYPE_INT64, .d = d, .b = value, .comment = comment});
}

static Arg whole_calc(Generator *g, Calc calc, Arg d, Arg a, Arg b) {
    return emit_step(g, (Step){STEP_CALC, calc, TYPE_INT64, .d = d, .a = a, .b = b});
}

const char *new_code_label(Generator *g, LabelKind kind) {
    static const char *const stems[] = {"strip", "next", "outer", "skip"};
    int number = ++g->labels[kind];
    return number == 1 ? stems[kind]
                       : arena_printf(g->program->source->arena, "%s%d", stems[kind], number);
}

void place_label(Generator *g, const char *label) {
    emit_step(g, (Step){STEP_LABEL, .label = label});
    g->loaded.count = 0;
}

const char *comment_for(const Generator *g, const Term *term) {
    return term->stretch.end > term->stretch.begin
               ? text_of_stretch(g->program->source, term->stretch)
               : NULL;
}

Arg home_of(Generator *g, Variable *variable) {
    Bank bank = variable->rank                 ? BANK_VECTOR
                : type_is_real(variable->type) ? BANK_REAL
                                               : BANK_WHOLE;
    if (!variable->home) {
        variable->home = new_code_register(g, bank, variable->type).number;
        array_last(&g->code.registers)->holds = variable->rank ? variable : NULL;
    }
    return (Arg){ARG_REGISTER, bank, variable->home};
}

bool is_dead_action(const Action *action) {
    return action->target && action->target->variable->is_temporary &&
           !action->target->variable->is_read;
}

static Arg scaled(Generator *g, Arg value, int64_t factor) {
    if (factor == 1)
        return value;
    if (factor > 0 && !(factor & (factor - 1)))
        return whole_calc(g, CALC_SHIFT_LEFT, new_whole(g), value,
                          whole_arg(__builtin_ctzll((uint64_t)factor)));
    return whole_calc(g, CALC_MULTIPLY, new_whole(g), value, whole_arg(factor));
}

// From the counters of the loops that are open, into a register of its own.
static Arg compute_affine(Generator *g, const Affine *affine, const char *comment) {
    Arg sum = NO_ARG;
    for (int d = 0; d < g->open_loops; d++) {
        if (!affine->per[d])
            continue;
        Arg term = scaled(g, g->counters[d], affine->per[d]);
        sum = sum.kind ? whole_calc(g, CALC_ADD, new_whole(g), sum, term) : term;
    }
    if (!sum.kind)
        return set_whole(g, new_whole(g), whole_arg(affine->constant), comment);
    bool is_counter = false;
    for (int d = 0; d < g->open_loops; d++)
        is_counter |= same_register(sum, g->counters[d]);
    if (affine->constant || is_counter)
        sum = whole_calc(g, CALC_ADD, new_whole(g), sum, whole_arg(affine->constant));
    array_last(g->out)->comment = comment;
    return sum;
}

// Bytes from the label, as a whole address.
static Arg compute_pointer(Generator *g, const char *label, Affine offset) {
    Step step = {STEP_ADDRESS, .label = label, .offset = offset.constant};
    offset.constant = offset.per[g->loop->depth] = 0;
    step.a = is_constant_affine(&offset) ? NO_ARG : compute_affine(g, &offset, NULL);
    step.d = new_whole(g);
    return emit_step(g, step);
}

// A new one is set before the loop.
static Arg cursor_for(Generator *g, const char *label, Affine affine, const char *comment) {
    array_each (cursor, &g->cursors)
        if (cursor->label == label && same_affine(&cursor->affine, &affine))
            return cursor->holder;
    Steps *out = g->out;
    g->out = &g->head;
    Arg holder = label ? compute_pointer(g, label, affine) : compute_affine(g, &affine, comment);
    g->out = out;
    PUSH_IN(g->program, &g->cursors, (Cursor){affine, holder, label});
    return holder;
}

Arg affine_value(Generator *g, Affine affine, const char *comment) {
    if (g->loop && !g->repeats)
        affine.per[g->loop->depth] = 0;
    if (is_constant_affine(&affine))
        return whole_arg(affine.constant);
    return g->loop ? cursor_for(g, NULL, affine, comment) : compute_affine(g, &affine, comment);
}

Step access_step(Generator *g, StepKind kind, const Reference *reference) {
    const Variable *array = reference->variable;
    Step step = {kind, .type = array->type, .label = array->label, .comment = reference->text};
    step.is_pointed = g->style.is_modern && g->loop;
    if (step.is_pointed) {
        step.a = cursor_for(g, array->label, reference->offset, NULL);
        return step;
    }
    Affine moving = reference->offset;
    moving.constant = 0;
    Arg base = affine_value(
        g, moving, arena_printf(g->program->source->arena, "byte offset of %s", reference->text));
    step.a = base.kind == ARG_REGISTER ? base : NO_ARG;
    step.offset = reference->offset.constant;
    return step;
}

// `elements` is a register or the constant 1.
static void advance_cursors(Generator *g, Arg elements) {
    for (size_t i = 0; i < g->cursors.count; i++) {
        int64_t per = g->cursors.items[i].affine.per[g->loop->depth];
        bool is_first = per;
        for (size_t j = 0; j < i; j++)
            is_first &= g->cursors.items[j].affine.per[g->loop->depth] != per;
        if (!is_first)
            continue;
        Arg step = elements.kind == ARG_WHOLE ? whole_arg(per) : scaled(g, elements, per);
        array_each (cursor, &g->cursors)
            if (cursor->affine.per[g->loop->depth] == per)
                whole_calc(g, CALC_ADD, cursor->holder, cursor->holder, step);
    }
}

static const char *fixed_trips(Generator *g, const Loop *loop, int64_t more) {
    Arena *arena = g->program->source->arena;
    int64_t beyond = loop->trips + more - g->program->length;
    if (!g->code.names_length || !loop->follows_length)
        return arena_printf(arena, "%" PRId64, loop->trips + more);
    return beyond ? arena_printf(arena, "N%+" PRId64, beyond) : "N";
}

// A register with the trips to make. If they vary, `*end` is where to go when there are none.
static Arg count_trips(Generator *g, const Loop *loop, const char *comment, const char **end) {
    *end = NULL;
    if (loop->has_fixed_trips)
        return set_whole(g, new_whole(g), (Arg){ARG_TEXT, .text = fixed_trips(g, loop, 0)},
                         comment);
    Affine span = loop->span;
    span.constant += loop->stride;
    Arg trips = compute_affine(g, &span, comment);
    if (loop->stride > 1)
        whole_calc(g, CALC_DIVIDE, trips, trips, whole_arg(loop->stride));
    *end = new_code_label(g, LABEL_SKIP);
    branch_on(g, CALC_AT_MOST, TYPE_INT64, trips, whole_arg(0), true, *end);
    return trips;
}

static void emit_steps(Generator *g, Steps *steps) {
    array_each (step, steps)
        PUSH_IN(g->program, g->out, *step);
    steps->count = 0;
}

static void begin_strips(Generator *g, const Loop *loop, Arg left, Arg length, const char *top) {
    if (g->style.short_strip_last || !loop->has_fixed_trips) {
        place_label(g, top);
        emit_step(g, (Step){STEP_TAKE_STRIP, .d = length, .b = left,
                            .comment = "the elements of this strip"});
        return;
    }
    const char *last = fixed_trips(g, loop, -1);
    const char *first = arena_printf(g->program->source->arena,
                                     strpbrk(last, "+-") ? "(%s)%%MVL+1" : "%s%%MVL+1", last);
    set_whole(g, length, (Arg){ARG_TEXT, .text = first}, "the odd-sized strip comes first");
    place_label(g, top);
    emit_step(g, (Step){STEP_SET_LENGTH, .b = length});
}

// Puts the head, body and tail together, in a loop if there is to be one.
static void close_part(Generator *g, const Loop *loop, bool is_vector) {
    if (!g->repeats) {
        emit_step(g, (Step){STEP_SET_LENGTH, .b = {ARG_TEXT, .text = fixed_trips(g, loop, 0)},
                            .comment = "one strip holds them all"});
        emit_steps(g, &g->head);
        emit_steps(g, &g->body);
        emit_steps(g, &g->tail);
        return;
    }
    const char *end = NULL;
    Arg left = count_trips(g, loop, "elements still to do", &end);
    Arg length = is_vector ? new_whole(g) : whole_arg(1);
    const char *top = new_code_label(g, is_vector ? LABEL_STRIP : LABEL_NEXT);
    emit_steps(g, &g->head);
    if (is_vector)
        begin_strips(g, loop, left, length, top);
    else
        place_label(g, top);
    emit_steps(g, &g->body);
    emit_steps(g, &g->tail);
    advance_cursors(g, length);
    whole_calc(g, CALC_SUBTRACT, left, left, length);
    if (is_vector && !g->style.short_strip_last && loop->has_fixed_trips)
        set_whole(g, length, (Arg){ARG_TEXT, .text = "MVL"}, "the other strips are full");
    branch_on(g, CALC_GREATER, TYPE_INT64, left, whole_arg(0), true, top);
    if (end)
        place_label(g, end);
}

static bool needs_one_strip(const Generator *g, const Loop *loop) {
    return g->style.omits_lone_loop && loop->has_fixed_trips &&
           loop->trips <= g->program->options->mvl;
}

static void generate_part(Generator *g, const Loop *loop, const Part *part) {
    Steps *out = g->out;
    g->loop = loop;
    g->repeats = !part->is_vector || !needs_one_strip(g, loop);
    g->cursors.count = g->loaded.count = 0;
    g->out = &g->body;
    if (part->is_vector)
        vector_part(g, part);
    array_each (action, &part->actions)
        if (!part->is_vector && !(*action)->guard)
            scalar_action(g, *action);
    g->out = out;
    g->line = loop->stretch.line;
    close_part(g, loop, part->is_vector);
    g->loop = NULL;
    g->loaded.count = 0;
}

static void generate_outer_loop(Generator *g, const Loop *loop) {
    const char *end = NULL;
    Arg left = count_trips(g, loop, "iterations still to do", &end);
    Arg counter = set_whole(g, new_whole(g), whole_arg(0), "iterations done");
    const char *top = new_code_label(g, LABEL_OUTER);
    place_label(g, top);
    g->counters[g->open_loops++] = counter;
    for (const Action *action = loop->body; action; action = action->next)
        scalar_action(g, action);
    g->open_loops--;
    g->line = loop->stretch.line;
    whole_calc(g, CALC_ADD, counter, counter, whole_arg(1));
    whole_calc(g, CALC_SUBTRACT, left, left, whole_arg(1));
    branch_on(g, CALC_GREATER, TYPE_INT64, left, whole_arg(0), true, top);
    if (end)
        place_label(g, end);
}

static const char *heading_of(Generator *g, const Loop *loop, const Part *part) {
    Buffer text = {0};
    buffer_add(&text, loop->text);
    if (loop->parts.count > 1) {
        buffer_add(&text, ":");
        array_each (action, &part->actions)
            if (!(*action)->reader)
                buffer_printf(&text, " %s", (*action)->name);
        buffer_add(&text, part->is_vector ? " as vectors" : " as scalars");
    }
    return arena_take(g->program->source->arena, &text);
}

void generate_loop(Generator *g, Loop *loop) {
    if (!loop->trips)
        return;
    if (!loop->is_innermost) {
        emit_step(g, (Step){STEP_REMARK, .comment = loop->text});
        generate_outer_loop(g, loop);
    }
    array_each (part, &loop->parts) {
        if (g->program->source->has_loops)
            emit_step(g, (Step){STEP_REMARK, .comment = heading_of(g, loop, part)});
        generate_part(g, loop, part);
    }
}

static void move_scalars(Generator *g, StepKind kind) {
    array_each (entry, &g->program->variables) {
        Variable *variable = *entry;
        if (variable->rank || !variable->label ||
            !(kind == STEP_LOAD ? variable->needs_loading : variable->is_written))
            continue;
        g->line = variable->stretch.line ? variable->stretch.line : g->line;
        emit_step(g, (Step){kind, .type = variable->type, .d = home_of(g, variable),
                            .label = variable->label});
    }
}

// Whether the code can serve any N that leaves the loop an iteration, and not just this one.
static bool can_name_length(const Generator *g) {
    const Program *program = g->program;
    array_each (loop, &program->loops)
        if (!(*loop)->trips || ((*loop)->follows_length && needs_one_strip(g, *loop)))
            return false;
    return program->result->uses_length && !program->is_for_one_length &&
           !program->options->sandbox;
}

// A loop that follows a length from outside keeps its shape at every length, so that runs compare.
// A lab's reference ends with its short strip: were that first, a wrong length would go unnoticed.
CodeStyle usual_style(const Program *program) {
    return (CodeStyle){program->options->short_strip_last || program->options->sandbox,
                       program->length_is_stated || program->options->loops.in_registers,
                       .is_modern = program->result->notation->is_modern};
}

Code generate_code(Program *program, CodeStyle style) {
    if (style.is_modern)
        style = (CodeStyle){.short_strip_last = true, .is_modern = true};
    Generator g = {program, style, .line = 1};
    Steps rest = {0};
    g.code.names_length = can_name_length(&g);
    new_whole(&g);
    // These come first, so that they have the same numbers in all of a program's codes.
    array_each (variable, &program->variables)
        (*variable)->home = 0;
    array_each (variable, &program->variables)
        if ((*variable)->is_in_registers)
            home_of(&g, *variable);
    g.out = &g.code.steps;
    move_scalars(&g, STEP_LOAD);
    g.out = &rest;
    for (const Action *action = program->body; action; action = action->next)
        scalar_action(&g, action);
    uint32_t last_line = g.line;
    move_scalars(&g, STEP_STORE);
    g.line = last_line;
    emit_step(&g, (Step){STEP_HALT});
    g.out = &g.code.steps;
    emit_steps(&g, &rest);
    return g.code;
}
