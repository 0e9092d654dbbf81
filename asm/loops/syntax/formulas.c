// Turns formulas into loops. Neighbouring formulas share a loop, so that each array is loaded once,
// until one needs the result of a reduction. `C(i) = A(i) + B(i)` gets a loop over its own i, and a
// statement with sections, such as `A(1:N) = B(2:N+1)`, gets a loop to itself.
#include "asm/loops/syntax/tree.h"

#include "isa/support/names.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

// No source can spell this name.
static const char ELEMENT_INDEX[] = "i'";

typedef struct {
    LoopSource *source;
    const AsmOptions *options;
    ARRAY(const Node *) declared;
    ARRAY(const char *) reduced; // the results of the open loop
    NameTable assigned;          // the scalars so far
    NameTable factors;           // bare names that stand only beside subscripted ones
    NodeList done, body;
    const char *index; // of the open loop
    int64_t origin;
    Stretch first; // the open loop's first statement
    // Of the statement that is being rewritten.
    const Node *section;
    bool has_arrays;
    int results;
} Rewriter;

const ImageSymbol *provided_array(const AsmOptions *options, const char *name) {
    const ImageSymbol *similar = NULL;
    for (size_t i = 0; options->sandbox && i < options->sandbox->array_count; i++) {
        const ImageSymbol *array = &options->sandbox->arrays[i];
        if (strcmp(array->name, name) == 0)
            return array;
        similar = strcasecmp(array->name, name) == 0 ? array : similar;
    }
    return similar;
}

static bool is_constant(const Rewriter *r, const char *name) {
    for (size_t i = 0; i < r->options->define_count; i++)
        if (strcmp(r->options->defines[i].name, name) == 0)
            return true;
    return names_find(&r->assigned, name) || strcasecmp(name, "n") == 0;
}

static bool is_array(const Rewriter *r, const char *name) {
    const ImageSymbol *provided = provided_array(r->options, name);
    if (provided)
        return provided->size > provided->item_size;
    array_each (declaration, &r->declared)
        if (strcmp((*declaration)->name, name) == 0 && ((*declaration)->a || (*declaration)->b))
            return (*declaration)->a;
    return isupper((unsigned char)*name) && !names_find(&r->factors, name) &&
           !is_constant(r, name) && !is_listed_name(r->source, r->options->loops.scalars, name);
}

static Node *made(Rewriter *r, Stretch stretch, Node node) {
    node.stretch = stretch;
    return new_loop_node(r->source, node);
}

static Node *named(Rewriter *r, Stretch stretch, const char *name) {
    return made(r, stretch, (Node){NODE_NAME, .name = name});
}

static Node *whole(Rewriter *r, Stretch stretch, int64_t value) {
    return made(r, stretch, (Node){NODE_INTEGER, .integer = value});
}

static Node *calculated(Rewriter *r, Node *a, Calc calc, Node *b) {
    return made(r, a->stretch, (Node){NODE_CALC, calc, .a = a, .b = b});
}

// The range's last element, counted from 0.
static Node *last_of_section(Rewriter *r, const Node *range) {
    Node *span = calculated(r, range->b, CALC_SUBTRACT, range->a);
    return range->c ? calculated(r, span, CALC_DIVIDE, range->c) : span;
}

static void close_loop(Rewriter *r) {
    if (!r->body.first)
        return;
    Node *last = named(r, r->first, "N");
    if (r->section)
        last = last_of_section(r, r->section);
    else if (!r->origin)
        last = calculated(r, last, CALC_SUBTRACT, whole(r, r->first, 1));
    Node loop = {NODE_DO, .name = r->index, .a = whole(r, r->first, r->origin), .b = last,
                 .body = r->body.first};
    r->done = append_loop_node(r->done, made(r, r->first, loop));
    r->body = (NodeList){0};
    r->reduced.count = 0;
}

static bool mentions(const Node *node, const char *name) {
    for (; node; node = node->next)
        if ((node->kind < NODE_ASSIGN && node->name && strcmp(node->name, name) == 0) ||
            mentions(node->a, name) || mentions(node->b, name) || mentions(node->c, name) ||
            mentions(node->body, name) || mentions(node->otherwise, name))
            return true;
    return false;
}

