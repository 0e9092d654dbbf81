// Builds typed terms by C's rules, folding whole constants and indices into affine ones on the way.
#include "asm/loops/analysis/program.h"

// No coefficient of an index goes above this, so sums of their products with trip counts fit.
static const int64_t LARGEST_COEFFICIENT = 1 << 24;
static const int64_t LARGEST_BOUND = 1LL << 36;

__extension__ typedef __int128 Wide;

bool is_constant_affine(const Affine *affine) {
    return same_affine(affine, &(Affine){affine->constant});
}

bool same_affine(const Affine *a, const Affine *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static int64_t clamped(Wide value) {
    return value > LARGEST_BOUND    ? LARGEST_BOUND
           : value < -LARGEST_BOUND ? -LARGEST_BOUND
                                    : (int64_t)value;
}

// From the inside out, each k that raises the value is replaced by its last value.
static int64_t greatest(Affine affine, const Loop *loop) {
    for (; loop; loop = loop->outer) {
        Wide per = affine.per[loop->depth];
        if (per <= 0)
            continue;
        Affine last = loop->stride == 1 ? loop->span : (Affine){loop->trips - 1};
        affine.constant = clamped(affine.constant + per * last.constant);
        for (int d = 0; d < loop->depth; d++)
            affine.per[d] = clamped(affine.per[d] + per * last.per[d]);
    }
    return clamped(affine.constant);
}

Bounds bounds_of_affine(const Affine *affine, const Loop *loop) {
    Affine negated = {-clamped(affine->constant)};
    for (int d = 0; d < DEEPEST_NEST; d++)
        negated.per[d] = -affine->per[d];
    return (Bounds){-greatest(negated, loop), greatest(*affine, loop)};
}

Term *affine_term(Program *program, Affine affine, ElementType type, Stretch stretch) {
    if (type == TYPE_INT32)
        affine.constant = (int64_t)widen32((uint64_t)affine.constant);
    return MAKE_IN(program, Term, TERM_AFFINE, type, stretch, .affine = affine);
}

Term *whole_term(Program *program, int64_t value, ElementType type) {
    return affine_term(program, (Affine){value}, type, (Stretch){0});
}

bool is_whole_constant(const Term *term) {
    return term->kind == TERM_AFFINE && is_constant_affine(&term->affine);
}

static Term *real_term(Program *program, double value, ElementType type, Stretch stretch) {
    return MAKE_IN(program, Term, TERM_REAL, type, stretch,
                   type == TYPE_FLOAT ? (float)value : value);
}

Term *reading_term(Program *program, Reference reference) {
    Term *term = MAKE_IN(program, Term, TERM_READ, reference.variable->type, reference.stretch);
    reference.term = term;
    term->reference = arena_duplicate(program->source->arena, &reference, sizeof reference);
    return term;
}

// A double as a single of the same value, or NULL. One operation on singles gives the same bits
// whether or not it is done in double first, so if the result `is_rounded` anyway, the last need
// not be exact.
static Term *as_single(Program *program, Term *term, bool is_rounded) {
    if (term->kind == TERM_REAL)
        return (float)term->real == term->real
                   ? real_term(program, term->real, TYPE_FLOAT, term->stretch)
                   : NULL;
    if (term->calc == CALC_CONVERT)
        return term->a->type == TYPE_FLOAT ? term->a : NULL;
    bool is_exact = term->calc == CALC_NEGATE || term->calc == CALC_ABS || term->calc == CALC_MAX ||
                    term->calc == CALC_MIN;
    if (term->kind != TERM_CALC || !(is_exact || is_rounded))
        return NULL;
    Term *a = as_single(program, term->a, false);
    Term *b = a && term->b ? as_single(program, term->b, false) : NULL;
    if (!a || (term->b && !b))
        return NULL;
    return MAKE_IN(program, Term, TERM_CALC, TYPE_FLOAT, term->stretch, .calc = term->calc, .a = a,
                   .b = b, .is_masked = term->is_masked);
}

Term *converted_term(Program *program, Term *term, ElementType type) {
    if (term->type == type && !term->is_loose)
        return term;
    if (term->kind == TERM_REAL && type_is_real(type))
        return real_term(program, term->real, type, term->stretch);
    if (is_whole_constant(term) && type_is_real(type))
        return real_term(program,
                         type == TYPE_FLOAT ? (float)term->affine.constant
                                            : (double)term->affine.constant,
                         type, term->stretch);
    if (term->kind == TERM_AFFINE && (type == TYPE_INT64 || is_whole_constant(term)))
        return affine_term(program, term->affine, type, term->stretch);
    Term *single =
        type == TYPE_FLOAT && term->type == TYPE_DOUBLE ? as_single(program, term, true) : NULL;
    return single ? single
                  : MAKE_IN(program, Term, TERM_CALC, type, term->stretch, .calc = CALC_CONVERT,
                            .a = term);
}

static ElementType common_type(const Term *a, const Term *b) {
    if (!b || a->type == b->type)
        return a->type;
    if (type_is_real(a->type) != type_is_real(b->type))
        return type_is_real(a->type) ? a->type : b->type;
    if (!type_is_real(a->type))
        return TYPE_INT64;
    return a->is_loose || b->is_loose ? TYPE_FLOAT : TYPE_DOUBLE;
}

static bool fold_constants(Calc calc, int64_t a, int64_t b, int64_t *result) {
    bool divides = b && (b != -1 || a != INT64_MIN);
    bool shifts = b >= 0 && b < 31;
    switch (calc) {
    case CALC_ADD: return !__builtin_add_overflow(a, b, result);
    case CALC_SUBTRACT: return !__builtin_sub_overflow(a, b, result);
    case CALC_MULTIPLY: return !__builtin_mul_overflow(a, b, result);
    case CALC_DIVIDE: *result = divides ? a / b : 0; return divides;
    case CALC_REMAINDER: *result = divides ? a % b : 0; return divides;
    case CALC_SHIFT_LEFT: return shifts && !__builtin_mul_overflow(a, 1 << b, result);
    case CALC_SHIFT_RIGHT: *result = shifts ? a >> b : 0; return shifts;
    case CALC_MAX: *result = a > b ? a : b; return true;
    case CALC_MIN: *result = a < b ? a : b; return true;
    default: return false;
    }
}

static bool fold_affine(Calc calc, const Affine *a, const Affine *b, Affine *result) {
    if (calc == CALC_MULTIPLY && is_constant_affine(a) && !is_constant_affine(b))
        return fold_affine(calc, b, a, result);
    bool scales = (calc == CALC_MULTIPLY || calc == CALC_SHIFT_LEFT) && is_constant_affine(b);
    if (!fold_constants(calc, a->constant, b->constant, &result->constant))
        return false;
    if (is_constant_affine(a) && is_constant_affine(b))
        return true;
    for (int d = 0; d < DEEPEST_NEST; d++)
        if (!(scales || calc == CALC_ADD || calc == CALC_SUBTRACT) ||
            !fold_constants(calc, a->per[d], scales ? b->constant : b->per[d], &result->per[d]) ||
            result->per[d] > LARGEST_COEFFICIENT || result->per[d] < -LARGEST_COEFFICIENT)
            return false;
    return result->constant >= INT32_MIN && result->constant <= INT32_MAX;
}

static Term *folded(Program *program, const Term *term) {
    const Term *a = term->a;
    const Term *b = term->b;
    if (term->calc == CALC_NEGATE && a->kind == TERM_REAL)
        return real_term(program, -a->real, a->type, term->stretch);
    Affine affine = {0};
    if (!b || a->kind != TERM_AFFINE || b->kind != TERM_AFFINE ||
        !fold_affine(term->calc, &a->affine, &b->affine, &affine))
        return NULL;
    return affine_term(program, affine, term->type, term->stretch);
}

Term *calculated_term(Program *program, Calc calc, Term *a, Term *b, Stretch stretch) {
    if (calc == CALC_NEGATE && !type_is_real(a->type))
        return calculated_term(program, CALC_SUBTRACT, whole_term(program, 0, a->type), a, stretch);
    ElementType type = common_type(a, b);
    if (needs_whole_numbers(calc) && type_is_real(type)) {
        reject_source(program->source, stretch,
                      calc == CALC_XOR ? "in C, ^ is exclusive or: write x*x"
                                       : "declare them as int",
                      "this operation takes whole numbers");
        return a;
    }
    type = is_shift(calc) ? a->type : calc == CALC_SQRT && !type_is_real(type) ? TYPE_DOUBLE : type;
    bool is_loose = a->is_loose && !b;
    Term *term = MAKE_IN(program, Term, TERM_CALC, type, stretch, .calc = calc,
                         .a = converted_term(program, a, type),
                         .b = b ? converted_term(program, b, type) : NULL);
    Term *simpler = is_comparison(calc) && type == TYPE_DOUBLE ? as_single(program, term, true)
                                                               : folded(program, term);
    if (simpler)
        simpler->is_loose = is_loose;
    return simpler ? simpler : term;
}

bool same_reference(const Reference *a, const Reference *b) {
    if (a->variable != b->variable)
        return false;
    for (int d = 0; d < a->variable->rank; d++)
        if (!same_loop_term(a->subscripts[d], b->subscripts[d]))
            return false;
    return true;
}

bool same_loop_term(const Term *a, const Term *b) {
    if (!a || !b || a->kind != b->kind || a->type != b->type)
        return a == b;
    switch (a->kind) {
    case TERM_REAL: return double_bits(a->real) == double_bits(b->real);
    case TERM_AFFINE: return same_affine(&a->affine, &b->affine);
    case TERM_READ: return same_reference(a->reference, b->reference);
    default: return a->calc == b->calc && same_loop_term(a->a, b->a) && same_loop_term(a->b, b->b);
    }
}

bool is_fixed_element(const Reference *reference, const Loop *loop) {
    for (int d = 0; d < reference->variable->rank; d++)
        if (reference->is_indirect || reference->subscripts[d]->affine.per[loop->depth])
            return false;
    return true;
}

// What a condition guards may be out of range, or divide by zero, where it does not hold.
static bool is_safe_to_read(const Reference *reference) {
    for (int d = 0; d < reference->variable->rank && reference->is_masked; d++)
        if (!is_whole_constant(reference->subscripts[d]))
            return false;
    return true;
}

bool is_steady(const Term *term, const Loop *loop) {
    switch (term->kind) {
    case TERM_REAL: return true;
    case TERM_AFFINE: return !term->affine.per[loop->depth];
    case TERM_READ:
        return is_fixed_element(term->reference, loop) && !term->reference->is_fed &&
               is_safe_to_read(term->reference);
    default:
        return !(term->is_masked && !type_is_real(term->type) &&
                 (term->calc == CALC_DIVIDE || term->calc == CALC_REMAINDER)) &&
               is_steady(term->a, loop) && (!term->b || is_steady(term->b, loop));
    }
}

bool is_in_branch(const Action *action, const Action *condition, bool is_else) {
    for (; action; action = action->guard)
        if (action->guard == condition && action->is_else == is_else)
            return true;
    return false;
}
