// A loop's header to its trip count. This is also where n meets the source: it is the value of N in
// a bound, or, if no bound names it, the trip count of the loops with constant bounds.
#include "asm/loops/analysis/lowering.h"

typedef struct {
    const Node *limit;
    Calc relation; // that the index has to the limit while the loop runs
    int64_t step;
} Header;

static bool is_index(const Lowering *l, const Node *node, const Node *loop) {
    return node->kind == NODE_NAME && same_loop_name(l->program->source, node->name, loop->name);
}

static int64_t step_of_for(const Lowering *l, const Node *loop) {
    const Node *update = loop->c;
    const Node *value = update->b;
    Calc calc = update->calc;
    if (!calc && value->kind == NODE_CALC && value->b) {
        bool is_first = is_index(l, value->a, loop);
        bool is_second = value->calc == CALC_ADD && is_index(l, value->b, loop);
        calc = is_first || is_second ? value->calc : CALC_NONE;
        value = is_first ? value->b : value->a;
    }
    if (!is_index(l, update->a, loop) || (calc != CALC_ADD && calc != CALC_SUBTRACT))
        return !reject_source(l->program->source, update->stretch, NULL,
                              "a loop must add a constant to its own index, or subtract one");
    return (calc == CALC_ADD ? 1 : -1) * lower_constant(l, value, "a loop's step");
}

static Header header_of(const Lowering *l, const Node *loop) {
    if (loop->kind == NODE_DO) {
        int64_t step = loop->c ? lower_constant(l, loop->c, "a loop's step") : 1;
        return (Header){loop->b, step > 0 ? CALC_AT_MOST : CALC_AT_LEAST, step};
    }
    const Node *test = loop->b;
    int64_t step = step_of_for(l, loop);
    if (test->kind == NODE_CALC && is_comparison(test->calc) && is_index(l, test->a, loop))
        return (Header){test->b, test->calc, step};
    if (test->kind == NODE_CALC && is_comparison(test->calc) && is_index(l, test->b, loop))
        return (Header){test->a, mirror_of(test->calc), step};
    reject_source(l->program->source, test->stretch, NULL,
                  "a loop must compare its own index with a bound");
    return (Header){test, CALC_LESS, 1};
}

static bool mentions_length(const Lowering *l, const Node *node) {
    return node && (node->kind == NODE_NAME
                        ? variable_named(l->program, node->name, node->stretch)->is_length
                        : mentions_length(l, node->a) || mentions_length(l, node->b));
}

bool names_length(const Lowering *l, const Node *statements) {
    for (const Node *node = statements; node; node = node->next)
        if (((node->kind == NODE_FOR || node->kind == NODE_DO) &&
             (mentions_length(l, node->a) || mentions_length(l, node->b))) ||
            names_length(l, node->body) || names_length(l, node->otherwise))
            return true;
    return false;
}

static bool is_length_plus_constant(const Lowering *l, const Node *node) {
    if (node->kind == NODE_CALC && (node->calc == CALC_ADD || node->calc == CALC_SUBTRACT))
        return is_length_plus_constant(l, node->a) && !mentions_length(l, node->b);
    return node->kind == NODE_NAME && mentions_length(l, node);
}

static void count_trips(Loop *loop) {
    int64_t span = bounds_of_affine(&loop->span, loop->outer).high;
    loop->has_fixed_trips = is_constant_affine(&loop->span);
    loop->trips = span < 0 ? 0 : span / loop->stride + 1;
}

// A loop that counts down keeps its last element, not its first.
static void take_length(Program *program, Loop *loop, Affine *start, int64_t step) {
    if (program->literal_trips < 0) {
        program->literal_trips = loop->trips;
        program->length = program->length_is_set ? program->length : loop->trips;
        program->length_is_stated = !program->length_is_set;
        program->length_is_given = true;
    }
    if (loop->trips != program->literal_trips)
        return;
    program->result->uses_length = loop->follows_length = true;
    program->is_for_one_length |= step < 0;
    start->constant -= step < 0 ? (program->length - loop->trips) * step : 0;
    loop->span.constant = (program->length - 1) * loop->stride;
    count_trips(loop);
}

Term *lower_header(const Lowering *l, const Node *node, Loop *loop) {
    Header header = header_of(l, node);
    Affine start = lower_affine(l, node->a, "a loop's start");
    size_t reads = l->program->length_reads;
    Affine limit = lower_affine(l, header.limit, "a loop's bound");
    int64_t sign = header.step < 0 ? -1 : 1;
    Calc strict = sign > 0 ? CALC_LESS : CALC_GREATER;
    loop->stride = sign * header.step;
    for (int d = 0; d < loop->depth; d++)
        loop->span.per[d] = sign * (limit.per[d] - start.per[d]);
    loop->span.constant = sign * (limit.constant - start.constant);
    if (header.relation == CALC_UNEQUAL && loop->stride == 1 &&
        bounds_of_affine(&loop->span, loop->outer).low >= 0)
        header.relation = strict;
    if (!header.step || loop->stride > INT16_MAX ||
        (header.relation != strict && header.relation != opposite_of(mirror_of(strict)))) {
        reject_source(l->program->source, node->stretch, NULL,
                      loop->stride > INT16_MAX ? "this loop's step is too large"
                                               : "this loop's step does not take it to its bound");
        loop->stride = header.step = 1;
    }
    loop->span.constant -= header.relation == strict;
    count_trips(loop);
    loop->stated_trips = loop->trips;
    if (loop->trips > INT32_MAX)
        reject_source(l->program->source, node->stretch, NULL, "this loop has too many iterations");
    if (header.step == 1 && loop->has_fixed_trips && is_length_plus_constant(l, header.limit)) {
        l->program->length_reads = reads;
        l->program->result->uses_length = loop->follows_length = true;
    } else if (!l->program->has_named_length && loop->is_innermost && loop->has_fixed_trips) {
        take_length(l->program, loop, &start, header.step);
    }
    start.per[loop->depth] = header.step;
    return MAKE_IN(l->program, Term, TERM_AFFINE, TYPE_INT32, .affine = start);
}
