#include "emu/grade/authoring/authoring.h"

Buffer *package_add(Package *package, const char *name, bool executable) {
    arena_push(&package->arena, &package->members,
               (ZipMember){arena_string(&package->arena, name), .executable = executable});
    return &array_last(&package->members)->bytes;
}

Buffer *package_add_text(Package *package, const Assignment *assignment, const char *name) {
    Buffer *text = package_add(package, name, false);
    buffer_add(text, assignment->host.encoding ? "\xef\xbb\xbf" : "");
    return text;
}

bool package_starter(const Assignment *assignment, const char *name, Package *package,
                     Diagnostics *diagnostics) {
    if (assignment->given.problem)
        return diagnose_error(diagnostics, (Place){.file = assignment->starter.path}, "%s",
                              assignment->given.problem);
    array_each (file, &assignment->given.files) {
        const char *path = *file->name ? path_beside(&package->arena, name, file->name) : name;
        buffer_add(package_add_text(package, assignment, path), file->text);
    }
    return true;
}

void package_free(Package *package) {
    array_each (member, &package->members)
        buffer_free(&member->bytes);
    arena_free(&package->arena);
}
