// A book declares little, so what a name is must be told from where it stands: in a subscript it is
// whole, and in a bound that nothing sets it is the length.
#include "asm/loops/analysis/program.h"

#include "isa/support/limits.h"

#include <ctype.h>
#include <strings.h>

enum { AS_WHOLE = 1, AS_SUBSCRIPT = 2, AS_BOUND = 4, AS_START = 8, MOST_ROUNDS = 4 };

static Variable *find_variable(const Program *program, const char *name) {
    array_each (variable, &program->variables)
        if (same_loop_name(program->source, (*variable)->name, name))
            return *variable;
    return NULL;
}

Variable *variable_named(Program *program, const char *name, Stretch stretch) {
    Variable *variable = find_variable(program, name);
    if (variable)
        return variable;
    if (program->variables.count >= LIMIT_LOOP_NAMES) {
        reject_source(program->source, stretch, NULL, "too many names: the limit is %d",
                      LIMIT_LOOP_NAMES);
        return program->variables.items[0];
    }
    PUSH_IN(program, &program->variables, MAKE_IN(program, Variable, name, .stretch = stretch));
    return *array_last(&program->variables);
}

Variable *new_variable(Program *program, const char *stem, ElementType type) {
    const char *name = stem;
    if (find_variable(program, name))
        name = arena_printf(program->source->arena, "%s'%zu", stem, program->variables.count);
    PUSH_IN(program, &program->variables,
            MAKE_IN(program, Variable, name, .type = type, .has_type = true, .has_rank = true));
    return *array_last(&program->variables);
}

static void survey_list(Program *program, const Node *node, unsigned roles);

static void survey_name(Program *program, const Node *node, unsigned roles) {
    Variable *variable = variable_named(program, node->name, node->stretch);
    variable->is_whole |= roles & AS_WHOLE;
    variable->is_subscript |= roles & AS_SUBSCRIPT;
    bool is_bound = (roles & AS_BOUND) || ((roles & AS_START) && strcasecmp(node->name, "n") == 0);
    variable->is_bound |= is_bound && node->kind == NODE_NAME;
    survey_list(program, node->a, AS_WHOLE | AS_SUBSCRIPT);
}

static bool counts_down(const Node *loop) {
    if (loop->kind == NODE_DO)
        return loop->c && (loop->c->calc == CALC_NEGATE || loop->c->integer < 0);
    return loop->c->calc == CALC_SUBTRACT || loop->c->b->calc == CALC_SUBTRACT;
}

static void survey_loop(Program *program, const Node *node) {
    variable_named(program, node->name, node->stretch)->is_index = true;
    bool descends = counts_down(node);
    survey_list(program, node->a, AS_WHOLE | (descends ? AS_BOUND : AS_START));
    survey_list(program, node->b, AS_WHOLE | (descends ? AS_START : AS_BOUND));
    survey_list(program, node->kind == NODE_FOR ? node->c->b : node->c, AS_WHOLE);
    survey_list(program, node->body, 0);
}

// What is assigned to a subscript or a bound is whole too.
static void survey_assignment(Program *program, Variable *target, const Node *value) {
    target->assignments += value != NULL;
    bool is_whole = target->is_whole && !target->has_type;
    survey_list(program, value,
                is_whole ? AS_WHOLE | (target->is_subscript ? AS_SUBSCRIPT : 0) : 0);
}

static void survey_declaration(Program *program, const Node *node) {
    Variable *variable = variable_named(program, node->name, node->stretch);
    if (node->has_type && variable->has_type && variable->type != node->type)
        reject_source(program->source, node->stretch, "give each variable a name of its own",
                      "'%s' is declared with two types", node->name);
    variable->has_type |= node->has_type;
    variable->type = node->has_type ? node->type : variable->type;
    // A #define has the type of its constant.
    variable->is_whole |= !node->has_type && node->b && node->b->kind == NODE_INTEGER;
    survey_list(program, node->a, AS_WHOLE | AS_BOUND);
    survey_assignment(program, variable, node->b);
}

