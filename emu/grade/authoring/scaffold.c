#include "emu/grade/authoring/authoring.h"

static const struct {
    const char *name, *text;
} template_files[] = {
#include "template.inc"
};

void package_scaffold(const char *name, Package *package) {
    static const char name_line[] = "\nname: template\n";
    for (size_t i = 0; i < COUNT_OF(template_files); i++) {
        Buffer *out = package_add(package, template_files[i].name, false);
        const char *text = template_files[i].text;
        const char *line = strstr(text, name_line);
        if (line) {
            buffer_printf(out, "%.*s\nname: %s", (int)(line - text), text,
                          quoted(&package->arena, name));
            text = line + strlen(name_line) - 1;
        }
        buffer_add(out, text);
    }
}
