// Every dependence between the references in the loops, and which of them need not hold a loop
// back.
#include "asm/loops/analysis/program.h"

#include "isa/support/limits.h"

enum { MOST_INDEPENDENCES = 20 };

static bool are_exclusive(const Action *a, const Action *b) {
    for (; a->guard; a = a->guard)
        if (is_in_branch(b, a->guard, !a->is_else))
            return true;
    return false;
}

// As books state the test for one loop: a*i + b and c*i + d can meet only if gcd(a, c) divides d -
// b.
static Independence gcd_test(const Reference *first, const Reference *second) {
    Independence test = {first->text, second->text};
    const Loop *loop = first->action->loop;
    if (loop != second->action->loop || loop->depth || first->is_indirect || second->is_indirect ||
        first->variable->rank != 1)
        return test;
    const Affine *a = &first->subscripts[0]->affine;
    const Affine *b = &second->subscripts[0]->affine;
    test.gcd = common_divisor_of(a->per[0], b->per[0]);
    test.difference = b->constant - a->constant;
    if (loop->index->affine.per[0] == 1)
        test.difference -= (b->per[0] - a->per[0]) * loop->index->affine.constant;
    return test;
}

static void note_independence(Program *program, const Reference *a, const Reference *b) {
    Vectorization *result = program->result;
    Independence test = a->term ? gcd_test(b, a) : gcd_test(a, b);
    if (test.gcd && test.difference % test.gcd == 0)
        test.gcd = 0;
    array_each (known, &result->independences)
        if (strcmp(known->first, test.first) == 0 && strcmp(known->second, test.second) == 0)
            return;
    if (result->independences.count < MOST_INDEPENDENCES)
        PUSH_IN(program, &result->independences, test);
}

static void add_dependence(Program *program, Dependence *dependence) {
    const Reference *from = dependence->from;
    const Reference *to = dependence->to;
    LoopDependence *facts = &dependence->facts;
    facts->kind = from->term ? DEPENDENCE_ANTI : to->term ? DEPENDENCE_TRUE : DEPENDENCE_OUTPUT;
    facts->array = from->variable->name;
    facts->from_text = from->text;
    facts->to_text = to->text;
    facts->is_assumed = from->is_indirect || to->is_indirect;
    if (facts->carrier < facts->loops && !facts->is_constant[facts->carrier]) {
        Independence test = gcd_test(from, to);
        facts->gcd = test.gcd;
        facts->difference = test.difference;
    }
    array_push(&program->dependences, *dependence);
}

// `a` comes first in the source, or is `b`.
static void test_pair(Program *program, Reference *a, Reference *b, bool lists_independences) {
    Meetings meetings;
    find_meetings(a, b, false, &meetings);
    if (meetings.count && a->variable->rank &&
        (program->length_is_stated || program->is_for_one_length)) {
        int for_any_length = meetings.count;
        find_meetings(a, b, true, &meetings);
        program->is_for_one_length |= meetings.count < for_any_length;
    }
    if (!meetings.count && meetings.common_loops && a != b && lists_independences)
        note_independence(program, a, b);
    for (Dependence *found = meetings.items; found < meetings.items + meetings.count; found++)
        if (found->facts.carrier < found->facts.loops ||
            (a != b && !are_exclusive(a->action, b->action)))
            add_dependence(program, found);
}

bool is_inner_dependence(const Dependence *dependence) {
    const Loop *loop = dependence->from->action->loop;
    return loop == dependence->to->action->loop && loop->is_innermost &&
           dependence->facts.carrier >= loop->depth;
}

static bool joins_accumulators(const Dependence *dependence) {
    const Reference *from = dependence->from;
    const Reference *to = dependence->to;
    Calc first = from->action->reduction;
    Calc second = to->action->reduction;
    return from->is_accumulator && to->is_accumulator && same_reference(from, to) &&
           (first == second || (first <= CALC_SUBTRACT && second <= CALC_SUBTRACT));
}

static void forget_reductions(Program *program, const Reference *disturbed) {
    array_each (entry, &program->references) {
        Reference *reference = *entry;
        if (reference->is_accumulator && reference->variable == disturbed->variable &&
            reference->action->loop == disturbed->action->loop) {
            reference->is_accumulator = false;
            reference->action->reduction = CALC_NONE;
        }
    }
}

static Remedy remedy_for(const Program *program, const Dependence *dependence) {
    const LoopDependence *facts = &dependence->facts;
    const Reference *from = dependence->from;
    if (!is_inner_dependence(dependence))
        return facts->carrier < facts->loops ? REMEDY_OUTER : REMEDY_NONE;
    if (from->is_accumulator)
        return REMEDY_REDUCTION;
    if (facts->carrier == facts->loops)
        return REMEDY_NONE;
    if (from->variable->is_temporary)
        return REMEDY_RENAMED;
    if (from->action == dependence->to->action && facts->kind != DEPENDENCE_TRUE &&
        from->variable->rank)
        return REMEDY_IN_ORDER;
    if (facts->is_constant[facts->carrier] &&
        facts->distances[facts->carrier] >= program->options->mvl)
        return REMEDY_FAR;
    return facts->is_assumed && from->action->loop->is_promised ? REMEDY_PROMISED : REMEDY_NONE;
}

static void judge_dependences(Program *program) {
    // Whatever else touches a reduction's result sees values that regrouping would not produce.
    array_each (dependence, &program->dependences)
        if (is_inner_dependence(dependence) && !joins_accumulators(dependence) &&
            (dependence->from->is_accumulator || dependence->to->is_accumulator))
            forget_reductions(program, dependence->from);
    array_each (dependence, &program->dependences) {
        dependence->facts.remedy = remedy_for(program, dependence);
        dependence->to->is_fed |=
            is_inner_dependence(dependence) && dependence->facts.kind == DEPENDENCE_TRUE;
    }
}

void find_dependences(Program *program, bool lists_independences) {
    Reference **references = program->references.items;
    for (size_t i = 0; i < program->references.count && !program->source->failed; i++) {
        Reference *a = references[i];
        for (size_t j = i; j < program->references.count && a->variable->is_written; j++)
            if (a->variable == references[j]->variable && !(a->term && references[j]->term))
                test_pair(program, a, references[j], lists_independences);
        if (program->dependences.count > LIMIT_LOOP_DEPENDENCES)
            reject_source(program->source, a->stretch, NULL,
                          "too many dependences: the limit is %d", LIMIT_LOOP_DEPENDENCES);
    }
    judge_dependences(program);
}
