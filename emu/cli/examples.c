#include "emu/cli/examples.h"

#include <limits.h>
#include <unistd.h>

static const char folder[] = "programs/";

// The installed folder that holds programs/, or NULL. It is found from the program's own place, so
// that a tarball can be unpacked anywhere.
static const char *installed_data(Invocation *call) {
    char path[PATH_MAX];
    if (access(folder, F_OK) == 0 || !realpath("/proc/self/exe", path))
        return NULL;
    *strrchr(path, '/') = '\0';
    if (!realpath(formatted(&call->report, "%s/" DATA_FROM_PROGRAM, path), path))
        return NULL;
    return formatted(&call->report, "%s", path);
}

static void redirect(Invocation *call, const char **path) {
    const char *data = strncmp(*path, folder, strlen(folder)) == 0 ? installed_data(call) : NULL;
    const char *installed = data ? formatted(&call->report, "%s/%s", data, *path) : NULL;
    if (installed && access(installed, F_OK) == 0)
        *path = installed;
}

void find_installed_examples(Invocation *call) {
    static const Option inputs[] = {OPTION_MACHINE, OPTION_SCALAR};
    array_each (operand, &call->operands)
        redirect(call, operand);
    if (call->operands.count)
        call->operand = call->operands.items[0];
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        array_each (value, &call->values[inputs[i]])
            redirect(call, value);
}

void mention_installed_examples(Invocation *call) {
    Buffer *help = &call->report.text;
    const char *data = strstr(buffer_text(help), folder) ? installed_data(call) : NULL;
    if (data)
        buffer_printf(help, "\nHere %s stands for the examples in %s/%s\n", folder, data, folder);
}
