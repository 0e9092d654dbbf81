// Bytes: the string functions, a masked change of case, and every way to print.
#include <stdio.h>
#include <string.h>

static char line[200];
static const char *volatile motto = "Chains overlap; convoys do not.";

int main(int argc, char **argv) {
    (void)argv;
    for (int i = 0; i < 3 + argc; i++)
        snprintf(line + strlen(line), 30, "%d:%s", i, motto + i);
    size_t length = strlen(line);
    for (size_t i = 0; i < length; i++)
        if (line[i] >= 'a' && line[i] <= 'z')
            line[i] -= 'a' - 'A';
    puts(line);
    memmove(line + 3, line, length / 2);
    memmove(line + 40, line + 45, length / 3);
    memset(line + 20, '-', length / 9);
    fputs(line, stdout);
    putchar('\n');
    fwrite(strchr(line, ';'), 1, length / 10, stdout);
    printf("|%-8s|%*d|%.*s|%#x|%hhd|%zu|%c|%5.1f%%|%ld|%llu\n", "left", 6, -42, 6, motto, 255,
           (signed char)length, length, *motto, 99.5, -1L, ~0ULL);
    fprintf(stderr, "this is no part of the output\n");
    printf("%d %d %d\n", strcmp(line, motto) < 0, strncmp(motto, "Chaim", (size_t)argc + 3),
           memcmp(motto, line, length / 8) > 0);
    return 0;
}
