// Why each statement of a planned loop is, or is not, vectorized.
#include "asm/loops/analysis/planner.h"

#include <inttypes.h>

static void add_finding(const Planner *planner, const Action *action, FindingKind kind,
                        const char *subject, const char *other) {
    Vectorization *result = planner->program->result;
    for (size_t i = result->findings.count;
         i-- && result->findings.items[i].statement == action->number;)
        if (result->findings.items[i].kind == kind &&
            strcmp(result->findings.items[i].subject, subject) == 0)
            return;
    PUSH_IN(planner->program, &result->findings,
            (LoopFinding){action->number, kind, subject, other});
}

// Lower for a dependence that explains a cycle better: a true one, that points backwards, and near.
static int64_t rank_as_cause(const Dependence *dependence) {
    const LoopDependence *facts = &dependence->facts;
    int64_t distance = facts->is_constant[facts->carrier] ? facts->distances[facts->carrier] : 0;
    bool is_forward = dependence->from->action->node < dependence->to->action->node;
    return (2LL * is_forward + (facts->kind != DEPENDENCE_TRUE)) * INT32_MAX + distance;
}

static const Dependence *better_cause(const Dependence *a, const Dependence *b) {
    return !b || (a && rank_as_cause(a) <= rank_as_cause(b)) ? a : b;
}

static bool is_recurrence(const Dependence *dependence) {
    return dependence && dependence->from->action == dependence->to->action &&
           dependence->facts.kind == DEPENDENCE_TRUE;
}

// For each node, the best of the carried dependences that leave it on a cycle.
static void find_causes(const Planner *planner, const Dependence **causes) {
    array_each (entry, &planner->dependences) {
        const Dependence **cause = &causes[(*entry)->from->action->node];
        if ((*entry)->facts.is_in_cycle && (*entry)->facts.carrier < (*entry)->facts.loops &&
            !is_recurrence(*cause))
            *cause = is_recurrence(*entry) ? *entry : better_cause(*cause, *entry);
    }
}

// Every cycle has a dependence that the loop carries. An action's own recurrence says most.
static const Dependence *cause_of_cycle(const Planner *planner, const Dependence **causes,
                                        const Action *action) {
    if (is_recurrence(causes[action->node]))
        return causes[action->node];
    const Dependence *best = NULL;
    for (size_t node = 0; node < planner->nodes.count; node++)
        if (graph_ties(&planner->order, action->node, node))
            best = better_cause(best, causes[node]);
    return best;
}

static const char *names_on_cycle(const Planner *planner, const Action *action) {
    enum { MOST_NAMES = 6 };
    Buffer names = {0};
    int count = 0;
    array_each (node, &planner->nodes)
        if (!(*node)->reader && graph_ties(&planner->order, action->node, (*node)->node) &&
            count++ <= MOST_NAMES)
            buffer_printf(&names, "%s%s", count > 1 ? ", " : "",
                          count > MOST_NAMES ? "..." : (*node)->name);
    return arena_take(planner->program->source->arena, &names);
}

static void explain_cycle(const Planner *planner, const Action *action, const Dependence *cause) {
    const Action *from = cause->from->action;
    if (cause->facts.is_assumed)
        add_finding(planner, action, FINDING_UNKNOWN,
                    (cause->from->is_indirect ? cause->from : cause->to)->text, NULL);
    else if (from != action || cause->to->action != action)
        add_finding(planner, action, FINDING_CYCLE, names_on_cycle(planner, action),
                    cause->facts.array);
    else if (cause->facts.kind == DEPENDENCE_TRUE)
        add_finding(planner, action, FINDING_RECURRENCE, cause->from->text, cause->to->text);
    else
        add_finding(planner, action, FINDING_KEPT, cause->from->text, NULL);
}

