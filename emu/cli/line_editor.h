// Lines typed at a terminal, with editing, history and completion.
#pragma once

#include "emu/service/request.h"

typedef struct LineEditor LineEditor;

// The command completes the words. NULL if lines cannot be edited here.
LineEditor *line_editor_open(Invocation *call);
// NULL at the end of the input.
const char *line_editor_next(LineEditor *reader);
void line_editor_close(LineEditor *reader);
