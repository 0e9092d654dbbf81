// Turns the tree's statements into actions. `c ? a : b` becomes an `if`, and a whole number that is
// assigned once, and is affine, replaces its name from there on.
#include "asm/loops/analysis/lowering.h"

#include "isa/support/limits.h"

#include <strings.h>

static void lower_list(const Lowering *l, const Node *node);

static Action *add_action(const Lowering *l, const Node *node, Term *value, const char *text) {
    if (++l->program->action_count > LIMIT_LOOP_STATEMENTS)
        reject_source(l->program->source, node->stretch, NULL,
                      "too many statements: the limit is %d", LIMIT_LOOP_STATEMENTS);
    Action **tail = l->actions;
    while (*tail)
        tail = &(*tail)->next;
    return *tail = MAKE_IN(l->program, Action, .value = value, .loop = l->loop, .guard = l->guard,
                           .is_else = l->is_else, .text = text, .line = node->stretch.line,
                           .name = node->kind == NODE_ASSIGN || node->kind == NODE_IF ? node->name
                                                                                      : NULL);
}

static Action *add_assignment(const Lowering *l, const Node *node, Reference target, Term *value,
                              const char *text) {
    Action *action = add_action(l, node, value, text);
    action->target = arena_duplicate(l->program->source->arena, &target, sizeof target);
    return action;
}

static const Lowering *branch_of(const Lowering *l, Action *condition, bool is_else) {
    return MAKE_IN(l->program, Lowering, l->program,
                   is_else ? &condition->otherwise : &condition->body, l->loop, condition, is_else,
                   .is_conditional = true, l->in_short_circuit, l->in_whole_place);
}

static Action *add_if(const Lowering *l, const Node *node) {
    LoopSource *source = l->program->source;
    Term *condition = lower_condition(l, node->a);
    const char *text = text_of_stretch(source, node->a->stretch);
    return add_action(l, node, condition,
                      arena_printf(source->arena, *text == '(' ? "if %s" : "if (%s)", text));
}

static const char *assignment_text(const Lowering *l, const char *target, const Node *value) {
    LoopSource *source = l->program->source;
    return arena_printf(source->arena, "%s = %s", target, text_of_stretch(source, value->stretch));
}

Term *lower_choice(const Lowering *l, const Node *choice) {
    Program *program = l->program;
    if (l->in_short_circuit)
        reject_source(program->source, choice->stretch, "write it as an if inside the other",
                      "a choice cannot follow && or ||");
    Action *condition = add_if(l, choice);
    Reference result = {new_variable(program, "choice", TYPE_INT32), .stretch = choice->stretch};
    result.text = result.variable->name;
    result.variable->assignments = 2;
    Action *arms[2];
    for (int is_else = 0; is_else < 2; is_else++) {
        const Lowering *branch = branch_of(l, condition, is_else);
        const Node *arm = is_else ? choice->c : choice->b;
        arms[is_else] = add_assignment(branch, arm, result, lower_value(branch, arm),
                                       assignment_text(l, result.text, arm));
    }
    result.variable->type =
        calculated_term(program, CALC_ADD, arms[0]->value, arms[1]->value, choice->stretch)->type;
    for (int i = 0; i < 2; i++)
        arms[i]->value = converted_term(program, arms[i]->value, result.variable->type);
    return reading_term(program, result);
}

static void set_length(const Lowering *l, const Node *node, const Node *value) {
    int64_t length = lower_constant(l, value, "the length");
    if (l->loop || l->guard || l->program->length_reads || l->program->loops.count || length < 0)
        reject_source(l->program->source, node->stretch, NULL,
                      "the length must be set before anything uses it, and not below 0");
    if (l->program->length_is_set)
        return;
    l->program->length = length;
    l->program->length_is_stated = l->program->length_is_given = true;
}

// Returns whether the assignment needs no action.
static bool assigns_constant(const Lowering *l, const Node *node, Variable *variable,
                             const Node *value) {
    if (variable->is_index && variable->value)
        reject_source(l->program->source, node->stretch, NULL,
                      "a loop's body cannot change its index");
    if (variable->is_length)
        set_length(l, node, value);
    bool is_overridden = variable->define && variable->assignments == 1 && !l->loop && !l->guard;
    variable->assignments -= is_overridden;
    return variable->is_index || variable->is_length || is_overridden;
}

