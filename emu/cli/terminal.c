#include "emu/cli/terminal.h"

#include "emu/cli/own_files.h"
#include "emu/host/threads.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

// A second Ctrl-C ends the process, unless it comes so soon that it is the same one sent twice.
static void note_first_interrupt(int signal_number) {
    static volatile time_t first;
    if (!interrupted) {
        first = time(NULL);
    } else if (time(NULL) > first + 1) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    interrupted = 1;
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

static void on_interrupt(void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaction(SIGINT, &action, NULL);
}

// Until then Ctrl-C ends the process, since nothing would look at the flag.
static void expect_interrupt(void) {
    on_interrupt(note_first_interrupt, SA_RESTART);
}

void set_ctrl_c(CtrlC effect) {
    on_interrupt(effect == CTRL_C_ENDS ? SIG_DFL : note_interrupt,
                 effect == CTRL_C_INTERRUPTS ? SA_RESTART : 0);
    interrupted = 0;
}

bool has_screen(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_diagnostics(Diagnostics *diagnostics) {
    const char *no_colour = getenv("NO_COLOR");
    FREED_BY(buffer_free) Buffer messages = {0};
    diagnostics_render(diagnostics, has_screen() && !(no_colour && *no_colour), &messages);
    fputs(buffer_text(&messages), stderr);
    diagnostics_free(diagnostics);
}

// After a failure the text is kept, so that the last write fails too and reports it.
static void print_early(Buffer *text) {
    if (!ferror(stdout) && fwrite(text->data, 1, text->length, stdout) == text->length)
        buffer_truncate(text, 0);
}

// Diagnostics come last, where the eye lands after a long report.
ExitStatus print_result(ExitStatus status, Buffer *text, Diagnostics *diagnostics) {
    if (fwrite(buffer_text(text), 1, text->length, stdout) != text->length || fflush(stdout) != 0) {
        diagnose_error(diagnostics, IN_REQUEST, "cannot write the output: %s", strerror(errno));
        status = EXIT_OUTPUT;
    }
    buffer_truncate(text, 0);
    print_diagnostics(diagnostics);
    return status;
}

Host terminal_host(Files *files) {
    Host host = {.files = files,
                 .run_jobs = run_on_threads,
                 .progress = draw_progress,
                 .interrupt = &interrupted,
                 .expect_interrupt = expect_interrupt,
                 .print_early = print_early,
                 .warn_early = print_diagnostics};
#ifdef __linux__
    host.visit_own_files = visit_own_files;
#endif
    return host;
}
