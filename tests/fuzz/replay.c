// Usage: fuzz_replay TARGET FILE...
// Runs saved inputs through a fuzz target, with any compiler.
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

static bool replay(const FuzzTarget *target, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return false;
    }
    Buffer input = {0};
    for (int byte = 0; (byte = getc(file)) != EOF;)
        buffer_add_char(&input, (char)byte);
    fclose(file);
    fprintf(stderr, "%s\n", path);
    // A copy of the exact size, so that reading one byte too many is caught.
    char *bytes = memcpy(allocate(input.length, 1), buffer_text(&input), input.length);
    target->run(bytes, input.length);
    free(bytes);
    buffer_free(&input);
    return true;
}

int main(int count, char **arguments) {
    if (count < 3) {
        fputs("usage: fuzz_replay TARGET FILE...\n", stderr);
        return 2;
    }
    for (int i = 2; i < count; i++)
        if (!replay(target_named(arguments[1]), arguments[i]))
            return 1;
    return 0;
}
