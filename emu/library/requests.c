// chime_call's JSON as a Request.
#include "emu/library/messages.h"

#include "isa/support/text.h"

#include <inttypes.h>
#include <string.h>

// As it would be typed, or NULL if it is neither text nor a number.
static const char *word_of(const json_t *value, Arena *arena) {
    if (json_is_integer(value))
        return arena_printf(arena, "%" PRId64, (int64_t)json_integer_value(value));
    if (!json_is_real(value))
        return json_string_value(value);
    Buffer number = {0};
    text_add_double(&number, json_real_value(value));
    return arena_take(arena, &number);
}

static Option find_option(const Command *command, const char *name) {
    Options options = command_options(command);
    Option found = NULL;
    array_each (option, &options)
        if (*option != OPTION_HELP && strcmp((*option)->spelling, name) == 0)
            found = *option;
    array_free(&options);
    return found;
}

static bool add_value(Request *request, Option option, const json_t *value, Arena *arena,
                      Diagnostics *diagnostics) {
    if (json_is_false(value) || json_is_null(value))
        return true;
    if (json_is_true(value) && (!option->argument || option->argument[0] == '['))
        return request_add_option(request, option, "", diagnostics);
    const char *word = option->argument ? word_of(value, arena) : NULL;
    if (word)
        return request_add_option(request, option, word, diagnostics);
    return diagnose_error(diagnostics, IN_REQUEST, "the option '%s' takes %s", option->spelling,
                          option->argument ? "a string, a number or a list of them"
                                           : "true or false");
}

static bool add_option(Request *request, const char *name, const json_t *value, Arena *arena,
                       Diagnostics *diagnostics) {
    Option option = find_option(request->command, name);
    if (!option)
        return request_refuse_option(request, arena_printf(arena, "--%s", name), diagnostics);
    if (!json_is_array(value))
        return add_value(request, option, value, arena, diagnostics);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!add_value(request, option, json_array_get(value, i), arena, diagnostics))
            return false;
    return true;
}

bool read_request(json_t *json, Request *request, Arena *arena, Diagnostics *diagnostics) {
    if (!request_name_command(request, json_string_value(json_object_get(json, "command")),
                              diagnostics))
        return false;
    const json_t *operands = json_object_get(json, "operands");
    for (size_t i = 0; i < json_array_size(operands); i++) {
        const char *word = word_of(json_array_get(operands, i), arena);
        if (!word)
            return diagnose_error(diagnostics, IN_REQUEST, "an operand is a string or a number");
        if (!request_add_operand(request, word, diagnostics))
            return false;
    }
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_object_get(json, "options"), name, value)
        if (!add_option(request, name, value, arena, diagnostics))
            return false;
    return true;
}

static const char *give_file(MemoryFiles *memory, const char *path, const json_t *contents) {
    const char *encoded = json_string_value(json_object_get(contents, "base64"));
    Buffer bytes = {0};
    if (json_is_string(contents)) {
        buffer_add(&bytes, json_string_value(contents));
    } else if (!encoded || !base64_decode(encoded, &bytes)) {
        buffer_free(&bytes);
        return "it must be a string, or an object whose \"base64\" holds its bytes";
    }
    return memory_files_give(memory, path, bytes);
}

bool read_files(json_t *files, MemoryFiles *memory, Diagnostics *diagnostics) {
    const char *path = NULL;
    const json_t *contents = NULL;
    json_object_foreach (files, path, contents) {
        const char *problem = give_file(memory, path, contents);
        if (problem)
            return diagnose_error(diagnostics, IN_REQUEST, "cannot take the file '%s': %s", path,
                                  problem);
    }
    return true;
}
