// The statements and dependences as an answer key lists them. The plan uses every dependence; a key
// leaves out those inside one statement and iteration, those that a write in between cuts off, and
// a scalar's across an outer loop.
#include "asm/loops/analysis/program.h"

static bool is_name_taken(const Program *program, const char *name) {
    array_each (action, &program->actions)
        if ((*action)->name && strcmp((*action)->name, name) == 0)
            return true;
    return false;
}

void list_statements(Program *program) {
    Vectorization *result = program->result;
    int counts[2] = {0};
    array_each (entry, &program->actions) {
        Action *action = *entry;
        if (!action->loop)
            continue;
        while (!action->name) {
            const char *name = arena_printf(&result->arena, "%c%d", action->target ? 'S' : 'C',
                                            ++counts[!action->target]);
            action->name = is_name_taken(program, name) ? NULL : name;
        }
        action->number = result->statements.count;
        PUSH_IN(program, &result->statements,
                (LoopStatement){action->name, action->text, action->line});
        if (!action->loop->is_innermost)
            PUSH_IN(program, &result->findings, (LoopFinding){action->number, FINDING_OUTER, ""});
    }
}

// How many iterations after `first` the other reaches the same element. False if that varies.
static bool iterations_later(const Reference *first, const Reference *other, int depth,
                             int64_t *later) {
    *later = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int d = 0; d < first->variable->rank; d++) {
            const Affine *a = &first->subscripts[d]->affine;
            const Affine *b = &other->subscripts[d]->affine;
            if (!pass && a->per[depth])
                *later = (a->constant - b->constant) / a->per[depth];
            if (pass && (a->constant - b->constant != *later * a->per[depth] ||
                         memcmp(a->per, b->per, sizeof a->per) != 0))
                return false;
        }
    return true;
}

// Whether a write that comes `later` iterations after the first end surely falls between the two.
static bool falls_between(const Dependence *dependence, const Action *write, int64_t later) {
    const Action *from = dependence->from->action;
    const Action *to = dependence->to->action;
    int64_t distance = dependence->facts.distances[from->loop->depth];
    bool is_after = later > 0 || (!later && write->position > from->position);
    bool is_before = later < distance || (later == distance && write->position < to->position);
    return is_after && is_before &&
           (!write->guard || (!later && is_in_branch(from, write->guard, write->is_else)) ||
            (later == distance && is_in_branch(to, write->guard, write->is_else)));
}

static bool is_cut_off(const Program *program, const Dependence *dependence) {
    const Reference *from = dependence->from;
    const Loop *loop = from->action->loop;
    if (!dependence->facts.is_constant[loop->depth] || dependence->facts.is_assumed)
        return false;
    int64_t distance = dependence->facts.distances[loop->depth];
    bool is_fixed = is_fixed_element(from, loop);
    array_each (entry, &program->actions) {
        const Action *write = *entry;
        int64_t later = 0;
        if (!write->target || write->target->variable != from->variable || write->loop != loop ||
            write->target->is_indirect ||
            !iterations_later(from, write->target, loop->depth, &later))
            continue;
        if (falls_between(dependence, write, later) ||
            (is_fixed && distance &&
             (falls_between(dependence, write, distance) || (from->term && write == from->action))))
            return true;
    }
    return false;
}

// An element that every iteration uses is listed at its nearest distance.
static void give_nearest_distance(Dependence *dependence) {
    const Loop *loop = dependence->from->action->loop;
    if (dependence->facts.carrier == loop->depth && is_fixed_element(dependence->from, loop) &&
        is_fixed_element(dependence->to, loop)) {
        dependence->facts.is_constant[loop->depth] = true;
        dependence->facts.distances[loop->depth] = 1;
    }
}

static bool is_listed(const Program *program, Dependence *dependence) {
    const Action *from = dependence->from->action;
    const Action *to = dependence->to->action;
    const LoopDependence *facts = &dependence->facts;
    bool is_under = to == from || is_in_branch(to, from, false) || is_in_branch(to, from, true);
    if (facts->carrier == facts->loops && is_under)
        return false;
    if (!is_inner_dependence(dependence))
        return dependence->from->variable->rank || facts->carrier == facts->loops;
    give_nearest_distance(dependence);
    return !is_cut_off(program, dependence);
}

static int by_kind_and_statements(const void *left, const void *right) {
    const LoopDependence *a = left;
    const LoopDependence *b = right;
    const int64_t keys[][2] = {{a->kind, b->kind},
                               {(int64_t)a->from, (int64_t)b->from},
                               {(int64_t)a->to, (int64_t)b->to},
                               {strcmp(a->array, b->array), 0},
                               {b->carrier, a->carrier}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return ORDER_OF(keys[i][0], keys[i][1]);
    for (int d = 0; d < a->loops; d++)
        if (a->is_constant[d] != b->is_constant[d] || a->distances[d] != b->distances[d])
            return a->is_constant[d] != b->is_constant[d]
                       ? b->is_constant[d] - a->is_constant[d]
                       : ORDER_OF(a->distances[d], b->distances[d]);
    int order = strcmp(a->from_text, b->from_text);
    return order ? order : strcmp(a->to_text, b->to_text);
}

void list_dependences(Program *program) {
    Vectorization *result = program->result;
    // Keys speak of the loop as it was written, so a load that was moved goes back to its reader.
    array_each (reference, &program->references)
        if ((*reference)->action->reader)
            (*reference)->action = (*reference)->action->reader;
    array_each (dependence, &program->dependences) {
        dependence->facts.from = dependence->from->action->number;
        dependence->facts.to = dependence->to->action->number;
        if (is_listed(program, dependence))
            array_push(&result->dependences, dependence->facts);
    }
    array_sort(&result->dependences, by_kind_and_statements);
    size_t kept = 0;
    array_each (dependence, &result->dependences)
        if (!kept || by_kind_and_statements(&result->dependences.items[kept - 1], dependence))
            result->dependences.items[kept++] = *dependence;
    result->dependences.count = kept;
}
