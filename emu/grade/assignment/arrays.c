// A test's arrays: their names and their roles.
#include "emu/grade/assignment/reader.h"

#include "isa/support/suggest.h"

#include <float.h>
#include <strings.h>

DataArray *array_named(const Test *test, const char *name) {
    array_each (array, &test->arrays)
        if (strcmp(array->name, name) == 0)
            return array;
    return NULL;
}

static bool check_name(Reader *reader, const YamlNode *node, const Test *test) {
    const char *problem =
        is_label_name(node->key, &(AsmOptions){0}) ? NULL : "it cannot be a label";
    array_each (define, &test->task.defines)
        problem = strcmp(define->name, node->key) == 0 ? "it is a define too" : problem;
    return !problem || diagnose_error(reader->diagnostics, node->key_place,
                                      "'%s' cannot name an array: %s", node->key, problem);
}

static bool read_own_tolerance(Reader *reader, const YamlNode *node, DataArray *array) {
    if (!node)
        return true;
    const YamlNode *first = node->kind == YAML_LIST ? node->first : NULL;
    if (!first || !first->next || first->next->next)
        return error_on(reader, node, "an array's tolerance takes [relative, absolute]");
    array->has_tolerance = true;
    return field_real(reader, first, 0, 1e9, &array->tolerance.relative) &&
           field_real(reader, first->next, 0, DBL_MAX, &array->tolerance.absolute);
}

static bool read_array(Reader *reader, const YamlNode *node, Test *test) {
    if (test->arrays.count == LIMIT_ARRAYS)
        return error_on(reader, node, "a test has at most %d arrays", LIMIT_ARRAYS);
    arena_push(reader->arena, &test->arrays, (DataArray){.name = node->key, .scale = 1});
    DataArray *array = array_last(&test->arrays);
    return check_keys(reader, node, "an array",
                      "type length values from random permutation scale shared at tolerance") &&
           check_name(reader, node, test) && read_contents(reader, node, test, array) &&
           read_place(reader, node, test, array) &&
           read_own_tolerance(reader, yaml_child(node, "tolerance"), array);
}

// Letter case may differ, if only one array is named so.
static DataArray *read_array_name(Reader *reader, const YamlNode *node, const char *name,
                                  const Test *test) {
    if (array_named(test, name))
        return array_named(test, name);
    DataArray *found = NULL;
    Suggestion nearest = suggestion_for(name);
    size_t similar = 0;
    array_each (array, &test->arrays) {
        suggestion_offer(&nearest, array->name);
        if (strcasecmp(array->name, name) == 0)
            found = similar++ ? NULL : array;
    }
    if (found)
        return found;
    error_on(reader, node, "'%s' is not one of the arrays under data", name);
    if (suggestion_likely(&nearest))
        diagnose_hint(reader->diagnostics, "did you mean '%s'?", nearest.best);
    return NULL;
}

static void make_output(Arena *arena, DataArray *array, uint32_t nodes, bool on_every_node) {
    if (array->role == ROLE_OUTPUT)
        return;
    array->role = ROLE_OUTPUT;
    array->expected = arena_allocate(arena, nodes * array_bytes(array));
    array->compared = memset(arena_allocate(arena, nodes), on_every_node, nodes);
}

// A list of names, or for each name the nodes on which it is compared.
static void read_outputs(Reader *reader, const YamlNode *list, Test *test) {
    bool lists_nodes = list && list->kind == YAML_MAP;
    for (const YamlNode *item = first_item(list); item; item = next_item(list, item)) {
        DataArray *array =
            read_array_name(reader, item, lists_nodes ? item->key : item->text, test);
        if (!array)
            continue;
        bool all = !lists_nodes || strcasecmp(item->text, "all") == 0;
        make_output(reader->arena, array, test->task.nodes, all);
        if (!all && !first_item(item))
            error_on(reader, item, "give the nodes on which %s is compared, or all", array->name);
        for (const YamlNode *id = all ? NULL : first_item(item); id; id = next_item(item, id)) {
            int64_t node = 0;
            field_integer(reader, id, 0, test->task.nodes - 1, &node);
            array->compared[node] = true;
        }
    }
}

static void read_roles(Reader *reader, const YamlNode *node, Test *test) {
    const YamlNode *scratch = inherited(reader, node, "scratch");
    for (const YamlNode *item = first_item(scratch); item; item = next_item(scratch, item)) {
        DataArray *array = read_array_name(reader, item, item->text, test);
        if (array)
            array->role = ROLE_SCRATCH;
    }
    read_outputs(reader, inherited(reader, node, "outputs"), test);
    each_child (values, field_of_kind(reader, inherited(reader, node, "expect"), YAML_MAP)) {
        DataArray *array = read_array_name(reader, values, values->key, test);
        if (!array)
            continue;
        make_output(reader->arena, array, test->task.nodes, true);
        array->has_literal = read_values(reader, values, test, array, array->expected);
    }
}

bool read_arrays(Reader *reader, const YamlNode *node, Test *test) {
    size_t errors = reader->diagnostics->errors;
    const YamlNode *common = field_of_kind(reader, yaml_child(reader->root, "data"), YAML_MAP);
    const YamlNode *own = field_of_kind(reader, yaml_child(node, "data"), YAML_MAP);
    bool valid = true;
    each_child (array, common) {
        const YamlNode *chosen = array;
        each_child (other, own)
            chosen = strcmp(other->key, array->key) == 0 ? other : chosen;
        valid &= read_array(reader, chosen, test);
    }
    each_child (array, own)
        valid &= array_named(test, array->key) || read_array(reader, array, test);
    if (!valid || !lay_out(reader, node, test))
        return false;
    read_roles(reader, node, test);
    return reader->diagnostics->errors == errors;
}
