// The built-in C library: the sources in library/, of which a program gets those that it names.
#include "asm/riscv/riscv.h"

static const struct {
    const char *path, *text;
} members[] = {
#include "riscv_library.inc"
};

static bool exports(const char *text, const char *name) {
    static const char directive[] = ".globl";
    for (const char *at = strstr(text, directive); at; at = strstr(at, directive))
        for (at += strlen(directive); *at != '\n';) {
            at += strspn(at, " ,");
            size_t length = strcspn(at, ",\n");
            if (length == strlen(name) && strncmp(at, name, length) == 0)
                return true;
            at += length;
        }
    return false;
}

const char *riscv_library_member(const char *name, const char **path) {
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (exports(members[i].text, name)) {
            *path = members[i].path;
            return members[i].text;
        }
    return NULL;
}
