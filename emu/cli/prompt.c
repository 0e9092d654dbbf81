// Standard input's lines, for a command that waits for them.
#include "emu/cli/line_editor.h"
#include "emu/cli/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 20 };

// Without an editor, or its line end. NULL at the end of the input, or after setting `*problem`.
static const char *read_line(Buffer *line, bool is_terminal, const char **problem) {
    if (is_terminal) {
        fputs(DEBUG_PROMPT, stdout);
        fflush(stdout);
    }
    buffer_truncate(line, 0);
    int character = 0;
    while ((character = getchar()) != EOF && character != '\n') {
        if (!character || line->length == LONGEST_LINE) {
            *problem = character ? "a line is longer than 1 MiB" : "they are not text";
            return NULL;
        }
        buffer_add_char(line, (char)character);
    }
    if (ferror(stdin) && errno == EINTR && is_terminal) {
        clearerr(stdin);
        putchar('\n');
        return read_line(line, is_terminal, problem);
    }
    if (ferror(stdin)) {
        *problem = strerror(errno);
        return NULL;
    }
    if (line->length && line->data[line->length - 1] == '\r')
        buffer_truncate(line, line->length - 1);
    return character == EOF && !line->length ? NULL : buffer_text(line);
}

Result converse(Invocation *call, Result result, bool is_terminal) {
    LineEditor *editor = is_terminal ? line_editor_open(call) : NULL;
    FREED_BY(buffer_free) Buffer typed = {0};
    const char *problem = NULL;
    ExitStatus printed = EXIT_DONE;
    while (result.status == STILL_WAITING) {
        printed = print_result(EXIT_DONE, result.text, result.diagnostics);
        set_ctrl_c(is_terminal ? CTRL_C_DROPS_LINE : CTRL_C_ENDS);
        const char *line = printed  ? NULL
                           : editor ? line_editor_next(editor)
                                    : read_line(&typed, is_terminal, &problem);
        set_ctrl_c(CTRL_C_INTERRUPTS);
        result = service_advance(call, (Turn){.line = line, .is_last = !line});
    }
    if (editor)
        line_editor_close(editor);
    if (problem)
        diagnose_error(result.diagnostics, (Place){"stdin"}, "cannot read the commands: %s",
                       problem);
    if (problem || printed)
        result.status = problem ? EXIT_INPUT : printed;
    return result;
}
