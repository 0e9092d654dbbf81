#include "emu/cli/arguments.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_LONG_OPTION = 256, HELP_COLUMN = 30 };

static int argument_need(Option option) {
    return !option->argument            ? no_argument
           : option->argument[0] == '[' ? optional_argument
                                        : required_argument;
}

static bool refuse_option(const Request *request, int code, const char *typed,
                          Diagnostics *diagnostics) {
    int length = (int)strcspn(typed, "=");
    if (code == ':')
        return diagnose_error(diagnostics, IN_REQUEST, "%.*s needs a value", length, typed);
    if (optopt >= FIRST_LONG_OPTION)
        return diagnose_error(diagnostics, IN_REQUEST, "%.*s takes no value", length, typed);
    FREED_BY(buffer_free) Buffer name = {0};
    if (optopt)
        buffer_printf(&name, "-%c", optopt);
    else
        buffer_append(&name, typed, (size_t)length);
    return request_refuse_option(request, buffer_text(&name), diagnostics);
}

// `--html --json` is a forgotten value, not a file's name.
static bool take_option(Request *request, const Options *options, int code,
                        Diagnostics *diagnostics) {
    size_t i = 0;
    while (code != FIRST_LONG_OPTION + (int)i && code != options->items[i]->letter)
        i++;
    const char *value = optarg ? optarg : "";
    if (strncmp(value, "--", 2) == 0)
        return diagnose_error(diagnostics, IN_REQUEST,
                              "--%s needs a value, and '%s' is another flag",
                              options->items[i]->spelling, value);
    return request_add_option(request, options->items[i], value, diagnostics);
}

bool parse_arguments(Request *request, int count, char **arguments, Diagnostics *diagnostics) {
    Options options = command_options(request->command);
    struct option *long_options = allocate(options.count + 1, sizeof *long_options);
    // Operands come back in order, as option 1, and a missing value as ':'.
    Buffer letters = {0};
    buffer_add(&letters, "-:");
    for (size_t i = 0; i < options.count; i++) {
        Option option = options.items[i];
        long_options[i] = (struct option){option->spelling, argument_need(option), NULL,
                                          FIRST_LONG_OPTION + (int)i};
        if (option->letter)
            buffer_printf(&letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    bool is_valid = true;
    for (int code = 0; is_valid && (code = getopt_long(count, arguments, letters.data, long_options,
                                                       NULL)) != -1;) {
        if (code == '?' || code == ':')
            is_valid = refuse_option(request, code, arguments[optind - 1], diagnostics);
        else if (code == 1)
            is_valid = request_add_operand(request, optarg, diagnostics);
        else
            is_valid = take_option(request, &options, code, diagnostics);
    }
    while (is_valid && optind < count)
        is_valid = request_add_operand(request, arguments[optind++], diagnostics);
    buffer_free(&letters);
    free(long_options);
    array_free(&options);
    return is_valid;
}

void general_help(const char *group, Buffer *out) {
    buffer_add(out, "Usage: chime COMMAND [ARGUMENT]...\n"
                    "Assemble, run and measure programs for a vector processor.\n\n");
    const Command *command = NULL;
    for (size_t i = 0; (command = command_at(i)); i++)
        if (!group || command_is_in_group(command, group))
            buffer_printf(out, "  %-15s %s\n", command->name, command->summary);
    buffer_printf(out, "\n`chime COMMAND --help` describes each. Example:\n  %s\n",
                  (group ? first_in_group(group) : command_at(0))->example);
}

static void option_help(OptionRow row, Buffer *out) {
    size_t start = out->length;
    if (row.letter && row.spelling[1])
        buffer_printf(out, "  -%c, --%s", row.letter, row.spelling);
    else
        buffer_printf(out, "  --%s", row.spelling);
    if (row.argument && row.argument[0] == '[')
        buffer_printf(out, "[=%s", row.argument + 1);
    else if (row.argument)
        buffer_printf(out, " %s", row.argument);
    size_t width = out->length - start;
    buffer_add(out, width < HELP_COLUMN ? "" : "\n");
    buffer_repeat(out, ' ', width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN);
    buffer_printf(out, "%s\n", row.meaning);
}

void command_help(const Command *command, Buffer *out) {
    buffer_printf(out, "Usage: chime %s%s%s [OPTION]...\n%s.\n\n", command->name,
                  command->operand ? " " : "", command->operand ? command->operand : "",
                  command->summary);
    Options options = command_options(command);
    array_each (option, &options)
        option_help(option_as_told(command, *option), out);
    array_free(&options);
    buffer_printf(out, "\nExample:\n  %s\n", command->example);
}