static void assign(const Lowering *l, const Node *node, const Node *value, const char *text) {
    Node update = {NODE_CALC, node->calc, node->stretch, .a = node->a, .b = node->b};
    Term *term = lower_value(l, node->calc ? &update : value);
    Reference target = lower_reference(l, node->a);
    Variable *variable = target.variable;
    term = converted_term(l->program, term, variable->type);
    if (term->kind == TERM_READ && same_reference(term->reference, &target) && value != node->b)
        return;
    if (!variable->rank && variable->assignments == 1 && term->kind == TERM_AFFINE && !l->guard) {
        variable->value = term;
        variable->known_in = l->loop;
    }
    add_assignment(l, node, target, term, text);
}

// Each arm of a choice assigns to the target itself, and one that would change nothing is left out.
static void assign_or_choose(const Lowering *l, const Node *node, const Node *value) {
    LoopSource *source = l->program->source;
    if (value->kind != NODE_CHOICE || node->calc || l->program->source->failed) {
        assign(l, node, value,
               value == node->b
                   ? text_of_stretch(source, node->stretch)
                   : assignment_text(l, text_of_stretch(source, node->a->stretch), value));
        return;
    }
    Action *condition = add_if(l, value);
    assign_or_choose(branch_of(l, condition, false), node, value->b);
    assign_or_choose(branch_of(l, condition, true), node, value->c);
}

static void lower_assignment(const Lowering *l, const Node *node) {
    Variable *variable = variable_named(l->program, node->a->name, node->a->stretch);
    Lowering inside = *l;
    inside.in_whole_place = variable->is_whole && !type_is_real(variable->type);
    if (node->a->kind != NODE_NAME || !assigns_constant(&inside, node, variable, node->b))
        assign_or_choose(&inside, node, node->b);
}

static Dimension lower_dimension(const Lowering *l, const Node *node) {
    Dimension dimension = {.origin = l->program->source->is_fortran};
    if (node->kind != NODE_RANGE) {
        dimension.size = lower_constant(l, node, "an array's size");
    } else if (node->a && node->b) {
        dimension.origin = lower_constant(l, node->a, "an array's bound");
        dimension.size = lower_constant(l, node->b, "an array's bound") - dimension.origin + 1;
    }
    if (dimension.size < 0)
        reject_source(l->program->source, node->stretch, NULL,
                      "an array's size cannot be negative");
    return dimension;
}

static void declare_array(const Lowering *l, const Node *node, Variable *variable) {
    LoopSource *source = l->program->source;
    if (variable->has_rank || node->b || variable->is_index || variable->is_length) {
        reject_source(source, node->stretch, NULL,
                      node->b ? "the values of '%s' go in braces" : "'%s' is already in use",
                      node->name);
        return;
    }
    size_t reads = l->program->length_reads;
    for (const Node *size = node->a; size && !source->failed; size = size->next)
        if (variable->rank == MOST_DIMENSIONS)
            reject_source(source, node->stretch, NULL, "an array may have at most %d dimensions",
                          MOST_DIMENSIONS);
        else
            variable->dimensions[variable->rank++] = lower_dimension(l, size);
    l->program->length_reads = variable->rank == 1 ? reads : l->program->length_reads;
    variable->has_rank = true;
    variable->is_by_columns = source->is_fortran;
    for (const Node *value = node->c; value; value = value->next) {
        Term *term = converted_term(l->program, lower_value(l, value), variable->type);
        if (l->loop || (term->kind != TERM_REAL && !is_whole_constant(term)))
            reject_source(source, value->stretch, NULL,
                          "an array's values must be numbers, given outside the loops");
        PUSH_IN(l->program, &variable->values, term);
    }
}

