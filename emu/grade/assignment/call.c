// `call`, `arguments` and `returns`: a test whose answer is a function.
#include "emu/grade/assignment/reader.h"

#include <strings.h>

static bool read_register(Reader *reader, const YamlNode *node, const Isa *isa, Register *id) {
    for (*id = 0; *id < REGISTER_V0; ++*id)
        if (isa->argument_registers >> *id & 1 &&
            strcasecmp(node->key, isa->register_name(*id)) == 0)
            return true;
    return diagnose_error(reader->diagnostics, node->key_place,
                          "'%s' is not a register that holds an argument or a result", node->key);
}

// The array that "A[0]" names, or NULL.
static const DataArray *array_of_element(Arena *arena, const Test *test, const char *text) {
    const char *index = strrchr(text, '[');
    return index && strcmp(index, "[0]") == 0
               ? array_named(test, arena_copy(arena, text, (size_t)(index - text)))
               : NULL;
}

static bool suits_element(Reader *reader, const YamlNode *node, const DataArray *array,
                          Register id) {
    if (!array->length)
        return error_on(reader, node, "%s has no elements", array->name);
    return register_is_f(id) == type_is_real(array->type) ||
           error_on(reader, node, "%s holds %s values, which do not go in %s", array->name,
                    array_type_name(array), node->key);
}

static void read_argument(Reader *reader, const YamlNode *node, Test *test, Argument *argument) {
    if (!field_text(reader, node, &argument->text))
        return;
    argument->element_of = array_of_element(reader->arena, test, argument->text);
    const DataArray *array = array_named(test, argument->text);
    if (argument->element_of) {
        suits_element(reader, node, argument->element_of, argument->id);
    } else if (register_is_f(argument->id)) {
        error_on(reader, node, "a real argument is an array's first element, which gives its type");
        diagnose_hint(reader->diagnostics, "declare A under data, and write `%s: \"A[0]\"`",
                      node->key);
    } else if (array) {
        argument->bits = array->address;
    } else {
        field_element(reader, node, &test->task, TYPE_INT64, &argument->bits);
    }
}

static void read_arguments(Reader *reader, const YamlNode *map, Test *test) {
    Call *call = &test->call;
    each_child (node, field_of_kind(reader, map, YAML_MAP)) {
        Argument argument = {0};
        if (!read_register(reader, node, settings_isa(&test->task.settings), &argument.id))
            continue;
        if (call_sets(call, argument.id)) {
            diagnose_error(reader->diagnostics, node->key_place, "'%s' is already set", node->key);
            continue;
        }
        read_argument(reader, node, test, &argument);
        call->arguments[call->argument_count++] = argument;
    }
}

static void read_result(Reader *reader, const YamlNode *map, Test *test) {
    const YamlNode *node = field_of_kind(reader, map, YAML_MAP) ? map->first : NULL;
    const char *name = "";
    if (!node || !field_text(reader, node, &name) ||
        !read_register(reader, node, settings_isa(&test->task.settings), &test->call.result))
        return;
    const DataArray *array = array_named(test, name);
    if (node->next)
        error_on(reader, node->next, "a function returns one value");
    else if (!array || array->length != 1 || array->role != ROLE_OUTPUT)
        error_on(reader, node, "'%s' must be an array of length 1, listed under outputs", name);
    else if (suits_element(reader, node, array, test->call.result))
        test->call.result_in = array;
}

void read_call(Reader *reader, const YamlNode *node, Test *test) {
    const YamlNode *function = inherited(reader, node, "call");
    const YamlNode *arguments = inherited(reader, node, "arguments");
    const YamlNode *returns = inherited(reader, node, "returns");
    if (!function && (arguments || returns)) {
        error_on(reader, arguments ? arguments : returns, "name the function with `call`");
    } else if (function && !settings_isa(&test->task.settings)->argument_registers) {
        error_on(reader, function, "this machine's instruction set has no calling convention");
        diagnose_hint(reader->diagnostics, "add `set: {asm.dialect: riscv}`");
    } else if (function && field_text(reader, function, &test->call.function)) {
        read_arguments(reader, arguments, test);
        read_result(reader, returns, test);
    }
}
