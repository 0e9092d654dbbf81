// One strip's work: each statement in turn, its operands from left to right, as books write it.
// Every result gets a new register, and what the loop does not change is computed before it.
#include "asm/loops/code/strip.h"

#include <math.h>

static Arg new_vector(Strip *s, ElementType type) {
    return new_code_register(s->g, BANK_VECTOR, type);
}

static Arg emit_masked(Strip *s, Step step) {
    return emit_under(s, s->wanted, step);
}

static Arg copied(Strip *s, Arg value, Arg into, ElementType type) {
    return same_register(value, into)
               ? into
               : emit_masked(s, (Step){STEP_MOVE, .type = type, .d = into, .b = value});
}

Arg in_vector_register(Strip *s, Arg value, ElementType type) {
    return is_vector_arg(value) ? value : copied(s, value, new_vector(s, type), type);
}

static bool is_home(const Strip *s, Arg value) {
    return is_vector_arg(value) && s->g->code.registers.items[value.number].holds;
}

Arg lasting_value(Strip *s, Arg value, ElementType type) {
    bool changes = is_home(s, value) && s->g->code.registers.items[value.number].holds->is_written;
    return changes ? copied(s, value, new_vector(s, type), type) : value;
}

// Computed once, before the loop.
static Arg steady_value(Strip *s, const Term *term) {
    Generator *g = s->g;
    g->out = &g->head;
    Arg value = scalar_value(g, term, NO_ARG);
    g->out = &g->body;
    bool is_small = value.kind == ARG_WHOLE && value.whole == (int32_t)value.whole;
    return is_small || (value.kind == ARG_REAL && g->style.writes_constants)
               ? value
               : in_scalar_register(g, value, term->type);
}

static const Known *find_known(const Strip *s, const Term *term) {
    array_each (known, &s->known)
        if (same_loop_term(known->term, term) && mask_covers(known->mask, s->wanted))
            return known;
    return NULL;
}

static bool reads_variable(const Term *term, const Variable *variable) {
    if (term->kind != TERM_READ)
        return (term->a && reads_variable(term->a, variable)) ||
               (term->b && reads_variable(term->b, variable));
    return term->reference->variable == variable ||
           (term->reference->index && reads_variable(term->reference->index, variable));
}

static void forget(Strip *s, const Variable *variable) {
    size_t kept = 0;
    array_each (known, &s->known)
        if (!reads_variable(known->term, variable))
            s->known.items[kept++] = *known;
    s->known.count = kept;
}

// The latest, or NO_ARG.
static Arg value_of_temporary(const Strip *s, const Variable *variable) {
    for (size_t i = s->temporaries.count; i--;)
        if (s->temporaries.items[i].variable == variable)
            return s->temporaries.items[i].value;
    return NO_ARG;
}

static Step vector_access(Strip *s, StepKind kind, const Reference *reference) {
    Generator *g = s->g;
    Step step = access_step(g, kind, reference);
    int64_t stride = reference->offset.per[g->loop->depth];
    if (!reference->index) {
        if (stride != type_size(step.type))
            step.b = in_scalar_register(g, whole_arg(stride), TYPE_INT64);
        return step;
    }
    step.b = in_vector_register(s, strip_value(s, reference->index, NO_ARG), TYPE_INT64);
    if (step.is_pointed)
        return step;
    g->out = &g->head;
    step.a = emit_step(g, (Step){STEP_ADDRESS, .d = new_code_register(g, BANK_WHOLE, TYPE_INT64),
                                 .a = step.a, .label = step.label, .offset = step.offset});
    g->out = &g->body;
    step.offset = 0;
    return step;
}

static Arg vector_load(Strip *s, const Reference *reference, Arg into) {
    Step load = vector_access(s, STEP_LOAD, reference);
    load.d = into.kind ? into : new_vector(s, load.type);
    return emit_masked(s, load);
}

static Arg vector_step(Strip *s, const Term *term, Calc calc, Arg a, Arg b, Arg into) {
    if (is_shift(calc) && b.kind == ARG_WHOLE)
        b.whole &= 8 * type_size(term->type) - 1;
    if (!is_vector_arg(b))
        a = in_vector_register(s, a, term->type);
    return emit_masked(s, (Step){STEP_CALC, calc, term->type,
                                 .d = into.kind ? into : new_vector(s, term->type), .a = a, .b = b,
                                 .comment = comment_for(s->g, term)});
}

// The loop's index, or another affine value.
static Arg vector_count(Strip *s, const Term *term, Arg into) {
    ElementType type = s->g->style.is_modern ? term->type : TYPE_INT64;
    Arg steps = emit_under(s, NULL,
                           (Step){STEP_COUNT_UP, .type = type, .d = new_vector(s, type),
                                  .b = whole_arg(term->affine.per[s->g->loop->depth])});
    return vector_step(s, term, CALC_ADD, steps,
                       affine_value(s->g, term->affine, comment_for(s->g, term)), into);
}