static void lower_declaration(const Lowering *l, const Node *node) {
    Variable *variable = variable_named(l->program, node->name, node->stretch);
    bool was_visible =
        variable->is_declared ? is_inside(l->loop, variable->declared_in) : variable->has_rank;
    if (was_visible && !variable->is_index && (l->guard || l->loop != variable->declared_in))
        reject_source(l->program->source, node->stretch, "give each variable a name of its own",
                      "this hides another '%s'", node->name);
    if (node->a) {
        declare_array(l, node, variable);
    } else if (node->b) {
        Node name = {NODE_NAME, .stretch = node->stretch, .name = node->name};
        lower_assignment(l,
                         &(Node){NODE_ASSIGN, .stretch = node->stretch, .a = &name, .b = node->b});
    } else if (node->c) {
        reject_source(l->program->source, node->stretch, NULL, "'%s' is not an array", node->name);
    }
    variable->is_declared = true;
    variable->declared_in = l->loop;
}

static void lower_if(const Lowering *l, const Node *node) {
    Action *condition = add_if(l, node);
    lower_list(branch_of(l, condition, false), node->body);
    lower_list(branch_of(l, condition, true), node->otherwise);
}

static bool has_loop(const Node *node) {
    for (; node; node = node->next)
        if (node->kind == NODE_FOR || node->kind == NODE_DO || has_loop(node->body) ||
            has_loop(node->otherwise))
            return true;
    return false;
}

static void lower_loop(const Lowering *l, const Node *node) {
    LoopSource *source = l->program->source;
    Variable *index = variable_named(l->program, node->name, node->stretch);
    Loop *loop = MAKE_IN(l->program, Loop, l->loop, l->loop ? l->loop->depth + 1 : 0, node->stretch,
                         text_of_stretch(source, node->stretch),
                         .is_innermost = !has_loop(node->body), .is_promised = node->is_promised);
    if (loop->depth == DEEPEST_NEST)
        reject_source(source, node->stretch, NULL, "loops may be nested at most %d deep",
                      DEEPEST_NEST);
    else if (index->value)
        reject_source(source, node->stretch, NULL, "an outer loop already counts '%s'", node->name);
    else if (type_is_real(index->type) || index->rank)
        reject_source(source, node->stretch, NULL, "a loop's index must be a whole scalar");
    else if (!node->body)
        reject_source(source, node->stretch, "a semicolon after the header ends it",
                      "this loop has no body");
    if (source->failed)
        return;
    index->value = loop->index = lower_header(l, node, loop);
    index->known_in = loop;
    PUSH_IN(l->program, &l->program->loops, loop);
    add_action(l, node, NULL, loop->text)->inner = loop;
    bool is_conditional = l->is_conditional || !loop->has_fixed_trips;
    lower_list(&(Lowering){l->program, &loop->body, loop, .is_conditional = is_conditional},
               node->body);
    index->value = NULL;
}

static void lower_list(const Lowering *l, const Node *node) {
    for (; node && !l->program->source->failed; node = node->next)
        switch (node->kind) {
        case NODE_ASSIGN: lower_assignment(l, node); break;
        case NODE_DECLARE: lower_declaration(l, node); break;
        case NODE_IF: lower_if(l, node); break;
        default: lower_loop(l, node); break;
        }
}

static void take_length_option(Program *program) {
    const AsmOptions *options = program->options;
    program->length = options->has_length ? options->length : options->mvl;
    program->length_is_set = options->has_length;
    for (size_t i = 0; i < options->define_count && !options->has_length; i++) {
        uint64_t bits = 0;
        // An assignment's N is not the trip count of a loop that does not name it.
        if (strcasecmp(options->defines[i].name, "n") != 0 ||
            (options->sandbox && !program->has_named_length))
            continue;
        if (!evaluate_constant(options->defines[i].value, options, TYPE_INT64, &bits,
                               program->source->diagnostics))
            program->source->failed = true;
        program->length = (int64_t)bits;
        program->length_is_set = true;
    }
    if (program->length < 0 || program->length > INT32_MAX)
        reject_source(program->source, (Stretch){0}, NULL, "the length must be from 0 to %d",
                      INT32_MAX);
    program->length_is_given = program->length_is_set;
}

void lower_statements(Program *program, const Node *statements) {
    Lowering l = {program, &program->body};
    program->literal_trips = -1;
    program->has_named_length = names_length(&l, statements);
    take_length_option(program);
    lower_list(&l, statements);
    program->is_for_one_length |= program->length_reads > 0;
    program->result->uses_length |= program->length_reads > 0;
    program->result->length = (uint32_t)program->length;
}
