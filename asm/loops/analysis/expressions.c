// Gives the tree's expressions their meanings and types.
#include "asm/loops/analysis/lowering.h"

#include "isa/support/limits.h"

enum { HIGHEST_POWER = 8, MOST_ARGUMENTS = 8 };

static Term *harmless(const Lowering *l) {
    return whole_term(l->program, 1, TYPE_INT32);
}

static Term *placed(const Lowering *l, const Term *term, Stretch stretch) {
    Term *copy = arena_duplicate(l->program->source->arena, term, sizeof *term);
    copy->stretch = stretch;
    return copy;
}

static Term *calculate(const Lowering *l, Calc calc, Term *a, Term *b, Stretch stretch) {
    Term *term = calculated_term(l->program, calc, a, b, stretch);
    term->is_masked = l->guard || l->in_short_circuit;
    return term;
}

static Term *defined_value(const Lowering *l, Variable *variable, Stretch stretch) {
    uint64_t bits = 0;
    LoopSource *source = l->program->source;
    bool is_real = type_is_real(variable->type);
    FREED_BY(diagnostics_free) Diagnostics ignored = {0};
    if (!evaluate_constant(variable->define->value, l->program->options,
                           is_real ? TYPE_DOUBLE : variable->type, &bits, &ignored))
        reject_source(source, stretch, NULL, "-D %s needs a %s", variable->define->name,
                      is_real ? "number" : "whole number");
    if (!is_real)
        return whole_term(l->program, (int64_t)bits, variable->type);
    return converted_term(l->program, MAKE_IN(l->program, Term, TERM_REAL, .real = as_double(bits)),
                          variable->type);
}

static Term *lower_name(const Lowering *l, const Node *node) {
    Variable *variable = variable_named(l->program, node->name, node->stretch);
    if (variable->is_length) {
        l->program->length_reads++;
        return affine_term(l->program, (Affine){l->program->length}, TYPE_INT32, node->stretch);
    }
    if (variable->define && !variable->assignments && !variable->is_index && !variable->provided)
        return placed(l, defined_value(l, variable, node->stretch), node->stretch);
    if (variable->value && is_inside(l->loop, variable->known_in)) {
        variable->was_substituted = true;
        return placed(l, variable->value, node->stretch);
    }
    if (variable->is_index)
        reject_source(l->program->source, node->stretch,
                      "put braces around a body of several statements",
                      "'%s' is used outside the loop that it counts", node->name);
    return reading_term(l->program, lower_reference(l, node));
}

// A scalar that nothing gives a value, or NULL.
static const Reference *unknown_in(const Term *term) {
    if (term->kind == TERM_READ) {
        const Variable *variable = term->reference->variable;
        return variable->rank || variable->assignments || variable->provided ? NULL
                                                                             : term->reference;
    }
    const Reference *unknown = term->a ? unknown_in(term->a) : NULL;
    return unknown || !term->b ? unknown : unknown_in(term->b);
}

static Term *lower_operand(const Lowering *l, const Node *node, bool is_whole) {
    Lowering inside = *l;
    inside.in_whole_place |= is_whole;
    return lower_value(&inside, node);
}

static Term *lower_whole(const Lowering *l, const Node *node, const char *what) {
    Term *term = lower_operand(l, node, true);
    const Reference *unknown = unknown_in(term);
    if (unknown)
        reject_source(l->program->source, unknown->stretch,
                      arena_printf(l->program->source->arena, "give it one with -D %s=VALUE",
                                   unknown->variable->name),
                      "'%s' is in %s, but has no value", unknown->variable->name, what);
    return term;
}

static bool check_shape(const Lowering *l, const Node *node, Variable *variable) {
    LoopSource *source = l->program->source;
    int rank = 0;
    for (const Node *subscript = node->a; subscript; subscript = subscript->next)
        rank++;
    bool is_round = node->kind == NODE_CALL;
    if (rank > MOST_DIMENSIONS)
        return reject_source(source, node->stretch, NULL, "an array may have at most %d dimensions",
                             MOST_DIMENSIONS);
    if (rank && (variable->is_index || variable->is_length))
        return reject_source(source, node->stretch, "write * for a product", "'%s' is not an array",
                             node->name);
    if (variable->has_rank && variable->rank != rank)
        return reject_source(source, node->stretch, NULL,
                             "'%s' has %d subscript%s here, and %d elsewhere", node->name, rank,
                             rank == 1 ? "" : "s", variable->rank);
    if (variable->has_rank && !variable->is_declared && variable->has_round_brackets != is_round)
        return reject_source(source, node->stretch, NULL, "'%s' is written in two ways",
                             node->name);
    for (int d = 0; d < rank && !variable->has_rank; d++)
        variable->dimensions[d].origin = is_round || source->is_fortran;
    if (!variable->has_rank) {
        variable->has_round_brackets = is_round;
        variable->is_by_columns = is_round || source->is_fortran;
    }
    variable->has_rank = true;
    variable->rank = rank;
    return true;
}

