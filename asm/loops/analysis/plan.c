// Divides an innermost loop into parts, in the manner of Allen and Kennedy.
//
// A vector instruction finishes a whole strip before the next begins, so statements can be
// vectorized exactly when some order of them has every dependence pointing forwards: when they lie
// on no cycle. A cycle that passes through an antidependence is broken by loading the old values
// early. What is still on a cycle gets a scalar loop of its own, between vector loops for the rest.
#include "asm/loops/analysis/planner.h"

typedef ARRAY(Reference *) References;

static const Term *obstacle_in_term(const Term *term, const Loop *loop);

static const Term *obstacle_in_subscripts(const Reference *reference, const Loop *loop) {
    const Term *found = NULL;
    for (int d = 0; d < reference->variable->rank && !found; d++)
        found = obstacle_in_term(reference->subscripts[d], loop);
    return found;
}

static const Term *obstacle_in_term(const Term *term, const Loop *loop) {
    if (!term || is_steady(term, loop))
        return NULL;
    if (term->kind == TERM_READ)
        return obstacle_in_subscripts(term->reference, loop);
    if (term->calc == CALC_SQRT ||
        (term->calc == CALC_CONVERT && (type_is_real(term->type) || type_is_real(term->a->type))))
        return term;
    const Term *found = obstacle_in_term(term->a, loop);
    return found ? found : obstacle_in_term(term->b, loop);
}

const Term *obstacle_in(const Action *action) {
    const Term *found =
        obstacle_in_term(action->reduction ? action->contribution : action->value, action->loop);
    return found || !action->target ? found : obstacle_in_subscripts(action->target, action->loop);
}

// Whether it writes a scalar whose every value must exist in turn.
static bool keeps_scalar(const Action *action) {
    return action->target && !action->target->variable->rank &&
           !action->target->variable->is_temporary && !action->reduction;
}

static bool must_be_scalar(const Planner *planner, const Action *action) {
    return graph_leads(&planner->order, action->node, action->node) || keeps_scalar(action) ||
           obstacle_in(action);
}

// A temporary that is set once, under no condition, can cross to another part through an array.
static bool can_expand(const Planner *planner, const Variable *temporary) {
    int writes = 0;
    array_each (node, &planner->nodes)
        if ((*node)->target && (*node)->target->variable == temporary)
            writes += (*node)->guard ? 2 : 1;
    return writes == 1;
}

static void graph_join(StatementGraph *graph, size_t from, size_t to) {
    graph->rows[from][to / 64] |= 1ULL << to % 64;
}

// Warshall's algorithm adds an edge for every path, so that a node in a cycle leads to itself.
static void graph_close(StatementGraph *graph, size_t nodes) {
    for (size_t via = 0; via < nodes; via++)
        for (size_t from = 0; from < nodes; from++)
            for (size_t i = 0; i < COUNT_OF(*graph->rows) && graph_leads(graph, from, via); i++)
                graph->rows[from][i] |= graph->rows[via][i];
}

static void join_in_order(Planner *planner, const Action *from, const Action *to,
                          bool shares_loop) {
    graph_join(&planner->order, from->node, to->node);
    graph_join(&planner->groups, from->node, to->node);
    if (shares_loop)
        graph_join(&planner->groups, to->node, from->node);
}

static void add_edge(Planner *planner, const Dependence *dependence) {
    const Action *from = dependence->from->action;
    const Action *to = dependence->to->action;
    const Variable *variable = dependence->from->variable;
    Remedy remedy = dependence->facts.remedy;
    if (from == to && dependence->facts.carrier == dependence->facts.loops)
        return;
    // Such a remedy lasts only while the load and the store are in one statement.
    if (remedy == REMEDY_NONE || (remedy == REMEDY_IN_ORDER && from != to))
        join_in_order(planner, from, to, variable->is_temporary && !can_expand(planner, variable));
    else if (remedy == REMEDY_FAR)
        graph_join(&planner->groups, from->node, to->node);
}