static void explain_scalar(const Planner *planner, const Action *action, const Dependence *cause) {
    const Term *obstacle = obstacle_in(action);
    const char *text =
        obstacle ? text_of_stretch(planner->program->source, obstacle->stretch) : NULL;
    if (cause)
        explain_cycle(planner, action, cause);
    if (obstacle)
        add_finding(planner, action,
                    obstacle->calc == CALC_CONVERT ? FINDING_CONVERTS : FINDING_NO_INSTRUCTION,
                    text, type_name(obstacle->type));
    if (!cause && !obstacle)
        add_finding(planner, action, FINDING_TIED, planner->culprits[action->node]->name, NULL);
}

static bool belongs_to(const Reference *reference, const Action *action) {
    return reference->action == action || reference->action->reader == action;
}

static bool is_strided(const Reference *reference, const Loop *loop) {
    const Variable *array = reference->variable;
    for (int d = 0; d < array->rank; d++) {
        int64_t per = reference->subscripts[d]->affine.per[loop->depth];
        if (per && (per != 1 || d != (array->is_by_columns ? 0 : array->rank - 1)))
            return true;
    }
    return false;
}

static void explain_references(const Planner *planner, const Action *action) {
    array_each (entry, &planner->program->references) {
        const Reference *reference = *entry;
        if (!belongs_to(reference, action))
            continue;
        if (reference->is_indirect)
            add_finding(planner, action, FINDING_INDEXED, reference->text, NULL);
        else if (is_strided(reference, planner->loop))
            add_finding(planner, action, FINDING_STRIDED, reference->text, NULL);
        if (reference->action->reader && reference->term)
            add_finding(planner, action, FINDING_SPLIT, reference->text, NULL);
    }
}

static void explain_remedies(const Planner *planner, const Action *action) {
    array_each (entry, &planner->dependences) {
        const LoopDependence *facts = &(*entry)->facts;
        const Action *from = (*entry)->from->action;
        const Action *to = (*entry)->to->action;
        if (from == action && !facts->remedy && to->node < from->node && !to->reader)
            add_finding(planner, action, FINDING_MOVED, to->name, facts->array);
        if (to == action && facts->remedy == REMEDY_FAR && from->node >= to->node)
            add_finding(planner, action, FINDING_FAR, facts->array,
                        arena_printf(planner->program->source->arena, "%" PRId64,
                                     facts->distances[facts->carrier]));
        if (to == action && facts->remedy == REMEDY_PROMISED)
            add_finding(planner, action, FINDING_PROMISED, facts->array, NULL);
    }
}

static void explain_vector(const Planner *planner, const Action *action) {
    size_t before = planner->program->result->findings.count;
    if (action->guard)
        add_finding(planner, action, action->is_else ? FINDING_MASKED_ELSE : FINDING_MASKED,
                    action->guard->name, NULL);
    if (!action->target)
        add_finding(planner, action, FINDING_CONDITION, "", NULL);
    else if (action->reduction)
        add_finding(planner, action, FINDING_REDUCED, action->target->text, NULL);
    else if (action->target->variable->is_temporary)
        add_finding(planner, action, FINDING_RENAMED, action->target->text, NULL);
    explain_remedies(planner, action);
    explain_references(planner, action);
    if (planner->program->result->findings.count == before)
        add_finding(planner, action, FINDING_PLAIN, "", NULL);
}

void explain_plan(const Planner *planner) {
    const Dependence *causes[MOST_NODES] = {NULL};
    find_causes(planner, causes);
    Vectorization *result = planner->program->result;
    array_each (node, &planner->nodes) {
        const Action *action = *node;
        if (action->reader)
            continue;
        bool is_vector = planner->loop->parts.items[action->part].is_vector;
        result->statements.items[action->number].is_vector = is_vector;
        result->vectorized &= is_vector;
        if (is_vector)
            explain_vector(planner, action);
        else
            explain_scalar(planner, action, cause_of_cycle(planner, causes, action));
        if (action->saved)
            add_finding(planner, action, FINDING_EXPANDED, action->target->text,
                        action->saved->text);
    }
}