static bool has_section(const Node *node) {
    for (; node; node = node->next)
        if ((node->kind == NODE_RANGE && (node->a || node->b)) || has_section(node->a) ||
            has_section(node->b) || has_section(node->c))
            return true;
    return false;
}

static void use_index(Rewriter *r, const Node *use, const char *index, int64_t origin) {
    if (r->has_arrays && (strcmp(r->index, index) != 0 || r->origin != origin))
        reject_source(r->source, use->stretch, "write the loops out, or * for a product",
                      "a formula takes whole arrays, sections or one index, and this mixes them");
    else if (r->body.first && (strcmp(r->index, index) != 0 || r->origin != origin))
        close_loop(r);
    r->index = index;
    r->origin = origin;
    r->has_arrays = true;
}

static void rewrite(Rewriter *r, Node *node);

static void rewrite_name(Rewriter *r, Node *node) {
    const char *name = node->name;
    if (islower((unsigned char)name[0]) && isupper((unsigned char)name[1]) && !name[2] &&
        !is_constant(r, name)) { // aX, as books print a product
        Stretch scalar = {node->stretch.begin, node->stretch.begin + 1, node->stretch.line};
        Stretch array = {scalar.end, node->stretch.end, scalar.line};
        *node = (Node){NODE_CALC,
                       CALC_MULTIPLY,
                       node->stretch,
                       .next = node->next,
                       .a = named(r, scalar, arena_copy(r->source->arena, name, 1)),
                       .b = named(r, array, name + 1)};
        rewrite(r, node->b);
    } else if (is_array(r, name)) {
        use_index(r, node, ELEMENT_INDEX, 0);
        node->kind = NODE_ELEMENT;
        node->a = named(r, node->stretch, ELEMENT_INDEX);
    }
}

static void rewrite_section(Rewriter *r, Node *range) {
    if (!range->a != !range->b) {
        reject_source(r->source, range->stretch, NULL, "a section needs both of its ends");
        return;
    }
    use_index(r, range, ELEMENT_INDEX, 0);
    if (!range->a) {
        *range = (Node){NODE_NAME, .stretch = range->stretch, .name = ELEMENT_INDEX,
                        .next = range->next};
        return;
    }
    Node *copy = new_loop_node(r->source, *range);
    r->section = r->section ? r->section : copy;
    Node *index = named(r, range->stretch, ELEMENT_INDEX);
    // The section's own last element goes along, to be checked against the loop's.
    *range = (Node){NODE_CALC,
                    CALC_ADD,
                    range->stretch,
                    .next = range->next,
                    .a = copy->a,
                    .b = copy->c ? calculated(r, copy->c, CALC_MULTIPLY, index) : index,
                    .c = last_of_section(r, copy)};
}

static void rewrite_subscript(Rewriter *r, Node *node, const Node *element) {
    if (!node)
        return;
    if (node->kind == NODE_RANGE) {
        rewrite_section(r, node);
    } else if (node->kind == NODE_NAME && !is_constant(r, node->name)) {
        if (is_array(r, node->name) && !strchr("IJK", *node->name))
            reject_source(r->source, element->stretch, "write * for a product",
                          "'%s' is an array, so it cannot be a subscript", node->name);
        use_index(r, element, node->name, element->kind == NODE_CALL);
    } else if (node->kind == NODE_CALC) {
        rewrite_subscript(r, node->a, element);
        rewrite_subscript(r, node->b, element);
    } else if (node->kind != NODE_NAME) {
        rewrite(r, node);
    }
}

static bool is_subscripted(const Node *node) {
    return node->kind == NODE_ELEMENT ||
           (node->kind == NODE_CALL && !find_loop_function(node->name));
}

static void rewrite(Rewriter *r, Node *node) {
    if (node->kind == NODE_NAME) {
        rewrite_name(r, node);
    } else if (is_subscripted(node)) {
        for (Node *subscript = node->a; subscript; subscript = subscript->next)
            rewrite_subscript(r, subscript, node);
    } else {
        each_child (child, node)
            rewrite(r, child);
    }
}