static void build_graphs(Planner *planner) {
    *planner = (Planner){planner->program, planner->loop, planner->nodes, planner->dependences};
    for (size_t i = 0; i < planner->nodes.count; i++)
        planner->nodes.items[i]->node = i;
    array_each (node, &planner->nodes) {
        if ((*node)->guard)
            join_in_order(planner, (*node)->guard, *node, true);
        if ((*node)->reader)
            join_in_order(planner, *node, (*node)->reader, false);
    }
    array_each (dependence, &planner->dependences)
        add_edge(planner, *dependence);
    graph_close(&planner->order, planner->nodes.count);
    graph_close(&planner->groups, planner->nodes.count);
    array_each (node, &planner->nodes)
        for (size_t i = 0; i < planner->nodes.count && must_be_scalar(planner, *node); i++)
            if (!planner->culprits[i] && graph_ties(&planner->groups, i, (*node)->node))
                planner->culprits[i] = *node;
}

// The loop's own actions, each after an action for every one of its loads that is in `early`.
static void list_nodes(Planner *planner, const References *early) {
    Program *program = planner->program;
    planner->nodes.count = 0;
    array_each (action, &program->actions) {
        if ((*action)->loop != planner->loop)
            continue;
        array_each (load, early) {
            if ((*load)->action != *action)
                continue;
            (*load)->action = MAKE_IN(
                program, Action, .value = (*load)->term, .loop = planner->loop, .reader = *action,
                .name = (*action)->name, .line = (*action)->line, .number = (*action)->number);
            PUSH_IN(program, &planner->nodes, (*load)->action);
        }
        PUSH_IN(program, &planner->nodes, *action);
    }
    build_graphs(planner);
}

static bool may_break_cycle(const Planner *planner, const Dependence *dependence) {
    const Reference *load = dependence->from;
    return dependence->facts.kind == DEPENDENCE_ANTI && !dependence->facts.remedy &&
           load->action != dependence->to->action && !load->is_masked && !load->is_indirect &&
           !load->is_early && !is_fixed_element(load, planner->loop) &&
           graph_ties(&planner->order, load->action->node, dependence->to->action->node);
}

// The reader now takes a temporary, which the early load sets.
static void commit_early_load(Planner *planner, Reference *load) {
    Program *program = planner->program;
    Action *loader = load->action;
    Variable *old =
        new_variable(program, arena_printf(program->source->arena, "old_%s", load->variable->name),
                     load->variable->type);
    old->is_temporary = old->is_read = old->is_written = true;
    Term *use = load->term;
    loader->target = MAKE_IN(program, Reference, old, .text = old->name, .action = loader);
    loader->value = load->term =
        MAKE_IN(program, Term, TERM_READ, use->type, use->stretch, .reference = load);
    loader->text = arena_printf(program->source->arena, "%s = %s", old->name, load->text);
    use->reference = MAKE_IN(program, Reference, old, .text = old->name, .action = loader->reader,
                             .term = use, .is_fed = true);
    PUSH_IN(program, &program->references, use->reference);
}

// Whether an early load frees its reader, and must come first.
static bool is_worth_moving(const Planner *planner, const Reference *load) {
    size_t reader = load->action->reader->node;
    array_each (dependence, &planner->dependences) {
        size_t writer = (*dependence)->to->action->node;
        if ((*dependence)->from == load &&
            (writer < reader || graph_leads(&planner->order, writer, reader)))
            return !planner->culprits[reader];
    }
    return false;
}

// Tries every load that might help, and gives the others back to their readers.
static void split_nodes(Planner *planner) {
    References early = {0};
    array_each (dependence, &planner->dependences)
        if (early.count < MOST_EARLY_LOADS && may_break_cycle(planner, *dependence)) {
            (*dependence)->from->is_early = true;
            PUSH_IN(planner->program, &early, (*dependence)->from);
        }
    if (!early.count)
        return;
    list_nodes(planner, &early);
    References kept = {0};
    array_each (load, &early)
        if (is_worth_moving(planner, *load))
            PUSH_IN(planner->program, &kept, *load);
    array_each (load, &early)
        (*load)->action = (*load)->action->reader;
    list_nodes(planner, &kept);
    array_each (load, &kept)
        commit_early_load(planner, *load);
}

