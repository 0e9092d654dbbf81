// Usage: chime_generate TEMPLATE OUTPUT
//
// Copies a file of tools/templates/, filling in each @NAME@.
#include "tools/generate/generate.h"

#include "emu/host/file_batch.h"
#include "isa/support/limits.h"

#include <stdio.h>

static void version(Buffer *out) {
    buffer_add(out, CHIME_VERSION);
}

static const struct {
    const char *name;
    void (*write)(Buffer *out);
} parts[] = {
    {"@VERSION@", version},
    {"@MAN_COMMANDS@", man_commands},
    {"@MAN_COMMON_FLAGS@", man_common_flags},
    {"@MAN_PRESETS@", man_presets},
    {"@MAN_SETTINGS@", man_settings},
    {"@BASH_TABLES@", bash_tables},
    {"@TEXTMATE_VECTOR_MNEMONICS@", textmate_vector_mnemonics},
    {"@TEXTMATE_SCALAR_MNEMONICS@", textmate_scalar_mnemonics},
    {"@VIM_VECTOR_MNEMONICS@", vim_vector_mnemonics},
    {"@VIM_TELLTALE_MNEMONICS@", vim_telltale_mnemonics},
    {"@VIM_SCALAR_MNEMONICS@", vim_scalar_mnemonics},
    {"@DIRECTIVES@", directive_names},
};

// Returns NULL, or what is wrong with the template.
static const char *fill_in(const char *text, Buffer *out) {
    while (*text) {
        size_t letters = *text == '@' ? strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") : 0;
        if (!letters || text[letters + 1] != '@') {
            buffer_add_char(out, *text++);
            continue;
        }
        size_t part = 0;
        while (part < COUNT_OF(parts) && strncmp(text, parts[part].name, letters + 2) != 0)
            part++;
        if (part == COUNT_OF(parts))
            return "it has an unknown @NAME@";
        parts[part].write(out);
        text += letters + 2;
        // A part made of whole lines brings its own last line end.
        text += *text == '\n' && out->length && out->data[out->length - 1] == '\n';
    }
    return NULL;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: chime_generate TEMPLATE OUTPUT\n", stderr);
        return EXIT_USAGE;
    }
    Buffer template = {0};
    Buffer out = {0};
    const char *path = arguments[1];
    const char *problem = file_read(path, LIMIT_FILE_BYTES, &template);
    problem = problem ? problem : fill_in(buffer_text(&template), &out);
    if (!problem) {
        path = arguments[2];
        problem = file_write(path, buffer_text(&out), out.length);
    }
    if (problem)
        fprintf(stderr, "%s: error: %s\n", path, problem);
    buffer_free(&template);
    buffer_free(&out);
    return problem ? EXIT_INPUT : EXIT_DONE;
}
