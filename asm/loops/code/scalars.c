// Scalar code, one statement at a time, exactly as the source says.
#include "asm/loops/code/generator.h"

static Arg moved(Generator *g, Arg value, Arg into, ElementType type) {
    if (!into.kind || same_register(value, into))
        return value;
    return emit_step(g, (Step){STEP_MOVE, .type = type, .d = into, .b = value});
}

// A constant is set once, before everything else.
Arg in_scalar_register(Generator *g, Arg value, ElementType type) {
    if (value.kind == ARG_REGISTER)
        return value;
    type = type_is_real(type) ? type : TYPE_INT64;
    array_each (known, &g->constants)
        if (known->type == type && known->constant.whole == value.whole &&
            double_bits(known->constant.real) == double_bits(value.real))
            return known->holder;
    Steps *out = g->out;
    g->out = &g->code.steps;
    Arg holder = moved(g, value, new_scalar(g, type), type);
    g->out = out;
    PUSH_IN(g->program, &g->constants, (Constant){value, holder, type});
    return holder;
}

static Arg register_or_zero(Generator *g, Arg value, ElementType type) {
    return value.kind == ARG_WHOLE && !value.whole ? value : in_scalar_register(g, value, type);
}

void branch_on(Generator *g, Calc calc, ElementType type, Arg a, Arg b, bool sense,
               const char *label) {
    a = register_or_zero(g, a, type);
    b = register_or_zero(g, b, type);
    emit_step(g, (Step){STEP_BRANCH, calc, type, .a = a, .b = b, .sense = sense, .label = label});
}

static Step element_step(Generator *g, StepKind kind, const Reference *reference) {
    Step step = access_step(g, kind, reference);
    if (!reference->index)
        return step;
    Arg index = in_scalar_register(g, scalar_value(g, reference->index, NO_ARG), TYPE_INT64);
    if (step.a.kind)
        index = emit_step(g, (Step){STEP_CALC, CALC_ADD, TYPE_INT64, .d = new_scalar(g, TYPE_INT64),
                                    .a = step.a, .b = index});
    step.a = index;
    return step;
}

Arg scalar_read(Generator *g, const Reference *reference) {
    if (!reference->variable->rank)
        return home_of(g, reference->variable);
    array_each (known, &g->loaded)
        if (same_reference(known->reference, reference))
            return known->value;
    Step load = element_step(g, STEP_LOAD, reference);
    load.d = new_scalar(g, load.type);
    if (!reference->is_indirect)
        PUSH_IN(g->program, &g->loaded, (Loaded){reference, load.d});
    return emit_step(g, load);
}

void scalar_write(Generator *g, const Reference *reference, Arg value) {
    Variable *variable = reference->variable;
    if (!variable->rank) {
        moved(g, value, home_of(g, variable), variable->type);
        return;
    }
    value = register_or_zero(g, value, variable->type);
    Step store = element_step(g, STEP_STORE, reference);
    store.d = value;
    emit_step(g, store);
    size_t kept = 0;
    array_each (known, &g->loaded)
        if (known->reference->variable != variable)
            g->loaded.items[kept++] = *known;
    g->loaded.count = kept;
}

static Arg convert_real(Generator *g, Arg value, ElementType from, ElementType to) {
    return emit_step(
        g, (Step){STEP_CALC, CALC_CONVERT, to, from, new_code_register(g, BANK_REAL, to), value});
}

// Whole numbers are converted in a real register, and 64-bit ones only to and from doubles.
static Arg scalar_convert(Generator *g, Arg value, ElementType from, ElementType to) {
    if (from == TYPE_INT32 && to == TYPE_INT64)
        return value;
    value = in_scalar_register(g, value, from);
    if (from == TYPE_INT64 && to == TYPE_INT32)
        return emit_step(g, (Step){STEP_CALC, CALC_ADD, to, .d = new_scalar(g, to), .a = value,
                                   .b = whole_arg(0)});
    if (g->style.is_modern)
        return emit_step(g, (Step){STEP_CALC, CALC_CONVERT, to, from, new_scalar(g, to), value});
    if (!type_is_real(from))
        value = moved(g, value, new_code_register(g, BANK_REAL, from), from);
    if ((from == TYPE_INT64 && to == TYPE_FLOAT) || (from == TYPE_FLOAT && to == TYPE_INT64)) {
        value = convert_real(g, value, from, TYPE_DOUBLE);
        from = TYPE_DOUBLE;
    }
    value = convert_real(g, value, from, to);
    return type_is_real(to) ? value : moved(g, value, new_scalar(g, to), to);
}

