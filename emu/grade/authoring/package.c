#include "emu/grade/authoring/authoring.h"

Buffer *package_add(Package *package, const char *name, bool executable) {
    array_push(&package->members,
               (ZipMember){arena_string(&package->arena, name), .executable = executable});
    return &array_last(&package->members)->bytes;
}

void package_free(Package *package) {
    array_each (member, &package->members)
        buffer_free(&member->bytes);
    array_free(&package->members);
    arena_free(&package->arena);
}
