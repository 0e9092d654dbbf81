// The files that grading and authoring read and write.
#include "emu/service/grade/commands.h"

#include "isa/support/text.h"

#include <ctype.h>

const char *operand_assignment(Invocation *call) {
    const char *path = call->operand;
    if (!host_has_folder(&call->host, path))
        return path;
    return formatted(&call->report, "%s%sassignment.yaml", path,
                     path[strlen(path) - 1] == '/' ? "" : "/");
}

ExitStatus load_assignment(Invocation *call, Assignment *assignment) {
    return assignment_read(operand_assignment(call), &call->host, assignment, &call->diagnostics)
               ? EXIT_DONE
               : EXIT_INPUT;
}

bool is_headed(Invocation *call, const char *path, const char *assignment) {
    const char *lead = formatted(&call->report, "%s: ", assignment);
    return starts_with(first_line(call, path), lead);
}

Names files_headed(Invocation *call, const char *folder, const char *assignment) {
    Names names = {0};
    Names paths = {0};
    host_list(&call->host, folder, &call->report.arena, &names);
    array_each (name, &names) {
        const char *path = formatted(&call->report, "%s/%s", folder, *name);
        if (is_headed(call, path, assignment))
            arena_push(&call->report.arena, &paths, path);
    }
    array_free(&names);
    return paths;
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