// The greater or lesser of a number and a NaN is the number.
static Arg scalar_extreme(Generator *g, const Term *like, Arg a, Arg b) {
    ElementType type = like->type;
    Calc picks = like->picks ? like->picks : like->calc == CALC_MAX ? CALC_GREATER : CALC_LESS;
    const char *end = new_code_label(g, LABEL_SKIP);
    Arg result = moved(g, a, new_scalar(g, type), type);
    branch_on(g, picks, type, a, b, true, end);
    if (type_is_real(type) && !like->picks)
        branch_on(g, CALC_EQUAL, type, b, b, false, end);
    moved(g, b, result, type);
    place_label(g, end);
    return result;
}

Arg scalar_calc(Generator *g, const Term *like, Arg a, Arg b, Arg into) {
    ElementType type = like->type;
    Calc calc = like->calc;
    if (calc == CALC_CONVERT)
        return moved(g, scalar_convert(g, a, like->a->type, type), into, type);
    if (calc == CALC_MAX || calc == CALC_MIN)
        return moved(g, scalar_extreme(g, like, a, b), into, type);
    if (calc == CALC_ABS && !type_is_real(type)) {
        Arg negated =
            scalar_calc(g, &(Term){.type = type, .calc = CALC_SUBTRACT}, whole_arg(0), a, NO_ARG);
        return scalar_calc(g, &(Term){.type = type, .calc = CALC_MAX}, a, negated, into);
    }
    a = register_or_zero(g, a, type);
    b = calc == CALC_SQUARE ? a : b;
    bool fits = is_shift(calc) ? b.whole >= 0 && b.whole < 8 * type_size(type)
                               : b.whole == (int32_t)b.whole;
    if (b.kind == ARG_REAL || (b.kind == ARG_WHOLE && !fits))
        b = in_scalar_register(g, b, type);
    return emit_step(g, (Step){STEP_CALC, calc == CALC_SQUARE ? CALC_MULTIPLY : calc, type,
                               .d = into.kind ? into : new_scalar(g, type), .a = a, .b = b,
                               .comment = comment_for(g, like)});
}

Arg scalar_value(Generator *g, const Term *term, Arg into) {
    switch (term->kind) {
    case TERM_REAL: return moved(g, (Arg){ARG_REAL, .real = term->real}, into, term->type);
    case TERM_AFFINE:
        return moved(g, affine_value(g, term->affine, comment_for(g, term)), into, term->type);
    case TERM_READ: return moved(g, scalar_read(g, term->reference), into, term->type);
    default: break;
    }
    Arg a = scalar_value(g, term->a, NO_ARG);
    return scalar_calc(g, term, a, term->b ? scalar_value(g, term->b, NO_ARG) : NO_ARG, into);
}

// Goes to the label if the condition's truth is `sense`.
static void jump_if(Generator *g, const Term *condition, bool sense, const char *label) {
    if (condition->calc == CALC_NOT) {
        jump_if(g, condition->a, !sense, label);
    } else if (is_comparison(condition->calc)) {
        Arg a = scalar_value(g, condition->a, NO_ARG);
        branch_on(g, condition->calc, condition->type, a, scalar_value(g, condition->b, NO_ARG),
                  sense, label);
        array_last(g->out)->comment = comment_for(g, condition);
    } else if ((condition->calc == CALC_EITHER) == sense) {
        jump_if(g, condition->a, sense, label);
        jump_if(g, condition->b, sense, label);
    } else {
        const char *decided = new_code_label(g, LABEL_SKIP);
        jump_if(g, condition->a, !sense, decided);
        jump_if(g, condition->b, sense, label);
        place_label(g, decided);
    }
}

static void scalar_if(Generator *g, const Action *condition) {
    const char *end = new_code_label(g, LABEL_SKIP);
    jump_if(g, condition->value, false, end);
    for (const Action *action = condition->body; action; action = action->next)
        scalar_action(g, action);
    if (condition->otherwise) {
        const char *otherwise = end;
        end = new_code_label(g, LABEL_SKIP);
        emit_step(g, (Step){STEP_JUMP, .label = end});
        place_label(g, otherwise);
    }
    for (const Action *action = condition->otherwise; action; action = action->next)
        scalar_action(g, action);
    place_label(g, end);
}

void scalar_action(Generator *g, const Action *action) {
    g->line = action->line;
    if (action->inner) {
        generate_loop(g, action->inner);
    } else if (!action->target) {
        scalar_if(g, action);
    } else if (!is_dead_action(action)) {
        Variable *variable = action->target->variable;
        Arg value = scalar_value(g, action->value, variable->rank ? NO_ARG : home_of(g, variable));
        scalar_write(g, action->target, value);
        if (g->out->count)
            array_last(g->out)->comment = action->text;
        if (action->saved)
            scalar_write(g, action->saved, value);
    }
}