// Whether everything that must come before a node, other than from its own cycle, is done.
static bool is_ready(const StatementGraph *graph, size_t count, const bool *is_done, size_t node) {
    for (size_t other = 0; other < count && !is_done[node]; other++)
        if (!is_done[other] && graph_leads(graph, other, node) && !graph_ties(graph, other, node))
            return false;
    return !is_done[node];
}

// Gives each group a part, in an order that keeps the dependences and changes kind seldom.
static void divide(Planner *planner) {
    Loop *loop = planner->loop;
    size_t count = planner->nodes.count;
    bool is_placed[MOST_NODES] = {false};
    for (size_t placed = 0; placed < count;) {
        size_t next = count;
        for (size_t i = 0; i < count; i++) {
            if (!is_ready(&planner->groups, count, is_placed, i))
                continue;
            bool fits =
                !loop->parts.count || array_last(&loop->parts)->is_vector == !planner->culprits[i];
            next = fits || next == count ? i : next;
            if (fits)
                break;
        }
        bool is_vector = !planner->culprits[next];
        if (!loop->parts.count || array_last(&loop->parts)->is_vector != is_vector)
            PUSH_IN(planner->program, &loop->parts, (Part){is_vector});
        for (size_t i = 0; i < count; i++)
            if (graph_ties(&planner->groups, i, next)) {
                planner->nodes.items[i]->part = loop->parts.count - 1;
                is_placed[i] = true;
                placed++;
            }
    }
}

// A scalar part keeps the source's order. A vector part departs from it only where it must.
static void order_part(Planner *planner, size_t index) {
    Part *part = &planner->loop->parts.items[index];
    size_t count = planner->nodes.count;
    bool is_done[MOST_NODES] = {false};
    for (size_t i = 0; i < count; i++)
        is_done[i] = planner->nodes.items[i]->part != index;
    for (size_t i = 0; i < count;)
        if (part->is_vector ? is_ready(&planner->order, count, is_done, i) : !is_done[i]) {
            PUSH_IN(planner->program, &part->actions, planner->nodes.items[i]);
            is_done[i] = true;
            i = 0;
        } else {
            i++;
        }
}

static Reference *array_for(Planner *planner, Action *write) {
    Program *program = planner->program;
    const Variable *temporary = write->target->variable;
    Variable *array = new_variable(
        program, arena_printf(program->source->arena, "%s_all", temporary->name), temporary->type);
    array->rank = 1;
    array->is_written = array->is_read = array->is_scratch = true;
    Term *iteration = whole_term(program, 0, TYPE_INT64);
    iteration->affine.per[planner->loop->depth] = 1;
    return MAKE_IN(program, Reference, array, {iteration}, .text = array->name, .action = write);
}

static void expand_temporaries(Planner *planner) {
    Program *program = planner->program;
    array_each (node, &planner->nodes) {
        Action *write = *node;
        if (!write->target || !write->target->variable->is_temporary)
            continue;
        array_each (entry, &program->references) {
            Reference *read = *entry;
            if (!read->term || read->term->reference != read ||
                read->variable != write->target->variable || read->action->loop != planner->loop ||
                read->action->part == write->part)
                continue;
            write->saved = write->saved ? write->saved : array_for(planner, write);
            read->term->reference = write->saved;
        }
        if (write->saved)
            PUSH_IN(program, &program->references, write->saved);
    }
}

static void mark_dependences(Planner *planner) {
    array_each (entry, &planner->dependences) {
        const Action *from = (*entry)->from->action;
        const Action *to = (*entry)->to->action;
        planner->program->is_for_one_mvl |=
            (*entry)->facts.remedy == REMEDY_FAR && from->part == to->part;
        (*entry)->facts.is_in_cycle =
            !(*entry)->facts.remedy && graph_leads(&planner->order, to->node, from->node);
    }
}

void plan_loop(Program *program, Loop *loop) {
    Planner planner = {program, loop};
    array_each (dependence, &program->dependences)
        if (dependence->from->action->loop == loop && is_inner_dependence(dependence))
            PUSH_IN(program, &planner.dependences, dependence);
    list_nodes(&planner, &(References){0});
    split_nodes(&planner);
    divide(&planner);
    for (size_t part = 0; part < loop->parts.count; part++)
        order_part(&planner, part);
    expand_temporaries(&planner);
    mark_dependences(&planner);
    explain_plan(&planner);
}
