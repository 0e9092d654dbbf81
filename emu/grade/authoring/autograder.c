// The zip carries its own loader, C library and character sets, so it runs on any Linux of the same
// processor family, with no network and nothing to install.
#include "emu/grade/authoring/authoring.h"

static const char setup_script[] =
    "#!/bin/sh\n"
    "# Nothing needs installing. Unpacking may have dropped the permissions.\n"
    "cd \"$(dirname \"$0\")\" && chmod +x run_autograder bin/* lib/*\n";

static const char run_script[] =
    "#!/bin/sh\n"
    "# Gradescope runs a copy of this from /autograder, beside source/ and submission/.\n"
    "set -eu\n"
    "case $0 in */*) cd \"${0%/*}/\" ;; esac\n"
    "[ -d source ] || cd ..\n"
    "root=$PWD\n"
    "source=$root/source\n"
    "[ -d results ] || mkdir results\n"
    "GCONV_PATH=$source/gconv exec \"$source/lib/loader\" --library-path \"$source/lib\" \\\n"
    "    \"$source/bin/chime\" grade \"$source/assignment.yaml\" \"$root/submission\" \\\n"
    "    --format gradescope --output \"$root/results/results.json\"\n";

typedef struct {
    const Host *host;
    Package *package;
    Diagnostics *diagnostics;
} Collector;

static void add_own_file(void *context, const char *path, const char *name) {
    const Collector *collector = context;
    Buffer *bytes = package_add(collector->package, name, true);
    const char *problem = host_peek(collector->host, path, INT32_MAX, bytes);
    if (problem)
        diagnose_error(collector->diagnostics, (Place){.file = path}, "%s", problem);
}

static void add_program(const Host *host, Package *package, Diagnostics *diagnostics) {
    if (!host->visit_own_files) {
        diagnose_error(diagnostics, IN_REQUEST,
                       "the autograder holds the chime program, so that must make it, on Linux");
        return;
    }
    // This loads libarchive, so that it is found among the program's libraries.
    FREED_BY(buffer_free) Buffer empty_zip = {0};
    zip_write(NULL, 0, &empty_zip);
    host->visit_own_files(host->encoding, add_own_file, &(Collector){host, package, diagnostics});
}

bool package_autograder(const Assignment *assignment, Package *package, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    buffer_add(package_add(package, "setup.sh", true), setup_script);
    buffer_add(package_add(package, "run_autograder", true), run_script);
    package_frozen(assignment, true, package, diagnostics);
    add_program(&assignment->host, package, diagnostics);
#ifndef __x86_64__
    diagnose_warning(diagnostics, IN_REQUEST,
                     "Gradescope runs x86-64 programs, and this chime is not one");
#endif
    return diagnostics->errors == errors;
}
