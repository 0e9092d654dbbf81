#include "emu/service/request.h"

#include "isa/support/suggest.h"

#include <string.h>

bool request_name_command(Request *request, const char *name, Diagnostics *diagnostics) {
    Suggestion nearest = suggestion_for(name);
    for (size_t i = 0; (request->command = command_at(i)); i++) {
        if (strcmp(request->command->name, name) == 0)
            return true;
        suggestion_offer(&nearest, request->command->name);
    }
    diagnose_error(diagnostics, IN_REQUEST, "%s command '%s'",
                   first_in_group(name) ? "incomplete" : "unknown", name);
    if (first_in_group(name))
        diagnose_hint(diagnostics, "see `chime %s --help`", name);
    else if (suggestion_likely(&nearest))
        diagnose_hint(diagnostics, "did you mean `chime %s`?", nearest.best);
    else if (strchr(name, '.'))
        diagnose_hint(diagnostics, "did you mean `chime run %s`?", name);
    else
        diagnose_hint(diagnostics, "see `chime --help`");
    return false;
}

bool request_add_operand(Request *request, const char *operand, Diagnostics *diagnostics) {
    const Command *command = request->command;
    bool takes_any_number = command->operand && strstr(command->operand, "...");
    if (request->operands.count == operands_needed(command) && !takes_any_number)
        return diagnose_error(diagnostics, IN_REQUEST, "`chime %s` does not expect '%s'",
                              command->name, operand);
    array_push(&request->operands, operand);
    return true;
}

bool request_add_option(Request *request, Option option, const char *value,
                        Diagnostics *diagnostics) {
    const char *argument = option->argument ? option->argument : "";
    bool names_path = strcmp(argument, "FILE") == 0 || strcmp(argument, "DIR") == 0;
    if (names_path && !option->names_input && strcmp(value, "-") == 0)
        return diagnose_error(diagnostics, IN_REQUEST,
                              "--%s takes a name, not -; standard output is /dev/stdout",
                              option->spelling);
    if (!request_values(request, option)->count)
        array_push(&request->options, (GivenOption){option});
    array_each (given, &request->options)
        if (given->option == option)
            array_push(&given->values, value);
    return true;
}

bool request_refuse_option(const Request *request, const char *typed, Diagnostics *diagnostics) {
    const char *command = request->command->name;
    diagnose_error(diagnostics, IN_REQUEST, "`chime %s` has no option %s", command, typed);
    Suggestion nearest = suggestion_for(typed + strspn(typed, "-"));
    Options options = command_options(request->command);
    array_each (option, &options)
        suggestion_offer(&nearest, (*option)->spelling);
    array_free(&options);
    // The library refuses --help itself.
    if (suggestion_likely(&nearest) && strcmp(typed, "--help") != 0)
        diagnose_hint(diagnostics, "did you mean --%s?", nearest.best);
    else
        diagnose_hint(diagnostics, "see `chime %s --help`", command);
    return false;
}

const Names *request_values(const Request *request, Option option) {
    static const Names none = {0};
    array_each (given, &request->options)
        if (given->option == option)
            return &given->values;
    return &none;
}

void request_free(Request *request) {
    array_each (given, &request->options)
        array_free(&given->values);
    array_free(&request->options);
    array_free(&request->operands);
    *request = (Request){0};
}
