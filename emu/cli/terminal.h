// The command line's host, and results on their way to the screen.
#pragma once

#include "emu/service/request.h"

// Whether standard error is a terminal that takes colours and can redraw a line.
bool has_screen(void);
// A Host with the terminal's progress bar and Ctrl-C, and with threads.
Host terminal_host(Files *files);
// Prints the text, then the diagnostics, and empties both. Returns `status` unless that fails.
ExitStatus print_result(ExitStatus status, Buffer *text, Diagnostics *diagnostics);

typedef enum {
    CTRL_C_ENDS,       // the process
    CTRL_C_DROPS_LINE, // that is being typed
    CTRL_C_INTERRUPTS, // the work, however often it is pressed
} CtrlC;

// For a command that takes lines. It also forgets any earlier Ctrl-C.
void set_ctrl_c(CtrlC effect);

// progress.c: Host.progress.
void draw_progress(const char *unit, size_t finished, size_t total);
// prompt.c: prints `result` and each answer after it. Returns the final result, not yet printed.
Result converse(Invocation *call, Result result, bool is_terminal);
