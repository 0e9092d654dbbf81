// Results, diagnostics and files on their way out.
#include "emu/cli/output.h"

#include "isa/support/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

// A second Ctrl-C ends the process, unless it comes so soon that it is the same one sent twice.
static void note_interrupt(int signal_number) {
    static volatile time_t first;
    if (!interrupted) {
        first = time(NULL);
    } else if (time(NULL) > first + 1) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    interrupted = 1;
}

const volatile sig_atomic_t *catch_interrupt(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    return &interrupted;
}

bool is_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return other && stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

// For LABEL=FILE and edges:FILE.
static bool is_named_after(const char *path, const char *text, char separator) {
    return text && strchr(text, separator) && is_same_file(path, strchr(text, separator) + 1);
}

static bool is_an_input(const Invocation *call, const char *path) {
    array_each (file, &call->image.files)
        if (is_same_file(path, *file))
            return true;
    array_each (request, &call->values[OPTION_LOAD])
        if (is_named_after(path, *request, '='))
            return true;
    array_each (operand, &call->operands)
        if (is_same_file(path, *operand) || is_named_after(path, *operand, ':'))
            return true;
    return is_same_file(path, call->operand) ||
           is_named_after(path, call->settings.net_topology, ':') ||
           is_same_file(path, option_value(call, OPTION_MACHINE)) ||
           is_same_file(path, option_value(call, OPTION_SCALAR));
}

ExitStatus check_output_path(Invocation *call, const char *path) {
    return is_an_input(call, path)
               ? usage_error(call, "%s is part of the input, so it is not overwritten", path)
               : EXIT_DONE;
}

ExitStatus write_output_file(Invocation *call, const char *path, const Buffer *bytes) {
    ExitStatus status = check_output_path(call, path);
    if (status)
        return status;
    const char *problem = file_write(path, buffer_text(bytes), bytes->length);
    if (!problem)
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, (Place){.file = path}, "cannot write the file: %s", problem);
    return EXIT_OUTPUT;
}

ExitStatus write_picture(Invocation *call, Report *picture) {
    ExitStatus status = write_output_file(call, option_value(call, OPTION_SVG), &picture->text);
    report_free(picture);
    return status;
}

void report_stopped(Invocation *call, RunStatus status) {
    json_t *json = result_object();
    put(json, "status", json_string(status_name(status)));
    result_finish(json, &call->report.text);
}

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

// Diagnostics come last, where the eye lands after a long report.
ExitStatus flush_output(Invocation *call, ExitStatus status) {
    const Buffer *text = &call->report.text;
    if (fwrite(buffer_text(text), 1, text->length, stdout) != text->length || fflush(stdout) != 0) {
        diagnose_error(&call->diagnostics, (Place){.file = "chime"}, "cannot write the output: %s",
                       strerror(errno));
        status = EXIT_OUTPUT;
    }
    Buffer messages = {0};
    diagnostics_render(&call->diagnostics, wants_colour(), &messages);
    fputs(buffer_text(&messages), stderr);
    buffer_free(&messages);
    return status;
}
