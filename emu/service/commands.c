// The list of commands, and what each takes. A family lists its own, in its folder's commands.c.
#include "emu/service/service.h"
#include "isa/support/text.h"

// Each ends in NULL.
extern const Command *const running_commands[], *const analysis_commands[], *const tool_commands[];
extern const Command *const loop_commands[];
extern const Command *const grade_commands[], *const net_commands[], *const systolic_commands[];

static const Command *const *const families[] = {running_commands, analysis_commands, loop_commands,
                                                 tool_commands,    grade_commands,    net_commands,
                                                 systolic_commands};

const Command *command_at(size_t index) {
    for (size_t family = 0; family < COUNT_OF(families); family++)
        for (const Command *const *command = families[family]; *command; command++)
            if (!index--)
                return *command;
    return NULL;
}

bool command_is_in_group(const Command *command, const char *word) {
    return starts_with(command->name, word) && command->name[strlen(word)] == ' ';
}

const Command *first_in_group(const char *word) {
    const Command *command = NULL;
    for (size_t i = 0; (command = command_at(i)) && !command_is_in_group(command, word);)
        i++;
    return command;
}

size_t operands_needed(const Command *command) {
    size_t count = 0;
    for (const char *at = command->operand; at; at = strchr(at + 1, ' '))
        count++;
    return count;
}

static bool is_among(Option option, const Option *list) {
    while (list && *list && *list != option)
        list++;
    return list && *list;
}

bool every_command_takes(Option option) {
    return is_among(option, OPTIONS(OPTION_ENCODING, OPTION_JSON, OPTION_HELP));
}

Options command_options(const Command *command) {
    const Option *closing =
        OPTIONS(OPTION_ENCODING, OPTION_SVG, OPTION_LANGUAGE, OPTION_CSV, OPTION_JSON, OPTION_HELP);
    Options options = {0};
    for (const Option *own = command->options; own && *own; own++)
        if (!is_among(*own, closing))
            array_push(&options, *own);
    for (; *closing; closing++)
        if (every_command_takes(*closing) || is_among(*closing, command->options))
            array_push(&options, *closing);
    return options;
}

OptionRow option_as_told(const Command *command, Option option) {
    OptionRow row = *option;
    for (const OwnHelp *own = command->own_help; own && own->option; own++)
        if (own->option == option) {
            row.meaning = own->meaning;
            row.argument = own->argument ? own->argument : row.argument;
        }
    return row;
}