// Clearing the sign bit is the only way that also turns -0 into 0.
static Arg vector_abs(Strip *s, const Term *term, Arg a, Arg into) {
    Term bits = *term;
    bits.type = term->type == TYPE_FLOAT ? TYPE_INT32 : TYPE_INT64;
    Arg all_but_sign = in_scalar_register(
        s->g, whole_arg(term->type == TYPE_FLOAT ? INT32_MAX : INT64_MAX), TYPE_INT64);
    return vector_step(s, &bits, CALC_AND, a, all_but_sign,
                       into.kind ? into : new_vector(s, term->type));
}

// A book's machine makes some calcs out of others.
static Arg book_calc(Strip *s, const Term *term, Arg a, Arg b, Arg into) {
    switch (term->calc) {
    case CALC_CONVERT: // between whole numbers, which a register holds with their signs extended
        return term->type == TYPE_INT64 ? a : vector_step(s, term, CALC_ADD, a, whole_arg(0), into);
    case CALC_NEGATE:
        return vector_step(s, term, CALC_MULTIPLY, a,
                           in_scalar_register(s->g, (Arg){ARG_REAL, .real = -1}, term->type), into);
    case CALC_ABS: return vector_abs(s, term, a, into);
    case CALC_REMAINDER: {
        Term part = {.type = term->type};
        Arg quotient = vector_step(s, &part, CALC_DIVIDE, a, b, NO_ARG);
        return vector_step(s, term, CALC_SUBTRACT, a,
                           vector_step(s, &part, CALC_MULTIPLY, quotient, b, NO_ARG), into);
    }
    default: return vector_step(s, term, term->calc, a, b, into);
    }
}

static Arg vector_calc(Strip *s, const Term *term, Arg into) {
    bool is_modern = s->g->style.is_modern;
    if (!is_modern && term->calc == CALC_DIVIDE && term->a->kind == TERM_REAL && term->a->real == 1)
        return vector_step(s, term, CALC_RECIPROCAL, strip_value(s, term->b, NO_ARG), NO_ARG, into);
    Arg a = strip_value(s, term->a, NO_ARG);
    Arg b = term->b ? strip_value(s, term->b, NO_ARG) : NO_ARG;
    if (term->calc == CALC_SQUARE)
        return vector_step(s, term, CALC_MULTIPLY, a, a, into);
    if (term->calc == CALC_ABS && !type_is_real(term->type))
        return vector_step(s, term, CALC_MAX, a,
                           vector_step(s, term, CALC_SUBTRACT, whole_arg(0), a, NO_ARG), into);
    if (!is_modern)
        return book_calc(s, term, a, b, into);
    if (term->calc != CALC_CONVERT)
        return vector_step(s, term, term->calc, a, b, into);
    return emit_masked(s, (Step){STEP_CALC, CALC_CONVERT, term->type, term->a->type,
                                 into.kind ? into : new_vector(s, term->type),
                                 in_vector_register(s, a, term->a->type)});
}

// The result is left in `into` only if a step computes it.
Arg strip_value(Strip *s, const Term *term, Arg into) {
    if (is_steady(term, s->g->loop))
        return steady_value(s, term);
    Variable *variable = term->kind == TERM_READ ? term->reference->variable : NULL;
    if (variable && !variable->rank)
        return value_of_temporary(s, variable);
    if (variable && variable->is_in_registers)
        return home_of(s->g, variable);
    // Real arithmetic is done as often as it is written, so that the FLOPs are the source's.
    bool is_shared = variable || !type_is_real(term->type);
    const Known *known = is_shared ? find_known(s, term) : NULL;
    if (known)
        return known->value;
    Arg value = variable                    ? vector_load(s, term->reference, into)
                : term->kind == TERM_AFFINE ? vector_count(s, term, into)
                                            : vector_calc(s, term, into);
    if (is_shared && !into.kind && !is_home(s, value))
        PUSH_IN(s->g->program, &s->known, (Known){term, value, s->wanted});
    return value;
}

// A register whose old value a merge may take over.
static Arg own_vector(Strip *s, const Term *term) {
    Arg value = strip_value(s, term, NO_ARG);
    return is_home(s, value) ? copied(s, value, new_vector(s, term->type), term->type)
                             : in_vector_register(s, value, term->type);
}

// The term under the mask, and `old` elsewhere.
static Arg merged_with(Strip *s, Arg old, const Term *term) {
    Arg merged = new_vector(s, term->type);
    copied(s, strip_value(s, term, merged), merged, term->type);
    PUSH_IN(s->g->program, &s->merges, (Merge){old, merged});
    return merged;
}

static void deliver(Strip *s, const Action *action, const Reference *target, Arg value) {
    Variable *variable = target->variable;
    if (!variable->rank) {
        forget(s, variable);
        PUSH_IN(s->g->program, &s->temporaries, (Temporary){variable, value});
        return;
    }
    Step store = vector_access(s, STEP_STORE, target);
    store.d = value;
    store.comment =
        s->g->program->source->has_loops
            ? arena_printf(s->g->program->source->arena, "%s: %s", action->name, target->text)
            : target->text;
    emit_masked(s, store);
    forget(s, variable);
    if (!target->is_indirect && !is_fixed_element(target, s->g->loop) && !is_home(s, value))
        PUSH_IN(s->g->program, &s->known,
                (Known){reading_term(s->g->program, *target), value, s->wanted});
}

