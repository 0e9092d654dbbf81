// The lines of a text whose line ends are LF.
#pragma once

#include "isa/support/arena.h"

#include <stdbool.h>
#include <string.h>

// Without its line end. Zeroed, it stands before the first.
typedef struct {
    const char *text;
    int length; // as printf's %.*s takes it
} Line;

bool next_line(const char *text, Line *line);
// The name in an `.include` line, which may have a label or a list number; or NULL.
const char *included_name(Arena *arena, Line line);