// CALC_NONE unless this is sum(A), dot(A, B), or a maximum or minimum of one array.
static Calc reduction_in(const Node *node) {
    const Function *function = node->kind == NODE_CALL ? find_loop_function(node->name) : NULL;
    Calc calc = function ? function->calc : CALC_NONE;
    if (calc == CALC_MULTIPLY)
        return node->a->next && !node->a->next->next ? CALC_ADD : CALC_NONE;
    return (calc == CALC_ADD || calc == CALC_MAX || calc == CALC_MIN) && !node->a->next ? calc
                                                                                        : CALC_NONE;
}

static void begin_statement(Rewriter *r, const Node *statement) {
    array_each (result, &r->reduced)
        if (mentions(statement, *result)) {
            close_loop(r);
            break;
        }
    if (has_section(statement))
        close_loop(r);
    r->has_arrays = false;
}

static void add_to_loop(Rewriter *r, Node *statement) {
    r->first = r->body.first ? r->first : statement->stretch;
    r->body = append_loop_node(r->body, statement);
    if (r->section)
        close_loop(r);
    r->section = NULL;
}

// The call becomes the name of its result.
static void reduce_into(Rewriter *r, Node *call, const char *result, Stretch stretch) {
    Calc calc = reduction_in(call);
    Node *value = call->a;
    Node *factor = value->next;
    value->next = NULL;
    value = factor ? calculated(r, value, CALC_MULTIPLY, factor) : value;
    if (mentions(r->body.first, result))
        close_loop(r);
    begin_statement(r, value);
    rewrite(r, value);
    if (!r->has_arrays)
        reject_source(r->source, call->stretch, "capitals are arrays",
                      "there is no array to reduce");
    Node *start =
        calc == CALC_ADD
            ? whole(r, stretch, 0)
            : made(r, stretch, (Node){NODE_REAL, .real = calc == CALC_MAX ? -INFINITY : INFINITY});
    Stretch name = {stretch.begin, stretch.begin, stretch.line};
    r->done = append_loop_node(
        r->done, made(r, stretch, (Node){NODE_ASSIGN, .a = named(r, name, result), .b = start}));
    names_set(&r->assigned, result, call);
    arena_push(r->source->arena, &r->reduced, result);
    add_to_loop(
        r, made(r, stretch, (Node){NODE_ASSIGN, calc, .a = named(r, name, result), .b = value}));
    *call = (Node){NODE_NAME, .stretch = call->stretch, .name = result, .next = call->next};
}

static void take_reductions(Rewriter *r, Node *node) {
    for (; node; node = node->next) {
        take_reductions(r, node->a);
        take_reductions(r, node->b);
        take_reductions(r, node->c);
        if (reduction_in(node))
            reduce_into(r, node, arena_printf(r->source->arena, "%s'%d", node->name, ++r->results),
                        node->stretch);
    }
}

// Fortran computes the whole right side first, which a loop over overlapping sections would not.
static void check_sections(Rewriter *r, const Node *target, const Node *node) {
    for (; node; node = node->next) {
        if (node->name && strcmp(node->name, target->name) == 0 &&
            strcmp(text_of_stretch(r->source, node->stretch),
                   text_of_stretch(r->source, target->stretch)) != 0)
            reject_source(r->source, node->stretch,
                          "assign to another array first, or write the loop",
                          "this may overlap the section that is assigned");
        check_sections(r, target, node->a);
        check_sections(r, target, node->b);
        check_sections(r, target, node->c);
    }
}

static void check_targets(Rewriter *r, const Node *node) {
    for (; node; node = node->next) {
        if (node->kind == NODE_ASSIGN && r->index == ELEMENT_INDEX && node->a->kind == NODE_NAME)
            reject_source(r->source, node->a->stretch,
                          "capitals are arrays; sum(...) gives a scalar",
                          "'%s' is a scalar, but its value is an array", node->a->name);
        if (node->kind == NODE_ASSIGN && r->index == ELEMENT_INDEX && node->a->name)
            check_sections(r, node->a, r->section ? node->b : NULL);
        check_targets(r, node->body);
        check_targets(r, node->otherwise);
    }
}