static void vector_assignment(Strip *s, const Action *action) {
    Variable *variable = action->target->variable;
    if (variable->is_in_registers) {
        Arg home = home_of(s->g, variable);
        copied(s, strip_value(s, action->value, home), home, variable->type);
        forget(s, variable);
        return;
    }
    Arg old = s->wanted ? value_of_temporary(s, variable) : NO_ARG;
    Arg value = old.kind ? merged_with(s, old, action->value)
                : variable->rank
                    ? in_vector_register(s, strip_value(s, action->value, NO_ARG), variable->type)
                    : own_vector(s, action->value);
    deliver(s, action, action->target, value);
    if (action->saved)
        deliver(s, action, action->saved, value);
}

static Arg identity_of(Strip *s, Calc calc, ElementType type) {
    bool is_max = calc == CALC_MAX;
    int64_t largest = type == TYPE_INT32 ? INT32_MAX : INT64_MAX;
    return in_scalar_register(s->g,
                              type_is_real(type)
                                  ? (Arg){ARG_REAL, .real = is_max ? -INFINITY : INFINITY}
                                  : whole_arg(is_max ? -largest - 1 : largest),
                              type);
}

// Each strip is reduced by itself, and a scalar step after it takes the result in.
static void vector_reduction(Strip *s, const Action *action) {
    Generator *g = s->g;
    ElementType type = action->value->type;
    bool sums = action->reduction == CALC_ADD || action->reduction == CALC_SUBTRACT;
    Arg elements = NO_ARG;
    if (sums || !s->wanted) {
        elements = in_vector_register(s, strip_value(s, action->contribution, NO_ARG), type);
    } else { // a strip may have no active element
        Arg filler = emit_under(s, NULL,
                                (Step){STEP_MOVE, .type = type, .d = new_vector(s, type),
                                       .b = identity_of(s, action->reduction, type)});
        elements = merged_with(s, filler, action->contribution);
        s->wanted = NULL;
    }
    Arg part =
        emit_masked(s, (Step){STEP_REDUCE, sums ? CALC_ADD : action->reduction, type,
                              .d = new_scalar(g, type), .a = elements, .comment = "of this strip"});
    g->out = &g->tail;
    Variable *variable = action->target->variable;
    Arg old = scalar_read(g, action->target);
    Term like = {.type = type, .calc = action->reduction, .picks = action->value->picks};
    Arg total =
        scalar_calc(g, &like, sums ? old : part, sums ? part : old, variable->rank ? NO_ARG : old);
    scalar_write(g, action->target, total);
    array_last(g->out)->comment = action->text;
    g->out = &g->body;
}

// Whether they are the two branches of one `if`, and set the same thing.
static bool are_alternatives(const Strip *s, const Action *first, const Action *second) {
    return first->guard && first->guard == second->guard && !first->is_else && second->is_else &&
           first->target && second->target && !first->reduction && !second->reduction &&
           same_reference(first->target, second->target) && !first->target->is_indirect &&
           !first->target->variable->is_in_registers &&
           !value_of_temporary(s, first->target->variable).kind;
}

// One store serves both. An `else` that is already at hand needs no mask of its own.
static void vector_choice(Strip *s, const Action *first, const Action *second) {
    Mask *parent = s->wanted = mask_of(s, first->guard);
    const Term *fallback = second->value;
    bool is_at_hand = is_steady(fallback, s->g->loop) ||
                      (fallback->kind == TERM_READ &&
                       (!fallback->reference->variable->rank || find_known(s, fallback)));
    s->wanted = is_at_hand ? parent : mask_of(s, first);
    Arg old = own_vector(s, is_at_hand ? fallback : first->value);
    const Action *other = is_at_hand ? first : second;
    s->g->line = other->line;
    s->wanted = mask_of(s, other);
    Arg value = merged_with(s, old, other->value);
    s->wanted = parent;
    deliver(s, second, second->target, value);
}

void vector_part(Generator *g, const Part *part) {
    Strip s = {g};
    for (size_t i = 0; i < part->actions.count; i++) {
        const Action *action = part->actions.items[i];
        g->line = action->line;
        if (is_dead_action(action))
            continue;
        if (i + 1 < part->actions.count &&
            are_alternatives(&s, action, part->actions.items[i + 1])) {
            vector_choice(&s, action, part->actions.items[++i]);
            continue;
        }
        s.wanted = mask_of(&s, action);
        (!action->target     ? evaluate_condition
         : action->reduction ? vector_reduction
                             : vector_assignment)(&s, action);
    }
    set_strip_mask(&s, NULL);
    settle_merges(&s);
    array_each (step, &g->body)
        step->is_in_strip = true;
}