static Term *lower_subscript(const Lowering *l, const Node *node) {
    Term *term = lower_whole(l, node, "a subscript");
    if (type_is_real(term->type) ||
        (term->kind == TERM_AFFINE && term->affine.constant != (int32_t)term->affine.constant)) {
        reject_source(l->program->source, node->stretch, NULL,
                      "a subscript must be a whole number of 32 bits");
        return harmless(l);
    }
    return converted_term(l->program, term, TYPE_INT64);
}

Reference lower_reference(const Lowering *l, const Node *node) {
    LoopSource *source = l->program->source;
    Variable *variable = variable_named(l->program, node->name, node->stretch);
    Reference reference = {variable, .stretch = node->stretch,
                           .text =
                               node->a ? text_of_stretch(source, node->stretch) : variable->name,
                           .is_masked = l->guard || l->in_short_circuit,
                           .is_conditional = l->is_conditional || l->in_short_circuit};
    if (node->kind == NODE_CALL && source->has_brackets && !source->is_fortran)
        reject_source(source, node->stretch, "write the work in the loop; an array takes [ ]",
                      "'%s' is a call, and calls are not supported", node->name);
    if (source->failed || !check_shape(l, node, variable))
        return (Reference){MAKE_IN(l->program, Variable, "?", .type = TYPE_INT32)};
    int d = 0;
    for (const Node *subscript = node->a; subscript; subscript = subscript->next, d++) {
        reference.subscripts[d] = lower_subscript(l, subscript);
        reference.is_indirect |= reference.subscripts[d]->kind != TERM_AFFINE;
    }
    return reference;
}

// By squaring, which rounds as pow() does only for 2.
static Term *raised(const Lowering *l, const Node *base, int64_t power, Stretch stretch) {
    if (power == 1)
        return lower_value(l, base);
    if (power % 2 == 0)
        return calculate(l, CALC_SQUARE, raised(l, base, power / 2, stretch), NULL, stretch);
    Term *rest = raised(l, base, power - 1, stretch);
    return calculate(l, CALC_MULTIPLY, rest, lower_value(l, base), stretch);
}

static Term *lower_power(const Lowering *l, const Node *base, const Node *exponent,
                         Stretch stretch) {
    double power = exponent->kind == NODE_INTEGER ? (double)exponent->integer : exponent->real;
    if (power >= 1 && power <= HIGHEST_POWER && power == (int)power)
        return raised(l, base, (int)power, stretch);
    reject_source(l->program->source, exponent->stretch, NULL,
                  "a power must be a whole number from 1 to %d", HIGHEST_POWER);
    return harmless(l);
}

// C's fabs and the like compute in double, and fabsf in single. Others follow their arguments.
static Term *lower_argument(const Lowering *l, const Node *call, const Node *argument) {
    Term *term =
        lower_operand(l, argument, needs_whole_numbers(find_loop_function(call->name)->calc));
    const LoopSource *source = l->program->source;
    if (source->has_loops && !source->is_fortran &&
        is_listed_name(source, "fabs fmax fmin sqrt", call->name))
        return converted_term(l->program, term, TYPE_DOUBLE);
    if (is_listed_name(source, "fabsf fmaxf fminf sqrtf", call->name))
        return converted_term(l->program, term, TYPE_FLOAT);
    return term;
}

static Term *lower_call(const Lowering *l, const Node *node, const Function *function) {
    LoopSource *source = l->program->source;
    Calc calc = function->calc;
    const Node *second = node->a->next;
    bool takes_many = calc == CALC_MAX || calc == CALC_MIN;
    bool takes_two = takes_many || calc == CALC_REMAINDER || calc == CALC_POWER;
    if (!calc)
        reject_source(source, node->stretch, "abs, sqrt, min, max and small powers are",
                      "'%s' is a call, and calls are not supported", node->name);
    else if (calc == CALC_ADD || calc == CALC_MULTIPLY)
        reject_source(source, node->stretch, "in a loop, write s = s + ...",
                      "'%s' takes whole arrays, in a formula", node->name);
    else if (!second == takes_two || (second && second->next && !takes_many))
        reject_source(source, node->stretch, NULL, "'%s' takes %s", node->name,
                      takes_two ? "two values" : "one value");
    if (source->failed)
        return harmless(l);
    if (calc == CALC_POWER && second)
        return lower_power(l, node->a, second, node->stretch);
    Term *term = lower_argument(l, node, node->a);
    if (calc == CALC_CONVERT)
        return converted_term(l->program, term, function->type);
    if (!second)
        return calculate(l, calc, term, NULL, node->stretch);
    for (int count = 2; second && !source->failed; second = second->next, count++) {
        if (count > MOST_ARGUMENTS)
            reject_source(source, node->stretch, NULL, "'%s' takes at most %d values", node->name,
                          MOST_ARGUMENTS);
        term = calculate(l, calc, term, lower_argument(l, node, second), node->stretch);
    }
    return term;
}

static bool is_truth(const Node *node) {
    return node->kind == NODE_CALC && node->calc >= CALC_EQUAL && node->calc <= CALC_NOT;
}

