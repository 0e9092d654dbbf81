// The zip carries its own loader, C library and character sets, so it runs on any Linux of the same
// processor family, with no network and nothing to install.
// NOLINTNEXTLINE(bugprone-reserved-identifier): for dl_iterate_phdr
#define _GNU_SOURCE

#include "emu/grade/authoring/authoring.h"

#include "emu/grade/class/names.h"
#include "isa/support/file.h"

#include <iconv.h>

#ifdef __linux__
#include <link.h>
#endif

static const char setup_script[] =
    "#!/bin/sh\n"
    "# Nothing needs installing. Unpacking may have dropped the permissions.\n"
    "cd \"$(dirname \"$0\")\" && chmod +x run_autograder bin/* lib/*\n";

static const char run_script[] =
    "#!/bin/sh\n"
    "# Gradescope runs a copy of this from /autograder, beside source/ and submission/.\n"
    "set -eu\n"
    "root=$(cd \"$(dirname \"$0\")\" && pwd)\n"
    "[ -d \"$root/source\" ] || root=$(dirname \"$root\")\n"
    "source=$root/source\n"
    "mkdir -p \"$root/results\"\n"
    "GCONV_PATH=$source/gconv exec \"$source/lib/loader\" --library-path \"$source/lib\" \\\n"
    "    \"$source/bin/chime\" grade \"$source/assignment.yaml\" \"$root/submission\" \\\n"
    "    --format gradescope --output \"$root/results/results.json\"\n";

// The C library's modules for the encodings that isa/support/decode.c asks for.
static const char *const character_sets[][2] = {{"GB18030", "GB18030"}, {"WINDOWS-1252", "CP1252"},
                                                {"UTF-16LE", "UTF-16"}, {"UTF-16BE", "UTF-16"},
                                                {"UTF-32LE", "UTF-32"}, {"UTF-32BE", "UTF-32"}};

typedef struct {
    Package *package;
    Diagnostics *diagnostics;
} Collector;

static void add_host_file(Collector *collector, const char *path, const char *name) {
    const char *problem = file_read(path, INT32_MAX, package_add(collector->package, name, true));
    if (problem)
        diagnose_error(collector->diagnostics, (Place){.file = path}, "%s", problem);
}

#ifdef __linux__
static int add_library(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    Collector *collector = context;
    const char *path = library->dlpi_name;
    const char *name = base_name(path);
    bool is_loader = strncmp(name, "ld-", 3) == 0;
    if (name == path)
        return 0;
    add_host_file(collector, path,
                  is_loader ? "lib/loader"
                            : arena_printf(&collector->package->arena, "%s/%s",
                                           strstr(path, "/gconv/") ? "gconv" : "lib", name));
    return 0;
}

static void add_program(Collector *collector) {
    iconv_t converters[COUNT_OF(character_sets)];
    Buffer *modules = package_add(collector->package, "gconv/gconv-modules", false);
    for (size_t i = 0; i < COUNT_OF(character_sets); i++) {
        converters[i] = iconv_open("UTF-8", character_sets[i][0]);
        buffer_printf(modules, "module %s// INTERNAL %s 1\n",
                      character_sets[i][strcmp(character_sets[i][1], "CP1252") == 0],
                      character_sets[i][1]);
    }
    buffer_add(modules, "alias WINDOWS-1252// CP1252//\n");
    add_host_file(collector, "/proc/self/exe", "bin/chime");
    dl_iterate_phdr(add_library, collector);
    for (size_t i = 0; i < COUNT_OF(converters); i++)
        if ((intptr_t)converters[i] != -1)
            iconv_close(converters[i]);
}
#else
static void add_program(Collector *collector) {
    diagnose_error(collector->diagnostics, (Place){.file = "chime"},
                   "the autograder holds this program, so it must be made on Linux");
}
#endif

bool package_autograder(const Assignment *assignment, Package *package, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    buffer_add(package_add(package, "setup.sh", true), setup_script);
    buffer_add(package_add(package, "run_autograder", true), run_script);
    package_frozen(assignment, true, package, diagnostics);
    add_program(&(Collector){package, diagnostics});
#ifndef __x86_64__
    diagnose_warning(diagnostics, (Place){.file = "chime"},
                     "Gradescope runs x86-64 programs, and this chime is not one");
#endif
    return diagnostics->errors == errors;
}
