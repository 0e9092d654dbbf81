// The chime program. Read it from the bottom: main turns its arguments into a request, the service
// answers, and the answer is printed. No command is written here. To find one, read
// emu/service/request.h, and then look in the folder of its family there.
#include "emu/cli/arguments.h"
#include "emu/cli/examples.h"
#include "emu/cli/terminal.h"
#include "emu/host/disk.h"

#include <string.h>
#include <unistd.h>

// What the command line makes by itself, before any request is served.
typedef struct {
    Request request;
    Buffer text;
    Diagnostics diagnostics;
    Arena arena;
} CommandLine;

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

// Returns whether there is a request to serve. If not, it leaves some help, or an error.
static bool read_command_line(CommandLine *line, int count, char **words) {
    if (!count) {
        diagnose_error(&line->diagnostics, IN_REQUEST, "a command is needed");
        diagnose_hint(&line->diagnostics, "try `%s`, or see `chime --help`",
                      command_at(0)->example);
        return false;
    }
    if (strcmp(words[0], "--version") == 0) {
        buffer_add(&line->text, "chime " CHIME_VERSION "\n");
        return false;
    }
    bool wants_help = asks_for_help(words[0]);
    count -= wants_help;
    words += wants_help;
    bool is_group = count && first_in_group(words[0]);
    if (!count || (is_group && (count == 1 ? wants_help : asks_for_help(words[1])))) {
        general_help(count ? words[0] : NULL, &line->text);
        return false;
    }
    int second_word = is_group && count > 1;
    const char *name =
        second_word ? arena_printf(&line->arena, "%s %s", words[0], words[1]) : words[0];
    Request *request = &line->request;
    if (!request_name_command(request, name, &line->diagnostics) ||
        (!wants_help &&
         !parse_arguments(request, count - second_word, words + second_word, &line->diagnostics)))
        return false;
    if (!wants_help && !request_values(request, OPTION_HELP)->count)
        return true;
    command_help(request->command, &line->text);
    return false;
}

static ExitStatus serve(CommandLine *line) {
    Request *request = &line->request;
    request->is_interactive = !request_values(request, OPTION_JSON)->count &&
                              isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    find_installed_examples(request, &line->arena);
    Disk disk = disk_files();
    Host host = terminal_host(&disk.files);
    Invocation *call = service_open(request, &host);
    Result result = service_advance(call, (Turn){0});
    if (result.status == STILL_WAITING)
        result = converse(call, result, request->is_interactive);
    ExitStatus status = print_result(result.status, result.text, result.diagnostics);
    service_close(call);
    return status;
}

static ExitStatus print_help_or_error(CommandLine *line) {
    mention_installed_examples(&line->text, &line->arena);
    return print_result(line->diagnostics.errors ? EXIT_USAGE : EXIT_DONE, &line->text,
                        &line->diagnostics);
}

int main(int count, char **arguments) {
    // A closed pipe or a full quota is then an error that can be reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    CommandLine line = {0};
    ExitStatus status = read_command_line(&line, count ? count - 1 : 0, arguments + 1)
                            ? serve(&line)
                            : print_help_or_error(&line);
    request_free(&line.request);
    buffer_free(&line.text);
    arena_free(&line.arena);
    return (int)status;
}
