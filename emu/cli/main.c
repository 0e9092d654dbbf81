#include "emu/cli/cli.h"

#include "isa/support/suggest.h"

static const Command *const commands[] = {&run_command,    &measure_command, &explain_command,
                                          &sweep_command,  &asm_command,     &disasm_command,
                                          &machine_command};

static void general_help(Buffer *out) {
    buffer_add(out, "Usage: chime COMMAND [ARGUMENT]...\n"
                    "Assemble, run and measure programs for a vector processor.\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buffer_printf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    buffer_printf(out, "\n`chime COMMAND --help` describes each. Example:\n  %s\n",
                  commands[0]->example);
}

static ExitStatus find_command(Invocation *call, const char *name) {
    Suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            call->command = commands[i];
            return EXIT_DONE;
        }
        suggestion_offer(&nearest, commands[i]->name);
    }
    usage_error(call, "unknown command '%s'", name);
    if (suggestion_likely(&nearest))
        diagnose_hint(&call->diagnostics, "did you mean `chime %s`?", nearest.best);
    else if (strchr(name, '.'))
        diagnose_hint(&call->diagnostics, "did you mean `chime run %s`?", name);
    else
        diagnose_hint(&call->diagnostics, "see `chime --help`");
    return EXIT_USAGE;
}

static ExitStatus dispatch(Invocation *call, int count, char **arguments) {
    Buffer *out = &call->report.text;
    if (count < 2) {
        usage_error(call, "a command is needed");
        diagnose_hint(&call->diagnostics, "try `%s`, or see `chime --help`", commands[0]->example);
        return EXIT_USAGE;
    }
    const char *name = arguments[1];
    if (strcmp(name, "--version") == 0) {
        buffer_add(out, "chime " CHIME_VERSION "\n");
        return EXIT_DONE;
    }
    bool wants_help =
        strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0;
    if (wants_help && count == 2) {
        general_help(out);
        return EXIT_DONE;
    }
    ExitStatus status = find_command(call, wants_help ? arguments[2] : name);
    if (!status && !wants_help)
        status = parse_arguments(call, count - 1, arguments + 1);
    if (status)
        return status;
    if (!wants_help && !option_value(call, OPTION_HELP))
        return call->command->run(call);
    command_help(call->command, out);
    return EXIT_DONE;
}

int main(int count, char **arguments) {
    // A closed pipe or a full quota is then an error that can be reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Invocation call = {0};
    ExitStatus status = flush_output(&call, dispatch(&call, count, arguments));
    for (size_t i = 0; i < OPTION_COUNT; i++)
        array_free(&call.values[i]);
    image_free(&call.image);
    report_free(&call.report);
    diagnostics_free(&call.diagnostics);
    return (int)status;
}
