// Conditions as masks. The machine has one mask, which a compare replaces whole, so every mask here
// is a compare that can be made again. Where one compare cannot say it, as for a nested `if`, the
// elements are first marked in a vector of flags. So they are for the `else` of `x < y`: `x >= y`
// would leave out a NaN.
#include "asm/loops/code/strip.h"

void set_strip_mask(Strip *s, Mask *mask) {
    if (mask == s->set)
        return;
    s->set = mask;
    emit_step(s->g, mask ? (Step){STEP_COMPARE, mask->calc, mask->type, .a = mask->a, .b = mask->b,
                                  .comment = mask->comment}
                         : (Step){STEP_CLEAR_MASK});
}

Arg emit_under(Strip *s, Mask *mask, Step step) {
    set_strip_mask(s, mask);
    return emit_step(s->g, step);
}

bool mask_covers(const Mask *outer, const Mask *inner) {
    while (inner && inner != outer)
        inner = inner->parent;
    return inner == outer;
}

// `inside` for the elements of the mask, and `outside` for the others.
static Arg flags_by(Strip *s, Mask *mask, Arg inside, Arg outside) {
    Arg flags = new_code_register(s->g, BANK_VECTOR, TYPE_INT64);
    emit_under(s, NULL,
               (Step){STEP_MOVE, .type = TYPE_INT64, .d = flags, .b = outside,
                      .comment = "flags, for a mask that one compare cannot give"});
    return emit_under(s, mask, (Step){STEP_MOVE, .type = TYPE_INT64, .d = flags, .b = inside});
}

static Arg flags_of(Strip *s, Mask *mask) {
    if (!mask)
        return whole_arg(1);
    if (!mask->flags.kind)
        mask->flags = flags_by(s, mask, whole_arg(1), whole_arg(0));
    return mask->flags;
}

// The elements of `parent` that are in `test`, or with a false `sense` that are not.
static Mask *restricted(Strip *s, Mask *parent, Mask *test, bool sense) {
    Program *program = s->g->program;
    if (!parent && sense)
        return test;
    const char *comment = sense || !test->comment
                              ? test->comment
                              : arena_printf(program->source->arena, "not (%s)", test->comment);
    if (!parent && (!type_is_real(test->type) || test->calc <= CALC_UNEQUAL))
        return MAKE_IN(program, Mask, NULL, opposite_of(test->calc), test->type, test->a, test->b,
                       .comment = comment);
    Arg of_parent = flags_of(s, parent);
    Arg flags = sense ? flags_by(s, test, of_parent, whole_arg(0))
                      : flags_by(s, test, whole_arg(0), of_parent);
    return MAKE_IN(program, Mask, parent, CALC_UNEQUAL, TYPE_INT64, flags, whole_arg(0), flags,
                   comment);
}

// Outside `parent`, its result means nothing.
static Mask *comparison(Strip *s, const Term *term, Mask *parent) {
    s->wanted = parent;
    Arg a = lasting_value(s, strip_value(s, term->a, NO_ARG), term->type);
    Arg b = lasting_value(s, strip_value(s, term->b, NO_ARG), term->type);
    bool is_mirrored = !is_vector_arg(a) && is_vector_arg(b);
    return MAKE_IN(s->g->program, Mask, NULL, is_mirrored ? mirror_of(term->calc) : term->calc,
                   term->type, is_mirrored ? b : in_vector_register(s, a, term->type),
                   is_mirrored ? a : b, .comment = comment_for(s->g, term));
}

// The second half of && or || is evaluated only where C would evaluate it.
static Mask *where(Strip *s, const Term *condition, Mask *parent, bool sense) {
    if (condition->calc == CALC_NOT)
        return where(s, condition->a, parent, !sense);
    if (is_comparison(condition->calc))
        return restricted(s, parent, comparison(s, condition, parent), sense);
    if ((condition->calc == CALC_BOTH) == sense)
        return where(s, condition->b, where(s, condition->a, parent, sense), sense);
    return restricted(s, parent, where(s, condition, parent, !sense), false);
}

void evaluate_condition(Strip *s, const Action *condition) {
    Mask *mask = where(s, condition->value, mask_of(s, condition), true);
    mask->comment = comment_for(s->g, condition->value);
    PUSH_IN(s->g->program, &s->conditions, (Branches){condition, {mask}});
}

Mask *mask_of(Strip *s, const Action *action) {
    array_each (known, &s->conditions) {
        if (known->condition != action->guard)
            continue;
        if (!known->branches[action->is_else])
            known->branches[true] =
                restricted(s, mask_of(s, action->guard), known->branches[false], false);
        return known->branches[action->is_else];
    }
    return NULL;
}

static bool is_needed_after(const Strip *s, const Merge *merge) {
    bool is_merged = false;
    array_each (step, &s->g->body) {
        if (is_merged && step_reads(step, merge->old))
            return true;
        is_merged |= step_writes(step) && same_register(step->d, merge->merged);
    }
    for (const Merge *later = merge + 1; later <= array_last(&s->merges); later++)
        if (same_register(later->old, merge->old))
            return true;
    return false;
}

static void rename_merged(Strip *s, Merge merge) {
    array_each (step, &s->g->body) {
        Arg *args[] = {&step->d, &step->a, &step->b};
        for (size_t i = 0; i < COUNT_OF(args); i++)
            if (same_register(*args[i], merge.merged))
                *args[i] = merge.old;
    }
    array_each (later, &s->merges)
        if (same_register(later->old, merge.merged))
            later->old = merge.old;
}

// Each step that writes the old value is followed by a copy, which so has the same mask.
static void copy_old(Strip *s, Merge merge) {
    Steps *body = &s->g->body;
    ElementType type = s->g->code.registers.items[merge.merged.number].type;
    for (size_t i = 0; i < body->count; i++) {
        Step step = body->items[i];
        if (!step_writes(&step) || !same_register(step.d, merge.old))
            continue;
        PUSH_IN(
            s->g->program, body,
            (Step){STEP_MOVE, .type = type, .d = merge.merged, .b = merge.old, .line = step.line});
        move_step(body, body->count - 1, ++i);
    }
}

void settle_merges(Strip *s) {
    array_each (merge, &s->merges)
        (is_needed_after(s, merge) ? copy_old : rename_merged)(s, *merge);
}