static void survey_node(Program *program, const Node *node, unsigned roles) {
    const Function *function = node->kind == NODE_CALL ? find_loop_function(node->name) : NULL;
    Calc calc = function ? function->calc : node->calc;
    if (node->kind == NODE_FOR || node->kind == NODE_DO) {
        survey_loop(program, node);
    } else if (node->kind == NODE_DECLARE) {
        survey_declaration(program, node);
    } else if (node->kind == NODE_ASSIGN) {
        survey_name(program, node->a, needs_whole_numbers(calc) ? AS_WHOLE : 0);
        survey_assignment(program, variable_named(program, node->a->name, node->stretch), node->b);
    } else if (node->kind < NODE_CALC && node->name && !function) {
        survey_name(program, node, roles);
    } else {
        // x^2 is more likely a power, so it does not show that x is whole.
        bool shows_whole = needs_whole_numbers(calc) && calc != CALC_XOR;
        roles = calc == CALC_CONVERT ? 0 : roles | (shows_whole ? AS_WHOLE : 0);
        survey_list(program, node->a, node->kind == NODE_CHOICE ? 0 : roles);
        for (size_t i = 1; i < COUNT_OF(node->lists); i++)
            survey_list(program, node->lists[i], roles);
    }
}

static void survey_list(Program *program, const Node *node, unsigned roles) {
    for (; node && !program->source->failed; node = node->next)
        survey_node(program, node, roles);
}

// Double, unless every declared real is single.
static ElementType usual_type(const Program *program) {
    bool is_used[TYPE_COUNT] = {false};
    array_each (variable, &program->variables)
        is_used[(*variable)->type] |= (*variable)->has_type;
    return is_used[TYPE_FLOAT] && !is_used[TYPE_DOUBLE] ? TYPE_FLOAT : TYPE_DOUBLE;
}

static void take_from_assignment(Program *program, Variable *variable) {
    const ImageSymbol *array = provided_array(program->options, variable->name);
    if (!array || variable->is_index ||
        (strcmp(array->name, variable->name) != 0 && !program->source->is_fortran &&
         find_variable(program, array->name)))
        return;
    ElementType type = array->is_real ? (array->item_size == 4 ? TYPE_FLOAT : TYPE_DOUBLE)
                                      : (array->item_size == 4 ? TYPE_INT32 : TYPE_INT64);
    if (array->item_size != type_size(type) || (variable->has_type && variable->type != type))
        reject_source(program->source, variable->stretch, NULL,
                      "'%s' cannot have the type that the assignment gives it", variable->name);
    variable->provided = array;
    variable->type = type;
    variable->has_type = true;
}

static void take_define(Program *program, Variable *variable) {
    for (size_t i = 0; i < program->options->define_count; i++)
        if (same_loop_name(program->source, program->options->defines[i].name, variable->name))
            variable->define = &program->options->defines[i];
}

static void find_lengths(Program *program) {
    const Variable *first = NULL;
    array_each (entry, &program->variables) {
        Variable *variable = *entry;
        bool is_n = strcasecmp(variable->name, "n") == 0;
        if (variable->is_index || variable->provided ||
            !(variable->is_bound || (is_n && !program->source->has_loops)) ||
            (is_n ? variable->assignments > 1 : variable->assignments || variable->define))
            continue;
        if (first && is_n && variable->assignments && first->assignments)
            continue;
        variable->is_length = variable->is_whole = true;
        if (first && program->source->has_loops) {
            const Variable *other = is_n ? first : variable;
            diagnose_warning(
                program->source->diagnostics, place_of_stretch(program->source, other->stretch),
                "'%s' has no value, so it is taken to be the length n too", other->name);
            diagnose_hint(program->source->diagnostics, "give it one with -D %s=VALUE",
                          other->name);
        }
        first = first && !is_n ? first : variable;
    }
}

static ElementType undeclared_type(const Program *program, const Variable *variable,
                                   ElementType usual) {
    if (variable->is_index || variable->is_length)
        return TYPE_INT32;
    if (variable->is_whole)
        return TYPE_INT64;
    int initial = tolower((unsigned char)*variable->name);
    bool is_implicit = islower(initial) && program->source->integer_initials >> (initial - 'a') & 1;
    return is_implicit ? TYPE_INT32 : usual;
}

void survey_names(Program *program, const Node *statements) {
    for (int round = 0; round < MOST_ROUNDS && !program->source->failed; round++) {
        array_each (variable, &program->variables)
            (*variable)->assignments = 0;
        survey_list(program, statements, 0);
    }
    array_each (variable, &program->variables) {
        take_from_assignment(program, *variable);
        take_define(program, *variable);
    }
    find_lengths(program);
    ElementType usual = usual_type(program);
    array_each (entry, &program->variables) {
        Variable *variable = *entry;
        if (!variable->has_type)
            variable->type = undeclared_type(program, variable, usual);
    }
}
