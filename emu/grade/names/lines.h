// The lines of a text whose line ends are LF.
#pragma once

#include <stdbool.h>
#include <string.h>

// Without its line end. Zeroed, it stands before the first.
typedef struct {
    const char *text;
    int length; // as printf's %.*s takes it
} Line;

static inline bool next_line(const char *text, Line *line) {
    line->text = line->text ? line->text + line->length + (line->text[line->length] != '\0') : text;
    line->length = (int)strcspn(line->text, "\n");
    return *line->text;
}
