// What the command line lacks under Node.
#include "emu/cli/line_editor.h"

#include <emscripten.h>
#include <unistd.h>

// clang-format off
EM_JS(int, process_id, (void), { return process.pid; })
// clang-format on

// NOLINTNEXTLINE(bugprone-reserved-identifier)
__typeof__(getpid) __wrap_getpid;

// Emscripten's is always the same, and files being written are named by it.
pid_t __wrap_getpid(void) {
    return process_id();
}

// There is no libedit, so the debugger's lines are read as the terminal gives them.
LineEditor *line_editor_open(Invocation *call) {
    (void)call;
    return NULL;
}

const char *line_editor_next(LineEditor *reader) {
    (void)reader;
    return NULL;
}

void line_editor_close(LineEditor *reader) {
    (void)reader;
}
