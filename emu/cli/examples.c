#include "emu/cli/examples.h"

#include "emu/cli/own_files.h"
#include "isa/support/text.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static const char folder[] = "programs/";

// The installed folder that holds programs/, or NULL. It is found from the program's own place, so
// that a tarball can be unpacked anywhere.
static const char *installed_data(Arena *arena) {
    const char *program = access(folder, F_OK) == 0 ? NULL : own_path(arena);
    if (!program)
        return NULL;
    int length = (int)(strrchr(program, '/') - program);
    char path[PATH_MAX];
    return realpath(arena_printf(arena, "%.*s/" DATA_FROM_PROGRAM, length, program), path)
               ? arena_string(arena, path)
               : NULL;
}

static void redirect(const Names *paths, Arena *arena) {
    array_each (path, paths) {
        const char *data = starts_with(*path, folder) ? installed_data(arena) : NULL;
        const char *installed = data ? arena_printf(arena, "%s/%s", data, *path) : NULL;
        if (installed && access(installed, F_OK) == 0)
            *path = installed;
    }
}

void find_installed_examples(Request *request, Arena *arena) {
    redirect(&request->operands, arena);
    array_each (given, &request->options)
        if (given->option->names_input)
            redirect(&given->values, arena);
}

void mention_installed_examples(Buffer *help, Arena *arena) {
    const char *data = strstr(buffer_text(help), folder) ? installed_data(arena) : NULL;
    if (data)
        buffer_printf(help, "\nHere %s stands for the examples in %s/%s\n", folder, data, folder);
}