// A formula's sections carry their lengths here: see formulas.c.
static void check_section(const Lowering *l, const Node *node) {
    size_t reads = l->program->length_reads;
    int64_t elements = lower_constant(l, node->c, "the end of a section") + 1;
    l->program->length_reads = reads;
    if (l->loop && elements != l->loop->stated_trips && (elements > 0 || l->loop->stated_trips))
        reject_source(l->program->source, node->stretch, NULL,
                      "this section is not as long as the first");
}

static Term *lower_calc(const Lowering *l, const Node *node) {
    const LoopSource *source = l->program->source;
    if (node->c)
        check_section(l, node);
    if (node->calc == CALC_POWER)
        return lower_power(l, node->a, node->b, node->stretch);
    Term *a = lower_operand(l, node->a, needs_whole_numbers(node->calc));
    if (node->calc == CALC_CONVERT)
        return converted_term(l->program, a, node->type);
    Term *b = node->b ? lower_operand(l, node->b, needs_whole_numbers(node->calc)) : NULL;
    // In formulas and pseudocode, 1/2 is a half, and i/2 is not rounded.
    bool is_fraction = b && node->calc == CALC_DIVIDE && !source->is_c && !source->is_fortran &&
                       !l->in_whole_place && a->kind == TERM_AFFINE && b->kind == TERM_AFFINE;
    if (is_fraction && is_whole_constant(a) && is_whole_constant(b) && b->affine.constant)
        return MAKE_IN(l->program, Term, TERM_REAL, TYPE_DOUBLE, node->stretch,
                       (double)a->affine.constant / (double)b->affine.constant, .is_loose = true);
    if (is_fraction)
        a = converted_term(l->program, a, TYPE_DOUBLE);
    return calculate(l, node->calc, a, b, node->stretch);
}

static Term *lower_truth_value(const Lowering *l, const Node *node) {
    LoopSource *source = l->program->source;
    Node choice = {
        NODE_CHOICE, .stretch = node->stretch, .a = new_loop_node(source, *node),
        .b = new_loop_node(source, (Node){NODE_INTEGER, .stretch = node->stretch, .integer = 1}),
        .c = new_loop_node(source, (Node){NODE_INTEGER, .stretch = node->stretch})};
    return lower_choice(l, &choice);
}

Term *lower_value(const Lowering *l, const Node *node) {
    LoopSource *source = l->program->source;
    if (++l->program->term_count > LIMIT_LOOP_TERMS)
        reject_source(source, node->stretch, NULL, "too many terms: the limit is %d",
                      LIMIT_LOOP_TERMS);
    if (source->failed)
        return harmless(l);
    const Function *function = node->kind == NODE_CALL ? find_loop_function(node->name) : NULL;
    if (function)
        return lower_call(l, node, function);
    switch (node->kind) {
    case NODE_INTEGER:
        return affine_term(l->program, (Affine){node->integer},
                           node->has_type ? node->type : TYPE_INT32, node->stretch);
    case NODE_REAL:
        return MAKE_IN(l->program, Term, TERM_REAL, node->type, node->stretch, node->real,
                       .is_loose = !node->has_type);
    case NODE_NAME: return lower_name(l, node);
    case NODE_ELEMENT:
    case NODE_CALL: return reading_term(l->program, lower_reference(l, node));
    case NODE_CALC: return is_truth(node) ? lower_truth_value(l, node) : lower_calc(l, node);
    case NODE_CHOICE: return lower_choice(l, node);
    default:
        reject_source(source, node->stretch, "give one subscript",
                      "a section cannot stand in a loop");
        return harmless(l);
    }
}

Term *lower_condition(const Lowering *l, const Node *node) {
    if (!is_truth(node))
        return calculate(l, CALC_UNEQUAL, lower_value(l, node),
                         whole_term(l->program, 0, TYPE_INT32), node->stretch);
    if (is_comparison(node->calc)) {
        Term *a = lower_value(l, node->a);
        return calculate(l, node->calc, a, lower_value(l, node->b), node->stretch);
    }
    Term *term = MAKE_IN(l->program, Term, TERM_CALC, TYPE_INT32, node->stretch, .calc = node->calc,
                         .a = lower_condition(l, node->a));
    Lowering second = *l;
    second.in_short_circuit = true;
    term->b = node->b ? lower_condition(&second, node->b) : NULL;
    return term;
}

Affine lower_affine(const Lowering *l, const Node *node, const char *what) {
    Term *term = lower_whole(l, node, what);
    if (term->kind == TERM_AFFINE && term->affine.constant == (int32_t)term->affine.constant)
        return term->affine;
    reject_source(l->program->source, node->stretch, NULL,
                  "%s must be a whole number of 32 bits, made of constants and outer indices",
                  what);
    return (Affine){1};
}

int64_t lower_constant(const Lowering *l, const Node *node, const char *what) {
    Affine affine = lower_affine(l, node, what);
    if (!is_constant_affine(&affine))
        reject_source(l->program->source, node->stretch, NULL, "%s must be constant", what);
    return affine.constant;
}