static bool is_array_valued(const Rewriter *r, const Node *node) {
    for (; node; node = node->next)
        if (node->kind == NODE_NAME ? is_array(r, node->name)
                                    : is_array_valued(r, node->a) || is_array_valued(r, node->b))
            return true;
    return false;
}

static void take_statement(Rewriter *r, Node *statement) {
    const Node *target = statement->kind == NODE_ASSIGN ? statement->a : NULL;
    bool has_plain_target = target && target->kind == NODE_NAME;
    if (has_plain_target && !statement->calc && reduction_in(statement->b) &&
        !mentions(statement->b, target->name)) {
        take_reductions(r, statement->b->a);
        reduce_into(r, statement->b, target->name, statement->stretch);
        return;
    }
    int earlier_results = r->results;
    take_reductions(r, statement);
    if (has_plain_target && r->results > earlier_results && !is_array_valued(r, statement->b))
        names_set(&r->assigned, target->name, statement);
    begin_statement(r, statement);
    rewrite(r, statement);
    if (r->has_arrays) {
        check_targets(r, statement);
        add_to_loop(r, statement);
        return;
    }
    if (has_plain_target && target->name)
        names_set(&r->assigned, target->name, statement);
    close_loop(r);
    r->done = append_loop_node(r->done, statement);
}

// On this name, or on any if it is NULL.
static bool has_subscript(const Node *node, const char *name) {
    if (is_subscripted(node) && (!name || strcmp(node->name, name) == 0))
        return true;
    each_child (child, node)
        if (has_subscript(child, name))
            return true;
    return false;
}

static bool shows_array(const Node *statement, const char *name) {
    if (statement->kind == NODE_DECLARE)
        return false;
    bool is_assignment = statement->kind == NODE_ASSIGN;
    if (has_subscript(statement, NULL))
        return has_subscript(statement, name) || (is_assignment && !reduction_in(statement->b) &&
                                                  strcmp(statement->a->name, name) == 0);
    Node alone = *statement;
    alone.next = NULL;
    return !(is_assignment && statement->b->kind <= NODE_REAL) && mentions(&alone, name);
}

// In Y(1:N) = A*X(1:N), A is a scalar, unless some statement uses it as an array.
static void find_factors(Rewriter *r, const Node *node, const Node *statements) {
    if (node->kind == NODE_NAME) {
        while (statements && !shows_array(statements, node->name))
            statements = statements->next;
        if (!statements)
            names_set(&r->factors, node->name, (Node *)node);
    } else if (!is_subscripted(node)) {
        each_child (child, node)
            find_factors(r, child, statements);
    }
}

static bool sets_length(const Node *statement) {
    return statement->kind == NODE_ASSIGN && statement->a->kind == NODE_NAME &&
           strcasecmp(statement->a->name, "n") == 0;
}

// Problems give the length after the formula: Y = aX + Y, n = 200.
static Node *with_length_first(Node *statements) {
    Node **link = &statements;
    while (*link && !sets_length(*link))
        link = &(*link)->next;
    Node *length = *link;
    if (!length || length == statements || length->calc || length->b->kind != NODE_INTEGER)
        return statements;
    *link = length->next;
    length->next = statements;
    return length;
}

Node *loops_for_formulas(LoopSource *source, Node *statements, const AsmOptions *options) {
    Rewriter r = {source, options, .assigned.heeds_case = true, .factors.heeds_case = true};
    Stretch first = statements->stretch;
    statements = with_length_first(statements);
    for (const Node *node = statements; node; node = node->next)
        if (has_subscript(node, NULL))
            find_factors(&r, node, statements);
    for (Node *node = statements, *next = NULL; node && !source->failed; node = next) {
        next = node->next;
        node->next = NULL;
        if (node->kind == NODE_DECLARE) {
            arena_push(source->arena, &r.declared, node);
            r.done = append_loop_node(r.done, node);
        } else {
            take_statement(&r, node);
        }
    }
    close_loop(&r);
    if (!r.index)
        reject_source(source, first, "capitals are arrays, as in Y = a*X + Y",
                      "there is no array and no loop here");
    names_free(&r.assigned);
    names_free(&r.factors);
    return r.done.first;
}
