// Finds the two ways in which a scalar can be written in a loop and still not hold it back: as a
// temporary, which each iteration sets before it reads it, and as the result of a reduction.
#include "asm/loops/analysis/program.h"

#include "isa/support/limits.h"

// Reads come before the write, and a subscript's before its element's.
static void list_reads(Program *program, Action *action, Term *term);

static void list_reference(Program *program, Action *action, Reference *reference) {
    for (int d = 0; d < reference->variable->rank; d++)
        list_reads(program, action, reference->subscripts[d]);
    reference->action = action;
    Variable *variable = reference->variable;
    bool is_set_first = !reference->term && !action->loop && !action->guard;
    if (!variable->is_read && !variable->is_written)
        variable->needs_loading = !is_set_first;
    *(reference->term ? &variable->is_read : &variable->is_written) = true;
    PUSH_IN(program, &program->references, reference);
}

static void list_reads(Program *program, Action *action, Term *term) {
    if (term->kind == TERM_READ)
        list_reference(program, action, term->reference);
    if (term->a)
        list_reads(program, action, term->a);
    if (term->b)
        list_reads(program, action, term->b);
}

static void list_actions(Program *program, Action *action) {
    for (; action; action = action->next) {
        if (action->inner) {
            list_actions(program, action->inner->body);
            continue;
        }
        action->position = program->actions.count;
        PUSH_IN(program, &program->actions, action);
        list_reads(program, action, action->value);
        if (action->target)
            list_reference(program, action, action->target);
        list_actions(program, action->body);
        list_actions(program, action->otherwise);
    }
}

// Whether the actions surely set the variable before they come to `end`.
static bool sets_before(const Action *action, const Action *end, const Variable *variable) {
    for (; action && action != end; action = action->next)
        if (action->target ? action->target->variable == variable
                           : sets_before(action->body, NULL, variable) &&
                                 sets_before(action->otherwise, NULL, variable))
            return true;
    return false;
}

static bool is_set_in_its_iteration(const Reference *read) {
    const Loop *loop = read->action->loop;
    if (!loop || !loop->is_innermost)
        return false;
    for (const Action *action = read->action; action; action = action->guard) {
        const Action *guard = action->guard;
        const Action *first = !guard            ? loop->body
                              : action->is_else ? guard->otherwise
                                                : guard->body;
        if (sets_before(first, action, read->variable))
            return true;
    }
    return false;
}

// One that nothing reads is a result, and so is an assignment's.
static void find_temporaries(Program *program) {
    array_each (entry, &program->variables) {
        Variable *variable = *entry;
        variable->is_temporary = !variable->rank && !variable->provided && variable->is_written &&
                                 (variable->is_read || variable->was_substituted);
    }
    array_each (reference, &program->references)
        if ((*reference)->term && (*reference)->variable->is_temporary)
            (*reference)->variable->is_temporary = is_set_in_its_iteration(*reference);
}

static bool reads_target(const Term *term, const Action *action) {
    return term->kind == TERM_READ && same_reference(term->reference, action->target);
}

// `if (x > m) m = x` becomes an assignment of the greater.
static void merge_extreme(Program *program, Action *condition) {
    Action *update = condition->body;
    Term *test = condition->value;
    if (!update || update->next || condition->otherwise || !update->target ||
        update->target->variable->rank || update->target->variable->is_temporary ||
        test->calc < CALC_LESS || test->calc > CALC_AT_MOST)
        return;
    bool is_mirrored = reads_target(test->a, update);
    Term *candidate = is_mirrored ? test->b : test->a;
    Term *best = is_mirrored ? test->a : test->b;
    if (!reads_target(best, update) || !same_loop_term(candidate, update->value))
        return;
    Calc picks = is_mirrored ? mirror_of(test->calc) : test->calc;
    condition->value =
        MAKE_IN(program, Term, TERM_CALC, best->type, test->stretch, .a = candidate, .b = best,
                .calc = picks == CALC_GREATER || picks == CALC_AT_LEAST ? CALC_MAX : CALC_MIN,
                .picks = picks);
    condition->target = update->target;
    condition->body = NULL;
    condition->name = condition->name ? condition->name : update->name;
    condition->text = arena_printf(program->source->arena, "%s %s", condition->text, update->text);
}

// The term without the target's own value, which must be reached through additions alone, or
// through maxima or minima alone. NULL if it is not. `*is_negated` is set when what is left is
// subtracted.
static Term *without_target(Program *program, Action *action, Term *term, Calc calc,
                            bool *is_negated) {
    bool subtracts = calc == CALC_ADD && term->calc == CALC_SUBTRACT;
    if (term->kind != TERM_CALC || (term->calc != calc && !subtracts))
        return NULL;
    for (int side = 0; side < (subtracts ? 1 : 2); side++) {
        Term *own = side ? term->b : term->a;
        Term *other = side ? term->a : term->b;
        if (reads_target(own, action)) {
            own->reference->is_accumulator = true;
            *is_negated = subtracts;
            return other;
        }
        Term *rest = term->picks ? NULL : without_target(program, action, own, calc, is_negated);
        if (rest)
            return MAKE_IN(program, Term, TERM_CALC, term->type, term->stretch, .a = rest,
                           .b = other,
                           .calc = calc != CALC_ADD           ? calc
                                   : subtracts == *is_negated ? CALC_ADD
                                                              : CALC_SUBTRACT);
    }
    return NULL;
}

static void find_reduction(Program *program, Action *action) {
    Calc calc = action->value->calc == CALC_SUBTRACT ? CALC_ADD : action->value->calc;
    if (!action->target || !action->loop || !action->loop->is_innermost ||
        action->target->variable->is_temporary || !is_fixed_element(action->target, action->loop) ||
        (calc != CALC_ADD && calc != CALC_MAX && calc != CALC_MIN))
        return;
    bool is_negated = false;
    action->contribution = without_target(program, action, action->value, calc, &is_negated);
    if (!action->contribution)
        return;
    action->reduction = is_negated ? CALC_SUBTRACT : calc;
    action->target->is_accumulator = true;
}

static void list_program(Program *program) {
    program->actions.count = program->references.count = 0;
    array_each (variable, &program->variables)
        (*variable)->is_read = (*variable)->is_written = false;
    list_actions(program, program->body);
}

void find_idioms(Program *program) {
    list_program(program);
    if (program->references.count > LIMIT_LOOP_REFERENCES) {
        reject_source(program->source, program->references.items[LIMIT_LOOP_REFERENCES]->stretch,
                      NULL, "too many reads and writes: the limit is %d", LIMIT_LOOP_REFERENCES);
        return;
    }
    find_temporaries(program);
    array_each (action, &program->actions)
        if (!(*action)->target)
            merge_extreme(program, *action);
    list_program(program);
    array_each (action, &program->actions)
        find_reduction(program, *action);
}
