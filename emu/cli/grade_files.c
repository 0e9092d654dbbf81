// The files that grading and authoring read and write.
#include "emu/cli/grade_commands.h"

#include "emu/cli/output.h"
#include "emu/grade/class/names.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>

ExitStatus load_assignment(Invocation *call, Assignment *assignment) {
    struct stat status;
    const char *path = call->operand;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        path = formatted(&call->report, "%s%sassignment.yaml", path,
                         path[strlen(path) - 1] == '/' ? "" : "/");
    if (!assignment_read(path, assignment, &call->diagnostics))
        return EXIT_INPUT;
    const char *const inputs[] = {path, assignment->reference.path, assignment->starter.path,
                                  assignment->handout.path};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        if (inputs[i])
            array_push(&call->image.files, arena_string(&call->report.arena, inputs[i]));
    return EXIT_DONE;
}

ExitStatus divert_report(Invocation *call) {
    const char *path = option_value(call, OPTION_OUTPUT);
    if (!path)
        return EXIT_DONE;
    ExitStatus status = write_output_file(call, path, &call->report.text);
    buffer_truncate(&call->report.text, 0);
    return status;
}

ExitStatus check_unused(Invocation *call, const char *path) {
    struct stat status;
    if (option_value(call, OPTION_FORCE) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, (Place){.file = path},
                   "the file exists, and is left as it is");
    diagnose_hint(&call->diagnostics, "add --force to replace it");
    return EXIT_OUTPUT;
}

// Results may be kept beside the submissions, but never in a file that could be one.
ExitStatus check_not_submitted(Invocation *call, const char *path) {
    char *file =
        has_extension(path, SOURCE_EXTENSIONS " .txt .inc .zip") ? realpath(path, NULL) : NULL;
    bool is_inside = false;
    for (size_t i = 1; file && i < call->operands.count && !is_inside; i++) {
        char *folder = realpath(call->operands.items[i], NULL);
        is_inside =
            folder && strncmp(file, folder, strlen(folder)) == 0 && file[strlen(folder)] == '/';
        free(folder);
    }
    free(file);
    return is_inside
               ? usage_error(call, "%s is among the submissions, so it is not overwritten", path)
               : check_output_path(call, path);
}

ExitStatus make_folder(Invocation *call, const char *path) {
    char *own = arena_string(&call->report.arena, path);
    for (char *slash = own; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(own, 0777);
        *slash = '/';
    }
    struct stat status;
    if (mkdir(path, 0777) == 0 ||
        (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)))
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, (Place){.file = path}, "cannot make the folder: %s",
                   strerror(errno));
    return EXIT_OUTPUT;
}

// Ids come from students' file names, so only letters, digits and a few signs are kept.
const char *student_file_path(Invocation *call, const char *folder, const char *id,
                              NameTable *taken) {
    enum { LONGEST_NAME = 120 };
    Buffer name = {0};
    for (size_t size = strlen(id), length = 0; size && name.length < LONGEST_NAME;
         id += length, size -= length) {
        int32_t character = 0;
        length = text_next(id, size, &character);
        bool is_plain = character < 0x80
                            ? isalnum(character) || (name.length && strchr("-.@ ", character))
                            : character > 0xa0 && text_width(id, length);
        buffer_append(&name, is_plain ? id : "_", is_plain ? length : 1);
    }
    const char *stem = report_keep(&call->report, &name);
    const char *path = formatted(&call->report, "%s/%s.txt", folder, *stem ? stem : "_");
    const char *first = path;
    size_t *uses = names_find(taken, first);
    if (!uses) {
        uses = arena_allocate(&call->report.arena, sizeof *uses);
        names_set(taken, first, uses);
    }
    // No id keeps its brackets, so these names are free.
    return ++*uses == 1 ? path : formatted(&call->report, "%s/%s(%zu).txt", folder, stem, *uses);
}
